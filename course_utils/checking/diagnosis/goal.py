"""What a variation must give to count as mended, and the worked answer's own steps."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from course_utils.checking.diagnosis.edits import changes
from course_utils.checking.diagnosis.guards import is_data
from course_utils.checking.diagnosis.program import Span, is_step, label, parsed
from course_utils.checking.diagnosis.trials import Digest, Trials, digest


@dataclass(frozen=True)
class Goal:
    code: str  # the worked answer, ending with what it defines
    given: Mapping[str, Any]  # the variables that it starts from
    cases: Sequence[Any]  # a function's arguments, or one None
    forms: Sequence[Sequence[Any]]  # each right convention's result in each case
    relative: float = 1e-9
    rounding: float = 0
    public: Mapping[str, Any] | None = None  # in homework, the part of `given` that is no secret

    @cached_property
    def model(self) -> Trials:
        return Trials(parsed(self.code), self.given, self.cases)

    @cached_property
    def expected(self) -> list[list[Digest]]:
        return [[digest(result) for result in form] for form in self.forms]

    @property
    def is_function(self) -> bool:
        return self.cases[0] is not None

    @cached_property
    def data(self) -> dict[str, Any]:
        """A function's data are its parameters, so it is given none."""
        given = self.given if self.public is None else self.public
        found = {name: value for name, value in given.items() if not name.startswith("_")}
        return {name: one for name, one in found.items() if is_data(one) and not self.is_function}

    @cached_property
    def names(self) -> tuple[str, ...]:
        return substitutes(self.data)

    def is_met(
        self, results: Iterable[Digest], loosely: bool, parts: Sequence[int] | None = None
    ) -> bool:
        """Stops at the first case that fails, since each costs a trial."""
        forms = self.expected
        for case, got in enumerate(results):
            forms = [one for one in forms if self.agree(got, one[case], loosely, parts)]
            if not forms:
                return False
        return True

    def agree(
        self, got: Digest, wanted: Digest, loosely: bool = True, parts: Sequence[int] | None = None
    ) -> bool:
        if not got or len(got) != len(wanted):
            return False
        margin = max(1e-9, self.rounding * loosely)
        return all(
            math.isclose(got[part], wanted[part], rel_tol=self.relative, abs_tol=margin)
            for part in (range(len(got)) if parts is None else parts)
        )

    def wrong_parts(self, got: Sequence[Digest]) -> list[int]:
        """Which are wrong, if the answer is a few separate numbers."""
        right, pairs = self.forms[0][0], list(zip(got, self.expected[0], strict=True))
        count = len(right) if isinstance(right, tuple | list) else 0
        if any(len(one) != count for pair in pairs for one in pair):
            return []
        return [i for i in range(count) if not all(self.agree(*pair, parts=[i]) for pair in pairs)]

    def has_step(self, step: Sequence[Digest]) -> bool:
        """Whether the worked answer meets these values on its way."""
        return bool(self.places_of(step))

    def places_of(self, step: Sequence[Digest]) -> list[Span]:
        return [
            span
            for span, other in self.model.steps.items()
            if step and all(map(self.agree, step, other, [False] * len(step)))
        ]

    @cached_property
    def numbers(self) -> list[float]:
        """The size of each number that the worked answer meets, outside long arrays."""
        given = map(digest, self.data.values())
        found = [*given, *(step[0] for step in self.model.steps.values())]
        return [abs(number) for numbers in found for number in numbers]

    def is_sure_of(self, operation: str, step: Sequence[Digest]) -> bool:
        """The same, beyond chance. A round number must come from the same operation too."""
        numbers, program = [number for case in step for number in case], self.model.program
        if is_telling(numbers) or (len(step[0] if step else []) > 2 and len(set(numbers)) > 1):
            return self.has_step(step)
        alike = (program.span(node) for node in program.nodes if label(node) == operation != "")
        is_large = any(abs(number) > 20 for number in numbers)
        return is_large and any(self.model.steps.get(span) == step for span in alike)

    @cached_property
    def slips(self) -> list[tuple[str, Digest]]:
        """What the commonest kinds of slip would make of the worked answer."""
        trials = Trials(self.model.program, self.given, self.cases)
        program = trials.program
        names = tuple(sorted(program.read & self.data.keys()))
        worked = (program.span(node) for node in program.nodes if is_step(node))
        return [("early", trials.steps[span][0]) for span in worked if span in trials.steps] + [
            (change.kind, next(trials.results(change.text)))
            for change in changes(trials.program, names)
            if change.size <= 2 and trials.share_used < 0.4
        ]


def substitutes(data: Iterable[str]) -> tuple[str, ...]:
    """The given variables that an edit may put in place of another."""
    return tuple(sorted(data)[:14])


def is_telling(numbers: Iterable[float]) -> bool:
    """Whether two ways of working are unlikely to reach these numbers by chance."""
    found = [abs(number) for number in numbers if math.isfinite(number)]
    return len(set(found)) > 3 or any(
        all(
            len(f"{number * times:.9e}".partition("e")[0].rstrip("0")) > 4 for times in range(1, 31)
        )
        for number in found
    )
