"""Bring a work folder up to the installed course."""

import contextlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_tools import CourseError, notebook_files
from course_tools.start import origins
from course_tools.start.carry import carry
from course_tools.start.keeping import Keeper, sha
from course_tools.start.places import Destination, unnumbered
from course_utils.data import COURSE_ROOT
from course_utils.work_folder import MANIFEST

NOTEBOOKS = COURSE_ROOT / "notebooks"


def update(folder: Path) -> list[str]:
    """Return what the learner should know of the changes."""
    keeper = Keeper(folder)
    notes = [*_update_notebooks(keeper), *_update_data(keeper)]
    if kept := keeper.finish(notes):
        notes.append(
            f"Your earlier files, and this list, are in {kept}.\n"
            "If a notebook is still open in JupyterLab, close its tab and open it again."
        )
    return notes


def _update_notebooks(keeper: Keeper) -> Iterator[str]:
    installed = {name: notebook_files.read(NOTEBOOKS / name) for name in _names(NOTEBOOKS)}
    current, outdated, foreign = {}, [], []
    for name in _names(keeper.folder):
        notebook = _parse(keeper.read(name))
        if notebook is None:
            if name in installed:
                keeper.keep(name)
                yield f"{name} could not be read as a notebook, so you have a fresh one."
        elif not _is_ours(name, notebook, installed):
            foreign.append(name)
        elif _is_current(name, notebook, installed):
            current[name] = notebook
        else:
            outdated.append(name)
            if notebook_files.fingerprint(notebook) != notebook_files.edition(notebook):
                keeper.keep(name)
    for name in set(foreign) & set(installed):
        del installed[name]
        yield f"{name} is not the course's, and is left as it is. Rename it to get the course's."

    destinations = [Destination(name, current.get(name, new)) for name, new in installed.items()]
    yield from sorted(
        "\n  ".join([f"{name} has a new version.", *carry(name, old, destinations)])
        for name, old in _worked_in(keeper, installed)
    )
    for one in destinations:
        if one.has_received:
            if one.name in current:
                keeper.keep(one.name)
            keeper.replace(one.name, nbformat.writes(one.notebook).encode(errors="replace"))
        elif one.name not in current:
            keeper.replace(one.name, (NOTEBOOKS / one.name).read_bytes())
    renumbered = {unnumbered(name): f"is now {name}" for name in installed}
    for name in sorted(set(outdated) - set(installed)):
        keeper.replace(name, None)
        yield f"{name} {renumbered.get(unnumbered(name), 'is no longer in the course')}."
    if outdated:
        yield "Your notebooks are now up to date."


def _names(folder: Path) -> list[str]:
    paths = [*folder.glob("*.ipynb"), *folder.glob("homework/*.ipynb")]
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file())


def _parse(content: bytes | None) -> NotebookNode | None:
    with contextlib.suppress(CourseError):
        return notebook_files.parse(content or b"", "The file")
    return None


def _is_ours(name: str, notebook: NotebookNode, installed: dict[str, NotebookNode]) -> bool:
    """A learner's own copy under another name is theirs, and so is a private handout."""
    if record := origins.record_in(notebook):
        return bool(record["file"] == name)
    # An instructor's own build in format 1 has no list of its cells.
    released = {record["file"] for record in origins.format1()["notebooks"].values()}
    is_lesson = "/" not in name and (name in installed or name in released)
    return is_lesson and notebook_files.edition(notebook) is not None


def _is_current(name: str, notebook: NotebookNode, installed: dict[str, NotebookNode]) -> bool:
    editions = (notebook_files.edition(one) for one in (notebook, installed.get(name, notebook)))
    return name in installed and len(set(editions)) == 1 and bool(origins.record_in(notebook))


def _worked_in(
    keeper: Keeper, installed: dict[str, NotebookNode]
) -> Iterator[tuple[str, NotebookNode]]:
    """The kept notebooks, with those of an interrupted update. The latest comes first."""
    names = _names(keeper.unfinished)
    for kept in sorted(names, key=lambda name: -(keeper.unfinished / name).stat().st_mtime):
        name = re.sub(r" \(\w+\)(?=\.ipynb$)", "", kept)
        old = _parse((keeper.unfinished / kept).read_bytes())
        if old is not None and not _is_current(name, old, installed):
            if not origins.record_in(old):
                old.metadata.course.update(origins.guessed_record(old, installed.values()))
            yield name, old


def _update_data(keeper: Keeper) -> Iterator[str]:
    """A file is renewed if it is cut short, or is as an earlier version gave it."""
    given = dict(origins.format1()["data"])
    with contextlib.suppress(ValueError, TypeError):
        given |= json.loads(keeper.read(MANIFEST) or b"{}")
    for path in sorted([*COURSE_ROOT.glob("data/*.csv"), COURSE_ROOT / "data" / "README.md"]):
        name, content = f"data/{path.name}", path.read_bytes()
        theirs = keeper.read(name)
        if theirs is None or (theirs != content and sha(theirs) == given.get(name)):
            keeper.replace(name, content)
        elif theirs != content and content.startswith(theirs):
            keeper.keep(name)
            keeper.replace(name, content)
            yield f"{name} was cut short, and is now whole."
        if keeper.read(name) == content:
            given[name] = sha(content)
    if keeper.read(MANIFEST) != (manifest := json.dumps(given, indent=1).encode()):
        keeper.replace(MANIFEST, manifest)
