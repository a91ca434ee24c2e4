"""The vocabulary that a homework is written in. docs/own-homework.md shows it in use."""

from course_utils.homework.assignment import Homework
from course_utils.homework.key import KeyEntry, RubricItem, letter_key, writing_key
from course_utils.homework.tasks import Code, Drawing, Letter, Number, Task, Writing

__all__ = [
    "Code",
    "Drawing",
    "Homework",
    "KeyEntry",
    "Letter",
    "Number",
    "RubricItem",
    "Task",
    "Writing",
    "letter_key",
    "writing_key",
]
