"""The libraries that are slow to import. Loaded beforehand, they cost a student no time."""

import importlib
import re
from collections.abc import Iterable

_LIBRARIES = {
    "matplotlib|use_course_style": ["matplotlib.pyplot", "matplotlib.backends.backend_agg"],
    "pandas": ["pandas"],
    "scipy": ["scipy.stats", "scipy.optimize"],
    "sklearn": ["sklearn.linear_model", "sklearn.model_selection", "sklearn.pipeline"],
    "statsmodels": ["statsmodels.api"],
    "sympy": ["sympy"],
}


def libraries_named(cells: Iterable[str]) -> list[str]:
    code = "\n".join(cells)
    return [name for sign, names in _LIBRARIES.items() if re.search(sign, code) for name in names]


def preload(libraries: Iterable[str]) -> None:
    for name in libraries:
        importlib.import_module(name)
