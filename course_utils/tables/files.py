"""Which files the reader accepts, and how large they may be."""

from pathlib import Path
from typing import NamedTuple

from course_utils.tables.errors import TableError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_CELLS = 5_000_000
MAX_COLUMNS = 16_384

SAVE_AGAIN = "Open it in a spreadsheet program and save it as CSV UTF-8 or .xlsx."
SAVE_LESS = "Save a copy with fewer rows or columns."

_REFUSED_SUFFIXES = {
    ".xls": "an old Excel file",
    ".xlsb": "a binary Excel file",
    ".ods": "an OpenDocument spreadsheet",
    ".numbers": "an Apple Numbers file",
    ".pdf": "a PDF",
    ".docx": "a Word document",
    ".zip": "a zip archive",
    ".html": "a web page",
    ".json": "a JSON file",
    ".ipynb": "a notebook",
}
_REFUSED_STARTS = {
    b"%pdf": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file",
    b"<!doctype html": "a web page",
    b"<html": "a web page",
    b"<?xml": "an XML file",
    b"{\\rtf": "a rich text file",
}


class Record(NamedTuple):
    """A row that is not blank, and the line of the file on which it starts."""

    line: int
    cells: list[str]


def read_bytes(path: Path) -> bytes:
    if kind := _REFUSED_SUFFIXES.get(path.suffix.lower()):
        raise _wrong_kind(kind)
    try:
        if path.is_dir():
            raise TableError("This is a folder. Give the path of a file inside it.")
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise TableError(
            f"There is no such file in {path.absolute().parent}. Check the name and the folder."
        ) from None
    except OSError as error:
        raise TableError(
            f"The file cannot be opened ({error.strerror}). "
            "Check the path, and close the file in other programs."
        ) from None
    if not content:
        raise TableError("There is nothing in it.")
    if len(content) > MAX_FILE_BYTES:
        raise TableError(f"The file is larger than {MAX_FILE_BYTES // MEGABYTE} MB. {SAVE_LESS}")
    for start, kind in _REFUSED_STARTS.items():
        if content[:100].lstrip().lower().startswith(start):
            raise _wrong_kind(kind)
    return content


def check_size(cells: int, columns: int = 0) -> None:
    if cells > MAX_CELLS:
        raise TableError(f"The table has more than {MAX_CELLS:,} cells. {SAVE_LESS}")
    if columns > MAX_COLUMNS:
        raise TableError(f"The table has more than {MAX_COLUMNS:,} columns. {SAVE_LESS}")


def _wrong_kind(kind: str) -> TableError:
    return TableError(
        f"This is {kind}, which cannot be read as a table. "
        "Put the table in a spreadsheet program and save it as CSV UTF-8 or .xlsx."
    )
