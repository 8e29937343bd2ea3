"""Runs tasks: which lengths to try, when to try for a proof, and what to say at a limit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter

from unshuffle.errors import LimitError, OptionError, UnsolvableError
from unshuffle.messages import _, sentences
from unshuffle.options import check_choice, check_flag, check_whole
from unshuffle.tracker import Tracker
from unshuffle.twisty.moves import METRICS
from unshuffle.twisty.search.answers import Answer, Findings, NotFoundError
from unshuffle.twisty.search.kernel import NEVER, SearchSpace
from unshuffle.twisty.search.movesets import grammar_of
from unshuffle.twisty.search.perimeter import PerimeterSearch
from unshuffle.twisty.search.task import Task

ORDERS = ("length", "ergonomics")
MAX_LENGTH = 250
MOST_ANSWERS = 100_000
DEFAULT_TIME = 60.0
DEFAULT_MEMORY, MAX_MEMORY = 1000, 16_000
"""Megabytes."""
NODES_BEFORE_PROOF = 1_000_000
"""Before a length that takes more nodes than this, a search asks whether it can succeed at all."""

OnAnswer = Callable[[Answer], None]
Turns = tuple[int, ...]
"""A sequence as the kernel gives it: indices into `MoveSet.turns`."""


@dataclass(frozen=True)
class FindOptions:
    """Which answers are wanted, as the keywords of `find` say it."""

    all: bool = False
    max_length: int | None = None
    extra: int | None = None
    metric: str = "stm"
    sort: str = "length"
    memory: int = DEFAULT_MEMORY

    def __post_init__(self) -> None:
        check_flag("all", self.all)
        check_choice("metric", self.metric, METRICS)
        check_choice("sort", self.sort, ORDERS)
        check_whole("memory", self.memory, 1, MAX_MEMORY, OptionError)
        for name, value in (("max_length", self.max_length), ("extra", self.extra)):
            if value is not None:
                check_whole(name, value, 0, MAX_LENGTH, OptionError)

    @property
    def one_will_do(self) -> bool:
        return not self.all and self.sort == "length"

    def longest(self, shortest: int | None) -> int:
        """The last length to try, given that of the shortest answer so far."""
        limit = MAX_LENGTH if self.max_length is None else self.max_length
        if shortest is None or (self.extra is None and self.max_length is not None):
            return limit
        return min(limit, shortest + (self.extra or 0))


class Finder:
    """Finds answers to one task after another. Those with the same goal share a table."""

    def __init__(self, options: FindOptions) -> None:
        self._options = options
        self._search: PerimeterSearch | None = None

    def run(self, task: Task, tracker: Tracker, on_answer: OnAnswer | None = None) -> Findings:
        found: dict[Turns, Answer] = {}
        try:
            for turns, answer in self._answers(task, tracker):
                if len(found) == MOST_ANSWERS:
                    raise LimitError(
                        _("There are more than the limit of {limit:,} answers.", limit=MOST_ANSWERS)
                    )
                found[turns] = answer
                if len(found) == 1:
                    tracker.improve(self._findings(found))
                if on_answer:
                    on_answer(answer)
        except LimitError as error:
            if found:
                raise LimitError(error.message, tracker.stamp(self._findings(found))) from None
            bound = tracker.lower_bound
            ruled_out = _("No answer has {length} moves or fewer.", length=bound - 1)
            raise NotFoundError(
                sentences(error.message, ruled_out if bound > 2 else None), bound
            ) from None
        return tracker.stamp(self._findings(found))

    def _answers(self, task: Task, tracker: Tracker) -> Iterator[tuple[Turns, Answer]]:
        """Each wanted answer once, shorter ones first."""
        options, encoded = self._options, task.encoded
        search = self._towards(task, tracker)
        # With rotations, the kernel's first may be a sequence that `Task.answer` turns down.
        wanted = 1 if options.one_will_do and len(task.moves.holds) == 1 else 2**30
        length, shortest, seen = 0, None, set()
        while length <= options.longest(shortest):
            if (
                shortest is None
                and search.expected_nodes(len(encoded.starts), length) > NODES_BEFORE_PROOF
            ):
                task.check_possible()
            job = search.job(encoded.starts, length, wanted, tracker)
            for turns in (tuple(numbers[1:]) for numbers in job):
                moves = [task.moves.turns[number] for number in turns]
                if turns not in seen and (answer := task.answer(moves, options.metric)):
                    seen.add(turns)
                    shortest = length if shortest is None else shortest
                    yield turns, answer
                    if options.one_will_do:
                        return
            if not job.finished or job.report.lower_bound == NEVER:
                break
            length += 1
            if shortest is None:
                tracker.lower_bound = max(tracker.lower_bound, length)
        if shortest is None:
            task.check_possible()
        if not job.finished:
            raise LimitError(
                _(
                    "The limit of {seconds:g} s came while trying {length} moves.",
                    seconds=tracker.time,
                    length=length,
                )
            )
        if shortest is None and job.report.lower_bound == NEVER:
            raise UnsolvableError(
                _(
                    "The moves {moves} can't reach the goal: the search met every position"
                    " from which they can, and the start is not among them.",
                    moves=task.moves.name,
                )
            )
        if shortest is None:
            raise LimitError(_("The length limit came first."))

    def _towards(self, task: Task, tracker: Tracker) -> PerimeterSearch:
        grammar = grammar_of(task.moves.turns, self._options.metric, free_auf=task.free_auf)
        space = SearchSpace(grammar, task.encoded.turned, task.encoded.goals)
        if not self._search or self._search.space.digest != space.digest:
            self._search = None  # its table goes before another is made
            self._search = PerimeterSearch(space, self._options.memory * 1_000_000, tracker)
        return self._search

    def _findings(self, found: dict[Turns, Answer]) -> Findings:
        # Threads find answers in any order, so ties go by the turns.
        answers = sorted((found[turns] for turns in sorted(found)), key=attrgetter("length"))
        answers.sort(key=attrgetter(self._options.sort))
        kept = tuple(answers if self._options.all else answers[:1])
        return Findings(moves=kept[0].moves, length=kept[0].length, solutions=kept)
