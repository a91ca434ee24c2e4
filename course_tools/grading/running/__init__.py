"""Run one notebook's code in a process of its own. Nothing in this folder loads a key.

The grader writes a job into a new folder. The student's process reads it, confines itself, and
appends one JSON object a line to a report: {"step": …} before each step, then {"result": …},
{"error": …}, {"hindered": …} or {"stopped": …} if there is something to say.
"""

JOB_FILE, REPORT_FILE, SCRATCH_FOLDER = "job.json", "report.jsonl", "scratch"
