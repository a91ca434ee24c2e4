"""How each kind of block looks on a slide, and in the speaker's notes."""

from collections.abc import Sequence
from typing import NamedTuple

from course_tools.site import fragments, live, values
from course_tools.site.lesson import Block, CodeCell, ExerciseCell, Explorer, Picture
from course_tools.site.prose import Prose
from course_utils.checking.question import Question
from course_utils.explorers import find_explorer


class Shown(NamedTuple):
    body: str
    kind: str = ""
    answer: str = ""
    notes: str = ""


def shown(block: Block, options: Sequence[str]) -> Shown:
    match block:
        case Prose():
            return Shown(block.html)
        case CodeCell(pictures=[_, *_]):
            printed = fragments.output(block.printed) * ("output" in options)
            return Shown("".join(map(_figure, block.pictures)) + printed)
        case CodeCell() if block.is_folded or "output" in options:
            return Shown(fragments.output(block.printed))
        case CodeCell():
            return Shown(fragments.code(block.source) + later(fragments.output(block.printed)))
        case Question():
            asked = live.quiz(block, fragments.question(block))
            return Shown(asked, "quiz", fragments.explanation(block))
        case ExerciseCell():
            return _exercise(block, options)
        case Explorer():
            return _explorer(block)


def later(markup: str) -> str:
    """This waits for a key press."""
    return f'<div class="fragment">{markup}</div>' if markup else ""


def notes(block: Block) -> str:
    match block:
        case Prose():
            return block.html
        case Question():
            return fragments.paragraph(f"Only in the notebook: the quiz `{block.name}`.")
        case ExerciseCell():
            return fragments.paragraph(f"Only in the notebook: `{block.exercise.name}`.")
    return ""


def _exercise(cell: ExerciseCell, options: Sequence[str]) -> Shown:
    exercise = cell.exercise
    body = fragments.code(cell.blanks) if cell.is_function else ""
    if "numbers" in options:
        given = ", ".join(f"`{line}`" for line in values.given(exercise))
        body += fragments.paragraph(f"With {given}", "given")
    coaching = [f"Hint {step}. {hint}" for step, hint in enumerate(exercise.hints, start=1)]
    coaching += [f"The mistake `{slip.name}`. {slip.advice}" for slip in exercise.mistakes]
    answer = fragments.answer(exercise)
    return Shown(body, "exercise", answer, "".join(map(fragments.paragraph, coaching)))


def _explorer(block: Explorer) -> Shown:
    """Where nothing runs, the picture waits until the room has made its prediction."""
    picture, prediction = _figure(block.picture), find_explorer(block.name).prediction
    if prediction is None:
        return Shown(live.explorer(block.name, picture), "explorer")
    asked = live.explorer(block.name, fragments.question(prediction))
    return Shown(asked, "explorer", picture, fragments.explanation(prediction))


def _figure(picture: Picture) -> str:
    below = f"<figcaption>{picture.caption}</figcaption>" if picture.caption else ""
    return f"<figure>{fragments.image(picture, '../')}{below}</figure>"
