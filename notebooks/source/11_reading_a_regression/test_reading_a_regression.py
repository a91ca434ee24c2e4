"""The figures that this lesson teaches, against independent fits."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats

from course_utils.explorers import explorer_module
from tests.support.course import solved_run, variables

significance = explorer_module("significance")


@pytest.fixture
def v():
    return variables("reading_a_regression")


def test_the_job_training_figures_are_the_published_ones():
    figures = ["445 people, of whom 185", "+1,794  (551 to 3,038)", "+1,643"]
    figures += ["15992 people", "-8,498", "+141"]
    printed = solved_run("reading_a_regression").printed
    assert [text for text in figures if text not in printed] == []


def test_robust_errors_change_no_conclusion_about_the_training(v):
    for others in ("", " + age + education + earned_74 + earned_75"):
        for name in ("experiment", "observed"):
            model = smf.ols("earned_78 ~ trained" + others, v[name])
            usual, robust = (model.fit(cov_type=kind) for kind in ("nonrobust", "HC3"))
            assert (usual.pvalues["trained"] < 0.05) == (robust.pvalues["trained"] < 0.05)
            if name == "experiment":
                assert 1 < robust.bse["trained"] / usual.bse["trained"] < 1.1
            elif others:
                assert robust.conf_int().loc["trained", 1] < 1643


def test_the_interaction_gives_each_species_its_own_line(v):
    for species, birds in v["penguins"].groupby("species"):
        slope = v["bills"].params["length"] + v["bills"].params.get(
            f"length:species[T.{species}]", 0
        )
        assert slope == approx(np.polyfit(birds["length"], birds["depth"], 1)[0])


def test_robust_errors_agree_with_the_sandwich_formula(v):
    X, misses = v["county"].exog, v["usual"].resid.to_numpy()
    pull = np.linalg.pinv(X)
    leverage = np.sum(X * pull.T, axis=1)
    assert v["robust"].bse.to_numpy() == approx(np.sqrt(pull**2 @ (misses / (1 - leverage)) ** 2))


def test_the_simulations_intervals_hold_their_truths(v):
    for fit, truths in [
        ("rents", {"area": 9, "balcony": 40, "door": 0, "C(district)[T.Harbour]": -120}),
        ("pay_fit", {"degree": 4000}),
        ("card_fit", {"card": 150}),
    ]:
        for term, truth in truths.items():
            low, high = v[fit].conf_int().loc[term]
            assert low < truth < high


def test_the_couriers_table_supports_what_the_exercise_says(v):
    low, high, p = (v["report"][column] for column in ("[0.025", "0.975]", "P>|t|"))
    assert low["rain"] < 0 < 3 < high["rain"]
    assert 0 < low["parcels"] < high["parcels"] < 3
    assert -3 < low["floors"] < 0 < high["floors"] < 3
    assert p["parcels"] < p["C(vehicle)[T.van]"]


@pytest.mark.parametrize("flats", significance.T)
def test_the_explorers_studies_are_t_tests(flats):
    assert significance.T[flats] == approx(stats.t.ppf(0.975, flats - 2))
    misses, errors = significance.luck(flats)
    assert errors.mean() == approx(2 * significance.NOISE / np.sqrt(flats), rel=0.03)
    assert np.mean(abs(misses) > significance.T[flats] * errors) == approx(0.05, abs=0.025)
