"""Find an exercise or a quiz by name, loading lessons' content only as far as needed."""

import difflib
import importlib
import pkgutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from course_utils.checking.exercise import Exercise
from course_utils.checking.question import Question

Item = TypeVar("Item", Exercise, Question)
Items = Sequence[Exercise | Question]


@dataclass(frozen=True, kw_only=True)
class Lesson:
    notebook: str
    title: str
    items: Items  # in the order the learner meets them

    @property
    def exercises(self) -> list[Exercise]:
        return [item for item in self.items if isinstance(item, Exercise)]

    @property
    def questions(self) -> list[Question]:
        return [item for item in self.items if isinstance(item, Question)]


def lessons() -> Iterator[Lesson]:
    content = importlib.import_module("course_utils.content")
    for name in sorted(module.name for module in pkgutil.iter_modules(content.__path__)):
        if name.startswith("lesson_"):
            yield importlib.import_module(f"{content.__name__}.{name}").LESSON


def unknown_name(kind: str, name: object, known: Iterable[str]) -> ValueError:
    if not isinstance(name, str):
        return ValueError(f"The {kind}'s name comes first, and goes in quotes.")
    (nearest,) = difflib.get_close_matches(name.lower(), list(known), n=1, cutoff=0)
    return ValueError(f'There is no {kind} called "{name}". Did you mean "{nearest}"?')


def find_exercise(name: str) -> Exercise:
    return _find("exercise", name, (item for lesson in lessons() for item in lesson.exercises))


def find_question(name: str) -> Question:
    return _find("quiz", name, (item for lesson in lessons() for item in lesson.questions))


def _find(kind: str, name: str, items: Iterable[Item]) -> Item:
    known = []
    for item in items:
        if isinstance(name, str) and item.name == name:
            return item
        known.append(item.name)
    raise unknown_name(kind, name, known)
