"""What the build writes round a lesson's own words: its number, time, stamp and way onward."""

import re
import textwrap

from course_tools.build import outline, timing
from course_tools.build.references import expand, link
from course_tools.build.slide_marks import BREAK, MARK
from course_tools.sections import FORMERLY
from course_tools.start.origins import STAMP
from course_utils.catalog import Lesson, lessons
from course_utils.editions import stamp_of
from course_utils.learning.memory import skills_of

BREAK_NOTE = """\
---

**This is the place for a break.** When you come back, click the next code cell and choose
**Run → Run All Above Selected Cell**."""
REVIEW = """\
<!-- #region tags=["learner-only"] -->
## Two-minute review

Run the next cell, and answer from memory in the cell below it.
<!-- #endregion -->

```python tags=["learner-only"]
from course_utils import review

review(before="{name}")
```

```python tags=["learner-only"]
review_answer = ...

check("review", review_answer)
```

"""
PRACTICE = """\
<!-- #region tags=["learner-only"] -->
## Practice

A skill counts as learned when you do it at the first try, unaided, on numbers that you have not
seen. Each run of the next cell gives a new problem. Come back to it on another day, too.
<!-- #endregion -->

```python tags=["learner-only"]
from course_utils import practice

practice("{name}")
```

```python tags=["learner-only"]
practice_answer = ...

check("practice", practice_answer)
```

```python tags=["learner-only"]
from course_utils import progress

progress()
```"""
STAMP_NOTE = "# This lets the checks tell you when your copy of the lesson is out of date."


def framed(lesson: Lesson) -> str:
    """The lesson's Markdown, with all that depends on its place in the course."""
    text = FORMERLY.sub("", expand(lesson.text, lesson.folder / "lesson.md"))
    text = MARK.sub("", text)
    text = f"# {lesson.number} · {lesson.title}\n" + text.partition("\n")[2]
    text = text.replace("@@TIME", timing.stated_time(lesson)).replace(BREAK, BREAK_NOTE)
    if "@@LESSONS" in text:
        text = text.replace("@@LESSONS", outline.lesson_table())
    if timing.opens_with_review(lesson):
        text = text.replace("\n## ", f"\n{REVIEW.format(name=lesson.name)}## ", 1)
    practice = [PRACTICE.format(name=lesson.name)] * bool(skills_of(lesson))
    return "\n\n".join([text.rstrip(), *practice, *_closing(lesson)]) + "\n"


def with_stamp(first_cell: str, lesson: Lesson) -> str:
    lines = [f'"{line}"' for line in re.findall(".{1,80}", stamp_of(lesson.items) or "-")]
    argument = (
        lines[0] if len(lines) == 1 else "\n" + textwrap.indent("\n".join(lines), "    ") + "\n"
    )
    return f"{first_cell}\n\n{STAMP_NOTE}\nfrom course_utils import edition\nedition({argument})"


def without_stamp(source: str) -> str:
    return STAMP.sub("", source)


def _closing(lesson: Lesson) -> list[str]:
    lines = [
        f"**Homework:** you are ready for [{name}](homework/{name}.ipynb)."
        for name in outline.homework_after(lesson)
    ]
    later = lessons()[lessons().index(lesson) + 1 :]
    onward = (
        f"**Next:** {link(later[0])}" if later else f"**Back to the map:** {link(lessons()[0])}"
    )
    return [*lines, onward]
