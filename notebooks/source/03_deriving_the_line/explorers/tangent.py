"""The tangent on the loss curve."""

from typing import Any

import numpy as np

from course_utils.checking.question import Choice, right, wrong
from course_utils.explorers import Explorer, Frame, Handle, Line, Slider

from ...common.points import X, Y, loss

REACH = np.array([-0.8, 0.8])


def background(axes: Any) -> None:
    axes.set(title="The tangent on the loss curve", xlabel="Slope w", ylabel="Loss J")
    axes.set(xlim=(-0.2, 3.7), ylim=(-2, 18))
    slopes = np.linspace(-0.2, 3.7, 100)
    axes.plot(slopes, loss(slopes, 0))


def draw(w: float) -> Frame:
    height, derivative = loss(w, 0), -2 * np.mean(X * (Y - w * X))
    reading = "The tangent is almost level."
    if abs(derivative) > 0.1:
        reading = f"The loss {'falls' if derivative < 0 else 'rises'} as w grows."
    facts = f"At w = {w:.2f}, the loss is {height:.2f} and its derivative {derivative:.2f}."
    return Frame(
        f"{facts} {reading}".replace("-", "−"),
        Line(w + REACH, height + derivative * REACH, style="dashed", label="Tangent"),
        Handle(
            w,
            height,
            name="The point on the curve",
            across="w",
            anywhere=True,
            drag=lambda to: {"w": to.x},
        ),
    )


EXPLORER = Explorer(
    alt="A U-shaped loss curve, with a dashed straight line that touches it at one point.",
    how="Drag the ring along the curve.",
    controls={"w": Slider("Slope w", 0.7, 0, 3.5, 0.01)},
    background=background,
    draw=draw,
    prediction=Choice(
        name="tangent",
        ask="You slide w from left to right, through the bottom of the loss curve. What does "
        "the derivative do?",
        options=[
            wrong(
                "It falls to its lowest value, then rises",
                "That describes the loss. The derivative is the steepness of the curve, not its "
                "height.",
            ),
            right(
                "It is negative, then zero, then positive",
                "The curve falls, is level at the bottom, and then rises.",
            ),
            wrong(
                "It is positive, then zero, then negative",
                "That is a hilltop. On the left of a valley, the curve falls as w grows.",
            ),
        ],
    ),
)
