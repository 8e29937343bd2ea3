"""Positions in which some tiles don't matter: those all have the number WILDCARD."""

from dataclasses import replace

from unshuffle.tiles.board import Board
from unshuffle.tiles.goals import is_solvable
from unshuffle.tiles.suboptimal.beam import BeamSearch, PassResult
from unshuffle.tiles.suboptimal.placement import FINAL_WINDOW_CELLS, Position, place
from unshuffle.tiles.suboptimal.weights import tuned
from unshuffle.tiles.wildcards import Goal, tile_homes
from unshuffle.tracker import Tracker

WILDCARD = -1


def position_of(board: Board, goal: Goal) -> Position:
    """A solvable position for a board that can reach the goal.

    Placement closes in on the blank's goal, so a free blank gets one far from what matters.
    """
    homes, width = tile_homes(goal), board.width
    tiles = [tile if tile in homes or not tile else WILDCARD for tile in board.tiles]
    wanted = [WILDCARD if tile is None else tile for tile in goal.tiles]
    position = Position(width, board.height, tiles, wanted, board.blank)
    if goal.blank is not None:
        return position
    row = sum(cell // width for cell in homes.values()) / max(1, len(homes))
    column = sum(cell % width for cell in homes.values()) / max(1, len(homes))
    free = sorted(
        (cell for cell, tile in enumerate(wanted) if tile == WILDCARD),
        key=lambda cell: -abs(cell // width - row) - abs(cell % width - column),
    )
    choices = (replace(position, wanted=[*wanted[:end], 0, *wanted[end + 1 :]]) for end in free)
    return next(filter(completed, choices))


def completed(position: Position) -> Position | None:
    """The position with a goal cell for every tile, or None if no choice of them can be reached."""
    tiles, wanted = position.tiles, position.wanted
    homes = {tile: cell for cell, tile in enumerate(wanted)}
    moving = [cell for cell, tile in enumerate(tiles) if tile == WILDCARD != wanted[cell]]
    vacant = [cell for cell, tile in enumerate(wanted) if tile == WILDCARD != tiles[cell]]
    given = dict(zip(moving, vacant, strict=True))
    goals = [
        given.get(cell, cell) if tile == WILDCARD else homes[tile]
        for cell, tile in enumerate(tiles)
    ]
    if not is_solvable(goals, position.blank, position.width):
        spare = [cell for cell, tile in enumerate(tiles) if tile == WILDCARD]
        if len(spare) < 2:
            return None
        goals[spare[-1]], goals[spare[-2]] = goals[spare[-2]], goals[spare[-1]]
    return replace(position, tiles=goals, wanted=range(len(goals)))


def narrowed(position: Position, cells: int, tracker: Tracker) -> tuple[str, Position]:
    """Like `place`, for a solvable position, and the window is solvable too."""
    moves, window = place(position, cells, 1, tracker)
    if completed(window):
        return moves, window
    # The window has too few wildcards to put the parity right, so that is done beforehand.
    whole = completed(position)
    assert whole
    return place(whole, cells, 1, tracker)


def direct_path(position: Position, tracker: Tracker) -> str:
    """An answer for a solvable position, even if time is up."""
    moves, window = narrowed(position, FINAL_WINDOW_CELLS, tracker)
    whole = completed(window)
    assert whole
    beam = BeamSearch.of(whole, tuned("numbered"))
    return moves + beam.complete(PassResult(0, "", solved=False), tracker)
