"""Where a puzzle's parts are and which way they turn, for someone who holds it and faces its front.

The page makes its sentences from these, so that they need no notation.
"""

from math import isclose

from unshuffle.solution import Record
from unshuffle.twisty.geometry import Vector, cross, dot, scaled, unit
from unshuffle.twisty.moves import Move

_SIDES = ((1, "bottom", "top"), (2, "back", "front"), (0, "left", "right"))
_EASIEST_TO_SEE = ("front", "top", "right", "left", "bottom", "back")
_NEARLY_AS_FAR = 0.7
"""A side is named if something lies toward it by this share of how far it lies toward any."""
_LEAST_SLOPE = 0.3
"""Stickers that rise or fall more steeply than this are said to go up or down, not sideways."""
_ROUNDING = 0.01


def place_of(direction: Vector) -> list[str]:
    """The sides that something lies toward, as in ["top", "front", "right"]."""
    least = _NEARLY_AS_FAR * max(map(abs, direction))
    return [ends[direction[at] > 0] for at, *ends in _SIDES if abs(direction[at]) > least]


def instruction_for(move: Move) -> Record:
    """The `part` that turns, its `place`, and the way that it `goes` on the face to `watch`."""
    puzzle = move.puzzle
    axis = scaled(puzzle.axes[move.axis], move.turn.side)
    heights = [dot(normal, axis) for normal in puzzle.normals]
    crossed = [face for face, height in enumerate(heights) if -_ROUNDING < height < 1 - _ROUNDING]
    face = min(crossed, key=lambda at: _EASIEST_TO_SEE.index(place_of(puzzle.normals[at])[0]))
    is_clockwise = 2 * move.amount <= puzzle.order
    right, up, _ = scaled(unit(cross(puzzle.normals[face], axis)), 1 if is_clockwise else -1)
    return {
        "part": _part(move, is_about_a_face=isclose(max(heights), 1)),
        "place": place_of(axis),
        "watch": face,
        "goes": ("down", "up")[up > 0] if abs(up) > _LEAST_SLOPE else ("left", "right")[right > 0],
    }


def _part(move: Move, *, is_about_a_face: bool) -> str:
    if move.is_rotation:
        return "whole"
    if is_about_a_face:
        return "slice" if move.is_slice else "face" if move.turn.first == move.turn.last else "wide"
    return "tip" if move.is_tip else "half" if list(move.puzzle.cuts) == [0] else "corner"
