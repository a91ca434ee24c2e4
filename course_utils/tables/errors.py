"""The reader's error, and the type and wording that its modules share."""

from collections.abc import Collection, Iterable
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]


class TableError(ValueError):
    """A table cannot be read. The message says why, and what to do."""


def quoted(cells: str | Iterable[str]) -> str:
    """Return the start of a cell or of a row, on one line."""
    text = cells if isinstance(cells, str) else " | ".join(filter(str.strip, cells))
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def name_lines(lines: Collection[int]) -> str:
    """Return "line 3" or "lines 3, 4, 5, 6, 7 and 20 more"."""
    more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, list(lines)[:5]))}{more}"
