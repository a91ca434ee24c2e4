"""The figures that this lesson teaches, as its own code computes them."""

import numpy as np
import statsmodels.api as sm
from numpy.polynomial import Polynomial
from pytest import approx

from course_utils.catalog import find_question
from course_utils.explorers import explorer_module
from tests.support.course import solved_run, variables

degree = explorer_module("degree")
intervals = explorer_module("intervals")

# Mutations that leave an answer right. Every other one must be rejected.
STILL_RIGHT = {
    "standard_error": {"noise = np.sqrt(np.sum((y - (w * x + b)) ** 2) / (len(y) - 2))"},
}


def test_the_lesson_prints_its_figures():
    figures = ["formula 1.94, bootstrap 5.5", "One 1,600 sq ft house: -"]
    assert [text for text in figures if text not in solved_run("how_far_to_trust_it").printed] == []


def test_the_quiz_quotes_the_computed_result():
    overall = variables("how_far_to_trust_it")["by_band"].loc["all", "dollars"]
    assert f"{overall:.0%}" in find_question("right_on_average").ask


def test_intervals_agree_with_statsmodels_and_keep_their_promise():
    v = variables("how_far_to_trust_it")
    size, price = v["size"], v["price"]
    fit = sm.OLS(price, sm.add_constant(size)).fit()
    assert v["standard_error"](size, price) == approx(fit.bse[1])
    assert v["resampled"].std() == approx(fit.bse[1], rel=0.05)
    new = np.array([500, 1600, 4000])
    frame = fit.get_prediction(sm.add_constant(new)).summary_frame()
    centre, for_mean, for_house = v["with_margins"](size, price, new)
    assert centre + for_mean == approx(frame["mean_ci_upper"].to_numpy())
    assert centre - for_house == approx(frame["obs_ci_lower"].to_numpy())
    assert v["shares"][:2] == approx([0.95, 0.95], abs=0.015)
    low, high = intervals.slope_intervals(10, samples=20_000)
    assert v["coverage"](intervals.TRUE_SLOPE, low, high) == approx(0.95, abs=0.005)


def test_ridge_agrees_with_scikit_learn():
    assert variables("how_far_to_trust_it")["ridge_w"] == approx(
        variables("how_far_to_trust_it")["ridge"].coef_
    )


def test_the_overfitting_demonstration_has_full_rank_and_shares_the_explorers_data():
    v = variables("how_far_to_trust_it")
    for ours, name in zip(degree.fields(), ("x_train", "y_train", "x_test", "y_test"), strict=True):
        assert ours == approx(v[name])
    for power in degree.DEGREES:
        _, (_, rank, _, _) = Polynomial.fit(v["x_train"], v["y_train"], power, full=True)
        assert rank == power + 1
