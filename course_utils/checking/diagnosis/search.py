"""Find the piece of a program at fault, by mending it or by grafting in a right step."""

import ast
import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from course_utils.checking.diagnosis.edits import Change, changes, covering, values
from course_utils.checking.diagnosis.goal import Goal, is_telling
from course_utils.checking.diagnosis.program import Program, Span, holds, is_step, operands
from course_utils.checking.diagnosis.roles import Roles
from course_utils.checking.diagnosis.steps import Steps
from course_utils.checking.diagnosis.trials import Digest, Trials


class Finding(NamedTuple):
    kind: str  # a key of `wording.CHECK`
    span: Span
    mended: Program | None = None  # None for a graft
    is_whole: bool = True  # False if it mends only the first of several wrong results
    size: int = 0  # the edit's
    is_repeated: bool = False  # whether the same is needed in other places


class Search:
    def __init__(self, trials: Trials, goal: Goal) -> None:
        self.trials, self.goal, self.program = trials, goal, trials.program
        self.steps = Steps(self.program, trials.steps, goal)
        self.got = list(trials.results(self.program.text))
        self.effort = 1.0  # the share of the trials' allowance to use
        self.wrong = goal.wrong_parts(self.got)
        self.part = self.wrong[0] if self.wrong else None
        self._tried: dict[str, bool | None] = {}

    @cached_property
    def may_round(self) -> bool:
        """Only code that holds rounded numbers may be mended to within the rounding."""
        model = self.goal.model.program
        return bool(self.steps.rounded) or model.shown != model.text

    @cached_property
    def is_telling(self) -> bool:
        """Whether no edit is likely to reach the right result by luck."""
        right = self.goal.expected[0][0]
        wanted = right if self.part is None else [right[self.part]]
        is_exact = not self.may_round or self.goal.rounding < 1e-4 * max(map(abs, wanted))
        is_rare = is_exact and is_telling(wanted) and not self.goal.model.program.is_a_choice
        return self.goal.is_function or is_rare

    @cached_property
    def changes(self) -> list[Change]:
        """There may be no time for all, so those that read most like the worked answer go first."""
        found, model = changes(self.program, self.goal.names), _pairs(self.goal.code)
        return sorted(found, key=lambda change: (change.size, len(_pairs(change.text) ^ model)))

    @cached_property
    def finding(self) -> Finding | None:
        """A step added in one place can make up for a slip in another. A graft seldom does."""
        mend = self.mend
        if (mend and mend.kind != "missing") or (graft := self.graft) is None:
            return mend
        is_same = (
            mend and mend.span == graft.span and graft.kind in ("missing", "piece", "combined")
        )
        return mend if is_same or (mend and mend.is_whole > graft.is_whole) else graft

    @cached_property
    def mend(self) -> Finding | None:
        """The smallest edit that works. A graft shows where the larger ones are worth trying."""
        likely = [change for change in self.changes if not self.spoils(change.kind, change.span)]
        small = [change for change in likely if change.size <= 2]
        if found := self.best(small, 0.45):
            return found
        spoiling = [change for change in self.changes if change.size <= 2]
        fault, ordered = (0, len(self.program.text)), likely + spoiling
        if self.graft and self.graft.kind == "name":  # perhaps a line copied and not changed
            ordered = small + spoiling + likely
        elif self.graft:
            fault, ordered = self.steps.suspects(self.graft.span), likely
        return self.best([change for change in ordered if holds(fault, change.span)])

    @cached_property
    def graft(self) -> Finding | None:
        """The smallest piece for which some step of the worked answer makes the whole right."""
        whole = self.steps.weight(self.program.result(self.part))
        pieces = (one for one in values(self.program) if one not in self.program.handover)
        return self.grafted([one for one in pieces if self.steps.weight(one) < whole])

    def spoils(self, kind: str, span: Span) -> bool:
        """Whether an edit alters a piece that is right, perhaps to cancel a slip elsewhere."""
        is_around = kind in ("missing", "shape", "count", "sign", "indent")
        return any(holds(one, span) and not (is_around and one == span) for one in self.steps.right)

    def best(self, candidates: Sequence[Change], share: float = 1) -> Finding | None:
        for _, group in itertools.groupby(candidates, lambda change: change.size):
            found = []
            for change in group:
                if change.text not in self._tried and self.trials.share_used < share * self.effort:
                    self._tried[change.text] = self._mends(self.trials.results(change.text))
                if (is_whole := self._tried.get(change.text)) is not None:
                    mended = Program(change.text)
                    is_common = change.size == 1 or change.kind in ("name", "setting")
                    if change.kind == "stale" or not self._is_luck(mended, is_common):
                        is_cut = change.kind == "number" and self._only_rounds(change.span)
                        kind = "rounding" if is_cut else change.kind
                        found.append(
                            Finding(
                                kind, change.span, mended, is_whole, change.size, change.is_repeated
                            )
                        )
            if found:
                return self._agreed(sorted(found, key=self._rank))
        return None

    def _agreed(self, found: list[Finding]) -> Finding:
        """A sign or a number can often be mended in several places. Say what is true of all."""
        first = found[0]
        rivals = [one for one in found if one.is_whole == first.is_whole]
        kinds = {one.kind for one in rivals}
        if first.kind in ("sign", "brackets") and kinds >= {"sign", "brackets"}:
            first = first._replace(kind="minus")
        family = {"sign"} if first.kind == "sign" else {"name", "number"} & kinds
        alike = [one for one in rivals if one.kind in family and first.kind in family]
        span = covering(self.program, [first.span, *(one.span for one in alike)])
        is_mixed = len({one.kind for one in alike if holds(span, one.span)}) > 1
        return first._replace(span=span, kind="value" if is_mixed else first.kind)

    def grafted(self, nodes: Collection[ast.expr], share: float = 0.8) -> Finding | None:
        if not self.trials.may_graft or self.trials.failure or self.goal.model.program.is_a_choice:
            return None
        found = None
        for group, step in self._grafts(nodes):
            if self.trials.share_used > share * self.effort:
                break
            spans = list(map(self.program.span, group))
            others = [case[step] for case in self.goal.model.seen]
            is_whole = self._mends(self.trials.grafted(spans, others))
            if is_whole is None or (found and not is_whole):
                continue
            if not self.is_telling and isinstance(others[0], int | float | np.number):
                text = self.program.text
                for start, end in sorted(spans, reverse=True):
                    text = f"{text[:start]}({others[0]}){text[end:]}"
                if self._is_luck(Program(text)):
                    continue
            found = Finding(self._kind(group[0], step), spans[0], None, is_whole, 0, len(spans) > 1)
            if is_whole:
                break
        return found

    def roles(self, program: Program, is_learners: bool = True) -> Roles:
        notebook = self.trials.notebook if is_learners else self.goal.given
        return Roles(Trials(program, notebook, self.goal.cases), self.part)

    @cached_property
    def has_roles(self) -> bool:
        is_small = self.trials.is_quick and not self.goal.is_function
        return is_small and not self.goal.model.program.is_a_choice and bool(self._right.totals)

    @cached_property
    def _right(self) -> Roles:
        return self.roles(self.goal.model.program, is_learners=False)

    def _is_luck(self, mended: Program, is_common: bool = False) -> bool:
        """Many an edit hits a small number. A true mend leaves the worked answer's formula."""
        if self.is_telling:
            return False
        if self.has_roles and not self.may_round:
            roles = self.roles(mended)
            is_same = roles.agree_with(self._right)
            self.trials.spent += roles.trials.spent
            is_other_route = is_same is None and not roles.beside(self._right)[0]
            if not (is_common and is_other_route):
                return not is_same
        return self._distance(mended) > self._distance(self.program)

    def _grafts(self, nodes: Collection[ast.expr]) -> list[tuple[list[ast.expr], Span]]:
        """Each piece, alone or with its repeats, beside each step. Like goes with like first."""
        model, repeats = self.goal.model, defaultdict(list)
        spare = {
            value if isinstance(value, str) else str(model.steps[span]): span
            for span, value in model.seen[0].items()
            if all(span in case for case in model.seen) and not self._is_answer(model.steps[span])
        }
        for node in sorted(nodes, key=self.program.span):
            if self.steps.of(node) and not self.spoils("", self.program.span(node)):
                repeats[self.program.piece(node)].append(node)
        groups = [[node] for group in repeats.values() for node in group]
        groups += [group for group in repeats.values() if len(group) > 1]
        found = []
        for group, step in itertools.product(groups, spare.values()):
            ours, theirs = self.trials.seen[0].get(self.program.span(group[0])), model.seen[0][step]
            is_same = self.steps.of(group[0]) == model.steps[step] and model.steps[step][0]
            if isinstance(ours, str) == isinstance(theirs, str) and not is_same:
                order = _form(ours) != _form(theirs), self.steps.weight(group[0])
                found.append((order, group, step))
        return [(group, step) for _, group, step in sorted(found, key=lambda one: one[0])]

    def _only_rounds(self, span: Span) -> bool:
        """A rounded number can be in the wrong place too. Then the result is not even close."""
        got, wanted = self.got[0], self.goal.expected[0][0]
        return (
            span in self.steps.rounded
            and len(got) == len(wanted)
            and np.allclose(got, wanted, 0.15)
        )

    def _is_answer(self, step: list[Digest]) -> bool:
        """Grafting the answer itself shows only that the rest of the line does nothing."""
        wanted = self.goal.expected[0]
        if isinstance(self.goal.forms[0][0], tuple):
            wanted = [case[self.part or 0 :][:1] for case in wanted]
        return step == wanted and any(step[0])

    def _kind(self, node: ast.expr, step: Span) -> str:
        if self._only_rounds(self.program.span(node)) and np.allclose(
            self.steps.of(node), self.goal.model.steps[step], 0.5
        ):
            return "rounding"
        if any(holds(step, place) for place in self.goal.places_of(self.steps.of(node))):
            return "missing"
        if isinstance(node, ast.Constant):
            return "text" if isinstance(node.value, str) else "number"
        if isinstance(node, ast.Name):
            return "name"
        is_their_own = isinstance(getattr(node, "func", None), ast.Name)  # it may be the wrong one
        parts = operands(node) if is_step(node) and not is_their_own else []
        return "combined" if parts and all(map(self.steps.is_known, parts)) else "piece"

    def _mends(self, results: Iterator[Digest]) -> bool | None:
        """True for all of the answer, False for its first wrong part alone, None for neither."""
        first, second = itertools.tee(results)
        parts = [i for i in range(len(self.got[0])) if i not in self.wrong[1:]]
        if not self.goal.is_met(first, self.may_round, parts if self.wrong else None):
            return None
        return self.goal.is_met(second, True)

    def _rank(self, finding: Any) -> tuple[int, ...]:
        start, end = finding.span
        return (
            not finding.is_whole,
            finding.kind != "rounding",  # more digits never help by luck
            len(self.program.assigned & self.program.read - finding.mended.read),  # left unused
            finding.kind == "indent",
            finding.is_repeated,
            self._distance(finding.mended),
            end - start,
            len(_pairs(finding.mended.text) ^ _pairs(self.goal.code)),
        )

    def _distance(self, program: Program) -> int:
        ours, theirs = self.goal.model.program.features, program.features
        return (ours - theirs).total() + (theirs - ours).total()


def _form(value: Any) -> Any:
    return (
        "model"
        if hasattr(value, "predict")
        else len(getattr(value, "shape", ())) + isinstance(value, list | tuple)
    )


def _pairs(code: str) -> set[tuple[str, str]]:
    return set(itertools.pairwise(re.findall(r"\w+|[^\w\s()]", code)))
