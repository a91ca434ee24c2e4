"""Applies to the solved notebooks as well as to tests/."""

import os

os.environ["COURSE_PROGRESS"] = "off"
