"""Runs tasks: which lengths to try, when to try for a proof, and what to say at a limit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter

from unshuffle.cube.finder.answers import Answer, Findings, NotFoundError
from unshuffle.cube.finder.deepening import Deepening
from unshuffle.cube.finder.kernel import NEVER, Space
from unshuffle.cube.finder.movesets import grammar_of
from unshuffle.cube.finder.task import Task
from unshuffle.cube.moves import METRICS
from unshuffle.errors import LimitError, OptionError, UnsolvableError
from unshuffle.limits import Limits
from unshuffle.options import check_choice, check_flag, check_whole

ORDERS = ("length", "ergonomics")
MAX_LENGTH = 250
MOST_ANSWERS = 100_000
DEFAULT_MEMORY, MAX_MEMORY = 1000, 16_000
"""Megabytes."""
PATIENCE = 1_000_000
"""Before a length that takes more nodes than this, a search asks whether it can succeed at all."""

OnAnswer = Callable[[Answer], None]
Turns = tuple[int, ...]
"""A sequence as the kernel gives it: indices into `MoveSet.turns`."""


@dataclass(frozen=True)
class Wishes:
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

    def __init__(self, wishes: Wishes) -> None:
        self._wishes = wishes
        self._deepening: Deepening | None = None

    def run(self, task: Task, limits: Limits, on_answer: OnAnswer | None = None) -> Findings:
        found: dict[Turns, Answer] = {}
        try:
            for turns, answer in self._answers(task, limits):
                if len(found) == MOST_ANSWERS:
                    raise LimitError(f"There are more than the limit of {MOST_ANSWERS:,} answers.")
                found[turns] = answer
                if len(found) == 1:
                    limits.improve(self._findings(found))
                if on_answer:
                    on_answer(answer)
        except LimitError as error:
            if found:
                raise LimitError(str(error), limits.stamp(self._findings(found))) from None
            bound = limits.lower_bound
            ruled_out = f" No answer has {bound - 1} moves or fewer." if bound > 2 else ""
            raise NotFoundError(f"{error}{ruled_out}", bound) from None
        return limits.stamp(self._findings(found))

    def _answers(self, task: Task, limits: Limits) -> Iterator[tuple[Turns, Answer]]:
        """Each wanted answer once, shorter ones first."""
        wishes, ends = self._wishes, task.ends
        deepening = self._towards(task, limits)
        # With rotations, the kernel's first may be a sequence that `Task.answer` turns down.
        wanted = 1 if wishes.one_will_do and len(task.moves.holds) == 1 else 2**30
        length, shortest, seen = 0, None, set()
        while length <= wishes.longest(shortest):
            if shortest is None and deepening.expected_nodes(len(ends.starts), length) > PATIENCE:
                task.check_possible()
            job = deepening.job(ends.starts, length, wanted, limits)
            for turns in (tuple(numbers[1:]) for numbers in job):
                moves = [task.moves.turns[number] for number in turns]
                if turns not in seen and (answer := task.answer(moves, wishes.metric)):
                    seen.add(turns)
                    shortest = length if shortest is None else shortest
                    yield turns, answer
                    if wishes.one_will_do:
                        return
            if not job.finished or job.report.lower_bound == NEVER:
                break
            length += 1
            if shortest is None:
                limits.lower_bound = max(limits.lower_bound, length)
        if shortest is None:
            task.check_possible()
        if not job.finished:
            raise LimitError(f"The limit of {limits.time:g} s came while trying {length} moves.")
        if shortest is None and job.report.lower_bound == NEVER:
            raise UnsolvableError(
                f"The moves {task.moves.name} can't reach the goal: the search met every position"
                " from which they can, and the start is not among them."
            )
        if shortest is None:
            raise LimitError("The length limit came first.")

    def _towards(self, task: Task, limits: Limits) -> Deepening:
        grammar = grammar_of(task.moves.turns, self._wishes.metric, free_auf=task.free_auf)
        space = Space(grammar, task.ends.turned, task.ends.goals)
        if not self._deepening or self._deepening.space.digest != space.digest:
            self._deepening = None  # its table goes before another is made
            self._deepening = Deepening(space, self._wishes.memory * 1_000_000, limits)
        return self._deepening

    def _findings(self, found: dict[Turns, Answer]) -> Findings:
        # Threads find answers in any order, so ties go by the turns.
        answers = sorted((found[turns] for turns in sorted(found)), key=attrgetter("length"))
        answers.sort(key=attrgetter(self._wishes.sort))
        kept = tuple(answers if self._wishes.all else answers[:1])
        return Findings(moves=kept[0].moves, length=kept[0].length, solutions=kept)
