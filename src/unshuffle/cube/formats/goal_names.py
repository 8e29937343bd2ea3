"""Tells the name of a goal from moves whose letters spell one, as F2L does."""

import re
from contextlib import suppress

from unshuffle.cube.formats.facelets import OTHER_LETTER
from unshuffle.cube.formats.links import link_in
from unshuffle.cube.model.goals import GOALS
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.model.orientation import ORIENTATION_GOALS
from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.twisty.annotations import bare

NAMES = (*GOALS, *ORIENTATION_GOALS)
_SPELLINGS = {name.replace("-", ""): name for name in NAMES} | {
    "fb": "first-block",
    "sb": "second-block",
    "f2b": "second-block",
    "f2lpair": "pair",
    "l6e": "lse",
}
_OTHER_STEPS = r"(?i)BLE|ELL|ELS|F[LS]|L[2-5]E|LBL|LL|LS(LL)?|SS|Z[BZ](L[LS])?"
"""What cubers call steps that are no goal here, and whose letters are also moves."""
_WORDS = r"[^\W\d][\w -]{0,30}"


def goal_named(text: object) -> str | None:
    """The one of NAMES that `text` spells, or None if it is to be read as a cube.

    Moves with spaces between them are moves. A step that is no goal, and a word that isn't moves,
    raise ParseError.
    """
    if not isinstance(text, str) or link_in(text):
        return None
    words = " ".join(bare(text).split())
    if not re.fullmatch(_WORDS, words):
        return None
    moves = None
    with suppress(ParseError):
        moves = NOTATION.parse(words)
    if moves is not None and (" " in words or len(moves) <= 1):
        return None
    if name := _SPELLINGS.get(re.sub(r"[ _-]", "", words.lower())):
        return name
    if moves is None:
        is_slip_in_moves = " " in words and max(map(len, words.split())) <= 2
        if is_slip_in_moves or (len(words) > 8 and not OTHER_LETTER.search(words)):
            return None
        raise ParseError(_no_goal(words))
    if re.fullmatch(_OTHER_STEPS, words):
        advice = _("For the cube after the moves {moves}, put spaces between them.")
        raise ParseError(sentences(_no_goal(words), advice.format(moves=str(moves))))
    return None


def _no_goal(name: str) -> str:
    message = _("There is no goal {name!r}. Give a cube, or one of {goals}.")
    return message.format(name=name, goals=", ".join(NAMES))


def names_a_step(text: str) -> bool:
    """Whether moves that are run together also spell a step of a solve, as F2L and DR do."""
    word = text.strip()
    return word.lower() in _SPELLINGS or bool(re.fullmatch(_OTHER_STEPS, word))
