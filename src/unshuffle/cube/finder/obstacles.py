"""Why some moves can't turn a cube into a pattern, in words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from unshuffle.cube.colours import ANY, COLOUR_NAMES, GREY
from unshuffle.cube.finder.groups import Chain, UndecidedError, orbits
from unshuffle.cube.finder.movesets import MoveSet
from unshuffle.cube.finder.patterns import AROUND, FIRST_STICKERS, fitting, looks
from unshuffle.cube.words import listing, piece_kind, place_name
from unshuffle.errors import Problem

_NAMES = COLOUR_NAMES | {GREY: "grey"}


class Attempt:
    """Moving the cube `colours` so that it fits `pattern`."""

    def __init__(self, colours: str, pattern: str, moves: MoveSet) -> None:
        self._colours, self._pattern, self._moves = colours, pattern, moves
        wanted, showing = looks(pattern), _showing(colours)
        self._wanted = {
            first: wanted[first] for first in FIRST_STICKERS if wanted[first].strip(ANY)
        }
        self._sources = {
            first: showing.get(look, frozenset()) for first, look in self._wanted.items()
        }

    def missing_piece(self, owner: str, other: str) -> Problem | None:
        """What no moves could mend. `owner` names the pattern's cube, and `other` the other."""
        for colour, count in Counter(self._pattern.replace(ANY, "")).items():
            if count > (there := self._colours.count(colour)):
                stickers = f"{count} {_NAMES[colour]} sticker{'s' * (count > 1)}"
                return Problem(f"The {owner} has {stickers}, and the {other} has {there}.")
        for first, sources in self._sources.items():
            if not sources:
                message = f"The {owner} has a {self._piece(first)} that the {other} doesn't have."
                return Problem(message, tuple(AROUND[first]))
        return None

    def stuck_piece(self) -> Problem | None:
        """A piece that the moves never bring home, whatever the others do."""
        reach = orbits(self._moves.permutations)
        needed: Counter[frozenset[int]] = Counter()
        for first, sources in self._sources.items():
            needed[near := sources & reach[first]] += 1
            if needed[near] <= len(near):
                continue
            place, piece = tuple(AROUND[first]), self._piece(first)
            if any(sources & reach[sticker] - near for sticker in place):
                turn = "flip" if len(place) == 2 else "twist"
                fault = f"can't {turn} a {piece} that is the wrong way round"
            else:
                fault = f"can't take the {piece} to or from {place_name(place)}"
            return Problem(f"The moves {self._moves.name} {fault}.", place)
        return None

    def outside_the_group(self) -> Problem | None:
        """Always decides a pattern whose pieces all differ, and decides most others."""
        try:
            if self.witness():
                return None
            fault = "can place the corners, the edges or the centres, but not all at once"
        except UndecidedError:
            fault = ""
        for size, kind in ((3, "corners"), (2, "edges"), (1, "centres")):
            with suppress(UndecidedError):
                if not self._member([at for at in self._sources if len(AROUND[at]) == size]):
                    fault = f"can't arrange the {kind} as the goal has them"
                    break
        return Problem(f"The moves {self._moves.name} {fault}.") if fault else None

    def witness(self) -> bytes | None:
        """A permutation that the moves can make and that does the job. Or UndecidedError."""
        return self._member(list(self._sources))

    def _member(self, stickers: Sequence[int]) -> bytes | None:
        base = sorted(stickers, key=lambda sticker: len(self._sources[sticker]))
        chain = _chain(self._moves.permutations, tuple(base))
        return chain.member_with({sticker: self._sources[sticker] for sticker in base})

    def _piece(self, first: int) -> str:
        colours = listing(_NAMES[colour] for colour in self._wanted[first] if colour != ANY)
        return f"{colours} {piece_kind(AROUND[first])}"


@lru_cache(maxsize=128)
def _showing(colours: str) -> dict[str, frozenset[int]]:
    """For each look in a pattern, the stickers of this cube from which a piece fits it."""
    stickers = defaultdict(list)
    for sticker, shown in enumerate(looks(colours)):
        for look in fitting(shown):
            stickers[look].append(sticker)
    return {look: frozenset(each) for look, each in stickers.items()}


_chain = lru_cache(maxsize=16)(Chain)
