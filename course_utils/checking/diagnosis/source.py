"""Find the code that made an answer, in a notebook's cells, a script or the line cache."""

import ast
import inspect
import itertools
import json
import linecache
import re
import textwrap
import types
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from course_utils.checking.diagnosis.program import Program, altered, assigned, parsed, read
from course_utils.data import COURSE_ROOT

_LONGEST_CELL, _LONGEST_PROGRAM, _CELLS_BACK = 100_000, 4000, 200
Found = tuple[Program, Mapping[str, Any]]  # with the variables that it could see


def of_function(function: Any, known: Collection[str] = ()) -> Found | None:
    """A function, and any helpers written beside it that the exercise does not know."""
    text = definition(function)
    if text is None:
        return None
    code, notebook = function.__code__, function.__globals__
    for name in sorted(set(read(ast.parse(text))) - {code.co_name, *known}):
        helper = notebook.get(name)
        is_beside = getattr(helper, "__code__", code).co_filename == code.co_filename
        if is_beside and (more := definition(helper)):
            text = f"{more if more.startswith('def ') else f'{name} = {more}'}\n{text}"
    text += "" if code.co_name == "<lambda>" else f"\n{code.co_name}"
    enclosed = inspect.getclosurevars(function).nonlocals
    return (Program(text), {**notebook, **enclosed}) if len(text) < _LONGEST_PROGRAM else None


def definition(function: Any) -> str | None:
    if not isinstance(function, types.FunctionType):
        return None
    code = function.__code__
    cell = _cell("".join(linecache.getlines(code.co_filename)))
    found = [
        node
        for node in cell.nodes
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and (node.lineno, getattr(node, "name", "<lambda>")) == (code.co_firstlineno, code.co_name)
    ]
    return _text(cell, found[0]) if len(found) == 1 else None


def of_value(known: Collection[str]) -> Found | None:
    """Work back from the nearest call that was made from outside this package."""
    frame = inspect.currentframe()
    while frame and str(frame.f_globals.get("__name__")).startswith("course_utils."):
        frame = frame.f_back
    if frame is None:
        return None
    cell = _cell("".join(linecache.getlines(frame.f_code.co_filename)))
    place = next(itertools.islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    calls = [
        node
        for node in cell.nodes
        if isinstance(node, ast.Call) and (node.end_lineno, node.end_col_offset) == place[1::2]
    ]
    given = [*calls[0].args, *(keyword.value for keyword in calls[0].keywords)] if calls else []
    answers = [one for one in given if not isinstance(one, ast.Dict | ast.Starred)]
    if not answers:
        return None
    start = cell.span(calls[0])[0]
    before = _statements_before(cell, cell.tree, start)
    history = frame.f_globals.get("_ih", [])[-_CELLS_BACK:-1]  # IPython's earlier cells
    cells = [*history, "\n".join(before)]
    program = from_cells(cells, _text(cell, answers[-1]), known, is_given=_is_the_lessons)
    return None if program is None else (program, {**frame.f_globals, **frame.f_locals})


def from_cells(
    cells: Sequence[str],
    answer: str,
    known: Collection[str],
    only_functions: bool = False,
    is_given: Callable[[str], bool] = lambda statement: ".load(" in statement,
) -> Program | None:
    """Keep the statements that `answer` depends on, as far back as they are the learner's own."""
    needed, kept = set(read(ast.parse(answer))), [answer]
    for text in reversed(cells):
        if not any(name in text for name in needed):
            continue
        cell, is_home = _cell(text), len(kept) == 1
        for statement in reversed(cell.tree.body):
            if not any(name in cell.piece(statement) for name in needed):
                continue
            changed = altered(statement) & needed
            piece = _text(cell, statement) if changed else ""
            is_function = isinstance(statement, ast.FunctionDef) or "lambda" in piece
            is_theirs = (is_home and (text is cells[-1] or not is_given(piece))) or not (
                changed & set(known) or "check(" in text or is_given(piece)
            )
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            if not changed or is_import or not is_theirs or (only_functions and not is_function):
                needed -= changed
                continue
            kept.insert(0, piece)
            own = set(assigned(statement))
            if isinstance(statement, ast.Assign | ast.FunctionDef):
                needed -= own
            reads = set(read(statement))
            needed |= reads - own if isinstance(statement, ast.FunctionDef) else reads
    if only_functions and len(kept) == 1:  # such as a library's function under another name
        return None
    text = "\n".join(kept)
    return parsed(text) if len(text) < _LONGEST_PROGRAM else None


def _statements_before(cell: Program, block: Any, start: int) -> list[str]:
    found = []
    for statement in block.body:
        first, last = cell.span(statement)
        if last <= start:
            found.append(_text(cell, statement))
        elif first <= start and hasattr(statement, "body"):
            found += _statements_before(cell, statement, start)
    return found


def _text(cell: Program, node: Any) -> str:
    piece = cell.piece(node)
    if isinstance(node, ast.expr):
        return f"({piece})" if "\n" in piece else piece
    return textwrap.dedent(" " * node.col_offset + piece) if "\n" in piece else piece


@lru_cache(256)
def _cell(text: str) -> Program:
    plain_python = re.sub(r"(?m)^[%!].*", "", re.sub(r"\r\n?", "\n", text))
    try:
        return Program(plain_python if len(text) < _LONGEST_CELL else "")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Program("")


def _is_the_lessons(statement: str) -> bool:
    return all(_bare(line) in _lessons_lines() for line in statement.splitlines())


@cache
def _lessons_lines() -> frozenset[str]:
    """From the built notebooks, where each example's numbers have been filled in."""
    files = (COURSE_ROOT / "notebooks" / "solutions").glob("*.ipynb")
    cells = (cell for file in files for cell in json.loads(file.read_bytes())["cells"])
    lines = (line for cell in cells for line in "".join(cell["source"]).splitlines())
    return frozenset(map(_bare, lines))


def _bare(line: str) -> str:
    return line.partition("#")[0].strip()
