"""The tangent on the loss curve."""

import numpy as np
from matplotlib.figure import Figure

from course_utils.explorers.view import Scene, slider

from ...common.points import X, Y, loss


def build(figure: Figure) -> Scene:
    axes = figure.subplots()
    slopes = np.linspace(-0.2, 3.7, 100)
    axes.plot(slopes, loss(slopes, 0), label="Loss")
    (tangent,) = axes.plot([], [], "--", color="C1", label="Tangent")
    (touch,) = axes.plot([], [], "o", color="C1")
    axes.set(title="The tangent on the loss curve", xlabel="Slope w", ylabel="Loss J")
    axes.set(xlim=(-0.2, 3.7), ylim=(-2, 18))
    axes.legend(loc="upper center")
    reach = np.array([-0.8, 0.8])

    def update(w: float) -> str:
        derivative = -2 * np.mean(X * (Y - w * X))
        tangent.set_data(w + reach, loss(w, 0) + derivative * reach)
        touch.set_data([w], [loss(w, 0)])
        trend = "falls" if derivative < 0 else "rises"
        reading = "The tangent is almost level."
        if abs(derivative) > 0.1:
            reading = f"The loss {trend} as w grows."
        facts = f"At w = {w:.2f}, the loss is {loss(w, 0):.2f} and its derivative {derivative:.2f}."
        return f"{facts} {reading}".replace("-", "−")

    return Scene(
        alt="A U-shaped loss curve, with a dashed straight line that touches it at one point.",
        controls={"w": slider("Slope w", 0.7, 0, 3.5, 0.01, ".2f")},
        moving=[tangent, touch],
        update=update,
    )
