"""The steps of the beginner's rules, as the page shows them.

A link holds none. They are worked out again from its cube, and used if they give the link's moves.
"""

from collections.abc import Iterator, Sequence

from unshuffle import cube
from unshuffle.app.replies import text
from unshuffle.cube import Cube
from unshuffle.messages import message_in
from unshuffle.solution import Record, Stage
from unshuffle.twisty.colours import ANY
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.stages.steps import RuleStage, Step


def stages_behind(start: Cube, moves: Algorithm) -> Sequence[Stage]:
    """The beginner's stages that make just these moves, or none."""
    end = start.apply(moves)
    for left_handed in (False, True) if end.is_solved else ():
        bottom = end.colours[start.puzzle.piece("DFR")[0]]
        solution = cube.solve(start, method="beginner", bottom=bottom, left_handed=left_handed)
        if solution.moves == str(moves):
            return solution.stages
    return ()


def steps_of(stages: Sequence[Stage], start: Cube, skipped: int) -> Iterator[list[Record]]:
    """For each stage, its steps. The first `skipped` moves are made before the page shows any."""
    end = -skipped
    for stage in stages:
        records = []
        for step in stage.steps if isinstance(stage, RuleStage) else ():
            first, end = max(0, end), end + len(step.moves.split())
            records.append(step_record(step, start) | {"first": first, "count": end - first})
            start = start.apply(step.moves)
        yield records


def step_record(step: Step, start: Cube) -> Record:
    held = start.apply(step.moves.removesuffix(step.sequence))
    names = sticker_names(held)
    return words_of(step) | {
        "framed": [names[at] for at in step.stickers],
        "shown": [name for name, colour in zip(names, step.pattern, strict=True) if colour != ANY],
    }


def words_of(step: Step) -> Record:
    fields = ("name", "look", "hold", "do", "see", "warning")
    return {field: text(message_in(step, field)) for field in fields} | {
        "sequence": step.sequence.split()
    }


def sticker_names(state: Cube) -> list[str]:
    """Names that stay with stickers as they move: the colour, then the piece's others, sorted."""
    return [each[0] + "".join(sorted(each[1:])) for each in state.puzzle.colourings(state.colours)]
