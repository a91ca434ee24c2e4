"""Cut a lesson into sections, and join the blocks that belong on one slide."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from course_tools.site.lesson import Block, BuiltLesson, CodeCell, ExerciseCell, Worked
from course_tools.site.prose import Prose

MOST_LINES = 13  # of code, output and words on one slide
LETTERS_IN_A_LINE = 80
# A print with no call or attribute in it only formats. Its output says the same more clearly.
PLAIN_PRINT = re.compile(r'\nprint\(f"(?![^\n]*\{[^}:]*[(.])[^\n]*"\)$', re.MULTILINE)


class Assignment(NamedTuple):
    """An exercise, with as much of what sets it up as one slide can hold."""

    setting: list[Prose | CodeCell]
    task: ExerciseCell


Section = tuple[Prose, list[Block | Assignment]]


def outline(lesson: BuiltLesson) -> list[Section]:
    sections: list[Section] = [(Prose("h1", lesson.title), [])]
    for block in _in_teaching_order(lesson):
        if isinstance(block, Prose) and block.is_heading:
            sections.append((block, []))
        elif isinstance(block, CodeCell):
            if block.is_folded and _is_setup(block):
                continue
            lead = sections[-1][1][-1:]
            is_discussed = any(isinstance(one, Prose) and "`print`" in one.source for one in lead)
            source = block.source if is_discussed else PLAIN_PRINT.sub("", block.source)
            _append(sections[-1][1], replace(block, source=source))
        else:
            _append(sections[-1][1], block)
    return sections


def count_lines(block: Prose | CodeCell) -> int:
    if isinstance(block, Prose):
        is_wrapped = block.kind == "paragraph"
        return _wrapped(block.source) if is_wrapped else 1 + len(block.source.splitlines())
    if block.pictures:
        return MOST_LINES - 4
    printed = block.printed.count("<tr") or len(block.printed.splitlines())
    return sum(map(_wrapped, block.source.splitlines())) + printed


def _in_teaching_order(lesson: BuiltLesson) -> Iterator[Block]:
    """A worked solution waits for the end of its `##` section, after the exercises there."""
    waiting: list[Block] = []
    for block in lesson.blocks:
        if isinstance(block, Worked):
            waiting += [Prose("h3", "A worked solution"), *block.blocks]
            continue
        if isinstance(block, Prose) and block.kind == "h2":
            yield from waiting
            waiting = []
        yield block
    yield from waiting


def _wrapped(text: str) -> int:
    return 1 + len(text) // LETTERS_IN_A_LINE


def _append(blocks: list[Block | Assignment], block: Block) -> None:
    match blocks[-1] if blocks else None, block:
        case _, ExerciseCell() as task:
            setting = _take_setting(blocks, MOST_LINES - _essential_lines(task))
            blocks.append(Assignment(setting, task))
        case Prose(kind="rule"), Prose(kind="paragraph", source=note):
            blocks[-1] = Prose("break", note)
        case Prose(kind="rule"), _:
            blocks[-1] = block
        case Prose(kind="formula", source=first), Prose(kind="formula", source=second):
            blocks[-1] = Prose("formula", f"{first}\n\n{second}")
        case CodeCell() as setup, Prose(kind="table") if _is_setup(setup):
            blocks[-1] = block
        case CodeCell() as setup, CodeCell() as code if _is_setup(setup) and (
            code.pictures or count_lines(setup) + count_lines(code) <= MOST_LINES
        ):
            blocks[-1] = replace(code, source=f"{setup.source}\n{code.source}")
        case _:
            blocks.append(block)


def _is_setup(code: CodeCell) -> bool:
    return not (code.printed or code.pictures or "def " in code.source)


def _essential_lines(task: ExerciseCell) -> int:
    return len(task.blanks.splitlines()) if task.is_function else 0


def _take_setting(blocks: list[Block | Assignment], room: int) -> list[Prose | CodeCell]:
    setting: list[Prose | CodeCell] = []
    while blocks and isinstance(last := blocks[-1], Prose | CodeCell):
        room -= count_lines(last)
        if room < 0 and setting:
            break
        setting.insert(0, last)
        blocks.pop()
    return setting
