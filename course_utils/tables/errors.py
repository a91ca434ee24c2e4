"""The reader's error, and wording that its messages share."""

from collections.abc import Sequence


class TableError(ValueError):
    """A table cannot be read. The message says why, and what to do."""


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def quoted_row(cells: Sequence[str]) -> str:
    return quoted(" | ".join(cell for cell in cells if cell.strip()))


def name_lines(lines: Sequence[int]) -> str:
    """Return "line 3" or "lines 3, 4, 5, 6, 7 and 20 more"."""
    more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
    return f"{'line' if len(lines) == 1 else 'lines'} {', '.join(map(str, lines[:5]))}{more}"
