"""Which variables and libraries a piece of code uses."""

import ast
from collections.abc import Iterator

_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def assigned(node: ast.AST) -> Iterator[str]:
    """The names that it gives a value in the notebook, and not inside a function."""
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            yield node.name
        case ast.alias():
            yield node.asname or node.name.partition(".")[0]
        case ast.Name(ctx=ast.Store()):
            yield node.id
        case _ if not isinstance(node, _SCOPES):
            for child in ast.iter_child_nodes(node):
                yield from assigned(child)


def altered(tree: ast.AST) -> Iterator[str]:
    """The names of the objects that it may change, as `a[0] = 1` and `a.append(1)` do."""
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()) | ast.Expr(
                ast.Call(func=ast.Attribute(value=ast.Name(id=name)))
            ):
                yield name


def borrowed(tree: ast.AST) -> set[str]:
    """The names that it reads and never sets."""
    read, own = set[str](), set[str]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else own).add(node.id)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.alias | ast.FunctionDef):
            own.update(assigned(node))
    return read - own


def has_blank(tree: ast.AST) -> bool:
    return any(isinstance(node, ast.Constant) and node.value is ... for node in ast.walk(tree))


def imported(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]
