"""Repeated samples of simulated houses, each with its 95% interval for the slope."""

from functools import cache

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from course_utils.explorers.view import Scene, slider

from ...common.houses import PRICE, SIZE, sticks

SAMPLES, LONG_RUN = 100, 20_000
TRUE_SLOPE = np.polyfit(SIZE, PRICE, 1)[0]


def slope_intervals(houses: int, samples: int = SAMPLES) -> tuple[np.ndarray, np.ndarray]:
    """Return the lower and the upper end for each sample."""
    random = np.random.RandomState(houses)
    size = random.uniform(500, 4000, (samples, houses))
    price = TRUE_SLOPE * size + random.normal(0, 50_000, size.shape)
    dx, dy = size - size.mean(axis=1, keepdims=True), price - price.mean(axis=1, keepdims=True)
    slope = (dx * dy).sum(axis=1) / (dx**2).sum(axis=1)
    noise_squared = ((dy - slope[:, None] * dx) ** 2).sum(axis=1) / (houses - 2)
    margin = stats.t.ppf(0.975, houses - 2) * np.sqrt(noise_squared / (dx**2).sum(axis=1))
    return slope - margin, slope + margin


@cache
def long_run_coverage(houses: int) -> float:
    low, high = slope_intervals(houses, LONG_RUN)
    return float(np.mean((low < TRUE_SLOPE) & (high > TRUE_SLOPE)))


def build(figure: Figure) -> Scene:
    figure.set_size_inches(8, 4)
    axes = figure.subplots()
    (hits,) = axes.plot([], [], linewidth=1.2, label="Holds the truth")
    (misses,) = axes.plot([], [], "x-", color="C1", markersize=5, label="Misses it")
    truth = axes.axhline(TRUE_SLOPE, color="black", linestyle="--", linewidth=1, label="True slope")
    axes.set(title="A 95% interval from each sample", xlabel="Sample", ylabel="Slope ($ per sq ft)")
    axes.set(xlim=(0, SAMPLES + 1), ylim=(70, 240))
    figure.legend(loc="outside lower center", ncols=3)

    def update(houses: int, drawn: int) -> str:
        low, high = (ends[:drawn] for ends in slope_intervals(houses))
        holds, number = (low < TRUE_SLOPE) & (high > TRUE_SLOPE), np.arange(1, drawn + 1)
        for artist, rows in ((hits, holds), (misses, ~holds)):
            artist.set_data(*sticks(number[rows], low[rows], high[rows]))
        return (
            f"{holds.sum()} of {drawn} intervals hold the true slope. "
            f"Over {LONG_RUN:,} samples, {long_run_coverage(houses):.0%} do. "
            f"With {houses} houses, the mean width is ${np.mean(high - low):.1f} per sq ft."
        )

    sizes = widgets.SelectionSlider(
        options=[10, 20, 50, 100], value=20, description="Houses in a sample"
    )
    return Scene(
        alt="A row of upright intervals, one for each sample. Nearly all cross the dashed line "
        "of the true slope. The few that miss it have crosses on their ends.",
        controls={"houses": sizes, "drawn": slider("Samples drawn", 40, 1, SAMPLES, 1)},
        moving=[hits, misses, truth],
        update=update,
        playable="drawn",
    )
