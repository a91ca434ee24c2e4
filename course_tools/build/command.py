"""`course build`: make the notebooks and the manual's built pages from notebooks/source/."""

import argparse
import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from course_tools import CourseError, notebook_files
from course_tools.build import manual
from course_tools.build.lesson import build_lesson
from course_tools.build.problems import problems, repeats
from course_tools.homework.folder import bundled_names, load_folder
from course_tools.homework.handout import build_homework
from course_tools.start.origins import record
from course_utils.catalog import Lesson, lessons
from course_utils.data import SOURCE

NOTEBOOKS = SOURCE.parent


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as 01 or hw1; default: all")
    parser.add_argument("--check", action="store_true", help="write nothing; fail on drift")


def run(arguments: argparse.Namespace) -> None:
    build(arguments.names, check=arguments.check)


def build(names: list[str], check: bool) -> None:
    folders = [lesson.folder for lesson in lessons()] + [SOURCE / name for name in bundled_names()]
    for name in names:
        if not any(folder.name.startswith(name) for folder in folders):
            raise CourseError(f"No folder in {SOURCE} has a name starting {name!r}.")
    folders = [folder for folder in folders if folder.name.startswith(tuple(names or [""]))]
    _stop_for([*repeats(), *problems(folders)])
    pages = manual.pages([lesson for lesson in lessons() if lesson.folder in folders])
    faults = [_settle_page(path, text, check) for path, text in pages.items()]
    with ProcessPoolExecutor(max(1, min(len(folders), os.cpu_count() or 1))) as pool:
        for built in pool.map(_built_from, folders):
            for path, notebook in built.items():
                faults.append(_drift(path, notebook) if check else _update(path, notebook))
    if not names:
        faults += [_remove(path, check) for path in left_over()]
    _stop_for(faults)
    print(f"Up to date: {', '.join(folder.name for folder in folders)}")


def left_over() -> Iterator[Path]:
    """Built files whose source has gone."""
    sources = {*bundled_names(), *(lesson.notebook for lesson in lessons())}
    for path in sorted(manual.DOCS.glob("teaching/*.md")):
        if path.stem not in sources and manual.BUILT_NOTE in path.read_text(encoding="utf-8"):
            yield path
    for folder in ("", "solutions", "homework", "homework/solutions"):
        for pattern in ("[0-9]*_*.ipynb", "hw*.ipynb"):
            for path in sorted((NOTEBOOKS / folder).glob(pattern)):
                if path.stem not in sources and notebook_files.edition(notebook_files.read(path)):
                    yield path


def _stop_for(faults: Sequence[str | None]) -> None:
    if any(faults):
        raise CourseError("\n" + "\n".join(filter(None, faults)))


def _built_from(folder: Path) -> dict[Path, NotebookNode]:
    is_homework = folder.name in bundled_names()
    try:
        learner, solved = (
            build_homework(load_folder(folder)) if is_homework else build_lesson(Lesson(folder))
        )
    except CellExecutionError as error:
        raise CourseError(f"{folder} does not run:\n{error}") from None
    target, name = NOTEBOOKS / "homework" if is_homework else NOTEBOOKS, f"{folder.name}.ipynb"
    learner.metadata.course.update(
        record(learner, (target / name).relative_to(NOTEBOOKS).as_posix())
    )
    return {target / name: learner, target / "solutions" / name: solved}


def _settle_page(path: Path, text: str, check: bool) -> str | None:
    if path.exists() and path.read_text(encoding="utf-8") == text:
        return None
    if check:
        return f"{path} differs from its source. Run: course build"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
    return None


def _typed_in(path: Path) -> str | None:
    if path.suffix == ".ipynb" and path.exists():
        existing = notebook_files.read(path)
        if notebook_files.fingerprint(existing) != notebook_files.edition(existing):
            return f"{path} has been typed in, so it was kept. Move or delete it, then build again."
    return None


def _update(path: Path, notebook: NotebookNode) -> str | None:
    if not (refusal := _typed_in(path)):
        notebook_files.write(notebook, path)
    return refusal


def _remove(path: Path, check: bool) -> str | None:
    if check:
        return f"{path} has no source. Run: course build"
    if not (refusal := _typed_in(path)):
        path.unlink()
    return refusal


def _drift(path: Path, notebook: NotebookNode) -> str | None:
    if path.exists() and _without_pixels(notebook_files.read(path)) == _without_pixels(notebook):
        return None
    return f"{path} differs from its source. Run: course build {path.stem}"


def _without_pixels(notebook: NotebookNode) -> str:
    """Pixels vary with the version of matplotlib. A figure's numbers are tested in pytest."""
    return re.sub(r"iVBORw0KGgo[A-Za-z0-9+/=]+", "PNG", nbformat.writes(notebook))
