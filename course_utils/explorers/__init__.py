"""`explore(name)`: a figure with controls, from a lesson's explorers/ folder."""

from typing import Any

from course_utils.catalog import Lesson, UnknownName, lessons
from course_utils.display import publish


def explorer_names() -> dict[str, Lesson]:
    return {
        path.stem: lesson
        for lesson in lessons()
        for path in sorted(lesson.folder.glob("explorers/[!_.]*.py"))
    }


def explorer_module(name: str) -> Any:
    homes = explorer_names()
    if name not in homes:
        raise UnknownName("explorer", name, homes)
    return homes[name].module(f"explorers.{name}")


def open_explorer(name: str) -> Any:
    from course_utils.explorers.view import View

    return View(explorer_module(name).build)


def explore(name: str) -> None:
    """Show an explorer, with a still picture of it for readers who have no kernel."""
    view = open_explorer(name)
    publish(view.scene.alt, view.still_html(), widget=view.widget, png=view.png)
