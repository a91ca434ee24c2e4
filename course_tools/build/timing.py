"""How long a lesson takes, by the one rule that docs/teaching.md states."""

import re
from functools import cache

from course_tools.build.quoted import CLAIM, FIELD
from course_tools.build.slide_marks import BREAK, MARK
from course_tools.build.source import exercise_name, source_cells
from course_tools.sections import FORMERLY
from course_utils.catalog import Lesson, lessons

WORDS_A_MINUTE = 100
MINUTES = {"quiz": 1, "explore": 2, "exercise": 2, "line of answer": 1, "review": 2}


def opens_with_review(lesson: Lesson) -> bool:
    """The first lesson teaches the notebook, so the second has nothing to review."""
    return lesson in lessons()[2:]


@cache
def sections(lesson: Lesson) -> list[list[tuple[str, float]]]:
    """Each sitting's `##` sections, with their minutes. Optional ones are left out."""
    lines = {one.name: len(list(filter(None, one.code.splitlines()))) for one in lesson.exercises}
    heading, sittings = "Opening", []
    for part in MARK.sub("", lesson.text).split(BREAK):
        minutes = {heading: 0.0}
        for cell in source_cells(part):
            if cell.cell_type == "markdown" and cell.source.startswith("## "):
                heading = cell.source[3:].partition("\n")[0]
            is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
            is_left_out = is_folded or "solved-only" in cell.metadata.get("tags", [])
            if not heading.startswith("Optional") and not is_left_out:
                minutes[heading] = minutes.get(heading, 0) + _reading(cell.source)
                if name := exercise_name(cell):
                    minutes[heading] += MINUTES["exercise"]
                    minutes[heading] += MINUTES["line of answer"] * lines.get(name, 0)
        sittings.append(minutes)
    sittings[0]["Opening"] += MINUTES["review"] * opens_with_review(lesson)
    return [[pair for pair in minutes.items() if pair[1]] for minutes in sittings]


def sittings(lesson: Lesson) -> list[int]:
    """Each sitting's minutes, to the nearest five."""
    totals = (sum(minutes for _, minutes in sitting) for sitting in sections(lesson))
    return [max(5, 5 * round(total / 5)) for total in totals]


def stated_time(lesson: Lesson) -> str:
    *first, last = map(str, sittings(lesson))
    if not first:
        return f"About {last} minutes."
    count = {2: "Two", 3: "Three", 4: "Four"}.get(len(first) + 1, len(first) + 1)
    return f"{count} sittings, of about {', '.join(first)} and {last} minutes."


def _reading(source: str) -> float:
    shown = FIELD.sub("0", CLAIM.sub("", FORMERLY.sub("", source)))
    words = [word for word in shown.split() if any(map(str.isalnum, word))]
    calls = re.findall(r"^(quiz|explore)\(", shown, re.MULTILINE)
    return len(words) / WORDS_A_MINUTE + sum(MINUTES[call] for call in calls)
