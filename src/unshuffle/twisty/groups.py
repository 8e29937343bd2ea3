"""Whether some moves can make a pattern at all, by the Schreier-Sims stabiliser chain."""

import random
from collections.abc import Collection, Iterable, Mapping, Sequence

from unshuffle.twisty.permutations import compose, identity, invert

MOST_TRIES = 100_000


class UndecidedError(Exception):
    """The backtrack search for a member ran past MOST_TRIES."""


class StabiliserChain:
    """The group that some permutations generate. `base` must have a sticker of every piece.

    Level k is a transversal: for each sticker that can be brought to `base[k]`, one member that
    does so and fixes the earlier stickers of the base.
    """

    def __init__(self, generators: Sequence[bytes], base: Iterable[int]) -> None:
        self._identity = identity(len(generators[0]))
        self._base = base = list(dict.fromkeys(base))
        self._levels = [{sticker: self._identity} for sticker in base]
        self._undo = [{sticker: self._identity.ljust(256)} for sticker in base]
        self._generators: list[list[bytes]] = [[] for _ in base]
        for generator in generators:
            self._add(generator, 0)

    def __contains__(self, permutation: bytes) -> bool:
        """`permutation` must move whole pieces."""
        return self._sifts(permutation, 0)

    def random_member(self, chance: random.Random) -> bytes:
        """Each member is one choice at each level, so all are equally likely."""
        return compose([chance.choice(list(level.values())) for level in self._levels])

    def member_with(self, sources: Mapping[int, Collection[int]]) -> bytes | None:
        """A member that brings one of its `sources` to each sticker, if there is one.

        The stickers must be the beginning of the base.
        """
        waiting = [(0, self._identity)]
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

    def _sifts(self, member: bytes, first: int) -> bool:
        for sticker, undo in zip(self._base[first:], self._undo[first:], strict=True):
            if member[sticker] not in undo:
                return False
            member = member.translate(undo[member[sticker]])
        return True

    def _add(self, generator: bytes, level: int) -> None:
        if self._sifts(generator, level):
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
