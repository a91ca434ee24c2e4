import sys

from course_utils.tools.cli import main

if __name__ == "__main__":
    sys.exit(main())
