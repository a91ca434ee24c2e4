"""Read a learner's fitted model as plain arrays, whichever library and columns made it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .cases import Truth


@dataclass
class Fit:
    X: np.ndarray
    y: np.ndarray  # on the learner's scale, such as logs
    fitted: np.ndarray
    labels: np.ndarray
    evened: np.ndarray  # the residuals, over the spread that the model expects of each
    has_robust_errors: bool = False

    @property
    def residuals(self) -> np.ndarray:
        return self.y - self.fitted


def read_fit(fit: Any) -> Fit | None:
    """Take a statsmodels result, or scikit-learn's (model, X, y)."""
    if isinstance(fit, tuple | list) and len(fit) == 3 and hasattr(fit[0], "predict"):
        model, X, y = fit
        if hasattr(model, "transformer_"):  # it rescales the target itself
            model, y = model.regressor_, model.transformer_.transform(np.reshape(y, (-1, 1)))
        fitted, target = np.ravel(model.predict(X)), np.asarray(y, float).ravel()
        labels = np.asarray(getattr(X, "index", range(len(target))))
        if len(getattr(model, "steps", ())) > 1:
            X = model[:-1].transform(X)
        X = X.toarray() if hasattr(X, "toarray") else X
        return Fit(np.asarray(X, float), target, fitted, labels, target - fitted)
    if not hasattr(fit, "fittedvalues"):
        return None
    model, fitted = fit.model, np.asarray(fit.fittedvalues)
    rows = range(len(fitted)) if model.data.row_labels is None else model.data.row_labels
    evened = np.asarray(getattr(fit, "resid_pearson", model.endog - fitted))
    is_robust = str(getattr(fit, "cov_type", "")).upper().startswith("HC")
    return Fit(model.exog, model.endog, fitted, np.asarray(rows), evened, is_robust)


def rows_of(fit: Fit, truth: Truth) -> np.ndarray | None:
    """The case's rows that were fitted, or None if the fit's target is not the case's."""
    target = truth.columns["target"]
    divisors = [1, *(truth.columns[role] for role in ("focus", "size", "cousin"))]
    for rows in (fit.labels, truth.sound_rows):  # the second, if the rows were numbered afresh
        if len(rows) == len(fit.y) and np.isin(rows, np.arange(len(target))).all():
            rows = rows.astype(int)
            if any(_keeps_order(fit.y, (target / by)[rows]) for by in divisors):
                return rows
    return None


def _keeps_order(values: np.ndarray, original: np.ndarray) -> bool:
    """True of a log, a root or a change of units, but not of a cap or of another column."""
    order = np.argsort(original)
    steps = np.diff(values[order])[np.diff(original[order]) > 1e-9]
    return bool((steps > 0).all() or (steps < 0).all())
