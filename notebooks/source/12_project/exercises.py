import numpy as np

from course_utils.catalog import Items
from course_utils.checking import Choice, Edit, Function, Milestone, Mistake, Value, right, wrong

from ..common.examples import LIBRARY, SALES
from .rules import judge_model, judge_split

SPLIT = SALES + 'train, test = sales[sales["house"] % 5 != 0], sales[sales["house"] % 5 == 0]\n'
PIPELINE = (
    LIBRARY
    + "from sklearn.pipeline import make_pipeline\n"
    + "from sklearn.preprocessing import StandardScaler\n"
)


def prices_and_guesses(random: np.random.RandomState) -> list[tuple[np.ndarray, np.ndarray]]:
    samples = [(np.array([100.0, 200, 400]), np.array([110.0, 160, 700]))]
    for n in (4, 9, 40):
        y = random.uniform(50, 900, n).round()
        samples.append((y, (y * random.lognormal(0, 0.3, n)).round()))
    return samples


ITEMS: Items = [
    Value(
        name="suspect_row",
        given=SALES + 'zeros = sales["house"][sales["bedrooms"] * sales["bathrooms"] == 0]',
        answer="""
            area_per_bedroom = sales["sqft_living"] / sales["bedrooms"]
            suspect_house = sales.loc[area_per_bedroom.idxmin(), "house"]
        """,
        mistakes=[
            Mistake(
                "row_not_house",
                "That is the row's label. Give the value in its `house` column.",
                "area_per_bedroom.idxmin()",
            ),
            Mistake(
                "value_not_house",
                "You have found the odd value. Which house has it?",
                'sales["bedrooms"].max()',
            ),
            Mistake(
                "large_but_possible",
                "That house is extreme, but its numbers agree with each other. Look for one "
                "whose rooms could not fit inside it.",
                *(
                    f'sales.loc[sales["{column}"].idxmax(), "house"]'
                    for column in ("price", "sqft_living", "sqft_lot")
                ),
            ),
            Mistake(
                "zeros",
                "That house's zero is probably a missing value. Look for one that is too large.",
                *(f"zeros.iloc[{i}]" for i in range(16)),
            ),
        ],
        hints=[
            "Read down the `max` column. Which value is hard to believe?",
            '`sales[sales["bedrooms"] > 10]` shows the rows. Compare bedrooms with living area.',
        ],
        why="33 bedrooms in 1,620 sq ft is almost surely a slip for 3. We cannot check, so the "
        "choices are to leave the row out or not to rely on that column. Say which you did.",
    ),
    Milestone(
        name="split_by_house",
        given=SALES,
        answer="""
            is_test = sales["house"] % 4 == 0
            my_train, my_test = sales[~is_test], sales[is_test]
        """,
        rule=judge_split,
        mistakes=[
            Mistake(
                "not_two_tables",
                "Give two DataFrames of sales, each with all of its columns.",
                "(~is_test, is_test)",
            ),
            Mistake(
                "house_on_both_sides",
                "Some houses are on both sides. Decide by the house, not by the row.",
                Edit('sales["house"]', "sales.index"),
            ),
            Mistake(
                "rows_lost",
                "Every sale should be on exactly one side. Some are missing or repeated.",
                '(my_train.drop_duplicates("house"), my_test)',
            ),
            Mistake(
                "test_share",
                "The test set, which comes second, should hold 10% to 35% of the sales.",
                "right[::-1]",
                Edit("% 4", "% 2"),
            ),
        ],
        hints=[
            "Make a True or False for each row that depends only on its `house` number.",
            '`sales["house"] % 4 == 0` is True for about a quarter of the houses. `~` reverses it.',
        ],
        why="The rule looks only at the house number, so all the sales of one house go the same "
        "way. scikit-learn's `GroupShuffleSplit` does the same job at random.",
    ),
    Value(
        name="baselines",
        given=SPLIT,
        answer="""
            mean_guess = train["price"].mean()
            area_line = np.polyfit(train["sqft_living"], train["price"], 1)
            area_guess = np.polyval(area_line, test["sqft_living"])
            mean_rmse = np.sqrt(np.mean((test["price"] - mean_guess) ** 2))
            area_rmse = np.sqrt(np.mean((test["price"] - area_guess) ** 2))
        """,
        defines="mean_rmse, area_rmse",
        decimals=0,
        mistakes=[
            Mistake(
                "fitted_on_test",
                "A baseline has seen the test prices. Learn the mean and the line from `train`.",
                *(
                    Edit(old, old.replace("train", table), everywhere=True)
                    for table in ("test", "sales")
                    for old in (
                        "train",
                        'train["price"].mean',
                        'train["sqft_living"], train["price"]',
                    )
                ),
            ),
            Mistake(
                "scored_on_train",
                "Those are errors on `train`.",
                Edit("test", "train", everywhere=True),
            ),
            Mistake(
                "no_root", "Those are MSEs. Take their roots.", Edit("np.sqrt", "", everywhere=True)
            ),
            Mistake("order", "The two are swapped. The mean's comes first.", "right[::-1]"),
        ],
        hints=[
            "Learn the mean and the line from `train`. Compare each with the prices in `test`.",
            'The first guess is `train["price"].mean()` for every house. For the second, fit with '
            "`np.polyfit` and predict with `np.polyval`.",
        ],
        why="A baseline is a model, so it follows the same rule: learn from the training set, and "
        "be scored on the test set.",
    ),
    Milestone(
        name="project_model",
        given=SPLIT + PIPELINE,
        answer="""
            def make_features(table):
                features = table[["grade", "view", "waterfront"]].copy()
                features["log_area"] = np.log(table["sqft_living"])
                features["log_lot"] = np.log(table["sqft_lot"])
                return features.join(pd.get_dummies(table["zipcode"], prefix="zip", dtype=int))


            def fit_and_predict(train, new):
                X = make_features(train).iloc[:, :-1]  # the last zip code is the reference
                model = make_pipeline(StandardScaler(), LinearRegression())
                model.fit(X, np.log(train["price"]))
                X_new = make_features(new).reindex(columns=X.columns, fill_value=0)
                return np.exp(model.predict(X_new))
        """,
        rule=judge_model,
        mistakes=[
            Mistake(
                "needs_test_prices",
                "Your code looks for a `price` column that is not there. `new` has none: its "
                "prices are what you are predicting.",
                Edit('train["price"]', 'new["price"]'),
            ),
            Mistake(
                "not_one_price_each",
                "Return one finite price for each row of `new`, in an array of shape (n,).",
                Edit("predict(X_new)", "predict(X)"),
            ),
            Mistake("still_a_log", "Those are logs of prices. Undo the log.", Edit("np.exp", "")),
            Mistake(
                "fitted_elsewhere",
                "Your predictions do not follow the prices in the `train` that is passed in. Fit "
                "inside the function, and do not use `sales` or a model fitted earlier.",
                Edit("X = make", "train = sales\n    X = make"),
            ),
            Mistake(
                "score_not_beaten",
                "The method works, but its held-out RMSE is above the score to beat.",
                Edit("iloc[:, :-1]", "iloc[:, :5]"),
            ),
        ],
        hints=[
            "Location is the largest thing that area leaves out. After that, try `grade`, `view` "
            "and `waterfront`. If you fit the log of the price, take the log of the area too.",
            "Write one function that turns a table into features, with `pd.get_dummies` for the "
            "zip code. Use it on both tables, and `reindex` the second to match the first.",
        ],
        why="The zip code brings in location. The logs turn percentages into equal steps. One "
        "function makes the features for both tables, so that they cannot differ.",
    ),
    Function(
        name="typical_percent_miss",
        answer="""
            def typical_percent_miss(y, y_pred):
                return 100 * np.median(np.abs(y - y_pred) / y)
        """,
        cases=prices_and_guesses,
        mistakes=[
            Mistake("fraction", "That is a fraction of 1. Give a percentage.", "right / 100"),
            Mistake(
                "mean",
                "That is the mean, which a few large misses pull up. Use the median.",
                Edit("median", "mean"),
            ),
            Mistake(
                "signs_kept",
                "Misses above and below are cancelling. Take their absolute values first.",
                Edit("np.abs", ""),
                Edit("np.abs", "-"),
            ),
            Mistake(
                "share_of_prediction",
                "Divide each miss by the real price, not by the prediction.",
                Edit("/ y)", "/ y_pred)"),
            ),
        ],
        hints=[
            "For each house, divide the size of the miss by the real price.",
            "Take `np.median` of `np.abs(y - y_pred) / y`, and multiply by 100.",
        ],
        why="Half of the houses are missed by less than this, and half by more. A few mansions "
        "can dominate the RMSE, but they hardly move a median.",
    ),
    Choice(
        name="what_the_score_covers",
        ask="For which job is your held-out score good evidence?",
        options=[
            wrong(
                "Pricing King County houses that are for sale today",
                "Every sale here is from 2014 or 2015. The split did not test another time.",
            ),
            wrong(
                "Deciding whether to pay for work that raises the grade",
                "That asks about a cause. The score measures only prediction.",
            ),
            right(
                "Pricing other King County sales from the same year",
                "Those houses are like the test set, in both place and time.",
            ),
            wrong(
                "Pricing houses in a nearby county in the same year",
                "The model has no weights for those zip codes, and was never tested there.",
            ),
        ],
    ),
]
