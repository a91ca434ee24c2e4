"""A file as a header and rows of text."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from course_utils.tables.delimited import decode, split_text
from course_utils.tables.errors import TableError, name_lines, quoted_row
from course_utils.tables.files import Record, check_size, read_bytes
from course_utils.tables.header import find_header, used_width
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


def read_sheet(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    header_line: int | None = None,
    skip_lines: int | Collection[int] = (),
    delimiter: str | None = None,
    encoding: str | None = None,
) -> Sheet:
    """Read a CSV, tab-separated or .xlsx file as text. Blank rows are left out.

    The arguments are those of `load_table`. Raises TableError, whose message starts with the
    file's name.
    """
    with naming_the_file(path):
        content = read_bytes(Path(path).expanduser())
        if content.startswith(b"PK\x03\x04"):
            records, notes = read_workbook(content, sheet)
            delimiter, encoding = ",", None
        else:
            text, encoding = decode(content, encoding)
            records, delimiter = split_text(text, delimiter)
            notes = []
        skipped = {skip_lines} if isinstance(skip_lines, int) else set(skip_lines)
        records = [record for record in records if record.line not in skipped]
        if not records:
            raise TableError("There is nothing in it.")
        widest = max(used_width(record.cells) for record in records)
        check_size(len(records) * widest, widest)
        header = _choose_header(records, header_line)
        body = [record for record in records if record.line > header.line]
        notes += _title_notes([record for record in records if record.line < header.line])
        if encoding is not None and header.line:
            notes += _check_row_lengths(header, body, delimiter)
    names, *rows = _rectangle([record.cells for record in [header, *body]])
    return Sheet(names, rows, [record.line for record in body], delimiter, encoding, notes)


@contextmanager
def naming_the_file(path: str | PathLike[str]) -> Iterator[None]:
    if not isinstance(path, str | PathLike):
        raise TableError('Give the path of a file in quotation marks, such as "sales.csv".')
    try:
        yield
    except TableError as error:
        raise TableError(f"{Path(path).name or path}: {error}") from error.__cause__


def _rectangle(rows: list[list[str]]) -> list[list[str]]:
    """Give all rows one length, without the empty columns on either side of the table."""
    end = max(map(used_width, rows))
    rows = [(row + [""] * end)[:end] for row in rows]
    start = next(column for column in range(end) if any(row[column].strip() for row in rows))
    return [row[start:] for row in rows] if start else rows


def _choose_header(records: list[Record], header_line: int | None) -> Record:
    if header_line is None:
        return find_header(records)
    for record in [Record(0, []), *records]:
        if record.line == header_line:
            return record
    raise TableError(f"header_line={header_line!r} is not a line with text on it. Count from 1.")


def _title_notes(titles: list[Record]) -> list[str]:
    if not titles:
        return []
    lines = name_lines([title.line for title in titles])
    return [
        f"Skipped {lines} above the column names, starting with {quoted_row(titles[0].cells)}. "
        "If the names are on another line, give its number as header_line."
    ]


def _check_row_lengths(header: Record, body: list[Record], delimiter: str) -> list[str]:
    """Refuse a long row, whose values may have moved a column. Return a note on short rows."""
    for line, cells in body:
        if used_width(cells) > len(header.cells):
            raise TableError(
                f"Line {line} has {used_width(cells)} cells ({quoted_row(cells)}), but the header "
                f"on line {header.line} has {len(header.cells)}. Put quotation marks around a "
                f"value that contains {delimiter!r}, or leave the line out with "
                f"skip_lines=[{line}]."
            )
    width = used_width(header.cells)
    short = [record.line for record in body if len(record.cells) < width]
    if not short:
        return []
    return [f"Too few cells on {name_lines(short)}. The last columns were left empty there."]
