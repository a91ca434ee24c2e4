"""Find out whether a method's predictions depend on the prices of the held-out houses.

The method is given none. But it can reach the notebook's variables and the data file, so we
spoil whatever holds those prices there, run it again, and see whether its answers move.
"""

import sys
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from numbers import Real
from typing import Any, NamedTuple
from unittest import mock

import numpy as np
import pandas as pd

from .king_county import is_held_out, sales
from .price_traces import held_out_prices, raw_features


class Suspect(NamedTuple):
    name: str
    spoil: Callable[[], Any]  # makes a context in which it holds other numbers
    is_model: bool = False


def suspects(method: Any) -> list[Suspect]:
    found = [Suspect("the data file", _spoiled_file)]
    for name, thing in _within_reach(method):
        label = f"`{name}`" if name.isidentifier() else name
        if action := _fitted_action(thing):
            found.append(Suspect(label, partial(_spoiled_model, thing, action), is_model=True))
        for column, values in _columns(thing):
            if (where := held_out_prices(values, thing)).any():
                found.append(Suspect(label, partial(_spoiled, thing, column, values, where)))
    return found


def _within_reach(method: Any) -> Iterator[tuple[str, Any]]:
    """Everything that the method names, directly or through its helpers, by the notebook's name."""
    queue, seen = [("your function", method)], set()
    for name, thing in queue:
        if id(thing) in seen or isinstance(thing, types.ModuleType | str | int | float):
            continue
        seen.add(id(thing))
        yield name, thing
        if isinstance(thing, types.FunctionType | type):
            if "-packages" not in _file_of(thing):
                queue += _named_by(thing)
        elif isinstance(thing, partial):
            queue += [(name, part) for part in (thing.func, *thing.args)]
            queue += thing.keywords.items()
        elif isinstance(thing, types.MethodType):
            queue += [(name, thing.__self__), (name, thing.__func__)]
        elif isinstance(thing, dict | list | tuple):
            parts = thing.values() if isinstance(thing, dict) else thing
            queue += [(name, part) for part in parts if len(thing) < 100]
        elif not hasattr(thing, "__array__") and not _fitted_action(thing):
            parts = getattr(thing, "__dict__", {}).values()
            queue += [(name, part) for part in (*parts, type(thing))]


def _fitted_action(thing: Any) -> str | None:
    """The method by which a fitted model hands on what it has learned about a target."""
    if isinstance(thing, type | pd.DataFrame):
        return None
    learned = getattr(thing, "__dict__", {})
    if "encodings_" in learned:
        return "transform"
    is_fitted = "n_features_in_" in learned or "_results" in learned  # scikit-learn, statsmodels
    return (
        "predict" if is_fitted and hasattr(thing, "predict") and "labels_" not in learned else None
    )


def _file_of(thing: Any) -> str:
    return getattr(sys.modules.get(thing.__module__), "__file__", None) or ""


def _named_by(thing: Any) -> list[tuple[str, Any]]:
    if isinstance(thing, type):
        return list(vars(thing).items())
    codes = [thing.__code__]
    for code in codes:
        codes.extend(inner for inner in code.co_consts if isinstance(inner, types.CodeType))
    names = {name for code in codes for name in code.co_names}
    found = [(name, thing.__globals__[name]) for name in sorted(names & thing.__globals__.keys())]
    for name, cell in zip(codes[0].co_freevars, thing.__closure__ or (), strict=True):
        with suppress(ValueError):  # a variable that has no value yet
            found.append((name, cell.cell_contents))
    defaults = [*(thing.__defaults__ or ()), *(thing.__kwdefaults__ or {}).values()]
    return found + [("a default argument", value) for value in defaults]


def _columns(thing: Any) -> list[tuple[Any, pd.Series]]:
    """The columns of numbers in a table, a Series, a dictionary, a list or an array."""
    if isinstance(thing, pd.DataFrame):
        columns = [(key, values) for key, values in thing.items() if key not in raw_features()]
    elif isinstance(thing, np.ndarray) and thing.ndim == 2 and len(thing) > 1000:
        columns = list(pd.DataFrame(thing).items())
    elif isinstance(thing, pd.Series) or _is_list_of_numbers(thing):
        columns = [(None, pd.Series(thing))]
    else:
        columns = []
    return [(key, values.copy()) for key, values in columns if values.dtype.kind in "iuf"]


def _is_list_of_numbers(thing: Any) -> bool:
    if isinstance(thing, np.ndarray):
        return thing.ndim == 1
    parts = thing.values() if isinstance(thing, dict) else thing
    return isinstance(thing, dict | list) and all(isinstance(part, Real) for part in parts)


def _other_numbers(values: Any, where: Any) -> np.ndarray:
    factors = np.where(where, np.random.RandomState(0).randint(2, 9, len(values)), 1)
    return (values.to_numpy() * factors).astype(values.to_numpy().dtype)


@contextmanager
def _spoiled(thing: Any, column: Any, values: pd.Series, where: np.ndarray) -> Iterator[None]:
    def put(numbers: np.ndarray) -> None:
        if isinstance(thing, pd.DataFrame):
            thing[column] = pd.array(numbers, dtype=values.dtype)
        elif isinstance(thing, dict):
            thing.update(zip(list(thing), numbers.tolist(), strict=True))
        elif column is not None:
            thing[:, column] = numbers
        else:
            getattr(thing, "iloc", thing)[:] = numbers.tolist() if type(thing) is list else numbers

    is_locked = isinstance(thing, np.ndarray) and not thing.flags.writeable
    if is_locked:  # as pandas hands out its columns
        thing.flags.writeable = True
    try:
        put(_other_numbers(values, where))
        yield
    finally:
        put(values.to_numpy())
        if is_locked:
            thing.flags.writeable = False


def _spoiled_model(model: Any, action: str) -> Any:
    act, learned = getattr(model, action), dict(vars(model))

    def act_spoiled(*arguments: Any, **options: Any) -> Any:
        is_refitted = any(vars(model).get(key) is not value for key, value in learned.items())
        result = act(*arguments, **options)
        return (
            result if is_refitted else result * np.linspace(1, 2, result.size).reshape(result.shape)
        )

    return mock.patch.object(model, action, act_spoiled)


def _spoiled_file() -> Any:
    read_csv = pd.read_csv

    def read_spoiled(*arguments: Any, **options: Any) -> Any:
        table = read_csv(*arguments, **options)
        if "price" in getattr(table, "columns", ()) and len(table) == len(sales()):
            table["price"] = _other_numbers(table["price"], is_held_out(sales()))
        return table

    return mock.patch.object(pd, "read_csv", read_spoiled)
