"""The few lines of code that make one answer, and what can be told without running them."""

import ast
import itertools
from collections import Counter
from collections.abc import Collection, Iterator, Set
from functools import cached_property, lru_cache
from typing import Any

Span = tuple[int, int]  # where a piece starts and ends in the text


class Program:
    """Statements, then one expression: the answer, which may be a function."""

    def __init__(self, text: str, shown: str | None = None) -> None:
        self.text, self.tree = text, ast.parse(text)
        self.shown = shown or text  # as the learner typed it, with each piece in the same place
        self._spans: dict[ast.AST, Span] = {}
        self.lines = text.split("\n")
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in self.lines)]

    def offset(self, line: int, column: int) -> int:
        """Python counts columns in bytes."""
        return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def span(self, node: Any) -> Span:
        if node not in self._spans:
            start = self.offset(node.lineno, node.col_offset)
            self._spans[node] = start, self.offset(node.end_lineno, node.end_col_offset)
        return self._spans[node]

    def piece(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    @cached_property
    def nodes(self) -> list[Any]:
        return list(ast.walk(self.tree))

    @cached_property
    def assigned(self) -> set[str]:
        return set(assigned(self.tree))

    @cached_property
    def read(self) -> set[str]:
        return set(read(self.tree))

    @property
    def outside(self) -> set[str]:
        return self.read - self.assigned

    @cached_property
    def leaves(self) -> list[ast.expr]:
        """What it starts from: each typed constant, and each use of an outside variable."""
        outside = self.outside
        return [
            node
            for node in self.nodes
            if isinstance(node, ast.Constant) or getattr(node, "id", None) in outside
        ]

    @cached_property
    def handover(self) -> list[Any]:
        """The last line's pieces, if it only lists variables that were set above."""
        nodes = [node for node in ast.walk(self.tree.body[-1]) if isinstance(node, ast.expr)]
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        is_plain = not any(is_step(node) or isinstance(node, ast.Lambda) for node in nodes)
        return nodes if is_plain and names and names <= self.assigned else []

    @property
    def is_a_choice(self) -> bool:
        """Whether it picks one of a few values, so that many a slip gives the same one."""
        return not self.features.keys().isdisjoint({"argmin", "argmax", "idxmin", "idxmax"})

    @cached_property
    def is_typed(self) -> bool:
        """Whether it only states its numbers, and shows no working."""
        calls = {label(node) for node in self.nodes if isinstance(node, ast.Call)}
        working = ast.BinOp | ast.Subscript | ast.Attribute | ast.For | ast.While | ast.Compare
        return calls <= {"array", "float"} and not any(
            isinstance(node, working) and label(node) != "array" for node in self.nodes
        )

    @cached_property
    def features(self) -> Counter[str]:
        """Its operations and numbers, how they nest, and which statements are in a loop."""
        found: Counter[str] = Counter()
        for node in self.nodes:
            if isinstance(node, ast.For | ast.While):
                found.update(f"loop {type(inner).__name__ == 'Return'}" for inner in node.body)
            elif name := label(node):
                found[name] += 1
                inside = (label(inner) for inner in operands(node) if is_step(inner))
                found.update(f"{name} of {inner}" for inner in inside)
        return found

    def result(self, part: int | None = None, stop_at: Collection[str] = ()) -> Any:
        """The expression that gives the answer, or one part of several, followed through names."""
        node: Any = self.tree.body[-1].value  # type: ignore[attr-defined]
        for _ in self.nodes:
            if isinstance(node, ast.Tuple | ast.List) and part is not None:
                node, part = node.elts[min(part, len(node.elts) - 1)] if node.elts else node, None
            elif isinstance(node, ast.Lambda):
                node = node.body
            elif getattr(node, "id", None) in stop_at:
                break
            elif isinstance(node, ast.Name) and (origin := self.origin(node)):
                node = origin
            else:
                break
        return node

    def is_set(self, name: str, node: ast.expr) -> bool:
        """Whether a name has its value by this point. The notebook holds only its last one."""
        start = self.span(node)[0]
        if name in self._definitions:
            return self._definitions[name][0][0] <= start
        return True

    def origin(self, name: ast.Name) -> ast.expr | None:
        """The expression that last gave this name its value, or that its function returns."""
        found, start = None, self.span(name)[0]
        for end, node in self._definitions.get(name.id, []):
            if end > start:
                continue
            if isinstance(node, ast.FunctionDef):
                returns = [one for one in ast.walk(node) if isinstance(one, ast.Return)]
                found = max(returns, key=self.span).value if returns else None
            else:
                found = node.value
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                if isinstance(target, ast.Tuple) and isinstance(found, ast.Tuple):
                    values = dict(zip(map(ast.unparse, target.elts), found.elts, strict=False))
                    found = values.get(name.id, found)
        return found

    @cached_property
    def _definitions(self) -> dict[str, list[tuple[int, Any]]]:
        found: dict[str, list[tuple[int, Any]]] = {}
        kinds = ast.FunctionDef | ast.Assign | ast.AugAssign
        for node in sorted((one for one in self.nodes if isinstance(one, kinds)), key=self.span):
            for name in [node.name] if isinstance(node, ast.FunctionDef) else assigned(node):
                found.setdefault(name, []).append((self.span(node)[1], node))
        return found


@lru_cache(256)
def parsed(text: str) -> Program:
    """For code that is met again and again, such as a worked answer or a handout's cell."""
    return Program(text)


def label(node: ast.AST) -> str:
    """What a node does, in a word. `np.mean(x)` and `x.mean()` are both "mean"."""
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.UnaryOp(op=op) | ast.BoolOp(op=op):
            return type(op).__name__
        case ast.Compare(ops=[comparison, *_]):
            return type(comparison).__name__
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) | ast.Attribute(attr=name):
            return name
        case ast.Constant(value=int() | float() as number):
            return repr(number).removesuffix(".0")
    return ""


def is_step(node: ast.AST) -> bool:
    """Whether an expression works something out."""
    if isinstance(node, ast.UnaryOp):
        return not isinstance(node.operand, ast.Constant)
    if isinstance(node, ast.Subscript):
        return isinstance(node.ctx, ast.Load)
    return isinstance(node, ast.BinOp | ast.Call | ast.Compare | ast.ListComp)


def operands(node: ast.AST) -> list[ast.expr]:
    """The values that an expression works on. A method's own object is one of them."""
    if isinstance(node, ast.Call):
        owner = node.func.value if isinstance(node.func, ast.Attribute) else None
        is_data = owner is not None and not is_module(owner)
        return [owner, *node.args] if owner and is_data else node.args
    return [inner for inner in ast.iter_child_nodes(node) if isinstance(inner, ast.expr)]


def is_module(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute):
        return is_module(node.value)
    return isinstance(node, ast.Name) and node.id in _MODULES


def assigned(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name) | ast.arg(name):
                yield name
            case ast.alias():
                yield node.asname or node.name.partition(".")[0]


def read(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Load()) | ast.AugAssign(target=ast.Name(id=name)):
                yield name


@lru_cache(2048)
def altered(statement: ast.stmt) -> Set[str]:
    """The names that it assigns, and those of the objects that it may alter."""
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    inner = {name for node in ast.walk(statement) for name in _own_names(node)}
    names = set(assigned(statement)) - inner
    for node in ast.walk(statement):
        match node:
            case (
                ast.Subscript(value=owner, ctx=ast.Store())
                | ast.Attribute(value=owner, ctx=ast.Store())
                | ast.Expr(ast.Call(func=ast.Attribute(value=owner)))
            ):
                names |= set(read(owner)) - {"np", "plt"}
            case ast.Expr(ast.Call(args=[ast.Name(id="ax"), *_])):  # a helper that draws
                names.add("ax")
    return names


def _own_names(node: ast.AST) -> list[str]:
    is_scope = isinstance(node, ast.comprehension | ast.arguments)
    return list(assigned(node)) if is_scope else []


def holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


_MODULES = ("np", "numpy", "math", "statistics", "pd", "sm", "smf", "sympy")
