"""The five houses and the pieces of figure that several explorers share."""

import numpy as np

from course_utils.explorers import Handle, Line, Mark, Pointer

from .examples import FIVE_HOUSES

SIZE, PRICE = FIVE_HOUSES.size.astype(float), FIVE_HOUSES.price.astype(float)


def equation(w: float, b: float, form: str = ",.0f") -> str:
    return f"ŷ = {w:{form}}x {'−' if b < 0 else '+'} {abs(b):{form}}".replace("-", "−")


def sticks(x: np.ndarray, y: np.ndarray, y_pred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every residual as one broken line."""
    gaps = np.full(len(x), np.nan)
    return np.column_stack([x, x, gaps]).ravel(), np.column_stack([y, y_pred, gaps]).ravel()


def movable_line(
    w: float, b: float, ends: np.ndarray, tilt_at: float, label: str = ""
) -> list[Mark]:
    """A line for the controls `w` and `b`. It lifts as a whole, and a ring tilts it."""

    def lift(to: Pointer) -> dict[str, float]:
        return {"b": b + to.dy}

    def tilt(to: Pointer) -> dict[str, float]:
        return {"w": (to.y - b) / tilt_at}

    return [
        Line(ends, w * ends + b, label=label, drag=lift),
        Handle(0, b, name="Lift the line", up="b", drag=lift),
        Handle(tilt_at, w * tilt_at + b, name="Tilt the line", up="w", drag=tilt),
    ]
