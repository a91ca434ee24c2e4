"""Columns of text as columns of numbers, where every cell agrees."""

import re
from collections.abc import Collection, Iterable, Sequence

from course_utils.tables.errors import TableError, name_lines, quoted
from course_utils.tables.numbers import (
    DECIMAL_MARKS,
    Reading,
    StoredNumber,
    both_readings,
    is_missing,
    read_number,
)

# Fewer than in a column of numbers: "None" and "-" can be categories, and Nan is a name.
_MISSING_TEXT = {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A"}
_CODE = re.compile(r"0[0-9]{2,}|[0-9]{16,}")
_NUMBER_WITH_UNIT = re.compile(r"-?[0-9][0-9.,]* ?[^\W\d][\w/ ]{0,7}")


class Column:
    """A column's cells and every way to read them as numbers."""

    def __init__(
        self, name: str, cells: Sequence[str], lines: Sequence[int], missing: Collection[str]
    ) -> None:
        self.name, self._cells, self._lines, self._missing = name, cells, lines, missing
        self._readings: dict[str, Reading] = {}
        self._words: list[str] = []
        self._gap_marks: list[str] = []
        # Where a workbook has 1.234 both stored and typed, the stored one settles both.
        stored: dict[str, str] = {cell: cell for cell in cells if isinstance(cell, StoredNumber)}
        for cell in dict.fromkeys(cells):
            if not cell.strip() or cell.strip() in missing:
                continue
            if reading := read_number(stored.get(cell, cell)):
                self._readings[cell] = reading
            else:
                (self._gap_marks if is_missing(cell) else self._words).append(cell)
        self._marks = [mark for mark in DECIMAL_MARKS if self._first_unfit(mark) is None]
        self._objection = self._why_not_numbers()
        has_only_marks = bool(self._gap_marks) and not self._readings
        self.is_numeric = not (self._words or self._objection or has_only_marks)

    @property
    def proven_decimal(self) -> str | None:
        """The decimal mark, if only one fits every cell."""
        return self._marks[0] if self.is_numeric and len(self._marks) == 1 else None

    def ambiguous_cells(self) -> list[str]:
        if not self.is_numeric or self.proven_decimal:
            return []
        return [cell for cell, reading in self._readings.items() if reading.is_ambiguous]

    def values(self, decimal: str | None) -> list[float] | list[str | float]:
        """Return numbers or text, with NaN for a missing value."""
        nan = float("nan")
        if not self.is_numeric:
            gaps = {*_MISSING_TEXT, *self._missing}
            texts = (cell.strip().replace("\u00a0", " ") for cell in self._cells)
            return [nan if text in gaps else text for text in texts]
        if decimal is None and (ambiguous := self.ambiguous_cells()):
            raise self._ambiguity(ambiguous[0])
        mark = self.proven_decimal or decimal or "."
        numbers = {cell: reading.values[mark] for cell, reading in self._readings.items()}
        return [numbers.get(cell, nan) for cell in self._cells]

    def notes(self) -> list[str]:
        column = f"Column {quoted(self.name)}"
        notes = [f"{column} stays text: {self._objection}"] if self._objection else []
        if self.is_numeric and any(reading.unit == "%" for reading in self._readings.values()):
            notes.append(f"{column} has percentages. They were divided by 100: 50% is 0.5.")
        marks = [
            mark for mark in self._gap_marks if self.is_numeric or mark.strip() in _MISSING_TEXT
        ]
        if marks:
            spellings = " and ".join(dict.fromkeys(map(quoted, marks)))
            lines = name_lines(self._lines_with(marks))
            notes.append(f"{column}: read {spellings} as missing, on {lines}.")
        return notes

    def _why_not_numbers(self) -> str | None:
        """Return None for a column of numbers, and for one that is plainly text."""
        if self._words:
            return self._objection_to_words()
        if code := next((cell for cell in self._readings if _CODE.fullmatch(cell.strip())), None):
            return (
                f"{self._place(code)} looks like an id, and would lose digits as a number. "
                "To calculate with it, use pd.to_numeric."
            )
        if not self._marks:
            first, second = (self._place(self._first_unfit(mark) or "") for mark in DECIMAL_MARKS)
            return f"{first} has a decimal comma, but {second} has a decimal point. Use just one."
        example_of = {reading.unit: cell for cell, reading in reversed(self._readings.items())}
        if "%" not in example_of:
            example_of.pop("", None)  # People often write the currency on the first row only.
        if len(example_of) > 1:
            first, second, *_ = map(self._place, example_of.values())
            return f"{first} and {second} are in different units. Use just one."
        return None

    def _objection_to_words(self) -> str | None:
        word, word_lines = self._words[0], self._lines_with(self._words)
        if len(word_lines) <= len(self._lines_with(self._readings)):
            others = f" Also see {name_lines(word_lines[1:])}." if word_lines[1:] else ""
            return (
                f"{self._place(word)} is not a number.{others} Correct the file, "
                f"or add missing=[{word.strip()[:60]!r}] or skip_lines=[{word_lines[0]}]."
            )
        if all(_NUMBER_WITH_UNIT.fullmatch(cell.strip()) for cell in self._words):
            return f"{self._place(word)} has letters. If they are a unit, move it to the header."
        return None

    def _ambiguity(self, cell: str) -> TableError:
        values = self._readings[cell].values
        return TableError(
            f"In column {quoted(self.name)} on line {self._lines_with([cell])[0]}, "
            f"{both_readings(cell, self._readings[cell])}. "
            f'Add decimal="." to read it as {values["."]:g}, or decimal="," for {values[","]:g}.'
        )

    def _first_unfit(self, mark: str) -> str | None:
        return next(
            (cell for cell, read in self._readings.items() if mark not in read.values), None
        )

    def _place(self, cell: str) -> str:
        return f"{quoted(cell)} on line {self._lines[self._cells.index(cell)]}"

    def _lines_with(self, cells: Iterable[str]) -> list[int]:
        wanted = set(cells)
        return [line for line, cell in zip(self._lines, self._cells, strict=True) if cell in wanted]


def infer_decimal(columns: Sequence[Column], is_comma_separated: bool) -> str | None:
    """Return the decimal mark that the file gives evidence for, if there is just one."""
    proven = {column.proven_decimal for column in columns} - {None}
    if is_comma_separated:
        # Such a file nearly always has decimal points, and a quoted "1,2" may be a list.
        ambiguous = "".join(cell for column in columns for cell in column.ambiguous_cells())
        if "," not in ambiguous and "€" not in ambiguous:
            proven.add(".")
    return proven.pop() if len(proven) == 1 else None
