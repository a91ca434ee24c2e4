"""The figures that this lesson teaches, as its own code computes them."""

from tests.support.course import solved_run


def test_the_lesson_prints_its_figures():
    figures = ["463,103,448.28", "92,620,689.66"]
    assert [text for text in figures if text not in solved_run("squared_loss").printed] == []
