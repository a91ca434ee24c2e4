"""The variables that the notebook would hold at an exercise, after Run All Above.

A statement that cannot run here is passed over. What it would have set is then lost, never stale.
"""

import ast
import contextlib
import copy
import linecache
import os
import types
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from course_tools.site.browser import names
from course_utils import check, hint, solution
from course_utils.exercises import latest_answers
from course_utils.progress_log import OFF_SWITCH

NOTEBOOK = "the notebook"


class Cell(NamedTuple):
    given: str  # as the learner's notebook has it
    typed: str | None = None  # the learner's version of an exercise
    runs: bool = True  # False for an exercise that needs the notebook


class Variables:
    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        # What each lost name needs: a library, NOTEBOOK, or None for an earlier answer.
        self.lost: dict[str, str | None] = {}
        self.forget()

    def forget(self) -> None:
        self._done: list[Cell] = []
        self._saved = {"__name__": "__main__", "_ih": [], "np": np}
        self._saved |= {"check": check, "hint": hint, "solution": solution}
        self._answers: dict[str, Any] = {}
        self.lost.clear()

    def run_above(self, cells: Sequence[Cell]) -> None:
        """Only the cells that are new since the last time are run."""
        if list(cells[: len(self._done)]) != self._done:
            self.forget()
        self.values.clear()  # functions keep hold of this dictionary, so it stays the same one
        self.values.update(_copied(self._saved))
        if len(cells) > len(self._done):
            os.environ[OFF_SWITCH] = "off"
            for cell in cells[len(self._done) :]:
                self._replay(cell)
            del os.environ[OFF_SWITCH]
            self._done, self._saved = list(cells), _copied(self.values)
        latest_answers.clear()
        latest_answers.update(self._answers)

    def run(self, source: str) -> Any:
        """Run a cell, and return the value of its last line."""
        self.values["_ih"].append(source)
        statements = ast.parse(source).body
        return [None, *(self._execute(statement, source) for statement in statements)][-1]

    def library_behind(self, error: BaseException) -> str | None:
        if isinstance(error, ModuleNotFoundError):
            return str(error.name).partition(".")[0]
        return self.lost.get(error.name or "") if isinstance(error, NameError) else None

    def _replay(self, cell: Cell) -> None:
        source = cell.typed or cell.given
        try:
            statements = ast.parse(source).body
        except (SyntaxError, ValueError):
            if cell.typed:  # its blanks are filled in, so a reply must not say that they are empty
                self._replay(Cell(cell.given))
                for statement in filter(names.has_blank, ast.parse(cell.given).body):
                    self._lose(statement, None)
            return
        self.values["_ih"].append(source)
        for statement in statements:
            if not cell.runs:
                self._lose(statement, NOTEBOOK)
                continue
            try:
                self._replay_statement(statement, source)
            except (Exception, SystemExit) as error:
                reasons = (self.lost.get(name) for name in sorted(names.borrowed(statement)))
                library = self.library_behind(error) or next(filter(None, reasons), None)
                self._lose(statement, library)

    def _replay_statement(self, statement: ast.stmt, source: str) -> None:
        match statement:
            case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(name)), answer])):
                self._answers[name] = self._execute(ast.Expr(answer), source)
            case _:
                self._execute(statement, source)
                for name in set(names.assigned(statement)) & set(self.values):
                    self.lost.pop(name, None)

    def _execute(self, statement: ast.stmt, source: str) -> Any:
        file = file_name(source)  # the checker reads the learner's code from the line cache
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        if isinstance(statement, ast.Expr):
            return eval(compile(ast.Expression(statement.value), file, "eval"), self.values)
        return exec(compile(ast.Module([statement], []), file, "exec"), self.values)

    def _lose(self, statement: ast.stmt, library: str | None) -> None:
        drawn_from = (
            name for name in names.borrowed(statement) if hasattr(self.values.get(name), "shuffle")
        )
        for name in {*names.assigned(statement), *names.altered(statement), *drawn_from}:
            if not isinstance(self.values.get(name), types.ModuleType):
                self.values.pop(name, None)
                self.lost[name] = library or self.lost.get(name)


def file_name(source: str) -> str:
    return f"[cell #{zlib.crc32(source.encode(errors='replace')):08x}]"


def _copied(values: dict[str, Any]) -> dict[str, Any]:
    """So that one try at an exercise cannot spoil the data for the next."""
    found, memo = dict(values), dict[int, Any]()
    for name in values.keys() - {"__builtins__"}:
        with contextlib.suppress(TypeError):  # a module, say
            found[name] = copy.deepcopy(values[name], memo)
    return found
