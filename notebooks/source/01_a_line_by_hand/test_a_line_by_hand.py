"""The figures that this lesson teaches, as its own code computes them."""

from tests.support.course import solved_run


def test_the_lesson_prints_its_figures():
    figures = [
        "w = 1.50, b = 0.67",
        "19,645,000,000",
        "153.448276",
        "-58,540,138",
        "77,103.448",
        "322,620.69",
    ]
    assert [text for text in figures if text not in solved_run("a_line_by_hand").printed] == []
