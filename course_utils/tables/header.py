"""Which row holds the column names."""

from collections import Counter

import numpy as np

from course_utils.tables.errors import Array, TableError, quoted
from course_utils.tables.numbers import is_missing, read_number


def find_header(cells: Array, lines: Array, widths: Array) -> int:
    """Return the first line as wide as the table. Raise TableError if it may not be the header."""
    filled = np.vectorize(lambda cell: bool(cell.strip()))(cells)
    numbers = np.vectorize(lambda cell: bool(read_number(cell)))(cells)
    names = ~numbers & ~np.vectorize(is_missing)(cells)

    def numeric_below(row: int) -> Array:
        return numbers[row + 1 :].sum(axis=0) > names[row + 1 :].sum(axis=0)

    def is_set_apart(row: int) -> bool:
        return lines[row + 1] > lines[row] + "".join(cells[row]).count("\n") + 1

    def is_title(row: int) -> bool:
        numeric, below = numeric_below(row + 1), names[row + 1]
        heads = bool(numeric.any() and below[numeric].all())
        if below.sum() > filled[row].sum() and not numbers[row + 1].any():
            return heads or widths[row + 1] > widths[row]
        if cells[row, 0].startswith("#") and (heads or cells[row + 1, 0].startswith("#")):
            return widths[row] != usual or not heads  # A comment, unless # names a column.
        # One word in one column of numbers could also be a row with a note in place of a value.
        return (
            heads and numeric.sum() > 1 and is_set_apart(row) and below[filled[row]][:usual].all()
        )

    counts = Counter(widths)
    usual = max(counts, key=lambda width: (width > 1, counts[width], width))
    row = int(np.argmax(widths >= usual))
    if row and numbers[row].any() and names[row - 1].sum() > 1:
        row -= 1  # This is data, under a header whose last column has no name.
    while row + 1 < len(cells) and is_title(row):
        row += 1
    line, numeric = lines[row], numeric_below(row)
    if numbers[row, numeric].any() and not names[row, numeric].any():
        raise TableError(
            f"Line {line} looks like data, not column names: {quoted(cells[row])}. If these are "
            f"the names, add header_line={line}. If the file has no names, add header_line=0."
        )
    numeric = numeric_below(row + 1)
    has_second = numeric.any() and names[row + 1, filled[row] | numeric].all()
    if has_second and (numeric.sum() > 1 or is_set_apart(row)):
        second = lines[row + 1]
        raise TableError(
            f"Both line {line} ({quoted(cells[row])}) and line {second} ({quoted(cells[row + 1])}) "
            f"look like column names. To use the first, add skip_lines=[{second}]. "
            f"To use the second, add header_line={second}."
        )
    return int(line)
