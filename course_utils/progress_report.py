"""`progress()`: what is done, and what comes next."""

from collections.abc import Sequence

from course_utils import progress_log
from course_utils.catalog import lessons
from course_utils.checking.exercise import Exercise
from course_utils.checking.question import Question
from course_utils.display import as_html, panel, publish


def progress() -> None:
    """Show the exercises and quiz questions answered correctly in this work folder."""
    if progress_log.is_off():
        note = "This copy keeps no progress. In your own copy, a table of the lessons appears here."
        publish(note, panel(note))
        return
    record = progress_log.read()

    def is_done(item: Exercise | Question) -> bool:
        return record.statuses.get(item.name) == "correct"

    def tally(items: Sequence[Exercise | Question]) -> str:
        return f"{sum(map(is_done, items))} of {len(items)}"

    rows, to_do = [("Lesson", "Exercises", "Quiz", "")], []
    for lesson in lessons():
        left = [item for item in lesson.items if not is_done(item)]
        title = f"{lesson.number} {lesson.title}"
        rows.append(
            (title, tally(lesson.exercises), tally(lesson.questions), "" if left else "✓ done")
        )
        to_do += [(lesson, item) for item in left]

    closing = "You have finished every lesson."
    if to_do:
        lesson, item = to_do[0]
        kind = "exercise" if isinstance(item, Exercise) else "quiz"
        closing = f"Next: the {kind} `{item.name}` in {lesson.notebook}.ipynb."
    if record.problem:
        closing += f"\n{record.problem}"
    text = "\n".join("{:<36}{:<11}{:<9}{}".format(*row).rstrip() for row in rows)
    publish(f"{text}\n{closing}", panel(_table(rows) + as_html(closing)))


def _table(rows: Sequence[Sequence[str]]) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        inner = (f'<{tag} style="text-align:left">{as_html(cell)}</{tag}>' for cell in cells)
        return f"<tr>{''.join(inner)}</tr>"

    body = "".join(line(row, "td") for row in rows[1:])
    return f'<table style="margin:0 0 .6em">{line(rows[0], "th")}{body}</table>'
