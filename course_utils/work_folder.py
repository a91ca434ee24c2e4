"""Find the folder that holds a learner's notebooks and progress."""

import os
from pathlib import Path

FIRST_LESSON = "00_start_here.ipynb"


def work_folder() -> Path:
    """The nearest folder, from here upwards, that holds the first lesson."""
    here = Path.cwd()
    found = (folder for folder in (here, *here.parents) if os.path.exists(folder / FIRST_LESSON))
    return next(found, here)
