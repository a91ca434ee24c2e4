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
from course_utils.checking.cases import lines_on_scatters, scatters

from ..common.examples import FIVE_HOUSES, THREE_POINTS, added, listed

FIRST_STEP = Example("rate = 0.05")
NEXT_STEP = Example("w, b, rate = 1, 1, 0.1")
STRANGER = Example("b, db = 4, -7")
MARKS = Example("""
    marks = [62, 83]
    z = [-0.5, 1.25]
""")
ICE_CREAM = Example("mean, spread, w_z, b_z = 22, 4, 60, 410")
NEW_HOUSES = Example("new_size = np.array([1600, 1700, 2400])")
ONE_STEP = Example("best, before, after = 50, 10, 62")

N = len(THREE_POINTS.x)
PREDICTIONS = NEXT_STEP.w * THREE_POINTS.x + NEXT_STEP.b
RESIDUALS = THREE_POINTS.y - PREDICTIONS
OLD_GAP, NEW_GAP = ONE_STEP.before - ONE_STEP.best, ONE_STEP.after - ONE_STEP.best

SIGN = (
    "The signs are reversed. Check that your residual is y − ŷ, and that each derivative then has "
    "a minus sign in front: raising the line shrinks a positive residual."
)
NO_MEAN = "Your result is n times too large. The loss is a mean, so its derivatives divide by n."
NO_TWO = (
    "Your result is half the size. That is right for books that put a ½ in front of the loss. "
    "This course does not, so the 2 from the square stays."
)
NO_X = (
    "Your derivative for w is the same as the one for b. For w, each residual must be multiplied "
    "by its own x."
)
CLIMBS = (
    "That goes uphill. The gradient points to a higher loss, so a step must go against it. Check "
    "the signs in your step and in your gradient."
)
SCALED_FIT = (
    FIVE_HOUSES
    + "size_mean, size_spread = size.mean(), size.std()\n"
    + "w_z, b_z = np.polyfit((size - size_mean) / size_spread, price, 1)\n"
)

HAND_GRADIENT = Value(
    name="gradient_by_hand",
    given=THREE_POINTS,
    answer=f"""
        my_dw = -2 / {N} * ({added("{} * {}", THREE_POINTS.x, RESIDUALS)})
        my_db = -2 / {N} * ({added("{}", RESIDUALS)})
    """,
    defines="my_dw, my_db",
    decimals=2,
    mistakes=[
        Mistake("sign", SIGN, "(-my_dw, -my_db)"),
        Mistake("no_mean", NO_MEAN, "(my_dw * len(x), my_db * len(x))"),
        Mistake("no_two", NO_TWO, "(my_dw / 2, my_db / 2)"),
        Mistake("no_x", NO_X, "(my_db, my_db)"),
        Mistake("order", "The two are swapped. The one with x in it is for w.", "right[::-1]"),
        Mistake(
            "y_for_residual",
            "That is the gradient at the line ŷ = 0, where each residual is just y. Check that "
            "your residuals come from this step's w and b.",
            "(-2 * np.mean(x * y), -2 * np.mean(y))",
        ),
        Mistake(
            "totals_only",
            "Those have the size of the table's totals. Each must be multiplied by the whole "
            "factor, −2/n.",
            Edit(f"-2 / {N} * ", "", everywhere=True),
            Edit(f"-2 / {N} * ", "-", everywhere=True),
        ),
    ],
    hints=[
        "Make the same table as above, with this line's predictions.",
        f"The residuals are {listed(RESIDUALS)}. Add them up for b. For w, multiply each by its x "
        "first.",
    ],
    why=f"The predictions are {listed(PREDICTIONS)}, so the residuals are {listed(RESIDUALS)}. "
    "A negative derivative says that raising that parameter would lower the loss.",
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
            "At least one derivative is off by a factor. Check the sign, the 2 and the division by "
            "n, in both of them.",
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
            "Your derivative for w is what you get if x comes in after the adding up. Each "
            "residual must be multiplied by its own x first.",
            *(f"(right[1] * {x}, right[1])" for x in ("x", "x.mean()", "x.sum()")),
        ),
        Mistake(
            "x_in_both",
            "Your derivative for b is the same as the one for w. Only that for w has x in it. A "
            "nudge in b moves every prediction equally.",
            "(right[0], right[0])",
        ),
        Mistake("order", "Both are right. Return the derivative for w first.", "right[::-1]"),
        Mistake(
            "missing_brackets",
            "In your result, b has the wrong sign or no effect. Check your residual: the whole "
            "prediction, wx + b, is taken from y.",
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
            f"That takes n to be {N}, whatever the data. Work n out from the `x` passed in.",
            Edit("np.mean", f"1 / {N} * np.sum", everywhere=True),
        ),
        Mistake(
            "no_sum",
            "You return a value for every point. Each derivative should be one number, made from "
            "them all.",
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
        answer=f"""
            next_w = {NEXT_STEP.w} - {NEXT_STEP.rate} * my_dw
            next_b = {NEXT_STEP.b} - {NEXT_STEP.rate} * my_db
        """,
        defines="next_w, next_b",
        decimals=2,
        mistakes=[
            Mistake("climbs", CLIMBS, Edit(" - ", " + ", everywhere=True)),
            Mistake(
                "no_rate",
                "Those steps are the whole derivatives. Each must be multiplied by η.",
                Edit(f"{NEXT_STEP.rate} * ", "", everywhere=True),
            ),
            Mistake(
                "change_only",
                "That is the size of the step. Check that you apply it to this exercise's old w "
                "and b.",
                *(f"{sign}{NEXT_STEP.rate} * np.array([my_dw, my_db])" for sign in "+-"),
            ),
            Mistake(
                "other_rate",
                f"This step uses η = {NEXT_STEP.rate}.",
                Edit(f"{NEXT_STEP.rate} * ", f"{FIRST_STEP.rate} * ", everywhere=True),
            ),
        ],
        hints=[
            "The new value is the old value, minus η times its derivative.",
            f"For w: `{NEXT_STEP.w} - {NEXT_STEP.rate} * my_dw`. Taking away a negative adds.",
        ],
        why="Each parameter moves against its own derivative. The one in whose direction the loss "
        "is steeper moves further.",
    ),
    Value(
        name="read_the_gradient",
        answer=f"best_b = {STRANGER.b} - ({STRANGER.db}) / 2",
        decimals=2,
        mistakes=[
            Mistake(
                "wrong_way",
                "That moves b uphill. Does this derivative say that the line is too high or too "
                "low?",
                f"{STRANGER.b} + {STRANGER.db} / 2",
                f"{STRANGER.b} + {STRANGER.db}",
            ),
            Mistake(
                "no_two",
                "You moved b by the whole derivative, which is twice as far as the line is off.",
                f"{STRANGER.b} - {STRANGER.db}",
            ),
            Mistake(
                "change_only",
                "That is how far b must move. Where does it end up?",
                f"right - {STRANGER.b}",
            ),
        ],
        hints=[
            "A sum divided by n is a mean. What does this derivative say about the mean residual?",
            f"−2 × the mean residual is {STRANGER.db}. Move the line until the mean residual is "
            "zero.".replace("-", "−"),
        ],
        why="The derivative for b is −2 times the mean residual. Adding that mean to b makes the "
        "residuals add up to zero, so the loss is level in the b direction.",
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
                "Your result is that of one step, however many are asked for. Check that there is "
                "a loop, that each step starts from the last one's w and b, and that `return` "
                "comes after the loop.",
                Edit("    return", "        return"),
            ),
            Mistake(
                "one_step_too_few",
                "Your result is that of one step fewer than was asked for. Check how often the "
                "loop runs, and which values you return.",
                Edit("range(steps)", "range(1, steps)"),
            ),
            Mistake(
                "one_step_too_many",
                "Your result is that of one step more than was asked for. Check how often the loop "
                "runs, and whether a step is also taken outside it.",
                Edit("range(steps)", "range(steps + 1)"),
            ),
            Mistake(
                "b_not_updated",
                "The b that you return is still 0. Check that each step stores its new b under "
                "that same name.",
                Edit("b - learning_rate * db", "b"),
            ),
            Mistake(
                "w_not_updated",
                "The w that you return is still 0. Check that each step stores its new w under "
                "that same name.",
                Edit("w - learning_rate * dw", "w"),
            ),
            Mistake(
                "stale_gradient",
                "Every step uses the gradient at the start. Check that it is worked out inside the "
                "loop, from the latest w and b.",
                Edit("gradient(x, y, w, b)", "gradient(x, y, 0, 0)"),
            ),
            Mistake(
                "no_rate",
                "Your steps are the whole gradient, as with a rate of 1. Check that "
                "`learning_rate` multiplies it.",
                Edit("learning_rate * ", "", everywhere=True),
            ),
            Mistake(
                "no_two",
                "Your steps are half as long as they should be. Check that the gradient keeps its "
                "2, and that only `learning_rate` multiplies it.",
                Edit("learning_rate * ", "learning_rate / 2 * ", everywhere=True),
            ),
            Mistake(
                "no_mean",
                "Your steps are n times too long. Check that the gradient takes means, not sums, "
                "and that only `learning_rate` multiplies it.",
                Edit("learning_rate * ", "learning_rate * len(x) * ", everywhere=True),
            ),
            Mistake(
                "wrong_start",
                "That is where descent gets to from w = 1 and b = 1. Start both from 0.",
                Edit("0.0, 0.0", "1.0, 1.0"),
            ),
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
                "Your result is divided by the variance, which is the spread squared. It should be "
                "divided by the spread, once.",
                Edit("np.std(x)", "np.var(x)"),
                Edit("np.std(x)", "np.var(x, ddof=1)"),
            ),
            Mistake(
                "only_centres",
                "The mean is now 0, but the spread has not changed. Check that what you return is "
                "divided by it.",
                "x - x.mean()",
            ),
            Mistake(
                "only_scales",
                "The spread is now 1, but the mean is not 0. Check that what you return has had "
                "the mean taken away.",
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
                "In your result, only the mean is divided by the spread. Check your brackets: the "
                "subtraction must come first.",
                "x - x.mean() / x.std()",
            ),
            Mistake(
                "sign",
                "Every sign is reversed. A value above the mean should get a positive z.",
                "-right",
            ),
            Mistake(
                "fixed_numbers",
                "Your result uses the five houses' mean and spread, whatever x is. Work both out "
                "from x.",
                f"(x - {FIVE_HOUSES.size.mean():.0f}) / {FIVE_HOUSES.size.std():.1f}",
            ),
        ],
        hints=[
            "There are two steps: take away the mean, then divide by the standard deviation.",
            "Use `np.mean(x)` and `np.std(x)`, with brackets round the subtraction.",
        ],
        why="Subtracting moves the mean to 0 without changing the spread. Dividing then makes the "
        "spread 1 and leaves the mean at 0.",
    ),
    Value(
        name="undo_the_scale",
        answer=f"""
            class_spread = ({MARKS.marks[1]} - {MARKS.marks[0]}) / ({MARKS.z[1]} - ({MARKS.z[0]}))
            class_mean = {MARKS.marks[1]} - {MARKS.z[1]} * class_spread
        """,
        defines="class_mean, class_spread",
        decimals=2,
        mistakes=[
            Mistake("order", "The two numbers are right, but have changed places.", "right[::-1]"),
            Mistake(
                "halfway",
                "The spread is right. Your mean is halfway between the two marks, but they are "
                "not equally far from it. Which mark has z = 0?",
                f"(({MARKS.marks[0]} + {MARKS.marks[1]}) / 2, class_spread)",
            ),
            Mistake(
                "sign",
                "The spread is right. A positive z is above the mean, and a negative z below it.",
                *(
                    f"({mark} + {z} * class_spread, class_spread)"
                    for mark, z in zip(MARKS.marks, MARKS.z, strict=True)
                ),
            ),
            Mistake(
                "two_marks_only",
                "Those are the mean and spread of these two marks. The z values came from the "
                "whole class.",
                *(f"(np.mean({MARKS.marks}), np.std({MARKS.marks}, ddof={d}))" for d in (0, 1)),
            ),
        ],
        hints=[
            "z counts standard deviations. How many of them lie between the two students?",
            f"{MARKS.marks[1] - MARKS.marks[0]} marks make {MARKS.z[1] - MARKS.z[0]:g} standard "
            "deviations. Find one of them, then walk from either student to z = 0.",
        ],
        why="A mark is the mean plus z standard deviations. That is a line in z, with the spread "
        "as its slope and the mean as its intercept.",
    ),
    Choice(
        name="scaled_intercept",
        ask="After standardising size, descent finds an intercept of "
        f"{FIVE_HOUSES.price.mean():,.0f}. What is that?",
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
        name="back_to_degrees",
        answer=f"""
            w_degrees = {ICE_CREAM.w_z} / {ICE_CREAM.spread}
            b_degrees = {ICE_CREAM.b_z} - w_degrees * {ICE_CREAM.mean}
        """,
        defines="w_degrees, b_degrees",
        decimals=2,
        mistakes=[
            Mistake(
                "intercept_not_converted",
                "The slope is right. The intercept is still the sales on an average day. Move it "
                "to the sales at 0 °C.",
                f"(w_degrees, {ICE_CREAM.b_z})",
            ),
            Mistake(
                "multiplied",
                "One step of z is several degrees, so one degree is worth less than that step.",
                Edit("/", "*"),
                *(
                    f"({ICE_CREAM.w_z} * {ICE_CREAM.spread}, {b})"
                    for b in (ICE_CREAM.b_z, "right[1]")
                ),
            ),
            Mistake(
                "unconverted_slope_in_intercept",
                "The slope is right. Your intercept uses the slope per step of z, where it needs "
                "the slope per degree.",
                Edit("- w_degrees", f"- {ICE_CREAM.w_z}"),
            ),
            Mistake("sign", "Going from the mean down to 0 °C lowers the sales.", Edit("-", "+")),
        ],
        hints=[
            "Write z in terms of x, put that into the line, and multiply out.",
            f"ŷ = {ICE_CREAM.w_z}(x − {ICE_CREAM.mean})/{ICE_CREAM.spread} + {ICE_CREAM.b_z}. "
            "What multiplies x is the slope. All the rest is the intercept.",
        ],
        why="Both parameters change. The slope is shared out over the degrees in one standard "
        "deviation, and the intercept moves from the mean temperature back to 0 °C.",
    ),
    Value(
        name="scale_new_houses",
        given=SCALED_FIT + NEW_HOUSES,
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
                "Those prices come from square feet, but `w_z` expects z. Check that what goes "
                "into the line is standardised.",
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
        name="rate_from_a_step",
        answer=f"used_rate = (1 - ({ONE_STEP.after} - {ONE_STEP.best}) / "
        f"({ONE_STEP.before} - {ONE_STEP.best})) / 2",
        decimals=2,
        mistakes=[
            Mistake(
                "overshoot_missed",
                "That rate would stop short of the best slope. This step went past it, so the gap "
                "changed sign.",
                "1 - right",
            ),
            Mistake(
                "no_two", "That is twice the rate. Check the 2 in the factor, 1 − 2η.", "2 * right"
            ),
            Mistake(
                "factor_not_rate",
                "That is the size of the factor. Which η gives that factor?",
                "1 - 2 * right",
                "2 * right - 1",
            ),
            Mistake(
                "slope_for_gap",
                "The factor multiplies the gap to the best slope, not the slope itself.",
                f"(1 - {ONE_STEP.after} / {ONE_STEP.before}) / 2",
            ),
        ],
        hints=[
            "Find the gap before the step and after it, with their signs.",
            f"The gap went from {OLD_GAP} to {NEW_GAP}. What was it multiplied by? Set that equal "
            "to the factor.".replace("-", "−"),
        ],
        why=f"The gap went from {OLD_GAP} to {NEW_GAP}, so 1 − 2η = {NEW_GAP / OLD_GAP:g}. A step "
        "can overshoot and still end closer than it began.".replace("-", "−"),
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
