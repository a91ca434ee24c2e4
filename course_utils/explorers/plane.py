"""Lesson 06: the plane for area and bedrooms, seen from any side.

It is projected by hand. matplotlib's 3D axes would redraw every tick and pane at each turn.
"""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from course_utils.data import data_path
from course_utils.explorers._view import Scene, slider

LOW, HIGH = np.array([500, 1, 0]), np.array([4500, 6, 1_600_000])
# Where each label sits, in a box that runs from 0 to 1 along area, bedrooms and price.
LABELS = {
    "4,500 sq ft": (1.2, 0, 0),
    "6 bedrooms": (0, 1.2, 0),
    "Price $1,600,000": (0, 0, 1.07),
    "500 sq ft, 1 bedroom, $0": (-0.05, -0.05, -0.09),
}


def strokes(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return np.stack([starts, ends, np.full_like(ends, np.nan)], axis=1).reshape(-1, 3)


def build(figure: Figure) -> Scene:
    sales = pd.read_csv(data_path("king_county.csv"))[["sqft_living", "bedrooms", "price"]]
    boxed = (sales.to_numpy() - LOW) / (HIGH - LOW)
    weights = np.linalg.lstsq(np.column_stack([boxed[:, :2], np.ones(len(boxed))]), boxed[:, 2])[0]
    houses = boxed[((boxed >= 0) & (boxed <= 1)).all(axis=1)][::100]

    def edge(level: float) -> np.ndarray:
        along, fixed = np.linspace(0, 1, 6), np.full(6, level)
        floor = np.column_stack([np.r_[along, fixed], np.r_[fixed, along]])
        return np.column_stack([floor, floor @ weights[:2] + weights[2]])

    mesh = strokes(edge(0), edge(1))
    frame = strokes(np.zeros((3, 3)), np.eye(3))

    figure.set_size_inches(7, 4.6)
    axes = figure.subplots()
    axes.set(title="Price from area and bedrooms", xlim=(-1.15, 1.15), ylim=(-0.9, 0.9))
    axes.set_axis_off()
    (rails,) = axes.plot([], [], color="black", linewidth=1)
    (dots,) = axes.plot([], [], ".", alpha=0.6, label="One sale in 100")
    (sheet,) = axes.plot([], [], color="C1", linewidth=1.2, label="Fitted plane")
    names = [axes.text(0, 0, text, ha="center", va="center", fontsize=10) for text in LABELS]
    figure.legend(loc="outside lower center", ncols=2)

    def update(turn: int, tilt: int) -> str:
        a, e = np.radians(turn), np.radians(tilt)
        across = [np.cos(a), np.sin(a), 0]
        up = [-np.sin(a) * np.sin(e), np.cos(a) * np.sin(e), np.cos(e)]

        def on_screen(points: np.ndarray) -> np.ndarray:
            return (points - 0.5) @ np.array([across, up]).T

        for artist, points in ((rails, frame), (dots, houses), (sheet, mesh)):
            artist.set_data(*on_screen(points).T)
        for name, place in zip(names, on_screen(np.array(list(LABELS.values()))), strict=True):
            name.set_position(place)
        return (
            "At a turn of 0°, area runs from left to right. At 90°, bedrooms do. "
            "Each orange line holds one of the two features fixed."
        )

    return Scene(
        alt="Sales as dots in three dimensions, with a plane through them. The plane climbs "
        "steeply with area, and falls gently with the number of bedrooms.",
        controls={
            "turn": slider("Turn (degrees)", 50, -30, 150, 5),
            "tilt": slider("Look down (degrees)", 15, 0, 40, 5),
        },
        moving=[rails, dots, sheet, *names],
        update=update,
    )
