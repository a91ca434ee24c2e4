from course_utils.catalog import Items
from course_utils.checking import (
    Choice,
    Edit,
    Expression,
    Function,
    Mistake,
    Numeric,
    Value,
    right,
    wrong,
)
from course_utils.checking.cases import scatters

from ..common.examples import FIVE_HOUSES

SYMBOLS = "import sympy\nw, b, x, y = sympy.symbols('w b x y')"
NO_INNER_RATE = (
    "You have the derivative of the square. The chain rule also multiplies by the derivative of "
    "what is inside the bracket."
)
INNER_SIGN = "Check the sign. When w goes up, does the inside of the bracket go up or down?"
NO_TWO = "A factor is missing. What does the power rule bring down from a square?"
STILL_SQUARED = "The bracket is still squared. The power rule lowers the power by one."
NO_BRACKETS = (
    "Only part of the formula is being divided. Division comes before subtraction, so the whole "
    "top needs brackets, and so does the whole bottom."
)
RAW_TOP = "len(x) * np.sum(x * y) - np.sum(x) * np.sum(y)"
RAW_BOTTOM = "len(x) * np.sum(x**2) - np.sum(x) ** 2"
SLOPE = "np.sum(x_centred * y_centred) / np.sum(x_centred**2)"
INTERCEPT = "np.mean(y) - w * np.mean(x)"

ITEMS: Items = [
    Value(
        name="nudge",
        answer="steepness = (5.1**2 - 5**2) / 0.1",
        decimals=2,
        mistakes=[
            Mistake("rise_only", "That is the rise. Divide it by the nudge.", "right * 0.1"),
            Mistake("upside_down", "That is nudge over rise. Turn it over.", "1 / right"),
            Mistake("sign", "Take the old height from the new one.", "-right"),
            Mistake(
                "exact_derivative",
                "That is the value the estimates close in on. Give the estimate for this nudge.",
                "2 * 5",
            ),
            Mistake(
                "missing_brackets",
                "Put brackets round the rise, so that all of it is divided.",
                "5.1**2 - 5**2 / 0.1",
            ),
        ],
        hints=[
            "Find the height at w = 5 and at w = 5.1. How much did it rise?",
            "The rise is `5.1**2 - 5**2`. Divide all of that by 0.1.",
        ],
        why="The curve rises from 25 to 26.01 over a run of 0.1. A smaller nudge would give an "
        "answer closer to 10.",
    ),
    Choice(
        name="sign_of_derivative",
        ask="At your current w, the derivative of the loss is −6. What should you do to lower the "
        "loss?",
        options=[
            right(
                "Make w a little larger.",
                "A negative derivative means that the loss falls as w rises.",
            ),
            wrong("Make w a little smaller.", "That is uphill: here the loss falls as w rises."),
            wrong("Add exactly 6 to w.", "The 6 is a steepness, not the distance to the bottom."),
            wrong(
                "Take exactly 6 from w.",
                "That is uphill, and the 6 is a steepness, not a distance.",
            ),
        ],
    ),
    Expression(
        name="power_rule",
        symbols="w",
        given=SYMBOLS,
        answer="my_derivative = 6 * w - 12",
        mistakes=[
            Mistake("constant_kept", "The 5 never changes, so it adds no slope.", "right + 5"),
            Mistake("no_two", NO_TWO, "3 * w - 12"),
            Mistake("multiplier_lost", "The 3 in 3w² stays, as a multiplier.", "2 * w - 12"),
            Mistake(
                "straight_term",
                "Look at −12w. It is a straight line, so its derivative is its slope.",
                "6 * w",
                "6 * w - 12 * w",
                "6 * w + 12",
            ),
            Mistake("power_kept", "The power rule also lowers the power by one.", "6 * w**2 - 12"),
        ],
        hints=[
            "Take the three terms one at a time, then add the results.",
            "w² gives 2w, so 3w² gives three times that. −12w gives its slope. 5 gives 0.",
        ],
        why="3w² gives 3 × 2w, −12w gives −12, and the constant gives 0. The derivative is zero at "
        "w = 2, so that is the bottom of this curve.",
    ),
    Numeric(
        name="chained_rates",
        ask="u rises 3 times as fast as w. J rises 5 times as fast as u. How many times as fast "
        "as w does J rise?",
        answer=3 * 5,
        why="A nudge in w becomes 3 nudges in u, and each of those becomes 5 in J.",
        slips={
            3 + 5: "Rates along a chain multiply. They do not add.",
            5: "That compares J with u. It leaves out the link from w to u.",
            5 / 3: "Both links speed the change up, so multiply.",
        },
    ),
    Expression(
        name="chain_rule",
        symbols="w",
        given=SYMBOLS,
        answer="my_chain = 2 * (5 - 3 * w) * (-3)",
        mistakes=[
            Mistake("no_inner_derivative", NO_INNER_RATE, "right / -3"),
            Mistake("sign", INNER_SIGN, "-right"),
            Mistake("no_two", NO_TWO, "right / 2"),
            Mistake("power_kept", STILL_SQUARED, "right * (5 - 3 * w)"),
            Mistake(
                "inner_derivative",
                "The inside, 5 − 3w, is a straight line. Its derivative is its slope alone.",
                "right * w",
                "right / 3",
            ),
            Mistake(
                "missing_star",
                "You subtract the inside's derivative. Multiply by it: `* (-3)`.",
                "2 * (5 - 3 * w) - 3",
            ),
        ],
        hints=[
            "Call the inside u = 5 − 3w. Find the derivative of u² and the derivative of u.",
            "u² gives 2u, and u gives −3. Multiply them, and write u out in full.",
        ],
        why="Twice the inside, times the derivative of the inside. Multiplied out it is 18w − 30, "
        "which you also get by expanding the square first.",
    ),
    Expression(
        name="partial_w",
        symbols="w b x y",
        given=SYMBOLS,
        answer="my_partial = 2 * (y - w * x - b) * (-x)",
        mistakes=[
            Mistake(
                "no_x",
                "That is the derivative for b. A nudge in w is multiplied by something before it "
                "reaches the residual.",
                "right / x",
            ),
            Mistake("no_inner_derivative", NO_INNER_RATE, "right / -x"),
            Mistake("sign", INNER_SIGN, "-right"),
            Mistake("no_two", NO_TWO, "right / 2"),
            Mistake("power_kept", STILL_SQUARED, "right * (y - w * x - b)"),
            Mistake(
                "wrong_variable",
                "You nudged x. The data stay fixed here, and it is w that changes.",
                "right / x * w",
            ),
            Mistake(
                "sign_of_b",
                "Check the sign of b in your residual. The whole prediction is taken from y.",
                Edit("- b", "+ b"),
            ),
            Mistake(
                "missing_star",
                "You subtract x. The chain rule multiplies, so it needs a `*`.",
                "2 * (y - w * x - b) - x",
            ),
        ],
        hints=[
            "It is twice the inside, times the derivative of the inside, as it was for b.",
            "In y − wx − b, only −wx changes with w. It is a straight line in w with slope −x.",
        ],
        why="Raising w by 1 raises the prediction by x, so it lowers the residual by x. Points "
        "with a large x therefore have the most say over the slope.",
    ),
    Choice(
        name="zero_sum_is_not_enough",
        ask="Some points have x̄ = 4 and ȳ = 10. For which of these lines must the "
        "residuals add up to zero?",
        options=[
            wrong("ŷ = 10x + 4", "At x = 4 it predicts 44, so it misses the mean point."),
            right(
                "ŷ = 10",
                "It is flat, but it passes through (4, 10). A zero sum does not make a line best.",
            ),
            right("ŷ = 3x − 2", "At x = 4 it predicts 10, so it passes through the mean point."),
            wrong("ŷ = 2.5x + 10", "At x = 4 it predicts 20. The intercept is not the mean of y."),
        ],
    ),
    Value(
        name="repair_the_slope",
        given=FIVE_HOUSES
        + "n, sum_x, sum_y = 5, size.sum(), price.sum()\n"
        + "sum_xy, sum_xx = np.sum(size * price), np.sum(size**2)",
        answer="fixed_w = (n * sum_xy - sum_x * sum_y) / (n * sum_xx - sum_x**2)",
        decimals=2,
        mistakes=[
            Mistake(
                "missing_brackets",
                NO_BRACKETS,
                Edit("(n * sum_xy - sum_x * sum_y)", "n * sum_xy - sum_x * sum_y"),
                Edit("(n * sum_xx - sum_x**2)", "n * sum_xx - sum_x**2"),
            ),
            Mistake(
                "misplaced_brackets",
                "Your brackets make n multiply both terms of the top. It multiplies only Σxy.",
                Edit("(n * sum_xy", "n * (sum_xy"),
            ),
        ],
        hints=[
            "Which does Python do first, a subtraction or a division?",
            "A fraction bar acts as a pair of brackets round the top, and round the bottom.",
        ],
        why="Without brackets, only ΣxΣy was divided, and the huge nΣxy was left whole.",
    ),
    Value(
        name="centred_by_hand",
        answer="""
            my_top = (-2) * (-3) + (-1) * 1 + 3 * 2
            my_bottom = (-2) ** 2 + (-1) ** 2 + 3**2
            my_slope = my_top / my_bottom
        """,
        defines="my_top, my_bottom, my_slope",
        decimals=2,
        mistakes=[
            Mistake(
                "not_centred",
                "You used x and y as they are. Take the mean from each first.",
                "(1 * 2 + 2 * 6 + 6 * 7, 41, 56 / 41)",
            ),
            Mistake(
                "signs_dropped",
                "Keep the signs. A point left of x̄ but above ȳ gives a negative product.",
                Edit("(-1) * 1", "1"),
            ),
            Mistake(
                "negative_square",
                "A square cannot be negative. Python reads `-2**2` as −(2²), so write `(-2)**2`.",
                Edit("(-2) ** 2 + (-1) ** 2", "-4 - 1"),
            ),
            Mistake(
                "upside_down",
                "Both sums are right. The slope is the top divided by the bottom.",
                "(my_top, my_bottom, 1 / my_slope)",
            ),
            Mistake(
                "raw_sums",
                "Those are from the raw-sums form. Here, take the means from x and y first.",
                "(3 * my_top, 3 * my_bottom, my_slope)",
            ),
        ],
        hints=[
            "Find x̄ and ȳ. Then make the same table as above, with one row for each point.",
            "x̄ = 3 and ȳ = 5. For the first point, x − x̄ = −2 and y − ȳ = −3.",
        ],
        why="With x̄ = 3 and ȳ = 5, the centred x values are −2, −1, 3 and the centred y values "
        "are −3, 1, 2. The middle point is left of the mean but above it, so it votes for a "
        "falling line, and is outvoted.",
    ),
    Function(
        name="fit_line",
        answer=f"""
            def fit_line(x, y):
                x_centred = x - np.mean(x)
                y_centred = y - np.mean(y)
                w = {SLOPE}
                b = {INTERCEPT}
                return w, b
        """,
        cases=scatters,
        mistakes=[
            Mistake(
                "x_and_y_swapped",
                "Your line predicts x from y. The bottom of the slope is built from x alone.",
                "fit_line(y, x)",
                Edit("x_centred**2", "y_centred**2"),
            ),
            Mistake(
                "mixed_divisors",
                "Your slope is off by a factor of n/(n − 1). `np.cov` divides by n − 1 but "
                "`np.var` divides by n. Use the same divisor in the top and the bottom, or none.",
                Edit(SLOPE, "np.cov(x, y)[0, 1] / np.var(x)"),
                Edit(SLOPE, "np.mean(x_centred * y_centred) / np.var(x, ddof=1)"),
            ),
            Mistake(
                "sum_and_mean_mixed",
                "Your slope is off by a factor of n. Use sums in both the top and the bottom, or "
                "means in both.",
                Edit("np.sum(x_centred * y_centred)", "np.mean(x_centred * y_centred)"),
                Edit("np.sum(x_centred**2)", "np.mean(x_centred**2)"),
            ),
            Mistake(
                "sum_y_for_sum_x",
                "The slope is right. In the intercept it multiplies the y values, where it "
                "should multiply the x values.",
                Edit("w * np.mean(x)", "w * np.mean(y)"),
            ),
            Mistake(
                "missing_brackets",
                NO_BRACKETS,
                Edit(SLOPE, f"{RAW_TOP} / ({RAW_BOTTOM})"),
                Edit(SLOPE, f"({RAW_TOP}) / {RAW_BOTTOM}"),
                Edit(SLOPE, f"{RAW_TOP} / {RAW_BOTTOM}"),
                Edit(INTERCEPT, "np.sum(y) - w * np.sum(x) / len(x)"),
            ),
            Mistake(
                "square_of_sum",
                "You mixed up Σx² (square, then add) and (Σx)² (add, then square).",
                Edit(SLOPE, f"({RAW_TOP}) / ((len(x) - 1) * np.sum(x) ** 2)"),
                Edit(SLOPE, f"({RAW_TOP}) / ((len(x) - 1) * np.sum(x**2))"),
            ),
            Mistake("order", "Both numbers are right. Return the slope first.", "right[::-1]"),
            Mistake(
                "through_origin",
                "That is the slope of a line forced through (0, 0). Take the means from x and y "
                "before you multiply.",
                "(np.sum(x * y) / np.sum(x**2), 0)",
                Edit(SLOPE, "np.sum(x * y) / np.sum(x**2)"),
            ),
            Mistake(
                "ratio_of_means",
                "ȳ/x̄ is the slope from (0, 0) to the mean point. It ignores how y changes with x.",
                Edit(SLOPE, "np.mean(y) / np.mean(x)"),
            ),
            Mistake(
                "intercept",
                "The slope is right, but your line misses the mean point. Solve ȳ = wx̄ + b for b.",
                Edit("- w *", "+ w *"),
                Edit("- w *", "-"),
                "(right[0], -right[1])",
                "(right[0], right[1] * len(x))",
                "(right[0], np.mean(y))",
                "(right[0], 0)",
                Edit(INTERCEPT, "np.mean(x) - w * np.mean(y)"),
            ),
            Mistake("slope_only", "That is the slope. Return the intercept too.", "right[0]"),
        ],
        hints=[
            "Make two arrays: x minus its mean, and y minus its mean. The slope needs only those.",
            "With `x_centred = x - np.mean(x)` and `y_centred` likewise, the top is "
            "`np.sum(x_centred * y_centred)`. Once you have w, use b = ȳ − wx̄.",
        ],
        why="The slope compares how x and y move together with how much x moves. The intercept "
        "then lifts the line until it passes through the mean point.",
    ),
    Numeric(
        name="mean_point",
        ask="Some flats have a mean size of 50 m² and a mean rent of $900. Their least-squares "
        "slope is $12 per m². What is the intercept, in dollars?",
        answer=900 - 12 * 50,
        why="The line passes through the mean point, so b = 900 − 12 × 50.",
        slips={
            900 + 12 * 50: "Solve 900 = 12 × 50 + b. The slope's share is taken away.",
            900: "That is the line's height at 50 m². The intercept is its height at 0.",
            50 - 12 * 900: "x and y are swapped. The slope multiplies the size.",
        },
    ),
    Choice(
        name="when_unique",
        ask="For which of these data sets is there exactly one best line?",
        options=[
            wrong(
                "Ten houses of the same size, with different prices",
                "x does not vary, so every line through the mean point has the same loss.",
            ),
            right(
                "Ten houses of different sizes, all with the same price",
                "x varies, which is all that is needed. The best line is flat.",
            ),
            right(
                "Two houses of different sizes, with different prices",
                "x varies. The best line passes through both.",
            ),
            wrong(
                "One house, whose size and price are known exactly",
                "Every line through that one point has a loss of zero.",
            ),
        ],
    ),
]
