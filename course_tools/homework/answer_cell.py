"""The text cell in which a student writes. Its label is in the text, which every editor keeps."""

import re

_MARK = re.compile(r"^@@ANSWER +(\w+) *$", re.MULTILINE)
_LABEL = re.compile(r"\*\*Your answer\*\* \(`(\w+)`\)")
_PROMPT = "Double-click here, and type in place of this line."


def expand(markdown: str) -> str:
    """Turn each `@@ANSWER name` of a homework's source into a cell of its own."""
    return _MARK.sub(lambda m: f"<!-- #region -->\n{holding(m[1])}\n<!-- #endregion -->", markdown)


def holding(name: str, text: str = f"*{_PROMPT}*") -> str:
    return f"**Your answer** (`{name}`)\n\n{text}"


def name_in(cell: str) -> str | None:
    found = _LABEL.search(cell)
    return found[1] if found else None


def typed_in(cell: str) -> str:
    return _LABEL.sub("", cell).replace(f"*{_PROMPT}*", "").replace(_PROMPT, "").strip()
