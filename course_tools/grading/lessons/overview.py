"""The class's progress through a lesson, as a page and as a sheet."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from course_tools.grading.intake.submission import Submission
from course_tools.grading.lessons.steps import Step
from course_tools.grading.lessons.verdicts import FINISHED, NOT_JUDGED, NOT_YET, Verdict
from course_tools.grading.reports import pages, sheets
from course_utils.catalog import Lesson

_COUNTED_EARLIER = ("earlier_exercise", "carried_forward")  # this step is right, on a wrong one


@dataclass
class Progress:
    submission: Submission
    verdicts: dict[str, Verdict]  # by exercise

    @property
    def finished(self) -> int:
        return sum(verdict.state == FINISHED for verdict in self.verdicts.values())

    @property
    def notes(self) -> list[str]:
        by_cause = defaultdict(list)
        for name, verdict in self.verdicts.items():
            if verdict.state == NOT_JUDGED and verdict.detail:
                by_cause[verdict.detail].append(name)
        causes = [f"Not judged, as {why}: {', '.join(names)}." for why, names in by_cause.items()]
        return self.submission.problems + causes + self.submission.flags


class SharedMistake(NamedTuple):
    step: Step
    name: str  # empty for a wrong answer with no known cause
    advice: str  # the lesson's own words: a student's process supplies only the name
    students: list[str]


def commonest_mistakes(steps: Sequence[Step], everyone: Sequence[Progress]) -> list[SharedMistake]:
    found = []
    for step in steps:
        advice = {mistake.name: mistake.advice for mistake in step.exercise.mistakes}
        makers = defaultdict(list)
        for one in everyone:
            verdict = one.verdicts[step.name]
            if verdict.state == NOT_YET and verdict.detail not in _COUNTED_EARLIER:
                makers[verdict.detail].append(one.submission.student)
        found += [SharedMistake(step, name, advice.get(name, ""), makers[name]) for name in makers]
    return sorted(found, key=lambda mistake: (-len(mistake.students), not mistake.advice))


def progress_sheet(steps: Sequence[Step], everyone: Sequence[Progress]) -> bytes:
    rows = [["student", "finished", "exercises", *(step.name for step in steps), "notes"]]
    for one in everyone:
        cells = [
            f"{NOT_YET}: {verdict.detail}"
            if verdict.state == NOT_YET and verdict.detail
            else verdict.state
            for verdict in one.verdicts.values()
        ]
        notes = sheets.one_line(" ".join(one.notes))
        rows.append([one.submission.student, str(one.finished), str(len(steps)), *cells, notes])
    return sheets.csv_bytes(rows)


def progress_page(
    lesson: Lesson,
    steps: Sequence[Step],
    everyone: Sequence[Progress],
    fates: Sequence[tuple[str, str, str]],
    site: str | None,
) -> bytes:
    page = (
        pages.templates()
        .get_template("lesson.html")
        .render(
            lesson=lesson,
            steps=steps,
            everyone=everyone,
            counts={
                step.name: Counter(one.verdicts[step.name].state for one in everyone)
                for step in steps
            },
            mistakes=commonest_mistakes(steps, everyone),
            fates=fates,
            site=site,
        )
    )
    return page.encode(errors="replace")
