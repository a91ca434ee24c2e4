from course_utils.catalog import Items
from course_utils.checking import Choice, Edit, Function, Mistake, Numeric, Value, right, wrong
from course_utils.checking.cases import targets_and_predictions

from ..common.examples import FIVE_HOUSES, THREE_POINTS

SUM = "That is the sum of the squares. The mean divides it by the number of points."
ROOT = "That is the root of the mean square, the RMSE. The MSE has no square root."
ABSOLUTE = "You used the sizes of the residuals, which gives the MAE. Square them instead."
NO_SQUARE = "You averaged the residuals as they are, so positive and negative cancel. Square first."
SQUARE_OF_MEAN = "You squared after combining the residuals. Square each one first."
HALVED = (
    "That is half the mean square. Some books define the loss that way, and it picks the same "
    "line. This course does not halve it."
)

RESIDUALS = Value(
    name="three_residuals",
    given=THREE_POINTS,
    answer="my_residuals = [2 - 1, 4 - 4, 5 - 7]",
    mistakes=[
        Mistake(
            "sign",
            "You worked out prediction minus actual. A residual is actual minus prediction.",
            "-np.array(right)",
        ),
        Mistake("absolute", "Keep the signs. A point below the line is negative.", "np.abs(right)"),
        Mistake("predictions", "Those are the predictions. Take each from its y.", "3 * x - 2"),
        Mistake("squared", "Those are squared. A residual is only y − ŷ.", "np.square(right)"),
        Mistake(
            "missing_brackets",
            "Subtract the whole prediction, 3x − 2. Without brackets, the 2 gets the wrong sign.",
            "y - 3 * x - 2",
        ),
    ],
    hints=[
        "First work out the three predictions, 3x − 2. Then take each from its y.",
        "At x = 1 the line predicts 3 × 1 − 2 = 1, and y is 2. So the first residual is 1.",
    ],
    why="The predictions are 1, 4 and 7. The first point is above the line, the second is on it, "
    "and the third is below it.",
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
    Value(
        name="three_mse",
        uses=[RESIDUALS],
        answer="my_mse = (my_residuals[0] ** 2 + my_residuals[1] ** 2 + my_residuals[2] ** 2) / 3",
        decimals=2,
        mistakes=[
            Mistake("sum", SUM, "right * 3"),
            Mistake("root", ROOT, "np.sqrt(right)"),
            Mistake("absolute", ABSOLUTE, "np.mean(np.abs(my_residuals))"),
            Mistake("no_square", NO_SQUARE, "np.mean(my_residuals)"),
            Mistake(
                "square_of_mean",
                SQUARE_OF_MEAN,
                "np.mean(my_residuals) ** 2",
                "np.sum(my_residuals) ** 2 / 3",
            ),
            Mistake("halved", HALVED, "right / 2"),
            Mistake("wrong_n", "Divide by 3. A residual of 0 still counts.", "right * 3 / 2"),
            Mistake(
                "negative_square",
                "A square cannot be negative. Python reads `-2**2` as −(2²), so write `(-2)**2`.",
                "(1 - 2**2) / 3",
            ),
        ],
        hints=[
            "Square each of your three residuals, add the squares, and divide by 3.",
            "The residuals are 1, 0 and −2. A negative number squared is positive.",
        ],
        why="The squares are 1, 0 and 4, and their mean is 5/3. The one miss of 2 makes up four "
        "fifths of the loss.",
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
            Mistake("doubled", "`* 2` doubles. A power takes two stars.", Edit("**2", "* 2")),
            Mistake(
                "missing_brackets",
                "The square must cover the whole difference. Put brackets round y − ŷ.",
                "np.mean(y - y_pred**2)",
                "np.mean(y**2 - y_pred**2)",
            ),
            Mistake(
                "wrong_n",
                "You divide by the wrong count. Use the number of points, `len(y)`.",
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
        name="column_bug",
        given=FIVE_HOUSES + "column = (180 * size + 20_000).reshape(5, 1)",
        answer="fixed_mse = np.mean((price - column.reshape(5)) ** 2)",
        decimals=0,
        mistakes=[
            Mistake(
                "column_minus_row",
                "You still have 5 × 5 differences: every price minus every prediction. Give the "
                "two arrays the same shape before you subtract.",
                Edit(".reshape(5)", ""),
            ),
            Mistake(
                "rescaled_table",
                "Dividing does not help: 20 of the 25 differences pair a house with another "
                "house's prediction. Mend the shapes before you subtract.",
                "np.mean((price - column) ** 2) / 5",
                "np.sum((price - column) ** 2) / 5",
            ),
            Mistake("sum", SUM, "right * 5"),
            Mistake("root", ROOT, "np.sqrt(right)"),
        ],
        hints=[
            "Print `(price - column).shape`. How many residuals should five houses have?",
            "`column.reshape(5)` has shape (5,), the same as `price`.",
        ],
        why="With shapes (5,) and (5, 1), numpy subtracts every prediction from every price and "
        "gives no warning. Once both have shape (5,), each house meets only its own prediction.",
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
    Value(
        name="best_on_grid",
        given=FIVE_HOUSES
        + "slopes = np.arange(100, 201, 10)\n"
        + "def loss(x, y, w, b): return np.mean((y - (w * x + b)) ** 2)",
        answer="""
            my_losses = [loss(size, price, w, 40_000) for w in slopes]
            my_slope = slopes[np.argmin(my_losses)]
        """,
        mistakes=[
            Mistake(
                "position_not_value",
                "That is the position of the best slope in the list. Use it to index `slopes`.",
                "np.argmin(my_losses)",
            ),
            Mistake(
                "loss_not_slope",
                "That is the lowest loss. Which slope gave it?",
                "np.min(my_losses)",
            ),
            Mistake(
                "largest_loss",
                "That slope has the highest loss. Lower is better.",
                Edit("argmin", "argmax"),
            ),
            Mistake(
                "other_intercept",
                "That slope is the best for another intercept. Hold b at 40,000.",
                Edit("40_000", "80_000"),
                Edit("40_000", "0"),
            ),
        ],
        hints=[
            "Work out `loss(size, price, w, 40_000)` for each `w` in `slopes`. Which is lowest?",
            "Loop over `slopes` and print each slope beside its loss. Then type the winner.",
        ],
        why="Printing each loss and reading off the winner is fine. `np.argmin` does the "
        "reading for you: it gives the position of the lowest loss, and that position in "
        "`slopes` holds the slope.",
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
]
