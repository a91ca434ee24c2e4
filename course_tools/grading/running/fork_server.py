"""A process that loads the libraries once, and forks a confined copy of itself for each job.

A copy inherits all that this process has read. So it reads no key and no notebook: the grader
sends it only the name of a job's folder, and the copy opens the job.
"""

import gc
import json
import os
import signal
import sys
import traceback
from pathlib import Path

from course_tools.grading.running import notebook_shell, student
from course_tools.grading.running.libraries import preload


def serve() -> None:
    shell = notebook_shell.open_shell()
    readable, libraries = json.loads(input())
    preload(libraries)
    gc.freeze()  # a collection in the copy would touch, and so copy, every page
    for line in sys.stdin:
        folder = json.loads(line)
        child = os.fork()
        if child == 0:
            try:
                student.run(Path(folder), shell, readable)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        print(child, flush=True)
        sys.stdin.readline()  # the grader has seen enough, or has gone
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        print(flush=True)


if __name__ == "__main__":
    try:
        serve()
    finally:
        if not isinstance(sys.exception(), BrokenPipeError | EOFError | None):
            traceback.print_exc()
        os._exit(0)  # unloading the libraries one by one would keep the grader waiting
