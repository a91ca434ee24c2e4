"""Find a written answer as it was typed: in its text cell, between quotes, or astray."""

import ast
import contextlib
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from course_tools import CourseError
from course_tools.grading.intake.submission import Submission
from course_tools.homework import answer_cell
from course_tools.homework.folder import KeyedHomework, load_folder
from course_utils.homework import Writing

# Another edition's question, or what `course start` sets aside.
_NEW_SECTION = re.compile(r"#+ (.*\([\d.]+ points?\)|From your earlier copy)$")


class _Handout(NamedTuple):
    lines: frozenset[str]
    leads_to: dict[str, str | None]  # by a text cell's first line: its written question, if any
    released: frozenset[str]  # digests of the cells of format 1, whose wording differs


def as_typed(name: str, value: str, submission: Submission) -> str:
    r"""Without an r before the quotes, Python garbles LaTeX such as \frac and \theta."""
    for source in _assigned(name, submission.cells or []):
        with contextlib.suppress(SyntaxError, ValueError):
            if "\\" in source and ast.literal_eval(source) == value:
                return _unquoted(source)
    return value.strip()


def find(name: str, homework: KeyedHomework, submission: Submission) -> tuple[str, str] | None:
    """Return text that is not the handout's, and where it was, if that is not its own place."""
    handout = _handout(homework.folder)
    for source in _assigned(name, submission.cells or []):
        if text := _own([source], handout):
            return text, "the cell's source"
    owners = _owners(submission.prose, handout)
    texts = [answer_cell.typed_in(cell) for cell, owner in owners if owner == name]
    if _bare(text := "\n\n".join(filter(None, texts))):
        return text, ""
    for source in _assigned(name, submission.prose):
        if text := _own([source], handout):
            return text, "the student's earlier copy"
    if not handout.lines:  # without the handout, its Markdown cannot be told from the student's
        return None
    from course_tools.start.origins import digest

    others = [cell for cell, owner in owners if not owner and digest(cell) not in handout.released]
    text = _own(others, handout)
    return (text, "the student's own Markdown") if text else None


def _owners(prose: Sequence[str], handout: _Handout) -> list[tuple[str, str | None]]:
    """An answer is its own cell, with or without its label, and those added beside it."""
    owners: list[tuple[str, str | None]] = []
    section = None
    for cell in prose:
        first = cell.strip().partition("\n")[0]
        if labelled := answer_cell.name_in(cell):
            section = labelled
        elif _bare(first) in handout.leads_to or _NEW_SECTION.match(first):
            section = handout.leads_to.get(_bare(first))
            owners.append((cell, None))
            continue
        owners.append((cell, section))
    return owners


def _own(cells: Iterable[str], handout: _Handout) -> str:
    lines = (line for line in _lines(cells) if _bare(line) not in handout.lines)
    text = _unquoted("\n".join(lines))
    return text if _bare(text) else ""


def _assigned(name: str, cells: Sequence[str]) -> list[str]:
    """What follows `name =` in each cell, up to its check. The last cell comes first."""
    pattern = re.compile(rf"^[ \t]*{name} *=(.*?)(?:^homework\.check|\Z)", re.MULTILINE | re.DOTALL)
    return [one[1].strip() for one in map(pattern.search, reversed(cells)) if one]


def _unquoted(source: str) -> str:
    found = re.fullmatch(r"""[rRfF]?("{3}|'{3}|"|')(.*?)\1?""", source.strip(), re.DOTALL)
    return (found[2] if found else source).strip()


def _lines(cells: Iterable[str]) -> list[str]:
    return [line for cell in cells for line in cell.splitlines()]


def _bare(line: str) -> str:
    """Editors change spaces and escapes."""
    return "".join(filter(str.isalnum, line))


@cache
def _handout(folder: Path) -> _Handout:
    from course_tools.homework.handout import handout_cells, question_name  # slow to import
    from course_tools.start.origins import format1

    try:
        homework = load_folder(folder)
        cells = handout_cells(homework)
    except CourseError:
        return _Handout(frozenset(), {}, frozenset())
    written = {task.name for task in homework.public.tasks if isinstance(task, Writing)}
    leads_to, below = {}, None
    for cell in reversed(cells):
        if name := question_name(cell):
            below = name if name in written else None
        elif cell.cell_type == "markdown":
            leads_to[_bare(cell.source.partition("\n")[0])] = below
            below = None if cell.source.startswith("#") else below
    leads_to.pop("", None)
    lines = _lines(cell.source for cell in cells)
    stubs = [_unquoted(line.partition("=")[2]) for line in lines]
    listed = (line for one in format1()["notebooks"].values() for line in one["cells"])
    released = frozenset(line.partition(" ")[0] for line in listed)
    return _Handout(frozenset(map(_bare, lines + stubs)) - {""}, leads_to, released)
