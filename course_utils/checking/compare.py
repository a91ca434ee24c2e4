"""Compare plain data with what was expected."""

from typing import Any

import numpy as np

from course_utils.checking.evidence import kind_of
from course_utils.checking.plain import numbers


def same(got: Any, expected: Any, relative: float, absolute: float = 0) -> bool:
    """Compare plain `got` with `expected`, where a tuple stands for several separate results."""
    if isinstance(expected, tuple):
        return _has_parts(got, len(expected)) and all(
            same(part, wanted, relative, absolute)
            for part, wanted in zip(got, expected, strict=True)
        )
    if isinstance(expected, str):
        return isinstance(got, str) and got.strip().casefold() == expected.casefold()
    if isinstance(expected, bool | np.bool_):
        return got is bool(expected)
    if shape_problem(got, expected):
        return False
    wanted = np.asarray(expected, dtype=float)
    # An entry that should be 0 holds rounding noise, in proportion to its neighbours.
    noise = relative / 1000 * np.abs(wanted[np.isfinite(wanted)]).max(initial=1)
    found = np.reshape(got, wanted.shape)
    return bool(np.allclose(found, wanted, relative, max(absolute, noise), equal_nan=True))


def shape_problem(got: Any, expected: Any) -> str | None:
    """Say how `got` is the wrong kind of thing, whatever its values."""
    if isinstance(expected, tuple):
        if not _has_parts(got, len(expected)):
            return f"{len(expected)} results, separated by commas, but got {kind_of(got)}"
        return next(filter(None, map(shape_problem, got, expected)), None)
    if isinstance(expected, str):
        return None if isinstance(got, str) else f"text in quotes, but got {kind_of(got)}"
    if isinstance(expected, bool | np.bool_):
        return None if isinstance(got, bool) else f"True or False, but got {kind_of(got)}"
    found, shape = numbers(got), np.shape(expected)
    if shape == ():
        fits = found is not None and found.size == 1
        return None if fits else f"one number, but got {kind_of(got)}"
    fits = found is not None and found.shape == shape
    return None if fits else f"an array of shape {shape}, but got {kind_of(got)}"


def _has_parts(got: Any, count: int) -> bool:
    return isinstance(got, list) and len(got) == count
