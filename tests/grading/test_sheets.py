"""The gradebook sheets of Canvas and Moodle."""

import csv
import io

import openpyxl
import pytest

from course_tools import CourseError
from course_tools.grading.intake.submission import Submission
from course_tools.grading.reports.gradebook import read_gradebook
from course_tools.grading.scoring.grades import Grade, Score
from tests.grading.support import grade, homework, read_rows, solved, write_zip

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,HW 10 (77),Homework 1: lines (55),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"One, Änn",101,007,ann,A,4.00,,80.00
"Two, Bob",102,008,bob,A,,,
"Three, Cy",103,009,cy,A,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Feedback comments
Participant 101,Änn One,ann@example.org,Submitted,,10.00,Yes,"Monday, 6 October 2025",
Participant 102,Bob Two,bob@example.org,Submitted,,10.00,Yes,"Monday, 6 October 2025",
Participant 103,Cy Three,cy@example.org,No submission,,10.00,Yes,-,
"""  # noqa: E501
GERMAN = """\
ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Bewertung kann geändert werden
Teilnehmer/in101;Änn One;ann@example.org;Abgegeben;;10,00;Ja
Teilnehmer/in102;Bob Two;bob@example.org;Abgegeben;;10,00;Ja
Teilnehmer/in103;Cy Three;cy@example.org;Keine Abgabe;;10,00;Ja
"""


def a_grade(student, platform_id=None, problems=()):
    """17 automatic points, and a written answer to mark."""
    scores = {one.name: Score(one.task.points) for one in homework("hw1").questions}
    scores |= {"in_hours": Score(0), "reply_to_manager": Score(None, writing="They cancel.")}
    return Grade(Submission(student, platform_id, cells=[], problems=[*problems]), scores)


def save(path, text, form):
    rows = list(csv.reader(io.StringIO(text)))
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        delimiter, encoding = form
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


FORMS = [(",", "utf-8"), (",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16"), "xlsx"]


def filled(path, grades, column=None):
    book = read_gradebook(path, "hw1", column)
    content, notes = book.fill(grades, 20)
    text = io.StringIO(content.decode("utf-8-sig"))
    return list(csv.reader(text, delimiter=book.sheet.delimiter)), " ".join(notes)


@pytest.mark.parametrize("form", FORMS, ids=str)
@pytest.mark.parametrize(
    ("text", "cell"), [(CANVAS, (3, 6)), (MOODLE, (1, 4))], ids=["canvas", "moodle"]
)
def test_only_the_grade_changes_and_mismatches_are_listed(tmp_path, text, cell, form):
    grades = [a_grade("ann_101", "101"), a_grade("bob_102", "102", ["?"]), a_grade("di_9", "9")]
    rows, notes = filled(save(tmp_path / "book.csv", text, form), grades)
    expected = list(csv.reader(io.StringIO(text)))
    expected[cell[0]][cell[1]] = "8.5"
    assert rows == expected
    assert "scaled from 20 points to its 10" in notes
    assert "Do not import it yet" in notes
    assert "Cy" in notes.partition("no submission")[2].partition(".")[0]
    assert "In need of review, so not filled in: bob_102." in notes
    assert notes.endswith("gradebook sheet: di_9.")


@pytest.mark.parametrize(
    "text",
    [CANVAS.replace(",102,", ",102.0,"), MOODLE.replace("10.00", "10", 1) + "Total,,,,,30,,,\n"],
    ids=["canvas", "moodle"],
)
def test_a_sheet_that_has_been_through_a_spreadsheet(tmp_path, text):
    rows, _ = filled(save(tmp_path / "book.csv", text, FORMS[0]), [a_grade("bob_102", "102")])
    assert ["Bob" in "".join(row) for row in rows if "8.5" in row] == [True]


def test_a_translated_worksheet(tmp_path):
    (tmp_path / "book.csv").write_text(GERMAN, encoding="utf-8")
    rows, _ = filled(tmp_path / "book.csv", [a_grade("bob_102", "102")])
    assert [row[4] for row in rows] == ["Bewertung", "", "8,5", ""]


@pytest.mark.parametrize(
    ("text", "cell"), [(CANVAS, (4, 6)), (MOODLE, (2, 4))], ids=["canvas", "moodle"]
)
def test_plain_files_match_by_login(tmp_path, text, cell):
    rows, _ = filled(save(tmp_path / "book.csv", text, FORMS[0]), [a_grade("Bob")])
    assert rows[cell[0]][cell[1]] == "8.5"


@pytest.mark.parametrize("student", ["Ann One", "one_ann", "ÄNN-ONE", "AnnOne"])
@pytest.mark.parametrize(
    ("text", "cell"), [(CANVAS, (3, 6)), (MOODLE, (1, 4))], ids=["canvas", "moodle"]
)
def test_plain_files_match_by_name_however_it_is_spelled(tmp_path, text, cell, student):
    rows, notes = filled(save(tmp_path / "book.csv", text, FORMS[0]), [a_grade(student)])
    assert rows[cell[0]][cell[1]] == "8.5"
    assert "filled in 1 of 3 rows" in notes


def test_a_name_that_fits_two_rows_fills_neither(tmp_path):
    path = save(tmp_path / "book.csv", CANVAS.replace("Two, Bob", "Ann, One"), FORMS[0])
    _, notes = filled(path, [a_grade("Ann One")])
    assert "filled in 0 of 3 rows" in notes
    assert "nothing to import" in notes


def test_an_unclear_column_is_not_guessed(tmp_path):
    path = save(tmp_path / "book.csv", CANVAS.replace("Homework 1: lines", "Lines"), FORMS[0])
    with pytest.raises(CourseError, match=r'--column. The choices: "HW 10 \(77\)", "Lines \(55\)"'):
        filled(path, [])
    assert filled(path, [a_grade("ann")], "lines")[0][3][6] == "8.5"
    with pytest.raises(CourseError, match="neither Canvas's"):
        filled(save(path, "name,mark\nann,1", FORMS[0]), [])


def test_from_a_canvas_download_to_its_import(tmp_path, capsys):
    download = write_zip(tmp_path / "in.zip", {"oneann_101_5_hw1.ipynb": solved("ann")})
    book = save(tmp_path / "book.csv", CANVAS, FORMS[0])
    results = grade(download, tmp_path / "out", "--gradebook", book)
    rows = read_rows(tmp_path / "out" / "gradebook_import.csv")
    assert [row["Homework 1: lines (55)"] for row in rows[2:]] == ["9", "", ""]
    for report in (capsys.readouterr().out, results.summary):
        assert "no submission, so not filled in: Two, Bob; Three, Cy." in report
