"""The changes of one or two stickers that make a cube legal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations

from unshuffle.cube.colours import COLOUR_NAMES, COLOURS, centres, solved_colours
from unshuffle.cube.pieces import is_legal
from unshuffle.cube.state import Cube, rotation_between
from unshuffle.cube.words import listing, sticker_name
from unshuffle.solution import Record

LOOK_ALIKE = ({"R", "O"}, {"W", "Y"}, {"G", "B"}, {"O", "Y"})

Changes = tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Correction:
    """`changes` pairs each sticker with its new colour, and `cube` is the legal result."""

    message: str
    changes: Changes
    cube: Cube

    def to_dict(self) -> Record:
        changes = [{"sticker": sticker, "colour": colour} for sticker, colour in self.changes]
        return {"message": self.message, "changes": changes, "colours": self.cube.colours}


def corrections_of(cube: Cube, scheme: str | None = None) -> tuple[Correction, ...]:
    """All the smallest corrections of an illegal cube, the likeliest first."""
    for count in (1, 2):
        found = []
        for changes in _balancing_changes(cube.colours, count):
            colours = _changed(cube.colours, changes)
            if is_legal(colours) and not (
                scheme and rotation_between(centres(colours), scheme) is None
            ):
                found.append(Correction(_describe(cube, changes), changes, Cube(colours)))
        if found:
            return tuple(sorted(found, key=lambda correction: _unlikeliness(cube, correction)))
    return ()


def _balancing_changes(colours: str, count: int) -> Iterator[Changes]:
    """The changes of `count` stickers that leave nine of each colour."""
    short = Counter(COLOURS * 9) - Counter(colours)
    spare = Counter(colours) - Counter(COLOURS * 9)
    if short.total() > count:
        return
    for stickers in combinations(range(54), count):
        lifted = Counter(colours[sticker] for sticker in stickers)
        if lifted >= spare:
            for painted in sorted(set(permutations((lifted - spare + short).elements()))):
                changes = tuple(zip(stickers, painted, strict=True))
                if all(colours[sticker] != colour for sticker, colour in changes):
                    yield changes


def _changed(colours: str, changes: Changes) -> str:
    for sticker, colour in changes:
        colours = colours[:sticker] + colour + colours[sticker + 1 :]
    return colours


def _unlikeliness(cube: Cube, correction: Correction) -> int:
    """People mistake colours that look alike, and cubes are more often near solved than not."""
    fixed = correction.cube
    unlike = sum({cube.colours[at], colour} not in LOOK_ALIKE for at, colour in correction.changes)
    astray = sum(map(str.__ne__, fixed.colours, solved_colours(fixed.scheme)))
    return 2 * unlike + 3 * min(astray, 20)


def _describe(cube: Cube, changes: Changes) -> str:
    steps = (
        f"{sticker_name(sticker)} from {COLOUR_NAMES.get(cube.colours[sticker], 'blank')}"
        f" to {COLOUR_NAMES[colour]}"
        for sticker, colour in changes
    )
    return f"Change {listing(steps)}."
