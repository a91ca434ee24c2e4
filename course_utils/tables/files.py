"""Which files the reader accepts, and how large they may be."""

from pathlib import Path

from course_utils.tables.errors import TableError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_CELLS = 5_000_000
MAX_COLUMNS = 16_384
SAVE_AGAIN = "Open it in a spreadsheet program and save it as CSV UTF-8 or .xlsx."

# Each kind's suffixes, and how its content starts.
_REFUSED: dict[str, tuple[str, tuple[bytes, ...]]] = {
    "an old Excel file, or a password-protected one": (".xls .xlsb", (b"\xd0\xcf\x11\xe0",)),
    "an OpenDocument spreadsheet": (".ods", ()),
    "an Apple Numbers file": (".numbers", ()),
    "a PDF": (".pdf", (b"%pdf",)),
    "a web page": (".html", (b"<!doctype html", b"<html")),
    "a document or an archive": (".docx .zip .json .ipynb", (b"<?xml", b"{\\rtf")),
}


def read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise TableError("This is a folder. Give the path of a file inside it.")
    try:
        check_limit(path.stat().st_size / MEGABYTE, MAX_FILE_BYTES // MEGABYTE, "MB")
        content = path.read_bytes()
    except FileNotFoundError:
        raise TableError(f"There is no such file in {path.absolute().parent}.") from None
    except OSError as error:
        raise TableError(f"{error.strerror}. Close the file in other programs.") from None
    start = content[:100].lstrip().lower()
    for kind, (suffixes, starts) in _REFUSED.items():
        if path.suffix.lower() in suffixes.split() or start.startswith(starts):
            raise TableError(f"This is {kind}. {SAVE_AGAIN}")
    return content


def check_limit(size: float, limit: int, unit: str) -> None:
    if size > limit:
        raise TableError(f"It has more than {limit:,} {unit}. Save a copy with less in it.")
