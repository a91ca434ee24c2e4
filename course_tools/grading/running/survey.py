"""In the student's process: try variations of one answer's code, and report what each gives.

It is told the student's own code, their own data and the inputs. It is told no right answer.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from course_utils.checking.diagnosis.edits import changes, fresh_starts
from course_utils.checking.diagnosis.goal import substitutes
from course_utils.checking.diagnosis.program import Program
from course_utils.checking.diagnosis.rounding import each_rounding
from course_utils.checking.diagnosis.trials import Digest, Trials, unnoticed
from course_utils.checking.diagnosis.variables import lendings


def variations(program: Program, data: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The grader makes the same list, so only numbers need to travel back."""
    rounded = [program.shown, *(text for _, text in each_rounding(program))]
    yield from ((text, {}) for text in rounded * (program.shown != program.text))
    yield from ((program.text, lent) for lent in [{}, *lendings(program, data)])
    edited = [*fresh_starts(program), *changes(program, substitutes(data))]
    yield from ((change.text, {}) for change in edited)


class Survey:
    """Made in a cell just after the answer's, and called as if it were an answer."""

    def __init__(self, text: str, notebook: Mapping[str, Any]) -> None:
        self._program, self._notebook = Program(text), dict(notebook)

    def __call__(self, data: Mapping[str, Any], cases: Sequence[Any], effort: float) -> list[Any]:
        trials = Trials(self._program, {**data, **self._notebook}, cases)
        with unnoticed():
            steps = [[span, *digests] for span, digests in trials.steps.items()]
            results = [
                _results(trials, text, lent)
                for text, lent in variations(trials.program, data)
                if trials.share_used < effort
            ]
        return [steps, results, trials.failure or [], trials.was_stopped]


def _results(trials: Trials, text: str, lent: Mapping[str, Any]) -> list[Digest]:
    """An edit that gives nothing in one case cannot be right, so it is tried no further."""
    results = trials.results(text, lent)
    is_their_own = text in (trials.program.text, trials.program.shown)
    found = [*(results if is_their_own else takewhile(bool, results))]
    return found + [[]] * (len(trials.cases) - len(found))
