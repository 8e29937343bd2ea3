"""Stickers, pieces and colours in plain words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from unshuffle.messages import _, listing, pgettext, series
from unshuffle.twisty.colours import COLOUR_NAMES, GREY
from unshuffle.twisty.puzzle import Puzzle

WITH_ARTICLE = {
    "W": _("a white"),
    "Y": _("a yellow"),
    "R": _("a red"),
    "O": _("an orange"),
    "G": _("a green"),
    "B": _("a blue"),
    GREY: _("a grey"),
}
"""Each colour as it opens a phrase such as "an orange cross"."""
THE_GOAL = _("the goal")
MISSES_THE_GOAL = _("{moves} does not solve {state}.")
SEARCH_MISSED = _("The search gave {moves}, which misses the goal.")


@cache
def trying(length: int) -> str:
    """The progress of a search that is at this depth."""
    return _("Trying {length} moves", length=length)


def step_list(*steps: str) -> str:
    """Like `listing`, for things to do. Japanese joins those otherwise than it joins nouns."""
    *most, last = steps
    return pgettext("steps", "{most} and {last}", most=series(*most), last=last) if most else last


def colour_list(colours: Iterable[str]) -> str:
    return listing(*(COLOUR_NAMES[colour] for colour in colours))


def place_name(puzzle: Puzzle, stickers: Sequence[int]) -> str:
    """As in "up-right-front"."""
    name, *others = (puzzle.face_of(sticker).name for sticker in stickers)
    for other in others:
        name = _("{face}-{other}", face=name, other=other)
    return name


def piece_kind(puzzle: Puzzle, stickers: Sequence[int]) -> str:
    usual = (_("centre"), _("edge"), _("corner"))[len(stickers) - 1]
    return puzzle.tile_of(stickers[0]).kind or usual


def piece_name(puzzle: Puzzle, stickers: Sequence[int]) -> str:
    """As in "up-right-front corner". Where several pieces share those faces, it says which."""
    place, kind = place_name(puzzle, stickers), piece_kind(puzzle, stickers)
    name = _("{place} {kind}", place=place, kind=kind)
    if not has_namesakes(puzzle, stickers):
        return name
    return _("{piece} (with {sticker})", piece=name, sticker=sticker_name(puzzle, stickers[0]))


def has_namesakes(puzzle: Puzzle, stickers: Sequence[int]) -> bool:
    """Whether other pieces have the same faces and kind, as the wings of a big cube do."""
    return _kinds_of(puzzle)[_kind(puzzle, stickers)] > 1


@cache
def _kinds_of(puzzle: Puzzle) -> Counter[tuple[frozenset[int], str]]:
    return Counter(_kind(puzzle, piece) for piece in puzzle.pieces)


def _kind(puzzle: Puzzle, stickers: Sequence[int]) -> tuple[frozenset[int], str]:
    return frozenset(at // puzzle.per_face for at in stickers), puzzle.tile_of(stickers[0]).kind


def sticker_name(puzzle: Puzzle, sticker: int) -> str:
    """As in "the top-left sticker of the front face", placed as in the net."""
    face, tile = puzzle.face_of(sticker), puzzle.tile_of(sticker)
    if tile.name:
        return _("the {tile} sticker of the {face} face", tile=tile.name, face=face.name)
    place = [each for each in face.tiles if each.row == tile.row].index(tile) + 1
    return _(
        "sticker {place} in row {row} of the {face} face",
        place=place,
        row=tile.row + 1,
        face=face.name,
    )
