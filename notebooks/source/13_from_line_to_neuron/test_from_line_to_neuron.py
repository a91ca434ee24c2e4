"""The figures that this lesson teaches, as its own code computes them."""

from pytest import approx

from tests.support.course import solved_run, variables


def test_logistic_regression_agrees_with_scikit_learn():
    v = variables("from_line_to_neuron")
    assert (v["w"], v["b"]) == approx(
        (v["logistic"].coef_[0, 0], v["logistic"].intercept_[0]), 1e-5
    )


def test_one_pair_of_species_is_separated_and_the_other_is_not():
    (figure,) = [
        f
        for f in solved_run("from_line_to_neuron").figures
        if "wrong side" in f.axes[0].get_title()
    ]
    assert [axes.get_title().startswith("0 ") for axes in figure.axes] == [True, False]
