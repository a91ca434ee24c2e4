"""Every figure can be read."""

import pytest

from course_utils.explorers import explorer_names, find_explorer
from course_utils.explorers.pictures import still_figure
from tests.support.course import every_lesson, solved_run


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
def test_figures_have_titles_labels_and_readable_ticks(name):
    for figure in solved_run(name).figures:
        assert_readable(figure)


@pytest.mark.parametrize("name", explorer_names())
def test_explorers_have_titles_labels_and_readable_ticks(name):
    assert_readable(still_figure(find_explorer(name)))
