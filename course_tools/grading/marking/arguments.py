"""The options that `course grade` and `course mark` share."""

import argparse


def add_shared_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group('remembered until given again, or given as "none"').add_argument
    add("--due", metavar="DATE", help='such as 2025-10-06 or "2025-10-06 17:00"')
    add("--late-penalty", metavar="COST", help="2 (points), 10%%, 2/day or 10%%/day")
    add("--extension", metavar="STUDENT=DAYS", action="append", default=[], help="one a student")
    add("--gradebook", metavar="SHEET", help="Canvas's or Moodle's sheet, to fill in")
    add("--column", metavar="NAME", help="the gradebook's column for these scores")
    add("--site", metavar="ADDRESS", help="your web edition, for the links to reread")
    add("--encoding", metavar="NAME", help="of a marks.csv that is not UTF-8, such as cp1250")
