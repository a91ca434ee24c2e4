"""Reduce an answer to plain data, and compare it with what was expected.

Plain data is what JSON holds, so an answer can be judged outside the process that made it.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

BLANK = {"kind": "blank"}
_DEEPEST = 4


def plain(value: Any, depth: int = 0) -> Any:
    """Numbers become floats, sequences become lists, and anything else {"kind": its type}."""
    if value is ...:
        return BLANK
    if value is None or isinstance(value, bool | str):
        return value
    if depth <= _DEEPEST and not isinstance(value, type):
        if isinstance(value, list | tuple | range):
            return [plain(item, depth + 1) for item in value]
        if hasattr(value, "__array__"):
            array = np.asarray(value)
            if array.dtype.kind in "iuf":
                return array.astype(float).tolist()
            return plain(array.tolist(), depth + 1)
        try:
            return float(value)
        except (TypeError, ValueError, OverflowError):
            pass
    return {"kind": "function" if callable(value) else type(value).__name__}


def has_blank(got: Any) -> bool:
    return got == BLANK or (isinstance(got, list) and any(map(has_blank, got)))


def numbers(got: Any) -> np.ndarray | None:
    """Return plain data as an array of floats, or None if it is anything else."""
    try:
        array = np.asarray(got)
    except ValueError:
        return None
    return array if array.dtype.kind == "f" else None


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
            return f"{len(expected)} results, separated by commas, but got {_kind(got)}"
        return next(filter(None, map(shape_problem, got, expected)), None)
    if isinstance(expected, str):
        return None if isinstance(got, str) else f"text in quotes, but got {_kind(got)}"
    if isinstance(expected, bool | np.bool_):
        return None if isinstance(got, bool) else f"True or False, but got {_kind(got)}"
    found, shape = numbers(got), np.shape(expected)
    if shape == ():
        fits = found is not None and found.size == 1
        return None if fits else f"one number, but got {_kind(got)}"
    fits = found is not None and found.shape == shape
    return None if fits else f"an array of shape {shape}, but got {_kind(got)}"


def _has_parts(got: Any, count: int) -> bool:
    return isinstance(got, list) and len(got) == count


def _kind(got: Any) -> str:
    if isinstance(got, Mapping):
        return f"a value of type {str(got.get('kind'))[:40]}"
    if isinstance(got, str):
        return "text"
    found = numbers(got)
    if found is None:
        return f"a sequence of length {len(got)}" if isinstance(got, list) else str(got)
    return "one number" if found.shape == () else f"an array of shape {found.shape}"


def brief(got: Any) -> str:
    """Write plain data short enough to read."""
    if isinstance(got, float):
        return f"{got:.9g}"
    if isinstance(got, list):
        return f"[{', '.join(map(brief, got[:8]))}{', …' * (len(got) > 8)}]"
    return _kind(got) if isinstance(got, Mapping) else repr(got)[:80]


def example_table(arguments: Iterable[tuple[str, Any]], got: Any, expected: Any) -> str:
    """Write one call's named arguments, then both results, with the equals signs lined up."""
    rows = [(name, plain(value)) for name, value in arguments]
    rows += [("yours", got), ("expected", plain(expected))]
    width = max(len(label) for label, _ in rows)
    return "\n".join(f"{label:<{width}} = {brief(value)}" for label, value in rows)
