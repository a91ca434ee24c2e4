"""A file as a header and rows of text."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from course_utils.tables.delimited import decode, split_text
from course_utils.tables.errors import Array, TableError, name_lines, quoted
from course_utils.tables.files import read_bytes
from course_utils.tables.header import find_header
from course_utils.tables.workbook import read_workbook


@dataclass(frozen=True)
class Sheet:
    """A table's cells as they were saved. Every row is as long as the header."""

    header: list[str]
    rows: list[list[str]]
    lines: list[int]  # Where each row starts in the file, counted from 1.
    delimiter: str  # A comma for a workbook, so that a copy can be written as CSV.
    encoding: str | None  # None for a workbook.
    notes: list[str]  # What was skipped or filled in, as sentences for the user.


def read_sheet(path: str | PathLike[str], **layout: Any) -> Sheet:
    """Read a text or .xlsx file as text, without its blank rows. See `load_table`."""
    with naming_the_file(path):
        sheet, cells = read_cells(path, **layout)
    sheet.rows.extend(cells.tolist())
    return sheet


def read_cells(
    path: str | PathLike[str],
    sheet: str | None = None,
    header_line: int | None = None,
    skip_lines: int | Collection[int] = (),
    delimiter: str | None = None,
    encoding: str | None = None,
) -> tuple[Sheet, Array]:
    """Return a Sheet without its rows, and the rows as an array."""
    content, notes, text = read_bytes(Path(path).expanduser()), list[str](), ""
    if content.startswith(b"PK\x03\x04"):
        rows, notes = read_workbook(content, sheet)
        cells, lines = np.array(rows, object), np.arange(len(rows)) + 1
        lengths, delimiter, encoding = np.full(len(rows), len(rows[0])), ",", None
    else:
        text, encoding = decode(content, encoding)
        cells, lines, lengths, delimiter = split_text(text, delimiter)
    widths = np.zeros(len(cells), int)  # up to a row's last cell that is not blank
    for end in range(cells.shape[1], 0, -1):
        widths[widths == 0] = [end * bool(cell.strip()) for cell in cells[widths == 0, end - 1]]
    skipped = [skip_lines] if isinstance(skip_lines, int) else list(skip_lines)
    used = np.flatnonzero((widths > 0) & ~np.isin(lines, skipped))
    if not len(used):
        raise TableError("There is nothing in it.")
    if header_line is None:
        header_line = find_header(*(each[used[:100]] for each in (cells, lines, widths)))
    elif header_line and header_line not in lines[used].tolist():
        raise TableError(f"header_line={header_line!r} is not a line with text. Count from 1.")
    titles, body = used[lines[used] < header_line], used[lines[used] > header_line]
    if len(titles):
        notes.append(
            f"Skipped {name_lines(lines[titles])} above the column names, starting with "
            f"{quoted(cells[titles[0]])}. If the names are on another line, give it as header_line."
        )
    top, end = used[len(titles)], widths[used[len(titles) :]].max()
    header = cells[top, :end].tolist() if header_line else [""] * end
    cells, lines, room = cells[body, :end], lines[body], lengths[top] if header_line else end
    is_like_r = delimiter in " \t" or (text[:1] == '"' and text.count('\n"') >= len(body))
    has_extra_cell = end == room + 1 and (lengths[body] == end).all()
    if is_like_r and has_extra_cell and len({*cells[:, 0]}) == len(body):
        header, room = ["", *header[:-1]], end  # R gives its row names no heading.
    is_short = lengths[body] < widths[top]
    # Between spaces an empty cell leaves no trace, so it could be any of them.
    for row in np.flatnonzero((widths[body] > room) | is_short & (delimiter == " ")):
        raise TableError(
            f"Line {lines[row]} has {lengths[body[row]]} cells ({quoted(cells[row])}), but the "
            f"header has {room}. Put quotation marks around a value that contains {delimiter!r}, "
            f"or leave the line out with skip_lines=[{lines[row]}]."
        )
    if is_short.any():
        notes.append(f"Too few cells on {name_lines(lines[is_short])}, so the last are empty.")
    start = next(i for i in range(end) if header[i].strip() or any(map(str.strip, cells[:, i])))
    return Sheet(header[start:], [], lines.tolist(), delimiter, encoding, notes), cells[:, start:]


@contextmanager
def naming_the_file(path: str | PathLike[str]) -> Iterator[None]:
    if not isinstance(path, str | PathLike):
        raise TableError('Give the path of a file in quotation marks, such as "sales.csv".')
    try:
        yield
    except TableError as error:
        raise TableError(f"{Path(path).name or path}: {error}") from error.__cause__
