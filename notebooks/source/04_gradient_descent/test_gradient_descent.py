"""The figures that this lesson teaches, as its own code computes them."""

from pytest import approx

from course_utils.catalog import find_lesson, find_question
from tests.support.course import solved_run, variables


def test_the_lesson_prints_its_figures():
    figures = [
        "w = 1.5000, b = 0.6667",
        "Three points  limit 0.1803",
        "limit 2.43e-07   condition number 1.46e+08",
        "Standardised  limit 1 ",
    ]
    assert [text for text in figures if text not in solved_run("gradient_descent").printed] == []


def test_descent_is_stable_up_to_the_limit_and_no_further():
    v = variables("gradient_descent")

    def final_loss(x, y, rate):
        return v["loss"](x, y, *v["descend"](x, y, rate, 60)[-1]) / v["loss"](x, y, 0, 0)

    for x, y, limit in ((v["x"], v["y"], 0.1803), (v["size"], v["price"], 2.43e-7)):
        assert final_loss(x, y, limit * 0.99) < 1 < final_loss(x, y, limit * 1.01)
    assert final_loss(v["z"], v["price"], 0.99) < 1 < final_loss(v["z"], v["price"], 1.01)
    assert v["descend"](v["z"], v["price"], 0.5, 1)[-1] == approx((v["w_z"], v["b_z"]))
    assert v["w_z"] / v["size_spread"] == approx(153.448276)


def test_descend_takes_the_same_steps_as_the_learners_loop():
    v = variables("gradient_descent")
    run = v["x"], v["y"], 0.05, 7
    assert v["descend"](*run)[-1] == approx(v["gradient_descent"](*run))


def test_the_named_rate_takes_the_step_described():
    v = variables("gradient_descent")
    step = find_lesson("gradient_descent").module("exercises").ONE_STEP
    dw, _ = v["gradient"](v["z"], step.best * v["z"], step.before, 0)
    assert step.before - v["used_rate"] * dw == approx(step.after)


def test_the_quiz_quotes_the_computed_result():
    assert f"{variables('gradient_descent')['b_z']:,.0f}" in find_question("scaled_intercept").ask
