"""How much one notebook may use."""

import contextlib
import os
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

MEGABYTE = 2**20
MOST_MEMORY = 1024 * MEGABYTE
MOST_THREADS = 32
MOST_FILES = 200
MOST_DISK = 64 * MEGABYTE
LARGEST_FILE = 16 * MEGABYTE
LARGEST_ANSWER = 1 * MEGABYTE
LARGEST_FIGURE = 1600  # pixels along a side
MOST_FIGURES = 4  # in the picture of one answer
LARGEST_REPORT = 8 * MEGABYTE
MOST_DRAFTS = 8  # the last values that an answer's name has held
TIME_LIMIT = 5  # seconds for one step, unless the instructor says otherwise
STEPS_IN_ALL = 24  # a whole notebook may take this many times the limit for one step


def broken_limit(scratch: Path, threads: int, memory: int = 0, pid: int = 0) -> str | None:
    """With a `pid`, the files which that process has deleted but still holds count too."""
    if memory > MOST_MEMORY:
        return "memory"
    if threads > MOST_THREADS:
        return "threads"
    try:
        if not scratch.stat().st_mtime:
            return None  # never used: confined code cannot set a date
        sizes = [*islice(chain(_sizes(scratch), _held(scratch, pid)), MOST_FILES + 1)]
    except OSError:
        return "disk"  # a folder that is locked, or too deep to list, could hide any amount
    return "disk" if len(sizes) > MOST_FILES or sum(sizes) > MOST_DISK else None


def _sizes(scratch: Path) -> Iterator[int]:
    folders = [str(scratch)]
    while folders:
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):  # it is at work there
            with os.scandir(folders.pop()) as listing:
                entries = [*islice(listing, MOST_FILES + 1)]
            for entry in entries:
                with contextlib.suppress(FileNotFoundError):
                    yield entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)


def _held(scratch: Path, pid: int) -> Iterator[int]:
    if not pid:
        return
    sizes = {}
    with contextlib.suppress(OSError):  # it has ended, or this system has no /proc
        for line in Path(f"/proc/{pid}/maps").read_bytes().splitlines():
            if line.endswith(b"(deleted)") and os.fsencode(scratch.parent.name) in line:
                sizes[int(line.split()[4])] = LARGEST_FILE  # one mapped page holds a whole file
        for handle in Path(f"/proc/{pid}/fd").iterdir():
            with contextlib.suppress(FileNotFoundError):
                if not (file := handle.stat()).st_nlink:
                    sizes[file.st_ino] = file.st_size
    yield from sizes.values()
