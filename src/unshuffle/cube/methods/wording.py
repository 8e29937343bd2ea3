"""The sentences in a stage's note that are particular to cubes: how to hold one, and its case."""

from unshuffle.cube.algorithms.recognition import TO_FRONT_RIGHT, case_solved_by
from unshuffle.messages import _, pgettext
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.stages.specs import NamedCase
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


def how_to_hold(rotation: Algorithm, held: str, bottom: str) -> str:
    """By two centres, or by a corner on a cube that has none.

    Roux's `bottom` colour may have its centre anywhere, and to name it there would only confuse.
    """
    puzzle = rotation.puzzle
    if puzzle.piece("U"):
        top, front, left = (COLOUR_NAMES[held[puzzle.piece(face)[0]]] for face in "UFL")
        if top == COLOUR_NAMES[bottom]:
            sentence = _(
                "Turn the whole cube ({rotation})"
                " so that {left} is on the left and {front} faces you."
            )
        elif front == COLOUR_NAMES[bottom]:
            sentence = _(
                "Turn the whole cube ({rotation})"
                " so that {top} is on top and {left} is on the left."
            )
        else:
            sentence = _(
                "Turn the whole cube ({rotation}) so that {top} is on top and {front} faces you."
            )
        return sentence.format(rotation=str(rotation), top=top, front=front, left=left)
    corner = [held[sticker] for sticker in puzzle.piece("UFR")]
    return _(
        "Turn the whole cube ({rotation}) so that the {colours} corner is at the top front right,"
        " with {top} on top.",
        rotation=str(rotation),
        colours=colour_list(corner),
        top=COLOUR_NAMES[corner[0]],
    )


def naming_case(set_name: str, algorithm: Algorithm, setup: Algorithm) -> NamedCase:
    """The case of a last-layer set that an algorithm solves."""
    case = case_solved_by(set_name, algorithm)
    assert case, "Every algorithm of a set was checked against its case."
    family = _CASE_WORDS.get(case.family, case.family)
    shape = case.name.removeprefix(f"{case.family} ")
    if set_name == "pll":
        sentence = _("This is the {name} perm.", name=case.name)
    elif set_name == "oll":
        sentence = _("This is {name} ({family}).", name=case.name, family=family)
    else:
        shape = _CASE_WORDS.get(shape, shape)
        sentence = _("This is {family} {shape}.", family=family, shape=shape)
    return NamedCase(case.name, sentence)


def naming_pair(algorithm: Algorithm, setup: Algorithm) -> NamedCase:
    """The F2L case that an algorithm solves, in whichever slot."""
    cases = (case_solved_by("f2l", algorithm, slot) for slot in TO_FRONT_RIGHT)
    name = next(filter(None, cases)).name
    if not setup:
        return NamedCase(name, _("This is {name}.", name=name))
    sentence = _("A piece is in another slot. Once {moves} has taken it out, this is {name}.")
    return NamedCase(name, sentence.format(moves=str(setup), name=name))
