"""The cells that every handout has, around those of its own source."""

import re

from course_utils.homework.student_id import PLACEHOLDER

ASK_FOR_ID = """\
**Type your student id between the quotes, and run the cell.** Your data are made from it, so your
numbers will differ from your classmates'."""
ID_LINE = f'student_id = "{PLACEHOLDER}"'
SET_UP = "Run the next cell too. It sets up your data and the checks, and you need not read it."
CLOSING = """\
## Before you hand in

The grader runs your notebook from the top, and finds each answer by its name. To see what it will
see, choose **Kernel → Restart Kernel and Run All Cells**, and read the list below. Then save, and
hand in this `.ipynb` file."""
CHECK_LINE = re.compile(r'^homework\.check\("(\w+)", \1\)\Z', re.MULTILINE)
CHECK_ALL = "homework.check_all(globals())"
