import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from unshuffle import LimitError, ParseError, Solution, cube
from unshuffle.batch import results, solve_all
from unshuffle.engine import room

CUBES = ["R U", "F", "Q", "D2 L"]

# Written by format 1. Every later release must resume it.
SAVED = """\
{"input": "R U", "status": "solved", "moves": "U' R'", "length": 2, "optimal": true, \
"lower_bound": 2, "stages": [], "nodes": 26, "seconds": 0.0002, "job": "1:1bf67ee537:de4aa61a8d"}
{"input": "F", "status": "solved", "moves": "F'", "length": 1, "optimal": true, \
"lower_bound": 1, "stages": [], "nodes": 24, "seconds": 0.0002, "job": "1:1bf67ee537:f67ab10ad4"}
"""


@pytest.fixture
def saved(tmp_path):
    return tmp_path / "results.jsonl"


def run(puzzles, saved, solve=cube.solve, **options):
    with ThreadPoolExecutor(2) as pool:
        return list(solve_all(solve, puzzles, executor=pool, workers=2, output=saved, **options))


def records_in(saved):
    return [json.loads(line) for line in saved.read_text().splitlines()]


def test_a_file_of_format_1_resumes(saved):
    saved.write_text(SAVED)
    records = run(CUBES, saved, max_length=20)
    assert saved.read_text().startswith(SAVED)
    assert [each["input"] for each in records] == CUBES
    assert records == records_in(saved)


def test_a_file_cut_at_any_byte_resumes_without_solving_its_whole_lines_again(saved):
    run(CUBES[:2], saved)
    whole = saved.read_bytes()
    for size in range(len(whole) + 1):
        saved.write_bytes(whole[:size])
        run(CUBES[:2], saved)
        assert [each["moves"] for each in records_in(saved)] == ["U' R'", "F'"]
        assert saved.read_bytes().startswith(whole[: whole.rfind(b"\n", 0, size + 1) + 1])


@pytest.mark.parametrize(
    ("puzzles", "options", "cause"),
    [
        (CUBES, {"without": "B"}, "Line 1 .* other options"),
        (["R U", "B", "Q", "D2 L"], {}, "Line 2 .* another input"),
        (CUBES[:3], {}, "Line 4 .* past the end"),
    ],
)
def test_another_job_is_refused(saved, puzzles, options, cause):
    run(CUBES, saved)
    before = saved.read_bytes() + b'{"input": "cut sh'
    saved.write_bytes(before)
    with pytest.raises(ParseError, match=cause):
        run(puzzles, saved, **options)
    assert saved.read_bytes() == before


@pytest.mark.parametrize("content", ["R U\nF\n", "my notes", '{"input": "R U"}', "[1]\n"])
def test_a_file_of_something_else_is_refused(saved, content):
    saved.write_text(content)
    with pytest.raises(ParseError, match="not a batch's record"):
        run(CUBES, saved)
    assert saved.read_text() == content


def test_two_batches_cannot_share_a_file(saved):
    with ThreadPoolExecutor(1) as pool:
        first = solve_all(cube.solve, CUBES, executor=pool, output=saved)
        next(first)
        with pytest.raises(ParseError, match="Another batch"):
            run(CUBES, saved)
        first.close()


def test_results_that_finish_behind_a_slow_one_are_not_lost(saved, monkeypatch):
    monkeypatch.setattr(results, "STALE_EARLY_RECORDS", -1)
    early, solved, dies = saved.with_name("results.jsonl.early"), [], True

    def solve(text, threads):
        if text == "0" and dies:
            while not (early.exists() and early.read_text().count("\n") == 9):
                time.sleep(0.005)
            raise MemoryError
        solved.append(text)
        return Solution(moves=text, length=1)

    with pytest.raises(LimitError, match="lost a worker"):
        run(range(10), saved, solve)
    early.write_text(early.read_text() + '{"index": 0, "inp')
    dies = False
    with pytest.raises(ParseError, match="other options"):
        run(range(10), saved)
    with pytest.raises(ParseError, match="another input"):
        run(range(1, 11), saved, solve)
    assert [each["moves"] for each in run(range(10), saved, solve)] == list("0123456789")
    assert sorted(solved) == list("0123456789")
    assert not early.exists()


def test_a_killed_command_resumes(spawn, saved, tmp_path):
    scrambles = [str(each) for each in islice(cube.scrambles(1), 40)]
    (tmp_path / "cubes.txt").write_text("\n".join(scrambles))
    command = (
        "cube",
        "solve",
        "--batch",
        tmp_path / "cubes.txt",
        "--time",
        0.04,
        "--output",
        saved,
    )
    kept = ""
    for stop, said in ((signal.SIGKILL, None), (signal.SIGINT, "Stopped by Ctrl-C.\n")):
        process = spawn(*command)
        while not (saved.exists() and saved.read_text().count("\n") > kept.count("\n") + 1):
            time.sleep(0.005)
        process.send_signal(stop)
        # The pipes close only when the workers have gone too.
        errors = process.communicate(timeout=60)[1]
        assert said in (None, errors)
        kept = saved.read_text().rpartition("\n")[0]
    assert spawn(*command).communicate() == ("", "")
    assert saved.read_text().startswith(kept)
    assert [each["input"] for each in records_in(saved)] == scrambles


def test_a_fault_of_the_options_or_the_machine_is_no_result(saved, monkeypatch):
    with pytest.raises(ParseError, match="without"):
        run(CUBES, saved, without="Q")
    monkeypatch.setattr(room, "free_memory", lambda: 1)
    with pytest.raises(LimitError, match="of memory"):
        run(CUBES[:2], saved, tables="large")
    assert saved.read_text() == ""


def test_results_may_lie_among_the_inputs(cli, saved):
    saved.with_name("one.txt").write_text("R U")
    for _ in range(2):
        assert cli("cube", "solve", "--batch", saved.parent, "--output", saved).returncode == 0
    assert [each["input"] for each in records_in(saved)] == ["one.txt"]
