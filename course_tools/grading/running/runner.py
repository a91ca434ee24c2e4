"""Run notebooks on all cores. A step that hangs or crashes is skipped on a second run."""

import json
import pickle
import queue
import re
import tempfile
import threading
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, Self

from course_tools import CourseError
from course_tools.grading.running import JOB_FILE, REPORT_FILE, SCRATCH_FOLDER, confinement
from course_tools.grading.running.launchers import ConfinedLauncher, Launcher, PlainLauncher
from course_tools.grading.running.libraries import libraries_named
from course_tools.grading.running.limits import STEPS_IN_ALL
from course_tools.grading.running.report import Report, read_report
from course_tools.grading.running.watch import Watch

# By question: the arguments to call a function with, or None for a plain variable.
Inputs = Mapping[str, Sequence[Sequence[Any]] | None]

_WHAT_TO_DO = (
    "Grade on Linux, where WSL 2 or a virtual machine will do. Or, if you trust every notebook as "
    "you would a program of your own, add --no-sandbox."
)


class Runner:
    def __init__(
        self, *, workers: int, time_limit: float, confined: bool, private: Iterable[Path] = ()
    ) -> None:
        if confined and (reason := confinement.why_unavailable()):
            raise CourseError(f"Student code cannot be confined here: {reason}. {_WHAT_TO_DO}")
        self.time_limit = time_limit
        self._cancelled = threading.Event()
        self._home = tempfile.TemporaryDirectory(prefix="course-grade-", ignore_cleanup_errors=True)
        home = Path(self._home.name)
        readable = confinement.reading_rules([*private, home]) if confined else []
        self._launchers = [
            ConfinedLauncher(home, readable) if confined else PlainLauncher(home)
            for _ in range(workers)
        ]
        self._idle: queue.SimpleQueue[Launcher] = queue.SimpleQueue()
        for launcher in self._launchers:
            self._idle.put(launcher)
        self._threads = ThreadPoolExecutor(workers)

    def __enter__(self) -> Self:
        try:
            if self.submit([], {}).result().last_step != "end":
                raise CourseError(
                    f"An empty notebook did not run; the cause is above. {_WHAT_TO_DO}"
                )
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._cancelled.set()
        self._threads.shutdown(cancel_futures=True)
        for launcher in self._launchers:
            launcher.close()
        self._home.cleanup()

    def submit(self, cells: Sequence[str], inputs: Inputs) -> Future[Report]:
        """The report's `last_step` is "end", unless the notebook had to be given up."""
        return self._threads.submit(self._run, cells, inputs)

    def _run(self, cells: Sequence[str], inputs: Inputs) -> Report:
        job = {
            "cells": cells,
            "inputs": pickle.dumps(inputs).hex(),
            "libraries": libraries_named(cells),
        }
        words = set(re.findall(r"\w+", "\n".join(cells)))
        watch = Watch(self.time_limit, self._cancelled)
        stopped: dict[str, str] = {}
        for _ in range(STEPS_IN_ALL):
            report, broken = self._attempt(job | {"skipped": [*stopped]}, words, watch)
            step = report.last_step
            if step in ("end", "", *stopped) or watch.is_used_up:
                break
            stopped[step] = report.stopped.get(step) or broken or "crash"
        report.stopped = stopped
        return report

    def _attempt(
        self, job: dict[str, Any], words: set[str], watch: Watch
    ) -> tuple[Report, str | None]:
        launcher = self._idle.get()
        try:
            with tempfile.TemporaryDirectory(
                dir=self._home.name, ignore_cleanup_errors=True
            ) as name:
                folder = Path(name)
                (folder / SCRATCH_FOLDER).mkdir()
                (folder / REPORT_FILE).touch()
                (folder / JOB_FILE).write_text(json.dumps(job), encoding="ascii")
                with launcher.start(folder, job["libraries"]) as running:
                    broken = watch.follow(running, folder)
                    # Read before it is stopped, or a step that has just begun could be blamed.
                    return read_report(folder / REPORT_FILE, words), broken
        finally:
            self._idle.put(launcher)
