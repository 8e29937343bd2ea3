"""The requests of the cube's page, for any of its puzzles."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args

from unshuffle import cube as rubik
from unshuffle.app import stages as packed
from unshuffle.app.plans import plan, playable
from unshuffle.app.puzzles import (
    BIG_METHODS,
    BIG_SIZES,
    DEFAULT_PUZZLE,
    PUZZLES,
    AppPuzzle,
    entry_for,
)
from unshuffle.app.replies import Work, problems, text
from unshuffle.cube import Correction, Cube
from unshuffle.cube.checking import check_layout
from unshuffle.cube.formats.ambiguities import note_on_lines
from unshuffle.cube.formats.links import link_in
from unshuffle.cube.solvers.three_faces import solve_with_three_faces
from unshuffle.cube.solving import Style
from unshuffle.errors import LimitError, ParseError
from unshuffle.limits import Limits, Progress
from unshuffle.messages import _, message_in, sentences
from unshuffle.options import check_choice
from unshuffle.solution import Record, Solution
from unshuffle.twisty import annotations
from unshuffle.twisty.colours import COLOURS
from unshuffle.twisty.reading import symbols_in
from unshuffle.twisty.state import State
from unshuffle.twisty.verdict import advice_in

PROOF_SECONDS = 90.0
SHORTER_SECONDS = 20.0
STAGED_METHODS = ("beginner", "cfop", "roux")


def read(text: str, scheme: str, puzzle: str = "") -> Record:
    """A request that names a puzzle may get another one back, if the text is plainly for that."""
    asked = entry_for(puzzle or DEFAULT_PUZZLE)
    if not puzzle:
        refuse_other_puzzles(text)
    meant = _puzzle_in(text, puzzle) if puzzle else DEFAULT_PUZZLE
    entry = PUZZLES[meant]
    if entry is not asked and not (entry.schemes and asked.schemes):
        scheme = entry.solved.scheme
    hold = entry.scrambling_hold(scheme)
    entered = _entered(entry, text, hold) | (
        _other_reading(text, hold) if meant == DEFAULT_PUZZLE else {}
    )
    return entered | {"puzzle": meant} if puzzle else entered


def refuse_other_puzzles(pasted: str) -> None:
    """For the pages that take only a 3x3x3, where another's stickers are no miscount."""
    with suppress(ParseError):
        PUZZLES[DEFAULT_PUZZLE].parse(pasted)
        return
    if (meant := _puzzle_in(pasted, DEFAULT_PUZZLE)) != DEFAULT_PUZZLE:
        raise ParseError(
            _(
                "This is a {puzzle}, and this page is for the 3x3x3. Paste it on the Solve page.",
                puzzle=PUZZLES[meant].solved.puzzle.noun,
            )
        )


def _puzzle_in(pasted: str, asked: str) -> str:
    """The puzzle that a link names, or whose stickers these are if they are legal or nearly."""
    if big := _big_cube_in(pasted):
        return big
    if link := link_in(pasted, PUZZLES):
        return link.puzzle
    count = len(symbols_in(annotations.bare(pasted)))
    if count == len(PUZZLES[asked].solved.colours):
        return asked
    for name, entry in PUZZLES.items():
        if count == len(entry.solved.colours) and _are_stickers_of(entry, pasted):
            return name
    return asked


def _big_cube_in(pasted: str) -> str | None:
    """So many stickers are no slip in a smaller puzzle's, so they count even if illegal."""
    try:
        found = Cube.parse(pasted)
    except ParseError:
        return None
    if found.size > BIG_SIZES[-1]:
        raise ParseError(
            _(
                "This cube is {puzzle}, and the app takes up to {most} layers. On the command line,"
                " `unshuffle cube solve` takes larger ones.",
                puzzle=found.puzzle.name,
                most=BIG_SIZES[-1],
            )
        )
    return found.puzzle.name if found.size in BIG_SIZES else None


def _are_stickers_of(entry: AppPuzzle, pasted: str) -> bool:
    try:
        state = entry.parse(pasted, scheme=entry.solved.scheme)
    except ParseError:
        return False
    if _scramble_in(pasted, entry.solved, state) is not None:
        return False
    verdict = entry.check(state)
    return verdict.valid or bool(verdict.corrections)


def _other_reading(pasted: str, hold: str) -> Record:
    """A `note` if the text may have been meant otherwise, with the cube that it would then be."""
    if (verdict := check_layout(pasted, hold)) is not None:
        meant = _correction(verdict.corrections[0])
        return {"note": text(message_in(verdict.problems[0])), "meant": meant}
    note = note_on_lines(pasted)
    return {"note": text(note)} if note else {}


def _entered(entry: AppPuzzle, pasted: str, hold: str) -> Record:
    state = _parsed(entry, pasted, hold)
    if (moves := _scramble_in(pasted, entry.painted(hold), state)) is not None:
        return {"cube": state.colours, "scramble": moves, "hold": hold}
    # Text with no colours of its own, such as face letters, reads otherwise in another scheme.
    first_and_fourth_swapped = hold[3] + hold[1:3] + hold[0] + hold[4:]
    has_colours = _parsed(entry, pasted, first_and_fourth_swapped) == state
    entered: Record = {"cube": state.colours, "scramble": "", "hold": ""}
    return entered if has_colours else entered | {"coloured_by": hold}


def _parsed(entry: AppPuzzle, pasted: str, scheme: str) -> State:
    link = link_in(pasted, PUZZLES)
    if link and link.puzzle != DEFAULT_PUZZLE and PUZZLES[link.puzzle] is entry:
        return entry.state(link.start(entry.solved.notation, scheme))
    return entry.parse(pasted, scheme=scheme)


def _scramble_in(pasted: str, solved: State, state: State) -> str | None:
    """Facelets are also a row of face letters, but not one that makes their state."""
    with suppress(ParseError):
        moves = playable(pasted, solved.notation)
        if solved.apply(moves) == state:
            return str(moves)
    return None


def scramble(scheme: str, work: Work, puzzle: str = DEFAULT_PUZZLE) -> Record:
    entry = entry_for(puzzle)
    hold = entry.scrambling_hold(scheme)
    moves = str(entry.scramble(**work))
    return {"cube": entry.painted(hold).apply(moves).colours, "scramble": moves, "hold": hold}


def check(cube: str, puzzle: str = DEFAULT_PUZZLE) -> Record:
    """Stickers still to paint are counted, and are no fault."""
    entry = entry_for(puzzle)
    verdict = entry.check(entry.state(cube))
    blank = tuple(at for at, colour in enumerate(cube) if colour not in COLOURS)
    faults = (each for each in verdict.problems if not blank or each.stickers != blank)
    return {
        "cube": cube,
        "solved": verdict.cube.is_solved,
        "blank": len(blank),
        "problems": problems(faults),
        "corrections": [_correction(each) for each in verdict.corrections],
        "advice": text(advice_in(verdict)) if verdict.advice else None,
    }


def _correction(correction: Correction[Any]) -> Record:
    stickers = [sticker for sticker, colour in correction.changes]
    cube = correction.cube.colours
    return {"message": text(message_in(correction)), "stickers": stickers, "cube": cube}


def solve(
    cube: str,
    method: str,
    work: Work,
    puzzle: str = DEFAULT_PUZZLE,
    style: str | None = None,
    bottom: str | None = None,
    algs: str | None = None,
) -> Record:
    """`algs` is the text of the user's own algorithms."""
    entry = entry_for(puzzle)
    check_choice("method", method, dict.fromkeys(entry.methods + entry.compared))
    given = {"style": style, "bottom": bottom, "algs": algs}
    options = {name: value for name, value in given.items() if value and value.strip()}
    if options:
        check_choice("method", method, STAGED_METHODS)
    start = entry.state(cube)
    if method == "ruf":
        solution = solve_with_three_faces(Cube(cube), Limits(threads=1, **work))
    elif method == "optimal" and puzzle == DEFAULT_PUZZLE:
        solution = _shortest(Cube(cube), work)
    elif method in BIG_METHODS:
        solution = entry.solve(start, tables="small", **work)
        if method == "shorter" and not solution.optimal:
            solution = _shorter(Cube(cube), solution, work)
    else:
        choice = {"method": method} if len(entry.methods) > 1 else {}
        solution = entry.solve(start, tables="small", **choice, **options, **work)
    stages = packed.pack(solution.stages)
    played = replay(cube, solution.moves, stages, solves=True, puzzle=puzzle)
    return {"moves": solution.moves, "stages": stages, "optimal": solution.optimal, "plan": played}


def check_algorithms(method: str, style: str, algs: str, work: Work) -> Record:
    """How many of the user's algorithms this solve would use, and how many it has no use for."""
    from unshuffle.cube.methods import SETS_USED
    from unshuffle.cube.methods.own_algorithms import read_algorithms

    check_choice("method", method, dict(SETS_USED.keys()))
    check_choice("style", style, get_args(Style))
    sets = SETS_USED[method, style]
    own = read_algorithms(algs, sets)
    used = {(each.table, each.case) for each in own if each.table.startswith(sets)}
    return {"used": len(used), "unused": len(own) - len(used)}


def _shortest(cube: Cube, work: Work) -> Solution:
    """A proved answer, or the best one when the time is up."""
    try:
        return rubik.solve(cube, method="optimal", time=PROOF_SECONDS, **work)
    except LimitError as error:
        if error.best is None:
            raise
        return error.best


def _shorter(cube: Cube, quick: Solution, work: Work) -> Solution:
    """`quick` stands until it is beaten, as on a slow device it may never be."""

    def better(found: Solution | None) -> Solution:
        return found if found and found.length < quick.length else quick

    def tell(progress: Progress) -> None:
        work["progress"](replace(progress, best=better(progress.best)))

    cancel = work["cancel"]
    try:
        return better(
            rubik.solve(cube, tables="small", time=SHORTER_SECONDS, progress=tell, cancel=cancel)
        )
    except LimitError as error:
        return better(error.best)


def replay(
    cube: str, moves: str, stages: str, solves: bool, puzzle: str = DEFAULT_PUZZLE
) -> Record:
    entry = entry_for(puzzle)
    start = entry.state(cube)
    whole = playable(moves, start.notation)
    for name in map(str, whole):
        if name not in entry.moves:
            raise ParseError(_("The app can't play {move}, which turns inner layers.", move=name))
    if solves and not start.apply(whole).is_solved:
        cause = _("These moves don't solve this {puzzle}.", puzzle=start.puzzle.noun)
        raise ParseError(sentences(cause, _("The link may be cut short.")))
    return plan(start, whole, stages)
