"""Notes on text that was read one way, and may have been meant another. None of them raises."""

from contextlib import suppress

from unshuffle.cube.formats.forms import form_of
from unshuffle.cube.formats.goal_names import names_a_step
from unshuffle.cube.formats.lists import doubtful_lines
from unshuffle.cube.model.notation import NOTATION
from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.twisty.annotations import bare


def note_on_lines(text: str) -> str | None:
    """For lines that were joined into one scramble, and could as well be a list of scrambles."""
    with suppress(ParseError):
        moves = bare(text)
        if form_of(text, moves) == "moves" and (count := doubtful_lines(text, moves)):
            return sentences(
                _("These {count:,} lines were read as one scramble.", count=count),
                _("If each is a scramble of its own, give them to cube solve --batch."),
            )
    return None


def note_on_goal(goal: str) -> str | None:
    """For a goal of `solve` that was read as moves, and also spells a step such as F2L."""
    with suppress(ParseError):
        if names_a_step(goal):
            return _(
                "The goal {goal} was read as the moves {moves}. For a goal by name, use cube find.",
                goal=goal.strip(),
                moves=str(NOTATION.parse(goal)),
            )
    return None
