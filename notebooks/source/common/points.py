"""The three points, and their loss drawn as a map."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from course_utils.display import GREY

from .examples import THREE_POINTS

X, Y = THREE_POINTS.x.astype(float), THREE_POINTS.y.astype(float)
ENDS = np.array([-2.0, 8])


def loss(w: ArrayLike, b: ArrayLike) -> np.ndarray:
    """The MSE of one line, or of a whole grid of them."""
    y_pred = np.multiply.outer(w, X) + np.expand_dims(b, -1)
    return np.mean((Y - y_pred) ** 2, axis=-1)


def draw_points(axes: Any, title: str) -> None:
    axes.scatter(X, Y, zorder=3)
    axes.set(title=title, xlabel="x", ylabel="y", xlim=(0, 4), ylim=(-1, 8))


def draw_bowl(axes: Any, title: str) -> None:
    w, b = np.meshgrid(np.linspace(-0.5, 3.5, 120), np.linspace(-2, 3, 120))
    rings = axes.contour(w, b, loss(w, b), [0.2, 1, 4, 10, 20], colors=GREY, linewidths=1)
    # The labels sit on the far slope, out of the way of a descent from the lower left.
    places = [(1.3, 2), (1.7, 2.2), (2.2, 2.3), (2.8, 2.4)]
    axes.clabel(rings, fmt="%g", fontsize=9, colors="black", manual=places)
    axes.plot(*np.polyfit(X, Y, 1), "+", color="black", markersize=10)
    axes.set(title=title, xlabel="Slope w", ylabel="Intercept b", xlim=(-0.5, 3.5), ylim=(-2, 3))
    axes.grid(False)
