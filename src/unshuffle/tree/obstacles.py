"""What counting the tiles' lines says about whether they can form one tree."""

from unshuffle.tree.board import Board
from unshuffle.tree.rules import DOWN, LEFT, RIGHT, UP

NAMES = {LEFT: "left", UP: "up", RIGHT: "right", DOWN: "down"}


def obstacles(board: Board) -> list[str]:
    """Proofs that no tree has every tile. There may be no tree even if there is no proof."""
    lines, tiles = _lines(board), len(board.tiles) - 1
    found = [
        f"A tree across {board.size} {span} needs {board.size - 1} tiles that point {NAMES[side]},"
        f" and there are {lines[side]}."
        for side, span in ((LEFT, "columns"), (RIGHT, "columns"), (UP, "rows"), (DOWN, "rows"))
        if lines[side] < board.size - 1
    ]
    joins = min(lines[LEFT], lines[RIGHT]) + min(lines[UP], lines[DOWN])
    if joins < tiles - 1:
        counts = ", ".join(f"{lines[side]} {NAMES[side]}" for side in (LEFT, RIGHT, UP, DOWN))
        found.append(
            f"A tree of {tiles} tiles needs {tiles - 1} joins, and their lines ({counts})"
            f" can make {joins} at most."
        )
    # Lines that aren't in the tree must point at the rim, the blank, or a side with no line.
    sides_without = 4 * tiles - sum(lines.values())
    if loose_ends(board) > 4 * board.size + 4 + sides_without:
        found.append("The tiles have so many lines that they would join in loops.")
    return found


def loose_ends(board: Board) -> int:
    """How many more lines the tiles have than a tree of them all would use."""
    return sum(_lines(board).values()) - 2 * (len(board.tiles) - 2)


def _lines(board: Board) -> dict[int, int]:
    return {side: sum(bool(tile & side) for tile in board.tiles) for side in NAMES}
