"""Make drivers.csv, a simulated bus company's records. Run this file to make it again.

The course saves 1.5 litres: 1 by way of gentler braking, and 0.5 in other ways.
"""

from pathlib import Path

import numpy as np
import pandas as pd

TRUE_EFFECT = -1.5


def simulated_drivers(count: int = 1500) -> pd.DataFrame:
    random = np.random.RandomState(4)
    in_town = random.rand(count) < 0.5
    usual = 38 + 3 * in_town + random.normal(0, 2, count)
    before = usual + random.normal(0, 2.4, count)
    course = (before - 43.5) / 2 + 1.5 * in_town + random.logistic(0, 1, count) > 0
    braking = random.normal(12, 2, count) - 2.5 * course
    after = usual + 0.4 * (braking - 12) - 0.5 * course + random.normal(0, 2.2, count)
    bonus = 300 + 60 * course - 20 * (after - 40) + random.normal(0, 30, count)
    return pd.DataFrame(
        {
            "route": np.where(in_town, "town", "country"),
            "before": before.round(1),
            "course": course.astype(int),
            "braking": braking.round(1),
            "after": after.round(1),
            "bonus": bonus.round().astype(int),
        }
    )


if __name__ == "__main__":
    simulated_drivers().to_csv(Path(__file__).with_name("drivers.csv"), index=False)
