"""Choose which of a student's files to grade, and take the code out of it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from course_utils.homework.student_id import tidy_id
from course_utils.tools.grading.download import File
from course_utils.tools.grading.layouts import Sender, is_notebook

LARGEST_NOTEBOOK = 200 * 10**6
MOST_CODE = 10**6
_TYPED_ID = re.compile(r"""^student_id *= *["'](.*?)["']""", re.MULTILINE)


class Unreadable(Exception):
    """Says why, in words that follow the file's name."""


@dataclass
class Submission:
    student: str
    platform_id: str | None = None
    file_name: str = ""
    cells: list[str] | None = None  # None if there is nothing to run
    problems: list[str] = field(default_factory=list)  # each one means "needs review"
    flags: list[str] = field(default_factory=list)
    fates: list[tuple[str, str]] = field(default_factory=list)  # each file, and what became of it


def code_cells(file: File) -> list[str]:
    """Read no more of the format than is needed: editors bend the rest of it."""
    if file.size > LARGEST_NOTEBOOK:
        raise Unreadable(f"is larger than {LARGEST_NOTEBOOK / 1e6:g} MB, the limit")
    try:
        with file.open() as stream:
            content = stream.read(file.size)
    except Exception as error:  # each way of packing a zip has errors of its own
        raise Unreadable(f"cannot be opened: {error}") from error
    if not content.strip():
        raise Unreadable("is empty")
    if content.startswith(b"%PDF"):
        raise Unreadable("is a PDF, not a notebook")
    try:
        cells = json.loads(content)["cells"]
        code = ["".join(cell.get("source", "")) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, RecursionError) as error:
        raise Unreadable("is cut off or damaged") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise Unreadable("is not a Jupyter notebook: it has no list of cells") from error
    if sum(map(len, code)) + len(code) > MOST_CODE:
        raise Unreadable(f"holds more than {MOST_CODE:,} characters of code, the limit")
    return code


def choose(sender: Sender, question_names: Sequence[str]) -> Submission:
    """The latest notebook counts, leaving aside those that are about something else."""
    submission = Submission(sender.student, sender.platform_id)
    contents: dict[File, list[str] | Unreadable] = {}
    for file in filter(is_notebook, sender.files):
        try:
            contents[file] = code_cells(file)
        except Unreadable as error:
            contents[file] = Unreadable(str(error))  # without the frames, which hold the file
    attempts = [file for file, code in contents.items() if _may_be_attempt(code, question_names)]
    chosen = next(reversed(attempts or [*contents]), None)
    for file in sender.files:
        if file is chosen:
            fate = "counts"
        elif file in contents:
            fate = "earlier attempt" if file in attempts else "ignored: not this homework"
        else:
            fate = "ignored: receipt" if file in sender.receipts else "ignored: not a notebook"
        submission.fates.append((str(file.path), fate))
    if chosen is None:
        names = ", ".join(file.path.name for file in sender.files)
        submission.problems.append(f"No .ipynb notebook was handed in, only {names}.")
        return submission

    submission.file_name = chosen.path.name
    if isinstance(code := contents[chosen], Unreadable):
        submission.problems.append(f"{chosen.path.name} {code}.")
    else:
        submission.cells = code
    if chosen in sender.late:
        submission.flags.append("Late.")
    if len(attempts) > 1:
        submission.flags.append(
            f"{len(attempts)} attempts: the latest, {chosen.path.name}, counts."
        )
        if len({_typed_id(contents[file]) for file in attempts} - {None}) > 1:
            problem = (
                "These attempts hold different student ids, so may be different students' work."
            )
            submission.problems.append(problem)
    return submission


def _may_be_attempt(code: list[str] | Unreadable, question_names: Sequence[str]) -> bool:
    if isinstance(code, Unreadable):
        return True
    words = set(re.findall(r"\w+", "\n".join(code)))
    return 2 * len(words.intersection(question_names)) >= len(question_names)


def _typed_id(code: list[str] | Unreadable) -> str | None:
    found = None if isinstance(code, Unreadable) else _TYPED_ID.search("\n".join(code))
    return tidy_id(found[1]) if found else None
