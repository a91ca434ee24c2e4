"""Faults of the machine, which must stop a run and cost no student a point."""

import contextlib
import signal
import threading
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from course_utils import data_path

_PACKAGES = ("numpy", "pandas", "matplotlib", "scipy", "sklearn", "statsmodels", "sympy")


@cache
def needs() -> dict[str, str]:
    """What any notebook must be able to do, and the cell that tries it."""
    specs = filter(None, map(find_spec, ("json", *_PACKAGES, "course_utils")))
    files = [*(str(spec.origin) for spec in specs), str(data_path("houses.csv"))]
    return {
        "import from Python's own library": "import colorsys, zoneinfo",
        **{f"read {path}": f"open({path!r}, 'rb').read(1)" for path in files},
        "write in the temporary folder": "open('trial', 'wb', buffering=0).write(bytes(4096))",
    }


def bans(private: Sequence[Path]) -> dict[str, str]:
    """For where file modes do the guarding."""
    trial = "import os\nassert not any(os.access({!r}, way) for way in (os.R_OK, os.X_OK))"
    return {f"be kept out of {path}": trial.format(str(path)) for path in private}


def fault(failed: Sequence[str]) -> str:
    cause = f"cannot {failed[0]}" if failed else "cannot start, or cannot read Python's libraries"
    return (
        f"On this machine a notebook {cause}. That is no student's fault, so nothing was written. "
        "Keep the course, its Python and the temporary folder on a Linux disk (under WSL, in your "
        "home folder and not in /mnt/c), and outside the folders of submissions and results."
    )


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
