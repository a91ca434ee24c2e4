"""Time the checks and the solved notebooks: python -m benchmarks.lessons"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from course_tools import notebook_files
from course_utils.catalog import lessons
from course_utils.checking import Function, Value
from course_utils.data import COURSE_ROOT

# A new process. As in a lesson, the libraries are loaded and have been used once.
FIRST_CHECK = """
import os, time, pandas, sklearn.linear_model
table = pandas.DataFrame([1.0, 2.0])
sklearn.linear_model.LinearRegression().fit(table, table[0])
os.environ["COURSE_PROGRESS"] = "off"
from course_utils import check
start = time.perf_counter()
check({name!r}, {answer})
print(time.perf_counter() - start)
"""


def milliseconds(action: Callable[[], Any], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def time_checks() -> None:
    """A wrong answer that matches no known mistake is the slowest, because all are tried."""
    first, later = {}, {}
    for exercise in (exercise for lesson in lessons() for exercise in lesson.exercises):
        if isinstance(exercise, Function):
            unknown = "lambda *arguments: 0.123"
        elif isinstance(exercise, Value):
            unknown = repr((0.123,) * len(exercise.target.split(",")))
        else:
            continue
        script = FIRST_CHECK.format(name=exercise.name, answer=unknown)
        first[exercise.name] = 1000 * float(subprocess.check_output([sys.executable, "-c", script]))
        later[exercise.name] = milliseconds(partial(exercise.check, eval(unknown), {}), 9)
    for label, times in (("First call", first), ("Later calls", later)):
        slowest = sorted(times.items(), key=lambda pair: -pair[1])[:5]
        print(f"{label}: median {statistics.median(times.values()):.1f} ms of {len(times)} checks")
        print("  slowest:", ", ".join(f"{name} {ms:.0f} ms" for name, ms in slowest))


def time_notebooks() -> None:
    for path in sorted((COURSE_ROOT / "notebooks").glob("**/solutions/*.ipynb")):
        run = partial(notebook_files.execute, notebook_files.read(path).cells)
        print(f"{path.stem:27} {milliseconds(run, 1) / 1000:4.1f} s, kernel start included")


if __name__ == "__main__":
    time_checks()
    time_notebooks()
