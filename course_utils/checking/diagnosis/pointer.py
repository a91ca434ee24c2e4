"""Mark the piece at fault, and say what kind of slip it holds and what is right so far."""

import ast
from collections.abc import Sequence

from course_utils.checking.diagnosis.edits import values
from course_utils.checking.diagnosis.program import (
    Program,
    Span,
    altered,
    holds,
    is_step,
    label,
    operands,
)
from course_utils.checking.diagnosis.search import Finding, Search
from course_utils.checking.diagnosis.steps import Steps
from course_utils.checking.diagnosis.variables import unknown_strays
from course_utils.checking.diagnosis.wording import CHECK, marked, quoted
from course_utils.checking.result import Result

_NO_CAUSE = (None, "exception", "wrong_shape", "ignores_inputs")
_FAMILIES = {"Add": "sum", "Sub": "sum", "Mult": "product", "Div": "product"}
# Other changes, such as to a sign or to the order of two columns, could be made on another line.
_PLAIN_SLIPS = {"brackets", "minus", "nesting", "operator", "comparison", "update", "relative"}
_PLAIN_SLIPS |= {"name", "number", "count", "indent", "line", "rounding"}
_LINES = "Look at the marked lines."
_PRINT = "Print what each one gives, and compare it with what you expect."
_UPSTREAM = "The slip is in that piece, or in the marked lines that lead to it."


def states_a_cause(result: Result) -> bool:
    return result.mistake not in _NO_CAUSE and not result.is_offer


def pointed(result: Result, search: Search) -> Result:
    program, steps, failure = search.program, search.steps, search.trials.failure
    finding = search.finding
    is_named = states_a_cause(result) or result.is_offer
    if failure and (finding is None or (is_named and result.mistake != "list_as_array")):
        return marked(result, program, failure, "Python stopped at {}.")
    if finding is None:
        strays = [node.id for node in unknown_strays(search)]
        return result if states_a_cause(result) else unmended(result, steps, search.part, strays)
    span, lines = _with_partners(steps, finding, is_named), _with_sources(steps, finding)
    if states_a_cause(result):  # the advice is enough, and a doubtful mark would only mislead
        is_apt = lines is None and not search.spoils(finding.kind, finding.span)
        is_apt &= finding.kind in _PLAIN_SLIPS or _is_in_last_line(program, span)
        return marked(result, program, span, "Look at {}.") if is_apt else result
    if is_named:
        return marked(result, program, lines or span, _LINES if lines else "Look at {}.")
    piece = quoted([program.shown[slice(*span)]])
    effect = "gives the right result" if finding.is_whole else "mends that part of your answer"
    change = "One small change" if finding.mended else "A change"
    again = ", made in each place where that slip recurs," * (
        finding.is_repeated and finding.kind != "swapped"
    )
    text = f"{change} to {piece}{again} {effect}. "
    is_leaf = any(program.span(one) == span and not is_step(one) for one in values(program))
    kind = "value" if finding.kind in ("name", "number") and not is_leaf else finding.kind
    text += _UPSTREAM if lines else CHECK[kind]
    return marked(result, program, lines or span, "{}", text + _right_so_far(steps, lines or span))


def unmended(result: Result, steps: Steps, part: int | None, strays: Sequence[str] = ()) -> Result:
    """With no mend, only the result is known to be wrong. Any line that feeds it may be why."""
    program, several = steps.program, steps.last_piece(None)
    if part is None and isinstance(several, ast.Tuple) and steps.seen:
        part = next((i for i, one in enumerate(several.elts) if not steps.is_known(one)), None)
    last = steps.last_piece(part)
    span = program.span(last)
    lines = steps.suspects(span, [getattr(last, "id", "")])
    piece = quoted([program.shown[slice(*span)]])
    sentences = [f"Look at {piece}." if lines == span else _LINES]
    if unused := _unused_parameters(program) - _unused_parameters(steps.goal.model.program):
        sentences.append(f"Your function never uses {quoted(sorted(unused))}.")
    if strays:
        sentences.append(
            f"Your code reads {quoted(dict.fromkeys(strays))} from another part of the notebook: "
            "check that this is what you mean."
        )
    if result.is_offer:
        return marked(result, program, lines, "{}", " ".join(sentences))
    if span in steps.right and (part is None or len(steps.seen[span][0]) == 1) and not strays:
        text = f"{piece} is a step on the way to the answer, but there is more to do."
        return marked(result, program, span, "{}", text)
    if len(sentences) == 1 and (is_step(last) or lines != span):
        sentences.append(CHECK["piece"] if lines == span else _PRINT)
    text = " ".join([result.pointer, *sentences]).strip()
    if "sympy" not in steps.goal.given:  # two small formulas are often the same by chance
        text += _right_so_far(steps, lines, steps.misplaced(last, part))
    return marked(result, program, lines, "{}", text)


def _right_so_far(steps: Steps, fault: Span, doubted: Sequence[ast.expr] = ()) -> str:
    good = steps.right_so_far(fault, doubted)
    opening, verb = ("values", "are") if good[1:] else ("value", "is")
    return f" The {opening} of {quoted(good)} {verb} right so far." if good else ""


def _with_sources(steps: Steps, finding: Finding) -> Span | None:
    """The lines before a piece too, if a wrong value in it may have been made there."""
    program = steps.program
    name = program.text[slice(*finding.span)]
    uses = [one for one in values(program) if isinstance(one, ast.Name) and one.id == name]
    # If a variable's only use is replaced, the line that makes it may be the one at fault.
    is_bypassed = len(uses) == 1 and (finding.kind == "name" or not finding.mended)
    if finding.kind == "order":  # two variables can be swapped where they are made, too
        lists = (one for one in program.nodes if isinstance(one, ast.Tuple | ast.List))
        items = [item for one in lists if program.span(one) == finding.span for item in one.elts]
        read = [
            item.id
            for item in items
            if isinstance(item, ast.Name) and isinstance(item.ctx, ast.Load)
        ]
        lines = steps.suspects(finding.span, read)
        return lines if read and lines != finding.span else None
    if finding.mended and not (is_bypassed and program.origin(uses[0])):
        return None
    lines = steps.suspects(finding.span, [name] * is_bypassed)
    return None if lines == finding.span else lines


def _is_in_last_line(program: Program, span: Span) -> bool:
    answers = {program.piece(node) for node in program.handover}
    return any(
        holds(program.span(node), span)
        for node in program.nodes
        if isinstance(node, ast.Return | ast.Lambda)
        or node is program.tree.body[-1]
        or (isinstance(node, ast.Assign) and altered(node) & answers)
    )


def _unused_parameters(program: Program) -> set[str]:
    return {node.arg for node in program.nodes if isinstance(node, ast.arg)} - program.read


def _with_partners(steps: Steps, finding: Finding, is_named: bool) -> Span:
    """A change to one operand can make up for a slip in another. Then mark them all.

    Beside a named mistake a wide mark costs little, and a narrow one could contradict the advice.
    """
    program, span, kind = steps.program, finding.span, finding.kind
    piece = next((one for one in values(program) if program.span(one) == span), None)
    if piece is None or kind in ("text", "rounding", "order", "swapped", "position"):
        return span
    is_leaf, is_known = not is_step(piece), steps.is_known(piece)
    # If a piece is right in itself, anything that is done to it afterwards could be the slip.
    if finding.size == 4 or (is_leaf and is_known and not finding.mended and kind != "number"):
        around = (program.span(one) for one in values(program) if is_step(one))
        return next((one for one in around if holds(one, span)), span)
    if is_named:
        is_wide = is_known or kind in ("sign", "reversed", "missing")
    else:
        is_wide = is_leaf and (kind in ("sign", "shape") or (kind == "number" and is_known))
        is_wide |= kind == "reversed"
    family = None
    for node in reversed(values(program) * is_wide):  # from the inside out
        if any(program.span(one) == span for one in operands(node)) and is_step(node):
            alike = _FAMILIES.get(label(node))
            if (family and alike != family) or not (alike or (is_named and is_leaf)):
                break
            span, family = program.span(node), alike or "other"
    return span
