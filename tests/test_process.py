"""The command as a process: Ctrl-C, its standard streams, and the files it reads and writes."""

import errno
import io
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import unshuffle
from unshuffle import ParseError, files, tiles
from unshuffle.cli.app import invite_phone

PHOTO = Path(__file__).parent.parent / "examples/rendered-1.jpg"
SHOW = "tiles show '1 2/3 0'"


def shell(line):
    """Runs `unshuffle LINE`, with the shell's redirections."""
    command = ["sh", "-c", f'exec "$0" -m unshuffle {line}', sys.executable]
    return subprocess.run(command, capture_output=True, encoding="latin-1")


def encoded(encoding, *arguments, **env):
    """Runs a command whose output has this encoding."""
    command = [sys.executable, "-m", "unshuffle", *arguments]
    env = os.environ | env | {"PYTHONIOENCODING": encoding}
    return subprocess.run(command, capture_output=True, env=env, encoding="latin-1")


def interrupted(before, arguments=("tiles", "show", "1 2/3 0")):
    """Runs a command as the installed script does, after code that arranges for `press()`."""
    script = f"""
import atexit, signal, sys, time
def press():
    signal.raise_signal(signal.SIGINT)
def on_import(module, action):
    sys.addaudithook(lambda event, about: event == "import" and about[0] == module and action())
{before}
from unshuffle.cli.main import main
main()
"""
    return subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, encoding="utf-8"
    )


@pytest.mark.parametrize("module", ["typing", "typer", "unshuffle.errors", "rich.text"])
def test_ctrl_c_in_an_import(module):
    done = interrupted(f"sys.modules.pop('typing', None); on_import({module!r}, press)")
    assert (done.returncode, done.stdout, done.stderr.replace("Stopped by Ctrl-C.\n", "")) == (
        130,
        "",
        "",
    )


@pytest.mark.parametrize(
    "action",
    [
        # Python wraps an exception from __set_name__, and drops one from __del__.
        "type('A', (), {'a': type('B', (), {'__set_name__': lambda *_: press()})()})",
        "(type('A', (), {'__del__': lambda _: press()})() and time.sleep(0), time.sleep(60))",
    ],
)
def test_ctrl_c_that_python_wraps_or_drops(action):
    done = interrupted(f"on_import('typer', lambda: {action})")
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


def test_a_second_ctrl_c_lets_the_first_be_reported():
    done = interrupted("""
from unshuffle.cli import output
report = output.print_failure
output.print_failure = lambda *error, **how: (press(), report(*error, **how))
on_import("rich.text", press)
atexit.register(press)
""")
    assert (done.returncode, done.stderr) == (130, "Stopped by Ctrl-C.\n")


@pytest.mark.parametrize(
    "before",
    [
        "atexit.register(press)",
        "signal.signal(signal.SIGINT, signal.SIG_IGN); on_import('typer', press)",
    ],
)
def test_ctrl_c_at_exit_or_in_the_background_changes_nothing(before):
    done = interrupted(before)
    assert (done.returncode, "1 2" in done.stdout, done.stderr) == (0, True, "")


def test_the_package_loads_its_names_when_they_are_used():
    assert set(unshuffle.__all__) <= set(dir(unshuffle))
    assert unshuffle.ParseError is unshuffle.errors.ParseError
    assert not hasattr(unshuffle, "Record")


@pytest.mark.parametrize(
    "line",
    [
        f"{SHOW} >&-",
        "cube show R >&- <&-",
        "cube show R 1</dev/null",
        "cube find --set f2l --case 1 --moves RU --csv --output /dev/stdout >&-",
    ],
)
@pytest.mark.posix
def test_an_answer_that_cannot_be_written_is_a_failure(line):
    done = shell(line)
    assert done.returncode == 1
    assert done.stderr == "Can't write to standard output: Bad file descriptor.\n"


@pytest.mark.parametrize("redirection", ["2>&-", "2</dev/null"])
@pytest.mark.posix
def test_without_standard_error_only_messages_are_lost(redirection):
    done = shell(f"cube show Q {redirection}")
    assert (done.returncode, done.stdout) == (2, "")
    done = shell(f"{SHOW} {redirection}")
    assert (done.returncode, "1 2" in done.stdout) == (0, True)


@pytest.mark.parametrize("command", ["tiles scramble --count 100000", "cube show R", "--help"])
def test_a_closed_pipe_ends_a_command_in_silence(spawn, command):
    reader, writer = os.pipe()
    os.close(reader)
    process = spawn(*command.split(), stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == ("", 1)


def test_an_ascii_board_reads_back():
    done = encoded("ascii", "tiles", "show", "8 2 0/4 6 1/3 7 5")
    assert done.stdout.splitlines()[:2] == ["+-------+", "| 8 2 _ |"]
    assert tiles.Board.parse(done.stdout) == tiles.Board.parse("8 2 0/4 6 1/3 7 5")


def test_a_tree_in_latin_1():
    assert encoded("latin-1", "tree", "show", "c98/aa2/202").stdout.splitlines()[:11] == [
        "+---------------+",
        "|               |",
        "|  ######    +  |",
        "|  #    #    |  |",
        "|  #    #    |  |",
        "|  #    #    +  |",
        "|  #    #       |",
        "|  #         |  |",
        "|  #    .    +  |",
        "|               |",
        "+---------------+",
    ]


def test_what_the_encoding_lacks_is_replaced_or_escaped():
    done = encoded("ascii", "cube", "solve", "--help", COLUMNS="40")
    assert (done.returncode, done.stderr, "\\u" in done.stdout) == (0, "", False)
    done = encoded("ascii", "cube", "show", "回転")
    assert (done.returncode, "\\u56de" in done.stderr) == (2, True)


def test_a_qr_code_in_ascii(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    invite_phone("http://127.0.0.1/")
    assert sys.stderr.buffer.getvalue().count(b"\x1b[7m") > 100


@pytest.mark.parametrize("command", ["cube solve", "tiles solve", "tree solve", "cube scan --rgb"])
@pytest.mark.parametrize("padding", [0, 3_000_000])
def test_a_photo_given_to_a_text_reader(cli, tmp_path, command, padding):
    (tmp_path / "a.jpg").write_bytes(PHOTO.read_bytes() + bytes(padding))
    done = cli(*command.split(), tmp_path / "a.jpg")
    assert done.returncode == 2
    assert all(each in done.stderr for each in ("plain text", "CSV", "unshuffle cube scan"))


def test_long_text_cut_inside_a_character_is_only_too_long():
    with pytest.raises(ParseError, match="longer than the limit"):
        files.read_stream(io.BytesIO("回転".encode()), "It", limit=3)


@pytest.mark.posix
def test_writing_keeps_a_link_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to("real")
    with real.open() as opened_before:
        files.write_file(link, b"new")
        assert opened_before.read() == "old"  # so a kill could not have left half of each
    assert (link.is_symlink(), real.read_text()) == (True, "new")
    assert stat.S_IMODE(real.stat().st_mode) == 0o640
    assert sorted(tmp_path.iterdir()) == [link, real]


@pytest.mark.posix
def test_a_pipe_or_a_descriptor_is_written_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with io.FileIO(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        files.write_file(tmp_path / "pipe", b"new")
        assert pipe.read() == b"new"
    with (tmp_path / "log").open("ab", buffering=0) as log:
        log.write(b"old ")
        files.write_file(Path(f"/dev/fd/{log.fileno()}"), b"new")
    assert (tmp_path / "log").read_text() == "old new"


@pytest.mark.posix
def test_what_cannot_be_written_is_refused_before_the_work(tmp_path, monkeypatch):
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "locked").touch()
    monkeypatch.setattr(
        os, "access", lambda path, _: path.name != "locked"
    )  # root may write anything
    for name, cause in {".": "Is a directory", "loop": "links", "locked": "no permission"}.items():
        with pytest.raises(ParseError, match=cause):
            files.check_writable(tmp_path / name)


def test_a_writable_file_in_a_read_only_folder_is_written_in_place(tmp_path, monkeypatch):
    old, opening = tmp_path / "old", Path.open
    old.write_text("a longer sheet")

    def open_only_what_exists(path, *mode, **options):
        if not path.exists():
            raise PermissionError(errno.EACCES, "Permission denied")
        return opening(path, *mode, **options)

    # Root may write anything, so the folder's permissions are simulated.
    monkeypatch.setattr(Path, "open", open_only_what_exists)
    monkeypatch.setattr(os, "access", lambda path, _: path != tmp_path)
    files.write_file(old, b"new")
    assert old.read_text() == "new"
    with pytest.raises(ParseError, match="no permission"):
        files.check_writable(tmp_path / "new")
