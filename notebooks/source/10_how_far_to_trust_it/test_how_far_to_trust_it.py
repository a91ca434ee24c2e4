"""The figures that this lesson teaches, as its own code computes them."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

from course_utils import check
from course_utils.catalog import find_question
from course_utils.explorers import explorer_module
from tests.support.course import solved_run, variables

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


@pytest.mark.parametrize(
    "method",
    ["inverted_cdf", "averaged_inverted_cdf", "closest_observation", "interpolated_inverted_cdf"]
    + ["hazen", "weibull", "linear", "median_unbiased", "normal_unbiased"]
    + ["lower", "higher", "midpoint", "nearest"],
)
def test_every_percentile_convention_is_accepted(method):
    ends = np.percentile(variables("how_far_to_trust_it")["resampled"], [5, 95], method=method)
    assert check("bootstrap_interval", ends)
    assert check("bootstrap_interval", tuple(ends.round(2)))


def test_counting_along_the_sorted_slopes_is_accepted_and_other_shares_are_described():
    ranked = np.sort(variables("how_far_to_trust_it")["resampled"])
    for ranks in ([50, 950], [49, 949], [50, 949], [49, 950], [50, -50]):
        assert check("bootstrap_interval", ranked[ranks])
    for percents in ([4, 96], [6, 94], [5, 96], [1, 99]):
        result = check("bootstrap_interval", np.percentile(ranked, percents))
        assert f"leaves out {percents[0]}.0% of the slopes below" in result.message


def test_a_bootstrap_of_r_passes_with_any_seed():
    v = variables("how_far_to_trust_it")
    for seed in range(100):
        rows = np.random.default_rng(seed).integers(len(v["hours"]), size=(1000, len(v["hours"])))
        x, y = (stats.zscore(v[name][rows], axis=1) for name in ("hours", "mark"))
        assert check("bootstrap_a_correlation", (x * y).mean(axis=1).std())


def test_the_bakers_ends_agree_with_statsmodels():
    v = variables("how_far_to_trust_it")
    fit = sm.OLS(v["minutes"], sm.add_constant(v["loaves"])).fit()
    ends = fit.get_prediction([[1, v["order"]]]).summary_frame()
    assert check("two_promises", (ends["obs_ci_upper"], ends["mean_ci_upper"]))
