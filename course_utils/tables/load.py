"""A learner's own file as a DataFrame."""

from collections.abc import Collection
from os import PathLike
from typing import TYPE_CHECKING
from unicodedata import normalize

from course_utils.tables.columns import Column, infer_decimal
from course_utils.tables.errors import TableError, quoted
from course_utils.tables.footer import totals_notes, without_footnotes
from course_utils.tables.numbers import DECIMAL_MARKS
from course_utils.tables.sheet import Sheet, naming_the_file, read_sheet

if TYPE_CHECKING:
    import pandas as pd


def load_table(
    path: str | PathLike[str],
    *,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    skip_lines: int | Collection[int] = (),
    missing: str | float | Collection[str | float] = (),
    delimiter: str | None = None,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """Return your CSV or Excel (.xlsx) file as a DataFrame, and print what you should know.

    Start with just the path. If the file is unclear, the message names the argument to add.

    decimal: "." or ",". Says whether 1,234 is over a thousand (".") or just over one (",").
    sheet: the name of a sheet in a workbook.
    header_line: the line with the column names, counted from 1. Use 0 if there are no names.
    skip_lines: lines to leave out, such as [2, 48].
    missing: more values that mean "missing", such as ["unknown", -999].
    delimiter: the character between cells, such as ";".
    encoding: the file's encoding, such as "cp1250", if letters come out wrong.
    """
    import pandas as pd

    if decimal not in (None, *DECIMAL_MARKS):
        raise TableError(f'decimal must be "." or ",", not {decimal!r}.')
    table = read_sheet(
        path,
        sheet=sheet,
        header_line=header_line,
        skip_lines=skip_lines,
        delimiter=delimiter,
        encoding=encoding,
    )
    table = without_footnotes(table)
    marks = set(map(str, [missing] if isinstance(missing, str | int | float) else missing))
    with naming_the_file(path):
        if not table.rows:
            raise TableError("There are column names, but no rows below them.")
        columns, name_notes = _named_columns(table, marks)
        is_comma_separated = table.delimiter == "," and table.encoding is not None
        decimal = decimal or infer_decimal(columns, is_comma_separated)
        frame = pd.DataFrame({column.name: column.values(decimal) for column in columns})
    numbers = [frame[column.name].tolist() for column in columns if column.is_numeric]
    notes = [*table.notes, *totals_notes(table, numbers), *name_notes]
    notes += [note for column in columns for note in column.notes()]
    if table.encoding == "cp1252" and encoding is None:
        notes.append(
            "Read the file as Western European Windows text. "
            "If letters look wrong, save it as CSV UTF-8."
        )
    for note in notes:
        print(note)
    return frame


def _named_columns(table: Sheet, missing: Collection[str]) -> tuple[list[Column], list[str]]:
    """Return the columns that have a name or a value, each under a name of its own."""
    headings = [normalize("NFC", " ".join(heading.split())) for heading in table.header]
    taken = set(headings)
    columns: dict[str, Column] = {}
    notes = []
    for index, cells in enumerate(zip(*table.rows, strict=True)):
        name = heading = headings[index]
        if not heading and not "".join(cells).strip():
            continue
        if not heading or heading in columns:
            name = f"{heading or 'column'}_{index + 1}"
            while name in taken:
                name += "_"
            taken.add(name)
            problem = f"repeats the name {quoted(heading)}" if heading else "has no name"
            notes.append(f"Column {index + 1} {problem}. It is now called {quoted(name)}.")
        columns[name] = Column(name, cells, table.lines, missing)
    return list(columns.values()), notes
