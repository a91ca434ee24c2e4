"""In the student's process: a figure as the marker will see it."""

import base64
import io
from typing import Any

from course_tools.grading.running.limits import LARGEST_ANSWER, LARGEST_FIGURE
from course_utils.homework.tasks import figure_of, is_empty

_pictures: dict[Any, dict[str, str]] = {}  # of each figure, until it is next changed


def picture(answer: Any) -> dict[str, str]:
    """The entries to add to the answer's report. There are none if nothing is drawn."""
    figure = figure_of(answer)
    if figure is None or is_empty(figure):
        return {}
    if figure not in _pictures:
        _pictures[figure] = {"png": _png(figure), "boxed": _boxed_text(figure)}
        figure.stale_callback = lambda *_: _pictures.pop(figure, None)
    return _pictures[figure]


def _png(figure: Any) -> str:
    box = _frame(figure)
    for pixels in (LARGEST_FIGURE, LARGEST_FIGURE // 2):
        png, dpi = io.BytesIO(), min(110, pixels / max(box.size))
        quickly = {"compress_level": 1}  # the grader makes its own copy
        figure.savefig(
            png, format="png", dpi=dpi, bbox_inches=box, facecolor="white", pil_kwargs=quickly
        )
        if png.tell() < 0.7 * LARGEST_ANSWER:
            break
    return base64.b64encode(png.getvalue()).decode()


def _frame(figure: Any) -> Any:
    """The figure, and a legend or label beside it. Text far away must not shrink it to a dot."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    own = figure.bbox_inches
    everything = own.union([own, figure.get_tightbbox().padded(0.1)])
    return own.intersection(everything, own.expanded(3, 3))


def _boxed_text(figure: Any) -> str:
    """Labels with a letter that this machine's font lacks. The marker's browser may have it."""
    from matplotlib.font_manager import findfont, get_font
    from matplotlib.text import Text

    labels = (
        label.get_text()
        for label in figure.findobj(Text)
        for letter in label.get_text()
        if not letter.isascii()
        and not get_font(findfont(label.get_fontproperties())).get_char_index(ord(letter))
    )
    return " | ".join(dict.fromkeys(labels))
