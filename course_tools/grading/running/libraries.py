"""The libraries that are slow to import. Loaded beforehand, they cost a student no time."""

import importlib
import mimetypes
import re
from collections.abc import Iterable

PYPLOT = "matplotlib.pyplot"
_PLOTS = (PYPLOT, "matplotlib.backends.backend_agg", "pandas")
_SKLEARN = ("sklearn.linear_model", "sklearn.model_selection", "sklearn.pipeline")
_STATISTICS = ("scipy.stats", "scipy.optimize", "statsmodels.api", "statsmodels.formula.api")


def libraries_named(cells: Iterable[str]) -> tuple[str, ...]:
    """One of only six sets, since each needs a fork server of its own."""
    code = "\n".join(cells)
    has_statistics = bool(re.search("scipy|statsmodels|seaborn", code))
    if "sympy" in code or (has_statistics and "sklearn" in code):
        return (*_PLOTS, *_SKLEARN, *_STATISTICS, "sympy")
    has_plots = has_statistics or re.search(
        "matplotlib|pylab|use_course_style|pandas|load_table", code
    )
    return _PLOTS * bool(has_plots) + _SKLEARN * ("sklearn" in code) + _STATISTICS * has_statistics


def preload(libraries: Iterable[str]) -> None:
    mimetypes.init()  # openpyxl needs it, and it reads files in /etc
    for name in libraries:
        importlib.import_module(name)
        if name == "sklearn.pipeline":
            _let_sklearn_look_round()


def _let_sklearn_look_round() -> None:
    """It asks once how many cores and thread pools there are, from files that are then closed."""
    from sklearn.cluster import KMeans

    KMeans(1, n_init=1).fit([[0.0], [1.0]])
