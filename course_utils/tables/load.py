"""A learner's own file as a DataFrame."""

from collections.abc import Collection
from os import PathLike
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

import numpy as np

from course_utils.tables.columns import Column, infer_decimal
from course_utils.tables.errors import TableError, name_lines, quoted
from course_utils.tables.sheet import naming_the_file, read_cells
from course_utils.tables.summaries import Summaries

if TYPE_CHECKING:
    import pandas as pd


def load_table(
    path: str | PathLike[str],
    *,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    keep_lines: int | Collection[int] = (),
    missing: str | float | Collection[str | float] = (),
    not_missing: str | Collection[str] = (),
    **layout: Any,
) -> "pd.DataFrame":
    """Return your CSV or Excel (.xlsx) file as a DataFrame, and print what you should know.

    Start with just the path. If the file is unclear, the message names the argument to add.

    decimal: "." or ",". Says whether 1,234 is over a thousand (".") or just over one (",").
    dayfirst: True if 01/02/2021 is in February, False if it is in January.
    skip_lines, keep_lines: lines to leave out, or to keep though they look like totals: [2, 48].
    missing, not_missing: values that mean "missing", such as [-999], or do not, such as ["NA"].
    sheet: the name of a sheet in a workbook.
    header_line: the line with the column names, counted from 1. Use 0 if there are no names.
    delimiter: the character between cells, such as ";".
    encoding: the file's encoding, such as "cp1250", if letters come out wrong.
    """
    import pandas as pd

    if decimal not in (None, ".", ","):
        raise TableError(f'decimal must be "." or ",", not {decimal!r}.')
    with naming_the_file(path):
        sheet, cells = read_cells(path, **layout)
        lines, notes, marks = np.array(sheet.lines), sheet.notes, list(map(str, _listed(missing)))
        used = [i for i, h in enumerate(sheet.header) if h.strip() or "".join(cells[:, i]).strip()]
        names, cells = _distinct_names(sheet.header, used, notes), cells[:, used]

        def examine(rows: Any) -> tuple[list[Column], str | None]:
            if not len(lines[rows]):
                raise TableError("There are column names, but no rows of data below them.")
            columns = [Column(n, cells[rows, i], lines[rows], marks) for i, n in enumerate(names)]
            is_comma_separated = sheet.delimiter == "," and sheet.encoding is not None
            return columns, decimal or infer_decimal(columns, is_comma_separated)

        columns, mark = examine(slice(None))
        is_out = Summaries(cells, lines, columns, mark, _listed(keep_lines)).found
        if is_out.any():
            notes.append("Left out as totals, units or notes. To keep one, list it in keep_lines.")
            out = np.flatnonzero(is_out)
            notes += [f"  line {lines[i]}: {quoted(cells[i])}" for i in out[:50]]
            notes += [f"  and {name_lines(lines[out[50:]])}"] if len(out) > 50 else []
            columns, mark = examine(~is_out)
        last = np.flatnonzero(~is_out)[-1]
        if len(names) > 1 and columns[0].is_word[-1] and not "".join(cells[last, 1:]).strip():
            notes.append(f"If {quoted(cells[last])} is a footnote, add skip_lines=[{lines[last]}].")
        table = {}
        for column in columns:
            table[column.name], said = column.values(mark, dayfirst, _listed(not_missing))
            notes += said
    if sheet.encoding == "cp1252" and not layout.get("encoding"):
        notes.append("Read it as Western Windows text. If letters look wrong, save as CSV UTF-8.")
    for note in notes:
        print(note)
    return pd.DataFrame(table)


def _listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | int | float) else list(given)


def _distinct_names(header: list[str], used: list[int], notes: list[str]) -> list[str]:
    headings = [normalize("NFC", " ".join(heading.split())) for heading in header]
    names: dict[str, None] = {}
    for index in used:
        name = heading = headings[index]
        if not heading or heading in names:
            name = f"{heading or 'column'}_{index + 1}"
            while name in headings:
                name += "_"
            problem = f"repeats the name {quoted(heading)}" if heading else "has no name"
            notes.append(f"Column {index + 1} {problem}. It is now called {quoted(name)}.")
        names[name] = None
    return list(names)
