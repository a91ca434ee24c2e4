from course_utils.catalog import Items
from course_utils.checking import Choice, Edit, Function, Mistake, Numeric, Value, right, wrong
from course_utils.checking.cases import scatters

from ..common.examples import LIBRARY, SALES_BY_AREA, reading

BRAKING = """
random = np.random.RandomState(3)
speed = random.uniform(20, 70, 80)
distance = 0.05 * speed**2 + random.normal(0, 4, 80)
"""

CUSTOMERS = f"""{LIBRARY}import pandas as pd
random = np.random.RandomState(8)
shop = pd.DataFrame(dict(age=random.uniform(18, 75, 300), visits=random.uniform(1, 30, 300)))
shop["pages"] = 5 * shop["visits"] + random.normal(0, 0.5, 300)
spending = 900 - 0.8 * (shop["age"] - 45) ** 2 + 10 * shop["visits"] + random.normal(0, 60, 300)
"""

ITEMS: Items = [
    Choice(
        name="what_r_squared_hides",
        ask="A report gives a slope, an intercept and R² = 0.67, with no plot. What do you know "
        "about the shape of the data?",
        options=[
            wrong("They lie in a straight band.", "Set II has that R², and it is a curve."),
            right(
                "They could have almost any shape.",
                "All four of Anscombe's sets would give that same report.",
            ),
            wrong("They have no wild points.", "Sets III and IV have that R², and each has one."),
            wrong("They are too noisy for any model.", "A curve would fit set II almost exactly."),
        ],
    ),
    Function(
        name="line_residuals",
        answer="""
            def line_residuals(x, y):
                w, b = np.polyfit(x, y, 1)
                return y - (w * x + b)
        """,
        cases=scatters,
        mistakes=[
            Mistake("sign", "A residual is the real value minus the prediction.", "-right"),
            Mistake("predictions", "Those are the predictions. Take them from y.", "y - right"),
            Mistake(
                "signs_lost",
                "Keep the signs. A residual plot needs to show above and below.",
                "np.abs(right)",
                "right**2",
            ),
            Mistake("order", "`np.polyfit` returns the slope first.", Edit("w, b =", "b, w =")),
            Mistake(
                "x_and_y_swapped",
                "`np.polyfit` takes x first, then y.",
                Edit("(x, y, 1", "(y, x, 1"),
            ),
            Mistake(
                "missing_brackets",
                "Take the whole prediction from y. Without brackets, b is added.",
                Edit("(w * x + b)", "w * x + b"),
            ),
        ],
        hints=[
            "Fit the line, make its predictions, and take them from y.",
            "Start with `w, b = np.polyfit(x, y, 1)`. The predictions are `w * x + b`.",
        ],
        why="Taking the line away removes the trend. Whatever pattern is left is something that "
        "the line has missed.",
    ),
    Value(
        name="braking_distance",
        given=BRAKING,
        answer="""
            my_w, my_b = np.polyfit(speed**2, distance, 1)
            at_45 = my_w * 45**2 + my_b
        """,
        also_right=["np.polyval(np.polyfit(speed, distance, 2), 45)"],
        decimals=1,
        mistakes=[
            Mistake(
                "new_value_not_transformed",
                "The model's feature is speed squared, so the new speed must be squared too.",
                Edit("45**2", "45"),
            ),
            Mistake(
                "straight_line",
                "That is the straight line's prediction. Fit on `speed**2`.",
                Edit("**2", "", everywhere=True),
            ),
            Mistake(
                "fit_not_transformed",
                "You squared 45, but used the line that was fitted on plain speed.",
                Edit("speed**2", "speed"),
            ),
            Mistake("caret_for_power", "In Python, a power is `**`.", Edit("45**2", "(45 ^ 2)")),
            Mistake("no_intercept", "The fitted intercept is missing.", "my_w * 45**2"),
        ],
        hints=[
            "Fit with `speed**2` as x. What must you then put in for x, to predict at 45 mph?",
            "With w and b from that fit, the prediction is `w * 45**2 + b`.",
        ],
        why="The transformation is part of the model. Every new value goes through it too.",
    ),
    Choice(
        name="linear_in_what",
        ask="Which of these can be fitted by linear regression, after making suitable columns?",
        options=[
            right("ŷ = w₁x + w₂x² + b", "Use x and x² as two columns."),
            right("ŷ = w√x + b", "Use √x as the column."),
            wrong(
                "ŷ = xʷ + b",
                "The parameter w is a power. The column cannot be made until w is known.",
            ),
            wrong(
                "ŷ = 1 / (x + w) + b",
                "The parameter w is inside the fraction. It does not multiply a column.",
            ),
        ],
    ),
    Value(
        name="back_from_logs",
        given=SALES_BY_AREA
        + 'both_w, both_b = np.polyfit(*np.log([sales["sqft_living"], sales["price"]]), 1)',
        answer="log_model_price = np.exp(both_w * np.log(1600) + both_b)",
        decimals=0,
        mistakes=[
            Mistake(
                "still_a_log",
                "That is the log of the price. Undo the log to get dollars.",
                "np.log(right)",
            ),
            Mistake(
                "wrong_base",
                "`np.log` is not the base-10 log. It is undone by `np.exp`.",
                "10 ** np.log(right)",
                Edit("np.log", "np.log10"),
            ),
            Mistake(
                "undone_in_pieces",
                "Work out the whole prediction first, and only then undo the log.",
                "1600**both_w + np.exp(both_b)",
                "1600**both_w + both_b",
            ),
            Mistake(
                "feature_not_logged",
                "This model's feature is the log of the area, so take the log of 1,600 too.",
                "both_w * 1600 + both_b",
                "np.inf",
            ),
        ],
        hints=[
            "Take the log on the way in, and undo it on the way out.",
            "The line gives `both_w * np.log(1600) + both_b`. Put that inside `np.exp( )`.",
        ],
        why="The line works in logs, so `np.exp` comes last. The result is a middle price, with "
        "about half of such houses above it. The mean price is a little higher.",
    ),
    Value(
        name="name_the_pattern",
        answer='curved, widening, healthy = "C", "A", "B"',
        mistakes=[
            Mistake(
                "curve_and_funnel_swapped",
                "In a curve, the middle of the band moves. In a widening spread, the middle "
                "stays at zero and the band grows.",
                "(widening, curved, healthy)",
            ),
            Mistake(
                "noise_read_as_pattern",
                "A healthy plot need not be narrow. Look for the one whose centre and width stay "
                "the same from left to right.",
                "(healthy, widening, curved)",
                "(curved, healthy, widening)",
            ),
        ],
        hints=[
            "For each plot, ask two things. Does the band's centre move? Does its width change?",
            "One plot is below zero at both ends and above it in the middle. That is the curve.",
        ],
        why="A fans out. C arches. B is the noisiest, but it looks the same all the way across, "
        "which is all that we ask.",
    ),
    Choice(
        name="most_leverage",
        ask="Sizes run from 1,000 to 3,000 sq ft. One price is typed $200,000 too high. Where "
        "does that tilt the line most?",
        options=[
            wrong(
                "At the mean size, 2,000 sq ft",
                "There it lifts the whole line a little, and does not tilt it at all.",
            ),
            wrong(
                "At 2,400 sq ft, among many others",
                "It tilts the line, but less than it would further from the mean.",
            ),
            wrong(
                "It is the same at every size",
                "The slope weights each point by its distance from the mean size.",
            ),
            right(
                "At the smallest size, 1,000 sq ft",
                "It is the furthest from the mean. Leverage is high at both ends.",
            ),
        ],
    ),
    Value(
        name="without_the_outlier",
        given=reading("anscombe", "anscombe.csv")
        + 'third = anscombe[anscombe["dataset"] == "III"]',
        answer="""
            kept = third[third["y"] < 12]
            clean_slope = np.polyfit(kept["x"], kept["y"], 1)[0]
        """,
        decimals=3,
        mistakes=[
            Mistake(
                "nothing_removed",
                "That is the slope with all eleven points. Fit on the ten that you keep.",
                Edit("< 12", "< 99"),
            ),
            Mistake(
                "wrong_point",
                "You left out the point with the largest x. The outlier has the largest y.",
                Edit('["y"] < 12', '["x"] < 14'),
            ),
            Mistake(
                "intercept", "That is the intercept. The slope comes first.", Edit("[0]", "[1]")
            ),
        ],
        hints=[
            "Look at set III in the first figure. What test on y does only the outlier fail?",
            '`third[third["y"] < 12]` keeps the other ten rows. Fit a line to those.',
        ],
        why="One point in eleven had raised the slope by almost half. When a result hangs on one "
        "point, report it both ways.",
    ),
    Numeric(
        name="far_outside",
        ask="From ages 2 to 10, a child's height in cm follows ŷ = 6 × age + 78. What height does "
        "the line predict at age 40?",
        answer=6 * 40 + 78,
        why="That is over three metres. The data could not warn the line that growth stops.",
        slips={
            6 * 40: "The intercept is still to be added.",
            6 * 10 + 78: "That is its prediction at 10. The line knows no reason to stop there.",
        },
    ),
    Value(
        name="gentoo_slope",
        given=reading("penguins", "penguins.csv"),
        answer="""
            gentoo = penguins[penguins["species"] == "Gentoo"]
            gentoo_w = np.polyfit(gentoo["bill_length_mm"], gentoo["bill_depth_mm"], 1)[0]
        """,
        decimals=3,
        mistakes=[
            Mistake(
                "pooled",
                "That is the slope for all the penguins together. Keep only the Gentoo rows.",
                Edit('== "Gentoo"', '!= ""'),
            ),
            Mistake(
                "x_and_y_swapped",
                "That predicts length from depth. Here length is the feature.",
                'np.polyfit(gentoo["bill_depth_mm"], gentoo["bill_length_mm"], 1)[0]',
            ),
            Mistake(
                "other_species",
                "That slope is for other penguins. Check your test on `species`.",
                Edit("Gentoo", "Adelie"),
                Edit("Gentoo", "Chinstrap"),
                Edit("==", "!="),
            ),
            Mistake(
                "intercept", "That is the intercept. The slope comes first.", Edit("[0]", "[1]")
            ),
        ],
        hints=[
            "Keep the rows of one species, then fit as above.",
            '`penguins[penguins["species"] == "Gentoo"]` keeps those rows.',
        ],
        why="The slope is positive, the opposite of the slope for all the penguins together.",
    ),
    Choice(
        name="confounder",
        ask="Fires attended by more firefighters have more damage, and the slope is large. What "
        "is the best reading?",
        options=[
            right(
                "Larger fires bring both more crew and more damage.",
                "The size of the fire is a confounder. Compare fires of the same size.",
            ),
            wrong(
                "Sending a smaller crew would reduce the damage.",
                "That reads the slope as the effect of an action. It only compares fires.",
            ),
            wrong(
                "Crew size is of no use for predicting the damage.",
                "It predicts well. Prediction does not need a cause.",
            ),
            wrong(
                "With enough fires recorded, the slope would vanish.",
                "More data would only measure the same misleading slope more exactly.",
            ),
        ],
    ),
    Choice(
        name="judge_the_customers",
        ask="The shop wants good predictions, and a weight for visits that it can read. What "
        "should it do before using this model?",
        options=[
            wrong(
                "Remove the customers who have the largest residuals.",
                "They are not errors. They are the young and the old, whom the model gets wrong.",
            ),
            right(
                "Add a curved feature, such as age squared.",
                "The residuals arch with age, so predictions are wrong in a regular way.",
            ),
            right(
                "Keep only one of visits and pages viewed.",
                "They are near-duplicates, so neither weight can be read alone.",
            ),
            wrong(
                "Collect more customers and fit the same model.",
                "No amount of data makes a straight line bend.",
            ),
        ],
    ),
    Value(
        name="mend_the_shop",
        given=CUSTOMERS,
        answer="""
            mended = shop[["visits", "age"]].assign(age_squared=shop["age"] ** 2)
            visit_weight = LinearRegression().fit(mended, spending).coef_[0]
        """,
        decimals=3,
        also_right=[
            Edit(
                '["visits", "age"]].assign(age_squared=shop["age"]',
                '["visits"]].assign(c=(shop["age"] - 45)',
            )
        ],
        mistakes=[
            Mistake(
                "twins_kept",
                "Visits and pages are both still in the table, so neither weight can be read.",
                Edit('"age"]]', '"age", "pages"]]'),
                "LinearRegression().fit(shop, spending).coef_[1]",
            ),
            Mistake(
                "curve_not_mended",
                "The twin has gone, but the model still cannot rise and then fall with age. "
                "That takes both age and age squared.",
                Edit(" ** 2", ""),
                Edit(', "age"]]', "]]"),
            ),
            Mistake(
                "other_weight",
                "That weight belongs to another column. They come in the table's order.",
                Edit("[0]", "[1]"),
                Edit("[0]", "[2]"),
            ),
        ],
        hints=[
            "Each of the two plots calls for one change to the columns.",
            'Start from `shop[["visits", "age"]]`, and assign a column of `shop["age"] ** 2`.',
        ],
        why="With the twin gone and the curve built in, the weight is close to the true $10, and "
        "a line suits the job after all. The fault was in the columns.",
    ),
]
