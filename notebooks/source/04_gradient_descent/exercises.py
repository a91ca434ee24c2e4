from course_utils.catalog import Items
from course_utils.checking import Choice, Edit, Function, Mistake, Numeric, Value, right, wrong
from course_utils.checking.cases import lines_on_scatters, scatters

from ..common.examples import FIVE_HOUSES, THREE_POINTS

SIGN = (
    "The signs are reversed. With residual = y − ŷ, each derivative has a minus sign in front: "
    "raising the line shrinks a positive residual."
)
NO_MEAN = "Your result is n times too large. The loss is a mean, so its derivatives divide by n."
NO_TWO = (
    "Your result is half the size. That is right for books that put a ½ in front of the loss. "
    "This course does not, so the 2 from the square stays."
)
NO_X = "The derivative for w is missing a factor. Each residual is multiplied by its own x."
CLIMBS = "You are walking uphill. The gradient points to a higher loss, so step against it."
SCALED_FIT = (
    FIVE_HOUSES
    + "size_mean, size_spread = size.mean(), size.std()\n"
    + "w_z, b_z = np.polyfit((size - size_mean) / size_spread, price, 1)\n"
)

HAND_GRADIENT = Value(
    name="gradient_by_hand",
    given=THREE_POINTS,
    answer="""
        my_dw = -2 / 3 * (1 * 0 + 2 * 1 + 3 * 1)
        my_db = -2 / 3 * (0 + 1 + 1)
    """,
    defines="my_dw, my_db",
    decimals=2,
    mistakes=[
        Mistake("sign", SIGN, "(-my_dw, -my_db)"),
        Mistake("no_mean", NO_MEAN, "(my_dw * 3, my_db * 3)"),
        Mistake("no_two", NO_TWO, "(my_dw / 2, my_db / 2)"),
        Mistake("no_x", NO_X, "(my_db, my_db)"),
        Mistake("order", "The two are swapped. The one with x in it is for w.", "right[::-1]"),
        Mistake(
            "y_for_residual",
            "You used y where the residual belongs. The two are equal only for the line ŷ = 0.",
            "(-2 * np.mean(x * y), -2 * np.mean(y))",
        ),
        Mistake(
            "totals_only",
            "Those are the table's totals. Multiply each by −2/n.",
            Edit("-2 / 3 * ", "", everywhere=True),
        ),
    ],
    hints=[
        "Make the same table as above. This time the predictions are x + 1.",
        "The residuals are 0, 1 and 1. Add them up for b. For w, multiply each by its x first.",
    ],
    why="The predictions are 2, 3 and 4, so the residuals are 0, 1 and 1. No point is below the "
    "line, so both derivatives are negative: raising w or b would lower the loss.",
)

GRADIENT = Function(
    name="gradient",
    answer="""
        def gradient(x, y, w, b):
            residuals = y - (w * x + b)
            dw = -2 * np.mean(x * residuals)
            db = -2 * np.mean(residuals)
            return dw, db
    """,
    cases=lines_on_scatters,
    mistakes=[
        Mistake("sign", SIGN, Edit("-2", "2", everywhere=True)),
        Mistake(
            "one_sign",
            "One of your two derivatives has the wrong sign. Both start with the same factor.",
            Edit("dw = -2", "dw = 2"),
            Edit("db = -2", "db = 2"),
        ),
        Mistake("no_mean", NO_MEAN, Edit("np.mean", "np.sum", everywhere=True)),
        Mistake("no_two", NO_TWO, Edit("-2", "-1", everywhere=True)),
        Mistake(
            "front_factor",
            "Your sums are right, but the factor in front is not. Check its sign, the 2 and the "
            "division by n, in both derivatives.",
            Edit("-2", "1", everywhere=True),
            *(Edit("-2 * np.mean", f"{factor} * np.sum", everywhere=True) for factor in (1, -1, 2)),
            *(
                Edit(f"{name} = -2 * np.mean", f"{name} = {slip}")
                for name in ("dw", "db")
                for slip in ("-2 * np.sum", "-np.mean")
            ),
        ),
        Mistake("no_x", NO_X, "(right[1], right[1])"),
        Mistake(
            "x_outside_sum",
            "Multiply each residual by its own x before you add them up, not afterwards.",
            *(f"(right[1] * {x}, right[1])" for x in ("x", "x.mean()", "x.sum()")),
        ),
        Mistake(
            "x_in_both",
            "Only the derivative for w has x in it. A nudge in b moves every prediction equally.",
            "(right[0], right[0])",
        ),
        Mistake("order", "Both are right. Return the derivative for w first.", "right[::-1]"),
        Mistake(
            "missing_brackets",
            "Check your residual. The whole prediction, wx + b, is taken from y.",
            Edit("(w * x + b)", "w * x + b"),
            Edit("(w * x + b)", "w * x"),
        ),
        Mistake(
            "squared",
            "Your residuals are still squared. The derivative of a square is not a square.",
            Edit("y - (w * x + b)", "(y - (w * x + b)) ** 2"),
        ),
        Mistake(
            "fixed_n",
            "You divide by 3, which suits only the three points. Use `len(x)`.",
            Edit("np.mean", "1 / 3 * np.sum", everywhere=True),
        ),
        Mistake(
            "no_sum",
            "You return a value for every point. Each derivative adds them up.",
            Edit("np.mean", "", everywhere=True),
            Edit("np.mean", "1 / len(x) * ", everywhere=True),
        ),
    ],
    hints=[
        "Work out the array of residuals first. Both derivatives use it.",
        "A sum divided by n is a mean, so the derivative for b is `-2 * np.mean(residuals)`.",
    ],
    why="A sum divided by n is a mean, so each derivative is −2 times a mean. The only difference "
    "between the two is the factor x.",
)

ITEMS: Items = [
    HAND_GRADIENT,
    Value(
        name="step_by_hand",
        uses=[HAND_GRADIENT],
        answer="""
            next_w = 1 - 0.1 * my_dw
            next_b = 1 - 0.1 * my_db
        """,
        defines="next_w, next_b",
        decimals=2,
        mistakes=[
            Mistake("climbs", CLIMBS, Edit("1 - ", "1 + ", everywhere=True)),
            Mistake(
                "no_rate",
                "Multiply each derivative by η first.",
                Edit("0.1 * ", "", everywhere=True),
            ),
            Mistake(
                "change_only",
                "That is the size of the step. Apply it to the old w and b, which are both 1.",
                Edit("1 - ", "-", everywhere=True),
                Edit("1 - ", "", everywhere=True),
            ),
            Mistake("other_rate", "This step uses η = 0.1.", Edit("0.1", "0.05", everywhere=True)),
        ],
        hints=[
            "The new value is the old value, minus η times its derivative.",
            "For w: `1 - 0.1 * my_dw`. Taking away a negative number adds.",
        ],
        why="Both derivatives are negative, so both parameters go up. w goes up further, because "
        "the loss is steeper in its direction.",
    ),
    Choice(
        name="steps_shrink",
        ask="η stays the same from step to step. Why do the steps get shorter near the bottom?",
        options=[
            wrong(
                "Each step is set to half of the one before.",
                "Nothing in the rule looks at the step before. It uses only the gradient here.",
            ),
            wrong(
                "Fewer of the points are used in each step.",
                "Every step uses all n points.",
            ),
            wrong(
                "The parameters get closer and closer to zero.",
                "They get closer to their best values, which need not be near zero.",
            ),
            right(
                "The bowl is flatter, so the gradient is smaller.",
                "A step is η times the gradient, and the gradient fades to zero at the bottom.",
            ),
        ],
    ),
    GRADIENT,
    Function(
        name="gradient_descent",
        uses=[GRADIENT],
        answer="""
            def gradient_descent(x, y, learning_rate, steps):
                w, b = 0.0, 0.0
                for _ in range(steps):
                    dw, db = gradient(x, y, w, b)
                    w = w - learning_rate * dw
                    b = b - learning_rate * db
                return w, b
        """,
        cases=lambda random: [
            (*data, rate, steps)
            for data, rate, steps in zip(
                scatters(random), (0.01, 0.02, 0.015, 0.03, 0.005), (2, 1, 3, 7, 40), strict=True
            )
        ],
        mistakes=[
            Mistake("climbs", CLIMBS, Edit("- learning_rate", "+ learning_rate", everywhere=True)),
            Mistake(
                "not_simultaneous",
                "One parameter is updated with the other's new value. Get both derivatives at the "
                "same (w, b), and only then change either.",
                Edit("* db", "* gradient(x, y, w, b)[1]"),
                Edit("* dw", "* gradient(x, y, w, b - learning_rate * db)[0]"),
            ),
            Mistake(
                "return_inside_loop",
                "You stop after one step. Is `return` indented inside the loop, or are w and b "
                "set back to 0 inside it?",
                Edit("    return", "        return"),
            ),
            Mistake(
                "one_step_too_few",
                "You take one step too few. `range(steps)` already runs `steps` times.",
                Edit("range(steps)", "range(1, steps)"),
            ),
            Mistake(
                "one_step_too_many",
                "You take one step too many. `range(steps)` runs exactly `steps` times.",
                Edit("range(steps)", "range(steps + 1)"),
            ),
            Mistake("b_not_updated", "b never moves from 0.", Edit("b - learning_rate * db", "b")),
            Mistake("w_not_updated", "w never moves from 0.", Edit("w - learning_rate * dw", "w")),
            Mistake(
                "stale_gradient",
                "Every step uses the gradient at the start. Work it out again inside the loop.",
                Edit("gradient(x, y, w, b)", "gradient(x, y, 0, 0)"),
            ),
            Mistake(
                "no_rate",
                "Your steps are the whole gradient. Multiply it by `learning_rate`.",
                Edit("learning_rate * ", "", everywhere=True),
            ),
            Mistake(
                "no_two", NO_TWO, Edit("learning_rate * ", "learning_rate / 2 * ", everywhere=True)
            ),
            Mistake(
                "no_mean",
                NO_MEAN,
                Edit("learning_rate * ", "learning_rate * len(x) * ", everywhere=True),
            ),
            Mistake("wrong_start", "Start from w = 0 and b = 0.", Edit("0.0, 0.0", "1.0, 1.0")),
            Mistake(
                "order",
                "w and b have changed places, in the result or in the gradient.",
                "right[::-1]",
                Edit("dw, db =", "db, dw ="),
            ),
        ],
        hints=[
            "Set w and b to 0. Then write a loop, `for _ in range(steps):`, that takes one step.",
            "One update is `w = w - learning_rate * dw`. Do the same for b. Return after the loop.",
        ],
        why="Each pass measures the gradient once, then moves both parameters. The name `_` is "
        "Python's custom for a loop counter that is not used.",
    ),
    Choice(
        name="rising_loss",
        ask="You run descent with a correct gradient, and the loss goes 15, 22, 31, 45. What "
        "should you try?",
        options=[
            wrong("Take more steps", "Each step makes it worse, so more steps will not rescue it."),
            right("Lower the rate", "Each step overshoots and lands higher on the other side."),
            wrong("Add more points", "More points like these give a bowl that is just as steep."),
            wrong("Start elsewhere", "Too large a rate overshoots from almost any start."),
        ],
    ),
    Function(
        name="standardize",
        answer="""
            def standardize(x):
                return (x - np.mean(x)) / np.std(x)
        """,
        cases=lambda random: [(x,) for x, _ in scatters(random)],
        also_right=[Edit("np.std(x)", "np.std(x, ddof=1)")],
        mistakes=[
            Mistake(
                "variance",
                "You divide by the variance, which is the spread squared. Divide by its root.",
                Edit("np.std(x)", "np.var(x)"),
                Edit("np.std(x)", "np.var(x, ddof=1)"),
            ),
            Mistake("only_centres", "The mean is now 0. Divide by the spread too.", "x - x.mean()"),
            Mistake(
                "only_scales",
                "The spread is now 1. Take the mean away first.",
                "x / x.std()",
                "x / x.std(ddof=1)",
            ),
            Mistake(
                "zero_to_one",
                "That squeezes x by its range or its largest value, which is another kind of "
                "scaling. Use the mean and the standard deviation.",
                "(x - x.min()) / np.ptp(x)",
                "(x - x.mean()) / np.ptp(x)",
                "x / x.max()",
            ),
            Mistake(
                "missing_brackets",
                "Only the mean is being divided. Put brackets round the subtraction.",
                "x - x.mean() / x.std()",
            ),
            Mistake("sign", "Take the mean from x, not x from the mean.", "-right"),
            Mistake(
                "fixed_numbers",
                "Those are the five houses' mean and spread. Work both out from x.",
                "(x - 2000) / 340.6",
            ),
        ],
        hints=[
            "There are two steps: take away the mean, then divide by the standard deviation.",
            "Use `np.mean(x)` and `np.std(x)`, with brackets round the subtraction.",
        ],
        why="Subtracting moves the mean to 0 without changing the spread. Dividing then makes the "
        "spread 1 and leaves the mean at 0.",
    ),
    Choice(
        name="scaled_intercept",
        ask="After standardising size, descent finds an intercept of 384,000. What is that?",
        options=[
            right(
                "The predicted price of a house of average size",
                "The intercept is the prediction at z = 0, and z = 0 is the mean size.",
            ),
            wrong(
                "The predicted price of a house of zero size",
                "That is the intercept in square feet. Here z = 0 means the mean size.",
            ),
            wrong(
                "The extra price for one standard deviation of size",
                "That is the slope on z.",
            ),
            wrong(
                "A sign that descent stopped short of the bottom",
                "It has arrived. It is the same line, described from a new zero.",
            ),
        ],
    ),
    Value(
        name="convert_back",
        given=SCALED_FIT,
        answer="""
            w_feet = w_z / size_spread
            b_feet = b_z - w_feet * size_mean
        """,
        defines="w_feet, b_feet",
        also_right=["(w_feet, round(b_feet))"],
        decimals=2,
        mistakes=[
            Mistake(
                "intercept_not_converted",
                "The slope is right. The intercept is still the price at the mean size. Move it "
                "to the price at size 0.",
                "(w_feet, b_z)",
            ),
            Mistake(
                "multiplied",
                "One step of z is many square feet, so one square foot is worth less. Divide.",
                Edit("/", "*"),
                "(w_z * size_spread, b_z)",
                "(w_z * size_spread, b_feet)",
            ),
            Mistake(
                "unconverted_slope_in_intercept",
                "In the intercept, the mean size must be multiplied by the slope per square foot.",
                Edit("- w_feet", "- w_z"),
            ),
            Mistake("sign", "Going from the mean size down to 0 lowers the price.", Edit("-", "+")),
            Mistake(
                "rounded_too_early",
                "Your method is right, but you rounded the slope before using it. Use `w_feet`.",
                *(Edit("- w_feet", f"- round(w_feet, {places})") for places in (1, 2, 3, 4)),
            ),
        ],
        hints=[
            "In the last formula, what multiplies x? That is the slope. The rest is the intercept.",
            "In code, s is `size_spread` and x̄ is `size_mean`. The slope is `w_z / size_spread`.",
        ],
        why="Both parameters change. The slope is shared out over the square feet in one standard "
        "deviation, and the intercept moves from the mean size back to size 0.",
    ),
    Value(
        name="scale_new_houses",
        given=SCALED_FIT + "new_size = np.array([1600, 1700, 2400])",
        answer="""
            new_z = (new_size - size_mean) / size_spread
            new_prices = w_z * new_z + b_z
        """,
        decimals=0,
        mistakes=[
            Mistake(
                "scaled_by_own_mean",
                "The new houses are scaled by their own mean or spread. The line learned what z "
                "means from the five houses, so use the five houses' numbers.",
                "w_z * (new_size - new_size.mean()) / new_size.std() + b_z",
                "w_z * (new_size - new_size.mean()) / new_size.std(ddof=1) + b_z",
                Edit("size_mean", "new_size.mean()"),
                Edit("size_spread", "new_size.std()"),
            ),
            Mistake(
                "not_scaled",
                "`w_z` expects z, not square feet. Standardise the new sizes first.",
                "w_z * new_size + b_z",
            ),
            Mistake("z_not_price", "Those are the z values. Put them into the line.", "new_z"),
        ],
        hints=[
            "Whose mean and spread did the line learn with?",
            "Make z from `new_size` with `size_mean` and `size_spread`, then use `w_z` and `b_z`.",
        ],
        why="The mean and the spread are part of the model. If new data brought their own, the "
        "price of a house would depend on which other houses were priced with it.",
    ),
    Numeric(
        name="gap_after_two_steps",
        ask="On a standardised feature, w starts 100 away from its best value. With η = 0.25, how "
        "far away is it after two steps?",
        answer=100 * (1 - 2 * 0.25) ** 2,
        why="Each step multiplies the gap by 1 − 2 × 0.25, which is a half.",
        slips={
            100 * 0.5: "That is after one step. The second step halves it again.",
            100 * 0.75**2: "The factor is 1 − 2η, not 1 − η.",
            0: "The second step is shorter than the first, because the gradient has halved.",
        },
    ),
    Value(
        name="stability_limit",
        answer="limit = (1 + 1) / 2  # solves 1 - 2 * limit = -1",
        decimals=2,
        mistakes=[
            Mistake(
                "fastest_not_largest",
                "That rate makes the factor 0, so it lands in one step. Larger rates overshoot, "
                "but for a while the gap still shrinks.",
                "0.5",
            ),
            Mistake("no_two", "The factor is 1 − 2η, not 1 − η.", "2"),
            Mistake("zero_rate", "At η = 0 nothing moves. Find where the factor is −1.", "0"),
            Mistake("factor_not_rate", "That is the factor. Which η gives it?", "-1"),
            Mistake(
                "three_points_limit",
                "That limit was for the three points, which were not standardised. Use 1 − 2η.",
                "0.18",
            ),
        ],
        hints=[
            "The gap shrinks while the factor is between −1 and 1.",
            "Solve 1 − 2η = −1.",
        ],
        why="At η = 1 the factor is −1, so w jumps to the same height on the other side, for ever. "
        "Beyond that, every jump is longer than the last.",
    ),
    Choice(
        name="when_to_stop",
        ask="Four runs, on four data sets, have just ended. Which has reached its best line?",
        options=[
            wrong(
                "The loss is 3, and the derivatives are 0 and 40.",
                "It is level for w, but still steep for b.",
            ),
            wrong(
                "The loss is 8, and it fell very little in the last step.",
                "A tiny rate does that anywhere on the bowl. Look at the gradient.",
            ),
            wrong(
                "The loss is 5, and the derivatives are 20 and −20.",
                "They do not cancel. Each must be zero by itself.",
            ),
            right(
                "The loss is 90, and the derivatives are both about 0.",
                "Level means lowest. With noisy data, even the lowest loss can be large.",
            ),
        ],
    ),
]
