"""A table that is built a step at a time, where the one thread has requests to answer too."""

from collections.abc import Callable, Iterator

from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.tracker import Tracker


class BackgroundBuild:
    """`job` fills a blank table as `recipe` would. No memory is taken before the first step."""

    def __init__(self, recipe: Recipe, job: Callable[[Table, Tracker], Job]) -> None:
        self._recipe, self._make_job = recipe, job
        self._begun: tuple[Table, Job, Iterator[object]] | None = None

    def step(self) -> bool:
        """Returns whether the table is finished."""
        return self._step()[1].finished

    def finish(self, tracker: Tracker) -> Table:
        """A cancel loses none of the work."""
        while True:
            table, job = self._step()
            if job.finished:
                return table
            tracker.report(self._recipe.task, job.report.fraction)

    def _step(self) -> tuple[Table, Job]:
        table, job, steps = self._begun or self._begin()
        self._begun = None  # a job that fails can't go on, so the next step would start again
        next(steps, None)
        self._begun = table, job, steps
        return table, job

    def _begin(self) -> tuple[Table, Job, Iterator[object]]:
        table = Table.blank(self._recipe.size)
        job = self._make_job(table, Tracker())
        return table, job, job.steps()
