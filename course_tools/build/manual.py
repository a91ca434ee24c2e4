"""The pages of the manual that follow from the lessons' folders."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from course_tools.build import outline
from course_tools.build.plans import plan_page
from course_tools.build.references import expand, link
from course_utils.catalog import Lesson, lessons
from course_utils.data import COURSE_ROOT

DOCS = COURSE_ROOT / "docs"
BUILT_NOTE = "<!-- `course build` writes this page from the folders in notebooks/source/. -->\n"
_NOTEBOOKS = "../notebooks/"


def pages(chosen: list[Lesson]) -> dict[Path, str]:
    """The plans of the chosen lessons. With every lesson, also the pages that list them."""
    built = {DOCS / "teaching" / f"{lesson.notebook}.md": plan_page(lesson) for lesson in chosen}
    if chosen != lessons():
        return {path: text + "\n" + BUILT_NOTE for path, text in built.items()}
    built |= {DOCS / "glossary.md": _glossary(), DOCS / "formulas.md": _formulas()}
    tables = {
        "lessons": outline.lesson_table("notebooks/solutions/"),
        "plans": outline.plan_table(),
        "workshop": outline.workshop_table(),
        "unit": outline.unit_table(),
    }
    listing = [path for path in (COURSE_ROOT / "README.md", DOCS / "teaching.md") if path.exists()]
    return {path: text + "\n" + BUILT_NOTE for path, text in built.items()} | {
        path: _with_tables(path.read_text(encoding="utf-8"), tables) for path in listing
    }


def _with_tables(page: str, tables: dict[str, str]) -> str:
    return re.sub(
        r"(?s)(<!-- built: (\w+) -->\n).*?(<!-- end -->)",
        lambda region: f"{region[1]}\n{tables[region[2]]}\n\n{region[3]}",
        page,
    )


def _parts(file_name: str) -> Iterator[tuple[Lesson, str]]:
    for lesson in lessons():
        if (path := lesson.folder / file_name).exists():
            yield lesson, expand(path.read_text(encoding="utf-8-sig"), path, _NOTEBOOKS).strip()


def _glossary() -> str:
    entries = [
        f"{entry.strip()}\n[Lesson {lesson.number}]({_NOTEBOOKS}{lesson.notebook}.ipynb)"
        for lesson, text in _parts("glossary.md")
        for entry in re.split(r"\n\s*\n", text)
    ]
    entries.sort(key=lambda entry: re.sub(r"[^\w .]", "", entry).casefold().replace(".", " "))
    parts = ["# Glossary", "Each term links to the lesson that teaches it."]
    for letter, group in groupby(entries, lambda entry: re.findall(r"\w", entry)[0].upper()):
        parts += [f"## {letter}", *group]
    return "\n\n".join(parts) + "\n"


def _formulas() -> str:
    parts = [
        "# Formula sheet",
        r"There are $n$ points. $\Sigma$ adds over all of them, and $\bar{x}$ is the mean of $x$.",
    ]
    for lesson, text in _parts("formulas.md"):
        parts += [f"## {lesson.title}", f"From {link(lesson, _NOTEBOOKS)}.", text]
    return "\n\n".join(parts) + "\n"
