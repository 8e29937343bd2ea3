"""Puts a cube and its goal, which may be a name, to the masked search."""

from collections.abc import Callable

from unshuffle.cube.algorithm import rotations
from unshuffle.cube.checking import legal_pieces, require_legal
from unshuffle.cube.model import goals
from unshuffle.cube.model.colours import COMPETITION_SCHEME, centres, is_scheme, solved_colours
from unshuffle.cube.state import Cube
from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.twisty.colours import ANY, GREY, fits
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.permutations import permute
from unshuffle.twisty.schemes import homes
from unshuffle.twisty.search.movesets import MoveSet
from unshuffle.twisty.search.patterns import painted
from unshuffle.twisty.search.task import Task, by_length

EVERY_FACE = "U R F D L B"


def task_for(
    start: Cube,
    goal: Cube | str,
    moves: str | MoveSet,
    *,
    free_auf: bool = False,
    scheme: str = COMPETITION_SCHEME,
    effort: Callable[[Algorithm], float] = by_length,
) -> Task:
    """`goal` is a cube, or a name in GOALS. `scheme` is how the cube was held when solved."""
    turns = moves if isinstance(moves, MoveSet) else MoveSet(start.notation, moves)
    if isinstance(goal, Cube):
        return Task(start.colours, [[goal.colours]], turns, free_auf=free_auf, effort=effort)
    if start.size == 2:
        tiers = [_solved_2x2x2(start, goal, scheme)]
    else:
        if not start.is_partial:
            legal_pieces(start)
        tiers = named_goals(goal, start, scheme)
    return Task(start.colours, tiers, turns, free_auf=free_auf, blanks=ANY + GREY, effort=effort)


def orientation_task(
    start: Cube,
    painting: str,
    moves: MoveSet,
    free_auf: bool = False,
    effort: Callable[[Algorithm], float] = by_length,
) -> Task:
    """The task of one painting of an OrientationGoal. The start is repainted to match."""
    require_legal(start)
    places = homes(start.puzzle, start.colours, start.scheme)
    assert places, "A legal cube has every piece."
    return Task(permute(painting, places), [[painting]], moves, free_auf=free_auf, effort=effort)


def _solved_2x2x2(start: Cube, name: str, scheme: str) -> list[str]:
    from unshuffle.twisty.solving import solved_goals

    if name != "solved":
        raise ParseError(
            _("The goal {name} is for the 3x3x3. Give a pattern of stickers.", name=name)
        )
    return solved_goals(start, scheme)


def named_goals(name: str, start: Cube, scheme: str) -> list[list[str]]:
    """The goal held in the usual ways; and, should the moves rule those out, held in any way."""
    own = start.scheme if is_scheme(start.scheme) else scheme
    solved = [permute(solved_colours(own), each.permutation) for each in rotations()]
    shown = start.scheme.replace(GREY, ANY)
    usual = [each for each in solved if fits(centres(each), shown)][:1] or solved[:1]
    mask = goals.mask_for(name, start.colours, usual[0])
    if mask == goals.SOLVED:
        # A set-up with slices or wide moves is also solved by undoing it.
        usual += [each for each in solved if each == solved_colours(scheme) != usual[0]]
    elif name in ("second-block", "cmll"):
        # In Roux the M slice is free, so a first block that stands says which colour is down.
        stands = (each for each in solved if fits(start.colours, painted(each, goals.FIRST_BLOCK)))
        usual = [next(stands, usual[0])]
    if not is_scheme(start.scheme):
        mask -= {centre for centre in goals.CENTRES if start.colours[centre] in ANY + GREY}
    return [[painted(each, mask) for each in choice] for choice in (usual, solved)]
