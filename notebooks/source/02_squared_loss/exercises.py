from course_utils.catalog import Items
from course_utils.checking import (
    Choice,
    Edit,
    Example,
    Function,
    Mistake,
    Numeric,
    Value,
    right,
    wrong,
)
from course_utils.checking.cases import targets_and_predictions

from ..common.examples import FIVE_HOUSES, THREE_POINTS, listed

TWO_LINES = Example("""
    w_a, b_a = 120, 150_000
    w_b, b_b = 180, 20_000
""")
STEEP_LINE = Example("w, drop = 3, 2")  # ŷ = wx − drop
BUSES = Example("journeys, rmse, new_miss = 7, 3, 13")
VALUER = Example(
    "valued = np.array([[312_000.0], [341_000.0], [385_000.0], [428_000.0], [471_000.0]])"
)
REAL_SALES = Example("""
    from course_utils import data_path

    file = data_path("king_county.csv")
    sold_for, area = np.loadtxt(file, delimiter=",", skiprows=1, usecols=(2, 3), unpack=True)
""")
RATES = Example("rates = np.arange(200, 301, 5)")

STEEP_PREDICTIONS = STEEP_LINE.w * THREE_POINTS.x - STEEP_LINE.drop
STEEP_RESIDUALS = [f"{y} - {p}" for y, p in zip(THREE_POINTS.y, STEEP_PREDICTIONS, strict=True)]

SUM = (
    "That is the sum of the squares. The MSE is their mean: check what you divide by, and what you "
    "return."
)
ROOT = "That is the root of the mean square, the RMSE. The MSE has no square root."
ABSOLUTE = (
    "That is the MAE, the mean size of the residuals. The MSE is the mean of their squares, with "
    "no root anywhere."
)
NO_SQUARE = (
    "Your result combines the residuals as they are, so positive and negative cancel. Check that "
    "it is their squares that you average."
)
SQUARE_OF_MEAN = (
    "That is what squaring gives after the residuals are combined. Each one must be squared first."
)
HALVED = (
    "That is half the mean square. Some books define the loss that way, and it picks the same "
    "line. This course does not halve it."
)

RESIDUALS = Value(
    name="three_residuals",
    given=THREE_POINTS,
    answer=f"my_residuals = [{', '.join(STEEP_RESIDUALS)}]",
    mistakes=[
        Mistake(
            "sign",
            "Those are prediction minus actual. A residual is actual minus prediction.",
            "-np.array(right)",
        ),
        Mistake(
            "absolute",
            "Those are the sizes of the residuals, without their signs. A point below the line is "
            "negative.",
            "np.abs(right)",
        ),
        Mistake("predictions", "Those are the predictions. Take each from its y.", "y - right"),
        Mistake("squared", "Those are squared. A residual is only y − ŷ.", "np.square(right)"),
        Mistake(
            "missing_brackets",
            "Those residuals come from an intercept with the wrong sign. Check that sign, and that "
            "brackets make you subtract the whole prediction.",
            f"y - {STEEP_LINE.w} * x - {STEEP_LINE.drop}",
        ),
    ],
    hints=[
        "First work out the line's prediction at each x. Then take each from its y.",
        f"At x = {THREE_POINTS.x[0]} the line predicts {STEEP_PREDICTIONS[0]}, so the first "
        f"residual is `{STEEP_RESIDUALS[0]}`.",
    ],
    why=f"The predictions are {listed(STEEP_PREDICTIONS)}. A point above its prediction has a "
    "positive residual, and a point below it has a negative one.",
)

ITEMS: Items = [
    Choice(
        name="negative_residual",
        ask="A house has a residual of −$20,000. What does that tell you?",
        options=[
            wrong(
                "It sold for $20,000 more than the line predicted.",
                "Then y would be larger than ŷ, and y − ŷ would be positive.",
            ),
            wrong(
                "It sold for $20,000 less than the average house.",
                "A residual compares a house with the line at its own size, not with the average.",
            ),
            wrong(
                "It has lost $20,000 in value since it was sold.",
                "A residual says nothing about time. It compares one price with one prediction.",
            ),
            right(
                "It sold for $20,000 less than the line predicted.",
                "y − ŷ is negative when the real price is lower: the dot is below the line.",
            ),
        ],
    ),
    RESIDUALS,
    Choice(
        name="why_square",
        ask="We square the residuals before averaging them. What does that do?",
        options=[
            right(
                "It stops misses above and below the line from cancelling.",
                "A square is never negative, so every miss adds to the score.",
            ),
            wrong(
                "It keeps the score in the same units as the price.",
                "Squaring changes the units, from dollars to dollars squared.",
            ),
            right(
                "It makes one miss of 10 cost more than two misses of 5.",
                "The one miss costs 100. The two cost 25 each.",
            ),
            wrong(
                "It gives an unusual house less effect on the chosen line.",
                "It has more effect, because its large miss is squared.",
            ),
        ],
    ),
    Function(
        name="mse",
        answer="""
            def mse(y, y_pred):
                residuals = y - y_pred
                return np.mean(residuals**2)
        """,
        cases=targets_and_predictions,
        mistakes=[
            Mistake("sum", SUM, "right * len(y)"),
            Mistake("root", ROOT, "np.sqrt(right)"),
            Mistake("absolute", ABSOLUTE, Edit("residuals**2", "np.abs(residuals)")),
            Mistake(
                "no_square",
                NO_SQUARE,
                "np.mean(y - y_pred)",
                "np.mean(y_pred - y)",
                "np.sum(y - y_pred)",
            ),
            Mistake("halved", HALVED, "right / 2"),
            Mistake(
                "halved_sum",
                "That is half the sum of the squares, which some books use. This course takes "
                "their mean, with no half.",
                "right * len(y) / 2",
            ),
            Mistake(
                "square_of_mean",
                SQUARE_OF_MEAN,
                "np.mean(y - y_pred) ** 2",
                "np.sum(y - y_pred) ** 2 / len(y)",
            ),
            Mistake(
                "doubled",
                "That is the mean of twice each residual. Check how you square: `* 2` doubles, and "
                "a power takes two stars.",
                Edit("**2", "* 2"),
            ),
            Mistake(
                "missing_brackets",
                "That is what squaring gives before the subtraction. The square must cover the "
                "whole difference, y − ŷ, so check your brackets.",
                "np.mean(y - y_pred**2)",
                "np.mean(y**2 - y_pred**2)",
            ),
            Mistake(
                "wrong_n",
                "That is the sum of the squares divided by the wrong count. Check that yours is "
                "the number of points, for data of any length.",
                *(f"right * len(y) / {count}" for count in ("(len(y) - 1)", "(len(y) - 2)", 3, 5)),
            ),
            Mistake(
                "no_mean",
                "You return a value for every point. The loss is one number: their mean.",
                "(y - y_pred) ** 2",
                "(y - y_pred) ** 2 / len(y)",
            ),
            Mistake(
                "one_point_only",
                "Only one point is counted. In a loop, add to the total each time, and `return` "
                "after the loop has ended.",
                *(f"(y - y_pred)[{i}] ** 2 / {n}" for i in (0, -1) for n in (1, "len(y)")),
            ),
        ],
        hints=[
            "Read the name backwards: errors, squared, mean.",
            "`y - y_pred` is the array of residuals. Square it with `**2`, then use `np.mean`.",
        ],
        why="The subtraction and the square work on each point. `np.mean` then adds the n squares "
        "and divides by n.",
    ),
    Numeric(
        name="root_of_mse",
        ask="A line predicts journey times in minutes. Over 4 journeys its squared residuals add "
        "up to 144. What is its RMSE, in minutes?",
        answer=(144 / 4) ** 0.5,
        why="The mean square is 144 / 4 = 36 minutes squared. Its root is in minutes.",
        slips={
            144 / 4: "That is the MSE, in minutes squared. Take its root.",
            144**0.5: "That is the root of the sum. Take the mean first.",
            144**0.5 / 4: "You took the root and then divided. Take the mean first.",
        },
    ),
    Value(
        name="one_more_miss",
        answer=f"new_rmse = np.sqrt(({BUSES.journeys} * {BUSES.rmse}**2 + {BUSES.new_miss}**2) / "
        f"{BUSES.journeys + 1})",
        decimals=2,
        mistakes=[
            Mistake("no_root", "That is the new MSE. Take its root.", "right**2"),
            Mistake(
                "roots_averaged",
                "That is an average of the misses as they are. An RMSE averages their squares.",
                Edit("**2", "", everywhere=True),
                f"({BUSES.journeys} * {BUSES.rmse} + {BUSES.new_miss}) / {BUSES.journeys + 1}",
                f"({BUSES.rmse} + {BUSES.new_miss}) / 2",
            ),
            Mistake(
                "old_journeys_count_once",
                f"The old RMSE stands for {BUSES.journeys} journeys, and you counted it as one.",
                *(
                    f"np.sqrt(({BUSES.rmse}**2 + {BUSES.new_miss}**2) / {count})"
                    for count in (1, 2, BUSES.journeys + 1)
                ),
            ),
            Mistake(
                "wrong_n",
                "The sum of squares is right, but that does not share it among all the journeys "
                "there are now. Check what you divide by.",
                Edit(f"/ {BUSES.journeys + 1}", f"/ {BUSES.journeys}"),
                Edit(f"/ {BUSES.journeys + 1}", ""),
            ),
        ],
        hints=[
            "Of the sum, the mean and the root, which can you simply add a new square to?",
            f"Work backwards. The old MSE is {BUSES.rmse}², so the old sum of squares is "
            f"{BUSES.journeys} times that. Add the new square, and go forwards again.",
        ],
        why="Undo the root and the mean, add the new square, then redo both. The old journeys' "
        f"squares come to {BUSES.journeys * BUSES.rmse**2}, and the new one alone adds "
        f"{BUSES.new_miss**2}.",
    ),
    Value(
        name="valuers_rmse",
        given=FIVE_HOUSES + VALUER,
        answer="true_rmse = np.sqrt(np.mean((price - valued.reshape(len(price))) ** 2))",
        decimals=0,
        mistakes=[
            Mistake(
                "column_minus_row",
                "That is your colleague's figure. It compares every price with every valuation. "
                "Check that the two arrays have the same shape at the moment you subtract.",
                Edit(".reshape(len(price))", ""),
            ),
            Mistake(
                "rescaled_table",
                "That compares every price with every valuation, so most of the differences pair a "
                "house with another house's. Check the two shapes at the moment you subtract.",
                "np.sqrt(np.mean((price - valued) ** 2) / len(price))",
                "np.sqrt(np.mean((price - valued) ** 2)) / len(price)",
                "np.sqrt(np.sum((price - valued) ** 2) / len(price))",
            ),
            Mistake(
                "absolute",
                "The shapes are mended, but that is the MAE. Square, take the mean, then the root.",
                "np.mean(np.abs(price - valued.reshape(len(price))))",
            ),
            Mistake("no_root", "The shapes are mended, but that is the MSE.", "right**2"),
            Mistake(
                "sum",
                "That is the root of the sum of the squares. The RMSE is the root of their mean.",
                Edit("mean", "sum"),
            ),
        ],
        hints=[
            "Print `price - valued`. How many residuals should there be?",
            f"`valued.reshape({len(VALUER.valued)})` has the same shape as `price`.",
        ],
        why="Given a plain array and a column, numpy takes every valuation from every price, and "
        "gives no warning. An RMSE can never exceed the largest miss, which gave the slip away.",
    ),
    Choice(
        name="point_on_the_map",
        ask="You pick two points on the same ring of the contour map. What have you picked?",
        options=[
            wrong(
                "Two data points with the same residual",
                "The data are not on the map. Its axes are w and b.",
            ),
            right(
                "Two different lines that score the same",
                "Each point is a line, and a ring joins those with one loss.",
            ),
            wrong(
                "Two lines that make the same predictions",
                "Their w and b differ, so their predictions do. Only the loss is equal.",
            ),
            wrong(
                "Two predictions made by the same line",
                "One line is one point. A prediction needs an x, and the map has none.",
            ),
        ],
    ),
    Numeric(
        name="grid_size",
        ask="A model has 3 parameters. You try 20 values of each, in every combination. How many "
        "losses do you work out?",
        answer=20**3,
        why="Each parameter multiplies the count by 20: 20 × 20 × 20.",
        slips={
            20 * 3: "That tries one parameter at a time. A grid tries every combination.",
            20**2: "That is the count for two parameters. The third multiplies it again.",
            3**20: "That is 3 values for each of 20 parameters. It is the other way round.",
        },
    ),
    Value(
        name="agents_rate",
        given=REAL_SALES + RATES,
        answer="""
            maes = [np.mean(np.abs(sold_for - rate * area)) for rate in rates]
            best_rate = rates[np.argmin(maes)]
        """,
        mistakes=[
            Mistake(
                "squared",
                "That rate has the lowest MSE. The agent counts each miss by its size alone.",
                Edit("np.abs", "np.square"),
            ),
            Mistake(
                "signs_dropped_last",
                "At that rate the misses above and below cancel best. Check that each miss loses "
                "its sign before the misses are combined.",
                Edit("np.mean(np.abs(", "np.abs(np.mean("),
            ),
            Mistake(
                "end_of_the_list",
                "That rate is at one end of the list, and the best lies inside it. Print each "
                "rate's score: it should be positive, and should fall and then rise.",
                "rates[0]",
                "rates[-1]",
            ),
            Mistake(
                "position_not_value",
                "That is the position of the best rate in the list. Use it to index `rates`.",
                "np.argmin(maes)",
            ),
            Mistake("loss_not_rate", "That is the lowest MAE. Which rate gave it?", "min(maes)"),
        ],
        hints=[
            "The agent's rule is a line with an intercept of 0. What are its residuals?",
            "Loop over `rates`. For each, the residuals are `sold_for - rate * area`. Print the "
            "rate beside the mean of their absolute values, and read off the winner.",
        ],
        why="`np.argmin` gives the position of the lowest score. The MSE would choose a higher "
        "rate, because it works harder to get near the few very dear houses. Which line is best "
        "depends on the loss.",
    ),
]
