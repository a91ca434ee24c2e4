"""Turn the verdict on a wrong answer into a reply that its code bears out."""

import ast
import contextlib
import dataclasses
import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from course_utils.checking.diagnosis.edits import fresh_starts, values
from course_utils.checking.diagnosis.goal import Goal, is_telling
from course_utils.checking.diagnosis.listed import is_borne_out, is_spelled_out, needs_no_witness
from course_utils.checking.diagnosis.program import Program, Span, label
from course_utils.checking.diagnosis.search import Finding, Search
from course_utils.checking.diagnosis.source import Found
from course_utils.checking.diagnosis.trials import Digest, Trials, digest, unnoticed
from course_utils.checking.diagnosis.wording import CHECK, GUESS, marked, quoted
from course_utils.checking.errors import CARET, earlier_blank
from course_utils.checking.result import Result, incorrect, possibly

# These are facts about the answer's form, or about another answer. The code adds nothing.
SETTLED = (
    "no_return",
    "prints_instead_of_returning",
    "changes_input",
    "wrong_parameters",
    "not_a_function",
    "earlier_exercise",
    "carried_forward",
)
_CLOSE = "That is close, but it is not the answer."
_ROUNDING = ("rounded_too_far", "rounded_too_early", "nearly")


def in_notebook(
    result: Result, goal: Goal, got: Sequence[Any], find: Callable[[], Found | None]
) -> Result:
    """Explain an answer that was made in this process. If that fails, the verdict stands alone."""
    with unnoticed(), contextlib.suppress(Exception):
        found = find()
        if found is None:
            return explain(result, goal, got, None)
        program, notebook = found
        if result.status == "not attempted":
            blank = earlier_blank(program.tree, notebook)
            return result if blank is None else blank
        unread = {name: value for name, value in goal.data.items() if name not in program.read}
        trials = Trials(program, {**goal.given, **notebook, **unread}, goal.cases)
        return explain(result, goal, got, trials)
    return result


def explain(result: Result, goal: Goal, got: Sequence[Any], trials: Trials | None) -> Result:
    """`got` holds what the answer gave in each of the goal's cases."""
    if result.status != "incorrect" or result.mistake in SETTLED:
        return result
    digests = [digest(one) for one in got]
    if (
        reply := _at_a_glance(result, goal, digests, trials.program if trials else None)
    ) is not None:
        return reply
    assert trials is not None
    program, search = trials.program, Search(trials, goal, digests)
    if stale := search.best(list(fresh_starts(program))):
        advice = (
            f"{quoted([program.text[slice(*stale.span)]])} starts with whatever value it had "
            "before this code ran. Give it its starting value first."
        )
        return marked(incorrect("notebook_variable", advice), program, stale.span)
    if not _is_repeated(trials, digests):
        return _typed(result, goal, digests[0], None)
    for reading in (_overwritten, _stray):
        if (reply := reading(result, search)) is not None:
            return reply
    if (
        program.is_typed and not goal.is_function
    ):  # it hands on a variable whose code is out of sight
        return _typed(result, goal, digests[0], None)
    if result.mistake == "notebook_variable" and result.otherwise is not None:
        result = result.otherwise
    return _pointed(_sifted(result, search), search)


def without_running(
    result: Result, goal: Goal, got: Sequence[Any], program: Program | None
) -> Result | None:
    """The reply, if reading the code is enough to be sure of it."""
    digests = [digest(one) for one in got]
    if (reply := _at_a_glance(result, goal, digests, program)) is not None or program is None:
        return reply
    numbers = [number for one in digests for number in one]
    model = goal.model.program
    if needs_no_witness(result.fits, program, model, numbers):
        return result.fits[0].result()
    shown = [fit for fit in result.fits if fit.is_exact and is_spelled_out(fit, program, model)]
    return shown[0].result() if shown and not goal.is_function else None


def _at_a_glance(
    result: Result, goal: Goal, got: list[Digest], program: Program | None
) -> Result | None:
    is_value = not goal.is_function
    if program is None or (is_value and program.is_typed and not program.outside - {"np"}):
        return _typed(result, goal, got[0], program)
    if carets := [node for node in program.nodes if label(node) == "BitXor"]:
        return marked(incorrect("caret_for_power", CARET), program, program.span(carets[0]))
    return None


def _is_repeated(trials: Trials, got: list[Digest]) -> bool:
    """Whether the code that was found does what the answer did."""
    assert trials.steps is not None  # runs it
    for ours, theirs in zip(trials.results(trials.program.text), got, strict=True):
        pairs = zip(ours, theirs, strict=False)
        if len(ours) != len(theirs) or any(a != b and abs(a - b) > 1e-9 * abs(a) for a, b in pairs):
            return False
    return not trials.was_stopped


def lendings(program: Program, data: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Ways to put back what the exercise gave: one variable at a time, then all but tables."""
    used = {name: data[name] for name in sorted(program.read & data.keys())}
    together = {name: value for name, value in used.items() if not hasattr(value, "columns")}
    return [*({name: value} for name, value in used.items()), together]


def _overwritten(result: Result, search: Search) -> Result | None:
    program, goal, trials = search.program, search.goal, search.trials
    if result.mistake == "rounded_too_early":
        return None
    for lent in lendings(program, goal.data):
        if lent and goal.is_met(trials.results(program.text, lent), loosely=True):
            uses = [
                (name, span)
                for name, span in _uses(program, set(lent))
                if len(lent) == 1 or trials.steps.get(span) != [digest(lent[name])]
            ]
            advice = (
                f"Your code is right, but the value in {quoted(dict(uses or lent))} is not the one "
                "that this exercise needs. Find where it was last set: the name may have been used "
                "for something else. If it is an earlier answer of yours, mend that."
            )
            reply = incorrect("overwritten_variable", advice)
            return marked(reply, program, uses[0][1]) if uses else reply
    return None


def _stray(result: Result, search: Search) -> Result | None:
    """A variable from elsewhere in the notebook, read by accident."""
    program, goal, steps = search.program, search.goal, search.trials.steps
    is_suspected = result.mistake == "notebook_variable"
    strays = [(name, span) for name, span in _strays(search) if span in steps or is_suspected]
    if not strays:
        return result if is_suspected else None
    spans = {span for _, span in strays}
    swap = search.best([one for one in search.changes if one.kind == "name" and one.span in spans])
    kept = swap.mended.read if swap and swap.mended else program.read
    blamed = [use for use in strays if use[0] not in kept]
    if goal.is_function:
        is_constant = all(len(steps.get(span, [[]])[0]) == 1 for _, span in strays)
        is_listed = result.otherwise is not None and result.otherwise.fits
        if not is_suspected or (is_constant and not blamed and (is_listed or search.mend)):
            return None
        return marked(result, program, (blamed or strays)[0][1])
    if not blamed or blamed[0][0] in goal.data:
        return None
    advice = (
        f"Your code reads {quoted(dict(blamed))} from another part of the notebook. This exercise "
        "is about other values: check which variables hold them."
    )
    return marked(incorrect("notebook_variable", advice), program, blamed[0][1])


def _sifted(result: Result, search: Search) -> Result:
    """State a listed mistake, keep it as a possibility, or drop it."""
    program, fits = search.program, result.fits
    numbers = [number for one in search.got for number in one]
    if not search.goal.is_function and search.wrong:
        numbers = [numbers[part] for part in search.wrong]
    is_certain = needs_no_witness(fits, program, search.goal.model.program, numbers)
    if is_certain or result.mistake in ("undefined_name", "rounded_result"):
        search.effort = 0.4  # the cause is known, and only its place is wanted
    if is_certain:
        return fits[0].result()
    found = search.mend or search.graft
    if found and found.kind == "rounding" and found.is_whole and result.mistake != "rounded_result":
        named = result.mistake if result.mistake in _ROUNDING else "rounded_too_early"
        return incorrect(
            named, "Your method is right, but it rounds too far. Keep more digits.", result.evidence
        )
    verdicts = [(fit, is_borne_out(fit, search)) for fit in fits]
    if proven := [fit for fit, verdict in verdicts if verdict]:
        return proven[0].result()
    if possible := [fit for fit, verdict in verdicts if verdict is None]:
        return possibly(possible, result.otherwise, "result")
    if fits and result.otherwise is not None:
        result = result.otherwise
    if result.mistake in _ROUNDING and (not search.may_round or search.mend):
        return incorrect(None, _CLOSE, result.evidence)
    return result


def _pointed(result: Result, search: Search) -> Result:
    program, failure = search.program, search.trials.failure
    is_named = result.mistake not in (None, "exception", "wrong_shape", "ignores_inputs")
    finding = search.mend or search.graft
    if failure and (finding is None or (is_named and result.mistake != "list_as_array")):
        return marked(result, program, failure, "Python stopped at {}.")
    if is_named and finding:
        is_apt = not search.is_right(finding)
        span = _with_partner(program, finding)
        return marked(result, program, span, "Look at {}.") if is_apt else result
    sentences = []
    strays = [name for name, span in _strays(search) if span in search.trials.steps]
    if strays := [name for name in strays if name not in search.goal.given and not finding]:
        sentences.append(
            f"Your code reads {quoted(dict.fromkeys(strays))} from another part of the notebook: "
            "check that this is what you mean."
        )
    if is_named:
        is_open = sentences and result.fits  # the cause is only offered
        return dataclasses.replace(result, pointer=sentences[0]) if is_open else result
    finding = finding or search.last_line()
    sentences.insert(0, _finding(finding, search))
    if good := search.right_so_far(finding.span):
        sentences.append(f"{quoted(good)} {'are' if good[1:] else 'is'} right so far.")
    return marked(result, program, finding.span, "{}", " ".join(sentences))


def _with_partner(program: Program, finding: Finding) -> Span:
    """Reshaping one operand, or rescaling one factor, can make up for a slip in the other."""
    for node in (node for node in program.nodes if isinstance(node, ast.BinOp)):
        sides = {program.span(side): side for side in (node.left, node.right)}
        is_factor = finding.kind == "number" and isinstance(node.op, ast.Mult)
        is_reshaped = finding.kind != "name" and isinstance(sides.get(finding.span), ast.Name)
        if finding.span in sides and (is_factor or is_reshaped):
            return program.span(node)
    return finding.span


def _finding(finding: Finding, search: Search) -> str:
    piece = quoted([search.program.text[slice(*finding.span)]])
    if finding.kind == "result":
        return f"Look at {piece}, which gives the wrong result. {CHECK['piece']}"
    effect = "gives the right result" if finding.is_whole else "mends that part of your answer"
    change = "One small change" if finding.mended else "A change"
    return f"{change} to {piece} {effect}. {CHECK[finding.kind]}"


def _typed(result: Result, goal: Goal, got: Digest, program: Program | None) -> Result:
    """With only a number to go on, make the same kinds of slip in the worked answer."""
    if program and result.mistake == "rounded_too_far" and goal.rounding:
        places = [len(digits) for digits in re.findall(r"\d\.(\d*)", program.text)]
        if places and min(places) >= -math.log10(2 * goal.rounding) - 0.5:
            result = incorrect(None, _CLOSE, result.evidence)
    is_rare = is_telling(got) or any(len(f"{one:g}".strip("-0.")) > 3 for one in got)
    if result.mistake is not None or goal.is_function or not is_rare:
        return result
    guesses = {GUESS.get(kind) for kind, slip in goal.slips if goal.agree(got, slip)} - {None}
    if 0 < len(guesses) <= 2:
        guess = ", or if ".join(sorted(map(str, guesses)))
        pointer = f"Perhaps it is chance, but you would get the same if {guess}."
    else:
        pointer = "If you type your working in place of the number, the check can point into it."
    pointer = f"{result.pointer} {pointer if program or guesses else ''}"
    return dataclasses.replace(result, pointer=pointer.strip())


def _strays(search: Search) -> list[tuple[str, Span]]:
    return _uses(search.program, search.program.outside - search.goal.model.program.outside)


def _uses(program: Program, names: set[str]) -> list[tuple[str, Span]]:
    nodes = [node for node in values(program) if isinstance(node, ast.Name) and node.id in names]
    return [(node.id, program.span(node)) for node in sorted(nodes, key=program.span)]
