import numpy as np

from course_utils.catalog import Items, number_of
from course_utils.checking import (
    Choice,
    Edit,
    Example,
    Function,
    Mistake,
    Numeric,
    Raises,
    Value,
    right,
    wrong,
)

from ..common.examples import LIBRARY, reading

STAR_FOR_AT = (
    "That is what multiplying entry by entry gives, as `*` does. A matrix product, `@`, also adds "
    "the products up."
)
NO_ONES = (
    "Those weights come from a fit that has no intercept. Check that the table you solve with has "
    "a column of ones, or is centred."
)
ORDER = "The numbers are right. Return the array of weights first, and then the intercept."
ONE_ARRAY = "The numbers are right, but in one array. Split it into the weights and the intercept."
THROUGH_ZERO = "np.linalg.lstsq(X, y)[0]"

RENTS = Example("base, per_area, harbour, centre, area = 200, 10, 90, 250, 50")
VIEWS = Example("better, worse = 4, 2")
ROUNDS = Example("""
    random = np.random.RandomState(6)
    rounds = pd.DataFrame({"km": random.randint(15, 90, 200), "stops": random.randint(8, 40, 200)})
    rounds["parcels"] = rounds["stops"] + random.randint(0, 35, 200)
    rounds["battery_left"] = (98 - 0.9 * rounds["km"] + random.normal(0, 3, 200)).round()
    rounds["depot"] = random.randint(1, 4, 200)
    work = 0.9 * rounds["km"] + 5 * rounds["stops"] + 0.8 * rounds["parcels"]
    loading = rounds["depot"].map({1: 20, 2: 48, 3: 27})
    rounds["minutes"] = (work + loading + random.normal(0, 9, 200)).round()
""")
ROUNDS_TABLE = f"import pandas as pd\n{ROUNDS}"
EXTRA = Example("stops, parcels = 5, 12")
TOMORROW = Example("depot, km, stops, parcels = 2, 40, 25, 45")
AT_DEPOT = [int(TOMORROW.depot == code) for code in (2, 3)]
SMALL_TABLE = Example("""
    X = np.array([[1000, 2], [1500, 3], [2000, 3]])  # area, bedrooms
    w = np.array([300, -50_000])
""")
SMUDGED = Example("""
    rooms = np.array([1, 3, 4, 2, 3])
    floor = np.array([2, 1, 3, 3, 4])
    residuals = np.array([25, -10, 15, -35, 5])
""")
KNOWN = list(zip(SMUDGED.rooms[:-2], SMUDGED.residuals[:-2], strict=True))
MULTIPLIERS = [[1, 1], SMUDGED.rooms[-2:].tolist()]
KNOWN_TOTAL = " + ".join(f"{miss}" for _, miss in KNOWN).replace("+ -", "- ")
KNOWN_BY_ROOMS = " + ".join(f"{miss} * {count}" for count, miss in KNOWN).replace("+ -", "- ")

ROUNDS_MODEL = """
            known = rounds[["km", "stops", "parcels", "depot"]]
            table = pd.get_dummies(known, columns=["depot"], dtype=int).drop(columns="depot_1")
            planner = LinearRegression().fit(table, rounds["minutes"])"""
DEPOT_AS_NUMBER = "The depot's code is in your model as a number. It is only a label."
NO_DEPOT = "Your model leaves out the depot."


def rounds_fit(*columns: str) -> str:
    """The code for a model of the rounds that takes some columns just as they are."""
    return f"LinearRegression().fit(rounds[{list(columns)}].to_numpy(), rounds['minutes'])"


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
    Value(
        name="area_per_bedroom",
        given=LIBRARY
        + reading("sales", "king_county.csv", "price", "sqft_living", "bedrooms")
        + 'alone = LinearRegression().fit(sales[["bedrooms"]], sales["price"])\n'
        + 'both = LinearRegression().fit(sales[["sqft_living", "bedrooms"]], sales["price"])',
        answer="extra_area = (alone.coef_[0] - both.coef_[1]) / both.coef_[0]",
        decimals=0,
        mistakes=[
            Mistake(
                "sign_lost",
                "The weight for bedrooms is negative. The extra area must make up for that loss, "
                "as well as for the gain that we see.",
                Edit("- both", "+ both"),
            ),
            Mistake(
                "one_weight_only",
                "That area accounts for only one of the two weights for bedrooms. It must bridge "
                "the whole gap between them.",
                "alone.coef_[0] / both.coef_[0]",
                "-both.coef_[1] / both.coef_[0]",
            ),
            Mistake(
                "dollars",
                "That is what the extra area is worth, in dollars. How many square feet is that?",
                "alone.coef_[0] - both.coef_[1]",
            ),
            Mistake(
                "area_per_room",
                "That shares a house's whole area among its bedrooms. We want the extra area that "
                "comes with one more.",
                'sales["sqft_living"].mean() / sales["bedrooms"].mean()',
                '(sales["sqft_living"] / sales["bedrooms"])[sales["bedrooms"] > 0].mean()',
            ),
        ],
        hints=[
            "Use the plane to price one more bedroom together with some extra area. What must the "
            "total come to?",
            "The bedroom's weight, plus the area's weight times the extra area, equals the slope "
            "for bedrooms alone. Solve for the extra area.",
        ],
        why="A slope on its own carries everything that comes along with its feature. Fit a line "
        "that predicts area from bedrooms, and its slope is exactly this number.",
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
        given=RENTS,
        answer=f"rent = {RENTS.base} + {RENTS.per_area} * {RENTS.area} "
        f"+ {RENTS.harbour} * 1 + {RENTS.centre} * 0",
        mistakes=[
            Mistake(
                "reference_price",
                "That is the rent in Hills. This flat is in another district.",
                "right - harbour",
            ),
            Mistake(
                "both_columns",
                "A flat is in one district only. The Centre column is 0 for this one.",
                "right + centre",
            ),
            Mistake("wrong_column", "That is the rent in the Centre.", "right - harbour + centre"),
            Mistake("no_intercept", "The intercept applies in every district.", "right - base"),
        ],
        hints=[
            "Which values do the Harbour and Centre columns take for this flat?",
            "Harbour is 1 and Centre is 0. Put those and the area into the formula.",
        ],
        why="The flat's own column switches on its district's weight. A flat in Hills has 0 in "
        "both, so each weight is a difference from Hills.",
    ),
    Value(
        name="price_of_a_view",
        given=LIBRARY + reading("sales", "king_county.csv", "price", "sqft_living", "view") + VIEWS,
        answer=f"""
            views = pd.get_dummies(sales[["sqft_living", "view"]], columns=["view"], dtype=int)
            views = views.drop(columns="view_{VIEWS.worse}")
            by_view = LinearRegression().fit(views, sales["price"])
            view_gap = pd.Series(by_view.coef_, index=views.columns)["view_{VIEWS.better}"]
        """,
        decimals=0,
        mistakes=[
            Mistake(
                "wrong_reference",
                f"That compares a view of {VIEWS.better} with a view of 0. Each weight is a "
                "difference from the reference.",
                Edit(f'"view_{VIEWS.worse}"', '"view_0"'),
            ),
            Mistake(
                "view_as_number",
                "That comes from a model that takes `view` as one number, which makes every step "
                "worth the same. Treat it as a category.",
                *(
                    'LinearRegression().fit(sales[["sqft_living", "view"]], sales["price"])'
                    f".coef_[1] * {steps}"
                    for steps in (1, VIEWS.better - VIEWS.worse)
                ),
            ),
            Mistake(
                "area_not_fixed",
                "That compares houses of any size, and those with better views are also larger. "
                "Hold the area fixed.",
                Edit('"sqft_living", ', ""),
            ),
            Mistake(
                "some_rows_only",
                "That comes from only the houses with those two views. Fit all of the sales.",
                Edit(
                    'fit(views, sales["price"])',
                    'fit(views, sales["price"], sales["view"].isin([better, worse]) * 1.0)',
                ),
            ),
            Mistake("sign", "That is the worse view's price less the better one's.", "-right"),
        ],
        hints=[
            "`view` needs the same treatment as the zip code. Which grade is the handiest "
            "reference?",
            f"Make 0/1 columns, drop `view_{VIEWS.worse}`, and fit with `sqft_living`. Then one "
            "weight is the answer.",
        ],
        why="Any reference will do. With another, take one grade's weight from the other's: the "
        "reference cancels, and the gap is the same.",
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
    Value(
        name="find_the_twins",
        given=ROUNDS_TABLE,
        answer="""
            correlations = rounds.drop(columns="minutes").corr()
            one_twin, other_twin = "km", "battery_left"
            twin_r = correlations.loc[one_twin, other_twin]
        """,
        defines="one_twin, other_twin, twin_r",
        decimals=2,
        also_right=["(other_twin, one_twin, twin_r)"],
        mistakes=[
            Mistake(
                "only_positive",
                "Those two are related, but each still varies a good deal at any one value of the "
                "other. Twins can also move in opposite directions.",
                '("stops", "parcels", correlations.loc["stops", "parcels"])',
                '("parcels", "stops", correlations.loc["stops", "parcels"])',
            ),
            Mistake(
                "target_as_twin",
                "`minutes` is the target. A feature that follows it closely is a good feature. "
                "Twins are two features.",
                *(
                    f'(*["minutes", "{name}"][::{way}], rounds.corr().loc["minutes", "{name}"])'
                    for name in ("stops", "parcels")
                    for way in (1, -1)
                ),
            ),
            Mistake(
                "sign",
                "Those are the twins. Does one rise or fall as the other rises?",
                "(one_twin, other_twin, -twin_r)",
                "(other_twin, one_twin, -twin_r)",
            ),
        ],
        hints=[
            "Make the table of correlations. Leave aside the target, and the 1s on the diagonal.",
            "In `rounds.corr().round(2)`, look for the entry furthest from 0, of either sign.",
        ],
        why="The battery runs down with distance, so either column nearly gives the other. A "
        "correlation near −1 makes twins just as one near 1 does.",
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
                "Each of your predictions holds b once for every feature. It should hold b just "
                "once.",
                "(X * w + b).sum(axis=1)",
            ),
            Mistake(
                "wrong_direction",
                "Your sum mixes different rows. Each prediction adds along one row.",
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
                "The shapes do not fit. Check that both sides of the equations start with the "
                "transpose, and print the shape of each piece.",
                Raises(ValueError, Edit("A.T", "A", everywhere=True)),
                Raises(ValueError, Edit("A.T @ A", "A @ A.T")),
                Raises(np.linalg.LinAlgError, Edit("A.T @ A, A.T @ y", "A, y")),
            ),
            Mistake(
                "wrong_end",
                "The numbers are right, but split in the wrong place. The intercept is at the same "
                "end of θ as the column of ones is in A.",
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
    Value(
        name="smudged_flats",
        given=SMUDGED,
        answer=f"""
            known_sums = np.array([{KNOWN_TOTAL}, {KNOWN_BY_ROOMS}])
            second_last, last = np.linalg.solve({MULTIPLIERS}, -known_sums)
        """,
        decimals=1,
        mistakes=[
            Mistake("swapped", "The two residuals have changed places.", "right[::-1]"),
            Mistake(
                "sign",
                "Both signs are wrong. The missing terms must cancel the known ones, not equal "
                "them.",
                "(-second_last, -last)",
            ),
            Mistake(
                "one_condition",
                "Those make the residuals add up to zero, but many pairs do. Each feature brings a "
                "condition too.",
                "((second_last + last) / 2, (second_last + last) / 2)",
                "(second_last + last, 0)",
                "(0, second_last + last)",
            ),
        ],
        hints=[
            "Which sums are zero for any least-squares fit? Two of them give you two equations.",
            "The residuals add up to zero. So do rooms times residual. Call the missing ones u and "
            "v, and write out both sums.",
        ],
        why="The normal equations make the residuals add up to zero, alone and when multiplied by "
        "any feature. Two of those conditions fix two unknowns. The third, for the floor, is a "
        "check on your answer.",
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
                "Check that the table you solve with is standardised.",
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
                "Those weights are per standard deviation. Check that you convert them back with "
                "the spreads that X had before it was standardised.",
                Edit("return w, b", "return w_z, y.mean()"),
                Edit("return w, b", "return w_z, b"),
                Edit("w_z / spreads", "w_z"),
            ),
            Mistake(
                "intercept_not_converted",
                "The weights are right. The intercept must put the plane through the mean point, "
                "so check that it uses the final weights and the means from before any centring.",
                "(right[0], y.mean())",
                "(right[0], 0)",
                Edit("means @ w", "means @ w_z"),
                Edit("- means @", "+ means @"),
            ),
            Mistake(
                "multiplied",
                "Each weight is the right one times its column's spread squared. Check which way "
                "each conversion goes.",
                Edit("w_z / spreads", "w_z * spreads"),
            ),
            Mistake(
                "whole_table_mean",
                "That comes from one mean for the whole table. Each column needs its own, as "
                "`axis=0` gives.",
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
    Choice(
        name="rescaled_column",
        ask="You change the area column from square feet to thousands of square feet, and fit the "
        "plane again. What changes?",
        options=[
            wrong(
                "The area's weight becomes 1,000 times smaller.",
                "One unit is now a much larger area, so it is worth more, not less.",
            ),
            wrong(
                "Every weight changes, and so does the intercept.",
                "The area's own weight absorbs the whole change.",
            ),
            wrong(
                "The area counts for less, so the fit gets worse.",
                "The column holds the same information. The predictions are just as they were.",
            ),
            right(
                "The area's weight becomes 1,000 times as large.",
                "Weight times feature stays the same, and so does everything else. That is why "
                "we are free to standardise.",
            ),
        ],
    ),
    Value(
        name="compare_two_rounds",
        given=LIBRARY + ROUNDS_TABLE + EXTRA,
        answer=f"""{ROUNDS_MODEL}
            longer_by = {EXTRA.stops} * planner.coef_[1] + {EXTRA.parcels} * planner.coef_[2]
        """,
        decimals=1,
        mistakes=[
            Mistake(
                "one_feature",
                "The rounds differ in two features, and that counts only one of them.",
                "stops * planner.coef_[1]",
                "parcels * planner.coef_[2]",
            ),
            Mistake(
                "intercept_added",
                "Both rounds have the intercept, so it cancels in their difference.",
                "right + planner.intercept_",
            ),
            Mistake(
                "separate_lines",
                "That comes from separate lines for stops and parcels. Each of those slopes "
                "already carries some of the other, so it is counted twice. Use one model.",
                f"stops * {rounds_fit('stops')}.coef_[0] "
                f"+ parcels * {rounds_fit('parcels')}.coef_[0]",
            ),
            Mistake(
                "depot_as_number",
                DEPOT_AS_NUMBER,
                f"{rounds_fit('km', 'stops', 'parcels', 'depot')}.coef_[1:3] @ [stops, parcels]",
            ),
            Mistake(
                "no_depot",
                NO_DEPOT,
                f"{rounds_fit('km', 'stops', 'parcels')}.coef_[1:3] @ [stops, parcels]",
            ),
        ],
        hints=[
            "Which of the four features is a category? Prepare it, then fit one model to them all.",
            "Whatever is the same in both rounds cancels. Multiply each difference by its "
            "feature's weight, and add.",
        ],
        why="A weight is for one unit of one feature. When several features differ, each adds its "
        "own weight times its own difference.",
    ),
    Value(
        name="plan_a_round",
        given=LIBRARY + ROUNDS_TABLE + TOMORROW + Example(ROUNDS_MODEL),
        answer=f"""
            row = {[TOMORROW.km, TOMORROW.stops, TOMORROW.parcels, *AT_DEPOT]}
            planned_minutes = planner.predict(pd.DataFrame([row], columns=table.columns))[0]
        """,
        decimals=1,
        mistakes=[
            Mistake(
                "depot_as_number",
                DEPOT_AS_NUMBER,
                f"{rounds_fit('km', 'stops', 'parcels', 'depot')}"
                ".predict([[km, stops, parcels, depot]])[0]",
            ),
            Mistake(
                "no_depot",
                NO_DEPOT,
                f"{rounds_fit('km', 'stops', 'parcels')}.predict([[km, stops, parcels]])[0]",
            ),
            Mistake(
                "other_depot",
                "That is the time from another depot. Check which 0/1 column is which.",
                *(
                    f"planner.intercept_ + planner.coef_ @ [*row[:3], *{flags}]"
                    for flags in ([0, 0], [1, 0], [0, 1])
                    if flags != AT_DEPOT
                ),
            ),
            Mistake(
                "code_in_the_column",
                "That counts the depot's weight more than once. Its own column holds 1, not the "
                "depot's code.",
                "right + planner.coef_[3:] @ row[3:] * (depot - 1)",
            ),
            Mistake("no_intercept", "The intercept is missing.", "right - planner.intercept_"),
        ],
        hints=[
            "Describe the new round with the same columns as your model's table, in their order.",
            "Its own depot's column is 1, and any other depot's is 0. Put the row in a DataFrame, "
            "and call `predict`.",
        ],
        why="A new row goes through the same preparation as the table. The depots' times are not "
        "in the order of their codes, so one weight for the code would miss badly.",
    ),
]
