"""Say which cells failed, in words that come only from Python and from the student's source."""

import re
from collections.abc import Sequence

from course_tools.grading.running.limits import MEGABYTE, MOST_MEMORY
from course_tools.grading.running.report import Report, error_name
from course_utils.checking.result import Result, incorrect
from course_utils.homework import Letter, Task

STOPS = {
    "time": "took too long, and was stopped. Look for a loop that never ends",
    "memory": f"needed more than {MOST_MEMORY // MEGABYTE:,} MB of memory, and was stopped",
    "threads": "started too many threads, and was stopped",
    "disk": "wrote too much to disk, and was stopped",
    "crash": "made Python exit or crash",
}


def cell_notes(report: Report, cells: Sequence[str]) -> dict[int, str]:
    """By the cell's number, in order."""
    troubles = {step: f"raised {error_name(error)}" for step, error in report.errors.items()}
    troubles |= {step: STOPS[cause] for step, cause in report.stopped.items()}
    notes: dict[int, str] = {}
    for step, trouble in troubles.items():
        found = re.fullmatch(r"cell ([1-9][0-9]{0,6})(\.[0-9]+)?", step)
        if found and (number := int(found[1])) <= len(cells):
            start = cells[number - 1].strip().partition("\n")[0][:60].replace("`", "'")
            notes.setdefault(number, f"Code cell {number}, which starts `{start}`, {trouble}.")
    return dict(sorted(notes.items()))


def why_no_value(task: Task, report: Report, cells: Sequence[str]) -> Result | None:
    """Blame the last failing cell that was meant to give the answer, if there is one."""
    for number, note in reversed(cell_notes(report, cells).items()):
        cell = cells[number - 1]
        bare_letter = re.search(rf"^{task.name} *= *\(?[A-Za-z]\b", cell, re.MULTILINE)
        if isinstance(task, Letter) and bare_letter:
            advice = f"{note} A letter needs quotes round it, or Python takes it for a name."
            return incorrect("missing_quotes", advice)
        if re.search(rf"^[ \t]*(def +{task.name}\b|{task.name} *=)", cell, re.MULTILINE):
            return incorrect("cell_fails", f"{note} So `{task.name}` gets no value.")
    return None
