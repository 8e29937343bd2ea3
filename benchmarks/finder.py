"""The algorithm finder: its answers and its speed on one thread, each search from an empty cache.

Run: python benchmarks/finder.py --data FOLDER [--twsearch COMMAND] [--mcc COMMAND] [MEASURE...]

--mcc is a command that reads one algorithm a line and prints Batch Solver's MCC for each.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import correlation, median

import measure
from finder_jobs import LONGEST, read_jobs

from unshuffle.cube import Cube
from unshuffle.cube.algorithms import find_set
from unshuffle.cube.model import goals
from unshuffle.cube.model.notation import NOTATION
from unshuffle.twisty.search.movesets import MoveSet
from unshuffle.twisty.search.patterns import layout_of, painted, turns_of

REPEATS = 3
ONE_JOB = """
import sys, time, pathlib, finder_jobs
job = finder_jobs.read_jobs(pathlib.Path(sys.argv[1]))[int(sys.argv[2])]
started = time.perf_counter()
job.run(False)
print(time.perf_counter() - started)
"""


def answers(arguments):
    jobs = read_jobs(arguments.data)
    for free_auf in (False, True):
        right = sum(job.is_answered_by(job.run(free_auf), free_auf) for job in jobs)
        name = f"Jobs with the listed lengths and counts, AUF {'free' if free_auf else 'counted'}"
        measure.show(name, f"{right} of {len(jobs)}", "all", right == len(jobs))


def cold_jobs(arguments):
    """Each job in a process of its own, timed from after the imports. The median of three."""
    own = theirs = 0.0
    for number, job in enumerate(read_jobs(arguments.data)):
        seconds = median(_cold(arguments.data, number) for _ in range(REPEATS))
        if arguments.twsearch:
            peer = median(_twsearch(arguments.twsearch, job) for _ in range(REPEATS))
        else:
            peer = float(job.row["twsearch_cpu_s"])
        measure.show(f"  {job.name}", f"{seconds:.3f} s, twsearch {peer:.3f} s")
        own, theirs = own + seconds, theirs + peer
    bar = f"twsearch, {theirs:.2f} s {'here' if arguments.twsearch else 'as listed'}"
    measure.show("All jobs from cold", f"{own:.2f} s", bar, own <= theirs)


def _cold(data, number):
    with tempfile.TemporaryDirectory() as cache:
        env = {"UNSHUFFLE_CACHE": cache, "PYTHONPATH": str(Path(__file__).parent)}
        command = [sys.executable, "-c", ONE_JOB, str(data), str(number)]
        return float(measure.run_process(command, env=env).output)


def _twsearch(command, job):
    with tempfile.TemporaryDirectory() as folder:
        puzzle, scramble = Path(folder, "cube.tws"), Path(folder, "job.scr")
        pattern = Cube(painted(Cube().colours, goals.GOALS[job.goal]))
        puzzle.write_text(_puzzle(pattern, job.row["moves"].split()))
        scramble.write_text(f"ScrambleState job\n{_state(pattern, job.row['setup'])}End\n")
        options = ["-t", "1", "-M", "128", "--nowrite", "--alloptimal"]
        if job.name in LONGEST:
            options[-1:] = ["-c", "1000000", "--maxdepth", str(LONGEST[job.name])]
        if job.row["n_optimal"] == "0":
            options.append("--checkbeforesolve")
        run = measure.run_process([*command, *options, str(puzzle), str(scramble)])
    found = sum(line.startswith(" ") for line in run.output.splitlines())
    if found != len(job.run(False)):
        sys.exit(f"twsearch gave {found} answers to {job.name}:\n{run.output}")
    return run.seconds


SET_NAMES = ("EDGE", "CORNER", "CENTER")
KINDS, looks = layout_of(NOTATION.puzzle).kinds, NOTATION.puzzle.colourings


def _puzzle(pattern, layers):
    """The cube in twsearch's format."""
    sets = zip(SET_NAMES, KINDS, strict=True)
    text = "Name cube\n" + "".join(f"Set {name} {len(k)} {len(k[0])}\n" for name, k in sets)
    text += f"StartState\n{_state(pattern, '')}End\n"
    for layer in layers:
        (permutation, *_) = MoveSet(NOTATION, layer).permutations
        text += f"MoveTransformation {layer}\n"
        for name, kind in zip(SET_NAMES, KINDS, strict=True):
            where = {at: (n, place.index(at)) for n, place in enumerate(kind) for at in place}
            text += _rows(name, [where[permutation[place[0]]] for place in kind])
        text += "End\n"
    return text


def _state(pattern, setup):
    text, home, shown = "", looks(pattern.colours), looks(pattern.apply(setup).colours)
    for name, kind in zip(SET_NAMES, KINDS, strict=True):
        known = {}
        for piece in (turns_of(home[place[0]]) for place in kind):
            number = len({number for number, _ in known.values()})
            for turn, look in enumerate(piece):
                known.setdefault(look, (number, "?" if len(set(piece)) < len(piece) else turn))
        text += _rows(name, [known[shown[place[0]]] for place in kind])
    return text


def _rows(name, pieces):
    rows = (" ".join(map(str, row)) for row in zip(*pieces, strict=True))
    return "\n".join((name, *rows, ""))


def sets(_):
    for name in ("pll", "oll", "cmll", "f2l"):
        with tempfile.TemporaryDirectory() as cache:
            command = ["cube", "find", "--set", name, "--moves", "R U F", "--threads", "1"]
            run = measure.run_process(measure.UNSHUFFLE + command, env={"UNSHUFFLE_CACHE": cache})
        figure = f"{run.seconds:.2f} s, {run.megabytes:.0f} MB"
        met = run.status == 0 and run.seconds <= 3 if name == "pll" else None
        measure.show(f"Every {name.upper()} case in R U F, whole command", figure, "3 s", met)


def hands(arguments):
    if not arguments.mcc:
        return measure.show("Ergonomics against MCC", "needs --mcc")
    for name, moves in (("cmll", "R U F"), ("oll", "R U F D"), ("f2l", "r U R F")):
        sheet = find_set(name, moves, all=True, extra=1)
        found = [answer for entry in sheet.entries for answer in entry.solutions]
        found = random.Random(0).sample(found, min(300, len(found)))
        lines = "".join(f"{answer.moves}\n" for answer in found)
        said = subprocess.run(
            arguments.mcc, input=lines, capture_output=True, text=True, check=True
        )
        mcc = list(map(float, said.stdout.split()))
        own, plain = (
            correlation([getattr(each, key) for each in found], mcc)
            for key in ("ergonomics", "length")
        )
        label = f"Correlation with MCC, {len(found)} {name.upper()} algorithms in {moves}"
        measure.show(label, f"{own:.2f} (length alone: {plain:.2f})")
    return None


if __name__ == "__main__":
    measure.main(measure.parser_for(__doc__, "twsearch", "mcc"), answers, cold_jobs, sets, hands)
