"""marks.csv: the instructor's marks for written answers, overrides and comments.

The grader adds rows, and fills in the columns that are there for reading. It never changes or
drops a mark, a comment, or a column or row of the instructor's own.
"""

import difflib
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from course_tools import CourseError
from course_tools.grading.reports import sheets
from course_tools.grading.scoring.grades import Grade
from course_tools.homework.folder import KeyedHomework
from course_utils.homework import Writing
from course_utils.tables import TableError, parse_number

FILE_NAME = "marks.csv"
_LONGEST_CELL = 5000
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


class MarksSheet:
    def __init__(self, path: Path, homework: KeyedHomework) -> None:
        """Read the sheet if there is one, and refuse it if any mark is unclear."""
        _refuse_workbook_beside(path)
        self._path = path
        self._most = {question.name: question.task.points for question in homework.questions}
        self._written = [one.name for one in homework.questions if isinstance(one.task, Writing)]
        columns = ["student", *(f"{name}{end}" for name in self._written for end in (" text", ""))]
        columns += ["comment", *(name for name in self._most if name not in self._written)]
        columns += ["total", "version"]
        self._header: list[str] = []
        self._rows: list[list[str]] = []
        self._delimiter = ","
        if path.exists():
            sheet = sheets.read_under_header(path)
            self._header, self._rows, self._delimiter = sheet.header, sheet.rows, sheet.delimiter
        self._as_read = [list(row) for row in (self._header, *self._rows)]
        self._names = [name.casefold() for name in self._header]
        if path.exists():
            self._check_columns(homework.public.name, columns)
        self._most["total"] = homework.max_score
        known = {"", *(name.casefold() for name in columns)}
        missing = [name for name in self._most if name.casefold() not in self._names]
        for name in sorted(set(self._names) - known):
            for meant in difflib.get_close_matches(name, missing, n=1, cutoff=0.8):
                raise CourseError(f"{path} has a column {name}. Is that {meant}? Rename it.")
        for name in columns:
            if name.casefold() not in self._names:
                self._names.append(name.casefold())
                for row in (self._header, *self._rows):
                    row.append(name if row is self._header else "")
        for row in self._rows:
            self._marks(row)

    def apply(self, grades: Sequence[Grade]) -> list[str]:
        """Put the marks into the grades. Return a warning for each row that fits nobody."""
        rows = self._rows_by_student(grades)
        for grade in grades:
            if grade.student not in rows:
                self._rows.append([""] * len(self._header))
                self._rows[-1][self._column("student")] = grade.student
            self._apply_row(rows.pop(grade.student, self._rows[-1]), grade)
        return [
            f"{FILE_NAME} has marks for {student}, who is not among these submissions."
            for student, row in rows.items()
            if self._marks(row)
        ]

    def new_content(self) -> bytes | None:
        """None if the file needs no change."""
        rows = [self._header, *self._rows]
        return None if rows == self._as_read else sheets.csv_bytes(rows, self._delimiter)

    def _column(self, name: str) -> int:
        return self._names.index(name.casefold())

    def _check_columns(self, homework_name: str, columns: list[str]) -> None:
        if "student" not in self._names:
            raise CourseError(f"{self._path} has no column called student.")
        if not any(name.casefold() in self._names for name in self._most):
            raise CourseError(
                f"{self._path} has no column for a question of {homework_name}. "
                "Give each homework an --out folder of its own."
            )
        for name in columns:
            if self._names.count(name.casefold()) > 1:
                raise CourseError(f"{self._path} has two columns called {name}.")

    def _marks(self, row: list[str]) -> dict[str, float]:
        marks = {}
        for name, most in self._most.items():
            if cell := row[self._column(name)].strip():
                place = f"{self._path}, {row[self._column('student')]}, {name}"
                try:
                    marks[name] = parse_number(cell)
                except TableError as error:
                    raise CourseError(f"{place}: {error}") from error
                if "%" in cell or not 0 <= marks[name] <= most:
                    raise CourseError(f"{place}: give points from 0 to {most:g}, not {cell}.")
        return marks

    def _rows_by_student(self, grades: Sequence[Grade]) -> dict[str, list[str]]:
        exact = {grade.student for grade in grades}
        alike: dict[str, list[str]] = {}
        for student in exact:
            alike.setdefault(sheets.as_saved(student), []).append(student)
        rows: dict[str, list[str]] = {}
        for row in self._rows:
            typed = row[self._column("student")].strip()
            candidates = alike.get(sheets.as_saved(typed), [])
            student = candidates[0] if len(candidates) == 1 and typed not in exact else typed
            if student in rows and self._marks(row) and self._marks(rows[student]):
                raise CourseError(f"{self._path} has two rows of marks for {student}. Keep one.")
            if student not in rows or self._marks(row):
                rows[student] = row
        return rows

    def _apply_row(self, row: list[str], grade: Grade) -> None:
        marks = self._marks(row)
        submission, comment = grade.submission, row[self._column("comment")].strip()
        content = json.dumps([submission.cells, submission.prose, submission.sizes])
        version = f"v{hashlib.sha256(content.encode()).hexdigest()[:8]}"
        marked_version = row[self._column("version")].strip().lower()
        if marked_version != version:
            for name in self._written:
                writing = grade.scores[name].writing[:_LONGEST_CELL]
                row[self._column(f"{name} text")] = sheets.one_line(writing)
            if marked_version and (marks or comment):
                submission.doubt("The work has changed since it was marked.")
                submission.flags.append(
                    f"Your marks are kept in {FILE_NAME}, but not counted. Check them, then clear "
                    "this student's version there."
                )
                return
            row[self._column("version")] = version
        grade.total = marks.pop("total", None)
        grade.comment = comment
        for name, points in marks.items():
            grade.scores[name].points, grade.scores[name].by_instructor = points, True


def _refuse_workbook_beside(path: Path) -> None:
    for other in sorted(path.parent.glob("[Mm]arks.*")):
        if other.suffix.lower() in _WORKBOOKS:
            raise CourseError(
                f"{other} may hold marks, but only {FILE_NAME} is read. If it does, save it as CSV "
                f"over {path}. Then move {other.name} out of that folder, and grade again."
            )
