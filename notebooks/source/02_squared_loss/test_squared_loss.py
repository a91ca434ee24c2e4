"""The figures that this lesson teaches, as its own code computes them."""

import pandas as pd
from pytest import approx
from sklearn import metrics

from course_utils import data_path
from tests.support.course import solved_run, variables


def test_the_lesson_prints_its_figures():
    figures = ["463,103,448.28", "92,620,689.66"]
    assert [text for text in figures if text not in solved_run("squared_loss").printed] == []


def test_the_real_misses_agree_with_scikit_learn():
    v, sales = variables("squared_loss"), pd.read_csv(data_path("king_county.csv"))
    price, area = sales["price"], sales["sqft_living"]
    line = v["recipe_w"] * area + v["recipe_b"]
    assert v["rmse"] == approx(metrics.root_mean_squared_error(price, line))
    maes = {rate: metrics.mean_absolute_error(price, rate * area) for rate in v["rates"]}
    assert v["best_rate"] == min(maes, key=maes.get)
    assert v["true_rmse"] == approx(metrics.root_mean_squared_error(v["price"], v["valued"]))
