"""The grader's side of a scratch folder, in which a student's code may have left anything.

Nothing here follows a link, and nothing assumes that a folder is shallow or can be listed.
"""

import contextlib
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from course_tools import CourseError
from course_tools.grading.running.limits import LARGEST_FILE, MEGABYTE, MOST_DISK, MOST_FILES
from course_utils.data import COURSE_ROOT

_ROOM = MOST_DISK + 2 * LARGEST_FILE  # for one notebook's files, its job and its report


def lay_out_data(home: Path, private: Iterable[Path]) -> Path:
    """A copy of the course's data, without whatever else is kept in that folder."""
    (home / "data").mkdir()
    for path in {*COURSE_ROOT.glob("data/*.csv")} - {path.resolve() for path in private}:
        shutil.copyfile(path, home / "data" / path.name)
    return home / "data"


def furnish(scratch: Path, data: Path, cells: Iterable[str]) -> None:
    """Give the code ../data, as in a work folder, and each of its files that it expects nearby."""
    scratch.mkdir()
    with contextlib.suppress(OSError):  # Windows lets few users make links
        scratch.with_name("data").symlink_to(data)
    named = re.findall(
        r"""(?<!data_path\()["'](?:\./)?((?:data/)?\w+\.csv)["']""", "\n".join(cells)
    )
    wanted = {scratch / name for name in named if os.path.isfile(data / Path(name).name)}
    for path in wanted:
        path.parent.mkdir(exist_ok=True)
        shutil.copyfile(data / path.name, path)
    if not wanted:
        os.utime(scratch, (0, 0))  # while it keeps this date, it need not be measured


def require_room(folder: Path, notebooks: int = 1) -> None:
    free, needed = shutil.disk_usage(folder).free, notebooks * _ROOM
    lack = f"{free // MEGABYTE:,} MB free, and grading needs {needed // MEGABYTE:,} MB"
    if free >= needed:
        disk = os.statvfs(folder) if os.name == "posix" else None
        if not (disk and disk.f_files and disk.f_favail < 2 * notebooks * MOST_FILES):
            return
        lack = f"room for only {disk.f_favail} more files"
    raise CourseError(
        f"The temporary folder {folder.parent} is nearly full: it has {lack}. Free some space, or "
        "set TMPDIR to another folder. Nothing was written."
    )
