"""In the student's process: give a lesson its real checks back, and report their verdicts.

A lesson's answers are no secret, since `solution` shows them. So its checks run beside the
student's code, as they do in Jupyter, and judge models, tables and plots as they stand.
"""

from collections.abc import Sequence

import course_utils
from course_utils import cases, editions, exercises, progress_log
from course_utils.catalog import find_exercise

OTHER_EDITION = "other-edition"


class LessonChecks:
    def __init__(self) -> None:
        self._report = course_utils.check  # the grader's stand-in, which passes on what it sees
        self._finished: set[str] = set()
        vars(progress_log).update(record=self._record)
        vars(course_utils).update(
            check=exercises.check, edition=editions.edition, case_file=cases.case_file
        )

    def _record(self, name: str, status: str, mistake: str | None = None, **_: object) -> None:
        """As in `progress()`, trying something else afterwards does not undo a right answer."""
        if name not in self._finished:
            self._report(name, f"{status} {mistake or ''}")
        if status == "correct":
            self._finished.add(name)

    def report_other_editions(self, names: Sequence[str]) -> None:
        for name in names:
            if isinstance(editions.as_on_page(name, find_exercise), course_utils.Result):
                self._report(name, OTHER_EDITION)
