"""Turn a line about the mean point."""

import numpy as np
from matplotlib.figure import Figure

from course_utils.explorers.view import Scene, slider

from ...common.houses import sticks
from ...common.points import ENDS, X, Y, draw_points


def build(figure: Figure) -> Scene:
    axes = figure.subplots()
    draw_points(axes, "Lines through the mean point")
    (line,) = axes.plot([], [], color="C1")
    (gaps,) = axes.plot([], [], ":", color="black", label="Residuals")
    (centre,) = axes.plot(X.mean(), Y.mean(), "D", color="C2", label="Mean point")
    axes.legend(loc="upper left")

    def update(w: float) -> str:
        b = Y.mean() - w * X.mean()
        line.set_data(ENDS, w * ENDS + b)
        gaps.set_data(*sticks(X, Y, w * X + b))
        residuals = Y - (w * X + b)
        return (
            f"Sum of the residuals: {residuals.sum():z.2f}. "
            f"Sum of x × residual: {np.sum(X * residuals):z.2f}. Loss: {np.mean(residuals**2):.3f}."
        ).replace("-", "−")

    return Scene(
        alt="Three points, and a line that turns about a diamond at their mean point.",
        controls={"w": slider("Slope w", 0.2, -1, 4, 0.1, ".1f")},
        moving=[line, gaps, centre],
        update=update,
    )
