"""The verdict on one answer."""

from dataclasses import dataclass, field
from typing import Literal

from course_utils.display import (
    GREEN,
    GREY,
    ORANGE,
    as_html,
    code_block,
    notebook_shell,
    panel,
    publish,
)

Status = Literal["correct", "incorrect", "not attempted"]

_LOOKS = {
    "correct": ("✓ Correct.", GREEN),
    "incorrect": ("✗ Not yet.", ORANGE),
    "not attempted": ("○ Not attempted.", GREY),
}


@dataclass(repr=False)
class Result:
    status: Status
    advice: str = ""  # what went wrong and what to look at; never holds an input or an answer
    mistake: str | None = None
    evidence: str = ""  # the learner's own line, or one input with both results
    _shown_in_cell: int | None = field(default=None, init=False, compare=False)

    @property
    def message(self) -> str:
        return f"{self.advice}\n{self.evidence}".strip()

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.message}".strip()

    def _repr_html_(self) -> str:
        heading, colour = _LOOKS[self.status]
        evidence = code_block(self.evidence) if self.evidence else ""
        return panel(f"<b>{heading}</b> {as_html(self.advice)}{evidence}", colour)

    def show(self) -> None:
        publish(repr(self), self._repr_html_())

    def show_in_notebook(self) -> None:
        """Show the result once a cell, whether or not `check` is the cell's last line."""
        shell = notebook_shell()
        if shell is not None and self._shown_in_cell != shell.execution_count:
            self._shown_in_cell = shell.execution_count
            self.show()

    _ipython_display_ = show_in_notebook


def incorrect(mistake: str | None, advice: str, evidence: str = "") -> Result:
    return Result("incorrect", advice, mistake, evidence)


def not_attempted() -> Result:
    return Result("not attempted", "Replace each `...` with your answer, then run the cell again.")
