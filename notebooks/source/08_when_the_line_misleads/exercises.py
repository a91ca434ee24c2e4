from typing import Any

import numpy as np

from course_utils.catalog import Items, number_of
from course_utils.checking import (
    Choice,
    Edit,
    Example,
    Function,
    Milestone,
    Mistake,
    Numeric,
    Plot,
    Value,
    right,
    wrong,
)
from course_utils.checking.cases import scatters

from ..common.examples import LIBRARY, SALES_BY_AREA, reading

BRAKING = Example("""
    random = np.random.RandomState(3)
    speed = random.uniform(20, 70, 80)
    distance = 0.05 * speed**2 + random.normal(0, 4, 80)
""")
NEW_CAR = Example("mph = 45")
MPH = NEW_CAR.mph
OUR_HOUSE = Example("sqft = 1600")
GARAGE = Example("""
    random = np.random.RandomState(5)
    hours, parts = random.uniform(0.5, 8, 250), random.randint(0, 9, 250)
    bill = (30 + 70 * hours + 45 * parts) * random.normal(1, 0.15, 250)
""")
GARAGE_FIT = """
            jobs = np.column_stack([hours, parts])
            predicted = LinearRegression().fit(jobs, bill).predict(jobs)"""
FIELDS = Example("""
    random = np.random.RandomState(1)
    soil = random.uniform(2, 9, 400)
    fertiliser = 12 - soil + random.normal(0, 1, 400)
    stalk = 40 + 4 * soil + 3 * fertiliser + random.normal(0, 3, 400)
    harvest = 5 + 2 * soil + 0.6 * stalk + random.normal(0, 2, 400)
""")
CUSTOMERS = Example("""
    import pandas as pd
    random = np.random.RandomState(8)
    shop = pd.DataFrame({"age": random.uniform(18, 75, 300), "visits": random.uniform(1, 30, 300)})
    shop["pages"] = 5 * shop["visits"] + random.normal(0, 0.5, 300)
    per_visit, luck = 10, random.normal(0, 60, 300)
    spending = 900 - 0.8 * (shop["age"] - 45) ** 2 + per_visit * shop["visits"] + luck
""")
SHOP_GOAL = Example("r_squared = 0.8")
MOST_COLUMNS = 75

UPSIDE_DOWN = "Your plot is upside down. A residual is the real value minus the prediction."
SIGNS_LOST = "Your residuals have lost their signs. A residual plot needs to show above and below."


def unexplained(features: np.ndarray, target: np.ndarray) -> float:
    """The share of the target's variance that a least-squares fit leaves: 1 − R²."""
    centred, target = features - features.mean(axis=0), target - target.mean()
    scaled = centred / np.where(np.ptp(features, axis=0) > 0, centred.std(axis=0), np.inf)
    return float(np.var(target - scaled @ np.linalg.lstsq(scaled, target)[0]) / target.var())


def judge_mended_table(answer: Any) -> str | None:
    """Judge what the columns achieve, whatever their names, order or form."""
    visits, spending = CUSTOMERS.shop["visits"].to_numpy(), CUSTOMERS.spending.to_numpy()
    try:
        table = np.array(answer, dtype=float)
    except (TypeError, ValueError):
        return "not_numbers"
    if table.ndim != 2 or not np.isfinite(table).all():
        return "not_numbers"
    rows, columns = table.shape
    if rows != len(visits):
        return "rows_dropped"
    if columns > MOST_COLUMNS:
        return "too_many_columns"
    is_visits = [unexplained(column[:, None], visits) < 1e-9 for column in table.T]
    if not any(is_visits):
        return "no_visits"
    left = unexplained(table, spending)
    # No honest column can predict a customer's luck, beyond what chance gives each column.
    if left * spending.var() < 0.7 * CUSTOMERS.luck.var() * (1 - columns / rows):
        return "uses_the_target"
    has_twin = unexplained(np.delete(table, is_visits.index(True), axis=1), visits) < 0.1
    if 1 - left < SHOP_GOAL.r_squared:
        return "nothing_mended" if has_twin else "curve_not_mended"
    return "twins_kept" if has_twin else None


def garage_plot(across: str, up: str) -> Edit:
    return Edit("predicted, bill - predicted", f"{across}, {up}")


def fields_fit(*columns: str) -> Edit:
    return Edit("fertiliser, soil,", f"{', '.join(columns)},")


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
            Mistake(
                "sign",
                "Every sign is reversed. A residual is the real value minus the prediction.",
                "-right",
            ),
            Mistake("predictions", "Those are the predictions. Take them from y.", "y - right"),
            Mistake(
                "signs_lost",
                "Your residuals have lost their signs. A residual plot needs to show above and "
                "below.",
                "np.abs(right)",
                "right**2",
            ),
            Mistake(
                "order",
                "Those residuals come from a line whose slope and intercept have changed places. "
                "Check their order: `np.polyfit` returns the slope first.",
                Edit("w, b =", "b, w ="),
            ),
            Mistake(
                "x_and_y_swapped",
                "Those residuals use the line that predicts x from y. Check the order in your fit: "
                "`np.polyfit` takes x first.",
                Edit("(x, y, 1", "(y, x, 1"),
            ),
            Mistake(
                "missing_brackets",
                "In your residuals, b has the wrong sign. Check that sign, and that brackets make "
                "you take the whole prediction from y.",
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
    Plot(
        name="draw_braking_residuals",
        given=BRAKING + "straight = np.polyfit(speed, distance, 1)",
        answer="""
            fig, ax = plt.subplots()
            ax.scatter(speed, distance - np.polyval(straight, speed))
            ax.axhline(0, color="C1")
            ax.set(title="The line's residuals", xlabel="Speed (mph)", ylabel="Residual (ft)")
            show("The residuals form a clear U: above zero at both ends, below it in the middle.")
        """,
        mistakes=[
            Mistake(
                "sign",
                UPSIDE_DOWN,
                Edit(
                    "distance - np.polyval(straight, speed)",
                    "np.polyval(straight, speed) - distance",
                ),
            ),
            Mistake(
                "raw_data",
                "Those are the distances themselves. Take the line's predictions away.",
                Edit(" - np.polyval(straight, speed)", ""),
            ),
            Mistake(
                "predictions",
                "Those are the line's predictions. Plot how far each real distance is from them.",
                Edit("distance - ", ""),
            ),
            Mistake(
                "other_across",
                "The residuals are right. Put the speed along the bottom.",
                Edit("scatter(speed,", "scatter(distance,"),
                Edit("scatter(speed,", "scatter(np.polyval(straight, speed),"),
            ),
        ],
        hints=[
            "Work out the residuals first: one for each car. They go up the side.",
            "The predictions are `np.polyval(straight, speed)`. Give the residuals to "
            "`residual_plot`, or to `ax.scatter`.",
        ],
        why="On the first plot, the misses were tiny beside the rise of the line. With the line "
        "taken away, they fill the picture.",
    ),
    Choice(
        name="read_your_braking_plot",
        ask="A road planner uses the straight line. By your plot, for which cars is the real "
        "braking distance usually longer than the line says?",
        options=[
            wrong("The fastest cars, and no others", "Look at the left end of your plot too."),
            wrong(
                "The cars of middling speed only",
                "Their residuals are below zero, so they stop sooner than the line says.",
            ),
            right(
                "The slowest and the fastest cars",
                "The residuals make a U. The line is too hopeful at both ends, including at high "
                "speed, where it matters most.",
            ),
            wrong(
                "About half of the cars at any speed",
                "That would be a healthy plot. Here the speed tells you which side a dot is on.",
            ),
        ],
    ),
    Value(
        name="braking_distance",
        given=BRAKING,
        answer=f"""
            my_w, my_b = np.polyfit(speed**2, distance, 1)
            at_45 = my_w * {MPH}**2 + my_b
        """,
        also_right=[f"np.polyval(np.polyfit(speed, distance, 2), {MPH})"],
        decimals=1,
        mistakes=[
            Mistake(
                "new_value_not_transformed",
                "That puts the plain speed into a model whose feature is speed squared. The new "
                "speed must be squared too.",
                Edit(f"{MPH}**2", f"{MPH}"),
            ),
            Mistake(
                "straight_line",
                "That is the straight line's prediction. Check that both the fit and the "
                "prediction use the speed squared.",
                Edit("**2", "", everywhere=True),
            ),
            Mistake(
                "fit_not_transformed",
                f"You squared {MPH}, but used the line that was fitted on plain speed.",
                Edit("speed**2", "speed"),
            ),
            Mistake(
                "caret_for_power", "In Python, a power is `**`.", Edit(f"{MPH}**2", f"({MPH} ^ 2)")
            ),
            Mistake("no_intercept", "The fitted intercept is missing.", "right - my_b"),
        ],
        hints=[
            f"The model's x is `speed**2`. What must you put in for x, to predict at {MPH} mph?",
            f"With w and b from that fit, the prediction is `w * {MPH}**2 + b`.",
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
        + OUR_HOUSE
        + 'both_w, both_b = np.polyfit(*np.log([sales["sqft_living"], sales["price"]]), 1)',
        answer=f"log_model_price = np.exp(both_w * np.log({OUR_HOUSE.sqft}) + both_b)",
        decimals=0,
        mistakes=[
            Mistake(
                "still_a_log",
                "That is the log of the price. Undo the log to get dollars.",
                "np.log(right)",
            ),
            Mistake(
                "wrong_base",
                "That mixes two kinds of log. `np.log` is not the base-10 log, and it is undone by "
                "`np.exp`.",
                "10 ** np.log(right)",
                Edit("np.log", "np.log10"),
            ),
            Mistake(
                "undone_in_pieces",
                "Work out the whole prediction first, and only then undo the log.",
                "sqft**both_w + np.exp(both_b)",
                "sqft**both_w + both_b",
            ),
            Mistake(
                "one_log_only",
                "That comes from the model that logs only the price. Use the one with both logs.",
                'np.exp(np.polyval(np.polyfit(sales["sqft_living"], np.log(sales["price"]), 1), '
                "sqft))",
            ),
            Mistake(
                "feature_not_logged",
                "This model's feature is the log of the area, so take the log of the new area too.",
                "both_w * sqft + both_b",
                "np.inf",
            ),
        ],
        hints=[
            "Take the log on the way in, and undo it on the way out.",
            f"The line gives `both_w * np.log({OUR_HOUSE.sqft}) + both_b`. Put that inside "
            "`np.exp( )`.",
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
    Plot(
        name="draw_garage_residuals",
        given=LIBRARY + GARAGE,
        answer=f"""{GARAGE_FIT}
            fig, ax = plt.subplots()
            ax.scatter(predicted, bill - predicted)
            ax.set(title="The garage", xlabel="Predicted bill ($)", ylabel="Residual ($)")
            show("The residuals centre on zero, and fan out as the predicted bill grows.")
        """,
        mistakes=[
            Mistake("sign", UPSIDE_DOWN, garage_plot("predicted", "predicted - bill")),
            Mistake(
                "against_the_target",
                "Your plot has the real bill along the bottom. A bill contains its own residual, "
                "so that plot slopes even for a healthy model. Use the predictions.",
                garage_plot("bill", "bill - predicted"),
            ),
            Mistake(
                "against_a_feature",
                "That is a useful second plot. Start with the predictions along the bottom, which "
                "bring in both features.",
                garage_plot("hours", "bill - predicted"),
                garage_plot("parts", "bill - predicted"),
            ),
            Mistake(
                "no_residuals",
                "That sets the real bills against the predicted ones. Put the residuals up the "
                "side.",
                garage_plot("predicted", "bill"),
                garage_plot("bill", "predicted"),
            ),
            Mistake(
                "one_feature",
                "Your model uses only one of the two features.",
                Edit("[hours, parts]", "[hours]"),
                Edit("[hours, parts]", "[parts]"),
            ),
            Mistake("signs_lost", SIGNS_LOST, garage_plot("predicted", "abs(bill - predicted)")),
        ],
        hints=[
            "You need two arrays with one value for each job: the predictions, and the residuals.",
            "`np.column_stack([hours, parts])` makes the table of features. Fit it, and predict "
            "the same table.",
        ],
        why="The prediction sums up all of the features in one number, so this one plot works for "
        "any model.",
    ),
    Value(
        name="what_the_plot_shows",
        given=LIBRARY + GARAGE + Example(GARAGE_FIT),
        answer="""
            pattern_seen, is_large = "funnel", predicted > bill.mean()
            large_job_rmse = np.sqrt(np.mean((bill - predicted)[is_large] ** 2))
        """,
        defines="pattern_seen, large_job_rmse",
        decimals=0,
        mistakes=[
            Mistake(
                "pattern_misread",
                "The RMSE is right. Now compare the two ends of your plot. Does the band's centre "
                "move? Does its width change?",
                *(f'("{word}", large_job_rmse)' for word in ("healthy", "curve", "runs")),
            ),
            Mistake(
                "every_job",
                "The pattern is right. That RMSE is for all of the jobs, small ones included.",
                Edit("[is_large]", ""),
            ),
            Mistake(
                "picked_by_bill",
                "The pattern is right. You picked the jobs by their real bill, which is not known "
                "in advance. Pick them by the prediction.",
                Edit("predicted >", "bill >"),
            ),
            Mistake(
                "no_root", "The pattern is right. That number is the MSE.", Edit("np.sqrt", "")
            ),
        ],
        hints=[
            "Look at the band's centre and at its width, from left to right. Then keep only the "
            "residuals at the right-hand end.",
            "`predicted > bill.mean()` picks the jobs. Square their residuals, then take the "
            "mean and the root.",
        ],
        why="The band stays centred on zero, so the predictions are fair. But it widens, so the "
        "overall RMSE would promise this customer too much.",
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
                "That is the slope with all eleven points. Check that your test drops the outlier, "
                "and that you fit the ten that are left.",
                Edit("< 12", "< 99"),
            ),
            Mistake(
                "wrong_point",
                "That is the slope without the point with the largest x. The outlier has the "
                "largest y.",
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
                "That is the slope for all the penguins together. Check that your fit uses only "
                "the Gentoo rows.",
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
    Value(
        name="the_fertiliser",
        given=FIELDS,
        answer="""
            columns = np.column_stack([fertiliser, soil, np.ones(len(soil))])
            sacks_per_bag = np.linalg.lstsq(columns, harvest)[0][0]
        """,
        decimals=2,
        mistakes=[
            Mistake(
                "confounder_left_out",
                "That is the adviser's slope. Are the fields that got more fertiliser like the "
                "others?",
                fields_fit("fertiliser"),
            ),
            Mistake(
                "effect_held_fixed",
                "That holds the plants' height fixed. Fertiliser works by making the plants grow, "
                "so that hides its effect.",
                fields_fit("fertiliser", "soil", "stalk"),
                fields_fit("fertiliser", "stalk"),
            ),
            Mistake(
                "other_weight",
                "That is the weight for the soil. The weights come in the columns' order.",
                fields_fit("soil", "fertiliser"),
            ),
            Mistake(
                "no_intercept",
                "The columns are well chosen, but your model has no intercept.",
                Edit(", np.ones(len(soil))", ""),
            ),
        ],
        hints=[
            "Put the four things in order of time. Which could have swayed the farmer's choice? "
            "Which could the fertiliser have changed?",
            "Poor soil gets more fertiliser, and gives less wheat. Fit a model that compares "
            "fields with the same soil.",
        ],
        why="The soil is a confounder, so we hold it fixed. The stalks' height is one of the "
        "fertiliser's effects, so we leave it out. `LinearRegression` gives the same weight. With "
        "real fields, there could still be a confounder that nobody measured.",
    ),
    Value(
        name="four_reports",
        answer='survey, discount, oven, city = "D", "F", "C", "A"',
        mistakes=[
            Mistake(
                "range_and_sample_swapped",
                "Reports 1 and 2 both reach beyond their data. One moves to a new value of the "
                "feature, and the other to a different kind of person.",
                "(discount, survey, oven, city)",
            ),
            Mistake(
                "rows_as_twins",
                "Look again at the oven. Twins are two columns that are alike. There, it is "
                "neighbouring rows that are alike.",
                '(survey, discount, "E", city)',
            ),
            Mistake(
                "lever_missed",
                "Look again at the city. It is in the data, and far from all the other rows. Why "
                "might it be right on the line?",
                *(f'(survey, discount, oven, "{letter}")' for letter in "BDEF"),
            ),
        ],
        hints=[
            "For each report, picture the scatter plot. Then ask what the line is being used for.",
            "Which report has rows that nearly repeat each other? Which has one row unlike the "
            "rest? The other two use a line where it has no data.",
        ],
        why="Keen users are not like all customers. Nothing was seen near 70% off. An oven that is "
        "too hot now will be too hot a second later. And the city has so much leverage that the "
        "line must pass close to it.",
    ),
    Plot(
        name="draw_the_shops_fault",
        given=LIBRARY + CUSTOMERS + "model = LinearRegression().fit(shop, spending)",
        answer="""
            fig, ax = plt.subplots()
            ax.scatter(shop["age"], spending - model.predict(shop))
            ax.set(title="The shop's residuals", xlabel="Age (years)", ylabel="Residual ($)")
            show("The residuals arch: low for the young, high in middle age, low for the old.")
        """,
        mistakes=[
            Mistake(
                "pattern_not_shown",
                "That is a true residual plot, but another shows the fault far more clearly. Try "
                "each feature along the bottom.",
                *(
                    Edit('shop["age"]', across)
                    for across in ('shop["visits"]', 'shop["pages"]', "model.predict(shop)")
                ),
            ),
            Mistake(
                "against_the_target",
                "Spending contains its own residual, so that plot slopes even for a healthy model. "
                "Try each feature along the bottom.",
                Edit('shop["age"]', "spending"),
            ),
            Mistake(
                "raw_data",
                "That is a telling plot of the data. Now put the residuals up the side.",
                Edit(" - model.predict(shop)", ""),
            ),
            Mistake(
                "sign",
                UPSIDE_DOWN,
                Edit("spending - model.predict(shop)", "model.predict(shop) - spending"),
            ),
        ],
        hints=[
            "Work out the residuals once. Then change what goes along the bottom, and run again.",
            "The residuals are `spending - model.predict(shop)`. Try each of the three columns.",
        ],
        why="A curve in one feature can hide when you plot against the predictions. So look at "
        "each feature too.",
    ),
    Choice(
        name="more_customers",
        ask="The manager suggests fitting the same model to ten times as many customers. What "
        "would happen to the pattern in your plot?",
        options=[
            wrong(
                "It would fade, as the errors average out.",
                "Luck averages out. A miss that depends on a feature is not luck.",
            ),
            right(
                "It would stay, and be even easier to see.",
                "More rows pin down the weights. They cannot give the model a shape that it lacks.",
            ),
            wrong(
                "It would stay, but R² would get close to 1.",
                "The misses would be as large as before, so R² would hardly change.",
            ),
            wrong(
                "It would turn into a funnel, as extremes appear.",
                "More rows fill in the same shape. They do not change the spread.",
            ),
        ],
    ),
    Milestone(
        name="mend_the_shops_table",
        given=CUSTOMERS,
        answer='mended = shop[["visits", "age"]].assign(age_squared=shop["age"] ** 2)',
        rule=judge_mended_table,
        also_right=[
            'mended.assign(age_cubed=shop["age"] ** 3)',
            'shop[["visits"]].assign(from_peak=(shop["age"] - 46) ** 2)',
        ],
        mistakes=[
            Mistake(
                "not_numbers",
                "Give the table of features itself, with a number in every cell.",
                "10.0",
                'mended.assign(band="young")',
            ),
            Mistake(
                "rows_dropped",
                "Keep one row for each customer. Change the columns, not the rows.",
                'mended[shop["age"] < 60]',
            ),
            Mistake(
                "too_many_columns",
                f"With more than {MOST_COLUMNS} columns, a model would begin to fit these "
                "customers' luck. A few are enough.",
                'pd.get_dummies(shop[["visits", "age"]], columns=["age"])',
            ),
            Mistake(
                "no_visits",
                "The shop wants a weight for each visit. Keep the column `visits`, in its order.",
                Edit('"visits"', '"pages"'),
            ),
            Mistake(
                "uses_the_target",
                "That fits too well to be true: a column is made from `spending`. For a new "
                "customer, that is what you do not know.",
                "mended.assign(spending=spending)",
                "mended.assign(guess=(spending / 50).round())",
            ),
            Mistake(
                "nothing_mended",
                f"Neither aim is met yet. R² is below {SHOP_GOAL.r_squared}, and the other columns "
                "nearly copy `visits`.",
                "shop",
            ),
            Mistake(
                "curve_not_mended",
                f"Nothing copies `visits` now, but R² is below {SHOP_GOAL.r_squared}. Can your "
                "columns make the whole shape that you saw in the residuals?",
                Edit(" ** 2", ""),
                Edit(', "age"]]', "]]"),
            ),
            Mistake(
                "twins_kept",
                "R² is high enough. But the other columns nearly copy `visits`, so its weight "
                "cannot be trusted.",
                Edit('"age"]]', '"age", "pages"]]'),
            ),
        ],
        hints=[
            "There are two troubles. Your plot shows one. For the other, recall lesson "
            f"{number_of('many_features')}, and look at `shop.corr()`.",
            "Keep only one of the twins. Then give the model columns with which it can rise and "
            "fall with age.",
        ],
        why="With the twin gone and the curve built in, the weight for visits is close to the "
        "truth, and a line suits the job after all. The fault was in the columns. Any columns "
        "that can make the arch will do.",
    ),
]
