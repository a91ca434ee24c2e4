from typing import Any

import numpy as np

from course_utils.catalog import Items
from course_utils.checking import (
    Choice,
    Edit,
    Example,
    Function,
    Milestone,
    Mistake,
    Numeric,
    Value,
    right,
    wrong,
)

from ..common.examples import reading

FLOUR = Example("""
    low, high = 994, 1018
    label = low + (high - low) // 4
""")
CAFE = Example("spread_degrees, spread_dollars, slope = 5, 80, -12")
CLOUDS = Example("""
    across, scatter = np.random.RandomState(5).normal(size=(2, 150))
    scatter = scatter - np.polyval(np.polyfit(across, scatter, 1), across)
    across, scatter = across / across.std(), scatter / scatter.std()
    true_r, stretch = np.array([(0.5, 3), (0.95, 0.7), (0, 2), (-0.75, 2)]).T
    clouds = [s * (t * across + np.sqrt(1 - t**2) * scatter) for t, s in zip(true_r, stretch)]
""")
ENTRY_TEST = Example("spread, r = 15, 0.6")
FALLING = Example("""
    xs = np.array([1, 2, 3, 4, 5, 6])
    ys = np.array([9, 8, 8, 5, 4, 2])
""")
GOAL = Example("r = 0.9")
MIDDLING = Example("low, high = 67, 70")
FEET = Example("""
    mean_height, spread_height = 170, 10
    mean_foot, spread_foot = 25, 2
    r, height = 0.7, 190
""")
CAMERAS = Example("mean, r, before, after = 10, 0.6, 30, 19")
CLINIC = Example("""
    random = np.random.RandomState(4)
    usual = random.normal(130, 10, 20_000)
    before = usual + random.normal(0, 10, 20_000)
    limit, effect = 150, 6
    took = (before > limit) & (random.uniform(size=20_000) < 0.5)
    after = usual + random.normal(0, 10, 20_000) - effect * took
""")


def samples_and_widths(random: np.random.RandomState) -> list[tuple[np.ndarray, float]]:
    """Lopsided samples, so that the two sides of the mean hold different shares."""
    drawn = [(random.gamma(2, 7, n).round(1), k) for n, k in ((40, 0.5), (90, 2), (200, 1.5))]
    return [(np.array([1.0, 4, 5, 6, 14]), 0.5), *drawn]


def judge_guesses(answer: Any) -> str | None:
    guesses, truth = np.array(answer, dtype=float).reshape(4), CLOUDS.true_r
    is_off = ~(np.abs(guesses - truth) <= 0.2 + 1e-9)
    if not np.all(np.abs(guesses) <= 1):
        return "out_of_range"
    if np.any(is_off & (guesses * truth < 0)):
        return "sign"
    return f"plot_{'abcd'[np.argmax(is_off)]}" if is_off.any() else None


def judge_extra_point(answer: Any) -> str | None:
    x, y = map(float, answer)
    with np.errstate(all="ignore"):
        r = np.corrcoef(np.append(FALLING.xs, x), np.append(FALLING.ys, y))[0, 1]
    if r > GOAL.r:
        return None
    is_rising = (x - FALLING.xs.mean()) * (y - FALLING.ys.mean()) > 0
    return "not_far_enough" if is_rising else "wrong_direction"


ITEMS: Items = [
    Function(
        name="share_within",
        answer="""
            def share_within(values, k):
                return np.mean(np.abs(values - values.mean()) < k * values.std())
        """,
        cases=samples_and_widths,
        also_right=[Edit("values.std()", "values.std(ddof=1)")],
        mistakes=[
            Mistake(
                "one_side",
                "You count every value on one side of the mean, however far away it is. A "
                "distance has no sign.",
                Edit("np.abs", ""),
                Edit("np.abs(values - values.mean())", "(values.mean() - values)"),
            ),
            Mistake("count", "That is a count. A share is from 0 to 1.", "right * len(values)"),
            Mistake("percent", "That is a percentage. Give a share, from 0 to 1.", "right * 100"),
            Mistake("outside", "That is the share that lies further away.", "1 - right"),
            Mistake(
                "not_centred",
                "That is the share near 0. Check that you measure each value's distance from the "
                "mean.",
                Edit(" - values.mean()", ""),
            ),
            Mistake(
                "no_spread",
                "That is the share within k units of the mean. The limit is k standard deviations.",
                Edit(" * values.std()", ""),
            ),
            Mistake(
                "no_k", "Your limit is one standard deviation, whatever k is.", Edit("k * ", "")
            ),
        ],
        hints=[
            "Find each value's distance from the mean. Which distances are small enough?",
            "Compare `np.abs(values - values.mean())` with k standard deviations. Then take the "
            "mean of the comparison.",
        ],
        why="The comparison gives True or False for each value. Python counts those as 1 and 0, "
        "so their mean is the share that are True.",
    ),
    Choice(
        name="which_is_a_bell",
        ask="You repeat each of these thousands of times, and draw a histogram of the results. "
        "Which comes closest to a bell?",
        options=[
            wrong("Roll one die, and note its score", "Every score is equally likely: it is flat."),
            wrong(
                "Roll 40 dice, and note the highest score",
                "That is nearly always 6. A bell comes from adding, not from picking the largest.",
            ),
            right(
                "Roll 40 dice, and note the mean score",
                "High and low rolls mostly cancel, so the means pile up round the middle.",
            ),
            wrong(
                "Roll one die, and multiply its score by 40",
                "That is one large influence, not many small ones. It is still flat.",
            ),
        ],
    ),
    Value(
        name="bags_of_flour",
        given=FLOUR,
        answer=f"""
            bag_spread = ({FLOUR.high} - {FLOUR.low}) / 4
            percent_light = (100 - 68) / 2
        """,
        defines="bag_spread, percent_light",
        decimals=0,
        mistakes=[
            Mistake(
                "range_too_few_spreads",
                "Your standard deviation is too large. The middle 95% reaches two of them below "
                "the mean, and two above it.",
                *(
                    f"(({FLOUR.high} - {FLOUR.low}){divided}, {percent})"
                    for divided in (" / 2", "")
                    for percent in ("percent_light", "100 - 68", "100 / 4", 31, "68 / 2")
                ),
            ),
            Mistake(
                "both_tails",
                "The spread is right. That percentage counts the heavy bags as well as the light.",
                "(bag_spread, 100 - 68)",
            ),
            Mistake(
                "share_for_percentage",
                "The spread is right. That is a share of 1. Give it as a percentage.",
                "(bag_spread, percent_light / 100)",
            ),
            Mistake(
                "wrong_side",
                "The spread is right. That percentage is of bags heavier than the label says.",
                *(f"(bag_spread, {percent})" for percent in ("50 + 68 / 2", 68, "68 / 2")),
            ),
            Mistake(
                "two_spreads_away",
                "The spread is right. That percentage belongs to two standard deviations. How "
                "many is the label from the mean?",
                "(bag_spread, (100 - 95) / 2)",
                "(bag_spread, 100 - 95)",
            ),
        ],
        hints=[
            "Sketch the bell. Mark its middle, the two ends of the 95%, and the label.",
            "The range is four standard deviations wide, and the label is one below the mean. "
            "What share lies beyond one standard deviation, on one side only?",
        ],
        why=f"The mean is {(FLOUR.low + FLOUR.high) / 2:,g} g, and the label is one standard "
        "deviation below it. 32% of bags are further from the mean than that, and half of those "
        "are on the light side.",
    ),
    Value(
        name="takings_in_cents",
        given=CAFE,
        answer=f"""
            slope_in_cents = {CAFE.slope} * 100
            r_in_cents = slope_in_cents * {CAFE.spread_degrees} / ({CAFE.spread_dollars} * 100)
        """,
        defines="slope_in_cents, r_in_cents",
        decimals=2,
        mistakes=[
            Mistake(
                "sign",
                "Takings fall as it gets warmer, so the slope and the correlation are both "
                "negative.",
                "(-slope_in_cents, -r_in_cents)",
                "(slope_in_cents, -r_in_cents)",
                "(-slope_in_cents, r_in_cents)",
            ),
            Mistake(
                "r_rescaled",
                "The slope is right. But the takings' standard deviation is now in cents too. "
                "Can a correlation depend on the units?",
                "(slope_in_cents, r_in_cents * 100)",
                "(slope_in_cents, r_in_cents / 100)",
            ),
            Mistake(
                "slope_not_converted",
                "The correlation is right. The slope is now in cents per degree, and each dollar "
                "is 100 cents.",
                "(slope, r_in_cents)",
                "(slope / 100, r_in_cents)",
            ),
            Mistake(
                "spreads_swapped",
                "The slope is right. For r, the two standard deviations are the wrong way up: r "
                "must lie between −1 and 1.",
                *(
                    f"(slope_in_cents, slope * {unit} * spread_dollars / spread_degrees)"
                    for unit in (1, 100, 10_000)
                ),
            ),
        ],
        hints=[
            "Work out r in dollars first. Then ask which of the two numbers has units.",
            f"One standard deviation warmer is {CAFE.spread_degrees} degrees. By how many dollars "
            "do takings change? How many of their own standard deviations is that?",
        ],
        why="In cents, the slope and the takings' standard deviation are both 100 times as large. "
        "The two factors cancel in r, which is the same in any units.",
    ),
    Milestone(
        name="guess_four_correlations",
        answer=f"r_a, r_b, r_c, r_d = {', '.join(f'{r:g}' for r in CLOUDS.true_r)}",
        rule=judge_guesses,
        mistakes=[
            Mistake(
                "out_of_range",
                "Every correlation is a number from −1 to 1.",
                "(r_a, 95, r_c, r_d)",
            ),
            Mistake(
                "sign",
                "One of your signs is wrong. A cloud that falls from left to right has a negative "
                "r, and one that rises has a positive r.",
                "(r_a, r_b, r_c, -r_d)",
            ),
            Mistake(
                "plot_a",
                "Look again at plot A. Ignore how steep it is, and compare its thickness with "
                "clouds in the explorer.",
                "(r_b, r_a, r_c, r_d)",
            ),
            Mistake(
                "plot_b",
                "A is close enough. Look again at plot B. Ignore how steep it is: how closely do "
                "its dots follow a line?",
                "(r_a, r_a / 2, r_c, r_d)",
            ),
            Mistake(
                "plot_c",
                "A and B are close enough. In plot C, are the dots on the right any higher or "
                "lower than those on the left?",
                "(r_a, r_b, r_c + 0.3, r_d)",
            ),
            Mistake(
                "plot_d",
                "Only plot D is off. Make a cloud like it in the explorer.",
                "(r_a, r_b, r_c, r_d / 2)",
            ),
        ],
        hints=[
            "Settle each sign first. Then put the plots in order, from loosest to tightest.",
            "Galton's cloud has an r a little under 0.5. A thin band is above 0.9, even if it is "
            "nearly level.",
        ],
        why="A is the steepest and B the shallowest of the three that slope, yet B has the "
        "strongest correlation. r measures tightness, not steepness.",
    ),
    Numeric(
        name="r_from_r_squared",
        ask="A line predicts a car's price from its age. Older cars are cheaper, and R² is 0.64. "
        "What is the correlation between age and price?",
        answer=-0.8,
        why="Its size is the root of 0.64, and its sign is the slope's.",
        slips={
            0.8: "The size is right. Squaring lost the sign: does the line rise or fall?",
            0.64**2: "You squared. R² is already the square of r.",
            -(0.64**2): "You squared. R² is already the square of r.",
            -0.64: "The sign is right, but 0.64 is the square of r.",
        },
    ),
    Value(
        name="rmse_from_r",
        given=ENTRY_TEST,
        answer=f"mark_rmse = np.sqrt((1 - {ENTRY_TEST.r}**2) * {ENTRY_TEST.spread}**2)",
        decimals=1,
        mistakes=[
            Mistake(
                "share_of_rmse",
                "That takes a share from the RMSE, but R² is a share of the MSE. Work in squares, "
                "and take the root last.",
                "(1 - r**2) * spread",
            ),
            Mistake(
                "r_not_squared",
                "That has r where R² belongs. The share of the MSE that the line removes is R².",
                "(1 - r) * spread",
                "np.sqrt(1 - r) * spread",
            ),
            Mistake(
                "share_removed",
                "That comes from the part that the line explains. Its misses are the part left.",
                "r * spread",
                "r**2 * spread",
            ),
            Mistake("no_root", "That is the MSE. Take its root.", "right**2"),
        ],
        hints=[
            "Start with the baseline. What is the MSE of predicting the mean mark for everyone?",
            f"The baseline's MSE is the standard deviation squared, {ENTRY_TEST.spread**2}. The "
            "line removes a share R² of it.",
        ],
        why="The baseline's RMSE is the standard deviation. The line leaves 1 − r² of its square. "
        f"So a correlation of {ENTRY_TEST.r} shrinks the RMSE by only "
        f"{1 - np.sqrt(1 - ENTRY_TEST.r**2):.0%}.",
    ),
    Choice(
        name="zero_correlation",
        ask="Over a year, a town's daily use of electricity has a correlation of 0.02 with the "
        "temperature. What follows?",
        options=[
            wrong(
                "The temperature has almost no effect on the use.",
                "Heating on cold days and cooling on hot days would make a U, with r near 0.",
            ),
            right(
                "A straight line in temperature will predict badly.",
                "That is all that r measures. A curve might still predict well.",
            ),
            wrong(
                "The use rises by about 2% for each extra degree.",
                "r has no units. It is neither a percentage nor a slope per degree.",
            ),
            wrong(
                "No model can predict the use from the temperature.",
                "r rules out only a straight line. Plot the data to see if there is a curve.",
            ),
        ],
    ),
    Milestone(
        name="one_point_flips_r",
        given=FALLING,
        answer=f"extra_x, extra_y = {10 * FALLING.xs.max()}, {10 * FALLING.ys.max()}",
        rule=judge_extra_point,
        also_right=["(-extra_x, -extra_y)"],
        mistakes=[
            Mistake(
                "wrong_direction",
                "That point does not pull r upwards past 0. To do so, it must be above the mean "
                "in both x and y, or below it in both.",
                "(extra_x, -extra_y)",
                "(xs.mean(), extra_y)",
            ),
            Mistake(
                "not_far_enough",
                "That point is in a good direction, but r is still too low. Go further out, in "
                "both x and y.",
                "(xs.max() + 1, ys.max() + 1)",
                "(xs.max(), 100 * extra_y)",
            ),
        ],
        hints=[
            "Look at the middle plot above. From far away, what do the other points look like?",
            "From far enough away they are a single dot, and two dots make a perfect line. Make "
            "that line rise.",
        ],
        why="r is built from distances to the means, so one distant point outweighs all the rest. "
        "A single typing slip can do this to a real table.",
    ),
    Value(
        name="a_narrow_range",
        given=reading("galton", "galton.csv")
        + 'parent, child = galton["parent"].to_numpy(), galton["child"].to_numpy()',
        answer=f"""
            kept = galton[galton["parent"].between({MIDDLING.low}, {MIDDLING.high})]
            narrow_w = np.polyfit(kept["parent"], kept["child"], 1)[0]
            narrow_r = kept["parent"].corr(kept["child"])
        """,
        defines="narrow_w, narrow_r",
        decimals=2,
        mistakes=[
            Mistake(
                "every_family",
                "At least one of those is for all the families. Check that your test drops some "
                "rows, and that both numbers come from those that are left.",
                Edit(f"({MIDDLING.low}, {MIDDLING.high})", "(0, 99)"),
                '(narrow_w, galton["parent"].corr(galton["child"]))',
                "(np.polyfit(parent, child, 1)[0], narrow_r)",
            ),
            Mistake(
                "picked_by_child",
                "You picked the rows by the child's height. The study picks by the parents'.",
                Edit('galton["parent"]', 'galton["child"]'),
            ),
            Mistake(
                "x_and_y_swapped",
                "That slope predicts the parents from the child. `np.polyfit` takes x first.",
                Edit('kept["parent"], kept["child"]', 'kept["child"], kept["parent"]'),
            ),
            Mistake("swapped", "The slope and r have changed places.", "right[::-1]"),
        ],
        hints=[
            "Keep the rows first. Then find the slope and r as before, from those rows alone.",
            f'`galton[galton["parent"].between({MIDDLING.low}, {MIDDLING.high})]` keeps the rows.',
        ],
        why="The slope changes a little, and r falls by far more. The children scatter round the "
        "line as much as before, but the line has less room to rise. So r depends on who is in "
        "the data: an entry test looks weak among those whom it let in.",
    ),
    Numeric(
        name="slope_the_other_way",
        ask="Two tests have the same standard deviation. The line that predicts the second mark "
        "from the first has a slope of 0.4. What is the slope for predicting the first from the "
        "second?",
        answer=0.4,
        why="With equal standard deviations, the slope is r, and r is the same both ways.",
        slips={
            1 / 0.4: "That is the first line used backwards. The other direction has its own line.",
            -0.4: "High marks still go with high marks, so the slope is positive.",
            1 - 0.4: "The two slopes need not add up to 1. What is r here?",
        },
    ),
    Value(
        name="there_and_back",
        given=FEET,
        answer=f"""
            z_foot = {FEET.r} * ({FEET.height} - {FEET.mean_height}) / {FEET.spread_height}
            foot = {FEET.mean_foot} + z_foot * {FEET.spread_foot}
            height_again = {FEET.mean_height} + {FEET.r} * z_foot * {FEET.spread_height}
        """,
        defines="foot, height_again",
        decimals=1,
        mistakes=[
            Mistake(
                "line_used_backwards",
                "The foot is right. But you came back along the same line. Predicting height from "
                "a foot has its own line.",
                "(foot, height)",
            ),
            Mistake(
                "no_r",
                "That foot is as unusual as the height, which would need a perfect correlation. "
                "Where does r come in?",
                "(mean_foot + z_foot / r * spread_foot, height)",
            ),
            Mistake(
                "r_as_slope",
                "You used r as a slope in centimetres. It is the slope in standard units.",
                "(mean_foot + r * (height - mean_height), height_again)",
            ),
            Mistake(
                "r_squared",
                "Those shrink by r² at each step. The slope in standard units is r.",
                Edit(f"{FEET.r} *", f"{FEET.r}**2 *", everywhere=True),
            ),
        ],
        hints=[
            "Each prediction has three steps: into standard units, across to the other column, "
            "and back into centimetres.",
            f"{FEET.height} cm is {(FEET.height - FEET.mean_height) / FEET.spread_height:g} "
            "standard deviations above the mean, so the foot is predicted to be r times as many "
            "above its own. Then start again from that foot.",
        ],
        why=f"You do not get back to {FEET.height} cm. Each prediction multiplies the standard "
        "units by r. Most people with feet that long are shorter than that, because there are so "
        "many more people of middling height.",
    ),
    Choice(
        name="after_a_great_season",
        ask="The ten best players in a league do worse, on average, the next season. If that is "
        "only regression to the mean, what else should you expect?",
        options=[
            wrong(
                "The gap between the best and the worst shrinks each year.",
                "Other players have the good luck next time, so the spread stays the same.",
            ),
            right(
                "The same ten also did worse, on average, the season before.",
                "They were picked on one lucky season. The effect runs both ways in time.",
            ),
            wrong(
                "The same ten will fall below the league's mean, to even out.",
                "Luck does not pay itself back. They keep their skill, and stay above the mean.",
            ),
            wrong(
                "Each one of the ten does worse, with no exceptions.",
                "It is a statement about their mean. Some will be lucky twice.",
            ),
        ],
    ),
    Choice(
        name="a_fair_test",
        ask="Which of these before-and-after results could regression to the mean produce, with "
        "nothing else going on?",
        options=[
            right(
                "Back pain eases after people see a healer on a very bad day.",
                "They chose to go when the pain was extreme, so it was likely to ease.",
            ),
            wrong(
                "The mean mark of a whole country's pupils rises after a reform.",
                "Nobody was picked for an extreme mark. It needs some other explanation.",
            ),
            wrong(
                "A thousand shops, picked by lottery, sell more after a refit.",
                "A lottery picks lucky and unlucky shops alike.",
            ),
            right(
                "Last year's best funds earn less after they win an award.",
                "They were picked for an extreme year, part of which was luck.",
            ),
        ],
    ),
    Value(
        name="speed_cameras",
        given=CAMERAS,
        answer=f"""
            expected = {CAMERAS.mean} + {CAMERAS.r} * ({CAMERAS.before} - {CAMERAS.mean})
            prevented = expected - {CAMERAS.after}
        """,
        decimals=1,
        mistakes=[
            Mistake(
                "before_minus_after",
                "That is the council's figure. Some of that fall would have come with no cameras.",
                "before - after",
            ),
            Mistake(
                "expected_only",
                "That is the number of crashes to expect with no cameras. Compare it with what "
                "happened.",
                "expected",
            ),
            Mistake(
                "the_lucky_part",
                "That is the fall that would have come anyway. How much of the fall is left?",
                "before - expected",
            ),
            Mistake(
                "all_the_way_back",
                "You compared with the county's mean. These junctions really are worse than most, "
                "so they would have gone only part of the way back.",
                "mean - after",
                "after - mean",
            ),
            Mistake(
                "fall_times_r",
                "You took a share of the fall. r applies to the junctions' distance from the mean.",
                "r * (before - after)",
                "(1 - r) * (before - after)",
            ),
            Mistake(
                "mean_forgotten",
                "You multiplied all of the crashes by r. It applies only to the distance from the "
                "mean.",
                "r * before - after",
                "after - r * before",
            ),
            Mistake(
                "sign",
                "The size is right. There were fewer crashes than expected, so the number "
                "prevented is positive.",
                "-right",
            ),
        ],
        hints=[
            "How many crashes would those junctions have averaged the next year, with no cameras?",
            f"They were {CAMERAS.before - CAMERAS.mean} above the mean. Left alone, they would "
            "keep a share r of that.",
        ],
        why=f"Of the fall of {CAMERAS.before - CAMERAS.after}, regression to the mean accounts "
        f"for {(1 - CAMERAS.r) * (CAMERAS.before - CAMERAS.mean):g}. Only the rest can be put "
        "down to the cameras.",
    ),
    Value(
        name="the_tablet",
        given=CLINIC,
        answer="""
            passed_over = (before > limit) & ~took
            lowered_by = after[passed_over].mean() - after[took].mean()
        """,
        decimals=0,
        mistakes=[
            Mistake(
                "before_minus_after",
                "That still counts a fall that would have come anyway, since these people were "
                "picked for a high reading. Who else was picked in the same way?",
                "np.mean((before - after)[took])",
                "np.mean((before - after)[took]) - np.mean((before - after)[~took])",
            ),
            Mistake(
                "unlike_groups",
                "That compares them with everyone who took no tablet. Most of those never had a "
                "high reading. Who was picked in just the same way?",
                "after[~took].mean() - after[took].mean()",
                "after[took].mean() - after[~took].mean()",
            ),
            Mistake(
                "the_lucky_part",
                "That is how far the high readings fell with no tablet. Compare the two groups.",
                "np.mean((before - after)[passed_over])",
            ),
            Mistake(
                "sign",
                "The size is right. The question asks how much lower, so a fall is positive.",
                "-right",
            ),
        ],
        hints=[
            "Who shows what would have happened to these people with no tablet?",
            f"Those who read above {CLINIC.limit} and lost the toss. Compare the two groups' mean "
            "readings a month later.",
        ],
        why="Both groups were picked for a high reading, so both regress to the mean alike. Only "
        f"the coin separates them. What is left is close to the {CLINIC.effect} points that the "
        "simulation put in. Comparing the two groups' falls is just as fair.",
    ),
]
