"""An example's numbers, written once for the lesson's text, its cells and its checks."""

import textwrap
from functools import cached_property
from typing import Any, Self

import numpy as np


class Example(str):
    """Code that sets some variables. It serves as `given`, and its variables are attributes."""

    def __new__(cls, code: str) -> Self:
        return super().__new__(cls, textwrap.dedent(code).strip() + "\n")

    @cached_property
    def _variables(self) -> dict[str, Any]:
        variables: dict[str, Any] = {"np": np}
        exec(self, variables)
        return variables

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._variables:
            raise AttributeError(f"The example sets no variable {name!r}.")
        return self._variables[name]

    def rows(self, *columns: str, form: str = ",") -> str:
        """The body of a Markdown table. Each column is a variable or an expression."""
        values = [eval(column, dict(self._variables)) for column in columns]
        cells = (
            [
                value if isinstance(value, str) else f"{value:{form}}".replace("-", "−")
                for value in row
            ]
            for row in zip(*values, strict=True)
        )
        return "\n".join(f"| {' | '.join(row)} |" for row in cells)
