"""Rows from a text file whose cells are separated by commas, semicolons or tabs."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from course_utils.tables.errors import TableError
from course_utils.tables.files import MAX_FILE_BYTES, SAVE_AGAIN, Record, check_size
from course_utils.tables.numbers import read_number

# The earlier one wins a tie: a comma is the likeliest to be part of a cell.
_DELIMITERS = "\t;,|"
_SAMPLE_LINES = 500
_QUOTED_CELL = re.compile(r'''(?<![^\s;,|])"(?:[^"]++|"")*+"''')
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """Return a file's text and the name of its encoding."""
    from bs4.dammit import UnicodeDammit

    try:
        named = [codecs.lookup(encoding).name] if encoding else []
    except LookupError:
        raise TableError(f'There is no encoding {encoding!r}. An example is "cp1250".') from None
    # A fixed order, because statistical detectors misread tables: they have so few words.
    decoded = UnicodeDammit(content, named, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup
    if text is None or decoded.contains_replacement_characters or "\0" in text:
        raise TableError(f"The file is not text in a usual encoding. {SAVE_AGAIN}")
    return text, decoded.original_encoding or "utf-8"


def split_text(text: str, delimiter: str | None) -> tuple[list[Record], str]:
    """Return the rows that are not blank, and the delimiter between their cells."""
    if hint := _EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], delimiter or hint[1]
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise TableError('delimiter must be one character, such as ";" or "\\t" for a tab.')
    csv.field_size_limit(MAX_FILE_BYTES)
    delimiter = delimiter or _choose_delimiter(text)
    check_size(text.count(delimiter) + max(text.count("\n"), text.count("\r")))
    # Strict, because an unclosed quote would otherwise swallow the rows below it.
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        skipinitialspace=bool(re.search(re.escape(delimiter) + r' +"[^"]', text)),
        strict=True,
    )
    records, line = [], 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                records.append(Record(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise TableError(
            f'Line {line} has a quotation mark (") that is not closed at the end of its cell. '
            "Close it or remove it."
        ) from None
    return records, delimiter


def _choose_delimiter(text: str) -> str:
    """Return the delimiter that gives the most rows one width.

    csv.Sniffer gives up on a title line, and takes decimal commas for delimiters.
    """
    unquoted = io.StringIO(_QUOTED_CELL.sub("text", text), newline="")
    lines = list(islice(filter(str.strip, unquoted), _SAMPLE_LINES))
    with_comma = [line for line in lines if "," in line]
    if with_comma and "," not in lines[0] and all(map(read_number, with_comma)):
        return ";"  # One column of numbers such as 1,5, under a name with no comma.
    lines = [_without_number_commas(line) for line in lines]
    scores = {delimiter: _rows_of_one_width(lines, delimiter) for delimiter in _DELIMITERS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else ","


def _without_number_commas(line: str) -> str:
    cells = re.split(r"[;\t|]", line)
    if len(cells) > 1 and all(read_number(cell) for cell in cells if "," in cell):
        return line.replace(",", "")
    return line


def _rows_of_one_width(lines: Iterable[str], delimiter: str) -> int:
    counts = Counter(line.count(delimiter) for line in lines if delimiter in line)
    return max(counts.values(), default=0)
