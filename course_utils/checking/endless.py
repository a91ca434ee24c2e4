"""Stop a learner's `while` loop that never ends, and say which one it is."""

import ast
import contextlib
import sys
import time
from collections.abc import Iterator
from typing import Any

from course_utils.checking.diagnosis import source
from course_utils.checking.diagnosis.program import Program
from course_utils.checking.diagnosis.wording import marked
from course_utils.checking.result import Result, incorrect

PATIENCE = 15  # seconds for all the inputs; a right answer in a slow browser needs far less


class Endless(BaseException):
    """The learner's `except Exception` must not catch this."""

    def result(self) -> Result:
        program, loops = self.args
        advice = (
            f"Your function was still running after {PATIENCE} seconds, so it was stopped. A "
            "`while` loop ends only when its condition turns false. "
            "Does each turn bring that nearer?"
        )
        reply = incorrect("endless_loop", advice)
        return marked(reply, program, program.span(loops[0].test)) if len(loops) == 1 else reply


@contextlib.contextmanager
def loops_watched(function: Any) -> Iterator[None]:
    """Only a function with a `while` is watched, since watching slows it."""
    program = Program(source.definition(function) or "")
    loops = [node for node in program.nodes if isinstance(node, ast.While)]
    deadline, debugger = time.monotonic() + PATIENCE, sys.gettrace()

    def watch(frame: Any, *event: Any) -> Any:
        if frame.f_code is not function.__code__:
            return None
        if time.monotonic() > deadline:
            raise Endless(program, loops)
        return watch

    if loops:
        sys.settrace(watch)
    try:
        yield
    finally:
        if loops:
            sys.settrace(debugger)
