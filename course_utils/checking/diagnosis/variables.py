"""Variables that hold the wrong thing: never reset, overwritten, or from elsewhere."""

import ast
from collections.abc import Mapping
from typing import Any

from course_utils.checking.diagnosis.edits import fresh_starts, values
from course_utils.checking.diagnosis.program import Program, altered
from course_utils.checking.diagnosis.search import Search
from course_utils.checking.diagnosis.trials import digest
from course_utils.checking.diagnosis.wording import marked, quoted
from course_utils.checking.result import Result, incorrect


def never_reset(search: Search) -> Result | None:
    program = search.program
    if (stale := search.best(list(fresh_starts(program)))) is None:
        return None
    advice = (
        f"{quoted([program.text[slice(*stale.span)]])} starts with whatever value it had "
        "before this code ran. Give it its starting value first."
    )
    return marked(incorrect("notebook_variable", advice), program, stale.span)


def kept_between_calls(result: Result, program: Program) -> Result | None:
    """A function that gives another result when it is run again, and adds to an outside list."""
    commands = (node for node in program.nodes if isinstance(node, ast.Expr))
    changed = {name for command in commands for name in altered(command)} & program.outside
    uses = [node for node in _uses(program, changed) if f"`{node.id}`" in result.advice]
    if result.mistake != "notebook_variable" or not uses:
        return None
    advice = (
        f"`{uses[0].id}` is made outside your function, so it still holds what earlier calls put "
        "in it. Make it afresh inside the function."
    )
    return marked(incorrect("notebook_variable", advice), program, program.span(uses[0]))


def lendings(program: Program, data: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Ways to put back what the exercise gave: one variable at a time, then all but tables."""
    used = {name: data[name] for name in sorted(program.read & data.keys())}
    together = {name: value for name, value in used.items() if not hasattr(value, "columns")}
    return [*({name: value} for name, value in used.items()), together]


def overwritten(result: Result, search: Search) -> Result | None:
    program, goal = search.program, search.goal
    for lent in lendings(program, goal.data):
        if lent and goal.is_met(search.trials.results(program.text, lent), search.may_round):
            uses = [
                node
                for node in _uses(program, set(lent))
                if len(lent) == 1 or search.steps.of(node) != [digest(lent[node.id])]
            ]
            names = quoted(dict.fromkeys([node.id for node in uses] or lent))
            reply = incorrect(
                "overwritten_variable",
                f"Your code is right, but the value in {names} is not the one that this exercise "
                "needs. Find where it was last set: the name may have been used for something "
                "else. If it is an earlier answer of yours, mend that.",
            )
            if result.mistake == "rounded_too_early":
                advice = f"Your code is right, but the value in {names} is rounded."
                reply = incorrect(result.mistake, f"{advice} Set it again, with every digit.")
            return marked(reply, program, program.span(uses[0])) if uses else reply
    return None


def read_by_accident(result: Result, search: Search) -> Result | None:
    program, goal, steps = search.program, search.goal, search.steps
    is_suspected = result.mistake == "notebook_variable"
    strays = [node for node in _strays(search) if steps.of(node) or is_suspected]
    if not strays:
        return result if is_suspected else None
    if not (strays := _reaching_the_result(program, strays)):
        return None
    spans = set(map(program.span, strays))
    swap = search.best(
        [one for one in search.changes if one.kind == "name" and one.span in spans], 0.3
    )
    kept = swap.mended.read if swap and swap.mended else program.read
    blamed = [node for node in strays if node.id not in kept]
    if goal.is_function:
        is_constant = all(len((steps.of(node) or [[]])[0]) == 1 for node in strays)
        is_listed = result.otherwise is not None and result.otherwise.fits
        if not is_suspected or (
            not blamed and ((is_constant and is_listed) or _has_other_cause(search))
        ):
            return None
        told = [node for node in blamed or strays if f"`{node.id}`" in result.advice]
        return marked(result, program, program.span(told[0])) if told else result
    others = [node for node in strays if node.id not in goal.given]
    if not swap and (graft := search.grafted(others, 0.35)) and graft.kind == "name":
        blamed = [node for node in strays if program.span(node) == graft.span]
    if not blamed or blamed[0].id in goal.data:
        return None
    advice = (
        f"Your code reads {quoted(dict.fromkeys(node.id for node in blamed))} from another part of "
        "the notebook. This exercise is about other values: check which variables hold them."
    )
    return marked(incorrect("notebook_variable", advice), program, program.span(blamed[0]))


def _reaching_the_result(program: Program, uses: list[ast.Name]) -> list[ast.Name]:
    """A variable that is only printed, or only added to, such as a log, changes no result."""
    idle: set[ast.AST] = set()
    for node in program.nodes:
        match node:
            case ast.Expr(ast.Call(func=ast.Name("print"))):
                idle |= {*ast.walk(node)}
            case ast.Expr(ast.Call(func=ast.Attribute(owner, "append" | "extend"))):
                idle.add(owner)
    names = {node.id for node in uses if node not in idle}
    return [node for node in uses if node.id in names]


def _has_other_cause(search: Search) -> bool:
    """Whether an edit mends it and still reads the outside variables."""
    mend, outside = search.mend, search.program.outside
    return bool(mend and mend.mended and mend.is_whole and outside <= mend.mended.read)


def unknown_strays(search: Search) -> list[ast.Name]:
    """Uses of outside numbers that the exercise neither gives nor meets on its way."""
    return [
        node
        for node in _strays(search)
        if any(search.steps.of(node))
        and node.id not in search.goal.given
        and node.id not in search.goal.model.program.assigned  # in homework, an earlier part
        and not hasattr(search.trials.notebook.get(node.id), "free_symbols")
        and not search.steps.is_known(node)
        and not search.spoils("", search.program.span(node))
    ]


def _strays(search: Search) -> list[ast.Name]:
    return _uses(search.program, search.program.outside - search.goal.model.program.outside)


def _uses(program: Program, names: set[str]) -> list[ast.Name]:
    nodes = [node for node in values(program) if isinstance(node, ast.Name) and node.id in names]
    return sorted(nodes, key=program.span)
