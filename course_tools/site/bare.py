"""Let a downloaded notebook run where the course is not installed, as on Colab."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

import course_utils
from course_tools import notebook_files
from course_tools.homework.folder import bundled_names
from course_tools.start.origins import record
from course_utils.catalog import lessons
from course_utils.data import COURSE_ROOT, SOURCE

BUNDLE = "course.zip"  # the name is fixed, because notebooks outlive the site's updates
_FETCH = """\
# Where the course is not installed, as on Colab, this fetches its helpers, exercises and data.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    import io, sys, tempfile, urllib.request, zipfile

    course_zip = {address!r}
    try:
        with urllib.request.urlopen(course_zip, timeout=60) as reply:
            sys.path.append(tempfile.mkdtemp(prefix="course-"))
            zipfile.ZipFile(io.BytesIO(reply.read())).extractall(sys.path[-1])
    except (OSError, zipfile.BadZipFile) as error:
        raise RuntimeError(f"Could not fetch {{course_zip}}. {{error}}") from None"""


def site_files(url: str | None) -> Iterator[tuple[str, bytes]]:
    """The bundle, and each notebook that the site offers, by their paths in the site."""
    yield BUNDLE, bundle()
    names = [f"homework/{name}" for name in bundled_names()]
    names += [f"{one}{lesson.notebook}" for lesson in lessons() for one in ("", "solutions/")]
    for name in (f"notebooks/{name}.ipynb" for name in names):
        notebook = fetching(notebook_files.read(COURSE_ROOT / name), url)
        yield name, f"{nbformat.writes(notebook)}\n".encode()


def fetching(notebook: NotebookNode, url: str | None) -> NotebookNode:
    """The notebook with a first cell that fetches the bundle. `url` ends with a slash."""
    if url is None:
        return notebook
    title, *rest = notebook.cells
    first = new_code_cell(_FETCH.format(address=url + BUNDLE))
    result = notebook_files.stamped([title, first, *rest])
    if "file" in notebook.metadata.course:  # or `course start` takes the cell for the learner's
        result.metadata.course.update(record(result, notebook.metadata.course.file))
    return result


def bundle() -> bytes:
    """Of notebooks/, only the lessons' folders are read, so no homework can get in."""
    helpers = Path(course_utils.__file__).parent
    folders = [COURSE_ROOT / "data", SOURCE / "common", *(lesson.folder for lesson in lessons())]
    content = [SOURCE / "released.json", *(path for one in folders for path in one.rglob("*"))]
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for root, paths in ((helpers.parent, [*helpers.rglob("*")]), (COURSE_ROOT, content)):
            for path in sorted(paths):
                inside = path.relative_to(root)
                is_clutter = any(part.startswith((".", "test_", "__pyc")) for part in inside.parts)
                if path.is_file() and not is_clutter:
                    entry = zipfile.ZipInfo(inside.as_posix())
                    archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
