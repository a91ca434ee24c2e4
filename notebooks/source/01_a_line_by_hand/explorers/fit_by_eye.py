"""Move a line through the five houses."""

from typing import Any

import numpy as np

from course_utils.checking.question import Choice, right, wrong
from course_utils.display import GREEN
from course_utils.explorers import Explorer, Frame, Points, Slider

from ...common.houses import PRICE, SIZE, equation, movable_line

ENDS = np.array([0, 3000])


def background(axes: Any) -> None:
    axes.set(title="Fit the line by eye", xlabel="Size (sq ft)", ylabel="Price ($)")
    axes.set(xlim=(0, 2800), ylim=(0, 560_000))


def draw(w: int, b: int) -> Frame:
    price = w * 1600 + b
    return Frame(
        f"Your line is {equation(w, b)}. At 1,600 sq ft it gives {price:,} dollars.",
        *movable_line(w, b, ENDS, tilt_at=2700, label="Your line"),
        Points(SIZE, PRICE, label="Houses"),
        Points(1600, price, shape="D", colour=GREEN, label="Its price at 1,600 sq ft"),
    )


EXPLORER = Explorer(
    alt="The five houses, and a line whose slope and intercept you choose.",
    how="Drag the line to lift it. Drag the ring on the right to tilt it.",
    controls={
        "w": Slider("Slope w ($ per sq ft)", 100, 50, 250, 1),
        "b": Slider("Intercept b ($)", 150_000, 0, 250_000, 1000),
    },
    background=background,
    draw=draw,
    prediction=Choice(
        name="fit_by_eye",
        ask="You raise the slope w and leave the intercept b alone. What happens to the prices "
        "that the line gives the five houses?",
        options=[
            wrong(
                "They all rise by the same amount",
                "That is what raising b does. It lifts the whole line.",
            ),
            wrong(
                "Large houses rise, and small houses fall",
                "The line turns about its point at size 0, not about the middle house.",
            ),
            right(
                "They all rise, and large houses rise most",
                "w is multiplied by the size, so each extra square foot adds to the rise.",
            ),
        ],
    ),
)
