"""Find the piece of a program at fault: by mending it, by grafting, or by comparing steps."""

import ast
import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from course_utils.checking.diagnosis.edits import Change, changes, values
from course_utils.checking.diagnosis.goal import Goal, is_telling
from course_utils.checking.diagnosis.program import Program, Span, is_step, label
from course_utils.checking.diagnosis.trials import Digest, Trials


class Finding(NamedTuple):
    kind: str  # an edit's kind, or "piece" or "result" where no edit mends it
    span: Span
    mended: Program | None = None
    is_whole: bool = True  # False if it mends only the first of several wrong results


class Search:
    def __init__(self, trials: Trials, goal: Goal, got: Sequence[Digest]) -> None:
        self.trials, self.goal, self.got, self.program = trials, goal, got, trials.program
        self.effort = 1.0  # the share of the trials' allowance to use
        self.wrong = goal.wrong_parts(got)
        self.part = self.wrong[0] if self.wrong else None
        # Only code that holds rounded numbers may be mended to within the rounding.
        self.may_round = any(
            isinstance(getattr(node, "value", 0), float)
            or label(node) in ("round", "around", "int")
            for node in self.program.nodes
        ) or any(len(repr(steps[0][0])) < 8 and steps[0][0] % 1 for steps in self._outside())

    @cached_property
    def changes(self) -> list[Change]:
        return changes(self.program, self.goal.names)

    @cached_property
    def mend(self) -> Finding | None:
        """The smallest edit that works. A graft shows where the larger ones are worth trying."""
        small = self.best(self._likely(1, 2), 0.6)
        if small is not None:
            return small
        fault = self.graft.span if self.graft else (0, len(self.program.text))
        rest = self._likely(3, 4)
        rest += [one for one in self.changes if one.size <= 2 and self._spoils(one)]
        return self.best([change for change in rest if _holds(fault, change.span)])

    def _likely(self, *sizes: int) -> list[Change]:
        """There may be no time for all, so those that read most like the worked answer go first."""
        found = [one for one in self.changes if one.size in sizes and not self._spoils(one)]
        model = _pairs(self.goal.code)
        return sorted(found, key=lambda change: (change.size, len(_pairs(change.text) ^ model)))

    def _spoils(self, change: Change) -> bool:
        """Whether it alters a piece that is right already, perhaps to cancel a slip elsewhere."""
        is_around = change.kind in ("missing", "shape", "count", "sign", "indent", "stale")
        return any(
            _holds(span, change.span) and not (is_around and span == change.span)
            for span in self._good
        )

    @cached_property
    def _good(self) -> dict[Span, ast.expr]:
        """The pieces that are steps of the worked answer too, outer ones first."""
        found = {self.program.span(node): node for node in values(self.program) if is_step(node)}
        return {
            span: node
            for span, node in found.items()
            if self._loop_around(span) is None
            and self.goal.is_sure_of(label(node), self.trials.steps.get(span, []))
        }

    def _loop_around(self, span: Span) -> Span | None:
        loops = (one for one in self.program.nodes if isinstance(one, ast.For | ast.While))
        return next((loop for loop in map(self.program.span, loops) if _holds(loop, span)), None)

    def best(self, candidates: Sequence[Change], share: float = 1) -> Finding | None:
        found: list[Finding] = []
        for size, group in itertools.groupby(candidates, lambda change: change.size):
            for change in group:
                if self.trials.share_used > share * self.effort * (0.6 if size == 1 else 1):
                    break
                if (is_whole := self._mends(self.trials.results(change.text))) is None:
                    continue
                # Many an edit hits a small number by luck. A true mend nears the worked answer.
                mended, limit = Program(change.text), self._distance(self.program) + 2 * (size == 1)
                if self.is_telling or change.kind == "name" or self._distance(mended) <= limit:
                    kind = "rounding" if self._is_rounded(change.span) else change.kind
                    found.append(Finding(kind, change.span, mended, is_whole))
            if found and (self.is_telling or size > 1):
                break
        return self._agreed(found) if found else None

    def _agreed(self, found: list[Finding]) -> Finding:
        """If luck could be behind some of the mends, say only what is true of them all."""
        first = min(found, key=self._rank)
        if self.is_telling or first.kind == "rounding":
            return first
        rivals = [one for one in found if one.is_whole == first.is_whole]
        pieces = sorted(map(self.program.span, values(self.program)), key=lambda s: s[1] - s[0])
        covers = (s for s in [first.span, *pieces] if all(_holds(s, one.span) for one in rivals))
        kind = first.kind if len({one.kind for one in rivals}) == 1 else "piece"
        return first._replace(kind=kind, span=next(covers, first.span))

    @cached_property
    def graft(self) -> Finding | None:
        """The smallest piece for which some step of the worked answer makes the whole right."""
        if not self.trials.may_graft or self.trials.failure:
            return None
        seen, steps = self.goal.model.seen, self.goal.model.steps
        spare = {
            value if isinstance(value, str) else str(steps[span]): span
            for span, value in seen[0].items()
            if all(span in case for case in seen)
        }
        whole, found = self._weight(self.program.result(self.part)), None
        for node in sorted(values(self.program), key=self._weight):
            span = self.program.span(node)
            if self._weight(node) >= whole or span not in self.trials.steps:
                continue
            if isinstance(node, ast.Name) or any(_holds(good, span) for good in self._good):
                continue
            is_text = isinstance(getattr(node, "value", 0), str)
            for other in spare.values():
                if self.trials.share_used > 0.9 * self.effort:
                    return found
                if isinstance(seen[0][other], str) != is_text:
                    continue
                is_whole = self._mends(self.trials.grafted(span, (case[other] for case in seen)))
                if is_whole or (is_whole is False and found is None and self.is_telling):
                    is_number = isinstance(node, ast.Constant) and len(steps[other][0]) == 1
                    kind = "number" if is_number else "piece"
                    kind = "text" if is_text else "rounding" if self._is_rounded(span) else kind
                    found = Finding(kind, span, None, is_whole)
                if is_whole:
                    return found
        return found

    def last_line(self) -> Finding:
        """With no mend, only the result is known to be wrong. In a loop, any line may feed it."""
        span = self.program.span(self.program.result(self.part))
        return Finding("result", self._loop_around(span) or span)

    def is_right(self, finding: Finding) -> bool:
        """Whether a mend works by undoing a step that the worked answer takes too."""
        return self._spoils(Change(0, finding.kind, finding.span, ""))

    def right_so_far(self, fault: Span) -> list[str]:
        """The largest pieces that are right, by name if they have one."""
        names = {
            node.value: self.program.piece(node.targets[0])
            for node in self.program.nodes
            if isinstance(node, ast.Assign)
        }
        found: dict[Span, ast.expr] = {}
        for span, node in self._good.items():
            is_worked = node in names or self._weight(node) > 3 or isinstance(node, ast.BinOp)
            is_worked &= node in names or label(node) not in ("", "len", "reshape", "to_numpy")
            if is_worked and not _holds(span, fault) and not any(_holds(s, span) for s in found):
                found[span] = node
        largest = sorted(sorted(found.values(), key=self._weight)[-2:], key=self.program.span)
        return list(dict.fromkeys(names.get(node, self.program.piece(node)) for node in largest))

    @cached_property
    def is_telling(self) -> bool:
        right = self.goal.expected[0][0]
        is_chosen = self.goal.model.program.is_a_choice
        wanted = right if self.part is None else [right[self.part]]
        return self.goal.is_function or (is_telling(wanted) and not is_chosen)

    def _mends(self, results: Iterator[Digest]) -> bool | None:
        """True for all of the answer, False for its first wrong part alone, None for neither."""
        first, second = itertools.tee(results)
        parts = [i for i in range(len(self.got[0])) if i not in self.wrong[1:]]
        if not self.goal.is_met(first, self.may_round, parts if self.wrong else None):
            return None
        return self.goal.is_met(second, True)

    def _rank(self, finding: Any) -> tuple[int, ...]:
        is_edit = finding.kind != "rounding"  # more digits never help by luck
        start, end = finding.span
        unlike = len(_pairs(finding.mended.text) ^ _pairs(self.goal.code))
        return not finding.is_whole, is_edit, self._distance(finding.mended), end - start, unlike

    def _distance(self, program: Any) -> int:
        ours, theirs = self.goal.model.program.features, program.features
        return (ours - theirs).total() + (theirs - ours).total()

    def _weight(self, node: ast.AST, depth: int = 0) -> int:
        """How much of the working leads up to a piece."""
        origins = [self.program.origin(name) for name in _names_in(node)] * (depth < 5)
        own = sum(isinstance(inner, ast.expr) for inner in ast.walk(node))
        return own + sum(self._weight(origin, depth + 1) for origin in origins if origin)

    def _is_rounded(self, span: Span) -> bool:
        """Whether a piece is a typed number that is one of the worked answer's, cut short."""
        text = self.program.text[slice(*span)]
        if not re.fullmatch(r"\d+\.\d+|\d{3,}", text) or self.goal.is_function:
            return False
        places, steps = len(text.partition(".")[2]), self.goal.model.steps.values()
        gaps = [abs(abs(step[0][0]) - float(text)) for step in steps if len(step[0]) == 1]
        return 1e-9 < min(gaps, default=0) < 0.999 * 10.0**-places

    def _outside(self) -> list[list[Digest]]:
        names = [node for node in values(self.program) if isinstance(node, ast.Name)]
        found = (self.trials.steps.get(self.program.span(node), [[]]) for node in names)
        return [steps for steps in found if len(steps[0]) == 1 and not self.goal.is_function]


def _holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _pairs(code: str) -> set[tuple[str, str]]:
    return set(itertools.pairwise(re.findall(r"\w+|[^\w\s()]", code)))


def _names_in(node: ast.AST) -> list[ast.Name]:
    return [inner for inner in ast.walk(node) if isinstance(inner, ast.Name)]
