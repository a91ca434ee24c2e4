"""`course grade`: a class's download in, grades and feedback out."""

import argparse
import itertools
import os
import threading
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path

from tqdm import tqdm

from course_tools import CourseError
from course_tools.grading.intake import layouts
from course_tools.grading.intake.download import open_download
from course_tools.grading.intake.submission import Submission, choose, join_copies
from course_tools.grading.reports import gradebook, marks, pages, results_folder
from course_tools.grading.reports.results_folder import FEEDBACK, GRADES, SUMMARY
from course_tools.grading.reports.sheets import one_line
from course_tools.grading.running.report import Report
from course_tools.grading.running.runner import Runner
from course_tools.grading.scoring import classmates, pointers, points
from course_tools.grading.scoring.grades import GRADED, NEEDS_REVIEW, TO_MARK, Grade
from course_tools.homework.folder import KeyedHomework, load_homework

_QUEUED = 200  # notebooks read ahead, to keep the other cores busy while one notebook hangs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("homework", metavar="HOMEWORK", help="hw1, hw2, hw3, or the folder of your own")
    add("submissions", metavar="SUBMISSIONS", type=Path, help="a notebook, a folder or a zip")
    add("--out", metavar="FOLDER", type=Path, required=True, help="where the results go")
    add("--gradebook", metavar="SHEET", type=Path, help="Canvas's or Moodle's sheet, to fill in")
    add("--column", metavar="NAME", help="the gradebook's column for these scores")
    add("--workers", metavar="N", type=int, default=_cores(), help="default: every core")
    add(
        "--time-limit",
        metavar="SECONDS",
        type=float,
        default=5,
        help="for one statement of a notebook, or one question (default: 5)",
    )
    add("--no-sandbox", action="store_true", help="run student code unconfined, with your rights")


def run(arguments: argparse.Namespace) -> None:
    out, download = arguments.out.expanduser(), arguments.submissions.expanduser()
    _check_arguments(arguments, out, download)
    homework = load_homework(arguments.homework)
    marks.MarksSheet(out / marks.FILE_NAME, homework)  # a slip in it is reported before the wait
    own_files, book = {out.resolve(), homework.folder.resolve()}, None
    if arguments.gradebook:
        book = gradebook.read_gradebook(arguments.gradebook, homework.public.name, arguments.column)
        own_files.add(arguments.gradebook.resolve())

    with open_download(download, leave_out=own_files) as files:
        fates = [(str(file.path), "", "ignored") for file in files if layouts.is_clutter(file)]
        senders = layouts.senders([file for file in files if not layouts.is_clutter(file)])
        if not senders:
            raise CourseError(f"{download} holds no submissions.")
        senders = join_copies(senders)
        notes = results_folder.check_same_class(out, (sender.student for sender in senders))
        runner = Runner(
            workers=min(arguments.workers, len(senders)),
            time_limit=arguments.time_limit,
            confined=not arguments.no_sandbox,
            private=[download, *own_files],
        )
        tqdm.set_lock(threading.RLock())  # its default lock starts a process on Python 3.14
        with runner:
            graded = _grade_all(homework, senders, runner)
            grades = list(tqdm(graded, "Grading", len(senders), unit=" students"))
    classmates.flag_shared_ids(grades)
    classmates.flag_borrowed_numbers(homework, grades)
    fates += [(path, one.student, fate) for one in grades for path, fate in one.submission.fates]

    sheet = marks.MarksSheet(out / marks.FILE_NAME, homework)
    notes += sheet.apply(grades)
    outputs = {GRADES: results_folder.grades_sheet(homework, grades)}
    if content := sheet.new_content():
        outputs[marks.FILE_NAME] = content
    if book:
        outputs[gradebook.FILE_NAME], book_notes = book.fill(grades, homework.max_score)
        notes += book_notes
    elif (out / gradebook.FILE_NAME).exists():
        notes.append(f"{gradebook.FILE_NAME} is from an earlier run. --gradebook renews it.")
    outputs[SUMMARY] = pages.summary_page(homework, grades, notes, fates).encode(errors="replace")
    results_folder.publish(out, itertools.chain(outputs.items(), _feedback(homework, grades)))
    _print_outcome(grades, notes, out)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _check_arguments(arguments: argparse.Namespace, out: Path, download: Path) -> None:
    if arguments.workers < 1 or not 0 < arguments.time_limit < float("inf"):
        raise CourseError("--workers and --time-limit must be numbers above 0.")
    if arguments.column and not arguments.gradebook:
        raise CourseError("--column names a column of the sheet that --gradebook gives.")
    if out.resolve() == download.resolve():
        raise CourseError("--out must not be the folder of submissions, which is never changed.")
    ours = [(out / name).resolve() for name in (GRADES, marks.FILE_NAME, gradebook.FILE_NAME)]
    if arguments.gradebook and arguments.gradebook.resolve() in ours:
        raise CourseError(f"{arguments.gradebook} would be overwritten. Move or rename it.")
    results_folder.refuse_if_not_ours(out)


def _grade_all(
    homework: KeyedHomework, senders: Sequence[layouts.Sender], runner: Runner
) -> Iterator[Grade]:
    inputs = homework.inputs
    waiting: deque[tuple[Submission, Future[Report] | None]] = deque()

    def next_grade() -> Grade:
        submission, running = waiting.popleft()
        if running is None:
            return points.unscored(homework, submission)
        report = running.result()
        return pointers.point(homework, points.score(homework, submission, report), report, runner)

    for sender in senders:
        submission = choose(sender, list(inputs))
        cells = submission.cells
        waiting.append((submission, None if cells is None else runner.submit(cells, inputs)))
        if len(waiting) > _QUEUED:
            yield next_grade()
    while waiting:
        yield next_grade()


def _feedback(homework: KeyedHomework, grades: Sequence[Grade]) -> Iterator[tuple[str, bytes]]:
    names = pages.page_names(grades)
    for grade in grades:
        page = pages.feedback_page(homework, grade)
        yield f"{FEEDBACK}/{names[grade.student]}", page.encode(errors="replace")


def _print_outcome(grades: Sequence[Grade], notes: Sequence[str], out: Path) -> None:
    counts = Counter(grade.status for grade in grades)
    flagged = sum(bool(grade.notes) and not grade.needs_review for grade in grades)
    lines = [
        f"{counts[GRADED]} graded, {counts[TO_MARK]} with writing to mark, "
        f"{counts[NEEDS_REVIEW]} in need of review.",
        *(f"- {one.student}: {' '.join(one.notes)}" for one in grades if one.needs_review),
        *[f"{flagged} more flagged in the summary, under Who needs a look."] * bool(flagged),
        *notes,
        f"Open {out / SUMMARY}. Your own marks go in {out / marks.FILE_NAME}; then grade again.",
    ]
    for line in lines:  # a file's name could hold codes that a terminal obeys
        print(one_line(line))
