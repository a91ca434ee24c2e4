"""The vocabulary that content is written in. docs/adapting.md shows each kind in use."""

from course_utils.checking.example import Example
from course_utils.checking.exercise import Edit, Exercise, Mistake, Raises
from course_utils.checking.expression import Expression
from course_utils.checking.function import Function
from course_utils.checking.milestone import Milestone
from course_utils.checking.plot import Plot
from course_utils.checking.question import Choice, Numeric, right, wrong
from course_utils.checking.value import Value

__all__ = [
    "Choice",
    "Edit",
    "Example",
    "Exercise",
    "Expression",
    "Function",
    "Milestone",
    "Mistake",
    "Numeric",
    "Plot",
    "Raises",
    "Value",
    "right",
    "wrong",
]
