"""Rows from an Excel .xlsx workbook."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from course_utils.tables.errors import TableError, quoted
from course_utils.tables.files import (
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    SAVE_AGAIN,
    SAVE_LESS,
    Record,
    check_size,
)
from course_utils.tables.numbers import StoredNumber


def read_workbook(content: bytes, sheet: str | None) -> tuple[list[Record], list[str]]:
    """Return the rows that are not blank, and notes. A formula gives its saved result."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile never unpacks more of a member than the size it declares.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // MEGABYTE
                raise TableError(f"The workbook unpacks to more than {limit} MB. {SAVE_LESS}")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles that it would not save.
            return _read_records(content, sheet)
    except TableError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file.
        raise TableError(f"The file is damaged, or is not a workbook. {SAVE_AGAIN}") from error


def _read_records(content: bytes, sheet: str | None) -> tuple[list[Record], list[str]]:
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import EMPTY_CELL

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    worksheet = _choose_worksheet(book.worksheets, sheet)
    records, valueless = [], set()
    for line, row in enumerate(_rows(worksheet), start=1):
        cells = [_as_text(cell) for cell in row]
        if "".join(cells).strip():
            records.append(Record(line, cells))
        valueless |= {
            cell.coordinate
            for cell in row
            if cell.value is None and cell is not EMPTY_CELL and cell.data_type != "str"
        }
    if valueless:
        formulas = load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
        _refuse_uncalculated(formulas[worksheet.title], valueless)
    if sheet is None and len(book.worksheets) > 1:
        title = quoted(worksheet.title)
        return records, [f"Read the sheet {title}. To read another, give its name as sheet."]
    return records, []


def _choose_worksheet(worksheets: list[Any], sheet: str | None) -> Any:
    if sheet is None:
        widths = {each: _width(each) for each in worksheets if each.sheet_state == "visible"}
        widest = max(widths.values(), default=0)
        choices = [each for each, width in widths.items() if width and width == widest]
        if len(choices) < 2:
            return (choices or worksheets)[0]
        problem = "The workbook has several sheets"
    else:
        choices = worksheets
        for worksheet in choices:
            if worksheet.title.strip().casefold() == str(sheet).strip().casefold():
                return worksheet
        problem = f"There is no sheet {sheet!r}. The workbook has"
    titles = [quoted(worksheet.title) for worksheet in choices]
    raise TableError(f"{problem}: {', '.join(titles)}. Choose one, such as sheet={titles[0]}.")


def _width(worksheet: Any) -> int:
    """Return 0 for an empty sheet, 1 for one column (such as notes), and 2 for more."""
    width = 0
    for row in _rows(worksheet):
        width = max(width, sum(cell.value is not None for cell in row))
        if width > 1:
            return 2
    return width


def _rows(worksheet: Any) -> Iterator[tuple[Any, ...]]:
    worksheet.reset_dimensions()  # Some programs record a wrong size, which would cut rows off.
    cell_count = 0
    for row in worksheet.iter_rows():
        cell_count += len(row) or 1
        check_size(cell_count)
        yield row


def _refuse_uncalculated(worksheet: Any, valueless: set[str]) -> None:
    for row in _rows(worksheet):
        for cell in row:
            if cell.data_type == "f" and cell.coordinate in valueless:
                raise TableError(
                    f"Cell {cell.coordinate} has a formula whose result was not saved. {SAVE_AGAIN}"
                )


def _as_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):
        return StoredNumber(str(value).zfill(len(cell.number_format)))  # An id shown as 00123.
    if isinstance(value, int | float):
        return StoredNumber(str(value).removesuffix(".0"))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)
