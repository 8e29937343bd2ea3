"""The requests of the Train page. A `drill` is the name of a set or of a goal.

The drills are imported when first asked for, so that the other pages start without them.
"""

from unshuffle import cube as rubik
from unshuffle.app import stages as packed
from unshuffle.app.plans import plan, playable
from unshuffle.app.replies import Work
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.model.colours import COMPETITION_SCHEME, read_scheme
from unshuffle.cube.model.geometry import THREE
from unshuffle.cube.model.notation import NOTATION
from unshuffle.options import check_choice
from unshuffle.solution import Record


def describe(drill: str, scheme: str) -> Record:
    """A set's cases, yellow up, or a goal's longest length; and the ways to hold the cube."""
    from unshuffle.cube.algorithms.cases import cases_of
    from unshuffle.cube.algorithms.pictures import top_view, view_of
    from unshuffle.cube.coach.drills.sets import case_set

    longest = _longest(drill)
    named = None if longest else case_set(drill)
    cases = cases_of(named) if named else ()
    view = view_of(cases[0].cube.colours) if cases else top_view()
    return {
        "cases": [{"name": it.name, "family": it.family, "cube": it.cube.colours} for it in cases],
        "outlines": [{"sticker": at, "points": points} for at, points in view.outlines.items()],
        "reach": view.reach,
        "longest": longest,
        "holds": sorted(THREE.holds(read_scheme(scheme)), key=_strangeness),
    }


def _longest(drill: str) -> int:
    """0 for a set."""
    from unshuffle.cube.coach.drills.lengths import LONGEST
    from unshuffle.cube.coach.drills.sets import SETS

    check_choice("drill", drill, (*SETS, *LONGEST))
    return LONGEST.get(drill, 0)


def _strangeness(hold: str) -> tuple[bool, bool]:
    """Green goes in front where it can, and else white."""
    return hold[2] != COMPETITION_SCHEME[2], hold[2] != COMPETITION_SCHEME[0]


def scramble(drill: str, cases: list[str], length: int, work: Work) -> Record:
    """A set takes `cases`, where none means all, and a goal takes `length`."""
    if _longest(drill):
        return {"scramble": str(rubik.scramble(goal=drill, length=length, **work))}
    return {"scramble": str(rubik.scramble(set=drill, cases=cases or None, **work))}


def case(drill: str, scramble: str, hold: str) -> Record:
    from unshuffle.cube.coach.drills.answers import case_in

    _longest(drill)
    moves = _moves(scramble)
    found = case_in(drill, moves)
    return {"cube": Cube.solved(hold).apply(moves).colours, "case": found and found.name}


def answer(drill: str, scramble: str, hold: str, work: Work, algs: str = "") -> Record:
    from unshuffle.cube.coach.drills.answers import answer_to

    shown = case(drill, scramble, hold)
    stages = answer_to(drill, _moves(scramble), read_scheme(hold), algs=algs, **work)
    whole = NOTATION.parse(" ".join(stage.moves for stage in stages))
    played = plan(Cube(shown["cube"]), whole, packed.pack(stages) if len(stages) > 1 else "")
    return played | {"case": shown["case"]}


def _moves(scramble: str) -> Algorithm:
    return Algorithm.parse(str(playable(scramble, NOTATION)))
