"""The instructor's marks sheet, and the gradebook sheets of Canvas and Moodle."""

import csv
import io

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from course_tools import CourseError
from course_tools.grading.intake.submission import Submission
from course_tools.grading.reports.gradebook import read_gradebook
from course_tools.grading.reports.marks import MarksSheet
from course_tools.grading.scoring.grades import Grade, Score
from tests.grading.support import grade, homework, read_rows, solved, write_files, write_zip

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


def marked(tmp_path, text, grades, form=FORMS[0]):
    sheet = MarksSheet(save(tmp_path / "marks.csv", text, form), homework("hw1"))
    return sheet, sheet.apply(grades)


def test_marks_are_kept_through_new_students(tmp_path):
    folder, out = tmp_path / "in", tmp_path / "out"
    grade(write_files(folder, {"ann.ipynb": solved("ann"), "bob.ipynb": b""}), out)
    ann, bob = read_rows(out / "marks.csv")
    assert ann["reply_to_manager text"].startswith("The misses can cancel")
    ann |= {"reply_to_manager": "1.5", "in_hours": "0", "comment": "Good.", "mine": "seen"}
    bob |= {"total": "12", "mine": ""}
    with (out / "marks.csv").open("w", newline="") as file:
        csv.writer(file).writerows([ann, ann.values(), bob.values()])
    typed = (out / "marks.csv").read_bytes()

    results = grade(folder, out)
    outcome = [(row["score"], row["status"]) for row in results.rows.values()]
    assert outcome == [("18.5", "graded"), ("12", "graded")]
    assert "From your instructor. Good." in results.feedback("ann")
    assert (out / "marks.csv").read_bytes() == typed

    write_files(folder, {"cy.ipynb": solved("cy")})
    assert grade(folder, out).rows["ann"]["score"] == "18.5"
    *kept, added = read_rows(out / "marks.csv")
    assert (kept, added["student"]) == ([ann, bob], "cy")


def type_in(path, **cells):
    (row,) = read_rows(path)
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([row, (row | cells).values()])


def test_marks_for_earlier_work_are_kept_but_not_counted(tmp_path, capsys):
    folder, out = tmp_path / "in", tmp_path / "out"
    options = ("--gradebook", save(tmp_path / "book.csv", MOODLE, FORMS[0]))
    grade(write_files(folder, {"ann.pdf": b"%PDF"}), out)
    type_in(out / "marks.csv", total="0")
    assert "Not marked yet" not in grade(folder, out).feedback("ann")

    write_files(folder, {"ann.ipynb": solved("ann")})
    row = grade(folder, out, *options).rows["ann"]
    assert (row["score"], row["status"]) == ("18", "needs review")
    assert "- ann: The work has changed since it was marked." in capsys.readouterr().out
    assert read_rows(out / "gradebook_import.csv")[0]["Grade"] == ""
    (marks,) = read_rows(out / "marks.csv")
    assert marks["total"] == "0"
    assert marks["reply_to_manager text"].startswith("The misses can cancel")

    type_in(out / "marks.csv", total="", version="", reply_to_manager="2")
    assert grade(folder, out, *options).rows["ann"]["status"] == "graded"
    assert read_rows(out / "gradebook_import.csv")[0]["Grade"] == "10"


@pytest.mark.parametrize("name", ["marks.xlsx", "Marks.ODS", "marks.csv.xlsx"])
def test_marks_saved_as_a_workbook_are_not_ignored(tmp_path, name):
    (tmp_path / name).touch()
    with pytest.raises(CourseError, match=f"{name} may hold marks"):
        MarksSheet(tmp_path / "marks.csv", homework("hw1"))


def test_marking_every_blank_question_settles_a_review_that_is_about_them(tmp_path):
    grades = [a_grade(name, problems=["No id."]) for name in ("all", "numbers", "some", "shared")]
    for one in grades:
        one.scores |= {"rule_rmse": Score(None), "rule_dw": Score(None)}
    grades[-1].submission.doubt("The same id.")
    rows = "all,2,0,1\nnumbers,2,0,\nsome,2,,1\nshared,2,0,1"
    marked(tmp_path, f"student,rule_rmse,rule_dw,reply_to_manager\n{rows}", grades)
    assert [one.status for one in grades] == ["graded", "to mark", "needs review", "needs review"]


@pytest.mark.parametrize("form", FORMS, ids=str)
def test_marks_as_spreadsheets_save_them(tmp_path, form):
    grades = [a_grade("Zoë"), a_grade("0042"), a_grade("=x"), a_grade("new")]
    text = 'Student ,reply_to_manager\nZoë,"1,5"\n42,0\n\n\'=x,2\ngone,1\n'
    sheet, warnings = marked(tmp_path, text, grades, form)
    assert [one.score for one in grades] == [18.5, 17, 19, 17]
    assert [one.status for one in grades] == ["graded"] * 3 + ["to mark"]
    assert warnings == ["marks.csv has marks for gone, who is not among these submissions."]
    assert b"gone" in sheet.new_content()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,in_hours\nann,good", 'ann, in_hours: "good" is not a number'),
        ("student,in_hours\nann,10", "from 0 to 1, not 10"),
        ("student,in_hours\nann,-1", "from 0 to 1, not -1"),
        ("student,in_hours,total\nann,,50%", "from 0 to 20, not 50%"),
        ("student,in_hours\nann,1\nann,0", "two rows of marks for ann"),
        ("student,in_hours,in_hours\nann,1,0", "two columns called in_hours"),
        ("student,stepped_w\nann,1", "no column for a question of hw1"),
        ("student,in_hours,rule rmse\nann,1,2", "Is that rule_rmse"),
        ("name,in_hours\nann,1", "no column called student"),
    ],
)
def test_unclear_marks_are_refused(tmp_path, text, cause):
    with pytest.raises(CourseError, match=cause):
        marked(tmp_path, text, [a_grade("ann")])


@given(st.lists(st.text() | st.text(';,\t|"\n 1='), min_size=1, max_size=4))
@example(["a\0b", ";" * 50, "\x1a", "1"])
def test_no_written_answer_makes_the_sheet_unreadable(tmp_path_factory, answers):
    path = tmp_path_factory.mktemp("marks") / "marks.csv"
    grades = [a_grade(str(number)) for number in range(len(answers))]
    for one, answer in zip(grades, answers, strict=True):
        one.scores["reply_to_manager"].writing = answer
    first = MarksSheet(path, homework("hw1"))
    first.apply(grades)
    path.write_bytes(first.new_content())
    second = MarksSheet(path, homework("hw1"))
    assert second.apply(grades) == []
    assert second.new_content() is None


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
