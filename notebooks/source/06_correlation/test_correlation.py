"""The figures that this lesson teaches, as its own code computes them."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from course_utils import check
from course_utils.catalog import find_exercise, find_lesson
from course_utils.explorers import find_explorer
from tests.support.course import solved_run, variables

content = find_lesson("correlation").module("exercises")


def test_the_lesson_prints_galtons_figures():
    figures = ["928 children", "r = 0.4588", "0.6463 × parent + 23.94", "parent = 0.3256 × child"]
    assert [text for text in figures if text not in solved_run("correlation").printed] == []


def test_the_slope_in_standard_units_is_the_librarys_correlation():
    lesson = variables("correlation")
    assert lesson["r"] == approx(stats.pearsonr(lesson["parent"], lesson["child"]).statistic)


def test_many_flat_influences_make_a_bell_and_one_does_not():
    simulated, share = variables("correlation")["simulated"], find_exercise("share_within").model
    assert [share(simulated[75], k) for k in (1, 2)] == approx([0.6827, 0.9545], abs=0.01)
    assert share(simulated[1], 2) == 1


def test_the_four_clouds_have_the_correlations_that_are_checked():
    found = [np.corrcoef(content.CLOUDS.across, up)[0, 1] for up in content.CLOUDS.clouds]
    assert found == approx(content.CLOUDS.true_r)


@pytest.mark.parametrize("guess", np.linspace(-1, 1, 9))
def test_one_guess_does_not_fit_all_four_clouds(guess):
    assert not check("guess_four_correlations", (guess,) * 4)


def test_exact_bell_figures_pass_for_the_flour():
    mean = (content.FLOUR.low + content.FLOUR.high) / 2
    spread = (content.FLOUR.high - mean) / stats.norm.ppf(0.975)
    assert check("bags_of_flour", (spread, 100 * stats.norm.cdf(content.FLOUR.label, mean, spread)))


def test_answers_from_summaries_agree_with_fits_to_simulated_people():
    feet, random = content.FEET, np.random.RandomState(0)
    z = random.multivariate_normal([0, 0], [[1, feet.r], [feet.r, 1]], 200_000).T
    height = feet.mean_height + feet.spread_height * z[0]
    foot = feet.mean_foot + feet.spread_foot * z[1]
    there = np.polyval(np.polyfit(height, foot, 1), feet.height)
    back = np.polyval(np.polyfit(foot, height, 1), there)
    assert (there, back) == approx(find_exercise("there_and_back").model, abs=0.1)


def test_every_fair_estimate_of_the_tablet_passes():
    clinic = content.CLINIC
    before, after, took = clinic.before, clinic.after, clinic.took
    high, fall = before > clinic.limit, before - after
    estimates = [clinic.effect, fall[took].mean() - fall[high & ~took].mean()]
    for rows in (~took, high & ~took, ~high):
        expected = np.polyval(np.polyfit(before[rows], after[rows], 1), before[took])
        estimates.append(np.mean(expected - after[took]))
    for rows in (high, before > 0):
        estimates.append(-np.linalg.lstsq(np.c_[took, before, before**0][rows], after[rows])[0][0])
    assert [value for value in estimates if not check("the_tablet", value)] == []


def test_stretching_the_cloud_changes_its_slope_and_not_its_correlation():
    caption = find_explorer("correlation_cloud").frame(r=0.4, stretch=2).caption
    assert caption == "The correlation is 0.40. The slope is 0.80."


@pytest.mark.parametrize("r", [0, 0.5, 1])
def test_the_two_lines_are_the_fits_in_each_direction(r):
    x, y = find_lesson("correlation").module("cloud").cloud(r, 1000)
    assert [*np.polyfit(x, y, 1), *np.polyfit(y, x, 1)] == approx([r, 0, r, 0])
