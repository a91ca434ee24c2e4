"""The vocabulary that content is written in. docs/architecture.md shows each kind in use."""

from course_utils.checking.exercise import Edit, Exercise, Mistake
from course_utils.checking.expression import Expression
from course_utils.checking.function import Function
from course_utils.checking.milestone import Milestone
from course_utils.checking.question import Choice, Numeric, right, wrong
from course_utils.checking.value import Value

__all__ = [
    "Choice",
    "Edit",
    "Exercise",
    "Expression",
    "Function",
    "Milestone",
    "Mistake",
    "Numeric",
    "Value",
    "right",
    "wrong",
]
