"""Written answers reach the instructor as they were typed, wherever they were typed."""

import json

import pytest

from tests.grading.support import ROOT, grade, read_rows, write_files

QUOTED, LATEX = 'He says "no rule could do better"', r"Use \frac{1}{n} and \theta, \nu."
# By student: what stands in place of the stub, a Markdown cell's text, and what is to be marked.
ANSWERS = {
    "closing_quote": (f'r"""{QUOTED}"""', "", QUOTED),
    "bad_escape": (r'"""\underbrace{x} and \xi"""', "", r"\underbrace{x} and \xi"),
    "latex": (f'"""\n{LATEX}\n"""', "", LATEX),
    "raw_latex": (f'r"""\n{LATEX}\n"""', "", LATEX),
    "no_quotes": ("They cancel out.", "", "They cancel out."),
    "markdown": (None, "They cancel.\nUse the RMSE.", "They cancel. Use the RMSE."),
    "with_notes": ('"They cancel."', "My working.", "They cancel."),
    "blank": (None, "", ""),
}


def typed_in(student, answer, markdown):
    content = json.loads((ROOT / "notebooks" / "homework" / "hw1.ipynb").read_bytes())
    changes = {"your id here": student, "in_hours = ...": 'in_hours = "C"'}
    changes |= {'r"""\n...\n"""': answer} if answer else {}
    for cell in content["cells"]:
        for old, new in changes.items():
            cell["source"] = "".join(cell["source"]).replace(old, new)
    content["cells"].append({"cell_type": "markdown", "source": markdown})
    return json.dumps(content).encode()


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("writing")
    files = {f"{name}.ipynb": typed_in(name, *case[:2]) for name, case in ANSWERS.items()}
    return grade(write_files(folder / "in", files), folder / "out")


@pytest.mark.parametrize("student", ANSWERS)
def test_the_text_to_mark(results, student):
    (row,) = (row for row in read_rows(results.out / "marks.csv") if row["student"] == student)
    text = ANSWERS[student][2]
    assert row["reply_to_manager text"] == text
    assert results.rows[student]["status"] == ("to mark" if text else "graded")
    assert text in results.feedback(student)


def test_recovered_and_missing_text_is_flagged(results):
    notes = {student: row["notes"] for student, row in results.rows.items()}
    assert "taken from the cell's source" in notes["closing_quote"]
    assert "taken from the student's own Markdown" in notes["markdown"]
    assert notes["blank"] == "No written answer was found for reply_to_manager: scored 0."
    assert notes["latex"] == notes["with_notes"] == ""
