"""The two-phase solver, beside its peers.

A peer's command is one of:
  --min2phase     reads a line "FACELETS MAX_LENGTH", and answers with a line of moves
  --rob-twophase  its own `twophase` program, to which this adds the options
  --cube20src     its own `twophase` program, likewise
  --kociemba      a Python that has the `kociemba` package

Every solver is timed from outside, and they take turns of 50 cubes so that they share the noise.
"""

import random
import statistics
import subprocess
from collections import Counter
from contextlib import contextmanager
from time import perf_counter

from measure import UNSHUFFLE, main, parser_for, run_process, show, show_build

from unshuffle import cube as rubik
from unshuffle.cube.scrambling import random_cube
from unshuffle.cube.solvers.two_phase_tables import LARGE, SMALL

TURN = 50
KOCIEMBA_LOOP = """
import sys, kociemba
for line in sys.stdin:
    facelets, length = line.split()
    print(kociemba.solve(facelets, max_depth=int(length)), flush=True)
"""


def cubes_of(arguments):
    return (arguments.data / "cube/random1000.txt").read_text().split()[: arguments.count]


@contextmanager
def talking_to(command):
    """A function that sends a line to a peer, and an iterator over its replies."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as peer:
        try:
            yield (lambda line: print(line, file=peer.stdin)), peer.stdout
        finally:
            peer.kill()  # rob-twophase doesn't stop when its input ends


@contextmanager
def line_peer(command, max_length):
    with talking_to(command) as (send, replies):

        def solve(facelets):
            send(f"{facelets} {max_length}")
            return next(replies)

        yield solve


@contextmanager
def rob_peer(command, max_length):
    options = ["-t", "1", "-l", str(max_length), "-m", "10000"]
    with talking_to([*command, *options]) as (send, replies):

        def solve(facelets):
            send(f"solve {facelets}")
            return next(reply for reply in replies if reply.rstrip().endswith(")"))

        yield solve


def race(cubes, solvers, max_length, warm_up):
    """Each solver's mean milliseconds. Every answer is checked, off the clock."""
    chance = random.Random(0)
    for facelets in [random_cube(chance).facelets for _ in range(warm_up)]:
        for solve in solvers:
            solve(facelets)
    seconds = [0.0] * len(solvers)
    for first in range(0, len(cubes), TURN):
        turn = cubes[first : first + TURN]
        for number, solve in enumerate(solvers):
            started = perf_counter()
            answers = [solve(facelets) for facelets in turn]
            seconds[number] += perf_counter() - started
            for facelets, answer in zip(turn, answers, strict=True):
                moves = rubik.Algorithm.parse(answer)
                assert len(moves) <= max_length
                assert rubik.Cube.parse(facelets).apply(moves).is_solved
    return [1e3 * each / len(cubes) for each in seconds]


def against(arguments, tables, max_length, name, peer, command, bar, warm_up):
    def ours(facelets):
        return rubik.solve(facelets, max_length=max_length, tables=tables, threads=1).moves

    measure = f"Mean time to {max_length} or fewer, {tables} tables"
    if not command:
        show(measure, f"{race(cubes_of(arguments), [ours], max_length, 1)[0]:.3f} ms; no {name}")
        return
    with peer(command, max_length) as theirs:
        own, other = race(cubes_of(arguments), [ours, theirs], max_length, warm_up)
    figure = f"{own:.3f} ms; {name} {other:.3f} ms; {other / own:.1f} times as fast"
    show(measure, figure, f"{bar} times", other / own >= bar)


def small_to_20(arguments):
    # Java compiles as it runs, so it gets a long warm-up.
    against(arguments, "small", 20, "min2phase", line_peer, arguments.min2phase, 1.5, 500)


def large_to_20(arguments):
    against(arguments, "large", 20, "rob-twophase", rob_peer, arguments.rob_twophase, 2, 500)


def small_to_21(arguments):
    command = arguments.kociemba and [*arguments.kociemba, "-c", KOCIEMBA_LOOP]
    against(arguments, "small", 21, "kociemba", line_peer, command, 40, 5)


def timed_solves(cubes, **options):
    """The lengths, and the milliseconds."""
    rubik.solve("R", **options)
    lengths, times = [], []
    for each in cubes:
        started = perf_counter()
        lengths.append(rubik.solve(each, **options).length)
        times.append(1e3 * (perf_counter() - started))
    return lengths, times


def default(arguments):
    chance = random.Random(1)
    cubes = [random_cube(chance).facelets for _ in range(10 * arguments.count)]
    lengths, times = timed_solves(cubes, tables="small")
    mean, median = statistics.mean(lengths), statistics.median(times)
    spread = dict(sorted(Counter(lengths).items()))
    show(
        f"Default, longest of {len(cubes):,}", f"{max(lengths)} {spread}", "20", max(lengths) <= 20
    )
    show("Default, mean length", f"{mean:.2f}", "19.7", mean <= 19.7)
    show("Default, median", f"{median:.2f} ms; slowest {max(times):.0f} ms", "6 ms", median <= 6)


def hardest(arguments):
    rows = (line.split("\t") for line in (arguments.data / "cube/optimal.tsv").open())
    cubes = [scramble for scramble, optimal in rows if optimal.strip() == "20"][:20]
    lengths, times = timed_solves(cubes, tables="small")
    figure = f"{dict(sorted(Counter(lengths).items()))}; slowest {max(times):.0f} ms"
    met = max(lengths) <= 22 and max(times) <= 1500
    show(f"Default, {len(cubes)} cubes that need 20", figure, "22 in about a second", met)


def five_faces(arguments):
    lengths, times = timed_solves(cubes_of(arguments), tables="small", without="B")
    figure = f"mean {statistics.mean(lengths):.2f}, longest {max(lengths)}"
    show("Without B", f"{figure}; median {statistics.median(times):.1f} ms")


def by_time(arguments):
    for tables in ("small", "large"):
        for seconds, share in ((0.001, 1), (0.01, 1), (0.1, 5)):
            cubes = cubes_of(arguments)[: arguments.count // share]
            lengths, _ = timed_solves(cubes, tables=tables, time=seconds, threads=1)
            measure = f"Mean length of {len(cubes)} at {seconds} s, {tables} tables"
            show(measure, f"{statistics.mean(lengths):.2f}")


def cube20src_run(command, scrambles, probes):
    """Its mean length, and its mean seconds, when it may try this many phase-1 endings."""
    with talking_to([*command, "-M", str(probes)]) as (send, replies):

        def solve(scramble):
            send(scramble)
            next(reply for reply in replies if reply.startswith("Solution"))
            return next(replies)

        solve(scrambles[-1])  # waits for its tables
        started = perf_counter()
        answers = [solve(scramble) for scramble in scrambles]
        seconds = perf_counter() - started
    assert all(rubik.Cube.parse(each).is_solved for each in map(undone_by, scrambles, answers))
    return statistics.mean(len(rubik.Algorithm.parse(each)) for each in answers), seconds / len(
        answers
    )


def undone_by(scramble, answer):
    """cube20src answers with moves that make the cube, not moves that solve it."""
    return f"{scramble} {rubik.Algorithm.parse(answer).inverse()}"


def large_by_time(arguments):
    """cube20src has no clock. It gets the work that takes about this long, and we get its time."""
    if not arguments.cube20src:
        show("Mean length beside cube20src", "no cube20src")
        return
    probes = 300
    for seconds, share in ((0.001, 1), (0.01, 1), (0.1, 3)):
        cubes = cubes_of(arguments)[: arguments.count // share]
        scrambles = [spelt_for_cube20src(each) for each in cubes]
        for _ in range(3):
            _, took = cube20src_run(arguments.cube20src, scrambles[: round(2 / seconds)], probes)
            probes = round(probes * seconds / took)
        other, took = cube20src_run(arguments.cube20src, scrambles, probes)
        lengths, times = timed_solves(cubes, tables="large", time=took, threads=1)
        own = statistics.mean(lengths)
        figure = (
            f"{own:.2f} in {statistics.mean(times):.2f} ms; "
            f"cube20src {other:.2f} in {1e3 * took:.2f} ms"
        )
        show(f"Mean length of {len(cubes)}, large tables", figure, "shorter", own < other)
        probes *= 10


def spelt_for_cube20src(facelets):
    moves = rubik.Algorithm.parse(rubik.solve(facelets).moves).inverse()
    return "".join(f"{move.letter}{move.quarters}" for move in moves)


def process(arguments):
    command = [*UNSHUFFLE, "cube", "solve", cubes_of(arguments)[0], "--tables", "small"]
    runs = [run_process(command) for _ in range(21)][1:]
    assert all(run.status == 0 for run in runs)
    seconds = statistics.median(run.seconds for run in runs)
    megabytes = max(run.megabytes for run in runs)
    show("Warm process, median of 20", f"{seconds:.3f} s", "0.3 s", seconds <= 0.3)
    show("Warm process, memory", f"{megabytes:.0f} MB", "100 MB", megabytes <= 100)


def builds(_):
    show_build(SMALL.recipe, 32, 1)
    show_build(LARGE.recipe, 1000, 60)


if __name__ == "__main__":
    parser = parser_for(__doc__, "min2phase", "rob-twophase", "cube20src", "kociemba")
    parser.add_argument("--count", type=int, default=1000, help="cubes to use, for a quick look")
    main(
        parser,
        process,
        builds,
        small_to_20,
        large_to_20,
        small_to_21,
        default,
        hardest,
        five_faces,
        by_time,
        large_by_time,
    )
