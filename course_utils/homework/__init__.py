"""The vocabulary that a homework is written in. docs/own-homework.md shows it in use."""

from course_utils.homework.assignment import Homework
from course_utils.homework.key import KeyEntry, letter_key, writing_key
from course_utils.homework.tasks import Code, Letter, Number, Task, Writing

__all__ = [
    "Code",
    "Homework",
    "KeyEntry",
    "Letter",
    "Number",
    "Task",
    "Writing",
    "letter_key",
    "writing_key",
]
