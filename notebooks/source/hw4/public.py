# Set-up: run this cell, and leave it as it is.
from typing import Any

import numpy as np
import pandas as pd

from course_utils.homework import Code, Drawing, Homework, Letter, Number, Writing


def draw(random: np.random.RandomState) -> dict[str, Any]:
    everyone = pd.read_csv(homework.open("drivers.csv"))
    rows = np.sort(random.choice(len(everyone), 400, replace=False))
    riders, is_hybrid = random.randint(5, 70, 90), random.rand(90) < 0.45
    gap = random.uniform(-11, -8) + random.uniform(0.06, 0.1) * riders
    litres = 33 + 0.12 * riders + gap * is_hybrid + random.normal(0, 1.5, 90)
    engine = np.where(is_hybrid, "hybrid", "diesel")
    low_mark = round(random.uniform(28, 36), 2)
    return {
        "drivers": everyone.iloc[rows].reset_index(drop=True),
        "trips": pd.DataFrame({"engine": engine, "riders": riders, "litres": litres.round(1)}),
        "low_mark": low_mark,
        "high_mark": round(low_mark + random.uniform(7, 13), 2),
        "tyre_coef": round(random.uniform(-1.6, -0.7), 2),
        "tyre_t": round(random.uniform(-5.5, -2.6), 1),
    }


four_rows = {"X": np.array([[0.0, 10.0], [2.0, 10.0], [0.0, 30.0], [2.0, 30.0]])}
homework = Homework(
    name="hw4",
    title="Homework 4 · What the numbers show",
    draw=draw,
    files=["drivers.csv"],
    tasks=[
        Number("fleet_mean", points=2, decimals=2),
        Drawing("two_years", points=2),
        Number("usual_w", points=1, decimals=3),
        Number("usual_b", points=1, decimals=3),
        Number("expected_after", points=1, decimals=3),
        Number("fair_saving", points=1, decimals=3),
        Letter("year_before", points=1),
        Code("slope_back", points=2, example={"w": 0.5, "r": 0.8}, returns=1.28),
        Number("course_effect", points=2, decimals=3),
        Number("least_saving", points=2, decimals=1),
        Letter("two_depots", points=1),
        Number("hybrid_gap", points=2, decimals=3),
        Code("largest_step", points=2, example=four_rows | {"w": np.array([3, 0.5])}, returns=5),
        Writing("reply_to_director", points=2),
    ],
)
