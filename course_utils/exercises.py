"""`check`, `hint` and `solution`: the three calls beside every exercise."""

from typing import Any

from course_utils import progress_log
from course_utils.catalog import find_exercise
from course_utils.checking.evidence import brief
from course_utils.checking.plain import plain
from course_utils.checking.result import Result
from course_utils.checking.value import Value
from course_utils.display import as_html, code_block, panel, publish
from course_utils.editions import as_on_page

# The learner's latest answers in this kernel, to recognise a slip that is carried forward.
_latest_answers: dict[str, Any] = {}


def check(name: str, answer: Any) -> Result:
    """Check a function or a value, and say which mistake it makes, if any."""
    exercise = as_on_page(name, find_exercise)
    result = exercise if isinstance(exercise, Result) else exercise.check(answer, _latest_answers)
    _latest_answers[name] = answer
    result.show_in_notebook()
    if result.status != "not attempted":
        problem = progress_log.record(name, result.status)
        if problem:
            print(problem)
    return result


def hint(name: str, step: int = 1) -> None:
    """Show a hint. Later steps say more."""
    exercise = as_on_page(name, find_exercise)
    if isinstance(exercise, Result):
        return exercise.show()
    hints = exercise.hints
    if step in range(1, len(hints) + 1):
        heading, text = f"Hint {step} of {len(hints)}.", hints[step - 1]
    else:
        heading, text = f"There are {len(hints)} hints.", f'After those, try `solution("{name}")`.'
    publish(f"{heading} {text}", panel(f"<b>{heading}</b> {as_html(text)}"))


def solution(name: str) -> None:
    """Show the worked answer and why it works."""
    exercise = as_on_page(name, find_exercise)
    if isinstance(exercise, Result):
        return exercise.show()
    code = exercise.code
    if isinstance(exercise, Value):  # someone working with a pencil needs the number too
        code += f"\n# gives {brief(plain(exercise.model))}"
    publish(
        f"Solution\n\n{code}\n\n{exercise.why}",
        panel(f"<b>Solution</b>{code_block(code)}{as_html(exercise.why)}"),
    )
