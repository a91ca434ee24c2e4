"""One run of gradient descent, seen three ways."""

from typing import Any

import numpy as np

from course_utils.checking.question import Choice, right, wrong
from course_utils.display import GREEN, ORANGE
from course_utils.explorers import Explorer, Frame, Handle, Line, Points, Slider

from ...common.houses import equation
from ...common.points import ENDS, X, Y, draw_bowl, draw_points, loss

STEPS = 100
VISIBLE = 0.15  # a shorter bounce cannot be seen on the map


def path(start: tuple[float, float], rate: float, steps: int) -> np.ndarray:
    visited = [start]
    for _ in range(steps):
        w, b = visited[-1]
        residuals = Y - (w * X + b)
        pace = 2 * rate / len(X)
        visited.append((w + pace * (X @ residuals), b + pace * residuals.sum()))
    return np.array(visited)


def is_bouncing(visited: np.ndarray) -> bool:
    """Did each of the last two steps turn back on the one before, by enough to see?"""
    moves = np.diff(visited[-4:], axis=0)
    turned_back = np.sum(moves[1:] * moves[:-1], axis=1) < 0
    return bool(turned_back.sum() == 2 and np.linalg.norm(moves[-1]) > VISIBLE)


def background(points: Any, bowl: Any, curve: Any) -> None:
    draw_points(points, "The line")
    draw_bowl(bowl, "The path (+ is the bottom)")
    curve.set(title="The loss", xlabel="Step", ylabel="Loss J (log scale)", yscale="log")
    curve.set(xlim=(0, STEPS), ylim=(0.03, 1000))


def draw(rate: float, step: int, start_w: float, start_b: float) -> Frame:
    visited = path((start_w, start_b), rate, step)
    w, b = visited.T
    losses = loss(w, b)
    report = f"Step {step}: {equation(w[-1], b[-1], '.3g')}, with a loss of {losses[-1]:.3g}."
    if step > 0 and losses[-1] > losses[-2] + 1e-12:
        report += (
            " This run is diverging: each step jumps across the valley and lands higher, "
            "until the path leaves the picture. Lower the learning rate."
        )
    elif is_bouncing(visited):
        report += " It is bouncing from one side of the valley to the other."
    return Frame(
        report,
        Line(ENDS, w[-1] * ENDS + b[-1]),
        Line(w, b, panel=1, width=1),
        Points(w, b, panel=1, colour=ORANGE, size=3),
        Line(np.arange(step + 1), losses, panel=2),
        Handle(
            start_w,
            start_b,
            panel=1,
            colour=GREEN,
            name="The start of the descent",
            across="start_w",
            up="start_b",
            anywhere=True,
            drag=lambda to: {"start_w": to.x, "start_b": to.y},
        ),
        Handle(
            step,
            losses[-1],
            panel=2,
            name="The last step",
            across="step",
            drag=lambda to: {"step": to.x},
        ),
    )


EXPLORER = Explorer(
    alt="Three panels show one run of descent: the line among the three points, its path "
    "across the contour map of the loss, and the loss at each step.",
    how="Drag the green ring to start somewhere else. Drag the orange ring to take more steps.",
    controls={
        "rate": Slider("Learning rate η", 0.1, 0.005, 0.25, 0.005),
        # From (0, 0) the path happens to head straight for the bottom, and hides the slow floor.
        "start_w": Slider("Starting w", 0, -0.5, 3.5, 0.05),
        "start_b": Slider("Starting b", -1.5, -2, 3, 0.05),
        "step": Slider("Step", 12, 0, STEPS, 1),
    },
    background=background,
    draw=draw,
    widths=[2.4, 3.4, 3],
    height=3.5,
    playable="step",
    prediction=Choice(
        name="descent",
        ask="Descent starts high on the side of the long, narrow bowl. The learning rate stays "
        "the same throughout. What do its steps look like?",
        options=[
            wrong(
                "Equal steps, straight towards the bottom",
                "A step is the rate times the gradient. The gradient changes, and it points "
                "across the contours, seldom at the bottom.",
            ),
            right(
                "A long drop into the valley, then a crawl along it",
                "The side is steep, so the first step is long. The floor is nearly flat, so the "
                "later steps are tiny.",
            ),
            wrong(
                "Short steps that lengthen, like a ball gathering speed",
                "Descent keeps no speed from one step to the next. Each step depends only on "
                "the gradient where it stands.",
            ),
        ],
    ),
)
