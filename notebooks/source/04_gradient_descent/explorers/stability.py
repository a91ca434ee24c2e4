"""On a standardised feature, each step multiplies the gap by 1 − 2η."""

import numpy as np
from matplotlib.figure import Figure

from course_utils.explorers.view import Scene, slider

from ...common.houses import PRICE, SIZE

STEPS = 10


def build(figure: Figure) -> Scene:
    z = (SIZE - SIZE.mean()) / SIZE.std()
    best = np.mean(z * PRICE)
    axes = figure.subplots()
    axes.axhline(best, color="black", linestyle="--", linewidth=1, label="Best slope")
    (run,) = axes.plot([], [], "o-", color="C1", label="Descent")
    axes.set(title="Descent on the standardised sizes", xlabel="Step")
    axes.set(ylabel="Slope ($ per standard deviation)", xlim=(-0.3, STEPS + 0.3))
    axes.set_ylim(-110_000, 230_000)
    axes.legend(loc="upper left", ncols=2)

    def update(rate: float) -> str:
        slopes = [0.0]
        for _ in range(STEPS):
            # The mean of z is 0, so the intercept plays no part in this derivative.
            slopes.append(slopes[-1] + 2 * rate * np.mean(z * (PRICE - slopes[-1] * z)))
        run.set_data(np.arange(STEPS + 1), slopes)
        factor = round(1 - 2 * rate, 2)
        opening = f"Each step multiplies the gap by {factor:z.1f}.".replace("-", "−")
        return f"{opening} {_behaviour(factor)}"

    return Scene(
        alt="The slope at each of ten steps of descent, beside a dashed line at its best value.",
        controls={"rate": slider("Learning rate η", 0.1, 0.05, 1.3, 0.05, ".2f")},
        moving=[run],
        update=update,
    )


def _behaviour(factor: float) -> str:
    if factor > 0:
        return "The slope closes in from one side."
    if factor == 0:
        return "The slope lands on its best value in one step."
    if factor > -1:
        return "The slope overshoots, but by less each time."
    if factor == -1:
        return "The slope jumps from side to side for ever. This is the limit."
    return "This run is diverging: the slope overshoots by more each time."
