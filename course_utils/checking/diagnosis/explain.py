"""Turn the verdict on a wrong answer into a reply that its code bears out."""

import ast
import contextlib
import dataclasses
import math
import re
from collections.abc import Callable, Sequence
from typing import Any

from course_utils.checking.diagnosis.goal import Goal, is_telling
from course_utils.checking.diagnosis.listed import (
    is_borne_out,
    is_spelled_out,
    is_the_mistake,
    needs_no_witness,
    still_fitting,
)
from course_utils.checking.diagnosis.pointer import pointed, states_a_cause, unmended
from course_utils.checking.diagnosis.program import Program, label
from course_utils.checking.diagnosis.rounding import each_rounding
from course_utils.checking.diagnosis.search import Search
from course_utils.checking.diagnosis.source import Found
from course_utils.checking.diagnosis.steps import Steps
from course_utils.checking.diagnosis.trials import Digest, Trials, digest, unnoticed
from course_utils.checking.diagnosis.variables import (
    kept_between_calls,
    never_reset,
    overwritten,
    read_by_accident,
)
from course_utils.checking.diagnosis.wording import GUESS, marked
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
_ROUNDS = "Your method is right, but it rounds too far. Keep more digits."
_ROUNDING = ("rounded_too_far", "rounded_too_early", "nearly")


def in_notebook(
    result: Result,
    goal: Goal,
    got: Sequence[Any],
    find: Callable[[], Found | None],
    began: float = 0,
) -> Result:
    """Explain an answer that was made in this process. If that fails, the verdict stands alone.

    `began` is the processor's time when a slow verdict was started, which then shortens the search.
    """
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
        trials.began = began or trials.began
        return explain(result, goal, got, trials)
    return result


def explain(result: Result, goal: Goal, got: Sequence[Any], trials: Trials | None) -> Result:
    """`got` holds what the answer gave in each of the goal's cases."""
    if result.status != "incorrect" or result.mistake in SETTLED:
        return result
    digests = [digest(one) for one in got]
    reply = _at_a_glance(result, goal, digests, trials.program if trials else None)
    if reply is not None:
        return reply
    assert trials is not None
    program = trials.program
    runs = bool(trials.steps or trials.failure) and not trials.was_stopped
    # If the numbers are right and only their form is wrong, any idle edit would pass for a mend.
    search = Search(trials, goal) if runs and not goal.is_met(digests, loosely=True) else None
    if search and (reply := never_reset(search)) is not None:
        return reply
    if search is None or not _is_repeated(trials, digests):
        if program.is_typed and not goal.is_function:
            return _typed(result, goal, digests[0], None)
        if (reply := kept_between_calls(result, program)) is not None:
            return reply
        part = next(iter(goal.wrong_parts(digests)), None)
        return (
            result if states_a_cause(result) else unmended(result, Steps(program, {}, goal), part)
        )
    for reading in (_rounds_too_far, overwritten, read_by_accident):
        if (reply := reading(result, search)) is not None:
            return reply
    if program.is_typed and not goal.is_function:  # it hands on a variable from out of sight
        return _typed(result, goal, digests[0], None)
    if result.mistake == "notebook_variable" and result.otherwise is not None:
        result = result.otherwise
    return pointed(_sifted(result, search), search)


def without_running(
    result: Result, goal: Goal, got: Sequence[Any], program: Program | None
) -> Result | None:
    """The reply, if reading the code is enough to be sure of it."""
    digests = [digest(one) for one in got]
    if (reply := _at_a_glance(result, goal, digests, program)) is not None or program is None:
        return reply
    if needs_no_witness(result.fits, program, goal, digests):
        return result.fits[0].result()
    model = goal.model.program
    shown = (
        [fit for fit in result.fits if is_the_mistake(fit, program, model)]
        if goal.is_function
        else [fit for fit in result.fits if fit.is_exact and is_spelled_out(fit, program, model)]
    )
    return shown[0].result() if shown else None


def _at_a_glance(
    result: Result, goal: Goal, got: list[Digest], program: Program | None
) -> Result | None:
    is_value = not goal.is_function
    if program is None or (is_value and program.is_typed and not program.outside - {"np"}):
        result, wrong = _typed(result, goal, got[0], program), goal.wrong_parts(got)
        if (
            program
            and len(wrong) == 1
            and isinstance(part := program.result(wrong[0]), ast.Constant | ast.UnaryOp)
        ):
            return marked(result, program, program.span(part), "{}", result.pointer or " ")
        return result
    if carets := [node for node in program.nodes if label(node) == "BitXor"]:
        return marked(incorrect("caret_for_power", CARET), program, program.span(carets[0]))
    return None


def _is_repeated(trials: Trials, got: list[Digest]) -> bool:
    """Whether the code that was found does what the answer did."""
    for ours, theirs in zip(trials.results(trials.program.shown), got, strict=True):
        pairs = zip(ours, theirs, strict=False)
        if len(ours) != len(theirs) or any(abs(a - b) > 1e-9 * abs(a) for a, b in pairs if a != b):
            return False
    return not (trials.failure and all(got))


def _rounds_too_far(result: Result, search: Search) -> Result | None:
    """The code is right once its rounding is taken out."""
    program, goal = search.program, search.goal
    if program.shown == program.text or not goal.is_met(search.got, loosely=True):
        return None
    alone = list(each_rounding(program))
    harmful = (span for span, text in alone if not goal.is_met(search.trials.results(text), True))
    if result.mistake != "rounded_result":
        result = _as_rounding(result)
    return marked(result, program, next(harmful, alone[0][0]), "Look at {}.")


def _as_rounding(result: Result) -> Result:
    general = result.otherwise if result.fits and result.otherwise is not None else result
    name = general.mistake if general.mistake in _ROUNDING else "rounded_too_early"
    return incorrect(name, _ROUNDS, result.evidence)


def _sifted(result: Result, search: Search) -> Result:
    """State a listed mistake, keep it as a possibility, or drop it."""
    fits = still_fitting(result.fits, search)
    is_certain = needs_no_witness(fits, search.program, search.goal, search.got)
    if is_certain or result.mistake == "undefined_name":
        search.effort = 0.4  # the cause is known, and only its place is wanted
    if is_certain:
        return fits[0].result()
    verdicts = [(fit, is_borne_out(fit, search)) for fit in fits]
    if proven := [fit for fit, verdict in verdicts if verdict]:
        return proven[0].result()
    found = search.finding
    if found and found.kind == "rounding" and found.is_whole:
        return _as_rounding(result)
    if possible := [fit for fit, verdict in verdicts if verdict is None]:
        return possibly(possible, result.otherwise, "error" if search.trials.failure else "result")
    if fits and result.otherwise is not None:
        result = result.otherwise
    if result.mistake in _ROUNDING and (not search.may_round or search.mend):
        return incorrect(None, _CLOSE, result.evidence)
    return result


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
    elif program and goal.public is None:  # on a graded page it would come too late
        pointer = "If you type your working in place of the number, the check can point into it."
    else:
        return result
    return dataclasses.replace(result, pointer=f"{result.pointer} {pointer}".strip())
