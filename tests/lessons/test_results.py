"""The figures that the course teaches, as the lessons' own code computes them."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.polynomial import Polynomial
from pytest import approx
from sklearn.linear_model import QuantileRegressor

from course_utils import data_path
from course_utils.catalog import find_exercise, find_question
from course_utils.explorers import degree, explorer_names, intervals, open_explorer, outlier
from course_utils.explorers.twin_features import fits
from tests.support.course import every_lesson, solved_run

PRINTED = {
    "01": [
        "w = 1.50, b = 0.67", "19,645,000,000", "153.448276", "-58,540,138", "77,103.448",
        "322,620.69",
    ],
    "02": ["463,103,448.28", "92,620,689.66"],
    "03": ["Centred form: 15,345", "more than 0.1%: True", "{b: 2/3, w: 3/2}"],
    "04": [
        "w = 1.5000, b = 0.6667", "Three points  limit 0.1803",
        "limit 2.43e-07   condition number 1.46e+08", "Standardised  limit 1 ",
    ],
    "05": ["w = 153.767664", "b = 79,758.31", "280.624 × area - 43,580.743", "= 0.4929", " 0.9672"],
    "06": ["+121,716 dollars per bedroom", "-57,067 dollars per bedroom", "True\n"],
    "07": [*(f"{n:3}  w = 0.500   b = 3.00" for n in ("I", "II", "III", "IV")), "-0.085 mm"],
    "08": ["formula 1.94, bootstrap 5.5", "One 1,600 sq ft house: -"],
    "10": ["Repeat sales: 177"],
}  # fmt: skip


def lesson(number):
    return solved_run(number).variables


@pytest.mark.parametrize("number", PRINTED)
def test_lesson_prints_its_figures(number):
    assert [text for text in PRINTED[number] if text not in solved_run(number).printed] == []


def test_five_houses_and_three_points():
    v = lesson("01")
    assert (v["sum_x"], v["sum_y"], v["sum_xx"]) == (10_000, 1_920_000, 20_580_000)
    y_pred = v["w"] * v["size"] + v["b"]
    assert lesson("05")["r_squared"](v["price"], y_pred) == approx(0.9672, abs=5e-5)
    v = lesson("03")
    assert (v["x_centred"] @ v["y_centred"], sum(v["x_centred"] ** 2)) == approx((3, 2))
    points = v["points_x"], v["points_y"]
    assert v["fit_line"](*points) == approx(lesson("05")["library_line"](*points))
    assert np.polyval(v["fit_line"](*points), 4) == approx(6.67, abs=0.005)


def test_the_simulated_houses_follow_their_recipe():
    random = np.random.RandomState(42)
    size = random.randint(500, 4000, 1000)
    price = 153.448276 * size + 77_103.448 + random.normal(0, 50_000, 1000)
    houses = pd.read_csv(data_path("houses.csv")).to_numpy()
    assert houses == approx(np.column_stack([size, price]), abs=1e-6)
    assert houses[[0, 995]].tolist() == [[3674, 701480.235685], [3677, 622883.786597]]
    for fit in lesson("05")["fits"].values():
        assert fit == approx((153.76766359, 79_758.307417), rel=1e-9)


def test_descent_is_stable_up_to_the_limit_and_no_further():
    v = lesson("04")

    def final_loss(x, y, rate):
        return v["loss"](x, y, *v["descend"](x, y, rate, 60)[-1]) / v["loss"](x, y, 0, 0)

    for x, y, limit in ((v["x"], v["y"], 0.1803), (v["size"], v["price"], 2.43e-7)):
        assert final_loss(x, y, limit * 0.99) < 1 < final_loss(x, y, limit * 1.01)
    assert final_loss(v["z"], v["price"], 0.99) < 1 < final_loss(v["z"], v["price"], 1.01)
    assert v["descend"](v["z"], v["price"], 0.5, 1)[-1] == approx((v["w_z"], v["b_z"]))
    assert (v["w_feet"], v["b_feet"]) == approx((153.448276, 77_103.448))


def test_real_data_are_whole():
    sales = pd.read_csv(data_path("king_county.csv"))
    assert (len(sales), sum(sales["bedrooms"] == 33)) == (21_613, 1)
    assert not {"id", "lat", "long"} & set(sales.columns)
    assert lesson("07")["anscombe"].query("dataset == 'I' and x == 7")["y"].item() == 4.82
    slopes = [
        np.polyfit(birds["bill_length_mm"], birds["bill_depth_mm"], 1)[0]
        for _, birds in lesson("07")["penguins"].groupby("species")
    ]
    assert slopes == approx([0.179, 0.222, 0.205], abs=5e-4)


def test_quizzes_quote_the_computed_results():
    v = lesson("05")
    assert f"{lesson('04')['b_z']:,.0f}" in find_question("scaled_intercept").ask
    score = v["county"].score(v["area"], v["sales"]["price"])
    assert f"{score:.2f}" in find_question("reading_r_squared").ask
    assert f"{lesson('07')['score']:.2f}" in find_question("what_r_squared_hides").ask
    overall = lesson("08")["by_band"].loc["all", "dollars"]
    assert f"{overall:.0%}" in find_question("right_on_average").ask


@pytest.mark.parametrize(
    ("X", "w"),
    [
        (np.arange(21.0)[:, None] ** np.arange(1, 6), np.ones(5)),
        (np.random.RandomState(0).rand(50, 3) * [1e-6, 1, 1e8], np.array([1e6, 2, 3e-8])),
        (np.random.RandomState(1).rand(50, 2) + [2000, 1e4], np.array([2.0, -1])),
    ],
    ids=["powers", "scales", "far from zero"],
)
def test_fit_plane_keeps_six_digits_on_badly_scaled_problems(X, w):
    found_w, found_b = find_exercise("fit_plane").model(X, X @ w + 1)
    assert found_w == approx(w, rel=1e-7, abs=0)
    assert found_b == approx(1, rel=1e-6)


def test_fit_plane_gives_a_constant_column_no_weight():
    X = np.column_stack([np.arange(7.0), np.full(7, 0.1)])
    w, b = find_exercise("fit_plane").model(X, 3 * X[:, 0] + 2)
    assert [*w, b] == approx([3, 0, 2])


def test_intervals_agree_with_statsmodels_and_keep_their_promise():
    v = lesson("08")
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


def test_ridge_and_logistic_regression_agree_with_scikit_learn():
    assert lesson("08")["ridge_w"] == approx(lesson("08")["ridge"].coef_)
    v = lesson("09")
    assert (v["w"], v["b"]) == approx(
        (v["logistic"].coef_[0, 0], v["logistic"].intercept_[0]), 1e-5
    )


def test_one_pair_of_species_is_separated_and_the_other_is_not():
    (figure,) = [f for f in solved_run("09").figures if "wrong side" in f.axes[0].get_title()]
    assert [axes.get_title().startswith("0 ") for axes in figure.axes] == [True, False]


def test_the_overfitting_demonstration_has_full_rank_and_shares_the_explorers_data():
    v = lesson("08")
    for ours, name in zip(degree.fields(), ("x_train", "y_train", "x_test", "y_test"), strict=True):
        assert ours == approx(v[name])
    for power in degree.DEGREES:
        _, (_, rank, _, _) = Polynomial.fit(v["x_train"], v["y_train"], power, full=True)
        assert rank == power + 1


@pytest.mark.parametrize("point", [(5, 30), (12, 0), (25, 2)])
def test_the_explorers_robust_line_is_the_librarys(point):
    x, y = np.append(outlier.X, point[0]), np.append(outlier.Y, point[1])
    library = QuantileRegressor(alpha=0).fit(x[:, None], y).predict(x[:, None])
    ours = np.polyval(outlier.least_absolute_line(x, y), x)
    assert abs(y - ours).sum() == approx(abs(y - library).sum())


def test_twin_features_swing_the_weights_and_not_the_prediction():
    apart, alike = fits(400)[1], fits(20)[1]
    assert alike[:, 0].std() > 15 * apart[:, 0].std()
    assert (alike @ [1600, 1600, 1]).std() == approx((apart @ [1600, 1600, 1]).std(), rel=0.05)


def assert_readable(figure):
    figure.draw_without_rendering()
    for axes in figure.axes:
        assert axes.get_title()
        if axes.name == "3d" or not axes.get_frame_on():
            continue
        assert axes.get_xlabel() and axes.get_ylabel()
        low, high = axes.get_xlim()
        labels = [
            t for t in axes.get_xticklabels(which="both") if low <= t.get_position()[0] <= high
        ]
        boxes = [label.get_window_extent() for label in labels if label.get_text()]
        assert all(box.count_overlaps(boxes) == 1 for box in boxes), axes.get_title()
        assert axes.xaxis.get_offset_text().get_text() == ""
        assert axes.yaxis.get_offset_text().get_text() == ""


@every_lesson
def test_figures_have_titles_labels_and_readable_ticks(number):
    assert solved_run(number).figures or number in ("00", "06")  # these two have explorers only
    for figure in solved_run(number).figures:
        assert_readable(figure)


@pytest.mark.parametrize("name", explorer_names())
def test_explorers_have_titles_labels_and_readable_ticks(name):
    assert_readable(open_explorer(name).figure)
