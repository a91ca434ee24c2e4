"""The `course` command."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence

from course_tools import CourseError

# Each module has `add_arguments(parser)` and `run(arguments)`, and loads only when it is used.
COMMANDS = {
    "start": ("start.command", "copy the lessons to a work folder and open JupyterLab there"),
    "build": ("build.command", "make the learner and solved notebooks from notebooks/source/"),
    "handout": ("homework.command", "make the student notebook of a homework"),
    "grade": ("grading.command", "grade a class's homework and write feedback"),
    "mark": ("grading.marking.command", "mark writing and settle reviews, in the browser"),
    "site": ("site.command", "build the web edition and the slides"),
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot hold every name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _dispatch(words)
    except (CourseError, OSError) as error:
        print(f"course {words[0]}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    return 0


def _dispatch(words: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="course", description="The linear regression course.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            module = importlib.import_module(f"course_tools.{module_name}")
            module.add_arguments(command)
    arguments = parser.parse_args(words)
    module.run(arguments)
