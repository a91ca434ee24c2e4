"""Read, stamp, run and write built notebooks."""

import hashlib
import json
import os
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_tools import CourseError
from course_utils.progress_log import OFF_SWITCH

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def read(path: Path) -> NotebookNode:
    return parse(path.read_bytes(), str(path))


def parse(content: bytes, name: str) -> NotebookNode:
    try:
        return nbformat.reads(content.decode("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise CourseError(f"{name} is not a readable notebook: {error}") from error


def write(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".tmp")
    draft.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    draft.replace(path)


def fingerprint(notebook: NotebookNode) -> str:
    """A digest of what is typed in a notebook. Running it leaves this unchanged."""
    sources = [cell.source.strip() for cell in notebook.cells if cell.source.strip()]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]


def edition(notebook: NotebookNode) -> str | None:
    """The fingerprint that a notebook had when it was built."""
    return notebook.metadata.get("course", {}).get("edition")


def cell_id(number: int) -> str:
    return f"cell-{number:03}"


def stamped(cells: list[NotebookNode]) -> NotebookNode:
    """Make a notebook whose every byte follows from its cells."""
    for number, cell in enumerate(cells):
        cell.id = cell_id(number)
    notebook = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        "course": {"edition": fingerprint(notebook)},
    }
    return nbformat.from_dict(notebook)


def execute(cells: list[NotebookNode]) -> None:
    """Run cells in a fresh kernel and an empty folder, and store outputs that need no kernel."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient

    # With no folders to search, "python3" is this interpreter and not a kernel of the user's.
    kernels = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    notebook = nbformat.v4.new_notebook()
    notebook.cells = cells
    client = NotebookClient(
        notebook, km=kernels, timeout=600, record_timing=False, coalesce_streams=True
    )
    client.extra_arguments = ["--IPKernelApp.log_level=ERROR"]
    with tempfile.TemporaryDirectory() as folder:
        client.execute(cwd=folder, env=os.environ | {OFF_SWITCH: "off"}, cleanup_kc=True)
    for cell in cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
