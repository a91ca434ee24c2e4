import os
import re
import subprocess
import sys
import tomllib
import zipfile

import yaml

from course_tools.cli import main
from course_utils.data import COURSE_ROOT
from tests.support.course import LESSONS

PROJECT = tomllib.loads((COURSE_ROOT / "pyproject.toml").read_text())


def test_start_copies_lessons_and_data_but_no_solutions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["start", "--no-launch"]) == 0
    work = tmp_path / "my-work"
    assert {path.stem for path in work.glob("*.ipynb")} == {x.notebook for x in LESSONS.values()}
    assert (work / "homework" / "hw1.ipynb").exists()
    assert (work / "data" / "king_county.csv").exists()
    assert not list(work.rglob("solutions"))
    monkeypatch.chdir(work)
    assert main(["start", "--no-launch"]) == 0
    assert not (work / "my-work").exists()


def test_start_keeps_edits_and_mentions_only_real_updates(tmp_path, capsys):
    command = ["start", str(tmp_path), "--no-launch"]
    main(command)
    edited, outdated, damaged, deleted = sorted(tmp_path.glob("*.ipynb"))[:4]
    edited.write_text(edited.read_text().replace("area = ...", "area = 180"))
    outdated.write_text(re.sub(r'"edition": "\w+"', '"edition": "old"', outdated.read_text()))
    damaged.write_text("[")
    deleted.unlink()
    before = [path.read_bytes() for path in (edited, outdated, damaged)]
    assert main(command) == 0
    assert [path.read_bytes() for path in (edited, outdated, damaged)] == before
    assert deleted.exists()
    notes = capsys.readouterr().out
    assert edited.name not in notes
    assert f"{outdated.name}: a newer version exists" in notes
    assert f"{damaged.name}: this file cannot be read" in notes


def test_start_on_a_file_is_a_plain_error(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["start", str(tmp_path / "taken"), "--no-launch"]) == 1
    assert "taken" in capsys.readouterr().err


def test_the_wheel_carries_the_whole_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=COURSE_ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    script = """
from course_utils import data_path
from course_tools.cli import main
main(["start", "--no-launch"])
print(data_path("houses.csv"))
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    run = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert str(tmp_path / "installed") in run.stdout, run.stderr
    assert len(list((tmp_path / "my-work").glob("*.ipynb"))) == len(LESSONS)
    assert (tmp_path / "my-work" / "data" / "houses.csv").exists()


def test_the_conda_environment_lists_the_same_dependencies():
    *conda, from_pip = yaml.safe_load((COURSE_ROOT / "environment.yml").read_text())["dependencies"]
    listed = {name.replace("matplotlib-base", "matplotlib") for name in [*conda, *from_pip["pip"]]}
    wanted = {*PROJECT["project"]["dependencies"], *PROJECT["dependency-groups"]["dev"]}
    python = "python" + PROJECT["project"]["requires-python"]
    assert listed == wanted | {python, "pip", "--editable ."}
