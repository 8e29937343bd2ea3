"""`cube.find`."""

from collections.abc import Iterable

from unshuffle.cube.algorithms.choices import best_of_each, choices_for, read_bottoms
from unshuffle.cube.algorithms.ergonomics import effort
from unshuffle.cube.checking import require_legal, with_misreadings
from unshuffle.cube.formats.goal_names import goal_named
from unshuffle.cube.model.colours import COMPETITION_SCHEME, read_scheme
from unshuffle.cube.model.orientation import ORIENTATION_GOALS
from unshuffle.cube.solvers.tasks import EVERY_FACE, task_for
from unshuffle.cube.state import Cube, as_reading, read_goal
from unshuffle.errors import OptionError, ParseError, UnsolvableError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.messages import _
from unshuffle.options import check_callback, check_flag
from unshuffle.tracker import Tracker
from unshuffle.twisty.search.answers import Findings
from unshuffle.twisty.search.finder import (
    DEFAULT_MEMORY,
    DEFAULT_TIME,
    Finder,
    FindOptions,
    OnAnswer,
)
from unshuffle.twisty.search.movesets import MoveSet


def find(
    cube: str | Cube,
    moves: str = EVERY_FACE,
    goal: str | Cube | None = None,
    *,
    bottom: str | Iterable[str] | None = None,
    all: bool = False,
    max_length: int | None = None,
    extra: int | None = None,
    metric: str = "stm",
    free_auf: bool = False,
    sort: str = "length",
    scheme: str | None = None,
    form: str | None = None,
    order: str | None = None,
    size: int | None = None,
    memory: int = DEFAULT_MEMORY,
    time: float | None = DEFAULT_TIME,
    threads: int | None = 1,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
    on_answer: OnAnswer | None = None,
) -> Findings:
    """Finds a shortest way from `cube` to `goal` that uses only `moves`, such as "R U F2".

    `goal` is a name such as "oll", or a cube with `*` for the stickers that don't matter.
    With `all` the result has every shortest answer, or every answer up to `max_length`, or up to
    `extra` moves longer than the shortest. `sort="ergonomics"` ranks those by ease; without `all`
    it keeps the easiest. `memory` is in megabytes. `on_answer` hears each answer as it is found.

    `bottom` is "any", or colours such as "white,yellow". Each then gets its own best answer to a
    named goal, with whichever side in front suits it.

    Raises UnsolvableError if the moves can't reach the goal, and LimitError if a limit came first.
    """
    tracker = Tracker(Limits(time, threads, progress, cancel))
    check_callback("on_answer", on_answer)
    check_flag("free_auf", free_auf)
    options = FindOptions(all, max_length, extra, metric, sort, memory)
    start = as_reading(cube, scheme, form, order, size)
    if (found_size := Cube(start.start).size) > 3:
        raise ParseError(_("Algorithms are found for sizes 2 and 3, not {size}.", size=found_size))
    name = goal_named(goal)
    # A cube stands in for the name, so that a Goal {} block beside it is still refused.
    wanted = read_goal(start, Cube(start.start) if name else goal, scheme, order)
    end = name or (Cube(wanted.start) if wanted else "solved")
    held = read_scheme(scheme or COMPETITION_SCHEME)
    with with_misreadings(start, wanted):
        if bottom is None and name not in ORIENTATION_GOALS:
            task = task_for(
                Cube(start.start), end, moves, free_auf=free_auf, scheme=held, effort=effort
            )
            return Finder(options).run(task, tracker, on_answer)
        found = _with_choices(
            Cube(start.start), name, moves, bottom, free_auf, held, options, tracker
        )
    if on_answer:
        for answer in found.solutions:
            on_answer(answer)
    return found


def _with_choices(
    start: Cube,
    name: str | None,
    moves: str,
    bottom: str | Iterable[str] | None,
    free_auf: bool,
    scheme: str,
    options: FindOptions,
    tracker: Tracker,
) -> Findings:
    if not name:
        raise OptionError(_("A bottom colour needs a named goal, such as cross or first-block."))
    if start.size != 3:
        message = _("The goal {name} is for the 3x3x3. Give a pattern of stickers.")
        raise OptionError(message.format(name=name))
    if bottom is not None and free_auf:
        raise OptionError(_("A free AUF doesn't go with a bottom colour."))
    if name in ORIENTATION_GOALS or not start.is_partial:
        require_legal(start)
    turns = MoveSet(start.notation, moves)
    groups = {
        colour: choices_for(start, name, turns, colour, free_auf=free_auf, scheme=scheme)
        for colour in ([None] if bottom is None else read_bottoms(bottom))
    }
    try:
        return best_of_each(groups, options, tracker)
    except UnsolvableError:
        # The search's own reason is for one hold, and in the colours that the cube was repainted.
        message = _("The moves {moves} can't reach the goal {name} from this cube.")
        raise UnsolvableError(message.format(moves=turns.name, name=name)) from None
