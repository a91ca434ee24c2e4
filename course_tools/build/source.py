"""Cut a notebook's Markdown source into cells, and recognise the exercises among them."""

import re

import jupytext
from nbformat import NotebookNode

CHECK_LINE = re.compile(r'^check\("(?!practice"|review")(\w+)", .*\)\Z', re.MULTILINE)


def source_cells(markdown: str) -> list[NotebookNode]:
    options = {"extension": ".md", "format_name": "markdown", "split_at_heading": True}
    return jupytext.reads(markdown, fmt=options).cells


def exercise_name(cell: NotebookNode) -> str | None:
    """An exercise is a code cell that ends with its check."""
    found = CHECK_LINE.search(cell.source) if cell.cell_type == "code" else None
    return found[1] if found else None


def answered(stub: str, code: str) -> str:
    """Put code in the place of a stub's blanks, and keep its last line, the check."""
    gap = "\n\n\n" if code.startswith("def ") else "\n\n"
    return code + gap + stub.splitlines()[-1]


def protect_dollars(prose: str) -> str:
    """JupyterLab takes two escaped dollar signs for a formula, unless a tag separates them."""
    return prose.replace(r"\$", r"<span>\$</span>")
