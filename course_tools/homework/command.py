"""`course handout`: try a homework's key, then write the notebook to hand out."""

import argparse
from pathlib import Path

from nbclient.exceptions import CellExecutionError

from course_tools import CourseError, notebook_files
from course_tools.grading.gradescope.bundle import write_bundle
from course_tools.grading.intake.submission import Submission
from course_tools.grading.running import confinement
from course_tools.grading.running.fingerprint import fingerprints
from course_tools.grading.running.runner import Runner
from course_tools.grading.scoring import points
from course_tools.homework.folder import EXAMPLE_ID, KeyedHomework, load_homework
from course_tools.homework.handout import build_homework
from course_utils.checking import Function
from course_utils.homework import Writing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("homework", metavar="HOMEWORK", help="hw1, hw2, hw3, or the folder of your own")
    add("--out", metavar="FOLDER", type=Path, default=Path(), help="default: the current folder")
    add("--solved", action="store_true", help="write the solved notebook instead")
    add("--gradescope", action="store_true", help="also write an autograder zip, with the key")


def run(arguments: argparse.Namespace) -> None:
    homework = load_homework(arguments.homework)
    _try_draw(homework)
    _try_examples_and_mistakes(homework)
    for problem in homework.variant_problems():
        print(f"Look at key.py. {problem}")
    try:
        handout, solved = build_homework(homework)
    except CellExecutionError as error:
        raise CourseError(f"The solved notebook does not run:\n{error}") from None
    _grade_solved(homework, [cell.source for cell in solved.cells if cell.cell_type == "code"])
    path = (
        arguments.out.expanduser() / f"{homework.public.name}{'_solved' * arguments.solved}.ipynb"
    )
    if path.exists():
        existing = notebook_files.read(path)
        if notebook_files.fingerprint(existing) != notebook_files.edition(existing):
            raise CourseError(f"{path} has been typed in, so it was kept. Move or delete it.")
    notebook_files.write(solved if arguments.solved else handout, path)
    print(f"The model answers earn every automatic point. Wrote {path}")
    if arguments.gradescope:
        print(f"Wrote {write_bundle(homework, path.parent)}. It holds the key: keep it private.")


def _try_draw(homework: KeyedHomework) -> None:
    try:
        draws = [fingerprints(homework.public.data(EXAMPLE_ID) or {}) for _ in range(20)]
    except Exception as error:
        raise CourseError(f"`draw` does not run: {error!r}") from error
    if unsteady := [name for name in draws[0] if len({one.get(name) for one in draws}) > 1]:
        raise CourseError(
            f"`draw` gives different {', '.join(unsteady)} each time for the same id. Take every "
            "random number from its argument: random.normal(...), not np.random.normal(...)."
        )


def _try_examples_and_mistakes(homework: KeyedHomework) -> None:
    for question in homework.questions:
        exercise = question.key.exercise
        try:
            data = {} if isinstance(exercise, Function) else homework.public.data(EXAMPLE_ID) or {}
            problem = question.task.problem(exercise.evaluate(**data))
            for mistake in exercise.mistakes:
                for variant in mistake.variants:
                    exercise.evaluate(variant, **data)
        except Exception as error:
            raise CourseError(f"The key to {question.name} does not run: {error!r}") from error
        if problem is not None:
            raise CourseError(
                f"The self-check refuses the key to {question.name}: {problem.message}"
            )


def _grade_solved(homework: KeyedHomework, cells: list[str]) -> None:
    # The code is the instructor's own. It is confined, where it can be, only to be tried as a
    # student's will be.
    confined = confinement.why_unavailable() is None
    with Runner(workers=1, time_limit=5, confined=confined, private=[homework.folder]) as runner:
        report = runner.submit(cells, homework.inputs).result()
    grade = points.score(homework, Submission(EXAMPLE_ID, cells=cells), report)
    lost = [
        question.name
        for question in homework.questions
        if not isinstance(question.task, Writing) and not grade.scores[question.name].result
    ]
    if lost:
        causes = " ".join(grade.notes + grade.cell_notes)
        raise CourseError(f"The solved notebook earns no points for {', '.join(lost)}. {causes}")
