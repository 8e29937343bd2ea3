"""The requests of the cube's page."""

from contextlib import suppress
from itertools import takewhile
from random import SystemRandom

from unshuffle import cube as rubik
from unshuffle.app import stages as packed
from unshuffle.app.replies import Work, problems, text
from unshuffle.cube import Algorithm, Cube, Move, twophase
from unshuffle.cube.algorithm import rotations
from unshuffle.cube.checking import legal_pieces
from unshuffle.cube.colours import COLOURS, COMPETITION_SCHEME
from unshuffle.cube.moves import SPANS
from unshuffle.cube.scrambling import random_cube
from unshuffle.errors import LimitError, ParseError
from unshuffle.limits import Limits
from unshuffle.options import check_choice
from unshuffle.solution import Record, Solution

METHODS = ("two-phase", "beginner", "cfop", "roux", "optimal", "ruf")
MAX_MOVES = 1000
"""In a scramble that is shown, or a solution that is played."""
SHORTEST_SECONDS, ANY_SECONDS = 2.0, 20.0
"""For an answer in R, U and F."""
PROOF_SECONDS = 90.0


def read(text: str, scheme: str) -> Record:
    hold = _scrambling_hold(scheme)
    cube = Cube.parse(text, scheme=hold)
    with suppress(ParseError):
        moves = Algorithm.parse(text)
        # Facelets are also a row of face letters, but not one that makes this cube.
        if len(moves) <= MAX_MOVES and Cube.solved(hold).apply(moves) == cube:
            return _scrambled(moves, hold)
    return {"cube": cube.colours, "scramble": "", "hold": ""}


def scramble(scheme: str, work: Work) -> Record:
    """As `cube.scramble`, but the build of its table can be cancelled."""
    hold = _scrambling_hold(scheme)
    solution = rubik.solve(random_cube(SystemRandom()), tables="small", **work)
    return _scrambled(Algorithm.parse(solution.moves).inverse(), hold)


def _scrambled(moves: Algorithm, hold: str) -> Record:
    return {"cube": Cube.solved(hold).apply(moves).colours, "scramble": str(moves), "hold": hold}


def _scrambling_hold(scheme: str) -> str:
    """White up and green front, as in competitions, if a cube of this scheme can be held so."""
    holds = (Cube.solved(scheme).apply(rotation).scheme for rotation in rotations())
    up, front = COMPETITION_SCHEME[0], COMPETITION_SCHEME[2]
    return max(holds, key=lambda hold: (hold[0] == up, hold[2] == front))


def check(cube: str) -> Record:
    """Stickers still to paint are counted, and are no fault."""
    verdict = rubik.check(Cube(cube))
    blank = tuple(at for at, colour in enumerate(cube) if colour not in COLOURS)
    faults = (each for each in verdict.problems if not blank or each.stickers != blank)
    corrections = [
        {
            "message": text(each.message),
            "stickers": [sticker for sticker, _ in each.changes],
            "cube": each.cube.colours,
        }
        for each in verdict.corrections
    ]
    return {
        "cube": cube,
        "solved": verdict.cube.is_solved,
        "blank": len(blank),
        "problems": problems(faults),
        "corrections": corrections,
    }


def solve(cube: str, method: str, work: Work) -> Record:
    check_choice("method", method, METHODS)
    if method == "ruf":
        solution = _with_three_faces(Cube(cube), work)
    elif method == "optimal":
        solution = _shortest(Cube(cube), work)
    else:
        solution = rubik.solve(Cube(cube), method=method, tables="small", **work)
    stages = packed.pack(solution.stages)
    plan = replay(cube, solution.moves, stages, solves=True)
    return {"moves": solution.moves, "stages": stages, "optimal": solution.optimal, "plan": plan}


def _shortest(cube: Cube, work: Work) -> Solution:
    """A proved answer, or the best one when the time is up."""
    try:
        return rubik.solve(cube, method="optimal", time=PROOF_SECONDS, **work)
    except LimitError as error:
        if error.best is None:
            raise
        return error.best


def _with_three_faces(cube: Cube, work: Work) -> Solution:
    """A shortest answer in R, U and F if that is quick to find, else any; or why there is none."""
    with suppress(LimitError):
        return rubik.find(cube, "R U F", time=SHORTEST_SECONDS, **work)
    limits = Limits(ANY_SECONDS, 1, **work)
    for moves in twophase.answers(legal_pieces(cube), "URF", twophase.FIVE_FACES, "small", limits):
        if not cube.apply(moves).is_solved:
            raise AssertionError(f"{moves} does not solve {cube}.")
        limits.improve(Solution(moves=str(moves), length=len(moves)))
    if not limits.best:
        raise limits.reached("No answer was found in the time given.")
    return limits.best


def replay(cube: str, moves: str, stages: str, solves: bool) -> Record:
    """A solution as it is followed. Any rotations that open it become the way to hold the cube."""
    start, whole = Cube(cube), Algorithm.parse(moves)
    if len(whole) > MAX_MOVES:
        raise ParseError(f"The app plays at most {MAX_MOVES:,} moves.")
    if solves and not start.apply(whole).is_solved:
        raise ParseError("These moves don't solve this cube. The link may be cut short.")
    hold = Algorithm(tuple(takewhile(lambda move: move.is_rotation, whole)))
    return {
        "start": start.apply(hold).colours,
        "moves": [_turn(move) for move in whole.moves[len(hold) :]],
        "stages": packed.unpack(stages, len(whole), hold),
    }


def _turn(move: Move) -> Record:
    """The page turns layers anticlockwise about an axis, and knows no notation."""
    axis, layers, side = SPANS[move.letter]
    quarters = -side * (move.quarters if move.quarters < 3 else -1)
    return {"name": str(move), "axis": axis, "layers": sorted(layers), "quarters": quarters}
