"""Give wrong answers the lessons' reading of their code, from a second confined run.

The student's process tries the variations, and the grader alone sees which of them are right.
Only the student's own source supplies the words. Marks never depend on any of this.
"""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from functools import partial
from typing import Any

from course_tools.grading.running.report import Report
from course_tools.grading.running.runner import Runner
from course_tools.grading.running.survey import variations
from course_tools.grading.scoring.grades import Grade
from course_tools.homework.folder import KeyedHomework, KeyedTask, key_for
from course_utils.checking import Function
from course_utils.checking.diagnosis import source
from course_utils.checking.diagnosis.explain import SETTLED, explain, without_running
from course_utils.checking.diagnosis.goal import Goal
from course_utils.checking.diagnosis.program import Program, Span
from course_utils.checking.diagnosis.trials import Digest, Trials, unnoticed
from course_utils.homework import Code, Number

_CELL = "from course_tools.grading.running.survey import Survey\n{} = Survey({!r}, globals())"


class Reported(Trials):
    """Trials that were run elsewhere. It has no way to run one."""

    may_graft = False  # that would hand the key's values to the student's process

    def __init__(self, program: Program, goal: Goal, sent: Any) -> None:
        super().__init__(program, {}, goal.cases)
        program, (steps, results, failure, was_stopped) = self.program, sent
        spans = {program.span(node) for node in program.nodes if hasattr(node, "lineno")}
        known = {span: span for span in spans}  # as whole numbers
        self.failure, self.was_stopped = known.get(tuple(failure)), bool(was_stopped)
        self._steps = {known[tuple(span)]: self._digests(rest) for span, *rest in steps}
        self._results = {
            (text, *lent): self._digests(one)
            for (text, lent), one in zip(variations(program, goal.data), results, strict=False)
        }

    @property
    def share_used(self) -> float:
        return 0

    @property
    def steps(self) -> dict[Span, list[Digest]]:
        return self._steps

    def results(self, text: str, lent: Mapping[str, Any] | None = None) -> Iterator[Digest]:
        return iter(self._results.get((text, *(lent or {})), [[]] * len(self.cases)))

    def _run(self, *arguments: Any, **options: Any) -> None:
        raise RuntimeError("Student code runs only in the student's process.")

    def _digests(self, sent: Any) -> list[Digest]:
        return [list(map(float, one)) for _, one in zip(self.cases, sent, strict=True)]


def point(
    homework: KeyedHomework, grade: Grade, report: Report, runner: Runner
) -> Callable[[], None] | None:
    """Right answers, typed numbers and mistakes that are certain need no second run.

    If one is needed, start it, and return a function that waits for it and adds its pointers.
    """
    cells, waiting = list(grade.submission.cells or []), {}
    for question in homework.questions:
        score, answer = grade.scores[question.name], report.answers.get(question.name)
        result = score.result
        if result is None or answer is None or not isinstance(question.task, Code | Number):
            continue
        if result.status != "incorrect" or result.mistake in SETTLED or score.points:
            continue
        with _or_leave_it():
            goal = _goal(homework, question, report)
            got = [one.value for one in answer.outcomes] if answer.outcomes else [answer.value]
            program = source.from_cells(
                cells[: answer.cell], question.name, goal.data, goal.is_function
            )
            reply = without_running(result, goal, got, program)
            if reply is None and program is not None:
                waiting[question.name] = program, goal, got
            score.result = result if reply is None else reply
    if not waiting:
        return None

    surveys = []
    for name, (program, goal, _) in waiting.items():
        sets_it = re.compile(rf"(?m)^\s*(\w+ *, *)*{name}\b[\w, ]*[-+*/]?=(?!=)")
        homes = [index for index, cell in enumerate(cells) if sets_it.search(cell)]
        last = report.answers[name].cell or len(cells)  # below it, the name means something else
        homes = [index for index in homes if index < last]
        after = homes[-1] + 1 if homes and not goal.is_function else last
        surveys.append((after, _CELL.format(f"_survey_{name}", program.text)))
    del cells[max(surveys)[0] :]  # no survey sees what they do
    for after, cell in sorted(surveys, reverse=True):
        cells.insert(after, cell)
    inputs = {
        f"_survey_{name}": [(goal.data, goal.cases, _effort(grade, name))]
        for name, (_, goal, _) in waiting.items()
    }

    def renumbered(cell: re.Match[str]) -> str:
        return f"cell {int(cell[1]) + sum(after < int(cell[1]) for after, _ in surveys)}"

    stopped = {
        re.sub(r"^cell (\d+)", renumbered, step): why for step, why in report.stopped.items()
    }
    return partial(_take_in, grade, waiting, runner.submit(cells, inputs, stopped))


def _take_in(
    grade: Grade, waiting: Mapping[str, tuple[Program, Goal, list[Any]]], running: Future[Report]
) -> None:
    surveyed = running.result().answers
    for name, (program, goal, got) in waiting.items():
        score, sent = grade.scores[name], surveyed.get(f"_survey_{name}")
        if score.result is not None and sent is not None and sent.outcomes:
            with _or_leave_it():
                trials = Reported(program, goal, sent.outcomes[0].value)
                score.result = explain(score.result, goal, got, trials)
                score.result.evidence = ""  # it holds a hidden input and the right answer


def _effort(grade: Grade, name: str) -> float:
    """The commonest edits come first, and are enough to weigh a listed mistake that fits."""
    result = grade.scores[name].result
    return 0.3 if result is not None and result.fits else 1


def _goal(homework: KeyedHomework, question: KeyedTask, report: Report) -> Goal:
    exercise = question.key.exercise
    if isinstance(exercise, Function):
        return exercise.goal
    return key_for(homework, report.student_id).parts[question.name].goal


@contextlib.contextmanager
def _or_leave_it() -> Iterator[None]:
    """The report could hold anything, and the verdict stands without a pointer."""
    with unnoticed(), contextlib.suppress(Exception):
        yield
