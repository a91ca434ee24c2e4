"""Run what the learner typed, and put whatever stops it into plain words."""

import ast
import re
import traceback
from importlib.util import find_spec
from typing import Any

from course_tools.site.browser import names
from course_tools.site.browser.variables import Cell, Variables, file_name
from course_utils.checking.errors import earlier_blank, explain_error
from course_utils.checking.observe import Outcome, describe
from course_utils.checking.result import Result, incorrect

_UNREADABLE = {
    r"indent|tabs": "The spaces at the start of a line are out of step. Lines inside a `def`, "
    "`for` or `if` begin with four more spaces than it does. Other lines begin with none.",
    r"never closed|unmatched|does not match": "The brackets do not pair up.",
    r"unterminated": "A quotation mark has no partner.",
    r"invalid (non-printable )?character": "One character is not Python's. Type `-`, `*`, `/`, "
    "`**` and straight quotation marks, as on the keyboard.",
    r"invalid decimal literal|forgot a comma": "Two things stand side by side. Write each "
    "multiplication with a `*`, and leave units out.",
    r"leading zeros": "Write a large number with no commas, such as `300000` or `300_000`.",
    r"expected ':'": "A line that begins with `def`, `for` or `if` must end with a colon.",
    r"'return' outside": "`return` belongs inside the function. Begin its line with four spaces.",
    r"": "Look for a missing bracket, comma or `*`, or for a sign such as `$` or `%`.",
}


def run_answer(cell: Cell, variables: Variables) -> Any:
    """Return the value of the cell's last line, which is usually its check's Result."""
    source = cell.typed or ""
    try:
        compile(source, file_name(source), "exec")
    except SyntaxError as error:
        return _unreadable(error)
    tree = ast.parse(source)
    if (obstacle := _obstacle(tree, ast.parse(cell.given), variables)) is not None:
        return obstacle
    try:
        return variables.run(source)
    except (Exception, SystemExit) as error:
        if library := variables.library_behind(error):
            return _lacking(library)
        blank = earlier_blank(tree, variables.values) if "ellipsis" in str(error) else None
        if blank is not None:
            return blank
        steps = traceback.extract_tb(error.__traceback__)
        lines = [
            f"Line {one.lineno}: {one.line}" for one in steps if one.filename == file_name(source)
        ]
        return explain_error(Outcome(error=describe(error), line="".join(lines[-1:])))


def _obstacle(tree: ast.Module, stub: ast.Module, variables: Variables) -> Result | None:
    """Found before the run, since a check would take it for a mistake in the learner's function."""
    wanted = set(names.assigned(stub)) & names.borrowed(tree.body[-1])
    for name in sorted(wanted - set(names.assigned(tree))):
        is_function = any(getattr(one, "name", None) == name for one in stub.body)
        start = f"def {name}(" if is_function else f"{name} = "
        advice = f"The check looks for `{name}`, so keep the line that begins `{start}`."
        return Result("not attempted", advice)
    for library in names.imported(tree):
        if library != "IPython" and find_spec(library) is None:
            return _lacking(library)
    for name in sorted(names.borrowed(tree) & variables.lost.keys()):
        if needed := variables.lost[name]:
            return _lacking(needed, name)
        advice = (
            f"This needs `{name}`, which comes from an earlier exercise. Finish that one first."
        )
        return Result("not attempted", advice)
    return None


def _lacking(library: str, name: str | None = None) -> Result:
    if library == "sympy":
        raise ModuleNotFoundError(name="sympy")  # the page fetches it, and asks again
    subject = f"`{name}` needs {library}" if name else f"This page has no `{library}`"
    advice = f"{subject}. Here you have numpy and SymPy. For more, press Download my notebook."
    return Result("not attempted", advice)


def _unreadable(error: SyntaxError) -> Result:
    advice = next(words for sign, words in _UNREADABLE.items() if re.search(sign, error.msg))
    line = (error.text or "").rstrip()
    shown = f"Line {error.lineno}: {line}\n" if line and not line.startswith("check(") else ""
    evidence = f"{shown}{type(error).__name__}: {error.msg}"
    return incorrect("syntax_error", f"Python cannot read this. {advice}", evidence)
