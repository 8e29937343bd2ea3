import json
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from unshuffle import ParseError, Solution, cube, tiles, tree
from unshuffle.batch import flight, solve_all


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
        ("\ufffd", "invalid"),
        ("UUUUUUUU", "unsolvable"),
        ("R R R R ", "invalid"),
        ("D", "D'"),
    ]
    assert done.returncode == 2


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
    most = 2 * flight.AHEAD_PER_WORKER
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
    monkeypatch.setattr(flight, "perf_counter", iter(count(step=1e-4)).__next__)
    monkeypatch.setattr(flight, "CHUNK_SECONDS", 1e-3)
    entries = [flight.Entry(str(number), str(number)) for number in range(100)]
    records, _ = flight.solve_chunk(lambda text: echo(text, 1), entries)
    assert 30 < len(records) < 50


def test_mistakes_in_the_call_fail_at_once():
    with pytest.raises(ParseError, match="not one string"):
        solve_all(cube.solve, "R U")
    with pytest.raises(TypeError, match="colour"):
        solve_all(cube.solve, ["R U"], colour="red")
