"""`course build`: make the built notebooks from notebooks/source/."""

import argparse
import os
import re
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from course_utils.data import COURSE_ROOT
from course_utils.tools import CourseError, notebook_files
from course_utils.tools.grading.handout import build_homework
from course_utils.tools.grading.homework_files import BUNDLED, bundled_names, load_folder
from course_utils.tools.lesson_source import build_lesson
from course_utils.tools.teaching_guide import update_plans

NOTEBOOKS = COURSE_ROOT / "notebooks"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as 01 or hw1; default: all")
    parser.add_argument("--check", action="store_true", help="write nothing; fail on drift")


def run(arguments: argparse.Namespace) -> None:
    build(NOTEBOOKS, arguments.names, check=arguments.check)
    update_plans(check=arguments.check)


def build(notebooks: Path, names: list[str], check: bool) -> None:
    sources = sorted((notebooks / "source").glob("*.md"))
    for name in names:
        if not any(source.stem.startswith(name) for source in sources):
            raise CourseError(f"No file in {notebooks / 'source'} has a name starting {name!r}.")
    sources = [source for source in sources if source.stem.startswith(tuple(names or [""]))]
    problems = []
    with ProcessPoolExecutor(max(1, min(len(sources), os.cpu_count() or 1))) as pool:
        for built in pool.map(_built_from, sources):
            for path, notebook in built.items():
                problems.append(_drift(path, notebook) if check else _update(path, notebook))
    if any(problems):
        raise CourseError("\n" + "\n".join(filter(None, problems)))
    print(f"Up to date: {', '.join(source.stem for source in sources)}")


def _built_from(source: Path) -> dict[Path, NotebookNode]:
    folder = source.parent.parent
    try:
        if source.stem in bundled_names():
            folder /= "homework"
            homework = load_folder(BUNDLED / source.stem, source)
            learner, solved = build_homework(homework)
        else:
            learner, solved = build_lesson(source)
    except CellExecutionError as error:
        raise CourseError(f"{source.name} does not run:\n{error}") from None
    name = f"{source.stem}.ipynb"
    return {folder / name: learner, folder / "solutions" / name: solved}


def _update(path: Path, notebook: NotebookNode) -> str | None:
    if path.exists():
        existing = notebook_files.read(path)
        if notebook_files.fingerprint(existing) != notebook_files.edition(existing):
            return f"{path} has been typed in, so it was kept. Move or delete it, then build again."
    notebook_files.write(notebook, path)
    return None


def _drift(path: Path, notebook: NotebookNode) -> str | None:
    if path.exists() and _without_pixels(notebook_files.read(path)) == _without_pixels(notebook):
        return None
    return f"{path} differs from its source. Run: course build {path.stem}"


def _without_pixels(notebook: NotebookNode) -> str:
    """Pixels vary with the version of matplotlib. A figure's numbers are tested in pytest."""
    return re.sub(r"iVBORw0KGgo[A-Za-z0-9+/=]+", "PNG", nbformat.writes(notebook))
