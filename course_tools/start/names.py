"""The variables that a cell makes and reads, to tell whether it still runs in another notebook."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from nbformat import NotebookNode

import course_utils


@dataclass
class Names:
    made: set[str] = field(default_factory=set)
    read: set[str] = field(default_factory=set)
    imports: dict[str, str] = field(default_factory=dict)  # the statement that gives each name


def names_in(cells: Iterable[NotebookNode]) -> Names:
    found = Names()
    for one in (_names(cell.source) for cell in cells if cell.cell_type == "code"):
        found.made |= one.made
        found.read |= one.read
        found.imports |= one.imports
    return found


@cache
def _names(source: str) -> Names:
    code = re.sub(r"(?m)^[%!].*", "", source)  # IPython's own commands
    try:
        with warnings.catch_warnings(action="ignore"):
            tree, table = ast.parse(code), symtable.symtable(code, "cell", "exec")
    except (SyntaxError, ValueError, RecursionError):
        return Names()
    made = {one.get_name() for one in table.get_symbols() if one.is_assigned() or one.is_imported()}
    return Names(made, set(_globals_read(table)) - made, dict(_imports(tree)))


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_global() and symbol.is_referenced():
            yield symbol.get_name()
    for child in table.get_children():
        yield from _globals_read(child)


def _imports(tree: ast.Module) -> Iterator[tuple[str, str]]:
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            start = f"from {module} import" if module else "import"
            for alias in node.names:
                if module != "course_utils" or alias.name in course_utils.__all__:
                    name = alias.asname or alias.name.partition(".")[0]
                    yield name, f"{start} {ast.unparse(alias)}"
