"""The libraries that are slow to import. Loaded beforehand, they cost a student no time."""

import importlib
import mimetypes
import re
from collections.abc import Iterable

PYPLOT = "matplotlib.pyplot"
_PLOTS = (PYPLOT, "matplotlib.backends.backend_agg", "pandas")
_SKLEARN = ("sklearn.linear_model", "sklearn.model_selection", "sklearn.pipeline")
_OTHERS = ("scipy.stats", "scipy.optimize", "statsmodels.api", "statsmodels.formula.api", "sympy")


def libraries_named(cells: Iterable[str]) -> tuple[str, ...]:
    """One of only five sets, since each needs a fork server of its own."""
    code = "\n".join(cells)
    if re.search("scipy|statsmodels|sympy|seaborn", code):
        return _PLOTS + _SKLEARN + _OTHERS
    has_plots = bool(re.search("matplotlib|pylab|use_course_style|pandas|load_table", code))
    return _PLOTS * has_plots + _SKLEARN * ("sklearn" in code)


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
