"""Compare the submissions with each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from course_tools.grading.scoring.grades import Grade
from course_tools.homework.folder import KeyedHomework
from course_utils.checking import Value
from course_utils.homework.student_id import tidy_id


def flag_shared_ids(grades: Sequence[Grade]) -> None:
    by_id = defaultdict(list)
    for grade in grades:
        by_id[grade.student_id].append(grade)
    for student_id, group in by_id.items():
        if student_id is None or len(group) == 1:
            continue
        uploads = {(one.submission.attachment, *(one.submission.cells or [])) for one in group}
        for grade in group:
            if len(uploads) == 1 and grade.submission.attachment:
                grade.submission.flags.append(f"One upload for a group of {len(group)}.")
            else:
                grade.submission.doubt("Another submission has the same student_id.")
                grade.shares_id_with = [other.student for other in group[:6] if other is not grade]


def flag_borrowed_numbers(homework: KeyedHomework, grades: Sequence[Grade]) -> None:
    """One number can match by chance, so it takes two."""
    places = {
        question.name: 6 if exercise.decimals is None else exercise.decimals
        for question in homework.questions
        if isinstance(exercise := question.key.exercise, Value)
    }

    def pairs(grade: Grade, are_right: bool) -> Iterator[object]:
        numbers = [
            (name, round(score.answer, places[name]))
            for name, score in grade.scores.items()
            if isinstance(score.answer, float) and bool(score.result) == are_right
        ]
        return combinations(numbers, 2)

    owners = {pair: grade.student for grade in grades for pair in pairs(grade, True)}
    for grade in grades:
        if owner := next(filter(None, map(owners.get, pairs(grade, False))), None):
            grade.submission.flags.append(f"Two wrong numbers match the right ones of {owner}.")


def flag_ids_of_others(
    grades: Sequence[Grade], rows: Sequence[Sequence[Sequence[str]]], header: Sequence[str]
) -> None:
    """If half the typed ids are in one column of their own gradebook rows, all should be."""
    # A group's upload may carry the id of any member.
    own_rows: dict[str, list[Sequence[str]]] = defaultdict(list)
    for grade, own in zip(grades, rows, strict=True):
        own_rows[grade.submission.attachment or grade.student] += own
    typed = [
        (grade, own_rows[grade.submission.attachment or grade.student])
        for grade, own in zip(grades, rows, strict=True)
        if own and grade.student_id
    ]

    def misfits(column: int) -> list[tuple[Grade, str]]:
        return [
            (grade, own[0][column].strip())
            for grade, own in typed
            if all(_bare(row[column]) != _bare(grade.student_id) for row in own)
        ]

    column = min(range(len(header)), key=lambda column: len(misfits(column)))
    if 2 * len(others := misfits(column)) <= len(typed):
        for grade, expected in others:
            if expected:
                grade.submission.hold(
                    f"The student_id {str(grade.student_id)[:60]} is not this student's "
                    f"{header[column].strip()} in the gradebook, {expected}."
                )


def _bare(student_id: str | None) -> str:
    """An email address stands for its user name, and spreadsheets drop leading zeros."""
    return (tidy_id(student_id) or "").partition("@")[0].removesuffix(".0").lstrip("0")
