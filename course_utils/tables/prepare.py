"""Turn a learner's table into features and a held-out set, and explain every decision."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from course_utils.tables.errors import TableError

if TYPE_CHECKING:
    from pandas import DataFrame, Series

FEWEST_EXAMPLES = 20
FEWEST_IN_CATEGORY = 3
MOST_CATEGORIES = 100
HELD_OUT = 0.2


def prepare_table(
    table: "DataFrame",
    target: str,
    features: Sequence[str],
    *,
    categories: Sequence[str] = (),
    same_thing: str | None = None,
    latest_by: str | None = None,
) -> tuple["DataFrame", "Series", "Series"]:
    """Return (X, y, is_held): numeric features, the target, and which rows are held out.

    categories: features that look like numbers but are labels, such as a zip code.
    same_thing: a column whose equal values mark rows that must stay on one side of the split.
    latest_by: a column of dates or numbers. The rows with its latest values are held out.
    """
    import pandas as pd

    features, categories = _names(features), _names(categories)
    used = _names([target, *features, *filter(None, [same_thing, latest_by])])
    for name in [*used, *categories]:
        if name not in table.columns:
            raise TableError(f"There is no column {name!r}. The columns are {list(table.columns)}.")
    if target in features:
        raise TableError(f"{target!r} is the target, so it cannot also be a feature.")
    if not pd.api.types.is_numeric_dtype(table[target]):
        raise TableError(f"{target!r} is not numbers. Linear regression needs a numeric target.")

    rows = _complete_rows(table[used].reset_index(drop=True))
    is_held = _held_out(rows, same_thing, latest_by)
    columns: dict[str, Series] = {}
    for name in features:
        columns |= _feature_columns(rows[name], ~is_held, name in categories)
    if not columns:
        raise TableError("No usable feature is left. Choose other features.")
    return pd.DataFrame(columns, dtype=float), rows[target].astype(float), is_held


def _names(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))


def _complete_rows(rows: "DataFrame") -> "DataFrame":
    gaps = rows.isna() | rows.isin([float("inf"), float("-inf")])  # the log of 0 is infinite
    for name in gaps.columns[gaps.any()]:
        if gaps[name].all():
            raise TableError(f"{name!r} is empty in every row. Leave it out.")
        print(f"{name!r} is missing or infinite in {gaps[name].sum()} rows, which are left out.")
    complete = rows[~gaps.any(axis=1)]
    print(f"{len(complete)} of {len(rows)} rows are complete.")
    return complete


def _held_out(rows: "DataFrame", same_thing: str | None, latest_by: str | None) -> "Series":
    things = rows[same_thing] if same_thing else rows.index.to_series()
    if things.nunique() < FEWEST_EXAMPLES:
        raise TableError(
            f"A fit and a test need {FEWEST_EXAMPLES} separate, complete examples. "
            f"There are {things.nunique()}."
        )
    if latest_by is None:
        return things.isin(things.drop_duplicates().sample(frac=HELD_OUT, random_state=0))
    if same_thing:
        raise TableError("Give either same_thing or latest_by. One split cannot follow both.")
    times = _as_numbers(rows[latest_by])
    if times is None or times.nunique() == 1:
        raise TableError(f"{latest_by!r} must hold differing numbers, or dates such as 2025-03-31.")
    return times >= max(times.quantile(1 - HELD_OUT), times[times > times.min()].min())


def _as_numbers(column: "Series") -> "Series | None":
    """Numbers as they are, and dates as days since the first. None for text."""
    import pandas as pd

    if pd.api.types.is_numeric_dtype(column):
        return column
    # Only the year-first form is taken, since 01/02/2025 could be either of two days.
    dates = pd.to_datetime(column.astype(str), format="ISO8601", errors="coerce", utc=True)
    return None if dates.isna().any() else (dates - dates.min()) / pd.Timedelta(days=1)


def _feature_columns(column: "Series", is_train: "Series", is_label: bool) -> dict[str, "Series"]:
    name = column.name
    if column[is_train].nunique() == 1:
        print(f"{name!r} is the same in every training row, so it is left out.")
        return {}
    numbers = None if is_label else _as_numbers(column)
    if numbers is None:
        return _category_columns(column, is_train)
    if numbers is not column:
        print(f"{name!r} holds dates, so it becomes the number of days since the first.")
    return {str(name): numbers}


def _category_columns(column: "Series", is_train: "Series") -> dict[str, "Series"]:
    name, labels = column.name, column.astype(str).str.strip()
    merged = labels.groupby(labels.str.casefold()).transform("first")
    if not merged.equals(labels):
        print(f"In {name!r}, labels that differ only in capital letters count as one.")
    counts = merged[is_train].value_counts()
    common = list(counts.index[counts >= FEWEST_IN_CATEGORY])
    if len(counts) > min(MOST_CATEGORIES, is_train.sum() / FEWEST_IN_CATEGORY) or len(common) < 2:
        print(
            f"{name!r} is left out: it has {merged.nunique()} different texts, with too few rows "
            "in each to make categories. If they are dates, convert them with pd.to_datetime."
        )
        return {}
    reference, *others = common
    print(f"{name!r} is a category. It becomes 0/1 columns, each compared with {reference!r}.")
    if rare := merged[~merged.isin(common)].nunique():
        print(f"  {rare} of its labels have too few training rows, and count as {reference!r}.")
    return {f"{name} = {label}": merged == label for label in sorted(others)}
