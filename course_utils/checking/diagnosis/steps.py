"""Compare the values on the learner's way with those on the worked answer's."""

import ast
from collections import Counter
from collections.abc import Collection
from functools import cached_property
from typing import Any

from course_utils.checking.diagnosis.edits import values
from course_utils.checking.diagnosis.goal import Goal
from course_utils.checking.diagnosis.program import (
    Program,
    Span,
    altered,
    holds,
    is_step,
    label,
    operands,
)
from course_utils.checking.diagnosis.trials import Digest


class Steps:
    def __init__(self, program: Program, seen: dict[Span, list[Digest]], goal: Goal) -> None:
        self.program, self.seen, self.goal = program, seen, goal

    def of(self, node: ast.AST) -> list[Digest]:
        return self.seen.get(self.program.span(node), [])

    def is_known(self, node: ast.AST) -> bool:
        """Whether the worked answer meets its value too, though perhaps by chance."""
        return self.goal.has_step(self.of(node))

    @cached_property
    def right(self) -> dict[Span, ast.expr]:
        """The pieces that are steps of the worked answer beyond chance, outer ones first."""
        found = {self.program.span(node): node for node in values(self.program) if is_step(node)}
        return {
            span: node
            for span, node in found.items()
            if self.goal.is_sure_of(label(node), self.of(node))
            and not (isinstance(node, ast.BinOp) and self._is_only_given(node))
        }

    def right_so_far(self, fault: Span, doubted: Collection[ast.expr] = ()) -> list[str]:
        """The largest pieces that are right, by name if they have one."""
        program = self.program
        names = {
            node.value: program.piece(node.targets[0])
            for node in program.nodes
            if isinstance(node, ast.Assign)
        }
        answers = [program.result(part) for part in range(len(self.goal.expected[0][0]))]
        found: dict[Span, ast.expr] = {}
        for span, node in self.right.items():
            is_worked = self.weight(node) > 3 or isinstance(node, ast.BinOp)
            is_worked &= label(node) not in ("", "len", "range", "reshape", "to_numpy")
            is_apart = not holds(span, fault) and not any(holds(other, span) for other in found)
            is_apart &= not (node in names and holds(fault, span))
            is_apart &= node not in answers  # the verdict speaks of those
            is_apart &= not any(
                one in self.right.values() and holds(program.span(one), span) for one in doubted
            )
            is_apart &= not any(holds(program.span(one), fault) for one in self._origins(node))
            if (is_worked or node in names) and is_apart:
                found[span] = node
        largest = sorted(sorted(found.values(), key=self.weight)[-2:], key=program.span)
        texts = (names.get(node, program.shown[slice(*program.span(node))]) for node in largest)
        return [text for text in dict.fromkeys(texts) if text != program.text[slice(*fault)]]

    def misplaced(self, last: ast.expr, part: int | None) -> list[ast.expr]:
        """What the last step combines, and the worked answer's does not. It may belong earlier."""
        model = self.goal.model
        wanted = [
            model.steps.get(model.program.span(one)) for one in operands(model.program.result(part))
        ]
        found = [one for one in operands(last) if self.of(one) not in wanted]
        sources = (self.program.origin(one) for one in found if isinstance(one, ast.Name))
        return [*found, *filter(None, sources)] if operands(last)[1:] else []

    def suspects(self, piece: Span, also: Collection[str] = ()) -> Span:
        """A piece with a wrong value, and the lines before it that are not known to be right."""
        span = self.loop_around(piece) or piece
        start, needed = span[0], self._doubted(span, also)
        functions = [one for one in self.program.tree.body if isinstance(one, ast.FunctionDef)]
        homes = [one for one in functions if holds(self.program.span(one), span)]
        end, last = span[1], 0
        for statement in reversed(homes[0].body if homes else self.program.tree.body):
            place = self.program.span(statement)
            if holds(place, span):
                end = place[1]
            elif place[1] <= span[0] and altered(statement) & needed:
                start, needed = place[0], needed | self._doubted(place)
                last = max(last, place[1])
        if any(self.program.span(one) == span for one in self.program.handover):
            end = last
        return span if start == span[0] else (start, end)

    def last_piece(self, part: int | None) -> ast.expr:
        """The expression that gives the result. A variable that is built up is not looked into."""
        program = self.program
        statements = [
            one for one in program.nodes if isinstance(one, ast.Assign | ast.AugAssign | ast.Expr)
        ]
        changed = Counter(name for one in statements for name in altered(one))
        return program.result(part, {name for name, times in changed.items() if times > 1})

    @cached_property
    def rounded(self) -> list[Span]:
        """The typed numbers and variables that hold one of the worked answer's, cut short."""
        found = []
        for node in [] if self.goal.is_function else self.program.leaves:
            if len(numbers := (self.of(node) or [[]])[0]) == 1:
                whole, _, decimals = f"{abs(numbers[0]):.12g}".partition(".")
                gap = min((abs(one - abs(numbers[0])) for one in self.goal.numbers), default=0)
                if (decimals or len(whole) > 2) and 1e-9 < gap < 0.999 * 10.0 ** -len(decimals):
                    found.append(self.program.span(node))
        return found

    def weight(self, node: ast.AST) -> int:
        """How much of the working leads up to a piece."""
        parts = (inner for one in [node, *self._origins(node)] for inner in ast.walk(one))
        return sum(isinstance(part, ast.expr) for part in parts)

    def _origins(self, node: ast.AST) -> list[ast.expr]:
        """The expressions that made the variables in a piece, and theirs in turn."""
        found: list[Any] = [node]
        for one in found:  # grows as it goes
            names = (inner for inner in ast.walk(one) if isinstance(inner, ast.Name))
            for origin in filter(None, map(self.program.origin, names)):
                found += [origin] * (origin not in found)
        return found[1:]

    def _doubted(self, span: Span, also: Collection[str] = ()) -> set[str]:
        """The names in a piece, outside its right parts, whose values may be wrong."""
        return {
            node.id
            for node in self.program.nodes
            if isinstance(node, ast.Name)
            and isinstance(node.ctx, ast.Load)
            and holds(span, place := self.program.span(node))
            and not any(holds(right, place) and not holds(right, span) for right in self.right)
            and (node.id in also or not self.is_known(node) or self._is_idle(node))
        }

    def _is_idle(self, name: ast.Name) -> bool:
        """Whether it holds just what was given, as after a filter that keeps every row."""
        origin = self.program.origin(name)
        return isinstance(origin, ast.Subscript | ast.BinOp) and self._is_only_given(name)

    def _is_only_given(self, node: ast.expr) -> bool:
        model = self.goal.model.program
        inputs = {model.span(one) for one in model.leaves if isinstance(one, ast.Name)}
        return inputs.issuperset(self.goal.places_of(self.of(node)))

    def loop_around(self, span: Span) -> Span | None:
        loops = (one for one in self.program.nodes if isinstance(one, ast.For | ast.While))
        return next((loop for loop in map(self.program.span, loops) if holds(loop, span)), None)
