"""Run one notebook's code in a process of its own. Nothing in this folder loads a key.

The grader writes a job into a new folder. The student's process reads it, confines itself, and
appends one JSON object a line to a report: {"step": …} before each step, {"result": …} after it.
"""

JOB_FILE, REPORT_FILE, SCRATCH_FOLDER = "job.json", "report.jsonl", "scratch"

MEGABYTE = 2**20
MOST_MEMORY = 1024 * MEGABYTE
MOST_THREADS = 32
MOST_FILES = 200
MOST_DISK = 64 * MEGABYTE
LARGEST_FILE = 16 * MEGABYTE
LARGEST_ANSWER = 1 * MEGABYTE
LARGEST_REPORT = 8 * MEGABYTE
