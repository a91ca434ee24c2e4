"""Set the course up inside this folder, then run it. Needs only Python 3.11 or newer.

python3 run.py start    open the course (grade, site, build and handout work the same way)
python3 run.py test     run the tests
"""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
BOOTSTRAP = ROOT / ".bootstrap"


def program(environment: Path, name: str) -> Path:
    return (
        environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name
    )


def install_uv() -> None:
    """Put uv in an environment of its own, which works where pip may not touch the system."""
    python = str(program(BOOTSTRAP, "python"))
    if importlib.util.find_spec("ensurepip"):
        options, pip = [], [python, "-m", "pip"]
    elif importlib.util.find_spec("pip"):  # Debian and Ubuntu leave ensurepip out
        options, pip = ["--without-pip"], [sys.executable, "-m", "pip", "--python", python]
    else:
        sys.exit("This Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-venv")
    print("Setting up the course. This happens once, and needs the network.", flush=True)
    subprocess.run([sys.executable, "-m", "venv", "--clear", *options, str(BOOTSTRAP)], check=True)
    subprocess.run([*pip, "install", "--quiet", "uv"], check=True)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("The course needs Python 3.11 or newer. This is " + sys.version.split()[0] + ".")
    if not words:
        sys.exit(__doc__)
    uv = program(BOOTSTRAP, "uv")
    if not uv.exists():
        install_uv()
    options = {"test": ["--extra", "site"], "site": ["--no-dev", "--extra", "site"]}
    command = [str(uv), "run", "--frozen", "--project", str(ROOT)]
    command += options.get(words[0], ["--no-dev"])
    if not (ROOT / ".venv").exists():
        command += ["--python", sys.executable]
    if words[0] == "test":
        os.chdir(ROOT)
        command += ["pytest", "-n", "auto", "--dist", "loadscope", *words[1:]]
    else:
        command += ["course", *words]
    child = subprocess.Popen(command)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:  # the child got it too, and decides what it means
            continue


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed; the cause is above. Check the network and try again.")
