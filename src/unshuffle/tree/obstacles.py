"""What counting the tiles' lines says about whether they can form one tree."""

from unshuffle.messages import _, ngettext
from unshuffle.tree.board import Board
from unshuffle.tree.rules import DOWN, LEFT, RIGHT, UP

DIRECTIONS = {LEFT: _("left"), RIGHT: _("right"), UP: _("up"), DOWN: _("down")}


def obstacles(board: Board) -> list[str]:
    """Proofs that no tree has every tile. There may be no tree even if there is no proof."""
    lines, tiles = _lines(board), len(board.tiles) - 1
    found = [
        _too_few(side, count, board.size) for side, count in lines.items() if count < board.size - 1
    ]
    joins = min(lines[LEFT], lines[RIGHT]) + min(lines[UP], lines[DOWN])
    if joins < tiles - 1:
        found.append(
            _(
                "A tree of {tiles} tiles needs {needed} joins, and their lines ({left} left,"
                " {right} right, {up} up, {down} down) can make {joins} at most.",
                tiles=tiles,
                needed=tiles - 1,
                left=lines[LEFT],
                right=lines[RIGHT],
                up=lines[UP],
                down=lines[DOWN],
                joins=joins,
            )
        )
    # Lines that aren't in the tree must point at the rim, the blank, or a side with no line.
    sides_without = 4 * tiles - sum(lines.values())
    if loose_ends(board) > 4 * board.size + 4 + sides_without:
        found.append(_("The tiles have so many lines that they would join in loops."))
    return found


def _too_few(side: int, count: int, size: int) -> str:
    facts = {"size": size, "needed": size - 1, "direction": DIRECTIONS[side]}
    if side in (LEFT, RIGHT):
        return ngettext(
            "A tree across {size} columns needs {needed} tiles that point {direction},"
            " and there is {count}.",
            "A tree across {size} columns needs {needed} tiles that point {direction},"
            " and there are {count}.",
            count,
            **facts,
        )
    return ngettext(
        "A tree across {size} rows needs {needed} tiles that point {direction},"
        " and there is {count}.",
        "A tree across {size} rows needs {needed} tiles that point {direction},"
        " and there are {count}.",
        count,
        **facts,
    )


def loose_ends(board: Board) -> int:
    """How many more lines the tiles have than a tree of them all would use."""
    return sum(_lines(board).values()) - 2 * (len(board.tiles) - 2)


def _lines(board: Board) -> dict[int, int]:
    return {side: sum(bool(tile & side) for tile in board.tiles) for side in DIRECTIONS}
