"""One student's result."""

from dataclasses import dataclass, field

from course_tools.grading.intake.submission import Submission
from course_utils.checking.result import Result

GRADED, TO_MARK, NEEDS_REVIEW = "graded", "to mark", "needs review"


@dataclass
class Score:
    points: float | None  # None until the instructor gives a mark
    result: Result | None = None  # None where nothing was judged
    writing: str = ""
    by_instructor: bool = False
    answer: float | str | None = None  # the student's own number or letter


@dataclass
class Grade:
    submission: Submission
    scores: dict[str, Score]  # by question
    student_id: str | None = None
    cell_notes: list[str] = field(default_factory=list)
    shares_id_with: list[str] = field(default_factory=list)  # kept out of the student's feedback
    total: float | None = None  # the instructor's own, which also settles a review
    comment: str = ""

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
    def score(self) -> float | None:
        if self.total is not None:
            return self.total
        points = [score.points for score in self.scores.values() if score.points is not None]
        return sum(points) if points else None

    @property
    def status(self) -> str:
        if self.total is not None:
            return GRADED
        if self.submission.problems and not self._is_marked_by_hand:
            return NEEDS_REVIEW
        return TO_MARK if any(score.points is None for score in self.scores.values()) else GRADED

    @property
    def _is_marked_by_hand(self) -> bool:
        """Whether the instructor has marked each question that the grader could not judge."""
        scores = self.scores.values()
        return (
            not self.submission.is_in_doubt
            and any(score.by_instructor for score in scores)
            and all(score.points is not None or score.writing for score in scores)
        )

    @property
    def needs_review(self) -> bool:
        return self.status == NEEDS_REVIEW
