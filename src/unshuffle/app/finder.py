"""The requests of the finder's page."""

from contextlib import suppress

from unshuffle import cube as rubik
from unshuffle.app.replies import Work, text
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.colours import is_scheme, solved_colours
from unshuffle.cube.finder import Findings
from unshuffle.cube.finder.goals import GOALS, mask_for
from unshuffle.cube.finder.patterns import painted
from unshuffle.errors import LimitError, ParseError
from unshuffle.solution import Record

YELLOW_UP = "YOGWRB"
"""How cubers hold a last layer, and so how a case is set up."""
SECONDS = 30.0
MEGABYTES = 300
MOST_SHOWN = 100


def case(text: str, undo: bool) -> Record:
    """The cube that some text gives; or with `undo`, the cube that its moves solve."""
    cube, solved = Cube.parse(text, scheme=YELLOW_UP), Cube.solved(YELLOW_UP)
    with suppress(ParseError):
        if undo and solved.apply(text) == cube:
            cube = solved.apply(Algorithm.parse(text).inverse())
    return {"cube": cube.colours}


def pattern(cube: str, goal: str) -> Record:
    """The stickers of a goal, which may be a name."""
    if goal not in GOALS:
        return {"goal": Cube(goal).colours}
    scheme = Cube(cube).scheme if is_scheme(Cube(cube).scheme) else YELLOW_UP
    return {"goal": painted(solved_colours(scheme), mask_for(goal, cube, scheme))}


def find(
    cube: str,
    goal: str,
    turns: str,
    metric: str,
    free_auf: bool,
    max_length: int | None,
    work: Work,
) -> Record:
    cut_short = None
    try:
        found = rubik.find(
            Cube(cube),
            turns,
            goal if goal in GOALS else Cube(goal),
            all=True,
            max_length=max_length,
            metric=metric,
            free_auf=free_auf,
            sort="ergonomics",
            scheme=YELLOW_UP,
            memory=MEGABYTES,
            time=SECONDS,
            **work,
        )
    except LimitError as error:
        if not isinstance(error.best, Findings):
            raise
        found, cut_short = error.best, text(str(error))
    answers = [
        {
            "name": str(each),
            "moves": " ".join(filter(None, (each.auf_before, each.moves, each.auf_after))),
            "length": each.length,
            "ergonomics": each.ergonomics,
        }
        for each in found.solutions[:MOST_SHOWN]
    ]
    return {"answers": answers, "count": len(found.solutions), "cut_short": cut_short}
