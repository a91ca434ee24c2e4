"""The public half of a homework: each student's data, and the self-check."""

import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.catalog import UnknownName
from course_utils.display import ORANGE, as_html, panel, publish
from course_utils.homework.student_id import seeded, tidy_id
from course_utils.homework.tasks import Task

_ASK_FOR_ID = (
    "Type your student id between the quotes in the first code cell, `student_id`. "
    "Then run the notebook again from there."
)
_ROWS_SHOWN = 8


@dataclass(frozen=True, kw_only=True)
class Homework:
    name: str
    title: str
    tasks: Sequence[Task]
    draw: Callable[[np.random.RandomState], dict[str, Any]]  # one student's data, by name

    def data(self, student_id: object) -> dict[str, Any] | None:
        tidy = tidy_id(student_id)
        return None if tidy is None else self.draw(seeded(self.name, tidy))

    def load(self, student_id: object, *names: str) -> Any:
        """Show and return the named parts of a student's data. With no id, each is `...`."""
        data = self.data(student_id)
        if data is None:
            _tell("○ No data yet.", _ASK_FOR_ID, ORANGE)
            values = (...,) * len(names)
        else:
            _show({name: data[name] for name in names})
            values = tuple(data[name] for name in names)
        return values if len(names) > 1 else values[0]

    def check(self, name: str, answer: Any) -> None:
        """Say whether an answer has the right form. This gives no marks."""
        tasks = {task.name: task for task in self.tasks}
        if name not in tasks:
            raise UnknownName("question", name, tasks)
        problem = tasks[name].problem(answer)
        if problem is not None:
            publish(repr(problem), problem._repr_html_())
        elif warning := tasks[name].warning(answer):
            _tell("● Answered.", warning, ORANGE)
        else:
            _tell("● Answered.", tasks[name].passed)

    def check_all(self, notebook: Mapping[str, Any]) -> None:
        """List what is missing or malformed among a notebook's variables."""
        lines = [] if tidy_id(notebook.get("student_id")) else [_ASK_FOR_ID]
        for task in self.tasks:
            problem = task.problem(notebook.get(task.name))
            if task.name not in notebook:
                lines.append(f"`{task.name}` is not defined. Run its cell, and keep the name.")
            elif problem is not None and problem.status == "not attempted":
                lines.append(f"`{task.name}` is not attempted.")
            elif problem is not None:
                lines.append(f"`{task.name}`: {problem.advice}")
        if lines:
            _tell("○ Still to do.", "\n" + "\n".join(lines), ORANGE)
        else:
            closing = "That does not mean that they are right. Save the notebook and hand it in."
            _tell(f"● All {len(self.tasks)} questions are answered.", closing)


def _tell(heading: str, text: str, *colour: str) -> None:
    publish(f"{heading} {text}", panel(f"<b>{heading}</b> {as_html(text)}", *colour))


def _show(data: dict[str, Any]) -> None:
    lines, rows = [], []
    for name, value in data.items():
        entries = np.atleast_1d(value)
        cells = [str(entry) for entry in entries[:_ROWS_SHOWN].tolist()]
        if len(entries) > _ROWS_SHOWN:
            cells.append(f"… {len(entries):,} in all")
        lines.append(f"{name}: {', '.join(cells)}")
        row = "".join(f"<td>{html.escape(cell)}</td>" for cell in cells)
        rows.append(f"<tr><th><code>{html.escape(name)}</code></th>{row}</tr>")
    table = f'<table style="margin:.3em 0 0;table-layout:auto">{"".join(rows)}</table>'
    publish("\n".join(["Your data.", *lines]), panel(f"<b>Your data.</b>{table}"))
