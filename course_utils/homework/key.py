"""The private half of one question."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace

from course_utils.checking import Function, Mistake, Value


@dataclass(frozen=True)
class RubricItem:
    """One thing that a full answer does."""

    text: str
    points: float


@dataclass(frozen=True)
class KeyEntry:
    title: str
    lesson: str  # the lesson's name, such as "squared_loss", or its number
    section: str  # the heading to reread, or to reteach, when the question goes badly
    exercise: Function | Value  # its name is the task's
    rubric: Sequence[RubricItem] = ()

    def __post_init__(self) -> None:
        """A student may copy a number from a cell's output, so six digits of it are enough."""
        if isinstance(self.exercise, Value):
            object.__setattr__(self, "exercise", replace(self.exercise, digits=6))


def letter_key(name: str, right: str, why: str, **wrong: tuple[str, str]) -> Value:
    """The key to a Letter. `wrong` gives each other letter the name and advice of its mistake."""
    mistakes = [Mistake(*mistake, f'"{option}"') for option, mistake in wrong.items()]
    return Value(name=name, answer=f'{name} = "{right}"', why=why, mistakes=mistakes)


def writing_key(name: str, model: str, guide: str) -> Value:
    """The key to a Writing: a model answer, and the marking guide that the summary shows."""
    return Value(name=name, answer=f'{name} = r"""\n{textwrap.fill(model, 90)}\n"""', why=guide)
