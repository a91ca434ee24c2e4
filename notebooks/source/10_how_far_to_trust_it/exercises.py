import numpy as np

from course_utils.catalog import Items
from course_utils.checking import (
    Choice,
    Edit,
    Function,
    Mistake,
    Numeric,
    Raises,
    Value,
    right,
    wrong,
)
from course_utils.checking.cases import scatters

from ..common.examples import HOUSES

# The lesson's thousand bootstrap slopes, from raw sums, so that the first check is quick.
RESAMPLED = """
x, y = (houses - houses.mean()).to_numpy().T
terms = np.column_stack([x, y, x * y, x * x])
random = np.random.RandomState(0)
counts = (np.bincount(rows, minlength=1000) for rows in random.randint(1000, size=(1000, 1000)))
sx, sy, sxy, sxx = np.transpose([count @ terms for count in counts])
resampled = (1000 * sxy - sx * sy) / (1000 * sxx - sx**2)
"""


def splits(random: np.random.RandomState) -> list[tuple[np.ndarray, ...]]:
    samples = [
        (np.array([1.0, 2, 6]), np.array([3.0, 7, 8]), np.array([3.0, 8]), np.array([2.0, 12]))
    ]
    return samples + [(x[3:], y[3:], x[:3], y[:3]) for x, y in scatters(random)[3:]]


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
        name="held_out_rmse",
        answer="""
            def held_out_rmse(x_train, y_train, x_test, y_test):
                w, b = np.polyfit(x_train, y_train, 1)
                return np.sqrt(np.mean((y_test - (w * x_test + b)) ** 2))
        """,
        cases=splits,
        mistakes=[
            Mistake(
                "scored_on_train",
                "That is the error on the points that the line was fitted to. Score the others.",
                Edit("y_test - (w * x_test", "y_train - (w * x_train"),
            ),
            Mistake(
                "fitted_on_test",
                "Your line has seen the test points. Fit it to the training points alone.",
                Edit("(x_train, y_train, 1", "(x_test, y_test, 1"),
                Edit("(x_train, y_train, 1", "(np.r_[x_train, x_test], np.r_[y_train, y_test], 1"),
                "held_out_rmse(x_test, y_test, x_train, y_train)",
            ),
            Mistake("no_root", "That is the MSE. Take its root.", "right**2"),
            Mistake("sum", "Take the mean of the squares, not their sum.", Edit("mean", "sum")),
        ],
        hints=[
            "The training arrays are used only to fit. The test arrays are used only to score.",
            "Fit with `np.polyfit(x_train, y_train, 1)`. Compare `w * x_test + b` with `y_test`.",
        ],
        why="The line is fixed before it meets the test points, as it will be when it meets new "
        "data.",
    ),
    Choice(
        name="signs_of_overfitting",
        ask="Four models give these RMSEs. Which one is overfitting the most?",
        options=[
            wrong("Training 40, test 41", "It is poor on both, which is underfitting."),
            wrong("Training 12, test 14", "A small gap is normal. This is the best of the four."),
            right(
                "Training 2, test 30", "It has learned its own points' noise, and fails on others."
            ),
            wrong("Training 20, test 18", "By luck, the test points were a little easier."),
        ],
    ),
    Numeric(
        name="rows_per_fit",
        ask="You run 5-fold cross-validation on 200 rows. How many rows is each model fitted to?",
        answer=200 - 200 // 5,
        why="One fold of 40 rows is held out, and the other four are used to fit.",
        slips={
            200 // 5: "That is the fold that is held out. The model is fitted to the rest.",
            200: "Then no row would be left to score it on.",
            200 - 5: "Each fold is a fifth of the rows, not five rows.",
        },
    ),
    Choice(
        name="spot_the_leak",
        ask="Which of these make a test score look better than it should?",
        options=[
            right(
                "Trying fifty models and reporting the best test score",
                "The test rows chose the winner, so its score includes their luck.",
            ),
            wrong(
                "Scaling the test rows with the training rows' mean",
                "This does not leak. Nothing flows from the test rows into the model.",
            ),
            wrong(
                "Choosing the degree by cross-validation on the training rows",
                "This does not leak. The test rows play no part in the choice.",
            ),
            right(
                "Having two sales of one house, one on each side of the split",
                "The model is then tested on a house that it has already seen.",
            ),
        ],
    ),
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
                "Check the divisor in the noise. Fitting a line uses up two of the n points.",
                Edit("(len(x) - 2)", "len(x)"),
                Edit("(len(x) - 2)", "(len(x) - 1)"),
            ),
            Mistake(
                "missing_root",
                "A square root is missing. There is one in the noise, and one underneath it.",
                "right**2",
                Edit("/ np.sqrt(", "/ ("),
                Edit("noise = np.sqrt", "noise = "),
            ),
            Mistake(
                "not_centred",
                "Underneath, use each x's distance from the mean of x.",
                Edit("(x - np.mean(x))", "x"),
            ),
            Mistake(
                "mean_underneath",
                "Underneath is a sum, not a mean. That is why more points give a smaller error.",
                "right * np.sqrt(len(x))",
            ),
            Mistake(
                "spread_of_y",
                "The noise is the spread of the residuals, not the spread of y.",
                Edit("(w * x + b)", "np.mean(y)"),
            ),
            Mistake(
                "noise_only",
                "That is the noise. Divide it by the root of Σ(x − x̄)².",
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
    Value(
        name="bootstrap_interval",
        given=HOUSES + RESAMPLED,
        answer="my_low, my_high = np.percentile(resampled, [5, 95])",
        decimals=2,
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
                "`np.percentile` takes numbers from 0 to 100, not from 0 to 1.",
                Edit("5, 95", "0.05, 0.95"),
            ),
            Mistake("order", "Give the lower end first.", "right[::-1]"),
        ],
        hints=[
            "To keep the middle 90%, how much do you leave out at each end?",
            "Leave out 5% at each end, with `np.percentile`.",
        ],
        why="It is narrower than the 95% interval. The price of a narrower interval is that it "
        "misses more often.",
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
                "You test only one end. A value must pass both tests.",
                "np.mean(low <= y)",
                "np.mean(y <= high)",
                Edit("&", "|"),
            ),
            Mistake(
                "and_on_arrays",
                "`and`, and chains such as `a < y < b`, do not work on arrays. Join two tests "
                "with `&`, each in its own brackets.",
                Raises(ValueError, Edit("&", "and")),
            ),
            Mistake(
                "missing_brackets",
                "Python does `&` before `<=`. Put each test in its own brackets.",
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
]
