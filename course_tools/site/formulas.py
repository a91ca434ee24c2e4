"""Mark LaTeX up for MathJax, in pieces that can wrap: MathJax 3 never breaks a line itself."""

import html
import re

OPENING = r"\{|\(|\\left\b|\\begin\b"
CLOSING = r"\}|\)|\\right\b|\\end\b"


def inline_formula(latex: str) -> str:
    return f'<span class="math">\\({html.escape(latex)}\\)</span>'


def display_formula(latex: str) -> str:
    equations = [part for part in _split(latex, r"\\qquad") if part.strip()]
    spans = "".join(f"<span>{_wrappable(equation)}</span>" for equation in equations)
    return f'<div class="course-formula" tabindex="0">{spans}</div>'


def _wrappable(equation: str) -> str:
    first, *rest = _split(equation, r"\s=\s")
    pieces = [first, *(f"{{}}= {side}" for side in rest)]
    return "<wbr>".join(inline_formula(rf"\displaystyle {piece}") for piece in pieces)


def _split(latex: str, separator: str) -> list[str]:
    """Split wherever the separator stands outside every bracket and environment."""
    parts, start, depth = [], 0, 0
    for found in re.finditer(f"({OPENING})|({CLOSING})|{separator}", latex):
        if found[1] or found[2]:
            depth += 1 if found[1] else -1
        elif depth == 0:
            parts.append(latex[start : found.start()])
            start = found.end()
    return [*parts, latex[start:]]
