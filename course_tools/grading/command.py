"""`course grade`: a class's download in, grades and feedback out."""

import argparse
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from course_tools import CourseError
from course_tools.grading.intake import layouts, roll
from course_tools.grading.intake.download import open_download
from course_tools.grading.intake.submission import Submission, choose
from course_tools.grading.lessons.steps import lesson_named
from course_tools.grading.marking import options
from course_tools.grading.marking.sheet import MarksSheet
from course_tools.grading.marking.store import Store, read_store
from course_tools.grading.reports import results_folder, update
from course_tools.grading.reports.computed import computed_from
from course_tools.grading.reports.results_folder import SUMMARY
from course_tools.grading.running.machine import tidy_on_termination
from course_tools.grading.running.report import Report
from course_tools.grading.running.runner import Runner
from course_tools.grading.scoring import classmates, fairness, points
from course_tools.grading.scoring.grades import Grade
from course_tools.homework.folder import KeyedHomework, load_homework

_QUEUED = 200  # notebooks read ahead, to keep the other cores busy while one notebook hangs
Item = TypeVar("Item")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("homework", metavar="HOMEWORK", help="such as hw1, your own folder, or a lesson: 04")
    add("submissions", metavar="SUBMISSIONS", type=Path, help="a notebook, a folder or a zip")
    add("--out", metavar="FOLDER", type=Path, required=True, help="where the results go")
    add("--workers", metavar="N", type=int, default=_cores(), help="default: every core")
    add(
        "--time-limit",
        metavar="SECONDS",
        type=float,
        default=5,
        help="for one statement of a notebook, or one question (default: 5)",
    )
    add("--no-sandbox", action="store_true", help="run student code unconfined, with your rights")
    options.add_arguments(parser)


@tidy_on_termination()
def run(arguments: argparse.Namespace) -> None:
    out, download = arguments.out.expanduser(), arguments.submissions.expanduser()
    _check_arguments(arguments, out, download)
    if lesson := lesson_named(arguments.homework):
        from course_tools.grading.lessons import command as lessons  # slow to import

        return lessons.run(lesson, arguments, download, out)
    homework = load_homework(arguments.homework)
    store = _store(arguments, homework)
    MarksSheet(out, homework, store, None)  # a slip in it is reported before the wait
    own_files = {out.resolve(), homework.folder.resolve()}
    if update.remembered_gradebook(store, homework):
        own_files.add(Path(store.settings["gradebook"]))

    with open_download(download, leave_out=own_files) as files:
        senders, fates = roll.call(files, download)
        students = [sender.student for sender in senders]
        results_folder.check_same_class(out, students)
        extensions = options.extensions(arguments, homework, students)
        runner = Runner(
            workers=min(arguments.workers, len(senders)),
            time_limit=arguments.time_limit,
            confined=not arguments.no_sandbox,
            private=[download, *own_files],
        )
        tqdm.set_lock(threading.RLock())  # its default lock starts a process on Python 3.14
        with runner:
            grades = list(_grade_all(homework, senders, runner))
    classmates.flag_shared_ids(grades)
    classmates.flag_borrowed_numbers(homework, grades)
    fates += [(path, one.student, fate) for one in grades for path, fate in one.submission.fates]

    with results_folder.locked(out):  # another run, or the marking screen, may have written since
        before = results_folder.earlier_grades(out)
        notes = results_folder.check_same_class(out, students)
        computed = computed_from(homework, grades, fates, notes)
        outcome = update.update(out, homework, computed, _store(arguments, homework), extensions)
    next_step = f"Open {out / SUMMARY}. To mark, run: course mark {out}"
    update.print_outcome(outcome, before, next_step)


def _store(arguments: argparse.Namespace, homework: KeyedHomework) -> Store:
    store = read_store(arguments.out.expanduser(), homework)
    options.remember(arguments, store, homework)
    return store


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _check_arguments(arguments: argparse.Namespace, out: Path, download: Path) -> None:
    if arguments.workers < 1 or not 0 < arguments.time_limit < float("inf"):
        raise CourseError("--workers and --time-limit must be numbers above 0.")
    if out.resolve() == download.resolve():
        raise CourseError("--out must not be the folder of submissions, which is never changed.")
    update.check_gradebook(out, arguments.gradebook)
    results_folder.refuse_if_not_ours(out)


def _grade_all(
    homework: KeyedHomework, senders: Sequence[layouts.Sender], runner: Runner
) -> Iterator[Grade]:
    inputs = homework.inputs

    def start_running(sender: layouts.Sender) -> tuple[Submission, Future[Report] | None]:
        submission = choose(sender, list(inputs))
        cells = submission.cells
        return submission, None if cells is None else runner.submit(cells, inputs)

    def start_grading(submission: Submission, run: Future[Report] | None) -> Callable[[], Grade]:
        if run is None:
            return partial(points.unscored, homework, submission)
        return fairness.start_grading(homework, submission, run.result(), runner)

    started = starmap(start_grading, _ahead(map(start_running, senders)))
    return (finish() for finish in _ahead(tqdm(started, "Grading", len(senders), unit=" students")))


def _ahead(items: Iterable[Item]) -> Iterator[Item]:
    """Start later work before waiting for earlier work, so that no core stands idle."""
    waiting: deque[Item] = deque()
    for item in items:
        waiting.append(item)
        if len(waiting) > _QUEUED:
            yield waiting.popleft()
    yield from waiting
