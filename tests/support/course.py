"""The course's lessons and exercises, for tests to range over."""

import contextlib
import functools
import io
import types

import matplotlib
import matplotlib.pyplot as plt
import pytest

from course_utils import use_course_style
from course_utils.catalog import lessons
from course_utils.data import COURSE_ROOT
from course_utils.figures import group_thousands
from course_utils.tools import notebook_files

NOTEBOOKS = COURSE_ROOT / "notebooks"
LESSONS = {lesson.notebook[:2]: lesson for lesson in lessons()}
EXERCISES = [exercise for lesson in LESSONS.values() for exercise in lesson.exercises]
QUESTIONS = [question for lesson in LESSONS.values() for question in lesson.questions]

every_lesson = pytest.mark.parametrize("number", LESSONS)


def each(argument, items):
    return pytest.mark.parametrize(argument, items, ids=[item.name for item in items])


def learner_notebook(number):
    return notebook_files.read(NOTEBOOKS / f"{LESSONS[number].notebook}.ipynb")


def solved_notebook(number):
    return notebook_files.read(NOTEBOOKS / "solutions" / f"{LESSONS[number].notebook}.ipynb")


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def run_here(sources, variables=None):
    """Run cells in this process. Return their variables, their figures and what they printed."""
    matplotlib.use("Agg")
    figures, printed = [], io.StringIO()

    def keep_figure(alt):
        group_thousands(plt.gcf())
        figures.append(plt.gcf())
        plt.close()

    variables = {} if variables is None else variables
    with matplotlib.rc_context(), contextlib.redirect_stdout(printed):
        use_course_style()
        for source in sources:
            variables["show"] = keep_figure
            exec(source, variables)
    return types.SimpleNamespace(variables=variables, figures=figures, printed=printed.getvalue())


@functools.cache
def solved_run(number):
    cells = code_cells(solved_notebook(number))
    return run_here(cell.source for cell in cells if "%env" not in cell.source)


def defined(source):
    """The function that a learner gets by typing `source` in a cell."""
    variables = {}
    exec("import numpy as np, pandas as pd, statistics, warnings\n" + source, variables)
    return variables["f"]
