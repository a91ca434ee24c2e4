"""Read what a student's process wrote. Its code could have written any of it.

No text leaves here unless Python or the student's own source supplies the words, since text made
while a function ran could carry the hidden inputs into the feedback. `Outcome.error` and `.line`
are the exception: the checker needs them, and keeps them to `Result.evidence`.
"""

import builtins
import contextlib
import json
import re
from collections.abc import Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course_tools.grading.running.limits import LARGEST_REPORT
from course_utils.checking.observe import Outcome

_KINDS = {*dir(builtins), "blank", "function", "generator", "module"}
_NAMED = re.compile(r"(?:NameError|UnboundLocalError).*?'(\w+)'.*")  # the advice quotes the name
_DEEPEST = 12


@dataclass
class Answer:
    value: Any = None
    outcomes: list[Outcome] | None = None  # for a function that was called


@dataclass
class Report:
    student_id: str | None = None
    homeworks: list[str] = field(default_factory=list)
    is_set_up: bool = False
    loaded: dict[str, str] = field(default_factory=dict)  # the data's fingerprints, by name
    answers: dict[str, Answer] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)  # by step: the name of the exception
    stopped: dict[str, str] = field(default_factory=dict)  # by step: the limit, or "crash"
    last_step: str = ""


def error_name(text: str) -> str:
    name = text.partition(":")[0]
    return name if name.endswith(("Error", "Exit")) and name in _KINDS else "an error"


def read_report(path: Path, words: Set[str]) -> Report:
    """Lines that are not in the agreed form are skipped. `words` are those in the notebook."""
    report = Report()
    with path.open("rb") as file:
        lines = file.read(LARGEST_REPORT).splitlines()
    for line in lines:
        with contextlib.suppress(ValueError, TypeError, RecursionError):
            _take(report, json.loads(line, parse_int=float), words)
    return report


def _take(report: Report, entry: Any, words: Set[str]) -> None:
    step = report.last_step
    name = step.removeprefix("answer ")
    match entry:
        case {"step": str(started)}:
            report.last_step = started[:200]
        case {"error": str(error)}:
            report.errors[step] = error if error == "too large" else error_name(error)
        case {"stopped": "memory" | "threads" | "disk" as limit}:
            report.stopped[step] = limit
        case {"result": [str(student_id), *homeworks]} if step == "identity":
            report.student_id = student_id or None
            report.homeworks = [other for other in homeworks if other in words]
            report.is_set_up = bool(homeworks)
        case {"result": {"loaded": dict(loaded)}} if step == "data":
            report.loaded = loaded
            report.is_set_up |= bool(loaded)
        case {"result": {"value": value}}:
            report.answers[name] = Answer(value=_plain(value, words))
        case {"result": {"outcomes": list(outcomes)}}:
            report.answers[name] = Answer(outcomes=[_outcome(one, words) for one in outcomes])


def _outcome(entry: Any, words: Set[str]) -> Outcome:
    sent = Outcome(**entry)
    return Outcome(
        value=_plain(sent.value, words),
        error=_NAMED.sub(lambda m: m[0] if m[1] in words else "NameError", str(sent.error)[:300]),
        line=str(sent.line)[:300],
        printed=bool(sent.printed),
        changed_input=bool(sent.changed_input),
        notebook_variables=sorted(words & set(sent.notebook_variables)),
    )


def _plain(value: Any, words: Set[str], depth: int = 0) -> Any:
    match value:
        case None | bool() | float():
            return value
        case str():
            # numpy pads every string in a list to the longest one's length.
            return value[: 20 if depth else None].encode(errors="replace").decode()
        case list() if depth < _DEEPEST:
            return [_plain(item, words, depth + 1) for item in value]
        case {"kind": str(kind)} if kind in _KINDS or kind in words:
            return {"kind": kind}
    return {"kind": "object"}
