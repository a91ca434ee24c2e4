"""Lesson 06: as two features grow alike, their weights swing and the prediction does not."""

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from course_utils.explorers._view import Scene

SAMPLES, HOUSES = 60, 50


def fits(disagreement: float) -> tuple[np.ndarray, np.ndarray]:
    """Return one sample's two features, and every sample's fitted (w₁, w₂, b)."""
    random = np.random.RandomState(0)
    first = random.uniform(1000, 3000, (SAMPLES, HOUSES))
    second = first + disagreement * random.normal(size=first.shape)
    price = 100 * first + 100 * second + random.normal(50_000, 30_000, first.shape)
    tables = np.stack([first, second, np.ones_like(first)], axis=-1)
    return tables[0, :, :2], (np.linalg.pinv(tables) @ price[..., None])[..., 0]


def build(figure: Figure) -> Scene:
    figure.set_size_inches(8.5, 3.9)
    left, right = figure.subplots(1, 2)
    left.set(title="The features, in one sample", xlim=(800, 3200), ylim=(0, 4000))
    left.set(xlabel="First area (sq ft)", ylabel="Second area (sq ft)")
    right.set(title="The weights, in 60 samples", xlim=(-700, 900), ylim=(-700, 900))
    right.set(xlabel="First weight ($ per sq ft)", ylabel="Second weight ($ per sq ft)")
    (features,) = left.plot([], [], ".")
    (weights,) = right.plot([], [], ".", color="C1")
    (truth,) = right.plot(100, 100, "+", color="black", markersize=14, label="True weights")
    right.legend(loc="upper right")

    def update(disagreement: int) -> str:
        sample, parameters = fits(disagreement)
        features.set_data(*sample.T)
        weights.set_data(*parameters[:, :2].T)
        first, predicted = parameters[:, 0], parameters @ [1600, 1600, 1]
        return (
            f"The first weight runs from {first.min():.0f} to {first.max():.0f}. The price of a "
            f"1,600 sq ft house runs from ${predicted.min():,.0f} to ${predicted.max():,.0f}."
        ).replace("-", "−")

    control = widgets.SelectionSlider(
        options=[400, 200, 100, 50, 30, 20, 15], value=100, description="They differ by (sq ft)"
    )
    return Scene(
        alt="On the left, two features that rise together. On the right, the fitted weights from "
        "60 samples, strung along a falling line: when one is too high, the other is too low.",
        controls={"disagreement": control},
        moving=[features, weights, truth],
        update=update,
    )
