"""`cube.find_set`: an algorithm for every case of a set."""

from collections.abc import Callable, Iterable

from unshuffle.cube.colours import read_scheme
from unshuffle.cube.finder.answers import Findings
from unshuffle.cube.finder.cases import SETS, YELLOW_UP, Case, cases_of, goal_of
from unshuffle.cube.finder.finding import DEFAULT_TIME
from unshuffle.cube.finder.movesets import EVERY_FACE, MoveSet
from unshuffle.cube.finder.search import DEFAULT_MEMORY, Finder, Wishes
from unshuffle.cube.finder.sheets import Entry, Sheet
from unshuffle.cube.finder.task import Task
from unshuffle.errors import LimitError, ParseError, UnsolvableError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.options import check_callback, check_choice, shown
from unshuffle.text import plain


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
    finder = Finder(Wishes(all, max_length, extra, metric, sort, memory))
    move_set, goal = MoveSet(moves), goal_of(name, scheme)
    entries = []
    for case in _chosen(name, scheme, cases):
        limits = Limits(time, threads, progress, cancel)
        try:
            limits.report(case.name)
            found = finder.run(Task(case.cube, goal, move_set, free_auf=True), limits)
            entries.append(Entry(case, found.solutions))
        except (UnsolvableError, LimitError) as error:
            best = getattr(error, "best", None)
            answers = best.solutions if isinstance(best, Findings) else ()
            entries.append(Entry(case, answers, error.status, str(error)))
        if on_entry:
            on_entry(entries[-1])
    return Sheet(name, move_set.name, tuple(entries))


def _chosen(set_name: str, scheme: str, names: Iterable[str] | None) -> list[Case]:
    every = cases_of(set_name, scheme)
    if names is None:
        return list(every)

    def key(name: str) -> str:
        return (
            "".join(plain(name).lower().split())
            .removeprefix(set_name)
            .removesuffix("perm")
            .strip("-")
        )

    named = {key(case.name): case for case in every}
    chosen = {}
    for name in names if isinstance(names, Iterable) and not isinstance(names, str) else [names]:
        if key(name) not in named:
            known = ", ".join(case.name for case in every)
            raise ParseError(f"{set_name.upper()} has no case {shown(name)}. Choose from {known}.")
        chosen[key(name)] = named[key(name)]
    return list(chosen.values())
