"""Take `round` out of a program. With every digit, two ways of working seldom agree by luck."""

import ast
import re
from collections.abc import Iterator

from course_utils.checking.diagnosis.program import Program, Span, holds, is_module, label, operands


def unrounded(program: Program) -> Program:
    calls = _roundings(program) if re.search(r"round\b|\bint\b", program.text) else []
    return Program(_without(program, calls), program.text) if calls else program


def each_rounding(program: Program) -> Iterator[tuple[Span, str]]:
    """Each rounding in the order that it happens, and the program with that one alone left in."""
    typed = Program(program.shown)
    calls = _roundings(typed)
    for call in calls:
        yield typed.span(call), _without(typed, [other for other in calls if other is not call])


def _roundings(program: Program) -> list[ast.Call]:
    last = [program.result(part) for part in range(4)]  # elsewhere, `int` may make a position

    def rounds(node: ast.AST) -> bool:
        if not isinstance(node, ast.Call) or not operands(node):
            return False
        is_cast = label(node) in ("int", "astype") and rounds(operands(node)[0])
        return (
            is_cast or (label(node) == "int" and node in last) or label(node) in ("round", "around")
        )

    positions = [program.span(one.slice) for one in program.nodes if isinstance(one, ast.Subscript)]
    found = [
        node
        for node in filter(rounds, program.nodes)
        if not any(holds(position, program.span(node)) for position in positions)
    ]
    return sorted(found, key=lambda node: program.span(node)[1])


def _without(program: Program, calls: list[ast.Call]) -> str:
    """Blanks take the place of each call, so that every other piece stays where it was."""
    text = list(program.text)
    for call in calls:
        start, end = program.span(call)
        if isinstance(call.func, ast.Attribute) and not is_module(call.func):
            dot = program.text.rindex(".", start, program.span(call.func)[1])
            text[dot:end] = " " * (end - dot)
        else:
            first, last = program.span(call.args[0])
            text[start:first], text[last:end] = "(".ljust(first - start), ")".rjust(end - last)
    return "".join(text)
