"""The "Mistakes to expect" that end each lesson plan, written from the checker's own list."""

import re
from pathlib import Path

from course_utils.catalog import Lesson, lessons
from course_utils.data import COURSE_ROOT
from course_utils.tools import CourseError

HEADING = "## Mistakes to expect\n"


def update_plans(check: bool) -> None:
    for lesson in lessons():
        plan = COURSE_ROOT / "docs" / "teaching" / f"{lesson.notebook}.md"
        if not plan.exists():  # a new lesson may be built before its plan is written
            continue
        current = _with_current_mistakes(plan, lesson)
        if current != plan.read_text(encoding="utf-8"):
            if check:
                raise CourseError(f"{plan} lists outdated mistakes. Run: course build")
            plan.write_text(current, encoding="utf-8", newline="\n")


def _with_current_mistakes(plan: Path, lesson: Lesson) -> str:
    """Return the plan's text, with everything after the heading made anew."""
    lines = [
        plan.read_text(encoding="utf-8").partition(HEADING)[0] + HEADING,
        "`course build` writes this section from the checker's list. The second column is what the",
        "learner is told.",
    ]
    for exercise in lesson.exercises:
        lines += ["", f"### `{exercise.name}`", "", "| Mistake | Message |", "|---|---|"]
        for mistake in exercise.mistakes:
            advice = re.sub(r"([|$])", r"\\\1", mistake.advice)
            lines.append(f"| {mistake.name.replace('_', ' ')} | {advice} |")
    return "\n".join(lines) + "\n"
