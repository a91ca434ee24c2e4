"""Find the section that a homework's key points to, wherever it now stands."""

import json
import re
from functools import cache
from typing import NamedTuple

from course_utils.catalog import Lesson, lessons
from course_utils.data import SOURCE

# Under a heading, for each heading that it replaces.
FORMERLY = re.compile(r"\n*<!-- formerly: (.+?) -->")


class Section(NamedTuple):
    number: str  # the lesson's
    heading: str
    lesson: Lesson | None
    is_found: bool


@cache
def headings(lesson: Lesson) -> dict[str, str]:
    """Every heading of a lesson, present or former, and what it is called today."""
    prose = re.sub(r"(?ms)^```.*?^```", "", lesson.text)
    found: dict[str, str] = {}
    for heading, below in re.findall(r"(?ms)^#+ ([^\n]+)(.*?)(?=^#+ |\Z)", prose):
        found |= dict.fromkeys([heading.strip(), *FORMERLY.findall(below)], heading.strip())
    return found


def find_section(lesson: str, heading: str) -> Section:
    """`lesson` is a name or a number. The heading counts for more, because sections move."""
    # A number in a key dates from format 1, unless the heading says otherwise.
    released = json.loads((SOURCE / "released.json").read_text(encoding="utf-8"))["lessons"]
    named = [one for one in lessons() if one.name == released.get(lesson, lesson)]
    named += [one for one in lessons() if one.number == lesson]
    for one in [*named, *lessons()]:
        if heading in headings(one):
            return Section(one.number, headings(one)[heading], one, True)
    if named:
        return Section(named[0].number, heading, named[0], False)
    return Section(lesson, heading, None, False)
