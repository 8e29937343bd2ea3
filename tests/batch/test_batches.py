import json
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import pytest

from unshuffle import ParseError, Solution, cube, tiles, tree
from unshuffle.batch import chunks, entries, scheduling, solve_all


def records_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def echo(text, threads):
    return Solution(moves=text, length=len(text))


def test_bad_lines_get_their_own_records(cli, tmp_path):
    lines = [b"\xef\xbb\xbfR U", b"", b"# note", b"Scramble", b'"F2"', b",,", b"\xff", b"U" * 54]
    lines += [b"R " * 600_000, b"D"]
    (tmp_path / "cubes.csv").write_bytes(b"\r\n".join(lines))
    done = cli("cube", "solve", "--batch", tmp_path / "cubes.csv")
    assert [
        (each["input"][:8], each.get("moves", each["status"])) for each in records_of(done)
    ] == [
        ("R U", "U' R'"),
        ("Scramble", "invalid"),
        ('"F2"', "F2"),
        (",,", "invalid"),
        ("\ufffd", "invalid"),
        ("UUUUUUUU", "unsolvable"),
        ("R R R R ", "invalid"),
        ("D", "D'"),
    ]
    assert done.returncode == 2


@pytest.mark.parametrize("puzzle", ["cube", "tiles", "tree"])
def test_a_spreadsheets_errors_and_empty_rows_keep_their_places(cli, puzzle):
    errors = ["#N/A", "#DIV/0!", "#NAME?", "#ERROR!", "Err:502", "#WERT!", "#¡REF!", "#NV"]
    rows = [*errors, "#REF!,,", '"#N/A"', ";#Н/Д", ",,,", '""', "#VALUE!\t3"]
    skipped = ["", "#####", "# note", "#note", "## Part 2", "#### Part 3 ####", "#Why not?"]
    text = "\n".join([*skipped, *rows, ",,,", '""', "# end"])
    done = cli(puzzle, "solve", "--batch", "-", "--threads", 1, stdin=text)
    records = records_of(done)
    assert [(each["input"], each["status"]) for each in records] == [(r, "invalid") for r in rows]
    causes = [f"{cell} is a spreadsheet's error" for cell in (*errors, "#REF!", "#N/A", "#Н/Д")]
    causes += ["The row is empty", "The row is empty", "#VALUE! is"]
    for record, cause in zip(records, causes, strict=True):
        assert record["problems"][0]["message"].startswith(cause)
    assert done.returncode == 2


@pytest.mark.parametrize(
    "content",
    [
        (Path(__file__).parents[2] / "examples/rendered-1.jpg").read_bytes(),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        *("# cubes\nR U\n".encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be")),
    ],
    ids=["JPEG", "PNG", "UTF-16", "UTF-16LE", "UTF-16BE"],
)
def test_an_input_that_is_no_text_is_refused_once(cli, tmp_path, content):
    (tmp_path / "input").write_bytes(content)
    for source in (tmp_path / "input", "-"):
        done = cli("cube", "solve", "--batch", source, stdin=content)
        assert (done.returncode, done.stdout, done.stderr.count("not UTF-8 text")) == (2, "", 1)


@pytest.mark.parametrize("content", [b"M\xe9lange\nR\n", b"R\n\0\n"])
def test_one_garbled_line_is_only_that_lines_fault(cli, content):
    done = cli("cube", "solve", "--batch", "-", "--threads", 1, stdin=content)
    assert sorted(each["status"] for each in records_of(done)) == ["invalid", "solved"]


def test_the_note_on_another_puzzles_scramble_reads_a_files_text_not_its_name(cli, tmp_path):
    (tmp_path / "#REF!").write_text("R")
    for name in ("a", "b"):
        (tmp_path / name).write_text("U L R B U' L' R' B' u l")
    done = cli("cube", "solve", "--batch", tmp_path, "--threads", 1)
    assert (done.returncode, done.stderr.count("for a Pyraminx")) == (0, 1)


def test_an_input_with_no_puzzles_says_so(cli):
    done = cli("cube", "solve", "--batch", "-", stdin="#1 R U\n\n,,\n")
    assert (done.stdout, "no puzzles" in done.stderr, done.returncode) == ("", True, 0)


def test_a_goal_in_a_line_is_that_lines_fault_but_as_an_option_it_stops_the_batch():
    solved = cube.Cube().colours
    lines = [f"Scramble {{R U}} Goal {{{solved}}}", "F"]
    with ThreadPoolExecutor(1) as pool:
        bad, good = solve_all(cube.solve, lines, executor=pool, method="cfop")
        assert (bad["status"], good["status"]) == ("invalid", "solved")
        assert "goal" in bad["problems"][0]["message"].lower()
        with pytest.raises(ParseError, match="goal"):
            list(solve_all(cube.solve, ["F"], executor=pool, method="cfop", goal=solved))


def test_a_robot_gets_each_answer_before_it_sends_the_next_line(spawn):
    process = spawn("cube", "solve", "--batch", "-")
    for line, answer in (("R", "R'"), ("F2 U", "U' F2")):
        print(line, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["moves"] == answer
    assert process.communicate() == ("", "")
    assert process.returncode == 0


def test_one_mechanism_serves_every_puzzle():
    with ThreadPoolExecutor(2) as pool:
        for solve, puzzle, options in (
            (cube.solve, cube.Cube().apply("R U"), {"without": "B"}),
            (tiles.solve, tiles.Board.parse("2 3 4 1 5 x 7 6 8"), {}),
            (tree.solve, tree.generate(4, seed=1), {"time": 0.05}),
        ):
            good, bad = solve_all(solve, [puzzle, "?"], executor=pool, **options)
            assert (good["status"], good["input"]) == ("solved", str(puzzle).strip())
            assert (bad["status"], bad["input"]) == ("invalid", "?")


def test_quick_jobs_travel_in_chunks_and_keep_their_order():
    class Counting(ThreadPoolExecutor):
        chunks = 0

        def submit(self, *arguments):
            self.chunks += 1
            return super().submit(*arguments)

    with Counting(3) as pool:
        moves = [each["moves"] for each in solve_all(echo, range(5000), executor=pool, workers=3)]
    assert moves == list(map(str, range(5000)))
    assert pool.chunks < 500


def test_a_slow_puzzle_holds_back_only_a_bounded_amount_of_an_endless_input():
    most = 2 * scheduling.AHEAD_PER_WORKER
    numbers, caught_up, ahead = count(), threading.Event(), []

    def solve(text, threads):
        if text == "0":
            caught_up.wait(30)
            threading.Event().wait(0.1)
            ahead.append(next(numbers))
        elif int(text) == most - 1:
            caught_up.set()
        return echo(text, threads)

    with ThreadPoolExecutor(2) as pool:
        assert len(list(islice(solve_all(solve, numbers, executor=pool, workers=2), 10))) == 10
    assert ahead == [most]


def test_a_chunk_that_turns_out_slow_is_handed_back(monkeypatch):
    monkeypatch.setattr(chunks, "perf_counter", iter(count(step=1e-4)).__next__)
    chunk = [entries.Entry(str(number), str(number)) for number in range(100)]
    records, _ = chunks.solve_chunk(lambda text: echo(text, 1), chunk, seconds=1e-3)
    assert 30 < len(records) < 50


def test_mistakes_in_the_call_fail_at_once():
    with pytest.raises(ParseError, match="not one string"):
        solve_all(cube.solve, "R U")
    with pytest.raises(TypeError, match="colour"):
        solve_all(cube.solve, ["R U"], colour="red")
