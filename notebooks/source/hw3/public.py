# Set-up: run this cell, and leave it as it is.
from typing import Any

import numpy as np

from course_utils.homework import Code, Homework, Letter, Number, Writing


def draw(random: np.random.RandomState) -> dict[str, Any]:
    area = random.randint(30, 160, 80)
    rooms = np.round(area / 30 + random.uniform(0, 2, 80)).astype(int)
    log_bill = 5.8 + random.uniform(0.008, 0.016) * area - 0.05 * rooms
    thickness = random.randint(2, 31, 25)
    loss = random.uniform(500, 900) / thickness + random.uniform(20, 50)
    return {
        "area": area,
        "rooms": rooms,
        "bill": np.round(np.exp(log_bill + random.normal(0, 0.12, 80))).astype(int),
        "thickness": thickness,
        "heat_loss": np.round(loss + random.normal(0, 5, 25), 1),
        "predicted": random.randint(900, 1500),
        "se_mean": random.randint(40, 70),
        "noise": random.randint(110, 180),
    }


homework = Homework(
    name="hw3",
    title="Homework 3 · Using the line well",
    draw=draw,
    tasks=[
        Number("room_weight", points=2, decimals=2),
        Letter("new_reference", points=1),
        Code(
            "overlap",
            points=2,
            example={"X": np.array([[1.0, 0, 0], [3, 0, 0], [5, 1, 0], [7, 0, 1]])},
            returns=0.9,
        ),
        Number("percent_per_20", points=2, decimals=2),
        Number("loss_at_12", points=2, decimals=2),
        Letter("small_residual", points=1),
        Code(
            "leave_one_out",
            points=3,
            example={"x": np.array([0.0, 1.0, 2.0]), "y": np.array([0.0, 3.0, 2.0])},
            returns=12**0.5,
        ),
        Number("highest_bill", points=2, decimals=1),
        Code(
            "escapes",
            points=2,
            example={
                "y": np.array([1.0, 5.0, 9.0, 12.0]),
                "y_pred": np.array([4.0, 5.0, 6.0, 7.0]),
                "margin": 2.0,
            },
            returns=(0.25, 0.5),
        ),
        Letter("best_of_many", points=1),
        Writing("reply_to_council", points=2),
    ],
)
