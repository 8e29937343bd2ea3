"""Makes .venv and builds this checkout into it: the slow path of scripts/prepare."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("unshuffle needs Python 3.11 or later. Set PYTHON to choose an interpreter.")

import os
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from stamps import fingerprint, holds

VENV = Path(".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PIP = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
# Kept in .venv, so that the machine needs no CMake and a rebuild compiles only what changed.
BUILD_TOOLS = ["scikit-build-core>=1.0", "cmake", "ninja"]


def run(*command: str) -> None:
    """Runs a step, and shows its output only if it fails."""
    env = {**os.environ, "PATH": f"{PYTHON.parent}{os.pathsep}{os.environ['PATH']}"}
    if sys.platform == "win32" and ("CXX" in env or shutil.which("g++")):
        env.setdefault("CMAKE_GENERATOR", "Ninja")  # or CMake would look only for Visual Studio
    step = subprocess.run(command, env=env, capture_output=True, errors="replace")
    if step.returncode:
        sys.exit(f"{step.stdout}{step.stderr}Set-up failed at: {' '.join(command)}")


def install(extra: str) -> None:
    made, built, sources = VENV / "made-at", VENV / f"built-{extra}", fingerprint()
    if PYTHON.exists() and holds(built, sources):
        return
    # A venv names its own path, so a moved or copied checkout needs a new one.
    if not (PYTHON.exists() and holds(made, os.path.normcase(VENV))):
        print("Setting up .venv, once. This takes a minute or two.", flush=True)
        run(sys.executable, "-m", "venv", "--clear", str(VENV))
        run(*PIP, *BUILD_TOOLS)
        made.write_text(os.path.normcase(VENV), "utf-8")
    print("Building unshuffle.", flush=True)
    for stamp in VENV.glob("built-*"):
        if not holds(stamp, sources):
            stamp.unlink()
    project = "." if extra == "base" else f".[{extra}]"
    run(*PIP, "--no-build-isolation", f"--config-settings=build-dir={VENV}/build", "-e", project)
    for stamp in (built, VENV / "built-base"):
        stamp.write_text(sources)


def lock(descriptor: int) -> None:
    """Waits for any other set-up. filelock would do this, but nothing is installed yet."""
    if sys.platform == "win32":
        import msvcrt

        os.lseek(descriptor, 1 << 30, os.SEEK_SET)  # a lock on its text would stop others' reads
        while True:
            with suppress(PermissionError):
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
                break
            time.sleep(0.5)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX)


if __name__ == "__main__":
    try:
        with Path(__file__).open("rb") as own_file:
            lock(own_file.fileno())
            install(sys.argv[1])
    except KeyboardInterrupt:
        sys.exit(130)
