"""Says how to hold the cube that was read, and how to tell if its pictures were mirrored."""

from unshuffle.cube import Cube
from unshuffle.cube.model.geometry import COMPETITION_SCHEME, THREE, cube_of
from unshuffle.errors import Problem
from unshuffle.messages import _, replaced, sentences
from unshuffle.scan.orbits import orbits_of
from unshuffle.scan.reading import Reading
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.words import colour_list


def how_to_hold(cube: Cube, *, from_photos: bool) -> str:
    if cube.size % 2:
        colours = cube.scheme[:3]
        advice = _("Hold the cube with the {up} centre up and the {front} centre facing you.")
        warning = _(
            "If the {colour} centre is then on the left, the photos are mirrored,"
            " as selfies are: retake them with the rear camera."
        )
    else:
        colours = "".join(cube.colours[each] for each in _top_right_corner(cube))
        advice = _(
            "Find the {colours} corner. Hold the cube with its {up} up and its {front} facing you."
        )
        warning = _(
            "If its {colour} is then on the left, the photos are mirrored,"
            " as selfies are: retake them with the rear camera."
        )
    up, right, front = (COLOUR_NAMES[colour] for colour in colours)
    advice = advice.format(up=up, front=front, colours=colour_list(colours))
    is_mirrored = from_photos and looks_mirrored(cube)
    return sentences(advice, warning.format(colour=right)) if is_mirrored else advice


def looks_mirrored(cube: Cube) -> bool:
    up, right, front, down, left, back = list(cube.scheme)
    return up + left + front + down + right + back in THREE.holds(COMPETITION_SCHEME)


def with_doubt_of_a_mirror(reading: Reading, cube: Cube) -> Reading:
    """Some webcams mirror their picture unasked, which swaps the left and the right."""
    if cube.size % 2:
        sides = tuple(orbits_of(cube.size).fixed[[1, 4]].tolist())
        doubt = _(
            "If the {colour} centre is on the left, this camera mirrors its picture:"
            " switch that off, or take photos."
        )
    else:
        sides = _top_right_corner(cube)[1:2]
        doubt = _(
            "If that corner's {colour} is on the left, this camera mirrors its picture:"
            " switch that off, or take photos."
        )
    return replaced(
        reading,
        status="uncertain",
        uncertain=tuple(sorted({*reading.uncertain, *sides})),
        problems=(
            Problem(doubt.format(colour=COLOUR_NAMES[cube.colours[sides[0]]]), sides),
            *reading.problems,
        ),
    )


def _top_right_corner(cube: Cube) -> tuple[int, ...]:
    """The stickers of the front one: up, right and front."""
    return cube_of(cube.size).around[cube.size**2 - 1]
