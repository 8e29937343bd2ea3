import json
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor

import pytest
from distributed import KilledWorker

from unshuffle import LimitError, Solution, cube
from unshuffle.batch import solve_all

SCRIPT = """
import os
from unshuffle import Solution, batch
from unshuffle.tracker import Tracker, check_bound

def solve(text, threads):
    if text == "crash":
        os.kill(os.getpid(), 15)
    if text == "huge":
        os.kill(os.getpid(), 9)
    if text == "broken":
        check_bound(3, 2)
    if text == "unlucky" and not os.path.exists("once"):
        open("once", "w").close()
        os._exit(3)
    return Solution(moves=text, length=1)
"""


def run_script(folder, ending):
    (folder / "script.py").write_text(SCRIPT + ending)
    command = [sys.executable, "script.py"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)


def test_only_a_puzzle_that_crashes_its_worker_alone_is_blamed(tmp_path):
    done = run_script(
        tmp_path,
        """
if __name__ == "__main__":
    puzzles = [*range(40), "unlucky", "crash", *range(40)]
    for record in batch.solve_all(solve, puzzles, workers=2):
        print(record.get("moves") or record["problems"][0]["message"])
    left_open = batch.solve_all(solve, range(9), workers=1)
    next(left_open)
""",
    )
    numbers = list(map(str, range(40)))
    death = "exit status" if sys.platform == "win32" else "signal"
    blamed = f"This puzzle crashed its worker ({death} 15)."
    assert done.stdout.splitlines() == [*numbers, "unlucky", blamed, *numbers]
    assert (done.stderr, done.returncode) == ("", 0)


@pytest.mark.parametrize(
    ("puzzle", "error", "cause"),
    [
        pytest.param("huge", "MachineError", "lack of memory", marks=pytest.mark.posix),
        ("broken", "VerificationError", "report this"),
    ],
)
def test_a_killed_worker_or_a_broken_proof_stops_the_batch(tmp_path, puzzle, error, cause):
    done = run_script(
        tmp_path,
        f"""
if __name__ == "__main__":
    list(batch.solve_all(solve, [1, {puzzle!r}, 2], workers=1, output="saved"))
""",
    )
    said = done.stderr.splitlines()[-1]
    assert (error in said, f"stopped at {puzzle!r}" in said, said.count(cause)) == (True, True, 1)
    assert json.loads((tmp_path / "saved").read_text())["input"] == "1"


def test_a_worker_that_dask_lost_stops_the_batch():
    class Dying(ThreadPoolExecutor):
        def submit(self, *_):
            future = Future()
            future.set_exception(KilledWorker("task", None, 3))
            return future

    with Dying(1) as pool, pytest.raises(LimitError, match=r"memory\. The batch stopped at 'R'"):
        list(solve_all(cube.solve, ["R"], executor=pool))


def test_a_worker_that_cannot_start_is_no_puzzles_fault(tmp_path):
    done = run_script(tmp_path, "print(list(batch.solve_all(solve, [1], workers=1)))")
    assert done.stdout == ""
    assert done.stderr.endswith("A worker could not start (exit status 1).\n")


def test_a_solvers_own_exception_is_its_puzzles_record():
    def solve(text, threads):
        return Solution(moves=text, length=1 // int(text))

    with ThreadPoolExecutor(1) as pool:
        records = list(solve_all(solve, [1, 0, 2], executor=pool))
    assert [each["status"] for each in records] == ["solved", "limit", "solved"]
    assert "failed on this puzzle (ZeroDivisionError" in records[1]["problems"][0]["message"]


def test_a_solver_that_cannot_be_sent_is_not_called_a_lost_worker():
    with pytest.raises(LimitError, match=r"can't be given their work .*lambda"):
        list(solve_all(lambda text, threads: None, [1]))


def test_closing_a_batch_stops_the_searches_on_its_threads():
    searching = threading.Event()

    def progress(news):
        if news.best and news.best.length > 10:
            searching.set()

    puzzles = ["?", next(cube.scrambles(3))]
    with ThreadPoolExecutor(1) as pool:
        records = solve_all(
            cube.solve, puzzles, executor=pool, time=90, tables="small", progress=progress
        )
        next(records)
        assert searching.wait(60)
        records.close()
        assert pool.submit(str, "free").result(timeout=30) == "free"
