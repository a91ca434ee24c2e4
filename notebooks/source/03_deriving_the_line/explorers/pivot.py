"""Turn a line about the mean point."""

from typing import Any

import numpy as np

from course_utils.checking.question import Choice, right, wrong
from course_utils.display import GREEN
from course_utils.explorers import INK, Explorer, Frame, Handle, Line, Pointer, Points, Slider

from ...common.houses import sticks
from ...common.points import ENDS, X, Y, draw_points

REACH = 1.5  # from the mean point to the ring


def background(axes: Any) -> None:
    draw_points(axes, "Lines through the mean point")


def turn(to: Pointer) -> dict[str, float]:
    run = to.x - X.mean()
    return {"w": (to.y - Y.mean()) / np.copysign(max(abs(run), 0.2), run)}


def draw(w: float) -> Frame:
    b = Y.mean() - w * X.mean()
    residuals = Y - (w * X + b)
    caption = (
        f"Sum of the residuals: {residuals.sum():z.2f}. "
        f"Sum of x × residual: {np.sum(X * residuals):z.2f}. Loss: {np.mean(residuals**2):.3f}."
    )
    return Frame(
        caption.replace("-", "−"),
        Line(ENDS, w * ENDS + b, drag=turn),
        Line(*sticks(X, Y, w * X + b), style="dotted", colour=INK, label="Residuals"),
        Points(X.mean(), Y.mean(), shape="D", colour=GREEN, label="Mean point"),
        Handle(X.mean() + REACH, Y.mean() + w * REACH, name="Turn the line", up="w", drag=turn),
    )


EXPLORER = Explorer(
    alt="Three points, and a line that turns about a diamond at their mean point.",
    how="Drag the line, or its ring, to turn it about the mean point.",
    controls={"w": Slider("Slope w", 0.2, -1, 4, 0.1)},
    background=background,
    draw=draw,
    prediction=Choice(
        name="pivot",
        ask="Multiply each residual by its x, and add up the results. As the line turns about "
        "the mean point, when is that sum zero?",
        options=[
            wrong(
                "At every slope",
                "That is true of the plain sum of the residuals. Multiplying by x makes the "
                "points on the right count for more.",
            ),
            wrong(
                "Only when the line is flat",
                "A flat line leaves positive residuals at large x and a negative one at small "
                "x, so the sum is positive.",
            ),
            right(
                "Only at the slope with the lowest loss",
                f"At w = {np.polyfit(X, Y, 1)[0]:g}, no tilt is left in the residuals, and the "
                "loss is at its lowest.",
            ),
        ],
    ),
)
