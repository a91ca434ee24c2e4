"""Turn one lesson's source into its learner notebook and its solved notebook."""

import copy
import json
import re
from pathlib import Path

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_utils.catalog import find_exercise
from course_utils.progress_log import OFF_SWITCH
from course_utils.tools import notebook_files

CHECK_LINE = re.compile(r'^check\("(\w+)", .*\)\Z', re.MULTILINE)
QUOTED_NUMBER = re.compile(r"<<(.+?)>>")
CLAIM = re.compile(r"\n*<!-- assert (.+?) -->")
MATHS = re.compile(r"\$\$.+?\$\$|(?<!\\)\$.+?(?<!\\)\$", re.DOTALL)

# No space after the #: left behind, it would be an IndentationError.
HELP = """\
# Stuck? Remove the # from one line below, then run this cell.
#hint("{name}")
#hint("{name}", 2)
#solution("{name}")"""
SOLVED_PREAMBLE = f"""\
# This is the solved copy. Running it leaves your progress alone.
%env {OFF_SWITCH}=off"""


def source_cells(path: Path) -> list[NotebookNode]:
    options = {"extension": ".md", "format_name": "markdown", "split_at_heading": True}
    return jupytext.reads(path.read_text(encoding="utf-8"), fmt=options).cells


def exercise_name(cell: NotebookNode) -> str | None:
    """An exercise is a code cell that ends with its check."""
    found = CHECK_LINE.search(cell.source) if cell.cell_type == "code" else None
    return found[1] if found else None


def build_lesson(path: Path) -> tuple[NotebookNode, NotebookNode]:
    """Return the learner notebook and the solved one."""
    cells = source_cells(path)
    solved = [_solve(cell) for cell in cells]
    probes = [_probe(cell) for cell in cells]
    preamble = new_code_cell(SOLVED_PREAMBLE)
    to_run = [probe or cell for probe, cell in zip(probes, solved, strict=True)]
    notebook_files.execute([preamble, *to_run])

    learner_cells, solved_cells = [], []
    for cell, solved_cell, probe in zip(cells, solved, probes, strict=True):
        if cell.cell_type == "markdown":
            prose = _fill_in(cell.source, probe) if probe else cell.source
            cell.source = solved_cell.source = protect_dollars(prose)
        if not cell.source:  # it held only claims
            continue
        tags = cell.metadata.get("tags", [])
        if "solved-only" not in tags:
            learner_cells.append(cell)
        if "learner-only" not in tags:
            solved_cells.append(solved_cell)
        if name := exercise_name(cell):
            learner_cells.append(new_code_cell(HELP.format(name=name)))
            why = re.sub(r"(`[^`]*`)|([$*])", _escape, find_exercise(name).why)
            reasoning = new_markdown_cell(protect_dollars(why), metadata={"tags": ["reasoning"]})
            solved_cells.append(reasoning)
    first_code = next(i for i, cell in enumerate(solved_cells) if cell.cell_type == "code")
    solved_cells.insert(first_code, preamble)
    _renumber(solved_cells)
    return notebook_files.stamped(learner_cells), notebook_files.stamped(solved_cells)


def protect_dollars(prose: str) -> str:
    """JupyterLab takes two escaped dollar signs for a formula, unless a tag separates them."""
    return prose.replace(r"\$", r"<span>\$</span>")


def answered(stub: str, code: str) -> str:
    """Put code in the place of a stub's blanks, and keep its last line, the check."""
    gap = "\n\n\n" if code.startswith("def ") else "\n\n"
    return code + gap + stub.splitlines()[-1]


def _escape(match: re.Match[str]) -> str:
    return match[1] or "\\" + match[2]


def _solve(cell: NotebookNode) -> NotebookNode:
    solved = copy.deepcopy(cell)
    if name := exercise_name(cell):
        solved.source = answered(cell.source, find_exercise(name).code)
    return solved


def _probe(cell: NotebookNode) -> NotebookNode | None:
    """A cell to run in the place of some prose, to test its claims and compute its numbers."""
    if cell.cell_type != "markdown":
        return None
    claims, numbers = CLAIM.findall(cell.source), QUOTED_NUMBER.findall(cell.source)
    if not claims and not numbers:
        return None
    fields = ", ".join(f"f'''{{{number}}}'''" for number in numbers)
    lines = [f"assert {claim}" for claim in claims]
    return new_code_cell("\n".join([*lines, f"print(__import__('json').dumps([{fields}]))"]))


def _fill_in(prose: str, probe: NotebookNode) -> str:
    values = iter(json.loads(probe.outputs[-1].text))
    prose = CLAIM.sub("", prose)
    formulas = [formula.span() for formula in MATHS.finditer(prose)]

    def typeset(field: re.Match[str]) -> str:
        if any(start < field.start() < end for start, end in formulas):
            return next(values).replace(",", "{,}")  # LaTeX puts a space after a bare comma
        return re.sub(r"^-", "−", next(values))

    return QUOTED_NUMBER.sub(typeset, prose).strip()


def _renumber(cells: list[NotebookNode]) -> None:
    for count, cell in enumerate((cell for cell in cells if cell.cell_type == "code"), start=1):
        for holder in (cell, *cell.outputs):
            if "execution_count" in holder:
                holder.execution_count = count
