"""Put the instructor's decisions into the computed grades."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from course_tools.grading.intake.platforms import MOODLE
from course_tools.grading.intake.submission import LATE_FLAG
from course_tools.grading.marking import cells, lateness, rubric
from course_tools.grading.marking.store import Mark, Store, work_version
from course_tools.grading.scoring.grades import Grade, nothing_found
from course_tools.homework.folder import KeyedHomework

LATE, ADJUSTED = "Late", "Adjusted by your instructor"
TO_TOTAL = "To reach the total that your instructor set"
CHANGED = "The work has changed since it was marked."
_NOT_COUNTED = (
    "Your earlier marks are kept, but not counted. Go over them on the marking screen, or check "
    "them in marks.csv and clear this student's version."
)
_TO_SETTLE = "Settle it on the marking screen, or clear this student's version in marks.csv."
_OLD_WORKSHEET = (
    "This work seems newer than the worksheet, so it may be late. Download that again, and give it "
    "as --gradebook."
)


def marked(store: Store, homework: KeyedHomework, grades: Sequence[Grade]) -> list[Grade]:
    """Copies of the grades. Marks that name no version of the work are tied to the present one."""
    policy = lateness.late_policy(store.settings, homework.max_score)
    return [_marked(store, homework, policy, grade) for grade in grades]


def _marked(
    store: Store, homework: KeyedHomework, policy: lateness.LatePolicy, computed: Grade
) -> Grade:
    old = computed.submission
    submission = replace(old, problems=[*old.problems], flags=[*old.flags])
    grade = replace(computed, submission=submission, scores={**computed.scores})
    marks, version = store.marks(grade.student), work_version(submission)
    if marks.is_blank:
        marks.version = version
    elif not marks.version:
        marks.version, marks.total_saw = version, cells.automatic_points(computed)
    elif marks.version != version:
        submission.doubt(CHANGED)
        submission.flags.append(
            _NOT_COUNTED if cells.has_left_overs(marks, version) else _TO_SETTLE
        )
        marks = cells.given_on(marks, version)

    for question in homework.questions:
        mark, score = marks.questions.get(question.name, Mark()), grade.scores[question.name]
        if mark.is_given:
            reasons = [(item.text, item.points) for item in rubric.ticked(store, question, mark)]
            points = rubric.points_of(store, question, mark)
            score = replace(score, points=points, by_instructor=True, reasons=reasons)
            outdated = [nothing_found(work, question.name) for work in ("written answer", "plot")]
            submission.flags = [flag for flag in submission.flags if flag not in outdated]
        grade.scores[question.name] = replace(score, comment=mark.comment)
    grade.comment, grade.settled = marks.comment, marks.settled
    grade.total = cells.total_now(marks, homework, computed)

    late = policy.judge(submission, marks)
    grade.late_note = late.note
    if policy.points or marks.days_late is not None:  # so lateness needs no look
        submission.flags = [flag for flag in submission.flags if flag != LATE_FLAG]
    if grade.total is not None:
        grade.adjustments = [(TO_TOTAL, grade.total - grade.subtotal)]
        return grade
    if late.penalty and submission.platform == MOODLE and not submission.is_late:
        submission.flags.append(
            "Penalised, though Moodle does not say late. Is there an extension?"
        )
    if submission.is_newer_than_sheet and policy.points and marks.days_late is None:
        submission.hold(_OLD_WORKSHEET)
    if late.is_unknown:
        submission.doubt(lateness.UNTIMED)
    adjusted = min(max(grade.subtotal + (marks.adjustment or 0), 0), homework.max_score)
    changes = [
        (ADJUSTED, adjusted - grade.subtotal),
        (LATE, -min(late.penalty, adjusted)),
    ]
    grade.adjustments = [(reason, points) for reason, points in changes if round(points, 6)]
    return grade


def reminders(store: Store, homework: KeyedHomework, grades: Sequence[Grade]) -> list[str]:
    """What the instructor should know of the marked grades as a whole."""
    policy = lateness.late_policy(store.settings, homework.max_score)
    untyped = [one.submission for one in grades if store.marks(one.student).days_late is None]
    unexplained = sum(
        score.by_instructor
        and score.result is None
        and score.points != question.task.points
        and not (score.reasons or score.comment or grade.comment)
        for grade in grades
        for question in homework.questions
        for score in [grade.scores[question.name]]
    )
    note = f"Part marks with no ticked item or comment to tell the student why: {unexplained}."
    return policy.what_is_missing(untyped) + [note] * bool(unexplained) + _uneven_marks(grades)


def _uneven_marks(grades: Sequence[Grade]) -> list[str]:
    """Each member of a group has a copy of its work, and each copy is marked."""
    copies = defaultdict(list)
    for grade in grades:
        if grade.is_final and grade.submission.cells:
            copies[work_version(grade.submission)].append(grade)
    return [
        "The same notebook has different marks: "
        + "; ".join(f"{one.student} {one.subtotal:g}" for one in group)
        + "."
        for group in copies.values()
        if len({round(one.subtotal, 6) for one in group}) > 1
    ]
