"""Play the notebook's part, so that course_utils shows its replies here as it does there."""

import builtins
import contextlib
import io
import re
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any

MOST_PRINTED = 5000  # characters
# Replies are written for a notebook, and a page has buttons.
ON_A_PAGE = {
    r"run (the|this) (cell|one) again": "press Check again",
    r", and run its cell\. Then": ". Then",
    r" and restart the kernel": "",
    r": <code>practice\([^)]*\)</code>": ": press <b>Another like it</b>",
    r"Run <code>practice\(\)</code>": "Each lesson ends with practice",
    r"Run <code>review\(\)</code>": "Do the review that opens a lesson",
    r" in (\d\d)_\w+\.ipynb": r" in lesson \1",
}


class Shell(io.TextIOBase):
    """Gathers what one request prints and shows."""

    def __init__(self) -> None:
        self.execution_count = 0
        self.events = types.SimpleNamespace(register=lambda *_: None)
        self.reply_to_quiz: Callable[[Any], dict[str, Any]] = dict
        self._outputs: list[dict[str, Any]] = []
        self._printed = 0

    def install(self) -> None:
        _provide("IPython", get_ipython=lambda: self)
        _provide("IPython.display", display=lambda bundle, **_: self.show(bundle["text/html"]))
        _provide("course_utils.widgets", publish_live=self._show_quiz)
        builtins.__import__ = _putting_off_errors(builtins.__import__)

    @contextlib.contextmanager
    def gathering(self) -> Iterator[list[dict[str, Any]]]:
        outer, self._outputs, self._printed = self._outputs, [], 0
        self.execution_count += 1
        try:
            with contextlib.redirect_stdout(self), contextlib.redirect_stderr(self):
                yield self._outputs
        finally:
            self._outputs, self._printed = outer, 0

    def show(self, markup: str) -> None:
        for pattern, words in ON_A_PAGE.items():
            markup = re.sub(pattern, words, markup)
        self._outputs.append({"html": markup})

    def write(self, text: str) -> int:
        room = MOST_PRINTED - self._printed
        if text and room >= 0:
            if not self._outputs or "text" not in self._outputs[-1]:
                self._outputs.append({"text": ""})
            cut = "\n… The rest is left out." * (len(text) > room)
            self._outputs[-1]["text"] += text[:room] + cut
            self._printed += len(text)
        return len(text)

    def _show_quiz(self, _kind: str, spec: Any, reply: Any, *_still: Any) -> None:
        self.reply_to_quiz = reply
        self._outputs.append({"quiz": reply.args[0].name, "spec": spec})


class _Absent:
    """A library that the page lacks, or any part of it."""

    def __init__(self, library: str | None) -> None:
        self._library = library

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: Any, **__: Any) -> Any:
        raise ModuleNotFoundError(f"No module named {self._library!r}", name=self._library)


def _putting_off_errors(importer: Any) -> Any:
    """An exercises.py may import pandas, and still serve its quizzes and other exercises."""

    def put_off(name: str, globals: Any = None, locals: Any = None, *rest: Any, **more: Any) -> Any:
        try:
            return importer(name, globals, locals, *rest, **more)
        except ModuleNotFoundError as error:
            is_at_top = globals is locals and (globals or {}).get("__name__", "")
            if str(is_at_top).startswith("course_source.") and error.name != "sympy":
                return _Absent(error.name)
            raise

    return put_off


def _provide(name: str, **contents: Any) -> None:
    module = sys.modules[name] = types.ModuleType(name)
    vars(module).update(contents)
