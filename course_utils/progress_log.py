"""The record of a learner's results: one JSON object a line, in their work folder.

The file is only ever appended to. So two notebooks can write at once, and damage to one line
costs no other.
"""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from course_utils.work_folder import work_folder

FILE_NAME = ".course-progress.jsonl"
OFF_SWITCH = "COURSE_PROGRESS"  # set to "off" by tests, builds and solved notebooks

_warned_about: set[Path] = set()


@dataclass
class Progress:
    statuses: dict[str, str] = field(default_factory=dict)
    problem: str | None = None


def is_off() -> bool:
    return os.environ.get(OFF_SWITCH) == "off"


def log_path() -> Path:
    return work_folder() / FILE_NAME


def read() -> Progress:
    if is_off():
        return Progress()
    path = log_path()
    try:
        lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except FileNotFoundError:
        return Progress()
    except OSError as error:
        return Progress(problem=f"Your progress in {path} cannot be read: {error.strerror}.")
    found, damaged = Progress(), 0
    for line in filter(str.strip, lines):
        try:
            entry = json.loads(line)
            if found.statuses.get(entry["name"]) != "correct":
                found.statuses[entry["name"]] = entry["status"]
        except (ValueError, KeyError, TypeError):
            damaged += 1
    if damaged:
        found.problem = (
            f"{path} has {damaged} damaged line(s), which were skipped and left as they are. "
            "If a result is missing here, run its check again."
        )
    return found


def record(name: str, status: str) -> str | None:
    """Save a result. If that fails, return a message about it, once."""
    if is_off() or read().statuses.get(name) in ("correct", status):
        return None
    path = log_path()
    try:
        with path.open("a", encoding="utf-8") as log:
            # The line break comes first, so a cut-off last line cannot swallow this one.
            log.write("\n" + json.dumps({"name": name, "status": status}))
    except OSError as error:
        if path not in _warned_about:
            _warned_about.add(path)
            return f"Your progress cannot be saved to {path}: {error.strerror}. Checks still work."
    return None
