"""The table store: the one place that names, builds, locks, verifies and maps every table."""

import os
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from unshuffle.engine import resources, tablefile
from unshuffle.engine.background import BackgroundBuild
from unshuffle.engine.driver import STEP_SECONDS
from unshuffle.engine.table import BUILDING, Recipe, Table
from unshuffle.errors import MachineError
from unshuffle.messages import _, sentences
from unshuffle.options import check_choice
from unshuffle.tracker import Tracker

TABLE_CHOICES = ("auto", "small", "large")
_FILE_NAME = re.compile(r"([a-z0-9-]+)\.(table|partial|lock)")
_BUILD_SHARE = 0.95
"""Of a table's progress bar. Saving it is the rest."""
_WAITING = _("Waiting for a table that is being built")

# A child that was forked in the middle of another thread's import would wait for it for ever.
_importing = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_importing.acquire,
        after_in_parent=_importing.release,
        after_in_child=_importing.release,
    )


class Store:
    """The tables in one folder. Each is opened once, and shared by every thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.in_background: dict[Recipe, BackgroundBuild] = {}
        """The tables that `build_a_step` is to build. Opening one finishes it first."""
        self.most_open: int | None = None
        """A cap on the bytes of open tables, for a browser, which reads each into memory."""
        self._open: dict[Recipe, Table] = {}
        self._thread_locks: dict[tuple[int, str], threading.Lock] = {}

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.table"

    def names(self, known: Iterable[str] = (), *, unfinished: bool = False) -> list[str]:
        """The tables that have a file here, and with `unfinished` those whose build was killed.

        The folder may hold other things. A table is told by its footer. A file that has none, as
        when it was cut short, counts if it is named for the same puzzle as such a table, or as one
        of the `known` tables.
        """
        paths = self.folder.glob("*")
        files = [file for path in paths if (file := _FILE_NAME.fullmatch(path.name))]
        ours = {*known, *(file[1] for file in files if tablefile.has_footer(self.path(file[1])))}
        puzzles = tuple({f"{name.partition('-')[0]}-" for name in ours})
        names = {file[1] for file in files if unfinished or file[2] == "table"}
        return sorted(name for name in names if name in ours or name.startswith(puzzles))

    def size(self, name: str) -> int:
        """Bytes on disk, or 0 if the table has no file."""
        try:
            return self.path(name).stat().st_size
        except FileNotFoundError:
            return 0

    def has(self, recipe: Recipe) -> bool:
        """Whether the table can be opened without a build, judging by its footer."""
        return recipe in self._open or self.is_saved(recipe)

    def is_saved(self, recipe: Recipe) -> bool:
        return _is_current(tablefile.read_footer(self.path(recipe.name)), recipe)

    def wants_large(self, choice: str, *recipes: Recipe) -> bool:
        """Whether `--tables CHOICE` means these large tables."""
        check_choice("tables", choice, TABLE_CHOICES)
        if choice != "auto":
            return choice == "large"
        size = sum(recipe.size for recipe in recipes)
        return all(map(self.has, recipes)) and resources.fits_quota(size)

    def open(self, recipe: Recipe, tracker: Tracker, *, verified: bool = False) -> Table:
        """The table, built first if it is missing, stale or damaged. None of this is on the clock.

        Small tables are always checksummed. Pass `verified` to claim a proof from a large one.
        """
        verified = verified or not recipe.large
        if table := self._if_open(recipe, verified):
            return table
        with (
            tracker.in_phase("preparing"),
            tracker.off_the_clock() as untimed,
            self._thread_lock(recipe, untimed),
        ):
            if table := self._if_open(recipe, verified):
                return table
            self._open.pop(recipe, None)  # it may be damaged, and its map would hold the file
            self._make_room(recipe)
            table = self._load(recipe, untimed, verified) or self._make(recipe, untimed, verified)
            self._open[recipe] = table
            self.in_background.pop(recipe, None)
            return table

    def build_a_step(self) -> bool:
        """Works briefly on a table `in_background`. Returns whether any is still unfinished."""
        for recipe, begun in self.in_background.items():
            if begun.step():
                self.open(recipe, Tracker())
            break
        return bool(self.in_background)

    def build_missing(self, recipes: Iterable[Recipe], tracker: Tracker) -> None:
        """Builds those that aren't there, in order, with one measure of progress for them all."""
        missing = [recipe for recipe in dict.fromkeys(recipes) if not self.has(recipe)]
        done, total = 0, sum(recipe.size for recipe in missing)
        for recipe in missing:
            with tracker.off_the_clock() as untimed:
                share = untimed.for_share(
                    done / total, (done + recipe.size) / total, missing[0].task
                )
                self.open(recipe, share)
            done += recipe.size

    def is_intact(self, name: str, tracker: Tracker) -> bool:
        """Whether a table's file matches its own footer and checksum."""
        found = tablefile.read(self.path(name))
        return bool(found and _matches(*found, tracker))

    def remove(self, name: str) -> None:
        """Deletes a table, and what a killed build left. Searches and builds under way go on."""
        self._open = {recipe: table for recipe, table in self._open.items() if recipe.name != name}
        tablefile.check_replaceable(self.path(name))
        self.path(name).unlink(missing_ok=True)
        if any(self.path(name).with_suffix(each).exists() for each in (".partial", ".lock")):
            with suppress(TimeoutError), self._file_lock(name, None):
                self.path(name).with_suffix(".partial").unlink(missing_ok=True)

    def _if_open(self, recipe: Recipe, verified: bool) -> Table | None:
        table = self._open.get(recipe)
        return table if table and (table.verified or not verified) else None

    def _make_room(self, recipe: Recipe) -> None:
        """Evicts the tables that were opened first. A job that uses one keeps it alive."""
        while self.most_open is not None and self._open:
            if sum(each.size for each in (*self._open, recipe)) <= self.most_open:
                return
            del self._open[next(iter(self._open))]

    def _load(self, recipe: Recipe, tracker: Tracker, verified: bool) -> Table | None:
        found = tablefile.read(self.path(recipe.name))
        if not found or not _is_current(found[1], recipe):
            return None
        # Evicted tables are read again in mid-search, where "preparing" would mislead.
        if verified and not _matches(*found, tracker if self.most_open is None else Tracker()):
            return None
        found[0].verified = verified
        return found[0]

    def _make(self, recipe: Recipe, tracker: Tracker, verified: bool) -> Table:
        built = None
        try:
            with self._file_lock(recipe.name, tracker):
                # Another process may have built it while this one waited.
                if table := self._load(recipe, tracker, verified):
                    return table
                if recipe.large:
                    tablefile.check_replaceable(self.path(recipe.name))
                    resources.check_disk(recipe, self.folder)
                built = self._build(recipe, tracker.for_share(0, _BUILD_SHARE, recipe.task))
                saving = tracker.for_share(_BUILD_SHARE, 1, recipe.task)
                tablefile.write(self.path(recipe.name), built, recipe.version, saving)
                return built
        except OSError as error:
            if recipe.large:
                cause = _(
                    "The table {name} can't be saved in {folder}: {cause}.",
                    name=recipe.name,
                    folder=str(self.folder),
                    cause=error.strerror,
                )
                advice = _("UNSHUFFLE_CACHE chooses another folder.")
                raise MachineError(sentences(cause, advice)) from error
            return built or self._build(recipe, tracker.for_share(0, 1, recipe.task))

    def _build(self, recipe: Recipe, tracker: Tracker) -> Table:
        begun = self.in_background.get(recipe)
        return begun.finish(tracker) if begun else build(recipe, tracker)

    @contextmanager
    def _thread_lock(self, recipe: Recipe, tracker: Tracker) -> Iterator[None]:
        """Keeps other threads out, even where no lock file can be written."""
        # A forked child needs locks of its own: it lacks the threads that hold its parent's.
        lock = self._thread_locks.setdefault((os.getpid(), recipe.name), threading.Lock())
        while not lock.acquire(timeout=STEP_SECONDS):
            tracker.report(_WAITING, phase="waiting")
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def _file_lock(self, name: str, tracker: Tracker | None) -> Iterator[None]:
        """Keeps other processes out. The system lets go of it if this one is killed.

        A forked child doesn't inherit it, as filelock closes the child's copy.
        Without `tracker` it doesn't wait, and raises TimeoutError.
        """
        self.folder.mkdir(parents=True, exist_ok=True)
        if sys.platform == "emscripten":  # a browser has one process, and no locks
            yield
            return
        with _importing:
            import filelock  # slow to import, and only a build needs it

        path = self.path(name).with_suffix(".lock")
        lock = filelock.FileLock(path)
        while not lock.is_locked:
            try:
                lock.acquire(timeout=STEP_SECONDS)
            except filelock.Timeout:
                if not tracker:
                    raise
                tracker.report(_WAITING, phase="waiting")
        try:
            yield
        finally:
            # Deleted while held, so that whoever waits locks a new file.
            with suppress(OSError):
                path.unlink()
            lock.release()


def _is_current(footer: tablefile.Footer | None, recipe: Recipe) -> bool:
    return footer is not None and (footer.version, footer.size) == (recipe.version, recipe.size)


def _matches(table: Table, footer: tablefile.Footer, tracker: Tracker) -> bool:
    return tablefile.checksum(table, tracker, _("Checking tables")) == footer.checksum


def build(recipe: Recipe, tracker: Tracker) -> Table:
    """A table in memory only."""
    resources.check_memory(recipe)
    try:
        table = Table.blank(recipe.size)
        with tracker.in_phase("preparing" if recipe.task == BUILDING else tracker.phase):
            recipe.build(table, tracker)
    except OSError as error:
        needed = resources.megabytes(recipe.size + recipe.scratch)
        raise MachineError(
            _("Building {name} needs {needed} of memory.", name=recipe.name, needed=needed)
        ) from error
    return table


def cache() -> Store:
    """The store in UNSHUFFLE_CACHE, or else in the user's cache folder."""
    return _store_in(os.environ.get("UNSHUFFLE_CACHE"))


@lru_cache(maxsize=4)
def _store_in(folder: str | None) -> Store:
    if folder:
        return Store(Path(folder).expanduser())
    import platformdirs

    return Store(platformdirs.user_cache_path("unshuffle"))
