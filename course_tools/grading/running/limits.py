"""How much one notebook may use."""

import os
from pathlib import Path

MEGABYTE = 2**20
MOST_MEMORY = 1024 * MEGABYTE
MOST_THREADS = 32
MOST_FILES = 200
MOST_DISK = 64 * MEGABYTE
LARGEST_FILE = 16 * MEGABYTE
LARGEST_ANSWER = 1 * MEGABYTE
LARGEST_REPORT = 8 * MEGABYTE
STEPS_IN_ALL = 24  # a whole notebook may take this many times the limit for one step


def broken_limit(scratch: Path, threads: int, memory: int = 0) -> str | None:
    if memory > MOST_MEMORY:
        return "memory"
    if threads > MOST_THREADS:
        return "threads"
    with os.scandir(scratch) as entries:
        sizes = [entry.stat().st_size for entry in entries]
    return "disk" if len(sizes) > MOST_FILES or sum(sizes) > MOST_DISK else None
