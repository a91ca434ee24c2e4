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
from course_utils.checking.cases import lines_on_scatters

from ..common.examples import FIVE_HOUSES

SQUARE_OF_SUM = "You added first and squared afterwards, which is (Σx)². For Σx², square first."
CARET = "In Python, `^` is not a power, though it gives no error on whole numbers. Use `**`."
WRONG_SUM_IN_INTERCEPT = (
    "The slope is multiplying Σy. A slope turns x into y, so it must multiply a sum of x values."
)

TAXI = Example("""
    miles = np.array([1, 3, 4, 6])
    fares = np.array([5, 8, 11, 14])
""")
RIDES = list(zip(TAXI.miles, TAXI.fares, strict=True))

TAXI_SUMS = Value(
    name="taxi_sums",
    given=TAXI,
    answer=f"""
        total_x = {" + ".join(f"{x}" for x, y in RIDES)}
        total_y = {" + ".join(f"{y}" for x, y in RIDES)}
        total_xy = {" + ".join(f"{x} * {y}" for x, y in RIDES)}
        total_xx = {" + ".join(f"{x}**2" for x, y in RIDES)}
    """,
    defines="total_x, total_y, total_xy, total_xx",
    mistakes=[
        Mistake("square_of_sum", SQUARE_OF_SUM, "(total_x, total_y, total_xy, total_x**2)"),
        Mistake(
            "totals_combined",
            "You built Σxy and Σx² from the totals. Work out xy and x² in each row, then add.",
            "(total_x, total_y, total_x * total_y, total_x**2)",
        ),
        Mistake(
            "product_of_sums",
            "You multiplied the two totals. For Σxy, multiply x by y in each row, then add.",
            "(total_x, total_y, total_x * total_y, total_xx)",
        ),
        Mistake(
            "caret_for_power",
            CARET,
            Edit("**", "^", everywhere=True),
            "(total_x, total_y, total_xy, np.sum(miles ^ 2))",
        ),
        Mistake(
            "doubled", "You doubled each x. x² means x times x.", Edit("**", "*", everywhere=True)
        ),
        Mistake(
            "x_and_y_swapped",
            "You have x and y the other way round. x is the distance, which you predict from.",
            "(total_y, total_x, total_xy, np.sum(fares**2))",
        ),
    ],
    hints=[
        "On paper, add two columns to the table: x times y, and x times x. Total all four.",
        "The second ride has x = 3 and y = 8. It adds 3 × 8 to Σxy, and 3 × 3 to Σx².",
    ],
    why="Each sum is the total of one column. The products and the squares are worked out row by "
    "row, before anything is added.",
)

TAXI_SLOPE = Value(
    name="taxi_slope",
    uses=[TAXI_SUMS],
    answer="taxi_w = (4 * total_xy - total_x * total_y) / (4 * total_xx - total_x**2)",
    decimals=3,
    mistakes=[
        Mistake(
            "missing_brackets",
            "Only part of the fraction was divided. Put brackets round the whole top and round "
            "the whole bottom.",
            Edit("(4 * total_xy - total_x * total_y)", "4 * total_xy - total_x * total_y"),
            Edit("(4 * total_xx - total_x**2)", "4 * total_xx - total_x**2"),
            "4 * total_xy - total_x * total_y / 4 * total_xx - total_x**2",
        ),
        Mistake(
            "square_of_sum",
            "The bottom needs both Σx² (square, then add) and (Σx)² (add, then square). You used "
            "one of them twice.",
            Edit("total_xx", "total_x**2"),
            Edit("total_x**2", "total_xx"),
        ),
        Mistake(
            "wrong_n",
            "Check n. It is the number of rides, and it appears in the top and in the bottom.",
            *(Edit("4 *", f"{n} *", everywhere=True) for n in (1, 3, 5)),
        ),
        Mistake("upside_down", "The fraction is upside down. Σxy is in the top.", "1 / right"),
        Mistake(
            "caret_for_power",
            CARET,
            Edit("total_x**2", "(total_x ^ 2)"),
            Edit("total_x**2", "total_x ^ 2"),
        ),
    ],
    hints=[
        "There are four rides, so n = 4. Work out the top and the bottom, then divide.",
        "The top is `4 * total_xy - total_x * total_y`. The bottom has the same pattern, with x in "
        "the place of y.",
    ],
    why="The brackets make Python finish the top and the bottom before it divides. The slope is "
    "in dollars per mile: it is what each extra mile adds to the fare.",
)

TAXI_INTERCEPT = Value(
    name="taxi_intercept",
    uses=[TAXI_SUMS, TAXI_SLOPE],
    answer="taxi_b = (total_y - taxi_w * total_x) / 4",
    decimals=2,
    mistakes=[
        Mistake("sum_y_for_sum_x", WRONG_SUM_IN_INTERCEPT, Edit("total_x", "total_y")),
        Mistake("no_division", "You have the top of the fraction. Divide it by n.", "right * 4"),
        Mistake(
            "missing_brackets",
            "Only the second term was divided by n. Put brackets round the whole top.",
            "total_y - taxi_w * total_x / 4",
        ),
        Mistake("sign", "The slope's share is taken away from Σy, not added.", Edit("-", "+")),
        Mistake("wrong_n", "Check n: count the rides.", Edit("/ 4", "/ 3"), Edit("/ 4", "/ 5")),
    ],
    hints=[
        "The recipe is b = (Σy − wΣx) / n, with the w that you have just found.",
        "Multiply `taxi_w` by `total_x`, take that from `total_y`, and divide the result by 4.",
    ],
    why="Σy is all the money paid, and wΣx is the part that distance accounts for. What is left, "
    "shared among the four rides, is the fixed charge for getting into the taxi.",
)

ITEMS: Items = [
    Choice(
        name="feature_and_target",
        ask="A café records each day's temperature and its sales of iced coffee. It wants to "
        "predict tomorrow's sales from the weather forecast. What is the feature?",
        options=[
            wrong("The sales of iced coffee", "Sales are what the café predicts: the target."),
            wrong("The number of days recorded", "That is n, the number of examples."),
            right("The day's temperature", "It is known in advance, and is used to predict."),
            wrong("The extra sales per degree", "That is a slope: something the model learns."),
        ],
    ),
    Choice(
        name="meaning_of_slope",
        ask="In the line ŷ = 3x + 10, what does the 3 mean?",
        options=[
            wrong("When x is 0, the prediction is 3.", "At x = 0 it is the intercept, 10."),
            right(
                "When x goes up by 1, the prediction goes up by 3.",
                "From x = 1 to x = 2, for example, the prediction goes from 13 to 16.",
            ),
            wrong(
                "When x goes up by 3, the prediction goes up by 1.",
                "That is the other way round. Three more x would add 9.",
            ),
            wrong(
                "Whatever x is, the prediction is 3 times as large.",
                "That needs an intercept of 0. Here x = 1 gives 13, not 3.",
            ),
        ],
    ),
    Numeric(
        name="predict_at_five",
        ask="What does the line ŷ = 2x + 1 predict at x = 5?",
        answer=2 * 5 + 1,
        why="Multiply, then add: 2 × 5 + 1.",
        slips={
            2 * 5: "That is 2 × 5. The intercept is still to be added.",
            2 * (5 + 1): "You added the 1 before multiplying. Multiply first.",
            1 * 5 + 2: "The slope, which multiplies x, is 2. The intercept is 1.",
            (5 - 1) / 2: "You solved for the x that gives ŷ = 5. Here 5 is the x.",
        },
    ),
    Value(
        name="read_a_line",
        answer="""
            slope = (40 - 10) / (6 - 0)
            intercept = 10
        """,
        defines="slope, intercept",
        mistakes=[
            Mistake(
                "swapped",
                "The two are swapped. The intercept is the line's height where x is 0.",
                "(intercept, slope)",
            ),
            Mistake(
                "run_over_rise",
                "Your slope is hours per dollar. Divide the change in y by the change in x.",
                "(1 / slope, intercept)",
            ),
            Mistake(
                "height_over_x",
                "You divided a height by its x. That counts the fixed fee as part of the slope. "
                "Use the change in height between two points.",
                *(f"((slope * {x} + intercept) / {x}, intercept)" for x in (2, 4, 6, 8)),
            ),
            Mistake(
                "rise_only",
                "That is the rise over several hours. The slope is the rise over one.",
                *(f"(slope * {hours}, intercept)" for hours in (4, 6, 8)),
            ),
        ],
        hints=[
            "The intercept is the cost at 0 hours. The slope is the extra cost of one more hour.",
            "Read the cost at 0 hours and at 6 hours. Divide the difference by 6.",
        ],
        why="The line starts at $10, the fixed fee. It climbs to $40 over 6 hours, which is $5 "
        "an hour. Any two points on the line give the same slope.",
    ),
    Function(
        name="predict",
        answer="""
            def predict(x, w, b):
                return w * x + b
        """,
        cases=lambda random: [(x, w, b) for x, _, w, b in lines_on_scatters(random)],
        mistakes=[
            Mistake(
                "swapped",
                "The slope and the intercept have changed places. Which one multiplies x?",
                "b * x + w",
            ),
            Mistake("no_intercept", "The intercept is missing: your line is 0 at x = 0.", "w * x"),
            Mistake("no_slope", "The slope is missing: w has no effect on your line.", "x + b"),
            Mistake("sign", "You take the intercept away. It should be added.", "w * x - b"),
            Mistake(
                "added_first",
                "You add the intercept before multiplying, so it is multiplied too.",
                "w * (x + b)",
            ),
            Mistake(
                "one_number",
                "You return one number. Return a prediction for every x.",
                "right.sum()",
                "right.mean()",
                "right[0]",
                "right[-1]",
            ),
            Mistake(
                "fixed_parameters",
                "You typed in one rule's numbers. Use the parameters `w` and `b`.",
                "100 * x + 150_000",
            ),
        ],
        hints=[
            "Write the equation of the line in Python. Multiplication needs a `*`.",
            "Multiply `x` by the slope, then add the intercept. numpy does this for every value.",
        ],
        why="`w * x` multiplies every value in the array by the slope, and `+ b` adds the "
        "intercept to each. One line of code makes all n predictions.",
    ),
    Numeric(
        name="sum_of_squares",
        ask="x takes the values 2, 3 and 5. What is Σx²?",
        answer=2**2 + 3**2 + 5**2,
        why="Square each value, then add: 4 + 9 + 25.",
        slips={
            (2 + 3 + 5) ** 2: "That is (Σx)²: you added first. For Σx², square first.",
            2 * (2 + 3 + 5): "You doubled each value. x² means x times x.",
            2 + 3 + 5: "That is Σx. Square each value before you add.",
        },
    ),
    Value(
        name="house_sum_xx",
        given=FIVE_HOUSES,
        answer="my_sum_xx = np.sum(size**2)",
        mistakes=[
            Mistake("square_of_sum", SQUARE_OF_SUM, "np.sum(size) ** 2"),
            Mistake(
                "caret_for_power",
                CARET,
                Edit("**", "^"),
                "np.sum(size) ^ 2",
                "1500 ^ 2 + 1800 ^ 2 + 2000 ^ 2 + 2200 ^ 2 + 2500 ^ 2",
            ),
            Mistake("doubled", "`size * 2` doubles. A power takes two stars.", Edit("**", "*")),
            Mistake("not_added", "Those are the five squares. Σ says to add them.", "size**2"),
            Mistake(
                "x_and_y_swapped", "You squared the prices. x is the size.", Edit("size", "price")
            ),
        ],
        hints=[
            "Σ is `np.sum`. What goes inside it?",
            "`size**2` is the array of the five squares. Add them up.",
        ],
        why="The square is inside the brackets, so each size is squared before the five are added.",
    ),
    Value(
        name="house_intercept",
        given=FIVE_HOUSES
        + "n, sum_x, sum_y = len(size), size.sum(), price.sum()\n"
        + "w = np.polyfit(size, price, 1)[0]",
        answer="my_b = (sum_y - w * sum_x) / n",
        decimals=0,
        mistakes=[
            Mistake("sum_y_for_sum_x", WRONG_SUM_IN_INTERCEPT, Edit("sum_x", "sum_y")),
            Mistake(
                "rounded_too_early",
                "Your formula is right, but you rounded w first, and the large Σx magnified the "
                "error. Use the variable `w`, which keeps every digit.",
                *(Edit("w *", f"round(w, {places}) *") for places in (0, 1, 2, 3)),
            ),
            Mistake(
                "missing_brackets",
                "Only the second term was divided by n. Keep the brackets round the whole top.",
                "sum_y - w * sum_x / n",
            ),
            Mistake(
                "sums_swapped",
                "Σx and Σy have changed places. b is a price, so start from the sum of prices.",
                "(sum_x - w * sum_y) / n",
            ),
        ],
        hints=[
            "Compare the code with the recipe for b, one symbol at a time.",
            "w is in dollars per square foot. To give dollars, it must multiply square feet.",
        ],
        why="The slope must multiply Σx. Dollars per square foot times square feet gives dollars, "
        "which can then be taken from Σy. Checking units catches many slips of this kind.",
    ),
    Choice(
        name="reading_the_fit",
        ask="Which of these does the fitted line support?",
        options=[
            right(
                "Of two houses 100 sq ft apart, it prices the larger one higher by 100 × w.",
                "The slope is the difference in prediction for each square foot.",
            ),
            wrong(
                "An empty plot of land in this area would sell for about b dollars.",
                "No house in the data is near 0 sq ft. There, b only sets the line's height.",
            ),
            wrong(
                "A house twice as large as another is predicted to cost twice as much.",
                "Doubling x doubles wx but not b, so the prediction less than doubles.",
            ),
            right(
                "It adds as much from 1,600 to 1,700 sq ft as from 2,300 to 2,400.",
                "A straight line has the same slope everywhere.",
            ),
        ],
    ),
    TAXI_SUMS,
    TAXI_SLOPE,
    TAXI_INTERCEPT,
    Value(
        name="taxi_fare",
        uses=[TAXI_SLOPE, TAXI_INTERCEPT],
        answer="fare = taxi_w * 5 + taxi_b",
        decimals=2,
        mistakes=[
            Mistake("no_intercept", "That pays for the miles. Add the fixed charge.", "taxi_w * 5"),
            Mistake(
                "swapped",
                "The slope and the intercept have changed places. Which is paid per mile?",
                "taxi_b * 5 + taxi_w",
            ),
            Mistake(
                "between_two_rides",
                "That is halfway between two of the fares. Use the line, which draws on all four.",
                "(11 + 14) / 2",
            ),
        ],
        hints=["Put x = 5 into ŷ = wx + b.", "Multiply `taxi_w` by 5, then add `taxi_b`."],
        why="Five miles at the rate per mile, plus the fixed charge. The result lies between the "
        "fares for 4 and for 6 miles, as it should.",
    ),
]
