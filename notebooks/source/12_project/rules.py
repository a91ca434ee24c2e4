"""The rules that judge the project's split and its model."""

from functools import cache
from typing import Any

import numpy as np

from course_utils.checking.errors import explain_error
from course_utils.checking.observe import observe
from course_utils.checking.plain import has_blank, numbers
from course_utils.checking.result import Result, incorrect, not_attempted
from course_utils.data import data_path

SCORE_TO_BEAT = 200_000


@cache
def _sales() -> Any:
    import pandas as pd

    return pd.read_csv(data_path("king_county.csv"))


def judge_split(answer: Any) -> str | None:
    is_pair = isinstance(answer, tuple | list) and len(answer) == 2
    if not is_pair or not all("house" in getattr(part, "columns", ()) for part in answer):
        return "not_two_tables"
    train, test = (part["house"].to_numpy() for part in answer)
    if np.isin(train, test).any():
        return "house_on_both_sides"
    together, sales = np.sort(np.r_[train, test]), _sales()
    # The milestone before this one allows the row with 33 bedrooms to be left out.
    wholes = (sales, sales[sales["bedrooms"] < 33])
    if not any(np.array_equal(together, np.sort(whole["house"])) for whole in wholes):
        return "rows_lost"
    return None if 0.1 <= len(test) / len(together) <= 0.35 else "test_share"


def judge_model(fit_and_predict: Any) -> str | Result:
    """Run the learner's whole method on the course's split. It never receives the test prices."""
    sales = _sales()
    train, test = sales[sales["house"] % 5 != 0], sales[sales["house"] % 5 == 0]
    new, actual = test.drop(columns="price"), test["price"].to_numpy()
    outcome = observe(fit_and_predict, (train, new))
    if has_blank(outcome.value):
        return not_attempted()
    if outcome.error:
        return "needs_test_prices" if "'price'" in outcome.error else explain_error(outcome)
    predicted = numbers(outcome.value)
    if predicted is None or predicted.shape != actual.shape or not np.isfinite(predicted).all():
        return "not_one_price_each"
    if np.max(predicted) < 30:
        return "still_a_log"
    if not _learns_from(train, fit_and_predict, new, predicted):
        return "fitted_elsewhere"

    def rmse(guess: Any) -> float:
        return float(np.sqrt(np.mean((actual - guess) ** 2)))

    by_area = np.polyval(np.polyfit(train["sqft_living"], train["price"], 1), new["sqft_living"])
    scores = (
        f"RMSE on {len(test):,} held-out sales:\n"
        f"  the mean     ${rmse(train['price'].mean()):,.0f}\n"
        f"  area alone   ${rmse(by_area):,.0f}\n"
        f"  your model   ${rmse(predicted):,.0f}"
    )
    if rmse(predicted) < SCORE_TO_BEAT:
        return Result("correct", f"You beat ${SCORE_TO_BEAT:,}.", evidence=scores)
    advice = f"Your method runs, but the score to beat is ${SCORE_TO_BEAT:,}. "
    squares = (actual - predicted) ** 2
    if squares.max() > 0.2 * squares.sum() and predicted[squares.argmax()] > actual.max():
        advice += (
            f"One house makes {squares.max() / squares.sum():.0%} of your squared error: you price "
            f"it at ${predicted[squares.argmax()]:,.0f}. If you log the price, log the area too."
        )
    else:
        advice += (
            "Does it use the zip code as a category, and the grade, view and waterfront? Compare "
            "your ideas by cross-validation."
        )
    return incorrect("score_not_beaten", advice, scores)


def _learns_from(train: Any, fit_and_predict: Any, new: Any, predicted: np.ndarray) -> bool:
    """A model of `train` alone doubles its prices when those in `train` are doubled."""
    doubled = numbers(observe(fit_and_predict, (train.assign(price=train["price"] * 2), new)).value)
    return doubled is not None and abs(float(np.median(doubled / predicted)) - 2) < 0.05
