"""The smallest changes of stickers that make a puzzle legal."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Generic, TypeVar

from unshuffle.messages import PlainFields, _, pgettext
from unshuffle.solution import Record
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.state import State
from unshuffle.twisty.words import step_list, sticker_name

LOOK_ALIKE = ({"R", "O"}, {"W", "Y"}, {"G", "B"}, {"O", "Y"})

StateT = TypeVar("StateT", bound=State)
Changes = tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Correction(PlainFields, Generic[StateT]):
    """`changes` pairs each sticker with its new colour, and `cube` is the legal result."""

    message: str
    changes: Changes
    cube: StateT

    def to_dict(self) -> Record:
        changes = [{"sticker": sticker, "colour": colour} for sticker, colour in self.changes]
        return {"message": self.message, "changes": changes, "colours": self.cube.colours}


def corrections_of(
    state: StateT, is_legal: Callable[[str], bool], tiers: Iterable[Iterable[Changes]]
) -> tuple[Correction[StateT], ...]:
    """The corrections in the first of `tiers` that has any, the likeliest first."""
    for tier in tiers:
        found = []
        for changes in tier:
            if is_legal(colours := _changed(state.colours, changes)):
                found.append(
                    Correction(_describe(state, changes), changes, state._with_colours(colours))
                )
        if found:
            return tuple(sorted(found, key=lambda correction: _unlikeliness(state, correction)))
    return ()


def repaintings(state: State, count: int, among: Sequence[int] | None = None) -> Iterator[Changes]:
    """The changes of `count` stickers that leave the right number of each colour."""
    colours, solved = state.colours, Counter(state.puzzle.solved(state.puzzle.scheme))
    short, spare = solved - Counter(colours), Counter(colours) - solved
    if short.total() > count:
        return
    for stickers in combinations(state.puzzle.stickers if among is None else among, count):
        lifted = Counter(colours[sticker] for sticker in stickers)
        if lifted >= spare:
            for painted in sorted(set(permutations((lifted - spare + short).elements()))):
                changes = tuple(zip(stickers, painted, strict=True))
                if all(colours[sticker] != colour for sticker, colour in changes):
                    yield changes


def twists(state: State) -> Iterator[Changes]:
    """The changes that twist one corner in its place."""
    for piece in state.puzzle.pieces:
        for turn in (1, 2) if len(piece) == 3 else ():
            turned = (state.colours[sticker] for sticker in piece[turn:] + piece[:turn])
            yield tuple(sorted(zip(piece, turned, strict=True)))


def _changed(colours: str, changes: Changes) -> str:
    for sticker, colour in changes:
        colours = colours[:sticker] + colour + colours[sticker + 1 :]
    return colours


def _unlikeliness(state: StateT, correction: Correction[StateT]) -> int:
    """People mistake colours that look alike, and puzzles are more often near solved than not."""
    fixed = correction.cube
    unlike = sum({state.colours[at], colour} not in LOOK_ALIKE for at, colour in correction.changes)
    astray = sum(map(str.__ne__, fixed.colours, fixed.puzzle.solved(fixed.scheme)))
    return 2 * unlike + 3 * min(astray, 20)


def _describe(state: State, changes: Changes) -> str:
    steps = (
        _(
            "{sticker} from {old} to {new}",
            sticker=sticker_name(state.puzzle, sticker),
            old=COLOUR_NAMES.get(state.colours[sticker], pgettext("colour", "blank")),
            new=COLOUR_NAMES[colour],
        )
        for sticker, colour in changes
    )
    return _("Change {steps}.", steps=step_list(*steps))
