"""Move a line through the five houses."""

import numpy as np
from matplotlib.figure import Figure

from course_utils.explorers.view import Scene, slider

from ...common.houses import PRICE, SIZE, equation


def build(figure: Figure) -> Scene:
    axes = figure.subplots()
    axes.scatter(SIZE, PRICE, zorder=3, label="Houses")
    axes.set(title="Fit the line by eye", xlabel="Size (sq ft)", ylabel="Price ($)")
    axes.set(xlim=(0, 2700), ylim=(0, 520_000))
    (line,) = axes.plot([], [], color="C1", label="Your line")
    (house,) = axes.plot([], [], "D", color="C2", label="Its price at 1,600 sq ft")
    axes.legend(loc="upper left")
    ends = np.array([0, 3000])

    def update(w: int, b: int) -> str:
        line.set_data(ends, w * ends + b)
        house.set_data([1600], [w * 1600 + b])
        return f"Your line is {equation(w, b)}. At 1,600 sq ft it gives {w * 1600 + b:,} dollars."

    return Scene(
        alt="The five houses, and a line whose slope and intercept follow two sliders.",
        controls={
            "w": slider("Slope w ($ per sq ft)", 100, 50, 250, 1),
            "b": slider("Intercept b ($)", 150_000, 0, 250_000, 1000),
        },
        moving=[line, house],
        update=update,
    )
