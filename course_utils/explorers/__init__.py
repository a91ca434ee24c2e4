"""`explore(name)`: a figure with controls. Each module here that has a `build` is an explorer."""

import importlib
import pkgutil
from typing import Any

from course_utils.catalog import unknown_name
from course_utils.display import publish


def explorer_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]


def open_explorer(name: str) -> Any:
    from course_utils.explorers._view import View

    if name not in explorer_names():
        raise unknown_name("explorer", name, explorer_names())
    return View(importlib.import_module(f"{__name__}.{name}").build)


def explore(name: str) -> None:
    """Show an explorer, with a still picture of it for readers who have no kernel."""
    view = open_explorer(name)
    publish(view.scene.alt, view.still_html(), widget=view.widget, png=view.png)
