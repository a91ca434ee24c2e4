"""Ready-made inputs for a Function's `cases`."""

import numpy as np


def scatters(random: np.random.RandomState) -> list[tuple[np.ndarray, np.ndarray]]:
    """Noisy lines of several sizes, starting with one small enough to follow by hand.

    No x is centred, evenly spaced or sorted, and no line is exact: each of those hides a mistake.
    """
    samples = [(np.array([1.0, 2.0, 6.0]), np.array([3.0, 7.0, 8.0]))]
    for n, slope in ((4, -1.7), (5, 2.3), (12, 0.6), (41, -3.1)):
        x = random.uniform(-2, 7, n).round(1)
        samples.append((x, (slope * x + random.uniform(-6, 9) + random.normal(0, 2, n)).round(1)))
    return samples


def lines_on_scatters(
    random: np.random.RandomState,
) -> list[tuple[np.ndarray, np.ndarray, float, float]]:
    """Each scatter with a line (w, b) that does not fit it."""
    lines = [(2.0, 3.0), (-0.5, 4.5), (3.5, -2.5), (0.0, 1.5), (-2.5, -7.0)]
    return [(*data, *line) for data, line in zip(scatters(random), lines, strict=True)]


def targets_and_predictions(random: np.random.RandomState) -> list[tuple[np.ndarray, np.ndarray]]:
    """Predictions that are not the fitted line. Some are worse than the mean."""
    return [(y, w * x + b) for x, y, w, b in lines_on_scatters(random)]
