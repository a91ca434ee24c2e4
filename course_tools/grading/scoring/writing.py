"""Find a written answer as it was typed: in its text cell, between quotes, or astray."""

import ast
import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from course_tools import CourseError
from course_tools.build.references import expand
from course_tools.grading.intake.submission import Submission
from course_tools.homework import answer_cell, frame
from course_tools.homework.folder import KeyedHomework
from course_utils.homework import Writing

# Another edition's question, or what `course start` sets aside.
_NEW_SECTION = re.compile(r"#+ (.*\([\d.]+ points?\)|From your earlier copy)$")
# A source is cut as jupytext cuts it. That takes longer to import than a class takes to grade.
_CELL_OF_ITS_OWN = re.compile(
    r"^```python.*\n((?s:.*?))^```[ \t]*$|^<!-- *#region.*\n((?s:.*?))^<!-- *#endregion.*",
    re.MULTILINE,
)
_BETWEEN_TEXT_CELLS = re.compile(r"\n\s*\n(?=#)|\n\s*\n\s*\n(?=\S)")
_ADDED_TO_SOURCE = re.compile(r"\([\d.]+ points?\)\s*$|</?span>")


class _Handout(NamedTuple):
    lines: frozenset[str]
    leads_to: dict[str, str | None]  # by a text cell's first line: its written question, if any


def as_typed(name: str, value: str, submission: Submission) -> str:
    r"""Without an r before the quotes, Python garbles LaTeX such as \frac and \theta."""
    for source in _assigned(name, submission.cells or []):
        with contextlib.suppress(SyntaxError, ValueError):
            if "\\" in source and ast.literal_eval(source) == value:
                return _unquoted(source)
    return value.strip()


def find(name: str, homework: KeyedHomework, submission: Submission) -> tuple[str, str] | None:
    """Return text that is not the handout's, and where it was, if that is not its own place."""
    written = tuple(task.name for task in homework.public.tasks if isinstance(task, Writing))
    handout = _handout(homework.source, written)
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
    others = [cell for cell, owner in owners if not owner and _own([cell], handout)]
    text = _own((cell for cell in others if not _is_released(cell)), handout)
    return (text, "the student's own Markdown") if text else None


def _is_released(cell: str) -> bool:
    """Whether it is a cell of format 1, whose wording differs."""
    from course_tools.start.origins import digest, format1  # slow to import

    listed = (line for one in format1()["notebooks"].values() for line in one["cells"])
    return digest(cell) in {line.partition(" ")[0] for line in listed}


def _owners(prose: Sequence[str], handout: _Handout) -> list[tuple[str, str | None]]:
    """An answer is its own cell, with or without its label, and those added beside it."""
    owners: list[tuple[str, str | None]] = []
    section = None
    for cell in prose:
        first = cell.strip().partition("\n")[0]
        if labelled := answer_cell.name_in(cell):
            section = labelled
        elif _as_in_source(first) in handout.leads_to or _NEW_SECTION.match(first):
            section = handout.leads_to.get(_as_in_source(first))
            owners.append((cell, None))
            continue
        owners.append((cell, section))
    return owners


def _own(cells: Iterable[str], handout: _Handout) -> str:
    lines = (line for line in _lines(cells) if _as_in_source(line) not in handout.lines)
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


def _as_in_source(line: str) -> str:
    return _bare(_ADDED_TO_SOURCE.sub("", line))


@cache
def _handout(source: Path, written: tuple[str, ...]) -> _Handout:
    try:
        markdown = answer_cell.expand(expand(source.read_text("utf-8-sig"), source, "../"))
    except (CourseError, FileNotFoundError):
        return _Handout(frozenset(), {})
    cells = [*_cells(markdown)]
    cells[1:1] = [(frame.ASK_FOR_ID, False), (frame.ID_LINE, True), (frame.SET_UP, False)]
    cells += [(frame.CLOSING, False), (frame.CHECK_ALL, True)]
    leads_to, below = {}, None
    for cell, is_code in reversed(cells):
        check = frame.CHECK_LINE.search(cell.rstrip())
        if name := (check and check[1]) if is_code else answer_cell.name_in(cell):
            below = name if name in written else None
        elif not is_code:
            leads_to[_as_in_source(cell.partition("\n")[0])] = below
            below = None if cell.startswith("#") else below
    leads_to.pop("", None)
    public_half = source.with_name("public.py").read_text("utf-8-sig")
    lines = _lines([public_half, *(cell for cell, _ in cells)])
    stubs = [_unquoted(line.partition("=")[2]) for line in lines]
    return _Handout(frozenset(map(_as_in_source, lines + stubs)) - {""}, leads_to)


def _cells(markdown: str) -> Iterator[tuple[str, bool]]:
    """Each cell's text, and whether it is code."""
    parts = _CELL_OF_ITS_OWN.split(markdown)
    for prose, code, region in zip_longest(parts[::3], parts[1::3], parts[2::3]):
        texts = [*_BETWEEN_TEXT_CELLS.split(prose), region or ""]
        yield from ((text.strip(), False) for text in texts if text.strip())
        if code:
            yield code, True
