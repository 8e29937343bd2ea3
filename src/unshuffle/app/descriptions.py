"""Describes a puzzle to the page, which knows no puzzle's shape or rules.

Run as a program, it prints every `compact` description. The page's build takes them from there, so
that a puzzle can be drawn and turned before any request is answered.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import atan2, tau

from unshuffle.app.directions import instruction_for, place_of
from unshuffle.app.puzzles import BIG_SIZES, DEFAULT_PUZZLE, PUZZLES, entry_for
from unshuffle.solution import Record
from unshuffle.twisty.colours import colours_of
from unshuffle.twisty.drawing import net_outlines
from unshuffle.twisty.geometry import (
    Polygon,
    Vector,
    centroid,
    cross,
    dot,
    minus,
    rounded,
    scaled,
    unit,
)
from unshuffle.twisty.moves import Move
from unshuffle.twisty.puzzle import Puzzle, Turn

_UP = (0, 1, 0)
_TOWARD_THE_EYE = (0.3, 1, 0.5)


def describe(puzzle: str = DEFAULT_PUZZLE) -> Record:
    described = compact(puzzle)
    for name, move in entry_for(puzzle).moves.items():
        described["moves"][name]["sources"] = _sources(move)
    return described


def compact(puzzle: str) -> Record:
    """Without each move's `sources`, which follow from its layers and are most of the bytes."""
    entry = entry_for(puzzle)
    shape = entry.solved.puzzle
    letters = shape.solving_turns.split()
    if entry.size in BIG_SIZES:
        letters[::2] = [f"{letter}w" for letter in letters[::2]]
    example = enumerate(islice(cycle(letters), 6))
    return {
        "name": puzzle,
        "family": shape.family,
        "solved": entry.solved.colours,
        "colours": colours_of(shape),
        "scheme": entry.solved.scheme,
        "schemes": {each: entry.scrambling_hold(each) for each in entry.schemes},
        "methods": entry.methods,
        "compared": entry.compared,
        "size": entry.size,
        "has_photos": entry.least_photos > 0,
        "least_photos": entry.least_photos,
        "example": " ".join(letter + "'" * (at % 2) for at, letter in example),
        "faces": [_face(shape, face) for face in range(len(shape.faces))],
        "painting_order": _painting_order(shape),
        "stickers": list(_stickers(shape)),
        "pieces": shape.pieces,
        "reference_piece": _reference_piece(shape),
        "order": shape.order,
        "axes": [_axis(shape, axis) for axis in range(len(shape.axes))],
        "moves": {name: _move(move) for name, move in entry.moves.items()},
    }


def _stickers(puzzle: Puzzle) -> Iterator[Record]:
    for sticker, in_net in enumerate(net_outlines(puzzle)):
        face, tile = sticker // puzzle.per_face, puzzle.tile_of(sticker)
        row = [each for each in puzzle.faces[face].tiles if each.row == tile.row]
        yield {
            "face": face,
            "row": tile.row,
            "column": row.index(tile),
            "in_space": _points(_outline(puzzle, sticker)),
            "in_net": _points(in_net),
            "on_face": _points(_upright(puzzle, face, _outline(puzzle, sticker))),
        }


def _face(puzzle: Puzzle, face: int) -> Record:
    def reading_order(sticker: int) -> tuple[float, float]:
        across, down = zip(*_upright(puzzle, face, _outline(puzzle, sticker)), strict=True)
        return round(min(down) + max(down), 3), min(across) + max(across)

    return {
        "place": place_of(puzzle.normals[face]),
        "normal": _point(puzzle.normals[face]),
        "up": _point(_up(puzzle.normals[face])),
        "stickers": sorted(_stickers_on(puzzle, face), key=reading_order),
        "centre": _fixed_centre(puzzle, face),
        "borders": list(_borders(puzzle, face)),
    }


def _up(normal: Vector) -> Vector:
    """A side is looked at upright, and the top or bottom by tipping the puzzle from the front."""
    height = dot(normal, _UP)
    return (0, 0, -height) if abs(height) > 0.99 else unit(minus(_UP, scaled(normal, height)))


def _painting_order(puzzle: Puzzle) -> list[int]:
    """Round the sides from the front, then the top and the bottom: the least turning about."""

    def when(face: int) -> tuple[int, float]:
        right, up, front = _point(puzzle.normals[face])
        return (1, -up) if abs(up) > 0.99 else (0, atan2(right, front) % tau)

    return sorted(range(len(puzzle.faces)), key=when)


def _borders(puzzle: Puzzle, face: int) -> Iterator[Record]:
    """The stretches of a face's rim, each with the sticker that tells what lies beyond it."""
    corners = [set(map(rounded, _outline(puzzle, sticker))) for sticker in puzzle.stickers]
    own = _stickers_on(puzzle, face)
    for sticker in own:
        for other in puzzle.around[sticker][1:]:
            ends = tuple(at for at in _outline(puzzle, sticker) if rounded(at) in corners[other])
            if len(ends) == 2:
                centre = _fixed_centre(puzzle, other // puzzle.per_face)
                beyond = other if centre is None else centre
                yield {"ends": _points(_upright(puzzle, face, ends)), "sticker": beyond}


def _fixed_centre(puzzle: Puzzle, face: int) -> int | None:
    turns = [puzzle.sources(puzzle.turns[letter]) for letter in puzzle.solving_turns.split()]
    alone = (at for at in _stickers_on(puzzle, face) if len(puzzle.around[at]) == 1)
    return next((at for at in alone if all(turn[at] == at for turn in turns)), None)


def _reference_piece(puzzle: Puzzle) -> Record:
    """The stickers that tell how a puzzle is held: three fixed centres, or else a top corner."""

    def middle(piece: Sequence[int]) -> Vector:
        return centroid([puzzle.centroids[sticker] for sticker in piece])

    corner = max(puzzle.pieces, key=lambda piece: (len(piece), dot(middle(piece), _TOWARD_THE_EYE)))
    faces = [sticker // puzzle.per_face for sticker in corner]
    centres = [_fixed_centre(puzzle, face) for face in faces]
    if None not in centres:
        return {"stickers": centres, "corner": None}
    return {"stickers": corner, "corner": place_of(middle(corner))}


def _axis(puzzle: Puzzle, axis: int) -> Record:
    """`sources` are for one anticlockwise step of each layer alone."""
    layers = range(len(puzzle.cuts) + 1)
    return {
        "direction": _point(puzzle.axes[axis]),
        "layer_of": puzzle.layers[axis],
        "sources": [puzzle.sources(Turn(axis, layer, layer, -1)) for layer in layers],
    }


def _move(move: Move) -> Record:
    """`steps` go anticlockwise, as seen from the end that the axis points to."""
    axis, first, last, side = move.turn
    amount = move.amount - move.puzzle.order * (2 * move.amount > move.puzzle.order)
    turn = {"axis": axis, "layers": list(range(first, last + 1)), "steps": -side * amount}
    return turn | instruction_for(move)


def _sources(move: Move) -> list[int]:
    """`Move.permutation` is bytes, which can't number a big cube's stickers."""
    once, sources = move.puzzle.sources(move.turn), list(move.puzzle.stickers)
    for _step in range(move.amount):
        sources = [sources[at] for at in once]
    return sources


def _stickers_on(puzzle: Puzzle, face: int) -> range:
    return puzzle.stickers[face * puzzle.per_face : (face + 1) * puzzle.per_face]


def _outline(puzzle: Puzzle, sticker: int) -> Polygon:
    return tuple(map(puzzle.face_of(sticker).in_space.at, puzzle.tile_of(sticker).outline))


def _upright(puzzle: Puzzle, face: int, points: Polygon) -> Polygon:
    """Points of a face as someone who paints it sees them: x to the right, and y down."""
    up = _up(puzzle.normals[face])
    right = cross(up, puzzle.normals[face])
    return tuple((dot(point, right), -dot(point, up)) for point in points)


def _points(points: Polygon) -> list[list[float]]:
    return list(map(_point, points))


def _point(point: Vector) -> list[float]:
    return [round(part, 6) + 0.0 for part in point]  # adding 0.0 makes -0.0 plain


if __name__ == "__main__":
    print(json.dumps({name: compact(name) for name in PUZZLES}, separators=(",", ":")))
