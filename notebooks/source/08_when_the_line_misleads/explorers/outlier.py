"""One movable point, with the least-squares and the robust line following it."""

import numpy as np
from matplotlib.figure import Figure

from course_utils.explorers.view import Scene, slider

X = np.arange(1.0, 10)
Y = 2 + X + np.array([0.4, -0.6, 0.2, 0.7, -0.5, 0.1, -0.8, 0.6, -0.2])


def least_absolute_line(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """A line with the lowest absolute error passes through two of the points, so try each pair."""
    i, j = np.nonzero(x[:, None] < x)
    w = (y[j] - y[i]) / (x[j] - x[i])
    b = y[i] - w * x[i]
    best = np.abs(y - (np.outer(w, x) + b[:, None])).sum(axis=1).argmin()
    return w[best], b[best]


def build(figure: Figure) -> Scene:
    axes = figure.subplots()
    axes.scatter(X, Y, zorder=3)
    (squares,) = axes.plot([], [], color="C1", label="Least squares")
    (robust,) = axes.plot([], [], "--", color="black", label="Robust")
    (point,) = axes.plot([], [], "D", color="C2", markersize=9, label="Your point")
    axes.set(title="The pull of one point", xlabel="x", ylabel="y", xlim=(-1, 31), ylim=(-6, 31))
    figure.legend(loc="outside lower center", ncols=3)
    ends = np.array([-1, 31])

    def update(x: int, y: int) -> str:
        all_x, all_y = np.append(X, x), np.append(Y, y)
        fitted, resistant = np.polyfit(all_x, all_y, 1), least_absolute_line(all_x, all_y)
        squares.set_data(ends, np.polyval(fitted, ends))
        robust.set_data(ends, np.polyval(resistant, ends))
        point.set_data([x], [y])
        return (
            f"Slope without your point: {np.polyfit(X, Y, 1)[0]:.2f}. "
            f"With it: least squares {fitted[0]:z.2f}, robust {resistant[0]:z.2f}."
        ).replace("-", "−")

    return Scene(
        alt="Nine points on a rising trend, and one stray below it. The least-squares line tilts "
        "towards the stray. The robust line stays with the nine.",
        controls={"x": slider("Your point's x", 12, 0, 30, 1), "y": slider("Its y", 0, -5, 30, 1)},
        moving=[squares, robust, point],
        update=update,
    )
