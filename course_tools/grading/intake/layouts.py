"""Tell whose each file is, from the names that Canvas, Moodle and Blackboard give them."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from course_tools.grading.intake.download import File
from course_tools.grading.reports.sheets import one_line

_CANVAS = re.compile(r"(?P<name>[^/]*?)(?P<late>_(?:LATE|late))?_(?P<id>\d+)_(?P<order>\d+)_[^/]+")
_MOODLE = re.compile(r"(?:.*/)?(?P<name>[^/]*)_(?P<id>\d+)_assignsubmission_[a-z]+[_/].*")
_BLACKBOARD = re.compile(r"(?P<name>[^/]+)_attempt_(?P<order>\d{4}(?:-\d\d){5})(?P<rest>[^/]+)")
_CLUTTER = re.compile(r"(^|/)(\.|__MACOSX/|__pycache__/|Thumbs\.db$|desktop\.ini$)")
_COPY_NUMBER = re.compile(r"(?:\((\d{1,4})\)|-Copy(\d{1,4}))\.ipynb$")


@dataclass
class Sender:
    student: str
    platform_id: str | None = None
    files: list[File] = field(default_factory=list)  # the latest comes last
    late: set[File] = field(default_factory=set)
    receipts: set[File] = field(default_factory=set)
    is_in_order: bool = False  # the platform has numbered or dated the attempts


def is_notebook(file: File) -> bool:
    return bool(re.search(r"\.ipynb(\.txt|\.json)?$", file.path.name, re.IGNORECASE))


def is_clutter(file: File) -> bool:
    is_receipt = "receipt" in file.path.name.lower() and not is_notebook(file)
    is_hidden = _CLUTTER.search(str(file.path)) is not None
    return is_hidden or (is_receipt and not _BLACKBOARD.fullmatch(file.path.name))


def senders(files: Sequence[File]) -> list[Sender]:
    paths = _unwrapped(files)
    canvas = _canvas_matches(files)
    blackboard = {file: found for file in files if (found := _BLACKBOARD.fullmatch(file.path.name))}
    # An assignment's title and a user name may both hold underscores, but only the title is shared.
    title = os.path.commonprefix([found["name"] for found in blackboard.values()])
    by_key: dict[str, Sender] = {}
    order: dict[File, str] = {}
    for file in files:
        platform_id = None
        if found := _MOODLE.fullmatch(str(file.path)) or canvas.get(file):
            platform_id = found["id"]
            student = f"{found['name']}_{platform_id}"
        elif found := blackboard.get(file):
            student = found["name"][title.rfind("_") + 1 :]
        else:
            path = paths[file]
            student = path.parts[0] if len(path.parts) > 1 else path.stem.removesuffix(".ipynb")
        student = one_line(student) or "unnamed"
        key = f"/{platform_id}" if platform_id else student
        sender = by_key.setdefault(key, Sender(student, platform_id))
        sender.files.append(file)
        facts = found.groupdict() if found else {}
        order[file] = facts.get("order", "").zfill(20)
        sender.is_in_order = "order" in facts
        if facts.get("late"):
            sender.late.add(file)
        if facts.get("rest") == ".txt":
            sender.receipts.add(file)
    for sender in by_key.values():
        sender.files.sort(key=lambda file: (order[file], copy_number(file), file.modified))
    return sorted(by_key.values(), key=lambda sender: (sender.student.casefold(), sender.student))


def _canvas_matches(files: Sequence[File]) -> dict[File, re.Match[str]]:
    """hw_2025_10_ada.ipynb has the shape of a Canvas name, but Canvas repeats no attachment id."""
    matches = {file: found for file in files if (found := _CANVAS.fullmatch(file.path.name))}
    notebooks = [found["order"] for file, found in matches.items() if is_notebook(file)]
    is_canvas = len(set(notebooks)) == len(notebooks) and 2 * len(matches) >= len(files)
    return matches if is_canvas else {}


def _unwrapped(files: Sequence[File]) -> dict[File, PurePosixPath]:
    """Drop the folders that wrap the whole class. A folder around one notebook is its student's."""
    notebooks = [file.path for file in files if is_notebook(file)]
    wrapper = PurePosixPath(*os.path.commonprefix([path.parts[:-1] for path in notebooks]))
    if len(set(map(original_name, notebooks))) == 1:
        wrapper = wrapper.parent
    return {
        file: file.path.relative_to(wrapper) if wrapper in file.path.parents else file.path
        for file in files
    }


def original_name(path: PurePosixPath) -> str:
    return _COPY_NUMBER.sub("", str(path)).removesuffix(".ipynb").strip()


def copy_number(file: File) -> int:
    found = _COPY_NUMBER.search(file.path.name)
    return int(found[1] or found[2]) if found else 0
