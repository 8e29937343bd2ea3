"""What a drill's scramble shows, and how to solve it."""

from contextlib import suppress
from itertools import product

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.algorithms import find
from unshuffle.cube.algorithms.cases import AUFS, Case, goal_of, title_of
from unshuffle.cube.algorithms.recognition import TO_FRONT_RIGHT, case_at
from unshuffle.cube.coach.drills.lengths import LONGEST
from unshuffle.cube.coach.drills.sets import STEPS, case_set
from unshuffle.cube.methods import SETS_USED
from unshuffle.cube.methods.algorithms import Own, algorithms_for
from unshuffle.cube.methods.cfop import PAIR_NAMES
from unshuffle.cube.methods.own_algorithms import read_algorithms
from unshuffle.cube.model.geometry import FACES
from unshuffle.cube.solving import solve
from unshuffle.cube.state import Cube
from unshuffle.errors import OptionError, ParseError
from unshuffle.limits import Cancel, OnProgress
from unshuffle.messages import _
from unshuffle.solution import Stage
from unshuffle.twisty.permutations import compose, permute

MEGABYTES = 100


def case_in(drill: str, scramble: Algorithm) -> Case | None:
    """`drill` is a set or a goal. Raises ParseError if it is a set that the scramble isn't of."""
    homes = scramble.permutation
    if all(move.letter in FACES for move in scramble):
        if drill in LONGEST or (drill in STEPS and _aufs_to(STEPS[drill][0], homes)):
            return None
        if (named := case_set(drill)) and (case := case_at(named, homes)):
            return case
    raise ParseError(_not_of(drill))


def answer_to(
    drill: str,
    scramble: Algorithm,
    scheme: str,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
    algs: str = "",
) -> tuple[Stage, ...]:
    """By a set's algorithms if it has any, and else the easiest of the shortest answers.

    `algs` has the user's own. If they can't be used, the stock ones are.
    """
    case_in(drill, scramble)
    cube = Cube.solved(scheme).apply(scramble)
    own: Own = ()
    with suppress(OptionError):
        own = read_algorithms(algs, SETS_USED["roux" if drill == "cmll" else "cfop", "human"])
    if drill == "f2l":
        solution = solve(
            cube,
            method="cfop",
            style="human",
            bottom=scheme[FACES.index("D")],
            algs=algs if own else None,
            progress=progress,
            cancel=cancel,
        )
        return solution.stages[: 1 + len(PAIR_NAMES)]
    if drill == "ll":
        oll = _by_algorithm("oll", scramble.permutation, own)
        return oll, _by_algorithm("pll", (scramble + oll.moves).permutation, own)
    if drill in LONGEST or drill == "lse":
        moves = "M U" if drill == "lse" else FACES
        found = find(
            cube,
            moves,
            drill,
            sort="ergonomics",
            memory=MEGABYTES,
            progress=progress,
            cancel=cancel,
        )
        return (Stage(drill, found.moves, ""),)
    return (_by_algorithm(case_set(drill) or drill, scramble.permutation, own),)


def _by_algorithm(set_name: str, homes: bytes, own: Own = ()) -> Stage:
    """The case's algorithm with its AUFs, once it has been replayed."""
    case = case_at(set_name, homes)
    ways = _algorithms(set_name, case, own) if case else [(Algorithm(), Algorithm())]
    for (rotation, algorithm), before in product(ways, AUFS):
        moves = rotation + before + algorithm
        if after := _aufs_to(set_name, compose([homes, (moves + rotation.inverse()).permutation])):
            name = case.name if case else ""
            title = name if name.startswith("OLL") else f"{title_of(set_name)} {name}".strip()
            return Stage(title, str((moves + after[0]).simplify()), "", name or None)
    raise ParseError(_not_of(set_name))


def _algorithms(set_name: str, case: Case, own: Own) -> list[tuple[Algorithm, Algorithm]]:
    """Each with the rotation that it needs. Some F2L cases have none for the front right slot."""
    if set_name == "f2l":
        tables = {f"f2l-{slot}": rotation for slot, rotation in TO_FRONT_RIGHT.items()}
    else:
        tables = {"pll" if case.family == "PLL" else set_name: ""}
    return [
        (Algorithm.parse(rotation).inverse(), Algorithm.parse(moves))
        for table, rotation in tables.items()
        if (moves := algorithms_for(table, own).get(case.name.removeprefix("PLL ")))
    ]


def _aufs_to(goal: str, homes: bytes) -> list[Algorithm]:
    pattern = goal_of(goal).colours
    return [auf for auf in AUFS if permute(pattern, compose([homes, auf.permutation])) == pattern]


def _not_of(set_name: str) -> str:
    return _("This scramble is not one of the drill {drill}.", drill=set_name)
