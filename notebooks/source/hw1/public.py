# Set-up: run this cell, and leave it as it is.
from typing import Any

import numpy as np

from course_utils.homework import Code, Homework, Letter, Number, Writing


def draw(random: np.random.RandomState) -> dict[str, Any]:
    stops = np.cumsum(random.randint(2, 6, 5))
    per_stop, loading = random.uniform(4, 9), random.uniform(12, 30)
    north_stops = random.randint(330, 520)
    return {
        "stops": stops,
        "minutes": np.round(per_stop * stops + loading + random.normal(0, 6, 5)).astype(int),
        "rule_w": round(per_stop + random.uniform(0.5, 1.5), 1),
        "rule_b": random.randint(11, 21),
        "north_stops": north_stops,
        "north_minutes": round(north_stops * random.uniform(8, 10)),
        "north_w": round(random.uniform(5, 7), 2),
    }


three_rounds = {"x": np.array([1.0, 3.0, 4.0]), "y": np.array([6.0, 7.0, 14.0])}
homework = Homework(
    name="hw1",
    title="Homework 1 · Lines, losses and the best fit",
    draw=draw,
    tasks=[
        Number("minutes_per_stop", points=2, decimals=3),
        Letter("in_hours", points=1),
        Code("worst_miss", points=2, example=three_rounds | {"w": 2.0, "b": 3.0}, returns=3),
        Number("rule_rmse", points=2, decimals=2),
        Letter("extra_round", points=1),
        Number("rule_dw", points=2, decimals=1),
        Letter("reading_db", points=1),
        Code("best_intercept", points=2, example=three_rounds | {"w": 1.5}, returns=5),
        Number("north_prediction", points=2, decimals=1),
        Code("slope_through_zero", points=3, example=three_rounds, returns=83 / 26),
        Writing("reply_to_manager", points=2),
    ],
)
