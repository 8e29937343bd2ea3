"""Decides whether to trust, doubt or refuse a classification, and says why in plain words."""

from collections.abc import Iterator

import numpy as np

from unshuffle.cube import Cube, check
from unshuffle.cube.model.colours import COMPETITION_SCHEME, centres
from unshuffle.cube.model.geometry import THREE
from unshuffle.cube.state import rotation_between
from unshuffle.errors import Problem
from unshuffle.messages import _, ngettext, sentences
from unshuffle.scan.arrays import Array
from unshuffle.scan.classification import Classification
from unshuffle.scan.reading import Reading
from unshuffle.twisty.colours import COLOUR_NAMES, COLOURS
from unshuffle.twisty.permutations import permute
from unshuffle.twisty.words import colour_list

SURE_MARGIN = 4.5
"""The margin over every rival that a sticker needs."""
MAX_OVERRIDE_COST = 7.0
"""By how much a sticker may look like another colour than the rules give it, and not be flagged."""
SUSPECT_CONSTRAINT_COST, MAX_CONSTRAINT_COST = 20.0, 35.0
"""From the first, every overridden sticker is flagged. Past the second, the samples are refused."""
REPEATED_FACE_COST = 3.0
"""The cost of supposing that one face was taken twice."""
MOST_NAMED, MOST_DOUBTS = 4, 36
"""How many doubtful stickers are named one by one, and how many still leave a cube to show."""

HOW_TO_HOLD = {
    1: _("Point one corner of the cube at the camera, so that three faces show about equally."),
    2: _(
        "Point one corner of the cube at the camera and take a photo. Then, turning no layer,"
        " point the opposite corner at the camera, so that the other three faces show,"
        " and take another."
    ),
    6: _(
        "Take each of the six faces from straight in front, and turn no layer between the photos."
    ),
    0: _("Give the faces in URFDLB order, each row by row as in the net of `unshuffle cube show`."),
}
"""By the number of photos."""
HOW_TO_LIGHT = _("Use even daylight with no flash, and keep your fingers off the stickers.")
HOW_TO_MEND = _(
    "No turns can solve a cube like this. Twist any one corner back, flip any one edge,"
    " or swap any two edges, as the fault requires, then scan it again."
)


def letters(colours: Array) -> str:
    return "".join(COLOURS[colour] for colour in colours)


def judge(classification: Classification, photos: int) -> Reading:
    """The reading, but for its views. `photos` is 0 for a sensor's samples."""
    if classification.constraint_cost > MAX_CONSTRAINT_COST or (
        photos > 1 and _is_solved_face_repeated(classification)
    ):
        return _refusal(classification, photos)

    allowance = MAX_OVERRIDE_COST if classification.constraint_cost < SUSPECT_CONSTRAINT_COST else 1
    evidence = np.minimum(
        classification.margins, np.where(classification.override_costs > allowance, 0, np.inf)
    )
    confidence = tuple(np.round(1 / (1 + np.exp(-np.maximum(evidence, 0))), 4).tolist())
    uncertain = tuple(np.flatnonzero(evidence < SURE_MARGIN).tolist())
    if len(uncertain) > MOST_DOUBTS:
        return _refused(_("The colours can't be told apart."), HOW_TO_LIGHT)
    doubts = tuple(_doubts(classification, uncertain))
    if photos == 1:
        more = _("One photo shows half the cube. Add one from the opposite corner.")
        return Reading("uncertain" if doubts else "read", "", confidence, uncertain, doubts, more)

    cube = Cube(letters(classification.colours))
    faults = check(cube).problems
    advice = _how_to_hold(cube, photos)
    if doubts:
        retake = sentences(_("Or retake the photos."), HOW_TO_LIGHT) if photos else None
        advice = sentences(advice, _("Compare the doubtful stickers with it."), retake)
        return Reading("uncertain", cube.colours, confidence, uncertain, doubts + faults, advice)
    if faults:
        return Reading("unsolvable", cube.colours, confidence, (), faults, HOW_TO_MEND)
    return Reading("read", cube.colours, confidence, advice=advice)


def _is_solved_face_repeated(classification: Classification) -> bool:
    """On a solved cube, only the colours can show that a face was photographed twice."""
    return (
        _looks_solved(classification)
        and bool(_repeated_faces(classification))
        and classification.constraint_cost + classification.prior_cost > REPEATED_FACE_COST
    )


def _looks_solved(classification: Classification) -> bool:
    """Whether the faces are mostly of one colour each."""
    return bool(
        sum(np.bincount(face).max() for face in classification.unconstrained.reshape(6, 9)) > 44
    )


def _repeated_faces(classification: Classification) -> list[str]:
    """The colours that two faces seem to have: by their centre, or by most of their stickers."""
    seen = letters(classification.unconstrained)
    faces = [seen[start : start + THREE.per_face] for start in THREE.stickers[:: THREE.per_face]]
    own = [next((each for each in face if face.count(each) > 6), face[4]) for face in faces]
    return [colour for colour in COLOURS if own.count(colour) > 1]


def _refusal(classification: Classification, photos: int) -> Reading:
    """Says why the samples are of no one cube."""
    hold = HOW_TO_HOLD[photos]
    if photos == 0:
        return _refused(_("These samples don't fit any cube."), hold)
    if photos == 1:
        return _refused(_("The colours in this photo don't fit any cube."), hold)
    repeated = _repeated_faces(classification)
    missing = [colour for colour in COLOURS if colour not in letters(classification.unconstrained)]
    if len(missing) > 3 or (
        missing and len(repeated) <= len(missing) and not _looks_solved(classification)
    ):
        cause = _("No sticker looks {colours} in these photos.", colours=colour_list(missing))
        return _refused(cause, HOW_TO_LIGHT)
    if not repeated:
        cause = _("The photos don't fit together: they are of different scrambles.")
    elif photos == 2:
        cause = ngettext(
            "Both photos show the same face, with the {colours} centre.",
            "Both photos show the same faces, with the {colours} centres.",
            len(repeated),
            colours=colour_list(repeated),
        )
    else:
        cause = ngettext(
            "Two photos show the same face, with the {colours} centre.",
            "Two photos show the same faces, with the {colours} centres.",
            len(repeated),
            colours=colour_list(repeated),
        )
    return _refused(cause, hold)


def _refused(cause: str, advice: str) -> Reading:
    return Reading("unsolvable", problems=(Problem(cause),), advice=advice)


def _doubts(classification: Classification, uncertain: tuple[int, ...]) -> Iterator[Problem]:
    if classification.layout_margin < SURE_MARGIN:
        yield Problem(_("More than one legal cube fits these photos."), uncertain)
    elif len(uncertain) > MOST_NAMED:
        doubt = _("The colours of {stickers} stickers are in doubt.", stickers=len(uncertain))
        yield Problem(doubt, uncertain)
    else:
        for sticker in uncertain:
            given = COLOUR_NAMES[COLOURS[classification.colours[sticker]]]
            looks = COLOUR_NAMES[COLOURS[classification.unconstrained[sticker]]]
            if given == looks:
                doubt = _("The {tile} sticker of the {face} face is probably {colour}.")
            else:
                doubt = _(
                    "The {tile} sticker of the {face} face looks {seen}, but {colour} fits better."
                )
            tile, face = THREE.tile_of(sticker).name, THREE.face_of(sticker).name
            doubt = doubt.format(tile=tile, face=face, seen=looks, colour=given)
            yield Problem(doubt, (sticker,))


def _how_to_hold(cube: Cube, photos: int) -> str:
    up, right, front = (COLOUR_NAMES[colour] for colour in cube.scheme[:3])
    advice = _(
        "Hold the cube with the {up} centre up and the {front} centre facing you.",
        up=up,
        front=front,
    )
    mirrored = centres(permute(cube.colours, THREE.reflection()))
    if photos and rotation_between(mirrored, COMPETITION_SCHEME) is not None:
        warning = _(
            "If the {colour} centre is then on the left, the photos are mirrored,"
            " as selfies are: retake them with the rear camera.",
            colour=right,
        )
        return sentences(advice, warning)
    return advice
