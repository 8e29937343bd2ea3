"""`cube.find_set`: an algorithm for every case of a set."""

from collections.abc import Callable, Iterable

from unshuffle.cube.algorithms.cases import SETS, YELLOW_UP, Case, case_named, cases_of, goal_of
from unshuffle.cube.algorithms.ergonomics import effort
from unshuffle.cube.algorithms.sheets import Entry, Sheet
from unshuffle.cube.model.colours import read_scheme
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.solvers.tasks import EVERY_FACE, task_for
from unshuffle.errors import LimitError, ParseError, UnsolvableError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.messages import _
from unshuffle.options import check_callback, check_choice, shown
from unshuffle.tracker import Tracker
from unshuffle.twisty.search.answers import Findings
from unshuffle.twisty.search.finder import DEFAULT_MEMORY, DEFAULT_TIME, Finder, FindOptions
from unshuffle.twisty.search.movesets import MoveSet


def find_set(
    name: str,
    moves: str = EVERY_FACE,
    *,
    cases: Iterable[str] | None = None,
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
    """Solves each case of "oll", "pll", "cmll" or "f2l", or those named in `cases`. AUF is free.

    The other keywords are those of `find`, and `time` is for each case. A case that is impossible
    or meets a limit says so in its entry, and the rest go on; so a cancel keeps the cases that
    are done. `on_entry` hears each as it ends.
    """
    check_choice("set", name, SETS)
    check_callback("on_entry", on_entry)
    scheme = read_scheme(scheme or YELLOW_UP)
    finder = Finder(FindOptions(all, max_length, extra, metric, sort, memory))
    move_set, goal = MoveSet(NOTATION, moves), goal_of(name, scheme)
    entries = []
    for case in _chosen(name, scheme, cases):
        tracker = Tracker(Limits(time, threads, progress, cancel))
        try:
            tracker.report(case.name)
            task = task_for(case.cube, goal, move_set, free_auf=True, effort=effort)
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
    return Sheet(name, move_set.name, tuple(entries))


def _chosen(set_name: str, scheme: str, names: Iterable[str] | None) -> list[Case]:
    every = cases_of(set_name, scheme)
    if names is None:
        return list(every)
    chosen = {}
    for name in names if isinstance(names, Iterable) and not isinstance(names, str) else [names]:
        if not (case := case_named(set_name, name, scheme)):
            known = ", ".join(each.name for each in every)
            message = _("{set} has no case {name}. Choose from {known}.")
            raise ParseError(message.format(set=set_name.upper(), name=shown(name), known=known))
        chosen[case.name] = case
    return list(chosen.values())
