# Set-up: run this cell, and leave it as it is.
from typing import Any

import numpy as np

from course_utils.homework import Code, Homework, Letter, Number, Writing


def draw(random: np.random.RandomState) -> dict[str, Any]:
    age = np.cumsum(random.randint(1, 4, 4))
    miles = random.randint(8, 120, 60) * 1000
    worth = random.uniform(21_000, 26_000) - random.uniform(0.09, 0.14) * miles
    return {
        "age": age,
        "value": np.round(random.uniform(19, 27) - 1.2 * age + random.normal(0, 1, 4), 1),
        "start_w": round(random.uniform(-3.0, -2.0), 1),
        "start_b": random.randint(10, 16),
        "w_z": -random.randint(2500, 4500),
        "b_z": random.randint(13_000, 18_000),
        "miles_mean": random.randint(55, 70) * 1000,
        "miles_spread": random.randint(24, 35) * 1000,
        "miles": miles,
        "price": np.round(worth + random.normal(0, 1500, 60), -1).astype(int),
        "guide": np.round(worth + random.uniform(900, 2200), -2).astype(int),
    }


homework = Homework(
    name="hw2",
    title="Homework 2 · Descent and the library",
    draw=draw,
    tasks=[
        Number("stepped_w", points=2, decimals=3),
        Code(
            "loss_history",
            points=3,
            example={
                "x": np.array([-1.0, 1.0]),
                "y": np.array([2.0, 6.0]),
                "learning_rate": 0.25,
                "steps": 3,
            },
            returns=[5, 1.25, 0.3125],
        ),
        Letter("two_answers", points=1),
        Code(
            "scale_like",
            points=2,
            example={"x_new": np.array([1.0, 10.0]), "x_old": np.array([2.0, 6.0])},
            returns=[-1.5, 3],
        ),
        Number("scaled_prediction", points=2),
        Letter("same_progress", points=1),
        Code(
            "steps_needed",
            points=2,
            example={"gap": 8.0, "learning_rate": 0.25, "tolerance": 0.7},
            returns=4,
        ),
        Number("library_prediction", points=2),
        Number("guide_r_squared", points=2, decimals=4),
        Letter("in_thousands", points=1),
        Writing("reply_to_dealer", points=2),
    ],
)
