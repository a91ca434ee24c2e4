"""The comments by which an author says what goes on a lesson's slides."""

import re

from course_utils.catalog import Lesson

BREAK = "@@BREAK"
MARK = re.compile(
    r"^<!-- (?P<kind>slide|also|reveal|notes)(?P<options>(?: (?:output|numbers|again))*)"
    r"(?:: (?P<title>.+?))? -->\n?",
    re.MULTILINE,
)


def slide_numbers(lesson: Lesson) -> dict[str, list[int]]:
    """The slides of each `##` section. The first is the title's, and a break has one too."""
    numbers, heading, count = {"Opening": [1]}, "Opening", 1
    for line in re.sub(r"(?ms)^```.*?^```", "", lesson.text).splitlines():
        if line.startswith("## "):
            heading = line[3:].strip()
        elif line == BREAK:
            count += 1
        elif (mark := MARK.match(line)) and mark["kind"] == "slide":
            count += 1
            numbers.setdefault(heading, []).append(count)
    return numbers
