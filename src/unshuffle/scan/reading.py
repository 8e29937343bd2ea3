"""What a scan gives: the cube, how sure each sticker is, and where it was in each photo."""

from dataclasses import dataclass
from typing import Literal

from unshuffle.cube import Cube
from unshuffle.cube.model.geometry import SIZE_WITH
from unshuffle.errors import ParseError, Problem, UnsolvableError
from unshuffle.messages import PlainFields, english, message_in, sentences
from unshuffle.solution import Record
from unshuffle.twisty.colours import ANY, COLOURS

Point = tuple[float, float]
"""x and y, in pixels of the photo at its full size, turned upright as its EXIF data says."""

Status = Literal["read", "uncertain", "unsolvable", "invalid"]


@dataclass(frozen=True)
class Cell:
    """One sticker in a photo. `sticker` is its facelet, or None if the photos make no cube.

    `colour` is one of WYROGB, or * if it is unseen, as when a thumb covers it.
    """

    outline: tuple[Point, ...]
    colour: str
    sticker: int | None


@dataclass(frozen=True)
class View:
    """One photo. Where no cube was found in it, it has no `corners` and no `cells`.

    Three faces have seven `corners`: the near one, then the outline clockwise from the top. Their
    `cells` are the top, right and left faces, laid out as U, R and F. Two faces have six corners,
    clockwise from the top of their shared edge, and are laid out as R and F. One has four.
    """

    name: str
    size: tuple[int, int]
    corners: tuple[Point, ...] = ()
    cells: tuple[Cell, ...] = ()

    @property
    def faces(self) -> dict[str, str]:
        """The colours of "top", "left" and "right"; of "left" and "right"; or of "face"."""
        colours = "".join(cell.colour for cell in self.cells)
        names = {7: ("top", "right", "left"), 6: ("right", "left")}.get(
            len(self.corners), ("face",)
        )
        count = len(colours) // len(names)
        faces = {name: colours[count * at :][:count] for at, name in enumerate(names) if colours}
        return {name: faces[name] for name in ("top", "left", "right", "face") if name in faces}

    def to_dict(self) -> Record:
        return {
            "photo": english(self.name),
            "size": list(self.size),
            "corners": [list(corner) for corner in self.corners],
            **self.faces,
            "stickers": [cell.sticker for cell in self.cells if cell.sticker is not None],
            "cells": [
                {"colour": cell.colour, "outline": [list(point) for point in cell.outline]}
                for cell in self.cells
            ],
        }


@dataclass(frozen=True)
class Reading(PlainFields):
    """The result of a scan. Look at `status` first.

    "read"        `colours` can be trusted.
    "uncertain"   Compare the stickers in `uncertain` with the real cube, or add the faces `needed`.
    "unsolvable"  The cube is put together wrongly; or, with no `colours`, the photos make no cube.
    "invalid"     A photo shows no cube that can be read, or one of another size than the rest.

    `colours` is one of WYROGB for each facelet, or "" if there is no whole cube, as with one photo.
    `confidence` runs from 0 to 1 for each sticker. `problems` say what is wrong and `advice` what
    to do next, both in plain words. `seen` is all the colours with * for each that isn't sure, and
    `needed` the centre colours of the faces that are still to be shown, or * for those of an even
    cube. `alternatives` are the colours of other cubes that fit the same faces.
    """

    status: Status
    colours: str = ""
    confidence: tuple[float, ...] = ()
    uncertain: tuple[int, ...] = ()
    problems: tuple[Problem, ...] = ()
    advice: str = ""
    views: tuple[View, ...] = ()
    seen: str = ""
    needed: str = ""
    alternatives: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.seen:
            return
        # A reading that was pickled without these two fields gets them here too.
        colours = likeliest_colours(self)
        seen = "".join(ANY if at in self.uncertain else each for at, each in enumerate(colours))
        missing = [each for each in COLOURS if each not in colours[4::9]]
        vars(self).update(seen=seen, needed="".join(missing) if self.confidence else "")

    @property
    def size(self) -> int:
        """The number of layers, which is 3 if no cube was seen."""
        return SIZE_WITH.get(len(self.seen), 3)

    def cube(self) -> Cube:
        """The cube, if it was read with no doubt. Else raises, with the problems."""
        if self.status == "unsolvable":
            raise UnsolvableError(self.problems)
        if self.status != "read" or not self.colours:
            raise ParseError(
                sentences(*(message_in(each) for each in self.problems), message_in(self, "advice"))
            )
        return Cube(self.colours)

    def to_dict(self) -> Record:
        """The reading as `--json` prints it."""
        return {
            "status": self.status,
            "colours": self.colours or None,
            "size": self.size,
            "alternatives": list(self.alternatives),
            "seen": self.seen,
            "needed": self.needed,
            "confidence": list(self.confidence),
            "uncertain": list(self.uncertain),
            "problems": [problem.to_dict() for problem in self.problems],
            "advice": self.advice,
            "views": [view.to_dict() for view in self.views],
        }


def likeliest_colours(reading: Reading) -> str:
    """Every sticker's colour, sure or not, with * for those that no photo shows."""
    shown = {cell.sticker: cell.colour for view in reading.views for cell in view.cells}
    stickers = range(6 * reading.size**2)
    return reading.colours or "".join(shown.get(sticker, ANY) for sticker in stickers)
