"""Leave none of the students' files behind, however a run ends."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def temporary_folder(parent: Path | None = None) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="course-grade-", dir=parent)).resolve()
    try:
        yield folder
    finally:
        with contextlib.suppress(RecursionError):
            shutil.rmtree(folder, ignore_errors=True)
        # Unlike Python's own tools, these manage any depth and change no link's target.
        for command in (["rm", "-rf"], ["chmod", "-R", "u+rwX"], ["rm", "-rf"]):
            if os.name == "posix" and folder.exists():
                subprocess.run([*command, folder], capture_output=True, check=False)


@contextlib.contextmanager
def tidy_on_termination() -> Iterator[None]:
    """Take `kill` and a closed terminal as Ctrl+C, which stops and removes students' code."""
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]

    def stop(*arguments: object) -> None:
        for number in fatal:
            signal.signal(number, signal.SIG_IGN)  # a second one would cut the tidying short
        raise KeyboardInterrupt

    for number in fatal:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
