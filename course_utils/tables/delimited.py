"""Cells from a text file, separated by commas, semicolons, tabs or spaces."""

import codecs
import io
import re
from collections import Counter

import numpy as np

from course_utils.tables.errors import Array, TableError
from course_utils.tables.files import MAX_CELLS, MAX_COLUMNS, SAVE_AGAIN, check_limit
from course_utils.tables.numbers import read_number

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_IN_QUOTES = r'"(?:[^"]++|"")*+"'


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """Return a file's text and the name of its encoding."""
    from bs4.dammit import UnicodeDammit

    try:
        named = [codecs.lookup(encoding).name] if encoding else []
    except LookupError:
        raise TableError(f'There is no encoding {encoding!r}. An example is "cp1250".') from None
    # A fixed order, because statistical detectors misread tables: they have so few words.
    decoded = UnicodeDammit(content or b" ", named, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup
    if text is None or decoded.contains_replacement_characters or "\0" in text:
        raise TableError(f"The file is not text in a usual encoding. {SAVE_AGAIN}")
    return text, decoded.original_encoding or "utf-8"


def split_text(text: str, delimiter: str | None) -> tuple[Array, Array, Array, str]:
    """Return the cells, each row's line and its number of cells, and the delimiter."""
    import pandas as pd

    if hint := _EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], delimiter or hint[1]
    delimiter = _choose_delimiter(text) if delimiter is None else delimiter
    if len(delimiter.encode()) != 1 or delimiter in '"\r\n':
        raise TableError('delimiter must be one character, such as ";" or "\\t" for a tab.')
    if delimiter == " ":  # R writes a quotation mark inside a cell as \".
        text = text.replace('\\"', '""')
        text = re.sub(r"(?m)^[ \t]+|(?<![ \t])[ \t]+(?=\r?$)", "", text)
    is_padded = delimiter == " " or bool(re.search(re.escape(delimiter) + r' +"[^"]', text))
    lines, lengths = _measure_rows(text, delimiter, is_padded)
    check_limit(len(lines) * lengths.max(), MAX_CELLS, "cells")
    check_limit(lengths.max(), MAX_COLUMNS, "columns")
    cells = pd.read_csv(
        io.StringIO(delimiter.join("x" * lengths.max()) + f"\n{text}\n"),  # room for any row
        sep=delimiter,
        dtype=object,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=is_padded,
        low_memory=False,
        nrows=len(lines),
    )
    return cells.to_numpy(), lines, lengths, delimiter


def _measure_rows(text: str, delimiter: str, is_padded: bool) -> tuple[Array, Array]:
    """pandas reports neither lines nor short rows, and lets a stray quote swallow rows."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    edge = rf"[^\n{re.escape(delimiter)}]"
    start = f"(?<!{edge})" + " *+" * (is_padded and delimiter != " ")
    if '"' in text:  # A quoted cell shrinks to a q, and a \0 for each line break in it.
        whole_cell = f"{start}{_IN_QUOTES}(?= *(?!{edge}))"
        text = re.sub(whole_cell, lambda cell: "q" + "\0" * cell[0].count("\n"), text)
    if '"' in text and (stray := re.search(f'{start}"', text)):
        line = 1 + len(re.findall("[\n\0]", text[: stray.end()]))
        raise TableError(f'Line {line} has a quotation mark (") that does not enclose its cell.')
    check_limit(text.count("\n"), MAX_CELLS, "cells")
    rows = (re.sub(" +", " ", text) if delimiter == " " else text).split("\n")
    heights = np.array([row.count("\0") + 1 for row in rows])
    return heights.cumsum() - heights + 1, np.array([row.count(delimiter) + 1 for row in rows])


def _choose_delimiter(text: str) -> str:
    """Return the one that gives the most rows one width. csv.Sniffer gives up on a title."""
    sample = re.sub(
        rf"(?<![^\s;,|]){_IN_QUOTES}", '"', text[:500_000].replace('\\"', "")
    ).splitlines()
    lines = [line for line in sample[:200] if line.strip()]
    spaced = [line for line in lines[1:] if re.search("[ ,]", line.strip())]
    if spaced and not re.search("[,;\t|]", lines[0]) and all(map(read_number, spaced)):
        if len(lines[0].split()) > 1 and all(" " in line.strip() for line in lines):
            raise TableError(
                f'"{spaced[0]}" could be one number or several. '
                'Add delimiter=";" for one, or delimiter=" " for several.'
            )
        return ";"  # One column of numbers such as 1,5 or 1 200.
    widths: dict[str, Counter[int]] = {mark: Counter() for mark in "\t;,| "}  # The first wins ties.
    for line in lines:
        cells = re.split(r"[;\t|]", line)
        if len(cells) > 1 and all(read_number(cell) for cell in cells if "," in cell):
            line = line.replace(",", "")
        for mark in "\t;,|":
            widths[mark][line.count(mark)] += mark in line
        words = line.split()
        # Spaces between words alone are no sign of columns.
        if len(words) > 1 and not re.search(r"[;\t|]|(?<!\d),|,(?!\d)", line):
            widths[" "][len(words)] += any(word == '"' or read_number(word) for word in words)
    scores = {mark: max(counts.values(), default=0) for mark, counts in widths.items()}
    scores[" "] += bool(scores[" "]) and not re.search("[,;\t|]", lines[0])  # the header
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > (len(lines) / 2 if best == " " else 0) else ","
