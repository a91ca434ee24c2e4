"""The HTML of the things that only a slide shows."""

from course_tools.site import fragments, values
from course_tools.site.lesson import CodeCell, ExerciseCell, Picture
from course_tools.site.prose import Prose
from course_utils.checking.exercise import Exercise


def spare(markup: str, kind: str = "") -> str:
    """Context that slides.js removes when the slide has no room for it."""
    return f'<div class="spare {kind}">{markup}</div>' if markup else ""


def figure(picture: Picture, caption: str = "") -> str:
    below = f"<figcaption>{caption}</figcaption>" if caption else ""
    return f"<figure>{fragments.image(picture, '../')}{below}</figure>"


def exercise(context: str, setting: list[Prose | CodeCell], task: ExerciseCell) -> str:
    given = ", ".join(f"`{line}`" for line in values.given(task.exercise))
    blanks = fragments.code(task.blanks)
    return (
        spare(context, "earlier")
        + "".join(map(_in_full, setting))
        + spare(given and fragments.paragraph(f"With {given}"), "given")
        + (blanks if task.is_function else spare(blanks, "blanks"))
    )


def answer(setting: list[Prose | CodeCell], task: ExerciseCell) -> str:
    pictures = [
        picture for code in setting if isinstance(code, CodeCell) for picture in code.pictures
    ]
    return spare("".join(map(figure, pictures))) + fragments.answer(task.exercise)


def coaching(exercise: Exercise) -> str:
    notes = [f"Hint {step}. {hint}" for step, hint in enumerate(exercise.hints, start=1)]
    notes += [f"The mistake `{slip.name}`. {slip.advice}" for slip in exercise.mistakes]
    return "".join(map(fragments.paragraph, notes))


def _in_full(block: Prose | CodeCell) -> str:
    if isinstance(block, Prose):
        return block.html
    shown = "".join(map(figure, block.pictures)) or fragments.code(block.source)
    return shown + fragments.output(block.printed)
