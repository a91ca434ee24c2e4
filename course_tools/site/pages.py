"""Write the web edition's pages as MyST: headings for Sphinx to index, and HTML between them."""

from collections.abc import Iterable

from course_tools.site import fragments
from course_tools.site.lesson import (
    Block,
    BuiltLesson,
    CodeCell,
    ExerciseCell,
    Explorer,
    Picture,
    Worked,
)
from course_tools.site.prose import Prose, split_prose
from course_tools.site.templating import fill
from course_utils.checking.question import Question


def home_page(lessons: list[BuiltLesson], references: list[str]) -> str:
    return fill("index.md", lessons=lessons, references=references)


def lesson_page(lesson: BuiltLesson) -> str:
    links = _raw(fill("lesson_links.html", name=lesson.name))
    return f"# {lesson.title}\n\n{links}{_myst(lesson.blocks)}"


def reference_page(markdown: str) -> str:
    return _myst(split_prose(markdown))


def _myst(blocks: Iterable[Block | Worked]) -> str:
    return "".join(
        f"{block.source}\n\n"
        if isinstance(block, Prose) and block.is_heading
        else _raw(_html(block))
        for block in blocks
    )


def _raw(markup: str) -> str:
    return f"~~~~~~~~{{raw}} html\n{markup}\n~~~~~~~~\n\n"


def _html(block: Block | Worked) -> str:
    match block:
        case Worked():
            solution = "".join(map(_html, block.blocks))
            return _box("worked", _folded("Show a worked solution", solution))
        case Prose():
            return block.html
        case CodeCell():
            figures = "".join(_figure(picture) for picture in block.pictures)
            code = fragments.code(block.source)
            code = _folded("Show the code", code) if block.is_folded else code
            return code + fragments.output(block.printed) + figures
        case Explorer():
            note = "<p><b>Explorer.</b> This is a picture. Its controls are in the notebook.</p>"
            return _box("explorer", note + _figure(block.picture))
        case Question():
            answer = _folded("Show the answer", fragments.explanation(block))
            return _box("quiz", f"<p><b>Quiz</b></p>{fragments.question(block)}{answer}")
        case ExerciseCell():
            hints = "".join(
                _folded(f"Hint {step}", fragments.paragraph(hint))
                for step, hint in enumerate(block.exercise.hints, start=1)
            )
            answer = _folded("Show the answer", fragments.answer(block.exercise))
            return _box("exercise", fragments.code(block.stub) + hints + answer)


def _figure(picture: Picture) -> str:
    caption = f"<figcaption>{picture.caption}</figcaption>" if picture.caption else ""
    link = f'<a href="{picture.path}" title="Full size">{fragments.image(picture)}</a>'
    return f'<figure class="course-figure">{link}{caption}</figure>'


def _folded(summary: str, markup: str) -> str:
    return f"<details><summary>{summary}</summary>{markup}</details>"


def _box(kind: str, markup: str) -> str:
    return f'<div class="course-box course-{kind}">{markup}</div>'
