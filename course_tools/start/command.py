"""`course start`: set up a work folder and open JupyterLab in it."""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from course_tools import CourseError, notebook_files
from course_utils.data import COURSE_ROOT
from course_utils.work_folder import FIRST_LESSON


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, help="the work folder (default: my-work)")
    parser.add_argument("--no-launch", action="store_true", help="copy the files and stop")


def run(arguments: argparse.Namespace) -> None:
    here = Path.cwd()
    # Started from inside a work folder, carry on there and do not nest a second one in it.
    default = here if (here / FIRST_LESSON).exists() and (here / "data").is_dir() else "my-work"
    folder = Path(arguments.folder or default).expanduser().resolve()
    for note in fill_work_folder(folder):
        print(note)
    print(f"Your work folder is {folder}", flush=True)
    if not arguments.no_launch:
        launch(folder)


def fill_work_folder(folder: Path) -> list[str]:
    """Copy in whatever is missing. Return a note on each notebook that has a newer version."""
    notebooks = COURSE_ROOT / "notebooks"
    lessons = [*notebooks.glob("*.ipynb"), *notebooks.glob("homework/*.ipynb")]
    data = [*COURSE_ROOT.glob("data/*.csv"), COURSE_ROOT / "data" / "README.md"]
    copies = {folder / path.relative_to(notebooks): path for path in lessons}
    copies |= {folder / "data" / path.name: path for path in data}
    notes = []
    for copy, original in sorted(copies.items()):
        if not os.path.lexists(copy):
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
        elif copy.suffix == ".ipynb" and (reason := _reason_to_renew(copy, original)):
            notes.append(
                f"{copy.relative_to(folder)}: {reason}. Yours is kept. "
                "For a fresh copy, rename yours and start the course again."
            )
    return notes


def _reason_to_renew(copy: Path, original: Path) -> str | None:
    try:
        theirs = notebook_files.edition(notebook_files.read(copy))
    except (CourseError, OSError):
        return "this file cannot be read as a notebook"
    is_current = theirs == notebook_files.edition(notebook_files.read(original))
    return None if is_current else "a newer version exists"


def launch(folder: Path) -> None:
    print("Opening JupyterLab. Leave this window open while you work; Ctrl+C stops it.", flush=True)
    command = [
        *(sys.executable, "-P", "-m", "jupyterlab"),  # -P: a learner's random.py is not ours
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        # Turns off the news pop-up, which covers the first lesson and calls out to the internet.
        f"--LabApp.app_settings_dir={Path(__file__).with_name('lab_settings')}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")  # in a container, root is often the only user
    server = subprocess.Popen(command, cwd=folder)
    while server.returncode is None:
        with contextlib.suppress(KeyboardInterrupt):  # JupyterLab asks before it stops
            server.wait()
    if server.returncode:
        raise CourseError("JupyterLab stopped with an error. Its own message is above.")
