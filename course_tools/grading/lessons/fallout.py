"""Follow a statement that did not do its work to the later cells that needed it."""

import ast
from collections.abc import Collection, Sequence

from IPython.core.inputtransformer2 import TransformerManager

from course_utils.checking.diagnosis.program import assigned, read

Statements = dict[int, list[ast.stmt]]  # by the cell's number, as the runner counts them
_LIBRARIES = {"np", "pd", "plt"}


def statements_of(cells: Sequence[str]) -> Statements:
    """A cell with a syntax error has its lines that make sense alone."""
    found: Statements = {}
    for number, cell in enumerate(cells, start=1):
        lines = (f"{line} pass" if line.endswith(":") else line for line in cell.splitlines())
        found[number] = _parsed(cell) or [one for line in lines for one in _parsed(line)]
    return found


def blanks(statements: Statements) -> set[str]:
    """The steps that still hold a `...`."""
    return {
        f"cell {number}.{index}"
        for number, body in statements.items()
        for index, statement in enumerate(body)
        if any(getattr(node, "value", None) is ... for node in ast.walk(statement))
    }


def cells_reached(statements: Statements, steps: Collection[str]) -> dict[int, int]:
    """Each cell that reads what one of `steps` in an earlier cell was to make, and that cell."""
    spoiled: dict[str, int] = {}
    reached = {}
    for number, body in statements.items():
        for index, statement in enumerate(body):
            made, needed = set(assigned(statement)), set(read(statement))
            if isinstance(statement, ast.FunctionDef):
                made, needed = {statement.name}, needed - made
            origin = min((spoiled[name] for name in needed & spoiled.keys()), default=number)
            if origin < number:
                reached[number] = origin
            if f"cell {number}.{index}" in steps or f"cell {number}" in steps:
                spoiled |= dict.fromkeys(made | _altered(statement), origin)
            elif needed & spoiled.keys():
                spoiled |= dict.fromkeys(made, origin)
            else:
                spoiled = {name: cell for name, cell in spoiled.items() if name not in made}
    return reached


def _altered(statement: ast.stmt) -> set[str]:
    """As by `model.fit(X, y)` or `table["z"] = z`."""
    names: set[str] = set()
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(value=owner, ctx=ast.Store()) | ast.Expr(
                ast.Call(func=ast.Attribute(value=owner))
            ):
                names.update(read(owner))
    return names - _LIBRARIES


def _parsed(code: str) -> list[ast.stmt]:
    try:
        return ast.parse(TransformerManager().transform_cell(code)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError, RuntimeError):
        return []
