"""An IPython shell that runs a notebook's code as a kernel would, and displays nothing."""

import ast
import asyncio
import builtins
import inspect
import linecache
import os
import re
import shlex
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest import mock

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

import course_utils
from course_tools.grading.running.fingerprint import fingerprints
from course_tools.grading.running.hindrances import hindrance
from course_tools.grading.running.limits import MOST_FIGURES
from course_utils.homework import Homework, assignment
from course_utils.homework.tasks import is_empty
from course_utils.progress_log import OFF_SWITCH

_IDLE_MAGICS = ("matplotlib", "pip", "conda", "mamba", "uv")
# These call the student's functions again, or read the lessons' answers, or draw.
_IDLE_HELPERS = ("hint", "solution", "quiz", "explore", "progress", "practice", "review", "edition")
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time\b.*|capture[ \t]*$)", re.MULTILINE)
_MAY_ESCAPE = re.compile(r"[%!?]|^\s*[,;/]")
_ON_CATCH = "__caught_by_notebook__"
_LOAD = Homework.load

loaded: dict[str, str] = {}  # the fingerprint of each part of the data that the notebook was given
_shown: list[Any] = []  # the running cell's last plots, once `show` has closed them


def open_shell() -> InteractiveShell:
    os.environ[OFF_SWITCH] = "off"
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    for name in _IDLE_MAGICS:
        shell.register_magic_function(_nothing, "line_cell", name)
    for name in _IDLE_HELPERS:
        setattr(course_utils, name, _nothing)
    _replace(course_utils, show=_close_figures)
    _replace(Homework, load=_load_and_note, check_all=_nothing)
    _replace(assignment, show_data=_nothing)
    _replace(shell, system=_shell_line, enable_gui=_nothing)
    timeit = partial(_time_once, shell.find_line_magic("timeit"))
    shell.register_magic_function(timeit, "line_cell", "timeit")
    asyncio.set_event_loop(_EventLoop())
    # IPython makes these on first use, which would be once for each notebook.
    _script_magics(shell)
    shell.transform_cell("%time pass")
    manager = shell.input_transformer_manager
    _replace(manager, do_token_transforms=partial(_if_escaped, manager.do_token_transforms))
    return shell


def _if_escaped(transform: Callable[[list[str]], list[str]], lines: list[str]) -> list[str]:
    """IPython tokenises each cell to find its escapes, which is slow. Few cells can hold one."""
    return transform(lines) if any(map(_MAY_ESCAPE.search, lines)) else lines


def _script_magics(shell: InteractiveShell) -> list[str]:
    return [*shell.magics_manager.registry["ScriptMagics"].script_magics, "script"]


def _time_once(timeit: Callable[..., Any], line: str, cell: str | None = None) -> Any:
    """Only with -o does %timeit leave anything behind."""
    once = "-n1 -r1 " + re.sub(r"(?<!\S)-[nr] ?\d+", "", line)
    return timeit(once, cell) if "-o" in line.split() else None


def _shell_line(line: str) -> None:
    """No program is started. But a notebook often makes the folder for its figures this way."""
    if line.split()[:1] == ["mkdir"]:
        for word in shlex.split(InteractiveShell.instance().var_expand(line, depth=1))[1:]:
            if not word.startswith("-"):
                os.makedirs(word, exist_ok=True)


def listen(
    on_check: Callable[[object, Any], None], on_hindrance: Callable[[str | None], None]
) -> None:
    """Pass on what each check sees, and each sign that the grader is in the notebook's way."""

    def check(name: object, answer: Any) -> course_utils.Result:
        on_check(name, answer)
        return course_utils.Result("not attempted")

    def lacking(cause: str, result: Any) -> Callable[..., Any]:
        def stand_in(*arguments: Any, **options: Any) -> Any:
            on_hindrance(cause)
            return result()

        return stand_in

    def caught(*arguments: Any, **options: Any) -> None:
        on_hindrance(hindrance(sys.exception()))

    shell = InteractiveShell.instance()
    _replace(course_utils, check=check, case_file=lacking("lesson", mock.MagicMock))
    _replace(Homework, check=lambda _, name, answer=None: on_check(name, answer))
    _replace(shell, getoutput=lacking("program", SList), showtraceback=caught)
    _replace(builtins, **{_ON_CATCH: caught})
    for name in _script_magics(shell):
        shell.register_magic_function(lacking("program", _nothing), "cell", name)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        _replace(pyplot, show=_close_figures)


def statements(shell: InteractiveShell, source: str, file_name: str) -> list[Callable[[], None]]:
    """Split a cell, so that a failing line does not cost the definitions below it."""
    _close_figures()  # as a kernel does between cells
    _shown.clear()
    if not source.strip():
        return []
    count = len(shell.user_ns.get("_ih", [""]))
    code = shell.transform_cell(_WRAPPING_MAGIC.sub("", source))
    shell.user_ns.setdefault("_ih", [""]).append(code)
    shell.execution_count += count - shell.displayhook.prompt_count
    linecache.cache[file_name] = (len(code), None, code.splitlines(keepends=True), file_name)
    tree = ast.parse(code, file_name)
    if "except" in code:  # a refusal that the notebook catches can still change an answer
        for handler in [node for node in ast.walk(tree) if isinstance(node, ast.ExceptHandler)]:
            note = ast.Expr(ast.Call(ast.Name(_ON_CATCH, ast.Load()), [], []))
            handler.body.insert(0, ast.fix_missing_locations(ast.copy_location(note, handler)))
    parts: list[ast.mod] = [ast.Module([statement], []) for statement in tree.body]
    if parts and isinstance(last := tree.body[-1], ast.Expr) and not _ends_quietly(shell, code):
        parts[-1] = ast.Expression(last.value)
    return [partial(_execute, shell, part, file_name) for part in parts]


def _ends_quietly(shell: InteractiveShell, code: str) -> bool:
    return ";" in code and bool(shell.displayhook.semicolon_at_end_of_expression(code))


def _execute(shell: InteractiveShell, part: Any, file_name: str) -> None:
    sys.path_importer_cache.pop(os.getcwd(), None)  # it may have written a module just now
    # The shell's compiler remembers each `from __future__ import`.
    with shell.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
        code = shell.compile(
            part, file_name, "eval" if isinstance(part, ast.Expression) else "exec"
        )
    result = eval(code, shell.user_ns)
    if code.co_flags & inspect.CO_COROUTINE:
        result = asyncio.get_event_loop().run_until_complete(result)
    if result is not None:
        shell.displayhook.update_user_ns(result)  # `_` and `Out`


class _EventLoop(asyncio.BaseEventLoop):
    """The standard loop wakes itself through a socket, and a student's process has none."""

    def __init__(self) -> None:
        super().__init__()
        self._selector, self._woken = self, threading.Event()
        self._write_to_self, self._process_events = self._woken.set, _nothing

    def select(self, timeout: float | None) -> None:
        self._woken.wait(timeout)
        self._woken.clear()


def _load_and_note(homework: Homework, student_id: object, *names: str) -> Any:
    values = _LOAD(homework, student_id, *names)
    parts = values if len(names) > 1 else [values]
    loaded.update(fingerprints(dict(zip(names, parts, strict=True))))
    return values


def _replace(owner: object, **stand_ins: Any) -> None:
    for name, stand_in in stand_ins.items():
        setattr(owner, name, stand_in)


def _nothing(*arguments: Any, **options: Any) -> None:
    pass


def plots() -> list[Any]:
    """The last figures that a kernel would show under the running cell."""
    figures = [*_shown]
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        figures += [manager.canvas.figure for manager in pyplot._pylab_helpers.Gcf.figs.values()]
    return [figure for figure in figures if not is_empty(figure)][-MOST_FIGURES:]


def _close_figures(*arguments: Any, **options: Any) -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        _shown[:] = plots()
        pyplot.close("all")
