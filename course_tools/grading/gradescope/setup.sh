#!/usr/bin/env bash
# Gradescope runs this once, as root. The image's own Python is too old, and is left as it is.
set -euo pipefail
umask 022
source="$(cd "$(dirname "$0")" && pwd)"
runtime="$(dirname "$source")/runtime" # all that a student's code may read

rm -rf "$runtime"
mkdir "$runtime"
cp -r "$source/course" "$runtime/course"
chmod -R go=rX "$runtime/course"
chmod go= "$source" "$runtime/course/notebooks"

if ! python3 -m pip --version >/dev/null; then
    apt-get update
    apt-get install -y python3-pip
fi
python3 -m pip install --quiet --target "$runtime/uv" uv
export UV_PYTHON_INSTALL_DIR="$runtime/python" UV_LINK_MODE=copy
"$runtime/uv/bin/uv" venv --no-project --python "$(cat "$source/python-version")" "$runtime/venv"
"$runtime/uv/bin/uv" pip install --python "$runtime/venv" -r "$source/requirements.txt"

# Compile the libraries and list the fonts now, and not for each submission.
cd "$runtime/course"
MPLCONFIGDIR="$runtime/fonts" "$runtime/venv/bin/python" -c "
import course_tools.grading.gradescope.autograder
from course_tools.grading.running import libraries, student
libraries.preload(libraries.libraries_named(['sklearn, statsmodels, sympy']))"
