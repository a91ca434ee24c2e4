import numpy as np

from course_utils.catalog import Items, number_of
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

STAR_FOR_AT = "`*` multiplies entry by entry and adds nothing up. A matrix product is `@`."
NO_ONES = (
    "Your plane is forced through zero, so it has no intercept. It needs a column of ones, or "
    "centred data."
)
ORDER = "The numbers are right. Return the array of weights first, and then the intercept."
ONE_ARRAY = "The numbers are right, but in one array. Split it into the weights and the intercept."
THROUGH_ZERO = "np.linalg.lstsq(X, y)[0]"


def tables(random: np.random.RandomState) -> list[tuple[np.ndarray, np.ndarray]]:
    """Features on different scales, none centred, and never as many rows as columns."""
    samples = [(np.array([[1.0, 2], [2, 1], [4, 5], [6, 2]]), np.array([7.0, 5, 16, 12]))]
    for n, p in ((7, 1), (9, 3), (30, 2), (25, 4)):
        X = (random.uniform(1, 6, (n, p)) * [1, 20, 0.5, 4][:p]).round(1)
        samples.append((X, (X @ random.uniform(-3, 3, p) + random.normal(5, 2, n)).round(1)))
    return samples


def tables_with_bad_scales(random: np.random.RandomState) -> list[tuple[np.ndarray, np.ndarray]]:
    X = random.uniform(1, 6, (20, 2))
    return [*tables(random), (X * [0.001, 10_000], X @ [2, -3] + random.normal(5, 1, 20))]


def tables_and_weights(random: np.random.RandomState) -> list[tuple[np.ndarray, np.ndarray, float]]:
    return [(X, np.array([3.0, -2, 0.5, 7])[: X.shape[1]], y[0]) for X, y in tables(random)]


ITEMS: Items = [
    Numeric(
        name="two_features",
        ask="A model is ŷ = 3x₁ − 2x₂ + 10. What does it predict for x₁ = 4 and x₂ = 5?",
        answer=3 * 4 - 2 * 5 + 10,
        why="Each feature is multiplied by its own weight: 12 − 10 + 10.",
        slips={
            3 * 5 - 2 * 4 + 10: "The features are swapped. The 3 goes with x₁.",
            3 * 4 + 2 * 5 + 10: "The second weight is negative.",
            3 * 4 - 2 * 5: "The intercept is still to be added.",
        },
    ),
    Choice(
        name="holding_fixed",
        ask="A model of used-car prices uses age and mileage. Its weight for age is −$400 a year. "
        "Which two cars does it price $400 apart?",
        options=[
            wrong(
                "A typical 3-year-old car and a typical 4-year-old car",
                "The older one typically has more miles too, and those have their own weight.",
            ),
            wrong(
                "One car today, and that car after a year of driving",
                "A year of driving changes the mileage as well.",
            ),
            right(
                "Cars aged 3 and 4 that have done the same mileage",
                "A weight compares examples that are alike in the model's other features.",
            ),
            wrong(
                "Any two cars whose ages differ by exactly one year",
                "Their mileages could differ by any amount.",
            ),
        ],
    ),
    Choice(
        name="comparing_weights",
        ask="A model's weight for area is 300 and its weight for bathrooms is 7,000. What follows?",
        options=[
            wrong(
                "Bathrooms matter about 23 times as much as area does.",
                "Measure area in thousands of square feet, and its weight becomes 300,000.",
            ),
            wrong(
                "Area could be left out with little change to the fit.",
                "Houses differ by hundreds of square feet, so 300 a square foot adds up.",
            ),
            wrong(
                "The fit has gone wrong, as weights should be similar.",
                "Weights in different units have no reason to be similar.",
            ),
            right(
                "Nothing about importance, since their units differ.",
                "One is per square foot and one is per bathroom. Compare realistic changes.",
            ),
        ],
    ),
    Function(
        name="predict_many",
        answer="""
            def predict_many(X, w, b):
                return X @ w + b
        """,
        cases=tables_and_weights,
        mistakes=[
            Mistake("star_for_at", STAR_FOR_AT, Edit("@", "*")),
            Mistake("no_intercept", "The intercept is missing.", "X @ w"),
            Mistake(
                "order",
                "With `@`, order matters. The table goes on the left, as it is, and the weights "
                "on the right.",
                Raises(ValueError, Edit("X @ w", "w @ X")),
                Raises(ValueError, Edit("X @ w", "X.T @ w")),
            ),
            Mistake(
                "intercept_repeated",
                "You add b once for every feature. Add it once for each row.",
                "(X * w + b).sum(axis=1)",
            ),
            Mistake(
                "wrong_direction",
                "You add up down the columns. Each prediction adds along one row.",
                "(X * w).sum(axis=0) + b",
                "(X * w).sum() + b",
            ),
        ],
        hints=[
            f"It is lesson {number_of('a_line_by_hand')}'s `predict`, "
            "with a different kind of multiplication.",
            "`X @ w` gives one weighted sum for each row. What is still to be added?",
        ],
        why="`X @ w` has shape (n,), and b is added to each entry. The code is the same for one "
        "feature or a thousand.",
    ),
    Function(
        name="normal_equations",
        answer="""
            def normal_equations(X, y):
                A = np.column_stack([X, np.ones(len(X))])
                theta = np.linalg.solve(A.T @ A, A.T @ y)
                return theta[:-1], theta[-1]
        """,
        cases=tables,
        mistakes=[
            Mistake(
                "no_ones",
                NO_ONES,
                Edit("np.column_stack([X, np.ones(len(X))])", "X"),
                f"({THROUGH_ZERO}, 0)",
                THROUGH_ZERO,
            ),
            Mistake(
                "star_for_at",
                STAR_FOR_AT,
                Raises(ValueError, Edit("@", "*", everywhere=True)),
                Edit("A.T @ y", "A.T * y"),
            ),
            Mistake(
                "no_transpose",
                "The shapes do not fit. Both sides of the equations start with the transpose.",
                Raises(ValueError, Edit("A.T", "A", everywhere=True)),
                Raises(ValueError, Edit("A.T @ A", "A @ A.T")),
                Raises(np.linalg.LinAlgError, Edit("A.T @ A, A.T @ y", "A, y")),
            ),
            Mistake(
                "wrong_end",
                "The intercept is at the same end of θ as the column of ones is in A.",
                Edit("theta[:-1], theta[-1]", "theta[1:], theta[0]"),
                Edit("[X, np.ones(len(X))]", "[np.ones(len(X)), X]"),
            ),
            Mistake("order", ORDER, "right[::-1]"),
            Mistake("one_array", ONE_ARRAY, "np.append(*right)", "np.append(*right[::-1])"),
        ],
        hints=[
            "Build A, then give `np.linalg.solve` the table AᵀA and the array Aᵀy.",
            "AᵀA is `A.T @ A`. In the result, `theta[:-1]` is all but the last entry, and "
            "`theta[-1]` is the last.",
        ],
        why="The column of ones makes the intercept one more weight, so a single call solves for "
        f"everything. With one feature, this gives lesson {number_of('deriving_the_line')}'s line.",
    ),
    Choice(
        name="zipcode_as_number",
        ask="Why not put the zip code into the model as one ordinary number?",
        options=[
            right(
                "Each step up in the code would have to add the same amount.",
                "One weight means one straight trend, and the codes are in no order of price.",
            ),
            wrong(
                "Numbers as large as 98,004 are too big for least squares.",
                "Size is no obstacle. Rescaled codes would be just as meaningless.",
            ),
            wrong(
                "A feature must not have the same value in several rows.",
                "Repeated values are fine. Many houses have three bedrooms.",
            ),
            wrong(
                "The library would stop with an error and refuse to fit.",
                "It would fit without complaint, which is the danger.",
            ),
        ],
    ),
    Value(
        name="read_the_dummies",
        answer="rent = 200 + 10 * 50 + 90 * 1 + 250 * 0",
        mistakes=[
            Mistake("reference_price", "That is the rent in Hills. Add Harbour's weight.", "700"),
            Mistake(
                "both_columns",
                "A flat is in one district only. The Centre column is 0 for this one.",
                Edit("250 * 0", "250"),
            ),
            Mistake("wrong_column", "That is the rent in the Centre.", "700 + 250"),
            Mistake("no_intercept", "The intercept applies in every district.", "right - 200"),
        ],
        hints=[
            "Which values do the Harbour and Centre columns take for this flat?",
            "Harbour is 1 and Centre is 0. Put those and the area into the formula.",
        ],
        why="The flat's own column switches on its district's weight. A flat in Hills has 0 in "
        "both, so each weight is a difference from Hills.",
    ),
    Choice(
        name="near_duplicates",
        ask="Two features in a model are almost copies of each other. What can you still rely on?",
        options=[
            wrong(
                "The sign of each one's weight",
                "Either weight can go negative while the other grows to make up for it.",
            ),
            right(
                "Predictions for houses like those in the data",
                "For such houses, the errors in the two weights cancel.",
            ),
            wrong(
                "Predictions for a house where the two differ widely",
                "No such house was in the data, and for it the errors do not cancel.",
            ),
            right(
                "The combined effect of raising both together",
                "The data show the two rising together, so they do pin down the sum.",
            ),
        ],
    ),
    Function(
        name="fit_plane",
        answer="""
            def fit_plane(X, y):
                means, spreads = X.mean(axis=0), X.std(axis=0)
                spreads[np.ptp(X, axis=0) == 0] = 1  # a constant column has no spread to divide by
                w_z = np.linalg.lstsq((X - means) / spreads, y - y.mean())[0]
                w = w_z / spreads
                b = y.mean() - means @ w
                return w, b
        """,
        cases=tables_with_bad_scales,
        mistakes=[
            Mistake(
                "not_standardised",
                "This is right on easy data, but it loses a column that is tiny beside another. "
                "Standardise before you solve.",
                Edit(
                    "(X - means) / spreads, y - y.mean())[0]",
                    "X - means, y - y.mean(), 1e-6)[0] * spreads",
                ),
            ),
            Mistake(
                "whole_result",
                "`lstsq` returns four things. The weights are the first: add `[0]`.",
                Raises(ValueError, Edit("[0]\n", "\n")),
            ),
            Mistake(
                "not_converted",
                "Those weights are per standard deviation. Convert them back to X's own units.",
                Edit("return w, b", "return w_z, y.mean()"),
                Edit("return w, b", "return w_z, b"),
                Edit("w_z / spreads", "w_z"),
            ),
            Mistake(
                "intercept_not_converted",
                "The weights are right. The intercept must put the plane through the mean point.",
                "(right[0], y.mean())",
                "(right[0], 0)",
                Edit("means @ w", "means @ w_z"),
                Edit("- means @", "+ means @"),
            ),
            Mistake(
                "multiplied",
                "To convert a weight back, divide it by its column's spread.",
                Edit("w_z / spreads", "w_z * spreads"),
            ),
            Mistake(
                "whole_table_mean",
                "Each column needs its own mean. Pass `axis=0`.",
                Edit("X.mean(axis=0)", "np.full(X.shape[1], X.mean())"),
            ),
            Mistake("no_ones", NO_ONES, f"({THROUGH_ZERO}, 0)", Edit("(X - means)", "X")),
            Mistake("star_for_at", STAR_FOR_AT, Edit("@", "*")),
            Mistake("order", ORDER, "right[::-1]"),
            Mistake("one_array", ONE_ARRAY, "np.append(*right)", "np.append(*right[::-1])"),
        ],
        hints=[
            "Follow the three steps in order. `(X - means) / spreads` works column by column.",
            "With `w_z` from `lstsq`, the weights are `w_z / spreads`. Then b is "
            "`y.mean() - means @ w`.",
        ],
        why="Centring removes the need for a column of ones, and scaling puts the columns on an "
        "equal footing. The line with `np.ptp` (largest minus smallest) is an extra: it gives a "
        "constant column a weight of 0.",
    ),
]
