"""A lesson's page in the teaching guide: its plan, then the checker's own list of mistakes."""

import re

from course_tools.build.outline import table
from course_tools.build.references import expand
from course_tools.build.slide_marks import slide_numbers
from course_utils.catalog import Lesson


def plan_page(lesson: Lesson) -> str:
    path = lesson.folder / "plan.md"
    parts = [
        f"# Teaching {lesson.number} · {lesson.title}",
        "[Teaching guide](../teaching.md) · "
        f"[Solved notebook](../../notebooks/solutions/{lesson.notebook}.ipynb)",
    ]
    if path.exists():  # a new lesson may be built before its plan is written
        plan = expand(path.read_text(encoding="utf-8-sig"), path, "../../notebooks/").strip()
        parts.append(_with_slide_numbers(plan, lesson))
    parts.append("## Mistakes to expect")
    for exercise in lesson.exercises:
        rows = [
            [mistake.name.replace("_", " "), re.sub(r"([|$])", r"\\\1", mistake.advice)]
            for mistake in exercise.mistakes
        ]
        parts += [f"### `{exercise.name}`", table(["Mistake", "The learner is told"], rows)]
    return "\n\n".join(parts) + "\n"


def _with_slide_numbers(plan: str, lesson: Lesson) -> str:
    numbers = slide_numbers(lesson)

    def row(found: re.Match[str]) -> str:
        own = numbers.get(found[1], [])
        return f"{found[0]} {'–'.join(map(str, sorted({*own[:1], *own[-1:]})))} |"

    plan = re.sub(
        r"(?m)^(\| Minutes \| Section \|)(.*\n\|[^|]*\|[^|]*\|)", r"\1 Slides |\2---|", plan
    )
    return re.sub(r"(?m)^\| \d+ \| (.+?) \|", row, plan)
