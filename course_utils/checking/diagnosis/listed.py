"""Whether the learner's code bears out a listed mistake that gives the same result."""

import ast
from collections import Counter

from course_utils.checking.diagnosis.goal import Goal, is_telling
from course_utils.checking.diagnosis.program import Program, label, parsed
from course_utils.checking.diagnosis.search import Search
from course_utils.checking.diagnosis.trials import Digest, digest
from course_utils.checking.result import Fit

_ALIKE = {"sum": "Add", "Sub": "Add", "mean": "Div", "Mult": "Div", "sqrt": "Pow", "square": "Pow"}


def still_fitting(fits: list[Fit], search: Search) -> list[Fit]:
    """A number's fits are judged again on every digit that the code gives before it rounds."""
    goal, got = search.goal, search.got[0]
    if goal.is_function or not got:
        return fits
    parts = search.wrong or None
    found = [
        fit._replace(is_exact=goal.agree(got, digest(fit.gives), False, parts)) for fit in fits
    ]
    exact = [fit for fit in found if fit.is_exact]
    return exact or found


def needs_no_witness(fits: list[Fit], program: Program, goal: Goal, got: list[Digest]) -> bool:
    """Whether nothing else could explain the result: working that agrees in many digits."""
    if len({fit.name for fit in fits}) > 1 or not any(fit.is_exact for fit in fits):
        return False
    model, wrong = goal.model.program, goal.wrong_parts(got)
    has_loop = any(feature.startswith("loop") for feature in program.features)
    moves_lines = has_loop and any(
        feature.startswith("loop") for fit in fits for feature in _changed(model, parsed(fit.code))
    )
    is_doubtful = program.is_typed or model.is_a_choice or moves_lines
    is_rare = goal.is_function or is_telling([got[0][part] for part in wrong] or got[0])
    return is_rare and not is_doubtful


def is_the_mistake(fit: Fit, theirs: Program, model: Program) -> bool:
    """Whether the code has just the operations and numbers of a mistake, under any names."""
    return theirs.features == parsed(fit.code).features != model.features


def is_spelled_out(fit: Fit, theirs: Program, model: Program, part: int | None = None) -> bool:
    """Whether the code has every operation of a mistake's formula, and ends with the same one."""
    variant = parsed(fit.code)
    added = variant.features - model.features
    is_alike = _outermost(theirs, part) == _outermost(variant, part)
    return fit.is_formula and is_alike and bool(added) and not added - theirs.features


def is_mirrored(fit: Fit, theirs: Program, model: Program) -> bool | None:
    """Whether the code has each call that a mistake adds, and lacks those that it takes away."""
    variant = parsed(fit.code)
    there = _words(variant.features - model.features)
    gone = _words(model.features - variant.features) - variant.features.keys()
    if not there <= theirs.features.keys():
        return False
    return True if there or (gone and not gone & theirs.features.keys()) else None


def is_borne_out(fit: Fit, search: Search) -> bool | None:
    """True, False, or None if the code does not say."""
    theirs, model, variant = search.program, search.goal.model.program, parsed(fit.code)
    if search.goal.is_function and is_the_mistake(fit, theirs, model):
        return True
    mend = search.mend
    is_one = mend and mend.kind == "number" and search.steps.seen.get(mend.span) == [[1]]
    if is_one and variant.features < model.features:  # a factor typed as 1 is not one left out
        return False
    if search.has_roles:
        verdict = search.roles(theirs).agree_with(search.roles(variant, is_learners=False))
        if verdict or (verdict is False and fit.is_exact):
            return verdict
    is_alike = _outermost(theirs, search.part) == _outermost(variant, search.part)
    mended = _changed(theirs, mend.mended) if mend and mend.mended else set()
    if mended & _changed(model, variant) and (is_alike or not fit.is_formula):
        return True
    if search.trials.failure:
        return is_mirrored(fit, theirs, model)
    if not search.goal.is_function and is_spelled_out(fit, theirs, model, search.part):
        return True
    is_chance = not fit.is_exact and not search.may_round
    is_other = mend and mend.kind in ("brackets", "minus", "indent", "update", "number", "rounding")
    return False if is_other or (is_chance and search.finding) else None


def _changed(before: Program, after: Program) -> set[str]:
    return {*(before.features - after.features), *(after.features - before.features)}


def _words(features: Counter[str]) -> set[str]:
    return {feature for feature in features if feature.isidentifier()}


def _outermost(program: Program, part: int | None) -> str:
    node = program.result(part)
    while label(node) in ("round", "float") and isinstance(node, ast.Call) and node.args:
        node = node.args[0]
    word = "" if isinstance(node, ast.Constant) else label(node)
    return _ALIKE.get(word, word)
