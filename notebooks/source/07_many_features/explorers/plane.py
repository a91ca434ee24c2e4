"""The plane for area and bedrooms, seen from any side."""

from pathlib import Path
from typing import Any

import numpy as np

from course_utils.checking.question import Choice, right, wrong
from course_utils.display import GREY
from course_utils.explorers import (
    INK,
    Area,
    Explorer,
    Frame,
    Handle,
    Line,
    Mark,
    Points,
    Slider,
    Text,
)

from ...common.houses import sticks

# A browser should not fetch all of king_county.csv. Tests derive both of these from it.
SALES = np.loadtxt(Path(__file__).with_suffix(".csv"), delimiter=",", skiprows=1)
PER_FOOT, PER_BEDROOM, INTERCEPT = 313.949, -57_066.8, 79_469.4

# Drawing happens in a box that runs from 0 to 1 along area, bedrooms and price.
LOW, SPAN = np.array([1000, 1, 0]), np.array([3000, 5, 1_400_000])
FLOOR = np.array([[0.0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]])
RULERS = [("1,000 sq ft", "4,000 sq ft"), ("1 bedroom", "6 bedrooms")]


def on_plane(spots: np.ndarray) -> np.ndarray:
    price = (spots * SPAN[:2] + LOW[:2]) @ [PER_FOOT, PER_BEDROOM] + INTERCEPT
    return np.column_stack([spots, price / SPAN[2]])


def strokes(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return np.stack([starts, ends, np.full_like(ends, np.nan)], axis=1).reshape(-1, 3)


def edge(level: float) -> np.ndarray:
    along, fixed = np.linspace(0, 1, 6), np.full(6, level)
    return on_plane(np.column_stack([np.r_[along, fixed], np.r_[fixed, along]]))


CORNERS = on_plane(FLOOR[:, :2])
POSTS = strokes(np.r_[FLOOR, FLOOR], np.r_[np.roll(FLOOR, 1, axis=0), CORNERS])
MESH = strokes(edge(0), edge(1))


def background(axes: Any) -> None:
    axes.set(title="Price from area and bedrooms", xlim=(-1.25, 1.25), ylim=(-1.05, 0.8))
    axes.set(xticks=[], yticks=[], frame_on=False)


def rulers(floor: np.ndarray) -> list[Mark]:
    """Name the ends of the floor's two near edges, below the floor, where they can hide nothing."""
    x, y = floor
    nearest = int(y.argmin())
    area_edge, bedroom_edge = (
        [0, 1] if nearest < 2 else [3, 2],
        [1, 2] if nearest in (1, 2) else [0, 3],
    )
    marks: list[Mark] = []
    for row, (ends, names) in enumerate(zip((area_edge, bedroom_edge), RULERS, strict=True), 1):
        level = y.min() - 0.11 * row
        (left, left_name), (far, far_name) = sorted(zip(x[ends], names, strict=True))
        marks += [
            Line(
                *sticks(x[ends], y[ends], np.full(2, level)), colour=GREY, width=1, style="dotted"
            ),
            Line([left, far], level, colour=INK, width=1),
            Text(left - 0.03, level, text=left_name, anchor="end"),
            Text(far + 0.03, level, text=far_name, anchor="start"),
        ]
    return marks


def draw(turn: int, tilt: int) -> Frame:
    a, e = np.radians(turn), np.radians(tilt)
    across = [np.cos(a), np.sin(a), 0]
    up = [-np.sin(a) * np.sin(e), np.cos(a) * np.sin(e), np.cos(e)]

    def on_screen(points: np.ndarray) -> np.ndarray:
        return np.array([across, up]) @ (points - 0.5).T

    prices = np.round(CORNERS[:, 2] * SPAN[2], -3)
    return Frame(
        f"Height is price. The plane gives 1,000 sq ft with 1 bedroom ${prices[0]:,.0f}. With "
        f"4,000 sq ft it gives ${prices[1]:,.0f}, and with 4,000 sq ft and 6 bedrooms "
        f"${prices[2]:,.0f}. Each line of the mesh holds one of the two features fixed.",
        Line(*on_screen(POSTS), colour=GREY, width=1, label="Floor, at a price of $0"),
        Points(*on_screen((SALES - LOW) / SPAN), size=4, opacity=0.7, label="One sale in 100"),
        Area(*on_screen(CORNERS), opacity=0.12),
        Line(*on_screen(MESH), width=1.2, label="Fitted plane"),
        Handle(
            *on_screen(CORNERS[1]),
            name="Turn the plane",
            across="turn",
            up="tilt",
            anywhere=True,
            drag=lambda to: {"turn": turn - 90 * to.dx, "tilt": tilt - 60 * to.dy},
        ),
        *rulers(on_screen(FLOOR)),
    )


EXPLORER = Explorer(
    alt="Sales as dots in three dimensions, with a plane through them. The plane climbs "
    "steeply with area, and falls gently with the number of bedrooms.",
    how="Drag anywhere to turn the plane. At 0°, area runs from left to right. At 90°, bedrooms "
    "do.",
    controls={
        "turn": Slider("Turn (degrees)", 40, -180, 180, 2),
        "tilt": Slider("Look down (degrees)", 10, 0, 30, 1),
    },
    background=background,
    draw=draw,
    height=4.8,
    prediction=Choice(
        name="plane",
        ask="Walk across the fitted plane towards more bedrooms, keeping the area the same. "
        "Which way does the plane take you?",
        options=[
            wrong(
                "Uphill",
                "Houses with more bedrooms do cost more, but they are also larger. On this walk "
                "the area is fixed.",
            ),
            right(
                "Downhill",
                f"At the same area, the plane gives about ${round(-PER_BEDROOM, -3):,.0f} less "
                "for each extra bedroom.",
            ),
            wrong(
                "Uphill for large houses, downhill for small ones",
                "A plane cannot twist. Its slope along the bedrooms is the same at every area.",
            ),
        ],
    ),
)
