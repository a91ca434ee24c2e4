"""Which row holds the column names."""

from collections import Counter
from collections.abc import Sequence

from course_utils.tables.errors import TableError, quoted_row
from course_utils.tables.files import Record
from course_utils.tables.numbers import is_missing, read_number

_SAMPLE_ROWS = 200


def find_header(records: list[Record]) -> Record:
    """Return the first row as wide as the table. Raise TableError if it may not be the header."""
    sample = records[:_SAMPLE_ROWS]
    widths = Counter(used_width(record.cells) for record in sample)
    usual = max(widths, key=lambda width: (width > 1, widths[width], width))
    index = next(i for i, record in enumerate(sample) if used_width(record.cells) >= usual)
    if index and _numeric_columns([sample[index]]) and len(_named_columns(sample[index - 1])) > 1:
        index -= 1  # This is data, under a header whose last column has no name.
    while index + 1 < len(sample) and _is_title(*sample[index:]):
        index += 1
    _refuse_if_unclear(sample[index], sample[index + 1 :])
    return sample[index]


def used_width(cells: list[str]) -> int:
    """Return the number of cells up to the last one that is not blank."""
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width


def _is_title(record: Record, following: Record, *below: Record) -> bool:
    names = _named_columns(following)
    if len(names) > len(_filled_columns(record)) and not _numeric_columns([following]):
        return used_width(following.cells) > used_width(record.cells) or _heads(names, below)
    # One word in one column of numbers could also be a row with a note in place of a value.
    return (
        _is_set_apart(record, following)
        and names >= _filled_columns(record)
        and _heads(names, below)
        and len(_numeric_columns(below)) > 1
    )


def _is_set_apart(record: Record, following: Record) -> bool:
    return following.line > record.line + "".join(record.cells).count("\n") + 1


def _refuse_if_unclear(header: Record, below: list[Record]) -> None:
    numeric = _numeric_columns(below)
    if numeric & _numeric_columns([header]) and not numeric & _named_columns(header):
        raise TableError(
            f"Line {header.line} looks like data, not column names: {quoted_row(header.cells)}. "
            f"If these are the names, add header_line={header.line}. "
            "If the file has no names, add header_line=0."
        )
    numeric = _numeric_columns(below[1:])
    if not numeric:
        return
    second = below[0]
    is_all_names = _named_columns(second) >= _filled_columns(header) | numeric
    if is_all_names and (len(numeric) > 1 or _is_set_apart(header, second)):
        raise TableError(
            f"Both line {header.line} ({quoted_row(header.cells)}) and line {second.line} "
            f"({quoted_row(second.cells)}) look like column names. To use the first, add "
            f"skip_lines=[{second.line}]. To use the second, add header_line={second.line}."
        )


def _heads(names: set[int], below: Sequence[Record]) -> bool:
    numeric = _numeric_columns(below)
    return bool(numeric) and numeric <= names


def _filled_columns(record: Record) -> set[int]:
    return {column for column, cell in enumerate(record.cells) if cell.strip()}


def _named_columns(record: Record) -> set[int]:
    return {
        column
        for column, cell in enumerate(record.cells)
        if not is_missing(cell) and not read_number(cell)
    }


def _numeric_columns(records: Sequence[Record]) -> set[int]:
    """Return the columns that hold more numbers than text."""
    balance: Counter[int] = Counter()
    for record in records:
        for column, cell in enumerate(record.cells):
            if not is_missing(cell):
                balance[column] += 1 if read_number(cell) else -1
    return set(+balance)
