"""An IPython shell that runs a notebook's code for its answers, and displays nothing."""

import ast
import contextlib
import linecache
import re
import sys
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import course_utils
from course_tools.grading.running.fingerprint import fingerprints
from course_utils.homework import Homework

_IDLE_MAGICS = ("matplotlib", "pip", "conda", "mamba", "uv", "timeit")
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture)\b.*")
_LOAD = Homework.load

loaded: dict[str, str] = {}  # the fingerprint of each part of the data that the notebook was given


def open_shell() -> InteractiveShell:
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    for name in _IDLE_MAGICS:
        shell.register_magic_function(_nothing, "line_cell", name)
    for name in ("system", "getoutput"):
        setattr(shell, name, _nothing)
    # These call the student's functions again, or read the lessons' answers, or draw.
    for name in ("hint", "solution", "quiz", "explore", "progress"):
        setattr(course_utils, name, _nothing)
    for owner, name, stand_in in [
        (course_utils, "check", lambda *_: course_utils.Result("not attempted")),
        (course_utils, "show", _close_figures),
        (Homework, "load", _load_and_note),
        (Homework, "check", _nothing),
        (Homework, "check_all", _nothing),
    ]:
        setattr(owner, name, stand_in)
    return shell


def statements(shell: InteractiveShell, source: str, file_name: str) -> list[ast.stmt]:
    """Split a cell, so that a failing line does not cost the definitions below it."""
    code = shell.transform_cell(_WRAPPING_MAGIC.sub("", source))
    linecache.cache[file_name] = (len(code), None, code.splitlines(keepends=True), file_name)
    return ast.parse(code, file_name).body


def _load_and_note(homework: Homework, student_id: object, *names: str) -> Any:
    values = _LOAD(homework, student_id, *names)
    parts = values if len(names) > 1 else [values]
    loaded.update(fingerprints(dict(zip(names, parts, strict=True))))
    return values


def _nothing(*arguments: Any, **options: Any) -> None:
    pass


def _close_figures(*arguments: Any, **options: Any) -> None:
    with contextlib.suppress(KeyError):
        sys.modules["matplotlib.pyplot"].close("all")
