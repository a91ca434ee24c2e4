"""The small changes that undo a slip. They depend on the code alone, never on the right answer."""

import ast
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from course_utils.checking.diagnosis.program import (
    Program,
    Span,
    assigned,
    holds,
    is_module,
    is_step,
    label,
    operands,
    read,
)

_OPERATORS = {
    "+": "- *", "-": "+ * /", "*": "/ + - ** @", "/": "* -", "**": "*", "@": "*", "//": "/",
    "^": "**", "%": "/", "&": "|", "|": "&", "<": "<= >", "<=": "< >=", ">": ">= <",
    ">=": "> <=", "==": "!=", "!=": "==", "+=": "-= =", "-=": "+= =", "=": "+= -=",
}  # fmt: skip
_RELATIVES = [
    "mean sum median", "len sum mean", "std var", "max min", "max mean", "max maximum",
    "maximum minimum", "argmin argmax", "argmin min", "idxmin idxmax", "idxmin argmin",
    "idxmax argmax", "log exp", "log log10 log2", "sqrt square", "square abs", "ones zeros",
    "percentile quantile", "coef_ intercept_", "count sum", "size sum", "iloc loc", "any all",
    "params bse pvalues tvalues", "hstack column_stack vstack", "transform fit_transform",
    "cov corrcoef corr", "rsquared rsquared_adj", "stderr intercept_stderr",
    "slope intercept rvalue", "logical_and logical_or",
]  # fmt: skip
_SETTINGS = dict.fromkeys(
    ("mean", "sum", "std", "var", "min", "max"), "axis=0 axis=1 ddof=1 ddof=0"
)
_SETTINGS |= dict.fromkeys(("LinearRegression", "Ridge"), "fit_intercept=False")
_SETTINGS |= dict.fromkeys(("array", "zeros_like", "full_like", "empty_like"), "dtype=float")
_CUTTERS = ("int", "floor", "ceil", "rint")
_MISSING = (
    "{} ** 2", "np.sqrt({})", "np.abs({})", "np.sum({})", "np.mean({})", "np.log({})", "np.exp({})",
    "2 * {}", "{} / 2", "100 * {}", "{} / 100", "1 - {}", "1 / {}", "{0} - np.mean({0})",
)  # fmt: skip
_RESHAPED = ("{}.T", "np.reshape({}, (-1, 1))", "np.ravel({})", "{}[0]", "np.array({})")


class Change(NamedTuple):
    size: int  # 1 for the commonest slips, up to 4
    kind: str
    span: Span  # the piece to show
    text: str  # the whole program, changed
    is_repeated: bool = False  # whether it is made outside `span` too


class _Swap(NamedTuple):
    size: int
    kind: str
    shown: Any
    span: Span
    new: str


@lru_cache(4)  # the grader lists them, and then searches them
def changes(program: Program, names: tuple[str, ...]) -> list[Change]:
    """Smallest first. `names` are the outside variables that the code may have meant."""
    functions = {node.name for node in program.nodes if isinstance(node, ast.FunctionDef)}
    variables = sorted({*names, *program.assigned} - functions - {"_"})
    swaps = [swap for node in program.nodes for swap in _swaps(program, node, variables)]
    swaps = [swap for swap in swaps if swap.shown not in program.handover]
    found = [_applied(program, [swap]) for swap in swaps]
    alike = defaultdict(list)  # a slip is often made everywhere that it can be
    for swap in swaps:
        alike[swap.kind, program.text[slice(*swap.span)], swap.new].append(swap)
    found += [_applied(program, group) for group in alike.values() if len(group) > 1]
    found += [*_renamings(program, names), *_shifts(program), *_moves(program), *_repeats(program)]
    unique = {change.text: change for change in sorted(found, reverse=True)}
    return sorted(change for change in unique.values() if change.text != program.text)


def values(program: Program) -> list[ast.expr]:
    """Each expression that stands for data."""
    called = {node.func for node in program.nodes if isinstance(node, ast.Call)}
    modules = set(filter(is_module, program.nodes))
    skipped: set[Any] = {node.value for node in program.nodes if isinstance(node, ast.Expr)}
    texts = [node for node in program.nodes if isinstance(node, ast.JoinedStr)]
    skipped |= called | modules | {inner for text in texts for inner in ast.walk(text)}
    last = program.tree.body[-1].value  # type: ignore[attr-defined]
    if not (isinstance(last, ast.Name) and last.id in program.assigned):
        skipped.discard(last)
    return [
        node
        for node in program.nodes
        if node not in skipped
        and not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        and (is_step(node) or isinstance(node, ast.Name | ast.Constant | ast.Attribute | ast.List))
    ]


def _applied(program: Program, swaps: list[_Swap]) -> Change:
    text = program.text
    if len(swaps) == 1:  # nearly all of them
        size, kind, piece, (start, end), new = swaps[0]
        return Change(size, kind, program.span(piece), text[:start] + new + text[end:])
    for swap in sorted(swaps, key=lambda swap: swap.span, reverse=True):
        text = text[: swap.span[0]] + swap.new + text[swap.span[1] :]
    first = min(swaps, key=lambda swap: swap.span)
    shown = [program.span(first.shown)]
    if first.kind in ("sign", "swapped", "position"):  # no one of these is the slip by itself
        shown += [program.span(swap.shown) for swap in swaps]
    span = covering(program, shown)
    is_repeated = not all(holds(span, swap.span) for swap in swaps)
    return Change(first.size, first.kind, span, text, is_repeated)


def covering(program: Program, spans: list[Span]) -> Span:
    """The smallest expression that holds the first span, and as many of the others as any does."""
    if len(set(spans)) == 1:
        return spans[0]

    def held(outer: Span) -> list[Span]:
        return [span for span in spans if holds(outer, span)]

    pieces = [spans[0], *map(program.span, values(program))]
    around = (piece for piece in pieces if spans[0] in held(piece))
    return min(around, key=lambda piece: (-len(held(piece)), piece[1] - piece[0]))


def _swaps(program: Program, node: Any, variables: list[str]) -> Iterator[_Swap]:
    if isinstance(node, ast.Module):
        indexes = [
            program.span(one.slice) for one in program.nodes if isinstance(one, ast.Subscript)
        ]
        counts = [one for call in program.nodes if label(call) == "range" for one in call.args]
        for value in values(program):
            is_index = program.span(value) in indexes
            known = [name for name in variables if program.is_set(name, value)]
            for size, kind, new in _rewrites(program, value, known):
                if is_index and kind == "sign":  # counting from the end can hit by luck
                    continue
                size = 1 if kind == "number" and value in counts else size
                yield _Swap(size, kind, value, program.span(value), f"({new})")
    yield from _operator_swaps(program, node)
    if isinstance(node, ast.BinOp):
        yield from _brackets(program, node)
    if isinstance(node, ast.Call | ast.Attribute):
        word, end = label(node), program.span(getattr(node, "func", node))[1]
        related = {other for row in _RELATIVES if word in row.split() for other in row.split()}
        is_method = any(getattr(call, "func", None) is node for call in program.nodes)
        is_bare = isinstance(getattr(node, "func", None), ast.Name)
        for other in sorted(related - {word}) * (not is_method):
            new = f"np.{other}" if is_bare and other != "len" else other
            yield _Swap(1, "relative", node, (end - len(word), end), new)
    items = getattr(node, "elts", node.args if isinstance(node, ast.Call) else [])
    is_names = all(isinstance(getattr(one, "value", 0), str) for one in items)  # any order will do
    if is_names or not 2 <= len(items) < 6:
        return
    # In `a, b = 1, 2`, a wrong name further down is the likelier slip.
    pairs = [(one.targets[0], one.value) for one in program.nodes if isinstance(one, ast.Assign)]
    is_parallel = any(node in pair and isinstance(pair[1], ast.Tuple) for pair in pairs)
    for one, other in itertools.combinations(items, 2):
        (start, first_end), (second, end) = program.span(one), program.span(other)
        new = program.piece(other) + program.text[first_end:second] + program.piece(one)
        yield _Swap(3 if is_parallel else 1, "order", node, (start, end), new)


def _operator_swaps(program: Program, node: Any) -> Iterator[_Swap]:
    match node:
        case (
            ast.BinOp(left=left, right=right)
            | ast.Compare(left=left, comparators=[right])
            | ast.AugAssign(target=left, value=right)
            | ast.Assign(targets=[ast.Name() as left], value=right)
        ):
            start, end = program.span(left)[1], program.span(right)[0]
            symbol = program.text[start:end].strip("() \n\\")
            start = program.text.find(symbol, start)
            if symbol == "=" and isinstance(left, ast.Name) and program.origin(left) is None:
                return  # there is no old value to build on
            for other in _OPERATORS.get(symbol, "").split():
                is_sign = {symbol[0], other[0]} == {"+", "-"}
                kind = "sign" if is_sign else "comparison" if symbol[0] in "<>!" else "operator"
                kind = "update" if "=" in (symbol, other) else kind
                size = (
                    1 if is_sign or {symbol, other} & {"**", "@", "//", "<", ">", "&", "="} else 2
                )
                yield _Swap(size, kind, node, (start, start + len(symbol)), other)


def _brackets(program: Program, node: ast.BinOp) -> Iterator[_Swap]:
    """Put brackets round each run of terms, or take away a pair that is there."""
    span, text = program.span(node), program.text

    def terms(part: ast.expr) -> list[Span]:
        start, end = program.span(part)
        before, after = text[:start].rstrip(), text[end:].lstrip()
        if part is not node and before.endswith("(") and after.startswith(")"):
            return [(len(before) - 1, len(text) - len(after) + 1)]
        if isinstance(part, ast.UnaryOp):
            return [(start, end), *terms(part.operand)]
        return (
            terms(part.left) + terms(part.right) if isinstance(part, ast.BinOp) else [(start, end)]
        )

    found = terms(node)
    runs = [(one[0], other[1]) for one, other in itertools.combinations(found[:12], 2)]
    for start, end in runs:
        yield _Swap(1, "brackets", node, (start, end), f"({text[start:end]})")
    for (_, cut), (resume, _) in itertools.pairwise(found):  # both sides of a fraction
        if text[cut:resume].strip() == "/":
            new = f"({text[span[0] : cut]}) / ({text[resume : span[1]]})"
            yield _Swap(1, "brackets", node, span, new)
    for start, end in found:
        if text[start] == "(":
            yield _Swap(1, "brackets", node, (start, end), text[start + 1 : end - 1])


def _rewrites(program: Program, node: Any, variables: list[str]) -> Iterator[tuple[int, str, str]]:
    whole, inner = f"({program.piece(node)})", operands(node)
    parts = [f"({program.piece(one)})" for one in inner]

    def around(outer: Any, old: ast.expr, new: str) -> str:
        (start, end), (cut, resume) = program.span(outer), program.span(old)
        return f"({program.text[start:cut]}({new}){program.text[resume:end]})"

    if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Add | ast.Mult):
        yield (
            1,
            "reversed" if label(node) == "Sub" else "order",
            ast.unparse(ast.BinOp(node.right, node.op, node.left)),
        )
    if (
        isinstance(node, ast.BinOp | ast.UnaryOp | ast.Call | ast.Subscript)
        and label(node) != "array"
    ):
        kind = "rounding" if label(node) in _CUTTERS else "extra"
        kind = "sign" if isinstance(node, ast.UnaryOp) else kind
        for part in parts[: 2 if isinstance(node, ast.BinOp) else 1]:
            yield 2 if kind == "extra" and not isinstance(node, ast.Call) else 1, kind, part
        # Two steps in the wrong order, as in np.sum(x) ** 2 for np.sum(x**2).
        for step in filter(lambda one: isinstance(one, ast.BinOp | ast.Call), inner):
            for core in operands(step)[:2] * (ast.Call in (type(node), type(step))):
                yield 1, "nesting", around(step, core, around(node, step, program.piece(core)))
    if isinstance(node, ast.Call):
        for setting in _SETTINGS.get(label(node), "").split():
            name, _, value = setting.partition("=")
            kept = [one for one in node.keywords if one.arg != name]
            added = ast.keyword(name, ast.Name(value))
            kind = "whole" if name == "dtype" else "setting"
            yield (
                2 - (name == "dtype"),
                kind,
                ast.unparse(ast.Call(node.func, node.args, [*kept, added])),
            )
        for dropped in node.keywords:
            kept = [one for one in node.keywords if one is not dropped]
            yield 1, "setting", ast.unparse(ast.Call(node.func, node.args, kept))
        if isinstance(node.func, ast.Attribute) and node.args and not is_module(node.func):
            yield 1, "setting", ast.unparse(ast.Call(node.func, node.args[:-1], node.keywords))
    if isinstance(node, ast.Name):
        yield from ((2, "name", other) for other in variables if other != node.id)
    lengths = [f"len({one.arg})" for one in program.nodes if isinstance(one, ast.arg)][:1]
    read_first = sorted(variables, key=lambda name: name not in program.read)
    lengths = lengths or [f"len({name})" for name in read_first[:3]]
    if isinstance(node, ast.Name):
        loops = (one for one in program.nodes if isinstance(one, ast.For | ast.comprehension))
        if any(program.piece(loop.target) == node.id for loop in loops):
            yield from ((3, "item", f"{name}[{node.id}]") for name in read_first[:3])
        yield from ((2, "name", length) for length in lengths)
    if isinstance(node, ast.Constant):
        if isinstance(node.value, int | float) and not isinstance(node.value, bool):
            others = [node.value + 1, abs(node.value - 1), node.value * 10, node.value / 10, 0]
            yield from ((2, "number", str(other)) for other in [*others, *lengths])
            yield from ((3, "number", name) for name in variables)
            yield 2, "sign", f"-{whole}"
            yield from (
                (3, "missing", form.format(whole)) for form in _MISSING if "mean" not in form
            )
        return
    if isinstance(node, ast.Attribute):
        yield 1, "call", f"{whole}()"
    yield 2, "sign", f"-{whole}"
    if label(node) == "len" or whole == "(n)":
        yield from ((2, "count", f"{whole} {step}") for step in ("- 1", "- 2", "+ 1"))
    yield from ((3, "missing", form.format(whole)) for form in _MISSING)
    yield from ((3, "shape", form.format(whole)) for form in _RESHAPED)
    size = 2 if label(node) in ("sum", "mean") else 3  # an n is easily lost beside a sum
    yield from ((size, "missing", f"{whole} {op} {length}") for op in "/*" for length in lengths)
    numbers = sorted(word for word in program.features if word.replace(".", "").isdigit())[-6:]
    for other in [*variables, *numbers]:
        yield from ((4, "missing", f"{whole} {op} {other}") for op in "+-*/")


def _renamings(program: Program, names: Sequence[str]) -> Iterator[Change]:
    """Two names or numbers that have changed places, or several outside names taken for others."""
    atoms = [one for one in values(program) if isinstance(one, ast.Name | ast.Constant)]
    atoms = [one for one in atoms if one not in program.handover]
    uses = {node: program.piece(node) for node in sorted(atoms, key=program.span)}
    used = [word for word in dict.fromkeys(uses.values()) if word in program.read]
    numbers = [word for word in dict.fromkeys(uses.values()) if word[0].isdigit()]
    own = [node.arg for node in program.nodes if isinstance(node, ast.arg)]
    strays = [name for name in used if name not in program.assigned and name not in names]
    pairs = [*itertools.combinations(used[:6], 2), *itertools.combinations(numbers[-6:], 2)]
    plans = [("swapped", {a: b, b: a}) for a, b in pairs]
    for pair in itertools.combinations(strays[:3], 2):
        meant = itertools.permutations((own or names)[:6], 2)
        plans += [("name", dict(zip(pair, others, strict=True))) for others in meant]
    for kind, plan in plans:
        found = {node: plan[word] for node, word in uses.items() if word in plan}
        yield _applied(program, [_Swap(2, kind, n, program.span(n), found[n]) for n in found])


def _shifts(program: Program) -> Iterator[Change]:
    """Every position in one list counted from the wrong start."""
    places = defaultdict(list)
    for node in program.nodes:
        if isinstance(node, ast.Subscript):
            index = node.slice.elts[0] if getattr(node.slice, "elts", None) else node.slice  # type: ignore[attr-defined]
            if program.piece(index).removeprefix("-").isdigit():
                places[program.piece(node.value)].append((node, index))
    for group, step in itertools.product(places.values(), (1, -1, 2, -2)):
        new = ((node, index, str(int(program.piece(index)) + step)) for node, index in group)
        yield _applied(program, [_Swap(1, "position", n, program.span(i), to) for n, i, to in new])


def _moves(program: Program) -> Iterator[Change]:
    """Lines on the wrong side of a loop's edge."""
    for block in program.nodes:
        body = (
            block.body
            if isinstance(block, ast.stmt | ast.Module) and hasattr(block, "body")
            else []
        )
        for index, loop in enumerate(body):
            if not isinstance(loop, ast.For | ast.While | ast.If):
                continue
            before, inside, after = body[:index], loop.body, body[index + 1 :]
            plans = [
                (after[:n], before, inside + after[:n], after[n:]) for n in range(1, len(after))
            ]
            for n in range(1, len(inside)):
                plans.append((inside[n:], before, inside[:n], inside[n:] + after))
                plans.append((inside[:n], before + inside[:n], inside[n:], after))
            for n in range(len(before)):
                plans.append((before[n:], before[:n], before[n:] + inside, after))
            for moved, first, loop.body, last in plans:
                block.body = [*first, loop, *last]
                span = program.span(moved[0])[0], program.span(moved[-1])[1]
                yield Change(1, "indent", span, ast.unparse(program.tree))
            block.body, loop.body = body, inside


def _repeats(program: Program) -> Iterator[Change]:
    """A line that changes a variable once too often."""
    for node in program.nodes:
        if isinstance(node, ast.Assign | ast.AugAssign):
            target = getattr(node, "target", None) or node.targets[0]  # type: ignore[union-attr]
            if isinstance(target, ast.Name) and program.origin(target) is not None:
                yield _applied(program, [_Swap(1, "line", node, program.span(node), "pass")])


def fresh_starts(program: Program) -> Iterator[Change]:
    """A starting value for each variable that is built on before it is set."""
    scopes = [one for one in program.nodes if isinstance(one, ast.comprehension | ast.FunctionDef)]
    seen = {name for scope in scopes for name in assigned(scope)}
    seen |= {one.arg for one in program.nodes if isinstance(one, ast.arg)}
    for node in sorted(
        (one for one in program.nodes if isinstance(one, ast.Name)), key=program.span
    ):
        is_updated = any(_builds_on(one, node) for one in program.nodes)
        if node.id in program.assigned - seen and (is_updated or isinstance(node.ctx, ast.Load)):
            for start in ("0", "np.inf", "[]"):
                yield Change(1, "stale", program.span(node), f"{node.id} = {start}\n{program.text}")
        seen.add(node.id)


def _builds_on(statement: ast.AST, name: ast.Name) -> bool:
    if isinstance(statement, ast.Assign) and name in statement.targets:
        return name.id in read(statement.value)
    return isinstance(statement, ast.AugAssign) and statement.target is name
