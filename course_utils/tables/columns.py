"""A column of text as numbers, if every cell agrees."""

import re
from collections.abc import Collection
from functools import cache

import numpy as np

from course_utils.tables.dates import year_first
from course_utils.tables.errors import Array, TableError, name_lines, quoted
from course_utils.tables.numbers import TO_PLAIN, StoredNumber, is_missing, read_number

# Fewer than in a column of numbers: "None" and "-" can be categories, and Nan is a name.
_MISSING_TEXT = {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A"}
_CODE = re.compile(r"0[0-9]{2,}|[0-9]{16,}")
_NUMBER_WITH_UNIT = re.compile(r"-?[0-9][0-9.,]* ?[^\W\d][\w/ ]{0,7}")
_LEADING_ZERO = re.compile(r"0(?<![0-9.,]0)")
_TO_SHAPE = str.maketrans("023456789\1", "1111111110")


class Column:
    """A column's distinct texts, and how they can be read.

    Texts that differ only in their digits have one shape, such as 1,111.11. One example of each
    shape is examined here, and pandas converts the rest.
    """

    def __init__(self, name: str, cells: Array, lines: Array, missing: Collection[str]) -> None:
        import pandas as pd

        self.name, self._lines = name, lines
        self.codes, distinct = pd.factorize(cells)
        self.texts = np.frompyfunc(str.strip, 1, 1)(distinct)
        self._is_stored = np.array([type(cell) is StoredNumber for cell in distinct])
        self.texts[self._is_stored] = distinct[self._is_stored]
        self.texts[pd.Index(self.texts, dtype=object).isin(missing)] = ""
        marked = _LEADING_ZERO.sub("\1", "\0".join(self.texts))
        shapes = np.array(marked.translate(_TO_SHAPE).split("\0"), object)
        shapes[self._is_stored] = "\0"
        shape_of = pd.factorize(shapes)[0]
        examples = self.texts[np.unique(shape_of, return_index=True)[1]]
        readings = {text: read_number(text) for text in examples}
        self._readings = {text: reading for text, reading in readings.items() if reading}
        self._is_number = np.array([bool(readings[text]) for text in examples])[shape_of]
        self._is_word = ~self._is_number & ~np.array(list(map(is_missing, examples)))[shape_of]
        self.is_word, self.is_number = self._is_word[self.codes], self._is_number[self.codes]
        self.word_codes, self.numbers = np.flatnonzero(self._is_word), cache(self._numbers)
        self._unfit = {
            mark: [text for text, read in self._readings.items() if mark not in read.values]
            for mark in ".,"
        }
        self._objection = self._why_not_numbers()
        has_values = self.is_number.any() or not self.texts.any()
        self.is_numeric = has_values and not (self.is_word.any() or self._objection)
        fitting = [mark for mark, unfit in self._unfit.items() if not unfit]
        self.proven_decimal = fitting[0] if len(fitting) == 1 else None
        self.ambiguous = [
            text for text, read in self._readings.items() if read.is_ambiguous and len(fitting) == 2
        ]

    def _numbers(self, decimal: str | None) -> Array:
        """Return each cell's number, or NaN."""
        import pandas as pd

        mark = self.proven_decimal or decimal or "."
        plain = "\0".join(np.where(self._is_number, self.texts, ""))
        for currency in {read.unit for read in self._readings.values()} - {"", "%"}:
            plain = plain.replace(currency, "")
        texts = np.array(plain.translate(TO_PLAIN[mark]).split("\0"), object)
        texts[self._is_stored] = self.texts[self._is_stored]
        values = pd.to_numeric(texts, errors="coerce")
        for index in np.flatnonzero(self._is_number & ~np.isfinite(values)):  # such as (2.50)
            reading = read_number(self.texts[index])
            values[index] = reading.values.get(mark, np.nan) if reading else np.nan
        return values[self.codes]

    def values(
        self, decimal: str | None, dayfirst: bool | None, not_missing: Collection[str]
    ) -> tuple[Array, list[str]]:
        """Return numbers or text, with NaN for a missing value, and notes."""
        column = f"Column {quoted(self.name)}"
        if self.is_numeric and self.ambiguous and not decimal:
            reading = self._readings[text := self.ambiguous[0]]
            raise TableError(
                f"In column {quoted(self.name)} on line {self._lines_of([text])[0]}, {quoted(text)}"
                f' could mean {reading}. Add decimal="." to read it as {reading.values["."]:g}, '
                f'or decimal="," for {reading.values[","]:g}.'
            )
        notes = [f"{column} stays text: {self._objection}"] if self._objection else []
        gaps = [text for text in self.texts[~self._is_number & ~self._is_word] if text]
        if self.is_numeric:
            values, advice = self.numbers(decimal), ""
            if any(read.unit == "%" for read in self._readings.values()):
                notes.append(f"{column} has percentages. They were divided by 100: 50% is 0.5.")
        else:
            gaps = [text for text in gaps if text in _MISSING_TEXT and text not in not_missing]
            texts = [np.nan if t in ("", *gaps) else t.replace("\xa0", " ") for t in self.texts]
            distinct, date_notes = year_first(self.name, np.array(texts, object), dayfirst)
            values, notes = distinct[self.codes], notes + date_notes
            advice = f" If that is a real label, add not_missing={gaps}."
        if gaps:
            spellings, lines = " and ".join(map(quoted, gaps)), name_lines(self._lines_of(gaps))
            notes.append(f"{column}: read {spellings} as missing, on {lines}.{advice}")
        return values, notes

    def _why_not_numbers(self) -> str | None:
        """Return None for a column of numbers, and for one that is plainly text."""
        if words := self.texts[self._is_word].tolist():
            first, *others = self._lines[self.is_word]
            if len(others) < self.is_number.sum():
                also = f" Also see {name_lines(others)}." if others else ""
                return (
                    f"{self._place(words[0])} is not a number.{also} Correct the file, "
                    f"or add missing=[{words[0][:60]!r}] or skip_lines=[{first}]."
                )
            if all(map(_NUMBER_WITH_UNIT.fullmatch, words)):
                return f"{self._place(words[0])} has letters. Move a unit to the header."
            return None
        if code := next(filter(_CODE.fullmatch, self._readings), None):
            return f"{self._place(code)} looks like an id, and would lose digits as a number."
        if all(self._unfit.values()):
            comma, point = (self._place(unfit[0]) for unfit in self._unfit.values())
            return f"{comma} has a decimal comma, but {point} has a decimal point. Use just one."
        example_of = {read.unit: text for text, read in reversed(self._readings.items())}
        if "%" not in example_of:
            example_of.pop("", None)  # People often write the currency on the first row only.
        places = [self._place(text) for text in example_of.values()] if len(example_of) > 1 else []
        return f"{' and '.join(places)} are in different units. Use just one." if places else None

    def _place(self, text: str) -> str:
        return f"{quoted(text)} on line {self._lines_of([text])[0]}"

    def _lines_of(self, texts: list[str]) -> Array:
        return self._lines[np.isin(self.texts, texts)[self.codes]]


def infer_decimal(columns: list[Column], is_comma_separated: bool) -> str | None:
    """Return the decimal mark that the file gives evidence for, if there is just one."""
    numeric = [column for column in columns if column.is_numeric]
    proven = {column.proven_decimal for column in numeric} - {None}
    # Such a file nearly always has decimal points, and a quoted "1,2" may be a list.
    if is_comma_separated and not re.search("[,€]", "".join("".join(c.ambiguous) for c in numeric)):
        proven.add(".")
    return proven.pop() if len(proven) == 1 else None
