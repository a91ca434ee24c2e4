"""The figures that this lesson teaches, as its own code computes them."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import QuantileRegressor

from course_utils import data_path
from course_utils.catalog import find_question
from course_utils.explorers import explorer_module
from tests.support.course import solved_run, variables

outlier = explorer_module("outlier")


def test_the_lesson_prints_its_figures():
    figures = [
        "I    w = 0.500   b = 3.00",
        "II   w = 0.500   b = 3.00",
        "III  w = 0.500   b = 3.00",
        "IV   w = 0.500   b = 3.00",
        "-0.085 mm",
    ]
    assert [
        text for text in figures if text not in solved_run("when_the_line_misleads").printed
    ] == []


def test_real_data_are_whole():
    sales = pd.read_csv(data_path("king_county.csv"))
    assert (len(sales), sum(sales["bedrooms"] == 33)) == (21_613, 1)
    assert not {"id", "lat", "long"} & set(sales.columns)
    assert (
        variables("when_the_line_misleads")["anscombe"]
        .query("dataset == 'I' and x == 7")["y"]
        .item()
        == 4.82
    )
    slopes = [
        np.polyfit(birds["bill_length_mm"], birds["bill_depth_mm"], 1)[0]
        for _, birds in variables("when_the_line_misleads")["penguins"].groupby("species")
    ]
    assert slopes == approx([0.179, 0.222, 0.205], abs=5e-4)


def test_the_quiz_quotes_the_computed_result():
    assert (
        f"{variables('when_the_line_misleads')['score']:.2f}"
        in find_question("what_r_squared_hides").ask
    )


@pytest.mark.parametrize("point", [(5, 30), (12, 0), (25, 2)])
def test_the_explorers_robust_line_is_the_librarys(point):
    x, y = np.append(outlier.X, point[0]), np.append(outlier.Y, point[1])
    library = QuantileRegressor(alpha=0).fit(x[:, None], y).predict(x[:, None])
    ours = np.polyval(outlier.least_absolute_line(x, y), x)
    assert abs(y - ours).sum() == approx(abs(y - library).sum())
