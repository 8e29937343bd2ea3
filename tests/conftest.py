import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from processes import Process

from unshuffle import engine
from unshuffle.cli import main
from unshuffle.engine import native

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts background jobs deaf to Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests read English, whatever the machine's locale. This outranks the other variables.
os.environ["LANGUAGE"] = "en"

COMMAND = [sys.executable, "-m", "unshuffle"]


def pytest_addoption(parser):
    parser.addoption("--kernels", metavar="FOLDER", help="test the libkernels.so in this folder")


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("it is about POSIX")


def pytest_configure(config):
    if folder := config.getoption("kernels"):
        engine.__path__ = [folder, *engine.__path__]
        assert Path(native.library()._name).parent == Path(folder)


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory, worker_id):
    """One table folder for the whole run, shared by its workers, and never the user's own."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "tables"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UNSHUFFLE_CACHE", str(folder))
        patch.delenv("PYTHONUTF8", raising=False)  # commands get the encoding that a user's do
        yield folder


@pytest.fixture(scope="session")
def data():
    """The folder of reference data, which is not part of the project."""
    if "UNSHUFFLE_DATA" not in os.environ:
        pytest.skip("UNSHUFFLE_DATA is not set")
    return Path(os.environ["UNSHUFFLE_DATA"])


@pytest.fixture(scope="session")
def compiler():
    """The command of a C++ compiler that takes GCC's options. Windows may have none."""
    command = shlex.split(os.environ.get("CXX", "c++"))
    if sys.platform == "win32" and not shutil.which(command[0]):
        pytest.skip("there is no compiler like GCC")
    return command


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path_factory):
    """Runs a command in this process: cli("cube", "solve", "R", stdin="")."""

    def run(*arguments, stdin=""):
        typed = tmp_path_factory.getbasetemp() / "stdin"
        typed.write_bytes(stdin if isinstance(stdin, bytes) else stdin.encode())
        with typed.open() as source:
            monkeypatch.setattr(sys, "stdin", source)
            status = main.run([str(argument) for argument in arguments])
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run


@pytest.fixture
def spawn():
    """Starts a command as a process of its own, with pipes. It is killed when the test ends."""
    started = []

    def start(*arguments, env=(), **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = Process(
            [*COMMAND, *map(str, arguments)],
            env={**os.environ, **{name: str(value) for name, value in dict(env).items()}},
            **(pipes | {"encoding": "utf-8"} | options),
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()
