"""The five houses and the pieces of figure that several explorers share."""

import numpy as np

SIZE = np.array([1500.0, 1800, 2000, 2200, 2500])
PRICE = np.array([300_000.0, 350_000, 400_000, 420_000, 450_000])


def equation(w: float, b: float, form: str = ",.0f") -> str:
    return f"ŷ = {w:{form}}x {'−' if b < 0 else '+'} {abs(b):{form}}".replace("-", "−")


def sticks(x: np.ndarray, y: np.ndarray, y_pred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every residual as one broken line, which draws faster than a line for each."""
    gaps = np.full(len(x), np.nan)
    return np.column_stack([x, x, gaps]).ravel(), np.column_stack([y, y_pred, gaps]).ravel()
