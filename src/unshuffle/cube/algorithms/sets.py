"""`cube.find_set`: an algorithm for every case of a set."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from unshuffle.cube.algorithms.cases import SETS, YELLOW_UP, Case, cases_of, chosen_from, goal_of
from unshuffle.cube.algorithms.ergonomics import effort
from unshuffle.cube.algorithms.own_cases import read_cases
from unshuffle.cube.algorithms.sheets import Entry, Sheet
from unshuffle.cube.formats.goal_names import goal_named
from unshuffle.cube.formats.reading import Reading
from unshuffle.cube.model.colours import read_scheme
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.model.orientation import ORIENTATION_GOALS
from unshuffle.cube.solvers.tasks import EVERY_FACE, task_for
from unshuffle.cube.state import Cube, read_goal
from unshuffle.errors import LimitError, OptionError, UnsolvableError
from unshuffle.files import read_file
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.messages import _
from unshuffle.options import check_callback, check_choice
from unshuffle.text import printable
from unshuffle.tracker import Tracker
from unshuffle.twisty.search.answers import Findings
from unshuffle.twisty.search.finder import DEFAULT_MEMORY, DEFAULT_TIME, Finder, FindOptions
from unshuffle.twisty.search.movesets import MoveSet


def find_set(
    name: str | os.PathLike[str],
    moves: str = EVERY_FACE,
    *,
    cases: Iterable[str] | None = None,
    goal: str | Cube | None = None,
    all: bool = False,
    max_length: int | None = None,
    extra: int | None = None,
    metric: str = "stm",
    sort: str = "length",
    scheme: str | None = None,
    memory: int = DEFAULT_MEMORY,
    time: float | None = DEFAULT_TIME,
    threads: int | None = 1,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
    on_entry: Callable[[Entry], None] | None = None,
) -> Sheet:
    """Solves each case of a set, or the cases and families named in `cases`. AUF is free.

    `name` is "oll", "pll", "coll", "zbll", "cmll" or "f2l". Or it has the user's own cases, as text
    or as the `pathlib.Path` of a file, and then `goal` says what they are to reach.

    The other keywords are those of `find`, and `time` is for each case. A case that is impossible
    or meets a limit says so in its entry, and the rest go on; so a cancel keeps the cases that
    are done. `on_entry` hears each as it ends.
    """
    check_callback("on_entry", on_entry)
    scheme = read_scheme(scheme or YELLOW_UP)
    finder = Finder(FindOptions(all, max_length, extra, metric, sort, memory))
    move_set = MoveSet(NOTATION, moves)
    title, every, end = _read_set(name, goal, scheme)
    entries = []
    for case in chosen_from(every, cases, title):
        tracker = Tracker(Limits(time, threads, progress, cancel))
        try:
            tracker.report(case.name)
            task = task_for(case.cube, end, move_set, free_auf=True, scheme=scheme, effort=effort)
            found = finder.run(task, tracker)
            entries.append(Entry(case, found.solutions))
        except (UnsolvableError, LimitError) as error:
            best = getattr(error, "best", None)
            answers = best.solutions if isinstance(best, Findings) else ()
            entries.append(Entry(case, answers, error.status, error.message))
        except MemoryError:
            entries.append(Entry(case, (), "limit", _("The machine ran out of memory.")))
        if on_entry:
            on_entry(entries[-1])
    return Sheet(title, move_set.name, tuple(entries))


def _read_set(
    given: str | os.PathLike[str], goal: str | Cube | None, scheme: str
) -> tuple[str, Sequence[Case], str | Cube]:
    """Its name, its cases and their goal."""
    if isinstance(given, os.PathLike):
        title, text = printable(Path(given).name), read_file(Path(given))
    elif isinstance(given, str) and not re.fullmatch(r"[\w./-]{0,53}", given):
        title, text = "Cases", given
    else:
        check_choice("set", given, SETS)
        if goal is not None:
            raise OptionError(_("The set {set} has its own goal.", set=given))
        return given, cases_of(given, scheme), goal_of(given, scheme)
    named = goal_named(goal)
    if named in ORIENTATION_GOALS:
        raise OptionError(_("The goal {name} is for one cube, not a set.", name=named))
    solved = Reading(Cube.solved(scheme).colours)
    painted = None if named else read_goal(solved, goal, scheme, None)
    end = Cube(painted.start) if painted else named or "solved"
    return title, read_cases(text, scheme, named), end
