"""Permutations of up to 256 stickers, as bytes, which `bytes.translate` applies at C speed.

After a permutation, sticker i shows what sticker `permutation[i]` showed before.
"""

from collections.abc import Iterable

MOST_STICKERS = 256
_IDENTITY = bytes(range(MOST_STICKERS))


def identity(stickers: int) -> bytes:
    return _IDENTITY[:stickers]


def compose(permutations: Iterable[bytes]) -> bytes:
    """The permutation that does these in order. There must be at least one."""
    whole = _IDENTITY
    for permutation in permutations:
        whole = permutation.translate(whole.ljust(MOST_STICKERS))
    return whole


def invert(permutation: bytes) -> bytes:
    return bytes.maketrans(permutation, _IDENTITY[: len(permutation)])[: len(permutation)]


def conjugate(permutation: bytes, by: bytes) -> bytes:
    """What `permutation` looks like once the puzzle has been moved by `by`."""
    return compose([invert(by), permutation, by])


def permute(colours: str, permutation: bytes) -> str:
    """`colours` picked out in the order of `permutation`, which may be any list of stickers."""
    return permutation.translate(colours.encode().ljust(MOST_STICKERS)).decode()
