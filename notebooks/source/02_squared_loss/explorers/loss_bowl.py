"""A line, and the point on the loss bowl that stands for it."""

from typing import Any

from course_utils.checking.question import Choice, right, wrong
from course_utils.display import ORANGE
from course_utils.explorers import INK, Explorer, Frame, Handle, Line, Points, Slider

from ...common.houses import equation, movable_line, sticks
from ...common.points import ENDS, X, Y, draw_bowl, draw_points, loss


def background(points: Any, bowl: Any) -> None:
    draw_points(points, "The line and its residuals")
    draw_bowl(bowl, "Its place on the bowl (+ is the bottom)")


def draw(w: float, b: float) -> Frame:
    return Frame(
        f"{equation(w, b, '.2f')} has a loss of {loss(w, b):.3f}.",
        Line(*sticks(X, Y, w * X + b), style="dotted", colour=INK),
        *movable_line(w, b, ENDS, tilt_at=3.6),
        Points(w, b, panel=1, colour=ORANGE),
        Handle(
            w,
            b,
            panel=1,
            name="Your place on the bowl",
            across="w",
            up="b",
            anywhere=True,
            drag=lambda to: {"w": to.x, "b": to.y},
        ),
    )


EXPLORER = Explorer(
    alt="On the left, a line through three points. On the right, a contour map of the loss, "
    "with long slanted rings, and a dot that marks this line's slope and intercept.",
    how="Drag the spot across the map and watch the line. Or drag the line and watch the spot.",
    controls={
        "w": Slider("Slope w", 0.5, -0.5, 3.5, 0.05),
        "b": Slider("Intercept b", 0.5, -2, 3, 0.05),
    },
    background=background,
    draw=draw,
    widths=[4, 4.4],
    prediction=Choice(
        name="loss_bowl",
        ask="Start from the best line and make it steeper. What must the intercept b do to keep "
        "the loss as low as it can?",
        options=[
            right(
                "Fall",
                "A steeper line is too high at the points, and a lower b brings it back. So the "
                "valley runs down to the right.",
            ),
            wrong(
                "Stay where it is",
                "With b fixed, the steeper line passes above the points, and the loss climbs fast.",
            ),
            wrong(
                "Rise",
                "A larger w has already raised every prediction. A larger b raises them further.",
            ),
        ],
    ),
)
