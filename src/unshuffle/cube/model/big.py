"""The rules of the 4x4x4 and larger cubes.

Their corners, and on an odd cube the middle edges and fixed centres, obey the rules of a smaller
cube. Every other piece need only be there: wings and centres can be put in any order.
"""

from itertools import islice

from unshuffle.cube.model import rules
from unshuffle.cube.model.colours import centres, is_scheme
from unshuffle.cube.model.geometry import SIZE_WITH, cube_of
from unshuffle.errors import Problem
from unshuffle.messages import message_in
from unshuffle.twisty.assembly import wrong_assembly
from unshuffle.twisty.checking import other_scheme
from unshuffle.twisty.rules import wrong_counts, wrong_pieces
from unshuffle.twisty.schemes import likeliest_scheme

MOST_PIECES_NAMED = 30


def skeleton(colours: str) -> tuple[list[int], str]:
    """The stickers that make a 2x2x2 on an even cube or a 3x3x3 on an odd, and their colours."""
    size = SIZE_WITH[len(colours)]
    lines = (0, size // 2, size - 1) if size % 2 else (0, size - 1)
    stickers = [(face * size + y) * size + x for face in range(6) for y in lines for x in lines]
    return stickers, "".join(colours[sticker] for sticker in stickers)


def scheme_of(colours: str) -> str:
    small = skeleton(colours)[1]
    return centres(small) if _is_odd(colours) else likeliest_scheme(cube_of(2), small)


def problems_of(colours: str, demanded: str | None) -> tuple[Problem, ...]:
    """What is wrong with a cube. Of a partly painted one, what no more painting can mend."""
    puzzle, scheme = cube_of(SIZE_WITH[len(colours)]), scheme_of(colours)
    stickers, small = skeleton(colours)
    if _is_odd(colours):
        of_skeleton = [*rules.wrong_centres(small, demanded), *rules.wrong_assembly(small)]
    else:
        two = cube_of(2)
        of_skeleton = other_scheme(two, small, demanded) + wrong_assembly(two, small, scheme)
    found = wrong_pieces(puzzle, colours, scheme if is_scheme(scheme) else None)
    faults = list(islice(found, MOST_PIECES_NAMED))
    faults += [
        Problem(message_in(each), tuple(stickers[at] for at in each.stickers))
        for each in of_skeleton
    ]
    suspects = {sticker for problem in faults for sticker in problem.stickers}
    return (*wrong_counts(puzzle, colours, suspects), *faults)


def _is_odd(colours: str) -> bool:
    return SIZE_WITH[len(colours)] % 2 == 1
