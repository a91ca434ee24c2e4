"""One student's result."""

from dataclasses import dataclass, field

from course_tools.grading.intake.submission import Submission
from course_utils.checking.result import Result

GRADED, HELD, TO_MARK, NEEDS_REVIEW = "graded", "held", "to mark", "needs review"


def nothing_found(work: str, question: str) -> str:
    return f"No {work} was found for {question}: scored 0."


@dataclass
class Score:
    points: float | None  # None until the instructor gives a mark
    result: Result | None = None  # None where nothing was judged
    writing: str = ""
    is_typed: bool = False  # the writing was read from the notebook's text, so no code made it
    by_instructor: bool = False
    answer: float | str | None = None  # the student's own number or letter
    figure: bytes | None = None  # a PNG, for the instructor to mark
    remark: str = ""  # where the figure was found, and its labels that may be unreadable
    caveat: str = ""  # why the figure may be unfinished
    reasons: list[tuple[str, float]] = field(default_factory=list)  # ticked items, and their cost
    comment: str = ""

    @property
    def has_work_to_mark(self) -> bool:
        return bool(self.writing or self.figure)


@dataclass
class Grade:
    submission: Submission
    scores: dict[str, Score]  # by question
    student_id: str | None = None
    cell_notes: list[str] = field(default_factory=list)
    shares_id_with: list[str] = field(default_factory=list)  # kept out of the student's feedback
    total: float | None = None  # the instructor's own, which also settles a review
    comment: str = ""
    settled: list[str] | None = None  # the notes that the instructor has dealt with
    adjustments: list[tuple[str, float]] = field(default_factory=list)  # each reason, and points
    late_note: str = ""

    @property
    def student(self) -> str:
        return self.submission.student

    @property
    def notes(self) -> list[str]:
        shared = f"The same id: {', '.join(self.shares_id_with)}."
        return (
            self.submission.problems + [shared] * bool(self.shares_id_with) + self.submission.flags
        )

    @property
    def subtotal(self) -> float:
        return sum(score.points or 0 for score in self.scores.values())

    @property
    def score(self) -> float | None:
        if self.total is not None:
            return self.total
        is_blank = all(score.points is None for score in self.scores.values())
        if is_blank and not self.adjustments and self.needs_review:
            return None
        return round(self.subtotal + sum(points for _, points in self.adjustments), 6)

    @property
    def status(self) -> str:
        if self.total is not None:
            return GRADED
        if self.submission.problems and not (self._is_settled or self._is_marked_by_hand):
            return NEEDS_REVIEW
        blanks = [score for score in self.scores.values() if score.points is None]
        is_waiting = any(score.has_work_to_mark or not self._is_settled for score in blanks)
        is_held = any(flag not in (self.settled or []) for flag in self.submission.holds)
        return TO_MARK if is_waiting else HELD if is_held else GRADED

    @property
    def needs_review(self) -> bool:
        return self.status == NEEDS_REVIEW

    @property
    def is_final(self) -> bool:
        """Whether the score may go to the gradebook and the student."""
        return self.status == GRADED

    @property
    def needs_a_look(self) -> bool:
        if self.total is not None:
            return False
        seen = [*(self.settled or []), *([] if self.needs_review else self.submission.problems)]
        return any(note not in seen for note in self.notes)

    @property
    def _is_settled(self) -> bool:
        """A cause that has arisen since opens the review again."""
        return self.settled is not None and set(self.submission.problems) <= set(self.settled)

    @property
    def _is_marked_by_hand(self) -> bool:
        """Whether the instructor has marked each question that the grader could not judge."""
        scores = self.scores.values()
        return (
            not self.submission.is_in_doubt
            and any(score.by_instructor for score in scores)
            and all(score.points is not None or score.has_work_to_mark for score in scores)
        )
