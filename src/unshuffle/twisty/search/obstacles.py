"""Why some moves can't turn a state into a pattern, in words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from unshuffle.errors import Problem
from unshuffle.messages import _, listing, ngettext
from unshuffle.twisty.colours import ANY, COLOUR_NAMES, GREY
from unshuffle.twisty.groups import StabiliserChain, UndecidedError
from unshuffle.twisty.puzzle import Puzzle, orbits_under
from unshuffle.twisty.search.movesets import MoveSet
from unshuffle.twisty.search.patterns import colourings, fitting, layout_of
from unshuffle.twisty.words import WITH_ARTICLE, piece_kind, place_name

_NAMES = COLOUR_NAMES | {GREY: _("grey")}


class Reachability:
    """Whether `moves` can make the state `colours` fit `pattern`."""

    def __init__(self, colours: str, pattern: str, moves: MoveSet) -> None:
        self._colours, self._pattern, self._moves = colours, pattern, moves
        self._puzzle = puzzle = moves.notation.puzzle
        self._firsts = [place[0] for place in layout_of(puzzle).places if place]
        wanted, showing = colourings(puzzle, pattern), _showing(puzzle, colours)
        self._wanted = {first: wanted[first] for first in self._firsts if wanted[first].strip(ANY)}
        self._sources = {
            first: showing.get(colouring, frozenset()) for first, colouring in self._wanted.items()
        }

    def missing_piece(self, owner: str, other: str) -> Problem | None:
        """What no moves could mend. `owner` names the pattern's state, and `other` the other."""
        for colour, count in Counter(self._pattern.replace(ANY, "")).items():
            if count > (there := self._colours.count(colour)):
                message = ngettext(
                    "The {owner} has {count} {colour} sticker, and the {other} has {there}.",
                    "The {owner} has {count} {colour} stickers, and the {other} has {there}.",
                    count,
                    owner=owner,
                    colour=_NAMES[colour],
                    other=other,
                    there=there,
                )
                return Problem(message)
        for first, sources in self._sources.items():
            if not sources:
                message = _("The {owner} has {piece} that the {other} doesn't have.")
                piece = self._piece(first, WITH_ARTICLE)
                return Problem(
                    message.format(owner=owner, piece=piece, other=other),
                    self._puzzle.around[first],
                )
        return None

    def stuck_places(self) -> Iterator[int]:
        """The first sticker of each place that the moves can't fill, whatever else they do."""
        reach = _orbits(self._moves.permutations)
        needed: Counter[frozenset[int]] = Counter()
        for first, sources in self._sources.items():
            needed[near := sources & reach[first]] += 1
            if needed[near] > len(near):
                yield first

    def why_stuck(self, first: int) -> Problem:
        reach, place = _orbits(self._moves.permutations), self._puzzle.around[first]
        moves, sources = self._moves.name, self._sources[first]
        if not any(sources & reach[sticker] - reach[first] for sticker in place):
            message = _("The moves {moves} can't take the {piece} to or from {place}.")
            piece, where = self._piece(first, _NAMES), place_name(self._puzzle, place)
            return Problem(message.format(moves=moves, piece=piece, place=where), place)
        if len(place) == 2:
            message = _("The moves {moves} can't flip {piece} that is the wrong way round.")
        else:
            message = _("The moves {moves} can't twist {piece} that is the wrong way round.")
        return Problem(message.format(moves=moves, piece=self._piece(first, WITH_ARTICLE)), place)

    def outside_the_group(self) -> Problem | None:
        """Always decides a pattern whose pieces all differ, and decides most others."""
        problem, moves = None, self._moves.name
        with suppress(UndecidedError):
            if self.witness():
                return None
            message = _(
                "The moves {moves} can place the corners, the edges or the centres,"
                " but not all at once."
            )
            problem = Problem(message.format(moves=moves))
        for size, kind in ((3, _("corners")), (2, _("edges")), (1, _("centres"))):
            with suppress(UndecidedError):
                if not self._member(
                    [at for at in self._sources if len(self._puzzle.around[at]) == size]
                ):
                    message = _("The moves {moves} can't arrange the {kind} as the goal has them.")
                    return Problem(message.format(moves=moves, kind=kind))
        return problem

    def witness(self) -> bytes | None:
        """A permutation that the moves can make and that does the job. Or UndecidedError."""
        return self._member(list(self._sources))

    def _member(self, stickers: Sequence[int]) -> bytes | None:
        base = sorted(stickers, key=lambda sticker: len(self._sources[sticker]))
        chain = _chain(self._moves.permutations, (*base, *self._firsts))
        return chain.member_with({sticker: self._sources[sticker] for sticker in base})

    def _piece(self, first: int, opening: Mapping[str, str]) -> str:
        """As in "a red and white edge". `opening` names its first colour."""
        colour, *others = (each for each in self._wanted[first] if each != ANY)
        colours = listing(opening[colour], *(_NAMES[each] for each in others))
        kind = piece_kind(self._puzzle, self._puzzle.around[first])
        return _("{colours} {kind}", colours=colours, kind=kind)


@lru_cache(maxsize=128)
def _showing(puzzle: Puzzle, colours: str) -> dict[str, frozenset[int]]:
    """For each colouring in a pattern, the stickers of this state from which a piece fits it."""
    stickers = defaultdict(list)
    for sticker, shown in enumerate(colourings(puzzle, colours)):
        for colouring in fitting(shown):
            stickers[colouring].append(sticker)
    return {colouring: frozenset(each) for colouring, each in stickers.items()}


@lru_cache(maxsize=32)
def _orbits(generators: tuple[bytes, ...]) -> list[frozenset[int]]:
    """For each sticker, all that the generators can bring there."""
    lowest = orbits_under(generators)
    orbits = {
        each: frozenset(at for at, own in enumerate(lowest) if own == each) for each in set(lowest)
    }
    return [orbits[each] for each in lowest]


_chain = lru_cache(maxsize=16)(StabiliserChain)
