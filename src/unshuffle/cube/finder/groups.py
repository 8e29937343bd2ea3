"""Whether some moves can make a pattern at all, by the Schreier-Sims stabiliser chain."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from unshuffle.cube.finder.patterns import FIRST_STICKERS
from unshuffle.cube.geometry import IDENTITY, compose, invert

MOST_TRIES = 100_000


class UndecidedError(Exception):
    """The pattern leaves too many ways open to try them all."""


@lru_cache(maxsize=32)
def orbits(generators: tuple[bytes, ...]) -> list[frozenset[int]]:
    """For each sticker, all that the generators can bring there."""
    found: dict[int, frozenset[int]] = {}
    for sticker in range(54):
        if sticker not in found:
            orbit = [sticker]
            for each in orbit:
                orbit += {generator[each] for generator in generators}.difference(orbit)
            found |= dict.fromkeys(orbit, frozenset(orbit))
    return [found[sticker] for sticker in range(54)]


class Chain:
    """The group that some permutations generate. Its base begins with the stickers `first`.

    Level k has, for each sticker that can be brought to `base[k]`, one member that does so and
    leaves the earlier stickers of the base alone.
    """

    def __init__(self, generators: Iterable[bytes], first: Sequence[int]) -> None:
        # Only the identity may leave the whole base alone, so it takes in every piece.
        self._base = base = list(dict.fromkeys([*first, *FIRST_STICKERS]))
        self._levels = [{sticker: IDENTITY} for sticker in base]
        self._undo = [{sticker: IDENTITY.ljust(256)} for sticker in base]
        self._generators: list[list[bytes]] = [[] for _ in base]
        for generator in generators:
            self._add(generator, 0)

    def member_with(self, sources: Mapping[int, Collection[int]]) -> bytes | None:
        """A member that brings one of its `sources` to each sticker, if there is one.

        The stickers must be the beginning of the base.
        """
        waiting = [(0, IDENTITY)]
        for _ in range(MOST_TRIES):
            if not waiting:
                return None
            level, member = waiting.pop()
            if level == len(sources):
                return member
            wanted, table = sources[self._base[level]], member.ljust(256)
            waiting += [
                (level + 1, step.translate(table))
                for sticker, step in self._levels[level].items()
                if member[sticker] in wanted
            ]
        raise UndecidedError

    def _has(self, member: bytes, first: int) -> bool:
        for sticker, undo in zip(self._base[first:], self._undo[first:], strict=True):
            if member[sticker] not in undo:
                return False
            member = member.translate(undo[member[sticker]])
        return True

    def _add(self, generator: bytes, level: int) -> None:
        if self._has(generator, level):
            return
        steps, undo, generators = self._levels[level], self._undo[level], self._generators[level]
        generators.append(generator)
        waiting = [compose([generator, step]) for step in steps.values()]
        for member in waiting:
            sticker = member[self._base[level]]
            if sticker in steps:
                self._add(member.translate(undo[sticker]), level + 1)
            else:
                steps[sticker], undo[sticker] = member, invert(member).ljust(256)
                waiting += [compose([each, member]) for each in generators]
