"""One run of gradient descent, seen three ways."""

import numpy as np
from matplotlib.figure import Figure

from course_utils.explorers.view import Scene, slider

from ...common.houses import equation
from ...common.points import ENDS, X, Y, draw_bowl, draw_points, loss

STEPS = 100
# From (0, 0) the path happens to head straight for the bottom, and hides the slow valley floor.
START = np.array([0, -1.5])


def path(rate: float, steps: int) -> np.ndarray:
    visited = [START]
    for _ in range(steps):
        w, b = visited[-1]
        residuals = Y - (w * X + b)
        visited.append(
            visited[-1] + 2 * rate * np.array([np.mean(X * residuals), residuals.mean()])
        )
    return np.array(visited)


def build(figure: Figure) -> Scene:
    figure.set_size_inches(9.2, 3.6)
    left, middle, right = figure.subplots(1, 3, width_ratios=[2, 3, 2.4])
    draw_points(left, "The line")
    draw_bowl(middle, "The path (+ is the bottom)")
    right.set(title="The loss", xlabel="Step", ylabel="Loss J (log scale)", yscale="log")
    right.set(xlim=(0, STEPS), ylim=(0.03, 1000))
    (line,) = left.plot([], [], color="C1")
    (trail,) = middle.plot([], [], ".-", color="C1", linewidth=1, markersize=4)
    (curve,) = right.plot([], [], ".-", color="C1", linewidth=1, markersize=4)

    def update(rate: float, step: int) -> str:
        w, b = path(rate, step).T
        losses = loss(w, b)
        line.set_data(ENDS, w[-1] * ENDS + b[-1])
        # Clipped far outside the panel, so that a runaway path stays cheap to draw.
        trail.set_data(w.clip(-1e4, 1e4), b.clip(-1e4, 1e4))
        curve.set_data(np.arange(step + 1), losses)
        report = f"Step {step}: {equation(w[-1], b[-1], '.3g')}, with a loss of {losses[-1]:.3g}."
        if losses[-1] > losses[0]:
            report += (
                " This run is diverging: each step jumps across the valley and lands higher, "
                "until the path leaves the picture. Lower the learning rate."
            )
        elif step > 1 and (w[-1] - w[-2]) * (w[-2] - w[-3]) < 0:
            report += " It is bouncing from one side of the valley to the other."
        return report

    return Scene(
        alt="Three panels show one run of descent: the line among the three points, its path "
        "across the contour map of the loss, and the loss at each step.",
        controls={
            "rate": slider("Learning rate η", 0.1, 0.005, 0.25, 0.005, ".3f"),
            "step": slider("Step", 12, 0, STEPS, 1),
        },
        moving=[line, trail, curve],
        update=update,
        playable="step",
    )
