"""The sentences in a stage's note that are particular to cubes: how to hold one, and its case."""

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.algorithms.cases import case_solved_by
from unshuffle.messages import _, pgettext
from unshuffle.twisty import moves as twisty
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.words import colour_list

_CASE_WORDS = {
    word: word
    for word in (
        pgettext("case", "Adjacent"),
        pgettext("case", "Antisune"),
        pgettext("case", "Awkward"),
        pgettext("case", "Back Commutator"),
        pgettext("case", "Back Row"),
        pgettext("case", "Back Slash"),
        pgettext("case", "Big lightning"),
        pgettext("case", "Bowtie"),
        pgettext("case", "C shape"),
        pgettext("case", "Chameleon"),
        pgettext("case", "Column"),
        pgettext("case", "Columns"),
        pgettext("case", "Corners oriented"),
        pgettext("case", "Diag"),
        pgettext("case", "Diagonal"),
        pgettext("case", "Dot"),
        pgettext("case", "Fish"),
        pgettext("case", "Forward Slash"),
        pgettext("case", "Front Commutator"),
        pgettext("case", "Front Row"),
        pgettext("case", "Headlights"),
        pgettext("case", "Inverse"),
        pgettext("case", "Knight move"),
        pgettext("case", "L shape"),
        pgettext("case", "Left Bar"),
        pgettext("case", "Line"),
        pgettext("case", "Mirror"),
        pgettext("case", "P shape"),
        pgettext("case", "Pi"),
        pgettext("case", "Pure"),
        pgettext("case", "Right Bar"),
        pgettext("case", "Row"),
        pgettext("case", "Rows"),
        pgettext("case", "Small lightning"),
        pgettext("case", "Square"),
        pgettext("case", "Sune"),
        pgettext("case", "T shape"),
        pgettext("case", "W shape"),
    )
}
"""The words among the names in cases.tsv, as Messages."""


def how_to_hold(rotation: twisty.Algorithm, held: str) -> str:
    """By two centres, or by a corner on a cube that has none."""
    puzzle = rotation.puzzle
    if puzzle.piece("U"):
        top, front = (COLOUR_NAMES[held[puzzle.piece(face)[0]]] for face in "UF")
        return _(
            "Turn the whole cube ({rotation}) so that {top} is on top and {front} faces you.",
            rotation=str(rotation),
            top=top,
            front=front,
        )
    corner = [held[sticker] for sticker in puzzle.piece("UFR")]
    return _(
        "Turn the whole cube ({rotation}) so that the {colours} corner is at the top front right,"
        " with {top} on top.",
        rotation=str(rotation),
        colours=colour_list(corner),
        top=COLOUR_NAMES[corner[0]],
    )


def naming_case(set_name: str, algorithm: twisty.Algorithm) -> str:
    """The sentence that names the case of a set which an algorithm solves."""
    case = case_solved_by(set_name, Algorithm.parse(str(algorithm)))
    if set_name == "pll":
        return _("This is the {name} perm.", name=case.name)
    family = _CASE_WORDS.get(case.family, case.family)
    if set_name == "oll":
        return _("This is {name} ({family}).", name=case.name, family=family)
    shape = case.name.removeprefix(f"{case.family} ")
    return _("This is {family} {shape}.", family=family, shape=_CASE_WORDS.get(shape, shape))
