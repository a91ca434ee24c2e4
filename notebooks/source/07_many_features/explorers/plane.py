"""The plane for area and bedrooms, seen from any side.

It is projected by hand. matplotlib's 3D axes would redraw every tick and pane at each turn.
"""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from course_utils.data import data_path
from course_utils.explorers.view import Scene, slider

# Drawing happens in a box that runs from 0 to 1 along area, bedrooms and price.
LOW, SPAN = np.array([1000, 1, 0]), np.array([3000, 5, 1_400_000])
FLOOR = np.array([[0.0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]])


def strokes(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return np.stack([starts, ends, np.full_like(ends, np.nan)], axis=1).reshape(-1, 3)


def build(figure: Figure) -> Scene:
    sales = pd.read_csv(data_path("king_county.csv"))[["sqft_living", "bedrooms", "price"]]
    boxed = (sales.to_numpy() - LOW) / SPAN
    weights = np.linalg.lstsq(np.column_stack([boxed[:, :2], np.ones(len(boxed))]), boxed[:, 2])[0]
    houses = boxed[((boxed >= 0) & (boxed <= 1)).all(axis=1)][::100]

    def on_plane(spots: np.ndarray) -> np.ndarray:
        return np.column_stack([spots, spots @ weights[:2] + weights[2]])

    def edge(level: float) -> np.ndarray:
        along, fixed = np.linspace(0, 1, 6), np.full(6, level)
        return on_plane(np.column_stack([np.r_[along, fixed], np.r_[fixed, along]]))

    corners = on_plane(FLOOR[:, :2])
    frame = strokes(np.r_[FLOOR, FLOOR], np.r_[np.roll(FLOOR, 1, axis=0), corners])
    mesh = strokes(edge(0), edge(1))

    figure.set_size_inches(7.5, 4.6)
    axes = figure.subplots(subplot_kw={"xticks": [], "yticks": [], "frame_on": False})
    axes.set(title="Price from area and bedrooms", xlim=(-1.35, 1.35), ylim=(-0.75, 0.6))
    (posts,) = axes.plot([], [], color="grey", linewidth=1, label="Floor, at a price of $0")
    (dots,) = axes.plot([], [], ".", alpha=0.6, label="One sale in 100")
    (sheet,) = axes.plot([], [], color="C1", linewidth=1.2, label="Fitted plane")
    box = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1}
    names = [
        axes.text(0, 0, f"{area:,.0f} sq ft, {beds:.0f} bed\n${round(price, -3):,.0f}", bbox=box)
        for area, beds, price in corners * SPAN + LOW
    ]
    figure.legend(loc="outside lower center", ncols=3)

    def update(turn: int, tilt: int) -> str:
        a, e = np.radians(turn), np.radians(tilt)
        across = [np.cos(a), np.sin(a), 0]
        up = [-np.sin(a) * np.sin(e), np.cos(a) * np.sin(e), np.cos(e)]

        def on_screen(points: np.ndarray) -> np.ndarray:
            return (points - 0.5) @ np.array([across, up]).T

        for artist, points in ((posts, frame), (dots, houses), (sheet, mesh)):
            artist.set_data(*on_screen(points).T)
        for name, (x, y) in zip(names, on_screen(corners), strict=True):
            name.set(x=x + np.copysign(0.03, x), y=y, ha="left" if x > 0 else "right", size=12)
        return (
            "At a turn of 0°, area runs from left to right. At 90°, bedrooms do. "
            "Each line of the mesh holds one of the two features fixed."
        )

    return Scene(
        alt="Sales as dots in three dimensions, with a plane through them. The plane climbs "
        "steeply with area, and falls gently with the number of bedrooms.",
        controls={
            "turn": slider("Turn (degrees)", 80, 0, 180, 5),
            "tilt": slider("Look down (degrees)", 10, 0, 20, 5),
        },
        moving=[posts, dots, sheet, *names],
        update=update,
    )
