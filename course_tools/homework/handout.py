"""Turn a homework's source into the student's notebook and the solved one."""

import copy
import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_tools import CourseError, notebook_files
from course_tools.build.references import expand
from course_tools.build.source import answered, protect_dollars, source_cells
from course_tools.homework.folder import EXAMPLE_ID, KeyedHomework
from course_utils.homework.student_id import PLACEHOLDER

CHECK_LINE = re.compile(r'^homework\.check\("(\w+)", \1\)\Z', re.MULTILINE)

_ASK_FOR_ID = """\
**Type your student id between the quotes, and run the cell.** Your data are made from it, so your
numbers will differ from your classmates'."""
_SET_UP = "Run the next cell too. It sets up your data and the checks, and you need not read it."
_CLOSING = """\
## Before you hand in

The grader runs your notebook from the top, and finds each answer by its name. To see what it will
see, choose **Kernel → Restart Kernel and Run All Cells**, and read the list below. Then save, and
hand in this `.ipynb` file."""


def handout_cells(homework: KeyedHomework) -> list[NotebookNode]:
    """The public half is copied in, so that a private homework is still one file to hand out."""
    if not homework.source.is_file():
        raise CourseError(f"{homework.source} is missing.")
    cells = source_cells(
        expand(homework.source.read_text(encoding="utf-8-sig"), homework.source, "../")
    )
    found = [name for cell in cells if (name := question_name(cell))]
    names = [question.name for question in homework.questions]
    if found != names:
        raise CourseError(
            f'{homework.source} needs a cell that ends with homework.check("NAME", NAME) for each '
            f"of {names}, in that order. It has them for {found}."
        )
    _add_points_to_headings(homework, cells)
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = protect_dollars(cell.source)
    public_half = (homework.folder / "public.py").read_text(encoding="utf-8-sig").strip()
    opening = [
        new_markdown_cell(_ASK_FOR_ID),
        new_code_cell(f'student_id = "{PLACEHOLDER}"'),
        new_markdown_cell(_SET_UP),
        new_code_cell(public_half, metadata={"jupyter": {"source_hidden": True}}),
    ]
    closing = [new_markdown_cell(_CLOSING), new_code_cell("homework.check_all(globals())")]
    return [cells[0], *opening, *cells[1:], *closing]


def question_name(cell: NotebookNode) -> str | None:
    found = CHECK_LINE.search(cell.source) if cell.cell_type == "code" else None
    return found[1] if found else None


def filled_in(
    cells: list[NotebookNode], student_id: str, answers: dict[str, str]
) -> list[NotebookNode]:
    """A copy of the handout's cells with an id, and code in the place of the named stubs."""
    cells = copy.deepcopy(cells)
    for cell in cells:
        if (name := question_name(cell)) and name in answers:
            cell.source = answered(cell.source, answers[name])
        elif cell.source.startswith("student_id ="):
            cell.source = cell.source.replace(PLACEHOLDER, student_id)
    return cells


def model_answers(homework: KeyedHomework) -> dict[str, str]:
    return {question.name: question.key.exercise.code for question in homework.questions}


def build_homework(homework: KeyedHomework) -> tuple[NotebookNode, NotebookNode]:
    """Return the student's notebook and the solved one."""
    cells = handout_cells(homework)
    reasons = {question.name: question.key.exercise.why for question in homework.questions}
    solved = []
    for cell in filled_in(cells, EXAMPLE_ID, model_answers(homework)):
        solved.append(cell)
        if reason := reasons.get(question_name(cell) or ""):
            solved.append(new_markdown_cell(protect_dollars(reason.replace("$", r"\$"))))
    notebook_files.execute(solved)
    return notebook_files.stamped(cells), notebook_files.stamped(solved)


def _add_points_to_headings(homework: KeyedHomework, cells: list[NotebookNode]) -> None:
    points = {question.name: question.task.points for question in homework.questions}
    below = 0.0
    for cell in reversed(cells):
        below += points.get(question_name(cell) or "", 0)
        if below and cell.cell_type == "markdown" and cell.source.startswith("#"):
            heading, newline, rest = cell.source.partition("\n")
            cell.source = f"{heading} ({below:g} point{'s' * (below != 1)}){newline}{rest}"
            below = 0
