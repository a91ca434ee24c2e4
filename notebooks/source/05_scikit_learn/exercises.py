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
from course_utils.checking.cases import scatters, targets_and_predictions

from ..common.examples import HOUSES, LIBRARY, SALES_BY_AREA

COUNTY_LINE = Value(
    name="county_line",
    given=SALES_BY_AREA + LIBRARY,
    answer="""
        my_X = sales["sqft_living"].to_numpy().reshape(-1, 1)
        my_model = LinearRegression().fit(my_X, sales["price"])
        my_w = my_model.coef_[0]
        my_b = my_model.intercept_
    """,
    defines="my_w, my_b",
    also_right=["(my_w, round(my_b))"],
    decimals=2,
    mistakes=[
        Mistake("order", "The two are swapped. The slope is in `coef_`.", "right[::-1]"),
        Mistake(
            "x_and_y_swapped",
            "That line predicts area from price. `fit` takes the feature first, then the target.",
            'tuple(np.polyfit(sales["price"], sales["sqft_living"], 1))',
        ),
        Mistake(
            "wrong_column",
            "That line uses another area. The living area is `sqft_living`.",
            *(
                f'tuple(np.polyfit(sales["sqft_{part}"], sales["price"], 1))'
                for part in ("lot", "above")
            ),
        ),
        Mistake(
            "old_model",
            "That is the line for the simulated houses. Fit a new model to `sales`.",
            'tuple(np.polyfit(*pd.read_csv(data_path("houses.csv")).to_numpy().T, 1))',
        ),
    ],
    hints=[
        "Follow the same steps as for `houses`: take the column, reshape it, and fit.",
        'The feature is `sales["sqft_living"].to_numpy().reshape(-1, 1)`, and the target is '
        '`sales["price"]`.',
    ],
    why="Only the table and the names of its columns have changed. The same few lines fit five "
    "houses or twenty thousand.",
)

ITEMS: Items = [
    Value(
        name="mean_per_foot",
        given=HOUSES,
        answer='mean_per_foot = (houses["Price"] / houses["Size"]).mean()',
        decimals=2,
        mistakes=[
            Mistake(
                "ratio_of_means",
                "That is the mean price over the mean size. Divide house by house first, and "
                "then take the mean.",
                'houses["Price"].mean() / houses["Size"].mean()',
            ),
            Mistake(
                "upside_down",
                "That is square feet per dollar. Divide the price by the size.",
                '(houses["Size"] / houses["Price"]).mean()',
            ),
            Mistake(
                "no_mean", "That is a value for each house. Take the mean.", Edit(".mean()", "")
            ),
            Mistake("sum", "That is the total. Take the mean.", Edit("mean()", "sum()")),
        ],
        hints=[
            "Columns divide just as arrays do, row by row.",
            '`houses["Price"] / houses["Size"]` has one value for each house. Take its mean.',
        ],
        why="Dividing one column by another gives a new column, and `.mean()` turns that into one "
        "number.",
    ),
    Choice(
        name="shape_of_features",
        ask="You have the size, age and number of rooms of 200 houses. What shape does "
        "scikit-learn expect X to have?",
        options=[
            wrong("(3, 200)", "That would be read as 3 houses with 200 features each."),
            wrong("(600, 1)", "That would be read as 600 houses with one feature each."),
            right("(200, 3)", "There is a row for each house, and a column for each feature."),
            wrong("(200, 4)", "The price is not a column of X. It goes in y."),
        ],
    ),
    Function(
        name="library_line",
        given=LIBRARY,
        answer="""
            def library_line(x, y):
                model = LinearRegression()
                model.fit(x.reshape(-1, 1), y)
                return model.coef_[0], model.intercept_
        """,
        cases=scatters,
        mistakes=[
            Mistake(
                "one_dimensional_x",
                "scikit-learn was given x with shape (n,). It needs a table, with a row for each "
                "point and one column.",
                Raises(ValueError, Edit(".reshape(-1, 1)", "")),
            ),
            Mistake(
                "one_row",
                "Your X is one row, which reads as one house with n features. Make it one column.",
                Raises(ValueError, Edit("(-1, 1)", "(1, -1)")),
            ),
            Mistake(
                "not_fitted",
                "The model has no slope until it has seen the data. Call its `fit` first.",
                Raises(AttributeError, Edit("model.fit(x.reshape(-1, 1), y)", "pass")),
            ),
            Mistake(
                "no_underscore",
                "The names of learned values end with an underscore.",
                Raises(AttributeError, Edit("coef_", "coef")),
                Raises(AttributeError, Edit("intercept_", "intercept")),
            ),
            Mistake(
                "no_brackets",
                "Make a model by calling the class, with brackets: `LinearRegression()`.",
                Raises(AttributeError, Edit("LinearRegression()", "LinearRegression")),
            ),
            Mistake(
                "x_and_y_swapped",
                "Your line predicts x from y. `fit` takes the feature first, then the target.",
                "library_line(y, x)",
            ),
            Mistake("order", "Both numbers are right. Return the slope first.", "right[::-1]"),
        ],
        hints=[
            "Make a model, fit it, and read off its two learned values.",
            "Fit with `x.reshape(-1, 1)` and `y`. The slope is `model.coef_[0]`.",
        ],
        why="`reshape(-1, 1)` turns n values into n rows of one feature. `coef_` holds a slope "
        "for each feature, so ours is the first and only one.",
    ),
    Choice(
        name="estimate_and_truth",
        ask="The fitted line is not quite the line that made the data. Why not?",
        options=[
            wrong(
                "The library stopped before it reached the bottom.",
                "It solves for the bottom directly. No line has a lower loss on these houses.",
            ),
            right(
                "The noise in these houses happened to shift it.",
                "The fit follows the sample. Another thousand houses would shift it another way.",
            ),
            wrong(
                "Rounding errors built up over a thousand rows.",
                "Rounding affects about the sixteenth digit. This gap is far larger.",
            ),
            wrong(
                "The sizes were not standardised before fitting.",
                "Standardising helps descent. It does not change which line is best.",
            ),
        ],
    ),
    Choice(
        name="formula_or_descent",
        ask="For which job would you choose gradient descent over `LinearRegression`?",
        options=[
            wrong(
                "A line through 500 very noisy points",
                "Noise changes the best line, but the formula still finds it.",
            ),
            wrong(
                "A line that must be right to eight digits",
                "Descent can only get close to what the formula gives at once.",
            ),
            wrong(
                "A line whose x values run into millions",
                "That troubles descent. The centred formula is not bothered.",
            ),
            right(
                "A line through more rows than memory holds",
                "Descent can add up its gradient a piece of the data at a time.",
            ),
        ],
    ),
    Numeric(
        name="r_squared_by_hand",
        ask="Predicting the mean gives an MSE of 50. Your line gives an MSE of 10. What is R²?",
        answer=1 - 10 / 50,
        why="The line leaves 10/50 of the baseline's squared error, so it removes the rest.",
        slips={
            10 / 50: "That is the share of the error that is left. R² is the share removed.",
            1 - 50 / 10: "The fraction is upside down. The baseline goes underneath.",
            80: "Right as a percentage. Give it as a fraction of 1.",
        },
    ),
    Function(
        name="r_squared",
        answer="""
            def r_squared(y, y_pred):
                model_mse = np.mean((y - y_pred) ** 2)
                baseline_mse = np.mean((y - np.mean(y)) ** 2)
                return 1 - model_mse / baseline_mse
        """,
        cases=targets_and_predictions,
        mistakes=[
            Mistake(
                "arguments_swapped",
                "Your baseline measures the spread of the predictions. It should measure the "
                "spread of the real values, y.",
                "r_squared(y_pred, y)",
            ),
            Mistake(
                "one_minus",
                "That is the share of the error that is left. R² is the share that is removed.",
                "1 - right",
            ),
            Mistake(
                "upside_down",
                "The fraction is upside down. The baseline's error goes underneath.",
                "1 - 1 / (1 - right)",
            ),
            Mistake(
                "only_for_the_fitted_line",
                "That formula equals R² only for the least-squares line on its own data. Compare "
                "the two mean squared errors, which works for any predictions.",
                "np.corrcoef(y, y_pred)[0, 1] ** 2",
                "np.sum((y_pred - y.mean()) ** 2) / np.sum((y - y.mean()) ** 2)",
                "1 - np.var(y - y_pred) / np.var(y)",
            ),
            Mistake(
                "wrong_baseline",
                "The baseline predicts the mean of y for every point.",
                Edit("np.mean(y))", "np.mean(y_pred))"),
                Edit("(y - np.mean(y))", "y"),
                Edit("(y - np.mean(y))", "(y_pred - np.mean(y))"),
            ),
            Mistake(
                "sum_and_mean_mixed",
                "The two errors are on different scales. Use means for both, or sums for both.",
                "1 - (1 - right) * len(y)",
                "1 - (1 - right) / len(y)",
                "1 - (1 - right) * (len(y) - 1) / len(y)",
            ),
            Mistake("root", "Compare the MSEs, not their roots.", "1 - np.sqrt(1 - right)"),
            Mistake(
                "missing_brackets",
                "Divide the two errors first, and then take the result from 1.",
                Edit("1 - model_mse", "(1 - model_mse)"),
            ),
            Mistake(
                "never_negative",
                "R² can be below zero, for predictions that are worse than the mean. Keep it so.",
                "max(right, 0)",
                "abs(right)",
            ),
        ],
        hints=[
            "Work out two MSEs: one for `y_pred`, and one for predicting `np.mean(y)` every time.",
            "The baseline's is `np.mean((y - np.mean(y)) ** 2)`. It goes under the other.",
        ],
        why="The fraction is the share of the baseline's squared error that is left. One minus "
        "that is the share removed. It is negative when the predictions are worse than the mean.",
    ),
    COUNTY_LINE,
    Value(
        name="county_rmse",
        uses=[COUNTY_LINE],
        answer="""
            my_predictions = my_w * sales["sqft_living"] + my_b
            my_rmse = np.sqrt(np.mean((sales["price"] - my_predictions) ** 2))
        """,
        decimals=0,
        mistakes=[
            Mistake("no_root", "That is the MSE, in dollars squared. Take its root.", "right**2"),
            Mistake(
                "absolute",
                "That is the mean absolute error. Square, take the mean, and only then the root.",
                'np.mean(np.abs(sales["price"] - my_predictions))',
            ),
            Mistake("sum", "Take the mean of the squares, not their sum.", Edit("mean", "sum")),
            Mistake(
                "baseline",
                "That is the RMSE of predicting the mean price. Use the line's predictions.",
                'np.std(sales["price"])',
                'sales["price"].std()',
            ),
        ],
        hints=[
            "Make a prediction for every sale. Then: residuals, squares, mean, root.",
            'The predictions are `my_w * sales["sqft_living"] + my_b`.',
        ],
        why="The root puts the error back into dollars, where it can be compared with a price.",
    ),
    Choice(
        name="reading_r_squared",
        ask="On the King County sales, R² is about 0.49. What does that say?",
        options=[
            right(
                "The line's squared error is about half that of predicting the mean.",
                "R² is the share of the baseline's squared error that the line removes.",
            ),
            wrong(
                "The line gets the price right for about half of all the houses.",
                "R² counts no hits. Hardly any prediction is exactly right.",
            ),
            wrong(
                "The line's typical miss is about half that of predicting the mean.",
                "R² compares squared errors. Halving the MSE leaves about 70% of the RMSE.",
            ),
            wrong(
                "About half of each house's price is paid for its living area.",
                "R² is about the differences between houses, not the parts of one price.",
            ),
        ],
    ),
]
