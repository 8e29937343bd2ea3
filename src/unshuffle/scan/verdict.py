"""Decides whether to trust, doubt or refuse a classification, and says why in plain words."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from unshuffle.cube import Cube, check
from unshuffle.cube.model.geometry import cube_of
from unshuffle.errors import Problem
from unshuffle.messages import _, message_in, ngettext, replaced, sentences
from unshuffle.scan.arrays import Array
from unshuffle.scan.classification import Classification
from unshuffle.scan.holding import how_to_hold, looks_mirrored, with_doubt_of_a_mirror
from unshuffle.scan.reading import Reading
from unshuffle.twisty.colours import ANY, COLOUR_NAMES, COLOURS
from unshuffle.twisty.words import colour_list

SURE_MARGIN, PROVISIONAL_MARGIN = 4.5, 3.0
"""The margin over every rival that a sticker needs: on a whole cube, and on a part of one, which is
judged again with the rest before anything is solved."""
MAX_OVERRIDE_COST = 8.5
"""By how much a sticker may look like another colour than the rules give it, and not be flagged."""
SUSPECT_CONSTRAINT_COST, MAX_CONSTRAINT_COST = 20.0, 35.0
"""From the first, every overridden sticker is flagged. Past the second, the samples are refused.
These are for a 3x3x3."""
MOST_NAMED, MOST_DOUBTS = 4, 2 / 3
"""How many doubtful stickers are named one by one, and what share still leaves a cube to show."""
LARGEST_FROM_CORNERS = 4
"""A larger cube's stickers are too small in a photo of a corner."""

Origin = int | Literal["sensor", "camera"]
"""Where the samples are from: so many photos, a colour sensor, or a live camera."""

HOW_TO_TAKE: dict[Origin, str] = {
    1: _("Point one corner of the cube at the camera, so that three faces show about equally."),
    2: _(
        "Point one corner of the cube at the camera and take a photo. Then, turning no layer,"
        " point the opposite corner at the camera, so that the other three faces show,"
        " and take another."
    ),
    "sensor": _(
        "Give the faces in URFDLB order, each row by row as in the net of `unshuffle cube show`."
    ),
}
HOW_TO_LIGHT = _("Use even daylight with no flash, and keep your fingers off the stickers.")
HOW_TO_MEND = _(
    "No turns can solve a cube like this. Twist any one corner back, flip any one edge,"
    " or swap any two edges, as the fault requires, then scan it again."
)


def letters(colours: Array) -> str:
    return "".join(COLOURS[colour] for colour in colours)


def cell_colours(classification: Classification, *, by_looks: bool = False) -> str:
    """Each sample's colour on the cube or by its looks, or * if it is of no sticker."""
    on_cube = classification.colours[classification.places]
    colours = letters(classification.unconstrained if by_looks else on_cube)
    return "".join(np.where(classification.hidden, ANY, list(colours)))


def how_to_take(origin: Origin, size: int = 3) -> str:
    if size > LARGEST_FROM_CORNERS:
        return _("Take a photo of each face, from the front, and turn no layer between the photos.")
    any_mix = _("Show each face in at least one photo, and turn no layer between the photos.")
    return HOW_TO_TAKE.get(origin, any_mix)


def conflict(classification: Classification) -> float:
    """The constraint cost as on a 3x3x3. A larger cube has more stickers that glare may spoil."""
    return classification.constraint_cost * min(1, 3 / classification.size)


def judge(classification: Classification, origin: Origin) -> Reading:
    """The reading, but for its views."""
    unseen = ANY * len(classification.colours)
    if conflict(classification) > MAX_CONSTRAINT_COST:
        return replaced(_refusal(classification, origin), seen=unseen)

    evidence = _evidence(classification)
    shown = np.isin(np.arange(len(unseen)), classification.places)
    confidence = np.where(np.isinf(evidence), 0, 1 / (1 + np.exp(-np.maximum(evidence, 0))))
    in_doubt = evidence < (PROVISIONAL_MARGIN if classification.missing_faces else SURE_MARGIN)
    uncertain = tuple(np.flatnonzero(shown & in_doubt).tolist())
    alternatives = _alternatives(classification)
    if len(uncertain) > MOST_DOUBTS * len(unseen) and not alternatives:
        return replaced(_refused(_("The colours can't be told apart."), HOW_TO_LIGHT), seen=unseen)
    colours = letters(classification.colours)
    reading = Reading(
        "uncertain" if uncertain else "read",
        confidence=tuple(np.round(confidence, 4).tolist()),
        uncertain=uncertain,
        problems=tuple(_doubts(classification, uncertain, origin)),
        seen="".join(np.where(in_doubt, ANY, list(colours))),
        alternatives=alternatives,
    )
    if classification.missing_faces:
        return _of_a_part(reading, classification, origin)
    return _of_the_whole(reading, Cube(colours), origin)


def _alternatives(classification: Classification) -> tuple[str, ...]:
    close = (each for each in classification.rearrangements if each.margin < SURE_MARGIN)
    return tuple(letters(each.colours) for each in close)


def _evidence(classification: Classification) -> Array:
    """For each facelet, the log of the odds on its colour; or minus infinity if it is unseen."""
    evidence = classification.margins.copy()
    allowance = MAX_OVERRIDE_COST if conflict(classification) < SUSPECT_CONSTRAINT_COST else 1
    overridden = classification.places[classification.override_costs > allowance]
    evidence[overridden] = np.minimum(evidence[overridden], 0)
    if classification.missing_faces:
        # Only on a whole cube do the other pieces tell what a covered sticker is.
        evidence[~_in_view(classification)] = -np.inf
    return np.asarray(evidence)


def _in_view(classification: Classification) -> Array:
    facelets = np.arange(len(classification.colours))
    return np.isin(facelets, classification.places[~classification.hidden])


def _of_the_whole(reading: Reading, cube: Cube, origin: Origin) -> Reading:
    faults = check(cube).problems
    advice = how_to_hold(cube, from_photos=isinstance(origin, int))
    reading = replaced(reading, colours=cube.colours, problems=reading.problems + faults)
    if origin == "camera" and looks_mirrored(cube):
        reading = with_doubt_of_a_mirror(reading, cube)
    elif origin != "sensor" and looks_mirrored(cube):
        # Such cubes are sold, and photos of them must still be read. So this is only a warning.
        warning = Problem(_("These photos may be mirrored, which would show another cube."))
        reading = replaced(reading, problems=(*reading.problems, warning))
    if reading.alternatives:
        corner = _("Or add a photo of a corner, which shows how three faces meet.")
        more = corner if isinstance(origin, int) else None
        advice = sentences(advice, _("Compare the doubtful stickers with it."), more)
    elif reading.uncertain:
        retake = (
            sentences(_("Or retake the photos."), HOW_TO_LIGHT) if isinstance(origin, int) else None
        )
        advice = sentences(advice, _("Compare the doubtful stickers with it."), retake)
    elif faults:
        return replaced(reading, status="unsolvable", advice=HOW_TO_MEND)
    return replaced(reading, advice=advice)


def _of_a_part(reading: Reading, classification: Classification, origin: Origin) -> Reading:
    needed = classification.centres(classification.missing_faces)
    size = classification.size
    if size % 2:
        advice = ngettext(
            "The face with the {colours} centre is still needed.",
            "The faces with the {colours} centres are still needed.",
            len(needed),
            colours=colour_list(needed),
        )
    else:
        advice = ngettext("One more face is needed.", "{count} more faces are needed.", len(needed))
    reading = replaced(reading, needed=needed, advice=advice)
    if origin == 1:
        if len(needed) == 3 and size <= LARGEST_FROM_CORNERS:
            more = _("One photo shows half the cube. Add one from the opposite corner.")
            reading = replaced(reading, advice=sentences(more, advice))
        if size != 3:
            named = _("This is a {size}x{size}x{size}.", size=size)
            reading = replaced(reading, advice=sentences(named, message_in(reading, "advice")))
        return replaced(reading, confidence=reading.confidence[: classification.places.max() + 1])
    if origin in (2, 6) and len(classification.faces) == 6:
        # Two corners or six faces were meant to be the whole cube, so a repeat is a mistake.
        centres = "".join(classification.centres([face]) for face in classification.faces)
        repeat = _repeat(centres, origin) or _("Two photos show the same face.")
        return replaced(reading, status="unsolvable", problems=(Problem(repeat), *reading.problems))
    return replaced(reading, status="uncertain")


def _repeat(faces: str, origin: Origin) -> str:
    """Names the colours that more than one of the `faces` have, if any do."""
    repeated = [colour for colour in COLOURS if faces.count(colour) > 1]
    if not repeated:
        return ""
    if origin == 2:
        return ngettext(
            "Both photos show the same face, with the {colours} centre.",
            "Both photos show the same faces, with the {colours} centres.",
            len(repeated),
            colours=colour_list(repeated),
        )
    return ngettext(
        "Two photos show the same face, with the {colours} centre.",
        "Two photos show the same faces, with the {colours} centres.",
        len(repeated),
        colours=colour_list(repeated),
    )


def _refusal(classification: Classification, origin: Origin) -> Reading:
    """Says why the samples are of no one cube."""
    advice = how_to_take(origin, classification.size)
    if origin == "sensor":
        return _refused(_("These samples don't fit any cube."), advice)
    if origin == 1:
        return _refused(_("The colours in this photo don't fit any cube."), advice)
    looks = classification.unconstrained.reshape(-1, classification.size**2)
    missing = [colour for colour in COLOURS if colour not in letters(looks.ravel())]
    mostly_solved = np.mean([np.bincount(face).max() for face in looks]) > 0.82 * looks.shape[1]
    # Photos of a solved cube that repeat faces lack up to three colours.
    explained = 3 if mostly_solved else 0
    if len(looks) >= 6 and len(missing) > explained:
        cause = _("No sticker looks {colours} in these photos.", colours=colour_list(missing))
        return _refused(cause, HOW_TO_LIGHT)
    has_six_centres = len(looks) == 6 and classification.size % 2
    repeat = _repeat(letters(looks[:, looks.shape[1] // 2]), origin) if has_six_centres else ""
    different = _("The photos don't fit together: they are of different scrambles.")
    return _refused(repeat or different, advice)


def _refused(cause: str, advice: str) -> Reading:
    return Reading("unsolvable", problems=(Problem(cause),), advice=advice)


def _doubts(
    classification: Classification, uncertain: tuple[int, ...], origin: Origin
) -> Iterator[Problem]:
    # Where several photos show part of a cube, it is not yet known which way up each face is.
    have_names = classification.size <= 3 and (origin == 1 or not classification.missing_faces)
    if _alternatives(classification):
        yield Problem(_("More than one legal cube fits these faces."), uncertain)
    elif len(uncertain) > (MOST_NAMED if have_names else 0):
        doubt = ngettext(
            "The colour of {count} sticker is in doubt.",
            "The colours of {count} stickers are in doubt.",
            len(uncertain),
        )
        yield Problem(doubt, uncertain)
    else:
        yield from (Problem(_doubt(classification, each), (each,)) for each in uncertain)


def _doubt(classification: Classification, sticker: int) -> str:
    samples = np.flatnonzero(classification.places == sticker)
    sample = samples[classification.override_costs[samples].argmax()]
    given = COLOUR_NAMES[COLOURS[classification.colours[sticker]]]
    looks = COLOUR_NAMES[COLOURS[classification.unconstrained[sample]]]
    if not _in_view(classification)[sticker]:
        doubt = _("Something covers the {tile} sticker of the {face} face.")
    elif given == looks:
        doubt = _("The {tile} sticker of the {face} face is probably {colour}.")
    else:
        doubt = _("The {tile} sticker of the {face} face looks {seen}, but {colour} fits better.")
    puzzle = cube_of(classification.size)
    tile, face = puzzle.tile_of(sticker).name, puzzle.face_of(sticker).name
    return doubt.format(tile=tile, face=face, seen=looks, colour=given)
