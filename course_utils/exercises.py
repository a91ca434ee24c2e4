"""`check`, `hint` and `solution`: the three calls beside every exercise and practice problem."""

from typing import Any

from course_utils import progress_log
from course_utils.catalog import find_exercise
from course_utils.checking.evidence import brief
from course_utils.checking.exercise import Exercise
from course_utils.checking.plain import plain
from course_utils.checking.result import Result
from course_utils.checking.value import Value
from course_utils.display import as_html, code_block, notebook_shell, panel, publish
from course_utils.editions import as_on_page, page_mark
from course_utils.learning.memory import Memory
from course_utils.learning.problems import on_show
from course_utils.learning.skills import Problem
from course_utils.progress_log import Entry

# The learner's latest answers in this kernel, to recognise a slip that is carried forward.
latest_answers: dict[str, Any] = {}


def check(name: str, answer: Any) -> Result:
    """Check a function or a value, and say which mistake it makes, if any."""
    exercise = _find(name)
    result = exercise if isinstance(exercise, Result) else exercise.check(answer, latest_answers)
    latest_answers[name] = answer
    entries, typed = progress_log.read().entries, {}
    if problem := on_show.get(name):
        typed = {"answer": brief(plain(answer)), "cell": _this_cell(name)}
        result = _as_practice(problem, result, entries, **typed)
    result.show_in_notebook()
    if result.status != "not attempted":
        advice = result.mistake and result.advice
        _record(name, result.status, entries, mistake=result.mistake, advice=advice, **typed)
    return result


def hint(name: str, step: int = 1) -> None:
    """Show a hint. Later steps say more."""
    exercise = _find(name)
    if isinstance(exercise, Result):
        return exercise.show()
    hints = exercise.hints
    if step in range(1, len(hints) + 1):
        heading, text = f"Hint {step} of {len(hints)}.", hints[step - 1]
        _record(name, "hint", progress_log.read().entries)
    else:
        heading, text = f"The last hint is {len(hints)}.", f'After it, try `solution("{name}")`.'
    publish(f"{heading} {text}", panel(f"<b>{heading}</b> {as_html(text)}"))


def solution(name: str) -> None:
    """Show the worked answer and why it works."""
    exercise = _find(name)
    if isinstance(exercise, Result):
        return exercise.show()
    code = exercise.code
    if problem := on_show.get(name):
        code = problem.worked
    elif isinstance(exercise, Value):  # someone working with a pencil needs the number too
        code += f"\n# gives {brief(plain(exercise.model))}"
    _record(name, "solution", progress_log.read().entries)
    publish(
        f"Solution\n\n{code}\n\n{exercise.why}",
        panel(f"<b>Solution</b>{code_block(code)}{as_html(exercise.why)}"),
    )


def _find(name: str) -> Exercise | Result:
    if not (isinstance(name, str) and name in on_show):
        return as_on_page(name, find_exercise)
    problem = on_show[name]
    return problem.exercise if problem else Result("not attempted", f"Run `{name}()` first.")


def _this_cell(slot: str) -> str:
    """JupyterLab and VS Code send a cell's id. Without one, a page has one cell for each slot."""
    request = getattr(notebook_shell(), "parent_header", None) or {}
    return f"{page_mark()} {request.get('metadata', {}).get('cellId', slot)}"


def _as_practice(
    problem: Problem, result: Result, entries: list[Entry], answer: str, cell: str
) -> Result:
    if result:
        tries = Memory(entries).first_tries(problem.skill.name)
        if any(one.problem == problem.seed and one.status != "correct" for one in tries):
            again = f'`practice("{problem.skill.name}")`'
            return Result("correct", f"To count it as learned, do one at the first try: {again}.")
        return Result("correct", "First try and unaided, so this skill counts as learned.")
    # Run All draws a new problem above the old answer. That is no miss.
    left_in_cell = [one for one in entries if one.cell == cell][-1:]
    if any(one.problem != problem.seed and one.answer == answer for one in left_in_cell):
        return Result("not attempted", "That was your answer to an earlier problem. Try this one.")
    return result


def _record(name: str, status: str, entries: list[Entry], **details: Any) -> None:
    problem = on_show.get(name)
    name, seed = (problem.skill.name, problem.seed) if problem else (name, 0)
    own = [one for one in entries if (one.name, one.problem) == (name, seed)]
    seen = {(one.status, one.mistake or None) for one in own}
    is_news = ("correct", None) not in seen and (status, details.get("mistake")) not in seen
    # Running a notebook again repeats its results. A problem's latest answer is always kept.
    if (is_news or seed) and (
        failure := progress_log.record(name, status, problem=seed, **details)
    ):
        print(failure)
