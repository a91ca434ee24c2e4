"""The figures that this lesson teaches, as its own code computes them."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from matplotlib.figure import Figure
from pytest import approx
from sklearn.linear_model import QuantileRegressor

from course_utils import check, data_path
from course_utils.catalog import find_exercise, find_lesson, find_question
from course_utils.explorers import explorer_module
from tests.support.course import solved_run, variables

outlier = explorer_module("outlier")
content = find_lesson("when_the_line_misleads").module("exercises")

# Mutations that leave an answer right. The check looks at the dots, not at the guide line.
STILL_RIGHT = {"draw_braking_residuals": {f"ax.axhline({y}, color='C1')" for y in (1, -1)}}

SHOP = content.CUSTOMERS.shop
AGE, VISITS = SHOP["age"], SHOP[["visits"]]
HONEST_MENDS = {
    "cubic": VISITS.assign(a=AGE, b=AGE**2, c=AGE**3),
    "high powers": VISITS.assign(**{f"p{k}": AGE**k for k in range(1, 8)}),
    "a peak by eye": VISITS.assign(a=(AGE - 46) ** 2),
    "centred on the mean": VISITS.assign(a=(AGE - AGE.mean()) ** 2),
    "distance from the peak": VISITS.assign(a=abs(AGE - 45)),
    "a bend": VISITS.assign(a=AGE, b=np.maximum(AGE - 45, 0)),
    "a log": VISITS.assign(a=AGE, b=np.log(AGE)),
    "a wave": VISITS.assign(a=np.cos((AGE - 45) / 15)),
    "age bands": VISITS.join(pd.get_dummies(pd.cut(AGE, 8))),
    "each year": VISITS.join(pd.get_dummies(AGE.round())),
    "pages per visit": VISITS.assign(a=AGE, b=AGE**2, c=SHOP["pages"] / SHOP["visits"]),
    "an array with ones": np.column_stack([AGE**0, AGE**2, AGE, VISITS]),
    "standardised": VISITS.assign(a=AGE, b=AGE**2).pipe(lambda t: (t - t.mean()) / t.std()),
}


@pytest.mark.parametrize("mend", HONEST_MENDS)
def test_every_honest_mend_of_the_shop_passes(mend):
    result = check("mend_the_shops_table", HONEST_MENDS[mend])
    assert (result.status, result.mistake) == ("correct", None)


def test_the_mended_shop_and_the_fields_recover_what_was_simulated():
    mended = sm.add_constant(find_exercise("mend_the_shops_table").model)
    weight = sm.OLS(content.CUSTOMERS.spending, mended).fit().params["visits"]
    assert weight == approx(content.CUSTOMERS.per_visit, abs=0.5)
    assert find_exercise("the_fertiliser").model == approx(3 * 0.6, abs=0.1)


def test_a_residual_plot_from_another_library_in_another_style_passes():
    garage = content.GARAGE
    fit = sm.OLS(garage.bill, sm.add_constant(np.c_[garage.parts, garage.hours])).fit()
    ax = Figure().subplots()
    ax.plot(fit.fittedvalues[::-1], fit.resid[::-1], "x")
    ax.set(xlabel="Fitted", ylabel="Miss")
    assert check("draw_garage_residuals", ax)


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
