"""Change files in a work folder so that no interruption, and no other program, loses work."""

import hashlib
import os
import time
from pathlib import Path

from course_tools import CourseError
from course_utils.work_folder import EARLIER


class Keeper:
    """Old files wait in earlier-versions/unfinished/ until the update has ended."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.unfinished = folder / EARLIER / "unfinished"
        self._seen: dict[str, bytes | None] = {}

    def read(self, name: str) -> bytes | None:
        """A file as it was when this update first looked at it."""
        if name not in self._seen:
            self._seen[name] = self._now(name)
        return self._seen[name]

    def keep(self, name: str) -> None:
        content, copy = self.read(name), self.unfinished / name
        if content is not None:
            if copy.exists() and copy.read_bytes() != content:
                copy = copy.with_stem(f"{copy.stem} ({sha(content)})")
            write_whole(copy, content)

    def replace(self, name: str, content: bytes | None) -> None:
        """None removes the file."""
        path = self.folder / name
        draft = None if content is None else _draft(path, content)
        if self._now(name) != self.read(name):
            if draft:
                draft.unlink()
            raise CourseError(
                f"{name} was saved during the update, and has been left as it is. "
                "Close it in JupyterLab, then start the course again."
            )
        if draft:
            draft.replace(path)
        else:
            path.unlink()
        self._seen[name] = content

    def finish(self, notes: list[str]) -> Path | None:
        """Return the folder in which old files were kept, if any were."""
        if not self.unfinished.exists():
            return None
        write_whole(self.unfinished / "what-changed.txt", "\n".join([*notes, ""]).encode())
        kept = self.unfinished.with_name(time.strftime("%Y-%m-%d %H.%M.%S"))
        while kept.exists():
            kept = kept.with_name(kept.name + "+")
        return self.unfinished.rename(kept)

    def _now(self, name: str) -> bytes | None:
        path = self.folder / name
        return path.read_bytes() if path.exists() else None


def sha(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


def write_whole(path: Path, content: bytes) -> None:
    _draft(path, content).replace(path)


def _draft(path: Path, content: bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise CourseError(
            f"{path} cannot be written: {error.strerror}. Your work is safe. "
            "Put that right, then start the course again."
        ) from error
    return draft
