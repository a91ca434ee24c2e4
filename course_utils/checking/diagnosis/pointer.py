"""Mark the piece at fault, and say what kind of slip it holds and what is right so far."""

import ast

from course_utils.checking.diagnosis.edits import values
from course_utils.checking.diagnosis.program import Program, Span, is_step, label, operands
from course_utils.checking.diagnosis.search import Finding, Search
from course_utils.checking.diagnosis.steps import Steps
from course_utils.checking.diagnosis.variables import unknown_strays
from course_utils.checking.diagnosis.wording import CHECK, marked, quoted
from course_utils.checking.result import Result

_NO_CAUSE = (None, "exception", "wrong_shape", "ignores_inputs")
_FAMILIES = {"Add": "sum", "Sub": "sum", "Mult": "product", "Div": "product"}
_LINES = "Look at the marked lines."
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
        return result if states_a_cause(result) else unmended(result, steps, search)
    span = _with_partners(steps, finding, is_named)
    lines = span if finding.mended else steps.suspects(finding.span)
    lines = span if lines == finding.span else lines
    if states_a_cause(result):  # the advice is enough, and a doubtful mark would only mislead
        is_apt = lines == span and not search.spoils(finding.kind, finding.span)
        return marked(result, program, span, "Look at {}.") if is_apt else result
    piece = quoted([program.shown[slice(*span)]])
    if is_named:
        return marked(result, program, lines, "Look at {}." if lines == span else _LINES)
    effect = "gives the right result" if finding.is_whole else "mends that part of your answer"
    text = f"{'One small change' if finding.mended else 'A change'} to {piece} {effect}. "
    text += CHECK[finding.kind] if lines == span else _UPSTREAM
    return marked(result, program, lines, "{}", text + _right_so_far(steps, span))


def unmended(result: Result, steps: Steps, search: Search | None = None) -> Result:
    """With no mend, only the result is known to be wrong. Any line that feeds it may be why."""
    program, part = steps.program, search.part if search else None
    if part is None and isinstance(several := program.result(), ast.Tuple):
        part = next((i for i, one in enumerate(several.elts) if not steps.is_known(one)), None)
    span = program.span(program.result(part))
    lines, piece = steps.suspects(span), quoted([program.shown[slice(*span)]])
    sentences = [f"Look at {piece}." if lines == span else _LINES]
    if unused := _unused_parameters(program) - _unused_parameters(steps.goal.model.program):
        sentences.append(f"Your function never uses {quoted(sorted(unused))}.")
    if strays := dict.fromkeys(node.id for node in (unknown_strays(search) if search else [])):
        sentences.append(
            f"Your code reads {quoted(strays)} from another part of the notebook: "
            "check that this is what you mean."
        )
    if result.is_offer:
        return marked(result, program, lines, "{}", " ".join(sentences))
    if span in steps.right and (part is None or len(steps.seen[span][0]) == 1) and not strays:
        text = f"{piece} is a step on the way to the answer, but there is more to do."
        return marked(result, program, span, "{}", text)
    if len(sentences) == 1 and not isinstance(program.result(part), ast.Constant | ast.Name):
        sentences.append(CHECK["piece"])
    text = " ".join([result.pointer, *sentences])
    return marked(result, program, lines, "{}", text.strip() + _right_so_far(steps, span))


def _right_so_far(steps: Steps, fault: Span) -> str:
    good = steps.right_so_far(fault)
    return f" {quoted(good)} {'are' if good[1:] else 'is'} right so far." if good else ""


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
    is_leaf = not is_step(piece)
    if is_named:
        is_wide = steps.is_known(piece) or kind in ("sign", "missing")
    else:
        is_wide = is_leaf and (
            kind in ("sign", "shape") or (kind == "number" and steps.is_known(piece))
        )
    family = None
    for node in reversed(values(program) * is_wide):  # from the inside out
        if any(program.span(one) == span for one in operands(node)) and is_step(node):
            alike = _FAMILIES.get(label(node))
            if (family and alike != family) or not (alike or (is_named and is_leaf)):
                break
            span, family = program.span(node), alike or "other"
    return span
