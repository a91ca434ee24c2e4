import numpy as np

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
from course_utils.checking.cases import scatters

from ..common.choosing import choose_letters
from ..common.examples import LIBRARY

DAYS = Example("""
    random = np.random.RandomState(5)
    centres = {"warmth": 18, "rain": 4, "wind": 14, "cloud": 50, "humidity": 70, "pollen": 30}
    centres |= {"pressure": 100, "tide": 5, "petrol": 150, "traffic": 60}
    days = pd.DataFrame({name: random.uniform(0.2, 1.8, 40) * c for name, c in centres.items()})
    days["pressure"], days["humidity"] = random.normal(1013, 8, 40), random.uniform(40, 95, 40)
    days["hired"] = 200 + 6 * days["warmth"] - 18 * days["rain"] + random.normal(0, 30, 40)
    days = days.round().astype(int)
""")
SPLIT = Example("""
    train, test = train_test_split(days, test_size=0.2, random_state=0)
    folds = KFold(5, shuffle=True, random_state=0)
""")
CANDIDATES = Example("""
    candidates = {
        "Ada": ["warmth", "wind"],
        "Ben": ["warmth", "rain", "cloud"],
        "Cleo": list(days.columns.drop("hired")),  # every feature
    }
""")
CAFES = Example("""
    random = np.random.RandomState(3)
    cafe, week = np.divmod(random.permutation(8 * 16), 16)
    cafes = pd.DataFrame({"cafe": cafe + 1, "week": week + 1})
    cafes["seats"] = random.randint(20, 80, 8)[cafe]
    cafes["rivals"] = random.randint(0, 7, 8)[cafe]
    cafes["parking"] = random.randint(0, 30, 8)[cafe]
    cafes["adverts"] = random.randint(0, 10, len(cafes))
    luck = random.normal(0, 400, 8)[cafe] + random.normal(0, 80, len(cafes))
    cafes["takings"] = 2000 + 40 * cafes["seats"] + 30 * cafes["adverts"] + 4 * week**2
    cafes["takings"] = (cafes["takings"] + luck).round()
    known = ["seats", "rivals", "parking", "adverts"]
""")
CARS = Example("""
    random = np.random.RandomState(2)
    cars = pd.DataFrame({"age": random.randint(1, 12, 150)})
    cars["miles"] = random.gamma(3, 15_000, 150).round(-2)
    cars["fuel"] = random.choice(["diesel", "hybrid", "petrol"], 150)
    cars["dealer"] = random.choice([11, 12, 17], 150)
    premium = 2500 * (cars["fuel"] == "hybrid") + 1800 * (cars["dealer"] == 12)
    cars["price"] = 24_000 - 900 * cars["age"] - 0.06 * cars["miles"] + premium
    cars["price"] = (cars["price"] + random.normal(0, 900, 150)).round(-1)
    cars["miles"] = cars["miles"].mask(random.rand(150) < 0.15)
    new_car = pd.DataFrame({"age": [4], "miles": [np.nan], "fuel": ["hybrid"], "dealer": [12]})
""")

FOLD_TOOLS = f"""{LIBRARY}import pandas as pd
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit
from sklearn.model_selection import cross_val_score, train_test_split
"""
CV_RMSE = """
def cv_rmse(model, X, y, cv, groups=None):
    scores = cross_val_score(model, X, y, cv=cv, groups=groups, scoring="neg_mean_squared_error")
    return np.sqrt(-scores.mean())
"""
PIPELINE_TOOLS = f"""{LIBRARY}import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
"""


def on_cafes(folds: str, rows: str = "cafes") -> str:
    return f'cv_rmse(LinearRegression(), {rows}[known], {rows}["takings"], {folds})'


def mean_of_rmses(folds: str, rows: str = "cafes") -> str:
    """The other usual way to pool the folds."""
    return (
        f'-cross_val_score(LinearRegression(), {rows}[known], {rows}["takings"], cv={folds}, '
        'scoring="neg_root_mean_squared_error").mean()'
    )


def shuffled_cafes(count: int) -> list[str]:
    settings = [(count, 0), (count, 42), (5, 0)]
    return [on_cafes(f"KFold({n}, shuffle=True, random_state={seed})") for n, seed in settings]


def splits(random: np.random.RandomState) -> list[tuple[np.ndarray, ...]]:
    samples = [
        (np.array([1.0, 2, 6]), np.array([3.0, 7, 8]), np.array([3.0, 8]), np.array([2.0, 12]))
    ]
    return samples + [(x[3:], y[3:], x[:3], y[:3]) for x, y in scatters(random)[3:]]


def scatters_with_alpha(
    random: np.random.RandomState,
) -> list[tuple[np.ndarray, np.ndarray, float]]:
    alphas = (9.0, 0.5, 30.0, 0.0, 4.0)
    return [(x, y, alpha) for (x, y), alpha in zip(scatters(random), alphas, strict=True)]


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
                "Your line has seen the points meant for the test. Check the order of your "
                "parameters, and that the fit uses the training points alone.",
                Edit("(x_train, y_train, 1", "(x_test, y_test, 1"),
                Edit("(x_train, y_train, 1", "(np.r_[x_train, x_test], np.r_[y_train, y_test], 1"),
                "held_out_rmse(x_test, y_test, x_train, y_train)",
            ),
            Mistake("no_root", "That is the MSE. Take its root.", "right**2"),
            Mistake(
                "sum",
                "That is the root of the sum of the squares. The RMSE is the root of their mean.",
                Edit("mean", "sum"),
            ),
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
    Value(
        name="choose_by_folds",
        given=FOLD_TOOLS + DAYS + SPLIT + CANDIDATES,
        answer="""
            errors = {}
            for person, columns in candidates.items():
                X, y = train[columns], train["hired"]
                mses = -cross_val_score(
                    LinearRegression(), X, y, cv=folds, scoring="neg_mean_squared_error"
                )
                errors[person] = np.sqrt(mses.mean())
            best = min(errors, key=errors.get)
            best_rmse = errors[best]
        """,
        defines="best, best_rmse",
        decimals=1,
        also_right=[Edit("np.sqrt(mses.mean())", "np.sqrt(mses).mean()")],
        mistakes=[
            Mistake(
                "scored_on_train",
                "That is the error on the rows that the model was fitted to, which always favours "
                "more features. Score held-out folds.",
                Edit("mses.mean()", "np.mean((y - LinearRegression().fit(X, y).predict(X)) ** 2)"),
            ),
            Mistake(
                "test_rows_used",
                "Your folds include the test rows. Choose with `train` alone.",
                Edit('train[columns], train["hired"]', 'days[columns], days["hired"]'),
            ),
            Mistake(
                "other_folds",
                "That score comes from unshuffled folds. Check that you pass `cv=folds`, with "
                "`folds` as the lesson made it.",
                Edit("cv=folds, ", ""),
            ),
            Mistake(
                "worst_chosen",
                "That is the largest RMSE of the three. For an error, lower is better.",
                "max(errors.items(), key=lambda pair: pair[1])",
            ),
            Mistake("no_root", "That is the MSE. Take its root.", "(best, best_rmse**2)"),
        ],
        hints=[
            "Each person needs one number: the RMSE of their features on held-out folds.",
            "Loop over `candidates.items()`. For each list of columns, run `cross_val_score` on "
            "`train[columns]`, as we did for the wind, and print the RMSE.",
        ],
        why="Only warmth and rain matter in this simulation. Ada lacks the rain. Cleo has both, "
        "and the lowest training error, but her eight useless features fit noise.",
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
    Choice(
        name="huge_alpha",
        ask="Ridge's penalty leaves the intercept alone. With an enormous α, what does the model "
        "predict?",
        options=[
            right(
                "About the mean target, for every row",
                "Every weight is pushed to nearly zero, and the intercept is left to fit the mean.",
            ),
            wrong(
                "About zero, for every row",
                "The weights go to zero, but the intercept is not penalised.",
            ),
            wrong("The same as least squares does", "That is what happens when α is zero."),
            wrong(
                "Each training row's own target, almost exactly",
                "That is overfitting. A large α makes the model stiffer.",
            ),
        ],
    ),
    Function(
        name="ridge_slope",
        answer="""
            def ridge_slope(x, y, alpha):
                return np.sum(x * y) / (np.sum(x**2) + alpha)
        """,
        cases=scatters_with_alpha,
        mistakes=[
            Mistake(
                "no_penalty",
                "That is the least-squares slope: α has no effect on it. Check that the penalty's "
                "derivative reaches your formula.",
                Edit(" + alpha", ""),
            ),
            Mistake(
                "penalty_each_row",
                "Your α counts once for each row. The penalty stands outside the sum, and this "
                "loss is a sum, not a mean.",
                Edit("+ alpha", "+ len(x) * alpha"),
            ),
            Mistake(
                "sign",
                "Check the sign of α. A penalty should pull the slope towards zero.",
                Edit("+ alpha", "- alpha"),
            ),
            Mistake(
                "lost_a_two",
                "Your α is off by a factor of 2. Both terms are squares, so check that both "
                "derivatives have their 2.",
                Edit("+ alpha", "+ 2 * alpha"),
                Edit("+ alpha", "+ alpha / 2"),
            ),
            Mistake(
                "missing_brackets",
                "That is the least-squares slope plus α. Check your algebra, and that the whole "
                "bottom of your fraction is in brackets.",
                "np.sum(x * y) / np.sum(x**2) + alpha",
            ),
        ],
        hints=[
            "Differentiate each term with respect to w. The first needs the chain rule.",
            "The derivative is −2Σx(y − wx) + 2αw. Set it to zero, and gather the terms with w.",
        ],
        why="α only enlarges the bottom of the fraction, so the slope shrinks towards zero and "
        "keeps its sign. With many rows Σx² is large, and the same α matters less.",
    ),
    Choice(
        name="folds_for_the_job",
        ask="You have 30 blood tests from each of 50 people, taken in one week. Your model will "
        "be used on other people. How should you deal the folds?",
        options=[
            wrong(
                "Shuffle the tests, so that each fold is a fair mix.",
                "The model would then be scored on people whose other tests it had seen.",
            ),
            wrong(
                "Fit to the early tests, and hold out the later ones.",
                "That scores later tests of the same people, which is a different job.",
            ),
            wrong(
                "Hold out six tests from every person in each fold.",
                "Every held-out person would also be among the training rows.",
            ),
            right(
                "Put all of a person's tests into the same fold.",
                "What will be new is the person, so whole people must be held out.",
            ),
        ],
    ),
    Value(
        name="ninth_cafe",
        given=FOLD_TOOLS + CV_RMSE + CAFES,
        answer="""
            X, y = cafes[known], cafes["takings"]
            ninth_cafe = cv_rmse(LinearRegression(), X, y, GroupKFold(8), cafes["cafe"])
        """,
        decimals=0,
        also_right=[mean_of_rmses('GroupKFold(8), groups=cafes["cafe"]')],
        mistakes=[
            Mistake(
                "cafe_on_both_sides",
                "In those folds, each café is scored by a model that has seen its other weeks. "
                "The ninth café will have no such weeks.",
                *shuffled_cafes(8),
                on_cafes("8"),
                Edit('cafes["cafe"]', 'cafes["week"]'),
            ),
            Mistake(
                "other_fold_count",
                "Whole cafés are the right thing to hold out. Use eight folds, one for each.",
                Edit("(8)", "(5)"),
            ),
        ],
        hints=[
            "What will be new to the model: a week, or a café? Hold out the same kind of thing.",
            "Use `GroupKFold`, and give the café's number as the groups.",
        ],
        why="Seats, rivals and parking never change within a café, so the model can use them to "
        "recognise the cafés that it has seen. Shuffled folds reward that. A new café does not.",
    ),
    Value(
        name="weeks_ahead",
        given=FOLD_TOOLS + CV_RMSE + CAFES,
        answer="""
            dated = cafes.sort_values("week")
            X, y = dated[known], dated["takings"]
            weeks_ahead = cv_rmse(LinearRegression(), X, y, TimeSeriesSplit(3))
        """,
        decimals=0,
        also_right=[mean_of_rmses("TimeSeriesSplit(3)", "dated")],
        mistakes=[
            Mistake(
                "not_sorted_by_time",
                "`TimeSeriesSplit` takes the rows in the order that it gets them, and those that "
                "it got were not in order of time.",
                on_cafes("TimeSeriesSplit(3)"),
                Edit('"week"', '["cafe", "week"]'),
            ),
            Mistake(
                "future_in_training",
                "In those folds, later weeks help to predict earlier ones. A forecast has only "
                "the past.",
                *shuffled_cafes(3),
                on_cafes("3"),
                on_cafes("3", "dated"),
                on_cafes('GroupKFold(3), cafes["week"]'),
            ),
        ],
        hints=[
            "Now the cafés are familiar, and the weeks are new. Look at the order of the rows.",
            "Sort the table by `week`, and take both the features and the target from the sorted "
            "table. Then use `TimeSeriesSplit`.",
        ],
        why="Takings grow from week to week, and the model has no feature for that. Only folds "
        "that run forward in time show how far it falls behind.",
    ),
    choose_letters(
        name="find_the_leaks",
        variable="leaks",
        right="BCE",
        wrong={
            "A": (
                "fixed_formula",
                "A is safe. A log uses only the row's own value, and learns nothing from others.",
            ),
            "D": (
                "strong_feature",
                "D is safe. A strong feature is worth a second look, but this one is known on "
                "arrival.",
            ),
            "F": (
                "inside_the_pipeline",
                "F is safe. Inside a pipeline, the scaling is learned from training rows alone.",
            ),
        },
        hints=[
            "Picture a new patient at the door. What did the model have in testing that it lacks?",
            "Ask three things of each step. Is it known in time? Did held-out targets go into it? "
            "Does it put one patient on both sides?",
        ],
        why="Meals are counted only when the stay is over. The mean for an illness includes the "
        "held-out stays' own targets. Shuffling puts one patient on both sides, though the model "
        "is meant for new patients.",
    ),
    Choice(
        name="same_rows",
        ask="A model has a cross-validated RMSE of 57. You add a feature that has many gaps, drop "
        "the rows with a gap, and get 51. What have you learned about the feature?",
        options=[
            wrong(
                "It helps, because the held-out error fell.",
                "The rows changed too. Those that remain may simply be easier to predict.",
            ),
            right(
                "Little, because the rows scored have changed.",
                "Score both models on the same rows, for example by filling the gaps.",
            ),
            wrong(
                "It leaks, because the error fell by so much.",
                "A fall does not show a leak. That depends on when the feature is known.",
            ),
            wrong(
                "It overfits, because there are now fewer rows to fit.",
                "Overfitting would raise a held-out error, and these two cannot be compared.",
            ),
        ],
    ),
    Value(
        name="price_a_raw_row",
        given=PIPELINE_TOOLS + CARS,
        answer="""
            amounts, labels = ["age", "miles"], ["fuel", "dealer"]
            fill = SimpleImputer(strategy="median")
            encode = OneHotEncoder(drop="first", sparse_output=False)
            steps = [("numbers", fill, amounts), ("labels", encode, labels)]
            car_model = make_pipeline(ColumnTransformer(steps), LinearRegression())
            car_model.fit(cars.drop(columns="price"), cars["price"])
            car_price = car_model.predict(new_car)[0]
        """,
        decimals=0,
        mistakes=[
            Mistake(
                "code_as_number",
                "That treats the dealer's code as an amount, as if a higher code meant more of "
                "something. It is a label.",
                Edit('"miles"], ["fuel", "dealer"]', '"miles", "dealer"], ["fuel"]'),
            ),
            Mistake(
                "feature_left_out",
                "One of the four features is missing. A column that you do not list is left out.",
                Edit(', "dealer"', ""),
                Edit('"fuel", ', ""),
                Edit(', "miles"', ""),
            ),
            Mistake(
                "filled_with_mean",
                "Your gaps are filled with the mean, as `SimpleImputer` does unless told "
                "otherwise. Ask for the median.",
                Edit('strategy="median"', ""),
            ),
            Mistake(
                "filled_with_zero",
                "Your gaps are filled with 0, which says that those cars were never driven.",
                Edit('"median"', '"constant"'),
            ),
            Mistake(
                "rows_dropped",
                "That comes from a fit without the cars that have a gap. Keep them, and let the "
                "pipeline fill it.",
                Edit("car_model.fit", "cars = cars.dropna()\ncar_model.fit"),
            ),
        ],
        hints=[
            "Sort the four features into amounts and labels. Not every column of digits is an "
            "amount.",
            "Send `age` and `miles` to an imputer, and the other two to an encoder. Join that to "
            "a `LinearRegression`, fit it, and predict `new_car`.",
        ],
        why="The dealer's code is a label, so it gets 0/1 columns. The pipeline fills the new "
        "car's gap with the median that it learned from the others.",
    ),
]
