"""In the student's process: try variations of one answer's code, and report what each gives.

It is told the student's own code, their own data and the inputs. It is told no right answer.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from course_utils.checking.diagnosis.edits import changes
from course_utils.checking.diagnosis.explain import lendings
from course_utils.checking.diagnosis.program import Program
from course_utils.checking.diagnosis.trials import Trials, unnoticed


def variations(program: Program, data: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The grader makes the same list, so only numbers need to travel back."""
    yield from ((program.text, lent) for lent in [{}, *lendings(program, data)])
    yield from ((change.text, {}) for change in changes(program, sorted(data)[:14]))


class Survey:
    """Made in a cell just after the answer's, and called as if it were an answer."""

    def __init__(self, text: str, notebook: Mapping[str, Any]) -> None:
        self._program, self._notebook = Program(text), dict(notebook)

    def __call__(self, data: Mapping[str, Any], cases: Sequence[Any]) -> list[Any]:
        trials = Trials(self._program, {**data, **self._notebook}, cases)
        with unnoticed():
            steps = [[span, *digests] for span, digests in trials.steps.items()]
            results = [
                list(trials.results(text, lent))
                for text, lent in variations(self._program, data)
                if trials.share_used < 1
            ]
        return [steps, results, trials.failure or [], trials.was_stopped]
