"""Where the files that ship with the course are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries notebooks/ and data/ inside the package; a checkout has them beside it.
COURSE_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def data_path(name: str) -> Path:
    """Return the path of one of the course's data files, such as "houses.csv"."""
    path = COURSE_ROOT / "data" / name
    if not path.is_file():
        known = ", ".join(sorted(file.name for file in path.parent.glob("*.csv")))
        raise FileNotFoundError(f"The course has no data file {name!r}. It has: {known}.")
    return path
