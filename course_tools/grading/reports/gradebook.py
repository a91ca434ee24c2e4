"""Fill in a copy of the gradebook sheet that Canvas or Moodle exports."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from course_tools import CourseError
from course_tools.grading.reports import sheets
from course_tools.grading.scoring.grades import TO_MARK, Grade
from course_utils.tables import Sheet, TableError, parse_number

FILE_NAME = "gradebook_import.csv"
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_PARTICIPANT = re.compile(r"\D+?(\d+)")  # "Participant 123", in any language


@dataclass
class Person:
    row: list[str]
    name: str
    platform_id: str
    logins: list[str]  # other cells that a file or folder may be named after


@dataclass
class Gradebook:
    sheet: Sheet
    people: list[Person]
    column: int
    out_of: str  # as the sheet writes it

    def fill(self, grades: Sequence[Grade], max_score: float) -> tuple[bytes, list[str]]:
        """Return the filled-in copy, and what the instructor should know before importing it."""
        matches, strangers = self._match(grades)
        out_of = _number(self.out_of) or max_score
        has_commas = self.sheet.delimiter != "," and "," in self.out_of
        absent, held_back, unmarked = [], [], []
        for person, grade in zip(self.people, matches, strict=True):
            if grade is None:
                absent.append(person.name)
            elif grade.needs_review or grade.score is None:
                held_back.append(grade.student)
            else:
                points = sheets.written(grade.score * out_of / max_score)
                person.row[self.column] = points.replace(".", ",") if has_commas else points
                unmarked += [grade.student] * (grade.status == TO_MARK)
        scaled = f", scaled from {max_score:g} points to its {out_of:g}" * (out_of != max_score)
        filled = len(self.people) - len(absent) - len(held_back)
        notes = [
            f"{FILE_NAME}: filled in {filled} of {len(self.people)} rows of "
            f'"{self.sheet.header[self.column]}"{scaled}.'
        ]
        if not filled:
            notes.append("There is nothing to import.")
        if unmarked:
            notes.append(f"Do not import it yet: writing is still to mark for {len(unmarked)}.")
        for heading, names in [
            ("On the gradebook sheet with no submission, so not filled in", absent),
            ("In need of review, so not filled in", held_back),
            ("Handed in, but matched to no one row of the gradebook sheet", strangers),
        ]:
            if names:
                notes.append(f"{heading}: {'; '.join(names)}.")
        return sheets.csv_bytes([self.sheet.header, *self.sheet.rows], self.sheet.delimiter), notes

    def _match(self, grades: Sequence[Grade]) -> tuple[list[Grade | None], list[str]]:
        by_id, by_login, by_name = defaultdict(set), defaultdict(set), defaultdict(set)
        for index, person in enumerate(self.people):
            by_id[person.platform_id].add(index)
            for spelling in _spellings(person.name):
                by_name[spelling].add(index)
            for login in person.logins:
                by_login[login.strip().casefold()].add(index)
                by_login[login.strip().casefold().partition("@")[0]].add(index)
        claims: list[list[Grade]] = [[] for _ in self.people]
        for grade in grades:
            platform_id = grade.submission.platform_id
            rows = by_id[platform_id] if platform_id else by_login[grade.student.casefold()]
            if not rows and not platform_id:
                rows = {row for spelling in _spellings(grade.student) for row in by_name[spelling]}
            if len(rows) == 1:
                claims[min(rows)].append(grade)
        matches = [claim[0] if len(claim) == 1 else None for claim in claims]
        matched = {grade.student for grade in matches if grade}
        return matches, [grade.student for grade in grades if grade.student not in matched]


def read_gradebook(path: Path, homework_name: str, column_name: str | None) -> Gradebook:
    sheet = sheets.read_under_header(path)
    names = [name.casefold() for name in sheet.header]
    chosen = None
    if column_name is not None:
        wanted = column_name.strip().casefold()
        found = [i for i, name in enumerate(names) if wanted in (name, _title(name))]
        chosen = _only(found, path, sheet.header, f'There is not exactly one "{column_name}"')
    # A translated Moodle worksheet can have a column ID too, but not of bare numbers.
    if "id" in names and any(_number(row[names.index("id")]) for row in sheet.rows):
        return _canvas(path, sheet, names, homework_name, chosen)
    for column in range(len(names)):
        rows = [row for row in sheet.rows if _PARTICIPANT.fullmatch(row[column].strip())]
        if 2 * len(rows) > len(sheet.rows) and (column == 0 or names[column] == "identifier"):
            return _moodle(path, sheet, rows, column, chosen)
    raise CourseError(
        f"{path} is neither Canvas's gradebook export, which has a column ID, nor Moodle's grading "
        'worksheet, whose first column holds identifiers such as "Participant 123".'
    )


def _canvas(
    path: Path, sheet: Sheet, names: list[str], homework_name: str, column: int | None
) -> Gradebook:
    if column is None:
        assignments = [i for i, name in enumerate(names) if _title(name)]
        # "hw1" finds "HW 1: lines" and "Homework 1", but not "HW 10".
        words = re.findall(r"[^\W\d_]+|\d+", homework_name.casefold())
        pattern = r"[\W_]*0*".join("(?:hw|homework)" if word == "hw" else word for word in words)
        named = [i for i in assignments if re.search(rf"\b{pattern}\b", _title(names[i]))]
        titles = [sheet.header[i] for i in assignments]
        column = _only(
            named, path, titles, f"Not exactly one column is named after {homework_name}"
        )
    id_column = names.index("id")
    name_columns = [
        i for i, name in enumerate(names) if name in ("student", "lastname", "firstname")
    ]
    login_columns = [i for i, name in enumerate(names) if name.endswith("id")]
    people, out_of = [], ""
    for row in sheet.rows:
        if platform_id := row[id_column].strip().removesuffix(".0"):
            name = ", ".join(row[i].strip() for i in name_columns) or platform_id
            people.append(Person(row, name, platform_id, [name, *(row[i] for i in login_columns)]))
        elif _number(row[column]):  # the row called Points Possible
            out_of = row[column]
    return Gradebook(sheet, people, column, out_of)


def _moodle(
    path: Path, sheet: Sheet, rows: list[list[str]], id_column: int, column: int | None
) -> Gradebook:
    """The headers are translated. In every language, the maximum stands right after the grade."""
    names = [name.casefold() for name in sheet.header]
    maxima = [
        i
        for i in range(1, len(names))
        if _number(rows[0][i]) and len({_number(row[i]) for row in rows}) == 1
    ]
    if column is None and "grade" in names:
        column = names.index("grade")
    if column is None:
        found = [i - 1 for i in maxima if i + 1 not in maxima]
        column = _only(found, path, sheet.header, "It is not clear which column holds the grade")
    maximum = names.index("maximum grade") if "maximum grade" in names else column + 1
    if maximum not in maxima:
        raise CourseError(
            f"{path} gives no maximum grade. Set the assignment's grade type to Point."
        )
    name_column = names.index("full name") if "full name" in names else id_column + 1
    people = []
    for row in rows:
        logins = [row[name_column], *(cell for cell in row if "@" in cell)]
        people.append(Person(row, row[name_column], re.sub(r"\D", "", row[id_column]), logins))
    return Gradebook(sheet, people, column, rows[0][maximum])


def _spellings(name: str) -> set[str]:
    """Without accents or separators, and with each word first: "One, Änn" meets "ann_one"."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    words = re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
    orders = [words[first:] + words[:first] for first in range(len(words))]
    return {"".join(order) for order in (*orders, sorted(words))} - {""}


def _only(columns: list[int], path: Path, choices: list[str], problem: str) -> int:
    if len(columns) != 1:
        listed = ", ".join(f'"{choice}"' for choice in choices) or "none"
        raise CourseError(f"{path}: {problem}. Choose with --column. The choices: {listed}.")
    return columns[0]


def _title(header: str) -> str:
    found = _ASSIGNMENT.fullmatch(header)
    return found[1] if found else ""


def _number(cell: str) -> float | None:
    try:
        return parse_number(cell)
    except TableError:
        return None
