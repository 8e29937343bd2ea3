"""Makes .venv and builds this checkout into it: the slow path of scripts/prepare."""

import fcntl
import os
import subprocess
import sys
from pathlib import Path

VENV = Path(".venv").absolute()
PYTHON = str(VENV / "bin" / "python")
PIP = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check"]
# Kept in .venv, so that the machine needs no CMake and a rebuild compiles only what changed.
BUILD_TOOLS = ["scikit-build-core>=1.0", "cmake", "ninja"]


def run(*command: str) -> None:
    """Runs a step, and shows its output only if it fails."""
    path = f"{VENV / 'bin'}{os.pathsep}{os.environ['PATH']}"
    step = subprocess.run(command, env={**os.environ, "PATH": path}, capture_output=True, text=True)
    if step.returncode:
        sys.exit(f"{step.stdout}{step.stderr}Set-up failed at: {' '.join(command)}")


def holds(stamp: Path, text: str) -> bool:
    return Path(PYTHON).exists() and stamp.exists() and stamp.read_text() == text


def install(extra: str, sources: str) -> None:
    made, built = VENV / "made-at", VENV / f"built-{extra}"
    if holds(built, sources):
        return
    # A venv names its own path, so a moved or copied checkout needs a new one.
    if not holds(made, str(VENV)):
        print("Setting up .venv, once. This takes a minute or two.")
        run(sys.executable, "-m", "venv", "--clear", str(VENV))
        run(*PIP, *BUILD_TOOLS)
        made.write_text(str(VENV))
    print("Building unshuffle.")
    for stamp in VENV.glob("built-*"):
        if not holds(stamp, sources):
            stamp.unlink()
    project = "." if extra == "base" else f".[{extra}]"
    run(*PIP, "--no-build-isolation", f"--config-settings=build-dir={VENV}/build", "-e", project)
    for stamp in (built, VENV / "built-base"):
        stamp.write_text(sources)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("unshuffle needs Python 3.11 or later. Set PYTHON to choose an interpreter.")
    try:
        with Path(__file__).open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            install(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
