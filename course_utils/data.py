"""Where the files that ship with the course are."""

from pathlib import Path

_ABOVE = Path(__file__).resolve().parents[1]
# A wheel puts notebooks/ and data/ in course_files/; a checkout has them beside the package.
COURSE_ROOT = _ABOVE / "course_files" if (_ABOVE / "course_files").is_dir() else _ABOVE
SOURCE = COURSE_ROOT / "notebooks" / "source"


def data_path(name: str) -> Path:
    """Return the path of one of the course's data files, such as "houses.csv"."""
    path = COURSE_ROOT / "data" / name
    if not path.is_file():
        known = ", ".join(sorted(file.name for file in path.parent.glob("*.csv")))
        raise FileNotFoundError(f"The course has no data file {name!r}. It has: {known}.")
    return path
