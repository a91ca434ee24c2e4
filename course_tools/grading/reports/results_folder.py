"""Write the results so that an interrupted run leaves the earlier ones whole."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from course_tools import CourseError
from course_tools.grading.reports import pages, sheets
from course_tools.grading.scoring.grades import Grade
from course_tools.homework.folder import KeyedHomework

GRADES, SUMMARY, FEEDBACK = "grades.csv", "summary.html", "feedback"


def refuse_if_not_ours(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise CourseError(f"{out} is a file. --out names a folder.")
    if not _is_our_page(out / SUMMARY):
        for name in (GRADES, SUMMARY):
            if (out / name).exists() and b"max_score" not in _start(out / name):
                raise CourseError(f"{out / name} would be overwritten. Choose another --out.")


def check_same_class(out: Path, students: Iterable[str]) -> list[str]:
    """Refuse to drop most of the earlier students. Return a warning if a few are dropped."""
    try:
        earlier = [row[0] for row in sheets.read_under_header(out / GRADES).rows]
    except CourseError:  # there are no earlier results to lose
        return []
    present = set(map(sheets.as_saved, students))
    gone = [student for student in earlier if sheets.as_saved(student) not in present]
    if len(gone) > max(1, len(earlier) / 2):
        raise CourseError(
            f"{len(gone)} of the {len(earlier)} students in {out / GRADES} are not among these "
            "submissions, and would lose their grades and feedback. Put late work with the rest "
            "and grade the whole class, or choose another --out. To replace the earlier results "
            f"all the same, delete {GRADES} first."
        )
    return [f"Graded before, but not among these submissions: {'; '.join(gone)}."] if gone else []


def grades_sheet(homework: KeyedHomework, grades: Sequence[Grade]) -> bytes:
    names = [question.name for question in homework.questions]
    rows = [["student", "score", "max_score", "status", *names, "notes"]]
    for grade in grades:
        totals = map(sheets.written, (grade.score, homework.max_score))
        points = [sheets.written(grade.scores[name].points) for name in names]
        rows.append([grade.student, *totals, grade.status, *points, " ".join(grade.notes)])
    return sheets.csv_bytes(rows)


def publish(out: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write every file aside first. Only then does each one replace its earlier version."""
    (out / FEEDBACK).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=out) as folder:
        drafts = {}
        for number, (name, content) in enumerate(files):
            drafts[out / name] = Path(folder, str(number))
            drafts[out / name].write_bytes(content)
        # Before the moves: where letter case is ignored, an old name may be a new page's too.
        for page in (out / FEEDBACK).glob("*.html"):
            if page not in drafts and _is_our_page(page):
                page.unlink()
        for path, draft in drafts.items():
            try:
                draft.replace(path)
            except PermissionError as error:
                advice = "If it is open in a spreadsheet, close it and grade again."
                raise CourseError(f"{path} cannot be replaced. {advice}") from error


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(200)


def _is_our_page(path: Path) -> bool:
    return path.is_file() and pages.SIGNATURE.encode() in _start(path)
