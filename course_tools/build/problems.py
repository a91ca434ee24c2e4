"""What is left dangling among the folders. It is all named at once, before anything is run."""

import re
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from course_tools.build.references import dangling
from course_tools.build.variants import variant_problems
from course_tools.homework.folder import load_folder
from course_tools.sections import headings
from course_utils.catalog import Lesson, lessons
from course_utils.data import SOURCE
from course_utils.explorers import explorer_names
from course_utils.learning.memory import skills_of


def problems(folders: list[Path]) -> Iterator[str]:
    by_folder = {lesson.folder: lesson for lesson in lessons()}
    for folder in folders:
        for path in sorted(folder.glob("*.md")):
            yield from dangling(path.read_text(encoding="utf-8-sig"), path)
        try:
            yield from _lesson(by_folder[folder]) if folder in by_folder else _homework(folder)
        except Exception as error:  # the author's own code, which can do anything
            frames = traceback.extract_tb(error.__traceback__)
            theirs = [f"{f.filename}, line {f.lineno}" for f in frames if str(SOURCE) in f.filename]
            yield f"{(theirs or [str(folder)])[-1]}: {type(error).__name__}: {error}"


def repeats() -> Iterator[str]:
    kinds = {
        "lessons have the number": [lesson.number for lesson in lessons()],
        "lessons have the name": [lesson.name for lesson in lessons()],
        "exercises or quizzes have the name": [
            name for lesson in lessons() for name in _called(lesson, "check|quiz")
        ],
    }
    for what, names in kinds.items():
        yield from (f"{n} {what} {name}." for name, n in Counter(names).items() if n > 1)


def _called(lesson: Lesson, functions: str) -> list[str]:
    return re.findall(rf'^(?:{functions})\("(?!practice"|review")(\w+)"', lesson.text, re.MULTILINE)


def _lesson(lesson: Lesson) -> Iterator[str]:
    page, called = lesson.folder / "lesson.md", _called(lesson, "check|quiz")
    listed = [item.name for item in lesson.items]
    for name in sorted(set(listed) - set(called)):
        yield f"{page}: no cell has a check or quiz for {name}, which is in ITEMS in exercises.py."
    for name in sorted(set(called) - set(listed)):
        yield f"{page}: {name} is not in ITEMS in exercises.py."
    if called != listed and set(called) == set(listed):
        yield f"{page}: ITEMS in exercises.py must list each item once, in this page's order."
    for name in set(_called(lesson, "explore")) - set(explorer_names()):
        yield f"{page}: there is no explorer {name}."
    if (plan := lesson.folder / "plan.md").exists():
        for heading in re.findall(r"(?m)^\| \d+ \| (.+?) \|", plan.read_text(encoding="utf-8-sig")):
            if heading not in ("Opening", *headings(lesson).values()):
                yield f"{plan}: the lesson has no section {heading!r}."
    for skill in skills_of(lesson):
        for name in set(skill.follows) - set(listed):
            yield f"{lesson.folder / 'practice.py'}: the lesson has no exercise {name}."
    for exercise in lesson.exercises:
        yield from (
            f"{lesson.folder / 'exercises.py'}: {one}" for one in variant_problems(exercise)
        )


def _homework(folder: Path) -> Iterator[str]:
    homework = load_folder(folder)
    for question in homework.questions:
        if not question.section.is_found:
            yield f"{folder / 'key.py'}: no lesson has the section {question.key.section!r}."
    yield from (f"{folder / 'key.py'}: {one}" for one in homework.variant_problems())
