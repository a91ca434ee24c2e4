"""Find a written answer as it was typed, even where Python could not read it."""

import ast
import contextlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from course_tools import CourseError
from course_tools.grading.intake.submission import Submission
from course_tools.homework.folder import KeyedHomework, load_folder


def as_typed(name: str, value: str, submission: Submission) -> str:
    r"""Without an r before the quotes, Python garbles LaTeX such as \frac and \theta."""
    for source in _assigned(name, submission):
        with contextlib.suppress(SyntaxError, ValueError):
            if "\\" in source and ast.literal_eval(source) == value:
                return _unquoted(source)
    return value.strip()


def recover(name: str, homework: KeyedHomework, submission: Submission) -> tuple[str, str] | None:
    """Return text that is not the handout's, and where it was found."""
    given = _handout_lines(homework.folder)
    places = [([source], "the cell's source") for source in _assigned(name, submission)]
    if given:  # without the handout, its Markdown cannot be told from the student's
        places.append((submission.prose, "the student's own Markdown"))
    for cells, place in places:
        text = _unquoted("\n".join(line for line in _lines(cells) if _bare(line) not in given))
        if _bare(text):
            return text, place
    return None


def _assigned(name: str, submission: Submission) -> list[str]:
    """What follows `name =` in each cell, up to its check. The last cell comes first."""
    pattern = re.compile(rf"^[ \t]*{name} *=(.*?)(?:^homework\.check|\Z)", re.MULTILINE | re.DOTALL)
    found = map(pattern.search, reversed(submission.cells or []))
    return [one[1].strip() for one in found if one]


def _unquoted(source: str) -> str:
    found = re.fullmatch(r"""[rRfF]?("{3}|'{3}|"|')(.*?)\1?""", source.strip(), re.DOTALL)
    return (found[2] if found else source).strip()


def _lines(cells: Iterable[str]) -> list[str]:
    return [line for cell in cells for line in cell.splitlines()]


def _bare(line: str) -> str:
    """Editors change spaces and escapes."""
    return "".join(filter(str.isalnum, line))


@cache
def _handout_lines(folder: Path) -> frozenset[str]:
    from course_tools.homework.handout import handout_cells  # slow to import, seldom needed

    try:
        lines = _lines(cell.source for cell in handout_cells(load_folder(folder)))
    except CourseError:
        return frozenset()
    stubs = [_unquoted(line.partition("=")[2]) for line in lines]
    return frozenset(map(_bare, lines + stubs)) - {""}
