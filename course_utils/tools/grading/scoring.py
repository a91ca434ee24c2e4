"""Judge what a student's process reported, with the lessons' own checker."""

import copy
import re
import warnings
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from course_utils.checking import Function
from course_utils.checking.plain import has_blank
from course_utils.checking.result import Result, incorrect
from course_utils.homework import Letter, Number, Writing
from course_utils.tools.grading.grades import Grade, Score
from course_utils.tools.grading.homework_files import KeyedHomework, Question
from course_utils.tools.grading.sandbox.limits import MEGABYTE, MOST_MEMORY
from course_utils.tools.grading.sandbox.report import Answer, Report, error_name
from course_utils.tools.grading.submission import Submission

_STOPS = {
    "time": "took too long, and was stopped. Look for a loop that never ends",
    "memory": f"needed more than {MOST_MEMORY // MEGABYTE:,} MB of memory, and was stopped",
    "threads": "started too many threads, and was stopped",
    "disk": "wrote too much to disk, and was stopped",
    "crash": "made Python exit or crash",
}
_MOST_CELL_NOTES = 10


def unscored(homework: KeyedHomework, submission: Submission, *problems: str) -> Grade:
    submission.problems.extend(problems)
    return Grade(submission, {question.name: Score(None) for question in homework.questions})


def score(homework: KeyedHomework, submission: Submission, report: Report) -> Grade:
    name = homework.public.name
    if report.last_step != "end":
        return unscored(homework, submission, "The notebook kept hanging or crashing.")
    if report.homeworks and name not in report.homeworks:
        return unscored(homework, submission, f"This is {report.homeworks[0]}, not {name}.")
    if not report.answers and not any(step.startswith("answer") for step in report.stopped):
        problem = f"The notebook defines none of the answers to {name}. Is it the wrong file?"
        return unscored(homework, submission, problem)

    data = homework.public.data(report.student_id)
    scores = {}
    for question in homework.questions:
        try:
            with warnings.catch_warnings(action="ignore"):
                scores[question.name] = _score(question, report, data)
        except Exception as error:  # a fault in an instructor's key must not cost the whole class
            scores[question.name] = Score(None)
            submission.problems.append(f"The key to {question.name} raised {type(error).__name__}.")
    if all(
        one.result is not None and one.result.status == "not attempted" for one in scores.values()
    ):
        return unscored(homework, submission, "No question is attempted. Was the notebook saved?")
    if data is None:
        submission.problems.append("There is no student_id, so the numbers cannot be checked.")
    if report.stopped:
        submission.flags.append("Some code hung, crashed or broke a limit.")
    return Grade(submission, scores, report.student_id, _cell_notes(report, submission))


def flag_shared_ids(grades: Sequence[Grade]) -> None:
    by_id = defaultdict(list)
    for grade in grades:
        by_id[grade.student_id].append(grade)
    for student_id, group in by_id.items():
        if student_id is not None and len(group) > 1:
            for grade in group:
                grade.submission.problems.append("Another submission has the same student_id.")
                grade.shares_id_with = [other.student for other in group[:6] if other is not grade]


def _score(question: Question, report: Report, data: dict[str, Any] | None) -> Score:
    step, answer = f"answer {question.name}", report.answers.get(question.name)
    if data is None and isinstance(question.task, Number):
        is_blank = answer is not None and has_blank(answer.value)
        return Score(None, Result("not attempted") if is_blank else None)
    if step in report.stopped:
        cause = report.stopped[step]
        name = "crash" if cause == "crash" else f"{cause}_limit"
        return Score(0, incorrect(name, f"Your code {_STOPS[cause]}."))
    if report.errors.get(step) == "too large":
        return Score(0, incorrect("too_large", "Your result is far larger than the one asked for."))
    if step in report.errors:
        return Score(0, incorrect("exception", f"Your code stopped with {report.errors[step]}."))
    if answer is None:
        advice = (
            f"When your notebook is run from the top, `{question.name}` gets no value. Its cell is "
            "missing or fails, or the name was changed."
        )
        return Score(0, incorrect("not_defined", advice))
    if has_blank(answer.value):
        return Score(0, Result("not attempted"))
    if isinstance(question.task, Writing) and question.task.problem(answer.value) is None:
        return Score(None, writing=answer.value.strip())
    result = _judge(question, answer, data or {})
    if result.status == "not attempted":
        return Score(0, Result("not attempted"))
    result.evidence = ""  # it holds a hidden input and the right answer
    return Score(question.task.points if result else 0, result)


def _judge(question: Question, answer: Answer, data: dict[str, Any]) -> Result:
    exercise = question.key.exercise
    if not isinstance(exercise, Function):
        is_text = isinstance(question.task, Letter | Writing)
        if is_text and (problem := question.task.problem(answer.value)) is not None:
            return problem
        return exercise.judge(answer.value, {}, **copy.deepcopy(data))
    if answer.outcomes is None or len(answer.outcomes) != len(exercise.inputs):
        return incorrect("not_a_function", f"`{question.name}` must be a function, made by `def`.")
    result = exercise.judge(answer.outcomes)
    if result.mistake == "exception":
        error = next(outcome.error for outcome in answer.outcomes if outcome.error)
        result.advice = f"Your code stopped with {error_name(error)}."
    return result


def _cell_notes(report: Report, submission: Submission) -> list[str]:
    troubles = {step: f"raised {error_name(error)}" for step, error in report.errors.items()}
    troubles |= {step: _STOPS[cause] for step, cause in report.stopped.items()}
    cells = submission.cells or []
    notes: dict[int, str] = {}
    for step, trouble in troubles.items():
        found = re.fullmatch(r"cell ([1-9][0-9]{0,6})(\.[0-9]+)?", step)
        if found and (number := int(found[1])) <= len(cells):
            start = cells[number - 1].strip().partition("\n")[0][:60].replace("`", "'")
            notes.setdefault(number, f"Code cell {number}, which starts `{start}`, {trouble}.")
    return [notes[number] for number in sorted(notes)][:_MOST_CELL_NOTES]
