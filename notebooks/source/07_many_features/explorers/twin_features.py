"""As two features grow alike, their weights swing and the prediction does not."""

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from course_utils.explorers.view import Scene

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
        first = parameters[:, 0]
        usual, odd = (np.ptp(parameters @ [1600, second, 1]) for second in (1600, 2000))
        return (
            f"Across the samples, the first weight runs from {first.min():.0f} to "
            f"{first.max():.0f}. For a house measured as 1,600 and 1,600, the predictions span "
            f"${round(usual, -3):,.0f}. For an odd one, measured as 1,600 and 2,000, they span "
            f"${round(odd, -3):,.0f}."
        ).replace("-", "−")

    control = widgets.SelectionSlider(
        options=[400, 200, 100, 50, 30, 20], value=100, description="They differ by (sq ft)"
    )
    return Scene(
        alt="On the left, two features that rise together. On the right, the fitted weights from "
        "60 samples, strung along a falling line: when one is too high, the other is too low.",
        controls={"disagreement": control},
        moving=[features, weights, truth],
        update=update,
    )
