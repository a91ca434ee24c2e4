"""Whether two ways of working are the same formula, or only reach the same number.

A number's role is how far the result moves when that number is nudged. In `20 - 10` and in
`20 / 2` the 20 has different roles, though both give 10.
"""

import ast
import math
from collections import defaultdict
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from course_utils.checking.diagnosis.program import Span, holds
from course_utils.checking.diagnosis.trials import Digest, Trials

_NUDGE, _MOST_ENTRIES = 1e-6, 12


class Role(NamedTuple):
    number: float  # without its sign
    pull: float  # how far the result moves, for each share by which the number grows


class Roles:
    """The roles in one program, for one part of its result or for all of it."""

    def __init__(self, trials: Trials, part: int | None) -> None:
        self.trials, self.program, self.part = trials, trials.program, part
        self.result = self._measure(next(trials.results(self.program.text)))
        self._noise = 1e-5 * abs(self.result) + 1e-6

    def agree_with(self, other: "Roles") -> bool | None:
        """None if the code does not say. One number may be unexplained, such as a typed n."""
        shared, strangers = self.beside(other)
        if len(shared) > len(strangers) <= 1:
            return True
        is_contradicted = strangers & other.totals.keys() and not shared
        return False if is_contradicted else None

    def beside(self, other: "Roles") -> tuple[set[float], set[float]]:
        """The numbers that have the same role in both, and those of ours that do not."""
        explained: list[Span] = []
        shared: set[float] = set()
        strangers: set[float] = set()
        for span, roles in self.by_piece.items():
            if any(holds(outer, span) for outer in explained):
                continue
            is_leaf, numbers = span in self._leaves, {role.number for role in roles}
            if not any(_near(number, abs(self.result)) for number in numbers) or is_leaf:
                totals = (Role(one.number, self.totals.get(one.number, 0)) for one in roles)
                if all(map(other.has, roles)) or (is_leaf and all(map(other.has, totals))):
                    explained.append(span)
                    shared |= numbers
                elif is_leaf and any(abs(self.totals[one]) > self._noise for one in numbers):
                    strangers |= numbers
        return {number for number in shared if not _near(number, abs(self.result))}, strangers

    def has(self, role: Role) -> bool:
        return any(all(map(_near, role, one)) for one in self._all)

    @cached_property
    def by_piece(self) -> dict[Span, list[Role]]:
        """Outer pieces first. Exponents are left out, as part of the operation."""
        powers = (one for one in self.program.nodes if isinstance(getattr(one, "op", 0), ast.Pow))
        exponents = [self.program.span(getattr(one, "right", one)) for one in powers]
        spans = sorted(self.trials.seen[0], key=lambda span: (span[0], -span[1]))
        found = {
            span: self._roles(span)
            for span in spans * self.trials.is_quick
            if not any(holds(exponent, span) for exponent in exponents)
        }
        return {span: roles for span, roles in found.items() if roles}

    @cached_property
    def totals(self) -> dict[float, float]:
        """The pull of each number over all the places where it is typed or read."""
        found: dict[float, float] = defaultdict(float)
        for span in sorted(self._leaves & self.by_piece.keys()):
            for number, pull in self.by_piece[span]:
                found[number] += pull
        return dict(found)

    @cached_property
    def _all(self) -> list[tuple[float, float]]:
        return [*self.totals.items(), *(one for roles in self.by_piece.values() for one in roles)]

    @cached_property
    def _leaves(self) -> set[Span]:
        return set(map(self.program.span, self.program.leaves))

    def _roles(self, span: Span) -> list[Role]:
        value = self.trials.seen[0][span]
        if not isinstance(value, int | float | np.number | np.ndarray):
            return []
        entries = np.ravel(value)
        if entries.dtype.kind not in "iuf" or entries.size > _MOST_ENTRIES:
            return []
        found = []
        for index, entry in enumerate(entries):
            growth = 1 + _NUDGE * (np.arange(entries.size) == index).reshape(np.shape(value))
            moved = self._measure(self.trials.steered({span: partial(_times, growth)}))
            pull = (moved - self.result) / _NUDGE
            if abs(pull) > self._noise:
                found.append(Role(float(f"{abs(entry):.9g}"), pull))
        return found

    def _measure(self, result: Digest) -> float:
        if self.part is not None:
            return result[self.part] if self.part < len(result) else math.nan
        return sum(one * math.sqrt(n) for n, one in enumerate(result, 1)) if result else math.nan


def _times(growth: Any, value: Any) -> Any:
    return value * growth


def _near(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-4)
