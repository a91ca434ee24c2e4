"""Dates such as 01/02/2021, whose day and month could be either way round."""

import re

from course_utils.tables.errors import Array, TableError, quoted

_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](?:\d{4}|\d\d)(?:,? \d\d?:.*)?")


def year_first(name: str, texts: Array, dayfirst: bool | None) -> tuple[Array, list[str]]:
    """Rewrite a column of such dates as 2021-02-01. With no order given, only say how."""
    import pandas as pd

    is_text = pd.notna(texts)
    if not is_text.any() or not all(map(_YEAR_LAST.fullmatch, given := texts[is_text])):
        return texts, []
    first, second = pd.Series(given).str.extract(_YEAR_LAST).astype(int).to_numpy().T
    fitting = [order for order, months in [(True, second), (False, first)] if months.max() <= 12]
    if dayfirst is None and len(fitting) == 2:
        return texts, [
            f"Column {quoted(name)} has ambiguous dates, such as {quoted(given[-1])}. Add "
            "dayfirst=True if the day comes first, or dayfirst=False if the month does."
        ]
    if dayfirst is None:
        return texts, [f"To read the dates in {quoted(name)}, add dayfirst={o}." for o in fitting]
    dates = pd.to_datetime(given, format="mixed", dayfirst=dayfirst, errors="coerce")
    for text in given[dates.isna() | (dates.day != (first if dayfirst else second))]:
        raise TableError(f"In {quoted(name)}, {quoted(text)} is no date with dayfirst={dayfirst}.")
    texts[is_text] = dates.astype(str)
    return texts, []
