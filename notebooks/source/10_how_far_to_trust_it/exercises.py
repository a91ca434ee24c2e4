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
    Raises,
    Value,
    right,
    wrong,
)
from course_utils.checking.cases import scatters
from course_utils.checking.plain import numbers, plain
from course_utils.checking.result import Result, incorrect

from ..common.choosing import choose_letters
from ..common.examples import reading

PILOT = Example("""
    plots, pilot_se, wanted_se = 40, 1.5, 0.5
""")
PUPILS = Example("""
    random = np.random.RandomState(1)
    hours = random.uniform(0, 10, 60)
    mark = 40 + 4 * hours + random.normal(0, 9, 60)
""")
BATCHES = Example("""
    random = np.random.RandomState(6)
    loaves = random.randint(10, 90, 25)
    minutes = 45 + 1.5 * loaves + random.normal(0, 12, 25)
    order = 80
""")

# The lesson's thousand bootstrap slopes, from raw sums, so that the first check is quick.
RESAMPLED = Example("""
    from course_utils import data_path
    table = np.loadtxt(data_path("houses.csv"), delimiter=",", skiprows=1)
    x, y = (table - table.mean(axis=0)).T
    terms = np.column_stack([x, y, x * y, x * x])
    picks = np.random.RandomState(0).randint(1000, size=(1000, 1000))
    sx, sy, sxy, sxx = np.transpose([np.bincount(rows, minlength=1000) @ terms for rows in picks])
    resampled = (1000 * sxy - sx * sy) / (1000 * sxx - sx**2)
""")
# What the bootstrap settles on after many resamples.
SETTLED = Example(
    PUPILS
    + """picks = np.random.RandomState(0).randint(len(hours), size=(4000, len(hours)))
x, y = (v[picks] - v[picks].mean(axis=1, keepdims=True) for v in (hours, mark))
rs = (x * y).sum(axis=1) / np.sqrt((x * x).sum(axis=1) * (y * y).sum(axis=1))
"""
)
WITH_MARGINS = """
from scipy import stats

def with_margins(x, y, x_new):
    n, line = len(x), np.polyfit(x, y, 1)
    noise = np.sqrt(np.sum((y - np.polyval(line, x)) ** 2) / (n - 2))
    se_mean = noise * np.sqrt(1 / n + (x_new - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2))
    t = stats.t.ppf(0.975, n - 2)
    return np.polyval(line, x_new), t * se_mean, t * np.sqrt(se_mean**2 + noise**2)
"""
INSIDE = """
area, sold = sales["sqft_living"].to_numpy(), sales["price"].to_numpy()
held = (sales["house"] % 2 == 0).to_numpy()
inside = pd.DataFrame(index=sales.index[held])
models = {"dollars": (area, sold), "log price": (area, np.log(sold))}
for name, (x, y) in (models | {"both logs": (np.log(area), np.log(sold))}).items():
    guess, _, margin = with_margins(x[~held], y[~held], x[held])
    inside[name] = abs(y[held] - guess) < margin
"""


def judge_percentiles(answer: Any) -> str | Result | None:
    """Conventions differ by a rank or so, so each end may lie anywhere among its neighbours."""
    ends, ranked = numbers(plain(answer)), np.sort(RESAMPLED.resampled)
    if ends is None or ends.size != 2 or not np.isfinite(ends).all():
        return incorrect("wrong_shape", "Give two numbers: the lower end, then the upper end.")
    ends = ends.ravel()

    def is_at(*percents: float, rounding: float = 0.005) -> bool:
        ranks = np.round(np.array(percents) / 100 * len(ranked)).astype(int)
        lowest, highest = (ranked.take(ranks + step, mode="clip") for step in (-2, 1))
        return bool(np.all((lowest - rounding <= ends) & (ends <= highest + rounding)))

    if is_at(5, 95):
        return None
    if ends[0] > ends[1]:
        return "order"
    slips = {(10, 90): "both_tails", (2.5, 97.5): "ninety_five", (0.05, 0.95): "fractions"}
    for percents, name in (slips | {(0, 90): "one_tail", (10, 100): "one_tail"}).items():
        if is_at(*percents):
            return name
    if any(is_at(5, 95, rounding=0.5 / 10**p) and all(ends == ends.round(p)) for p in (0, 1)):
        return "rounded_too_far"
    below, above = np.mean(ranked < ends[0]), np.mean(ranked > ends[1])
    return incorrect(
        None,
        f"Your interval leaves out {below:.1%} of the slopes below it and {above:.1%} above it. "
        "It should hold the middle 90%.",
    )


def judge_r_error(answer: Any) -> str | Result | None:
    """The tolerance is several times the luck in a thousand resamples."""
    got, settled = numbers(plain(answer)), SETTLED.rs.std()
    if got is None or got.size != 1:
        return incorrect("wrong_shape", "Give one number: the spread of the resampled values of r.")
    if abs(got.item() / settled - 1) < 0.15:
        return None
    if abs(got.item()) < 1e-9:
        return "no_variation"
    if abs(got.item() - SETTLED.rs.mean()) < 0.02:
        return "centre_for_spread"
    if abs(got.item() * np.sqrt(len(PUPILS.hours)) - 1) < 0.15:
        return "pairs_broken"
    if 0 < got.item() < settled / 5:
        return "too_small"
    return incorrect(None, "That is not the standard deviation of r over resamples of the pupils.")


def intervals(random: np.random.RandomState) -> list[tuple[np.ndarray, ...]]:
    """Values below, inside and above their intervals, and none on an end."""
    samples: list[tuple[np.ndarray, ...]] = [
        (np.array([1.0, 5, 6, 7, 20]), np.array([2.0, 3, 4, 1, 8]), np.array([4.0, 9, 7, 8, 9]))
    ]
    for n in (9, 24, 60):
        low = random.normal(-1, 1, n)
        samples.append((random.normal(0, 1.5, n), low, low + random.uniform(1, 4, n)))
    return samples


ITEMS: Items = [
    Function(
        name="standard_error",
        answer="""
            def standard_error(x, y):
                w, b = np.polyfit(x, y, 1)
                noise = np.sqrt(np.sum((y - (w * x + b)) ** 2) / (len(x) - 2))
                return noise / np.sqrt(np.sum((x - np.mean(x)) ** 2))
        """,
        cases=scatters,
        mistakes=[
            Mistake(
                "wrong_divisor",
                "That is what dividing by n or n − 1 in the noise gives, as `np.mean` and `np.std` "
                "do. Fitting a line uses up two of the n points.",
                Edit("(len(x) - 2)", "len(x)"),
                Edit("(len(x) - 2)", "(len(x) - 1)"),
            ),
            Mistake(
                "missing_root",
                "That is what you get with a square root missing. There is one in the noise, and "
                "one underneath it.",
                "right**2",
                Edit("/ np.sqrt(", "/ ("),
                Edit("noise = np.sqrt", "noise = "),
            ),
            Mistake(
                "not_centred",
                "That has Σx² underneath. Check that you use each x's distance from the mean of x.",
                Edit("(x - np.mean(x))", "x"),
            ),
            Mistake(
                "mean_underneath",
                "Your result is √n times too large. Check that underneath is a sum, not a mean "
                "such as `np.std` takes. That is why more points give a smaller error.",
                "right * np.sqrt(len(x))",
            ),
            Mistake(
                "spread_of_y",
                "That takes the spread of y for the noise. It should be the spread of the "
                "residuals round the fitted line.",
                Edit("(w * x + b)", "np.mean(y)"),
            ),
            Mistake(
                "noise_only",
                "That is the noise alone. What you return must also allow for the spread of x.",
                "right * np.std(x) * np.sqrt(len(x))",
            ),
        ],
        hints=[
            "Fit the line and find its residuals. Work out the noise, then the standard error.",
            "The noise is `np.sqrt(np.sum(residuals**2) / (len(x) - 2))`.",
        ],
        why="On the simulated houses it comes out a little above the simulation's spread, because "
        "this sample happens to be a little noisier than most. "
        "More noise makes the slope less certain. More points, or points spread further along "
        "x, make it more certain.",
    ),
    Choice(
        name="steadier_slope",
        ask="You can afford to bake 20 test cakes, to learn how height changes with oven "
        "temperature. The trend is straight from 160° to 200°. Which plan gives the slope with "
        "the smallest standard error?",
        options=[
            wrong(
                "All twenty between 178° and 182°",
                "With x bunched up, a little noise tilts the line a long way.",
            ),
            wrong(
                "Twenty spaced evenly from 160° to 200°",
                "That is good for spotting a curve, but the middle ones do little for the slope.",
            ),
            right(
                "Ten at 160°, and the other ten at 200°",
                "That makes Σ(x − x̄)² as large as it can be. It could not show a curve, though.",
            ),
            wrong(
                "Any of these, since n is the same",
                "The standard error also depends on how widely x is spread.",
            ),
        ],
    ),
    Value(
        name="plots_needed",
        given=PILOT,
        answer=f"plots_needed = {PILOT.plots} * ({PILOT.pilot_se} / {PILOT.wanted_se}) ** 2",
        decimals=0,
        mistakes=[
            Mistake(
                "no_square",
                "That would do if the SE fell in proportion to n. It falls more slowly: look at "
                "the root in its formula.",
                Edit(" ** 2", ""),
            ),
            Mistake(
                "root_for_square",
                "The SE falls with the root of n. To undo a root, square.",
                Edit("** 2", "** 0.5"),
            ),
            Mistake("extra_only", "That is how many to add. Give the total.", "right - plots"),
            Mistake(
                "upside_down",
                "A smaller standard error needs more plots, not fewer.",
                "plots**2 / right",
                "plots * wanted_se / pilot_se",
            ),
        ],
        hints=[
            "With twice as many plots of the same kind, what happens to the noise? And to "
            "Σ(x − x̄)²?",
            "The noise stays, and the sum grows in proportion to n. So the SE is divided by the "
            "root of the number that multiplies n.",
        ],
        why="The standard error falls with the root of n. To divide it by "
        f"{PILOT.pilot_se / PILOT.wanted_se:g} takes {(PILOT.pilot_se / PILOT.wanted_se) ** 2:g} "
        "times the data.",
    ),
    Choice(
        name="meaning_of_95",
        ask="Two hundred teams each draw their own sample, and each reports a 95% interval for "
        "the same slope. What should you expect?",
        options=[
            wrong(
                "Each interval holds about 95% of that team's data points.",
                "The interval is about the slope. It holds no data points.",
            ),
            right(
                "About ten teams miss the truth, and cannot tell that they have.",
                "The method fails one time in twenty, and a failed interval looks like any other.",
            ),
            wrong(
                "Only the teams that made a slip in their work miss the truth.",
                "An unlucky sample is enough, with no slip at all.",
            ),
            wrong(
                "Each interval holds the slopes that 95% of the other teams found.",
                "An interval is itself off centre, so it usually catches fewer than that.",
            ),
        ],
    ),
    Milestone(
        name="bootstrap_interval",
        given=RESAMPLED,
        answer="my_low, my_high = np.percentile(resampled, [5, 95])",
        rule=judge_percentiles,
        mistakes=[
            Mistake(
                "both_tails",
                "That interval holds 80%. The 10% left out is shared between the two ends.",
                Edit("5, 95", "10, 90"),
            ),
            Mistake("ninety_five", "That is the 95% interval.", Edit("5, 95", "2.5, 97.5")),
            Mistake(
                "one_tail",
                "Leave out the same share at each end.",
                Edit("5, 95", "0, 90"),
                Edit("5, 95", "10, 100"),
            ),
            Mistake(
                "fractions",
                "Both of your ends are among the very lowest slopes. `np.percentile` takes numbers "
                "from 0 to 100, not from 0 to 1.",
                Edit("5, 95", "0.05, 0.95"),
            ),
            Mistake("order", "Give the lower end first.", "right[::-1]"),
            Mistake("rounded_too_far", "Give two decimal places.", "np.round(right)"),
        ],
        hints=[
            "To keep the middle 90%, how much do you leave out at each end?",
            "Leave out 5% at each end, with `np.percentile`.",
        ],
        why="It is narrower than the 95% interval. The price of a narrower interval is that it "
        "misses more often.",
    ),
    Milestone(
        name="bootstrap_a_correlation",
        given=PUPILS,
        answer="""
            random, rs = np.random.RandomState(0), []
            for _ in range(1000):
                rows = random.randint(len(hours), size=len(hours))
                rs.append(np.corrcoef(hours[rows], mark[rows])[0, 1])
            r_error = np.std(rs)
        """,
        rule=judge_r_error,
        mistakes=[
            Mistake(
                "no_variation",
                "That is no spread at all. Check that each round draws new rows, allowing repeats, "
                "and that the r of those rows is kept with all the others.",
                Edit("hours[rows], mark[rows]", "hours, mark"),
            ),
            Mistake(
                "centre_for_spread",
                "That is about r itself. The standard error is how much r varies.",
                Edit("np.std", "np.mean"),
            ),
            Mistake(
                "pairs_broken",
                "That is about how much r varies when hours and marks are unrelated. Check that "
                "each resample is full size, and that each pupil keeps their own mark.",
                Edit("mark[rows]", "mark"),
                Edit("mark[rows]", "random.choice(mark, len(mark))"),
            ),
            Mistake(
                "too_small",
                "That is far too small. The standard deviation of the resampled values is "
                "already the standard error: it needs no squaring and no further division.",
                "right**2",
                "right / np.sqrt(1000)",
                "right / np.sqrt(len(hours))",
            ),
        ],
        hints=[
            "Do for r what `bootstrap_slopes` does for the slope.",
            "In a loop, pick as many row numbers as there are pupils, and use the same ones for "
            "both arrays. Keep each r in a list, and take the list's standard deviation.",
        ],
        why="Resampling whole rows keeps each pupil's hours with their mark. The same loop gives "
        "a standard error for a median, a ratio or a prediction.",
    ),
    Choice(
        name="which_interval",
        ask="With a million simulated houses in place of a thousand, what would happen to the two "
        "intervals at 1,600 sq ft?",
        options=[
            wrong(
                "Both would shrink to almost nothing.",
                "Knowing the line exactly does not remove one house's own noise.",
            ),
            wrong(
                "Neither would change by very much.",
                "The line would be far better known, and the interval for the mean shows that.",
            ),
            wrong(
                "Only the one for a house would shrink much.",
                "It is the other way round. That one is almost all noise already.",
            ),
            right(
                "Only the one for the mean would shrink much.",
                "More data pin the line down. A single house still scatters about it.",
            ),
        ],
    ),
    Value(
        name="two_promises",
        given=BATCHES + WITH_MARGINS,
        answer="""
            expected, mean_margin, one_margin = with_margins(loaves, minutes, order)
            for_baker = expected + one_margin
            for_accountant = expected + mean_margin
        """,
        defines="for_baker, for_accountant",
        decimals=1,
        mistakes=[
            Mistake(
                "swapped",
                "The two have changed places. Who is exposed to the luck of a single batch?",
                "right[::-1]",
            ),
            Mistake(
                "mean_for_one",
                "The baker's one batch has its own noise, on top of the doubt about the line.",
                "(for_accountant, for_accountant)",
            ),
            Mistake(
                "one_for_mean",
                "Over many orders the noise averages out. The accountant's doubt is the line.",
                "(for_baker, for_baker)",
            ),
            Mistake(
                "margin_only",
                "Those are the margins. Add each to the prediction.",
                "(one_margin, mean_margin)",
            ),
            Mistake("lower_end", "Those are the lower ends.", Edit("+", "-", everywhere=True)),
        ],
        hints=[
            "One of them cares about a single batch, and the other about the mean of many.",
            "`with_margins(loaves, minutes, order)` returns the prediction and both margins.",
        ],
        why="The baker needs the prediction interval, because one batch can run late by luck. "
        "The accountant needs the interval for the mean.",
    ),
    Function(
        name="coverage",
        answer="""
            def coverage(y, low, high):
                return np.mean((low <= y) & (y <= high))
        """,
        cases=intervals,
        mistakes=[
            Mistake("count", "That is how many are inside. Give their share.", "right * len(y)"),
            Mistake("percent", "Give a fraction of 1, not a percentage.", "right * 100"),
            Mistake("misses", "That is the share outside the intervals.", "1 - right"),
            Mistake(
                "one_end",
                "That also counts values that fail the test at one end. A value must pass both.",
                "np.mean(low <= y)",
                "np.mean(y <= high)",
                Edit("&", "|"),
            ),
            Mistake(
                "and_on_arrays",
                "A whole array is being read as one True or False, as `if`, `and` and chains such "
                "as `a < y < b` do. Join two tests with `&`, each in its own brackets.",
                Raises(ValueError, Edit("&", "and")),
            ),
            Mistake(
                "missing_brackets",
                "`&` was given numbers, where it needs True or False. Python does `&` before `<=`, "
                "so check that each test has its own brackets.",
                Raises(TypeError, Edit("(low <= y) & (y <= high)", "low <= y & y <= high")),
            ),
        ],
        hints=[
            "Make an array of True and False that says whether each value is inside.",
            "`(low <= y) & (y <= high)` is that array. Its mean is the share of True.",
        ],
        why="True counts as 1 and False as 0, so the mean is the share inside. Use this on "
        "held-out data whenever someone offers you an interval.",
    ),
    Choice(
        name="right_on_average",
        ask="The dollar intervals hold about 96% of the held-out sales. Why is that not enough?",
        options=[
            right(
                "They are too wide for small houses and too narrow for huge ones.",
                "The two faults cancel in the total, but each owner has only one house.",
            ),
            wrong(
                "A correct 95% interval would hold every one of the sales.",
                "A correct one misses about one sale in twenty.",
            ),
            wrong(
                "There are too few sales to measure the coverage well enough.",
                "Ten thousand sales measure it to a fraction of a percent.",
            ),
            wrong(
                "An interval is useless unless its coverage is exactly 95%.",
                "A point or so either way is harmless. The trouble is inside the bands.",
            ),
        ],
    ),
    Value(
        name="waterfront_coverage",
        given=reading("sales", "king_county.csv", "house", "price", "sqft_living", "waterfront")
        + WITH_MARGINS
        + INSIDE,
        answer="""
            on_water = sales["waterfront"][held] == 1
            waterfront_share = inside["both logs"][on_water].mean()
        """,
        decimals=2,
        mistakes=[
            Mistake(
                "other_houses",
                "That is about the share among houses in general. Check that your test picks out "
                "those on the water, and lines up with the held-out rows.",
                Edit("[on_water]", ""),
                Edit("== 1", "== 0"),
                Edit("[held]", ".to_numpy()[: held.sum()]"),
            ),
            Mistake("misses", "That is the share outside their intervals.", "1 - right"),
            Mistake("count", "That is how many are inside. Give their share.", Edit("mean", "sum")),
            Mistake("percent", "Give a fraction of 1, not a percentage.", "right * 100"),
        ],
        hints=[
            "`inside` has one row for each held-out house, and `sales` has one for every house.",
            '`sales["waterfront"][held]` lines up with the rows of `inside`. Use it to '
            "pick rows of the column for both logs.",
        ],
        why="The model knows only the area, and a house on the water costs far more than others "
        "of its size. The 95% is a promise about houses in general, and not about a kind of house "
        "that you know to be special.",
    ),
    Choice(
        name="resample_what",
        ask="You have 25 pupils from each of 40 schools, and pupils in one school tend to be "
        "alike. How should you bootstrap a slope?",
        options=[
            wrong(
                "Pick 1,000 pupils, allowing repeats.",
                "That takes the pupils for independent, so the interval is often too narrow.",
            ),
            wrong(
                "Pick 25 pupils within each school, allowing repeats.",
                "Every resample then has the same schools, so the luck of the schools is missed.",
            ),
            wrong(
                "Pick 1,000 pupils, without repeats.",
                "That gives the same rows every time, and so the same slope.",
            ),
            right(
                "Pick 40 whole schools, allowing repeats.",
                "The schools are the independent pieces, so they are what to resample.",
            ),
        ],
    ),
    choose_letters(
        name="what_the_interval_says",
        variable="she_can_say",
        right="BDF",
        wrong={
            "A": (
                "about_single_rows",
                "A does not follow. The interval is for one number, the slope. Single flats "
                "scatter far more widely.",
            ),
            "C": (
                "more_rows_more_coverage",
                "C does not follow. More rows make a 95% interval narrower. It still misses one "
                "time in twenty.",
            ),
            "E": (
                "other_population",
                "E does not follow. The interval allows for the luck of sampling this city, and "
                "not for differences between cities.",
            ),
        },
        hints=[
            "Ask what the interval is about, and which kind of error it allows for.",
            "For D, go through the formula. Can it tell a copied row from a new one?",
        ],
        why="The interval lists the citywide slopes that agree with her data, by a method that "
        "misses one time in twenty. The formula takes every row for independent evidence, so "
        "copies do narrow it, falsely: it would no longer cover 95%.",
    ),
]
