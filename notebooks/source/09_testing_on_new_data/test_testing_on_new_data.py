"""The figures that this lesson teaches, against independent fits."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.polynomial import Polynomial
from pytest import approx
from sklearn.linear_model import Ridge

from course_utils import check
from course_utils.catalog import find_exercise
from course_utils.explorers import explorer_module
from tests.support.course import variables

degree = explorer_module("degree")

# Mutations that leave an answer right. Every other one must be rejected.
STILL_RIGHT = {}


@pytest.fixture
def v():
    return variables("testing_on_new_data")


def held_out_rmse(formula, table, splits):
    target = formula.split()[0]
    misses = [
        table[target][held] - smf.ols(formula, table[fitted]).fit().predict(table[held])
        for fitted, held in splits
    ]
    return np.sqrt(np.mean(pd.concat(misses) ** 2))


def test_the_overfitting_demonstration_has_full_rank_and_shares_the_explorers_data(v):
    for ours, name in zip(degree.fields(), ("x_train", "y_train", "x_test", "y_test"), strict=True):
        assert ours == approx(v[name])
    for power in degree.DEGREES:
        _, (_, rank, _, _) = Polynomial.fit(v["x_train"], v["y_train"], power, full=True)
        assert rank == power + 1


def test_grunfelds_scores_agree_with_folds_made_by_hand(v):
    firms, results = v["firms"], v["results"]
    by_firm = [(firms["firm"] != one, firms["firm"] == one) for one in set(firms["firm"])]
    years = firms["year"]
    by_time = [(years < cut, years.between(cut, cut + 3)) for cut in (1939, 1943, 1947, 1951)]
    plain = "invest ~ value + capital"
    assert results.loc["plain", "new firm"] == approx(held_out_rmse(plain, firms, by_firm))
    assert results["later years"].tolist() == approx(
        [held_out_rmse(formula, firms, by_time) for formula in (plain, plain + " + firm")]
    )
    assert v["as_sorted"].max() < 0 < 0.85 < v["shuffled"].min()


def test_the_cafes_scores_agree_with_folds_made_by_hand(v):
    cafes, formula = v["cafes"], "takings ~ " + " + ".join(v["known"])
    by_cafe = [(cafes["cafe"] != one, cafes["cafe"] == one) for one in set(cafes["cafe"])]
    by_time = [(cafes["week"] < cut, cafes["week"].between(cut, cut + 3)) for cut in (5, 9, 13)]
    assert v["ninth_cafe"] == approx(held_out_rmse(formula, cafes, by_cafe))
    assert v["weeks_ahead"] == approx(held_out_rmse(formula, cafes, by_time))


def test_a_car_priced_without_a_pipeline_gets_the_same_price(v):
    cars, new = (
        v[name].fillna({"miles": v["cars"]["miles"].median()}) for name in ("cars", "new_car")
    )
    fit = smf.ols("price ~ age + miles + fuel + C(dealer)", cars).fit()
    assert check("price_a_raw_row", fit.predict(new))


def test_ridge_by_hand_agrees_with_scikit_learn(v):
    x, y = v["x_train"], v["y_train"]
    library = Ridge(alpha=70, fit_intercept=False).fit(x[:, None], y)
    assert find_exercise("ridge_slope").model(x, y, 70) == approx(library.coef_[0])


@pytest.mark.parametrize(
    "typed", ["BCE", "e, b and c.", ["B", "C", "E"], ("C", "E", "B"), {*"BCE"}]
)
def test_letters_are_accepted_however_they_are_listed(typed):
    assert check("find_the_leaks", typed)
