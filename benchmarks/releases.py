"""This checkout beside an earlier release, on the same work through the public API.

--release is a command that runs Python with that release importable. The two take turns, and each
figure is the median, over the rounds, of the ratio of their CPU times.

Run: python benchmarks/releases.py --data FOLDER --release COMMAND [MEASURE...]
"""

import subprocess
import sys
import tempfile
from statistics import median

import measure

ROUNDS = 9
MOST_SLOWER = 1.05

TIMED = """
import sys, time
from unshuffle import cube
cubes = open(sys.argv[1]).read().split()
def work(count):
    for text in cubes[:count]:
        {call}
work(2)
began = time.process_time()
work({count})
print(time.process_time() - began)
"""


def two_phase(arguments):
    _compare(arguments, "20 moves or fewer", "cube.solve(text, max_length=20)", 500)
    _compare(arguments, "Two-phase by default", "cube.solve(text)", 150)


def optimal(arguments):
    scramble = "cube.Algorithm(cube.scramble(cubes.index(text)).moves[:14])"
    _compare(arguments, "Proofs at 14", f"cube.solve(str({scramble}), method='optimal')", 12)


def finder(arguments):
    _compare(arguments, "Every PLL in R U F", "cube.find_set('pll', 'R U F')", 3)
    _compare(arguments, "All shortest crosses", "cube.find(text, goal='cross', all=True)", 100)


def methods(arguments):
    for method, count in (("roux", 40), ("cfop", 30), ("beginner", 80)):
        _compare(arguments, method, f"cube.solve(text, method={method!r})", count)


def start_up(arguments):
    def seconds(python, cache):
        command = [*python, "-m", "unshuffle", "cube", "solve", "F R2 U' B L D2"]
        run = measure.run_process(command, env={"UNSHUFFLE_CACHE": cache})
        assert run.status == 0
        return run.cpu_seconds

    _in_turns(arguments, "A warm cube solve, whole process", seconds, 5 * ROUNDS)


def _compare(arguments, name, call, count):
    script = TIMED.format(call=call, count=count)

    def seconds(python, cache):
        cubes = arguments.data / "cube/random1000.txt"
        run = measure.run_process([*python, "-c", script, cubes], env={"UNSHUFFLE_CACHE": cache})
        if run.status:
            raise subprocess.CalledProcessError(run.status, name)
        return float(run.output)

    _in_turns(arguments, name, seconds, ROUNDS)


def _in_turns(arguments, name, seconds, rounds):
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        sides = (([sys.executable], ours), (arguments.release, theirs))
        # The first round builds the tables.
        _, *pairs = ([seconds(*side) for side in sides] for _ in range(rounds + 1))
    ratio = median(now / before for now, before in pairs)
    figure = f"{median(now for now, _ in pairs):.3f} s, {ratio:.3f} times the release's"
    measure.show(name, figure, f"{MOST_SLOWER} times", ratio <= MOST_SLOWER)


if __name__ == "__main__":
    parser = measure.parser_for(__doc__, "release")
    measure.main(parser, two_phase, optimal, finder, methods, start_up)
