"""Polynomial degree against training and test error, on the lesson's crop data."""

import numpy as np
from matplotlib.figure import Figure
from numpy.polynomial import Polynomial

from course_utils.explorers.view import Scene, slider

DEGREES = range(1, 16)


def fields() -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    random = np.random.RandomState(4)

    def crop(x: np.ndarray) -> np.ndarray:
        return 2 + 1.6 * x - 0.13 * x**2 + random.normal(0, 0.6, len(x))

    x_train = np.linspace(0, 10, 20)
    y_train = crop(x_train)
    x_test = random.uniform(0, 10, 200)
    return x_train, y_train, x_test, crop(x_test)


def build(figure: Figure) -> Scene:
    x_train, y_train, x_test, y_test = fields()
    curves = [Polynomial.fit(x_train, y_train, degree) for degree in DEGREES]
    train, test = (
        [np.sqrt(np.mean((y - curve(x)) ** 2)) for curve in curves]
        for x, y in ((x_train, y_train), (x_test, y_test))
    )
    figure.set_size_inches(8.5, 3.9)
    left, right = figure.subplots(1, 2)
    left.plot(x_test, y_test, "x", color="darkgrey", markersize=3, label="Test")
    left.plot(x_train, y_train, "o", markersize=5, label="Training")
    (drawn,) = left.plot([], [], color="C1")
    left.set(title="The fitted curve", xlabel="Fertiliser (kg)", ylabel="Yield (kg)", ylim=(-1, 10))
    left.legend(loc="lower center", ncols=2)
    right.plot(DEGREES, test, "x--", color="dimgrey", label="Test")
    right.plot(DEGREES, train, "o-", markersize=4, label="Training")
    marker = right.axvline(1, color="C1")
    right.set(title="The two errors", xlabel="Degree", ylabel="RMSE (kg)", xticks=DEGREES[::2])
    right.set_ylim(bottom=0)
    right.legend(loc="upper center")
    smooth = np.linspace(0, 10, 300)

    def update(degree: int) -> str:
        index = DEGREES.index(degree)
        drawn.set_data(smooth, curves[index](smooth))
        marker.set_xdata([degree, degree])
        return f"Degree {degree}: training RMSE {train[index]:.2f}, test RMSE {test[index]:.2f}."

    return Scene(
        alt="On the left, a curve fitted to 20 points. On the right, training error falls with "
        "every degree, while test error falls and then rises.",
        controls={"degree": slider("Degree", 1, DEGREES[0], DEGREES[-1], 1)},
        moving=[drawn, marker],
        update=update,
    )
