"""The five houses and the pieces of figure that several explorers share."""

import numpy as np

from .examples import FIVE_HOUSES

SIZE, PRICE = FIVE_HOUSES.size.astype(float), FIVE_HOUSES.price.astype(float)


def equation(w: float, b: float, form: str = ",.0f") -> str:
    return f"ŷ = {w:{form}}x {'−' if b < 0 else '+'} {abs(b):{form}}".replace("-", "−")


def sticks(x: np.ndarray, y: np.ndarray, y_pred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every residual as one broken line, which draws faster than a line for each."""
    gaps = np.full(len(x), np.nan)
    return np.column_stack([x, x, gaps]).ravel(), np.column_stack([y, y_pred, gaps]).ravel()
