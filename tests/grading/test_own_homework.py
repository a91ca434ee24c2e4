"""An instructor's private homework, from the worked example in the docs."""

import shutil

import pytest

from course_tools import notebook_files
from course_tools.cli import main
from tests.grading.support import ROOT, grade, needs_confinement, refusal, write_files

EXAMPLE = ROOT / "examples" / "own_homework"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "private")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("name", ["public.py", "key.py", "notebook.md"])
def test_the_docs_show_the_example(name):
    assert (EXAMPLE / name).read_text() in (ROOT / "docs" / "own-homework.md").read_text("utf-8")


@needs_confinement
def test_hand_out_and_grade(folder, tmp_path, capsys):
    assert main(["handout", str(folder), "--out", str(tmp_path)]) == 0
    handout = tmp_path / "misses.ipynb"
    assert "np.abs" not in handout.read_text()
    cells = [one.source for one in notebook_files.read(handout).cells if one.cell_type == "code"]
    files = {
        "right.ipynb": ["student_id = 'a'", *cells[1:], "mae = lambda r: abs(r).mean()"]
        + ["my_mae = round(mae(misses), 3)"],
        "signs.ipynb": ["student_id = 'b'", *cells[1:], "mae = np.mean"],
        "peeks.ipynb": ["student_id = 'c'", *cells[1:], "my_mae = 1"]
        + [f"open({str(folder / 'key.py')!r})"],
    }
    results = grade(write_files(tmp_path / "in", files), tmp_path / "out", name=folder)
    scores = {student: (row["score"], row["status"]) for student, row in results.rows.items()}
    assert scores == {"peeks": ("0", "graded"), "right": ("3", "graded"), "signs": ("0", "graded")}
    assert "Mistake: signs kept." in results.feedback("signs")
    assert "raised PermissionError" in results.feedback("peeks")

    edit(handout, "my_mae = ...", "my_mae = 5")
    assert "typed in" in refusal(capsys, ["handout", folder, "--out", tmp_path])


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("key.py", 'name="mae"', 'name="mea"', "must name the same questions"),
        ("key.py", "def mae", "def mea", "defines 'mea' instead"),
        ("key.py", "KEY =", "ANSWERS =", "must define `KEY`"),
        ("key.py", "decimals=2", "decimal=2", "key.py, line 7: TypeError"),
        ("key.py", '"right * 4"', '"rigth * 4"', "The key to my_mae does not run"),
        ("public.py", "random.normal", "np.random.normal", "different misses each time"),
        ("public.py", "decimals=2", "decimals=1", "different `decimals`"),
        ("public.py", "returns=2", "returns=5", "self-check refuses the key to mae"),
        ("notebook.md", 'homework.check("mae", mae)', "", "needs a cell that ends with"),
        ("notebook.md", '"misses")', '"misses") * 2', "earns no points for my_mae"),
    ],
)
def test_a_fault_is_found_before_the_handout_is_made(
    folder, tmp_path, capsys, file, old, new, cause
):
    edit(folder / file, old, new)
    assert cause in refusal(capsys, ["handout", folder, "--out", tmp_path])
    assert not (tmp_path / "misses.ipynb").exists()


def test_a_key_that_fails_on_a_students_data_means_review_and_not_zero(folder, tmp_path):
    edit(folder / "key.py", '"right * 4"', '"1 / 0"')
    set_up = (folder / "public.py").read_text()
    files = {"ann.ipynb": ["student_id = 'ann'", set_up, "my_mae, mae = -1, ..."]}
    row = grade(write_files(tmp_path / "in", files), tmp_path / "out", name=folder).rows["ann"]
    assert (row["status"], row["my_mae"]) == ("needs review", "")
    assert row["notes"] == "The key to my_mae raised ZeroDivisionError."


def test_a_folder_named_like_a_bundled_homework_is_not_mistaken_for_it(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder.rename(folder.with_name("hw1")).parent)
    assert "write ./hw1" in refusal(capsys, ["handout", "hw1"])
