"""Judge a number by the student's own earlier ones, so that no slip or rounding costs twice."""

import contextlib
import itertools
import math
from collections.abc import Mapping
from typing import Any

from course_tools.grading.scoring.grades import Score
from course_tools.homework.folder import StudentKey
from course_utils.checking.diagnosis.wording import quoted
from course_utils.checking.result import Result
from course_utils.homework.part import Part

_MOST_TRIES = 100
_UNWORKABLE = (ArithmeticError, ValueError)  # as when a carried 0 is a divisor


def judge(part: Part, got: Any, key: StudentKey, earlier: Mapping[str, Score]) -> Result:
    if part.accepts(got):
        return Result("correct")
    numbers = {
        name: score.answer
        for name, score in earlier.items()
        if isinstance(score.answer, float) and math.isfinite(score.answer)
    }
    links = {name: name for name in part.builds_on if name in numbers}
    # A key with no `uses` may still work an earlier answer out again. Only rounding is then
    # forgiven: whether a wrong number follows through is the instructor's choice.
    if working := part.working():
        for name in numbers:
            if earlier[name].result:
                right = key.parts[name].model
                same = [one for one, value in working.items() if math.isclose(value, right)]
                links = dict.fromkeys(same, name) | links
    choices = [_as_carried(key.parts[name], numbers[name]) for name in links.values()]
    for values in itertools.islice(itertools.product(*choices), _MOST_TRIES):
        carried = {one: v for one, v in zip(links, values, strict=True) if v is not None}
        if carried and _follows(part.carrying(carried), got):
            names = quoted(dict.fromkeys(links[one] for one in carried))
            return Result("correct", f"This follows from your own {names}, so it earns the points.")
    result = part.judge(got, {})
    if links and not result.fits:  # a listed mistake may have been made on top of their numbers
        theirs = part.carrying({one: numbers[name] for one, name in links.items()})
        with contextlib.suppress(*_UNWORKABLE):
            if (again := theirs.judge(got, {})).fits:
                return again
    return result


def _as_carried(used: Part, answer: float) -> list[float | None]:
    """As they gave it, rounded as was asked, or (None) worked out afresh."""
    rounded = answer if used.decimals is None else round(answer, used.decimals)
    return [*dict.fromkeys([answer, rounded]), None]


def _follows(part: Part, got: Any) -> bool:
    with contextlib.suppress(*_UNWORKABLE):
        return part.accepts(got)
    return False
