import json
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice

import pytest

from unshuffle import LimitError, ParseError, Solution, cube
from unshuffle.batch import entries, results, solve_all, solving
from unshuffle.engine import resources

CUBES = ["R U", "F", "Q", "D2 L"]

# Written by format 1. Every later release must resume it.
SAVED = """\
{"input": "R U", "status": "solved", "moves": "U' R'", "length": 2, "optimal": true, \
"lower_bound": 2, "stages": [], "nodes": 26, "seconds": 0.0002, "job": "1:1bf67ee537:de4aa61a8d"}
{"input": "F", "status": "solved", "moves": "F'", "length": 1, "optimal": true, \
"lower_bound": 1, "stages": [], "nodes": 24, "seconds": 0.0002, "job": "1:1bf67ee537:f67ab10ad4"}
"""

# Also by format 1, from before empty and failed rows had records. It stopped at "D2 L".
ROWS = ["R U", "#N/A", "F", ",,", "D2 L", "#DIV/0!", "B", '""', '"#REF!"', "L"]
SAVED_ROWS = SAVED.replace("1bf67ee537", "ce52d7daf4")
EARLY_ROWS = """\
{"index": 3, "input": "B", "status": "solved", "moves": "B'", "length": 1, "optimal": true, \
"lower_bound": 1, "stages": [], "nodes": 24, "seconds": 0.000595, "job": \
"1:ce52d7daf4:df7e70e502"}
{"index": 4, "input": "\\"#REF!\\"", "status": "invalid", "problems": [{"message": "Column 1: \
'\\"' is not a move. Moves are U R F D L B, u r f d l b, M E S and x y z.", "stickers": []}], \
"line": 1, "column": 1, "job": "1:ce52d7daf4:7631f0d2c7"}
{"index": 5, "input": "L", "status": "solved", "moves": "L'", "length": 1, "optimal": true, \
"lower_bound": 1, "stages": [], "nodes": 24, "seconds": 0.000612, "job": \
"1:ce52d7daf4:72dfcfb0c4"}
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


def test_a_file_with_no_records_for_failed_rows_resumes_whole(cli, saved):
    source, early = saved.with_name("rows.csv"), saved.with_name("results.jsonl.early")
    source.write_text("\n".join(ROWS))
    saved.write_text(SAVED_ROWS)
    early.write_text(EARLY_ROWS)
    for _ in range(2):
        assert cli("cube", "solve", "--batch", source, "--output", saved).stderr == ""
        assert saved.read_text().startswith(SAVED_ROWS)
        records = records_in(saved)
        assert [each["input"] for each in records] == ["R U", *ROWS[2:]]
        for kept in map(json.loads, EARLY_ROWS.splitlines()):
            del kept["index"]
            assert kept | {"number": ROWS.index(kept["input"]) + 1} in records
        assert not early.exists()


def test_early_results_among_failed_rows_are_found_again(saved):
    source, early = saved.with_name("rows.csv"), saved.with_name("results.jsonl.early")
    source.write_text("#N/A\n0\n,,\n1\n#N/A\n2\n,,\n3")
    solved, dies = [], True

    def solve(text, threads):
        if text == "1" and dies:
            while not (early.exists() and '"input": "3"' in early.read_text()):
                time.sleep(0.005)
            raise MemoryError
        solved.append(text)
        return Solution(moves=text, length=1)

    def run_all():
        with ThreadPoolExecutor(8) as pool:
            rows = entries.entries_in(str(source), None)
            return [each for _, each in solving.solve_entries(partial(solve), rows, pool, 8, saved)]

    with pytest.raises(LimitError, match="out of memory"):
        run_all()
    dies = False
    assert [each["input"] for each in run_all()] == source.read_text().split()
    assert solved.count("3") == 1
    assert not early.exists()


def run_rows(saved, rows, solved, fails_at=None):
    """Runs a sheet's rows, and notes in `solved` those that reach the solver."""

    def solve(text, threads):
        if text == fails_at:
            raise MemoryError
        solved.append(text)
        if text == "typo":
            raise ParseError("No such move.")
        return Solution(moves=text, length=1)

    source = saved.with_name("rows.csv")
    source.write_text("\n".join(rows))
    with ThreadPoolExecutor(1) as pool:
        given = entries.entries_in(str(source), None)
        return [each for _, each in solving.solve_entries(partial(solve), given, pool, 1, saved)]


@pytest.mark.parametrize("bad", ["#N/A", '"#REF!"', ",,", "typo"])
@pytest.mark.parametrize("is_interrupted", [False, True])
def test_mended_rows_are_solved_and_no_others(saved, bad, is_interrupted):
    run_rows(saved, ["a", bad, "c", "#DIV/0!", bad, "f"], [])
    mended, solved = ["a", "b", "c", "#DIV/0!", "e", "f", "g"], []
    if is_interrupted:
        with pytest.raises(LimitError, match="out of memory"):
            run_rows(saved, [*mended[:4], bad, "f"], solved, fails_at="b")
    records = run_rows(saved, mended, solved)
    assert [(each["number"], each["input"]) for each in records] == list(enumerate(mended, 1))
    assert [each.get("moves") for each in records] == [*"abc", None, *"efg"]
    assert (sorted(solved), records) == (["b", "e", "g"], records_in(saved))
    assert not saved.with_name("results.jsonl.early").exists()


@pytest.mark.parametrize(
    "rows",
    [
        ["a", "#N/A", "b", "#REF!", "d"],
        [",,", "a", "b", "#REF!", "d"],
        ["a", "b", "#REF!", "#N/A", "d"],
        ["a", "b", "c", "another"],
    ],
)
def test_an_inserted_or_changed_row_is_refused_even_beside_a_mended_one(saved, rows):
    run_rows(saved, ["a", "b", "#REF!", "d"], [])
    before = saved.read_bytes()
    with pytest.raises(ParseError, match="another input"):
        run_rows(saved, rows, [])
    assert saved.read_bytes() == before
    assert not saved.with_name("results.jsonl.early").exists()


@pytest.mark.parametrize("text", ["R U #PB!", "R U #N/A", "R U /* unclosed"])
def test_a_saved_record_resumes_though_its_text_may_not_be_readable(cli, saved, text):
    record = json.loads(SAVED_ROWS.splitlines()[0])
    record |= {"input": text, "job": f"1:ce52d7daf4:{results.digest(text)}"}
    saved.write_text(f"{json.dumps(record)}\n")
    done = cli("cube", "solve", "--batch", "-", "--output", saved, stdin=f"{text}\nF\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert [each["moves"] for each in records_in(saved)] == ["U' R'", "F'"]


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


def test_puzzles_that_inherit_one_solver_do_not_share_results(saved):
    class Puzzle:
        @classmethod
        def solve(cls, text, threads):
            return cube.solve(text)

    pyraminx, skewb = (
        type(name, (Puzzle,), {"__module__": f"unshuffle.{name}"}) for name in ("pyraminx", "skewb")
    )
    with ThreadPoolExecutor(1) as pool:
        list(solve_all(pyraminx.solve, CUBES, executor=pool, output=saved))
        with pytest.raises(ParseError, match="other options"):
            list(solve_all(skewb.solve, CUBES, executor=pool, output=saved))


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

    with pytest.raises(LimitError, match=r"ran out of memory\. The batch stopped at '0'"):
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
    killed, terminated = (1, 1) if sys.platform == "win32" else (-signal.SIGKILL, -signal.SIGTERM)
    for stop, said, status in (
        ("kill", "", killed),
        ("terminate", "", terminated),
        ("press_ctrl_c", "Stopped by Ctrl-C.\n", 130),
    ):
        process = spawn(*command)
        while not (saved.exists() and saved.read_text().count("\n") > kept.count("\n") + 1):
            time.sleep(0.005)
        getattr(process, stop)()
        # The pipes close only when the workers have gone too.
        errors = process.communicate(timeout=60)[1]
        assert (errors, process.returncode) == (said, status)
        kept = saved.read_text().rpartition("\n")[0]
    assert spawn(*command).communicate() == ("", "")
    assert saved.read_text().startswith(kept)
    assert [each["input"] for each in records_in(saved)] == scrambles


def test_a_fault_of_the_options_or_the_machine_is_no_result(saved, monkeypatch):
    with pytest.raises(ParseError, match="without"):
        run(CUBES, saved, without="Q")
    monkeypatch.setattr(resources, "free_memory", lambda: 1)
    with pytest.raises(LimitError, match="of memory"):
        run(CUBES[:2], saved, tables="large")
    assert saved.read_text() == ""


def test_results_may_lie_among_the_inputs(cli, saved):
    saved.with_name("one.txt").write_text("R U")
    for _ in range(2):
        assert cli("cube", "solve", "--batch", saved.parent, "--output", saved).returncode == 0
    assert [each["input"] for each in records_in(saved)] == ["one.txt"]
