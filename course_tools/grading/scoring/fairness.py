"""Score a notebook so that neither a reused name nor the grader's limits cost a point unseen."""

import copy
from collections.abc import Callable
from dataclasses import replace

from course_tools.grading.intake.submission import Submission
from course_tools.grading.running.limits import MOST_DRAFTS
from course_tools.grading.running.report import Answer, Report
from course_tools.grading.running.runner import Runner
from course_tools.grading.scoring import pointers, points
from course_tools.grading.scoring.cell_errors import own_up
from course_tools.grading.scoring.grades import Grade, Score
from course_tools.homework.folder import KeyedHomework
from course_utils.checking.plain import has_blank
from course_utils.homework import Letter, Task, Writing


def start_grading(
    homework: KeyedHomework, submission: Submission, report: Report, runner: Runner
) -> Callable[[], Grade]:
    """The returned function gives the grade. It may have to wait for a second run."""
    report = _overlooking(report, lambda step: step.startswith("draft "))
    report, notes = _choose_answers(homework, submission, report)
    for task in homework.public.tasks:
        report, note = _weigh_drafts(homework, submission, report, task)
        notes += [note] * bool(note)
    graded = points.score(homework, submission, report)
    add_pointers = pointers.point(homework, graded, report, runner)

    def finish() -> Grade:
        if add_pointers:
            add_pointers()
        submission.flags += notes
        graded.cell_notes += notes
        own_up(homework, graded, report)
        return graded

    return finish


def _choose_answers(
    homework: KeyedHomework, submission: Submission, report: Report
) -> tuple[Report, list[str]]:
    """Where a name changes below its check, decide which of the two values is the answer."""
    earlier = {
        name: answer
        for name, answer in report.checked.items()
        if answer != report.answers.get(name) and not _is_blank(answer)
    }
    if not earlier:
        return report, []
    at_check, at_end = (
        points.score(homework, copy.deepcopy(submission), version).scores
        for version in (_with(report, earlier), report)
    )
    chosen, notes = {}, []
    for task in homework.public.tasks:
        if (name := task.name) not in earlier:
            continue
        gain = _worth(task, at_check[name]) - _worth(task, at_end[name])
        if gain >= 0 and not _is_new_answer(task, earlier[name], report.answers.get(name)):
            chosen[name] = earlier[name]
            if gain > 0:
                notes.append(f"`{name}` changes further down, so what its check saw counts.")
    return _with(report, chosen), notes


def _weigh_drafts(
    homework: KeyedHomework, submission: Submission, report: Report, task: Task
) -> tuple[Report, str]:
    """Look for a better answer that was replaced, as by a copied cell or a second thought."""
    name, last = task.name, report.answers.get(task.name)
    found = filter(None, (report.drafts.get(f"{name} {age}") for age in range(MOST_DRAFTS + 1)))
    drafts = [draft for draft in found if draft != last and not _is_blank(draft)]
    if task.is_by_hand or not drafts:
        return report, ""

    def earned(version: Report) -> float:
        return points.score(homework, copy.deepcopy(submission), version).scores[name].points or 0

    if (now := earned(report)) == task.points:
        return report, ""
    gains = [earned(_with(report, {name: draft})) > now for draft in drafts]
    if gains[0] and last and _is_blank(last):
        note = f"`{name}` is made blank again further down, so the answer above that counts."
        return _with(report, {name: drafts[0]}), note
    note = f"`{name}` held a better answer, which is replaced further down. The later one counts."
    return report, note * any(gains)


def _worth(task: Task, score: Score) -> float:
    """Work that awaits its mark may earn them all."""
    return task.points if score.points is None else score.points


def _is_blank(answer: Answer) -> bool:
    return has_blank([answer.value, *(one.value for one in answer.outcomes or [])])


def _is_new_answer(task: Task, earlier: Answer, last: Answer | None) -> bool:
    """A second function, letter or text is a change of mind. A second number may be anything."""
    if last is None or _is_blank(last):
        return False
    if isinstance(task, Letter | Writing):
        return task.problem(last.value) is None
    return earlier.is_redefined


def _with(report: Report, answers: dict[str, Answer]) -> Report:
    """The report as if the notebook had ended with these answers."""
    replaced = {f"answer {name}" for name in answers}
    return replace(_overlooking(report, replaced.__contains__), answers=report.answers | answers)


def _overlooking(report: Report, is_overlooked: Callable[[str], bool]) -> Report:
    """The report without the errors and stops of some steps."""
    errors, stopped = (
        {step: trouble for step, trouble in troubles.items() if not is_overlooked(step)}
        for troubles in (report.errors, report.stopped)
    )
    return replace(report, errors=errors, stopped=stopped)
