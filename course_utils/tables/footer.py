"""Footnotes and totals: rows that sit in a table but are not observations."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from course_utils.tables.errors import name_lines, quoted_row
from course_utils.tables.numbers import is_missing, read_number
from course_utils.tables.sheet import Sheet

_SUMMARY_LABEL = re.compile(
    r"\s*((grand |sub-?)?totals?|sum|average|mean|summe|gesamt|totale|totaal|somme|suma)[\s:]*",
    re.IGNORECASE,
)


def without_footnotes(sheet: Sheet) -> Sheet:
    """Note last lines that hold one piece of text. Under a column of numbers, leave them out."""
    end = len(sheet.rows)
    while end and _is_lone_text(sheet.rows[end - 1]):
        end -= 1
    if end in (0, len(sheet.rows)):
        return sheet
    lines, text = sheet.lines[end:], quoted_row(sheet.rows[end])
    if all(is_missing(row[0]) or read_number(row[0]) for row in sheet.rows[:end]):
        note = f"Skipped {name_lines(lines)} below the table as a footnote, starting with {text}."
        return replace(
            sheet, rows=sheet.rows[:end], lines=sheet.lines[:end], notes=[*sheet.notes, note]
        )
    note = (
        f"Only the first cell is filled on {name_lines(lines)}, starting with {text}. "
        f"This was kept. If it is a footnote, add skip_lines={lines[:20]}."
    )
    return replace(sheet, notes=[*sheet.notes, note])


def totals_notes(sheet: Sheet, numeric_columns: Sequence[Sequence[float]]) -> list[str]:
    """Point out rows labelled as a total, and a last row that is the sum of the others."""
    found = {
        line: row
        for line, row in zip(sheet.lines, sheet.rows, strict=True)
        if _SUMMARY_LABEL.fullmatch(next(filter(str.strip, row)))
    }
    sums = [_ends_in_sum(values) for values in numeric_columns if not math.isnan(values[-1])]
    if len(sheet.rows) > 3 and sum(sums) > len(sums) / 2:
        found[sheet.lines[-1]] = sheet.rows[-1]
    if not found:
        return []
    lines = list(found)
    return [
        f"There seems to be a total on {name_lines(lines)}: {quoted_row(found[lines[0]])}. "
        f"It was kept, and would distort a fit. To leave it out, add skip_lines={lines[:20]}."
    ]


def _is_lone_text(row: list[str]) -> bool:
    first, *others = row
    is_alone = bool(others) and not "".join(others).strip()
    return is_alone and not is_missing(first) and not read_number(first)


def _ends_in_sum(values: Sequence[float]) -> bool:
    *above, last = values
    total = sum(value for value in above if not math.isnan(value))
    return last not in above and math.isclose(total, last, rel_tol=1e-6)
