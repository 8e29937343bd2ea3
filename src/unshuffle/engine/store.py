"""The table store: the one place that names, builds, locks, verifies and maps every table."""

import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from unshuffle.engine import room, tablefile
from unshuffle.engine.driver import STEP_SECONDS
from unshuffle.engine.table import Recipe, Table
from unshuffle.errors import MachineError
from unshuffle.limits import Limits
from unshuffle.options import check_choice

TABLE_CHOICES = ("auto", "small", "large")
_OUR_FILE = re.compile(r"((?:cube|tiles)-[a-z0-9-]+)\.(table|partial|lock)")


class Store:
    """The tables in one folder. Each is opened once, and shared by every thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._open: dict[Recipe, Table] = {}
        self._turns: dict[str, threading.Lock] = {}

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.table"

    def names(self, *, unfinished: bool = False) -> list[str]:
        """The tables that have a file here, and with `unfinished` those whose build was killed.

        The folder may hold other things.
        """
        files = (_OUR_FILE.fullmatch(path.name) for path in self.folder.glob("*"))
        return sorted({file[1] for file in files if file and (unfinished or file[2] == "table")})

    def has(self, recipe: Recipe) -> bool:
        """Whether the table can be opened without a build, judging by its label."""
        return recipe in self._open or self.is_saved(recipe)

    def is_saved(self, recipe: Recipe) -> bool:
        return self._map(recipe) is not None

    def wants_large(self, choice: str, *recipes: Recipe) -> bool:
        """Whether `--tables CHOICE` means these large tables."""
        check_choice("tables", choice, TABLE_CHOICES)
        return choice == "large" or (choice == "auto" and all(map(self.has, recipes)))

    def open(self, recipe: Recipe, limits: Limits, *, verified: bool = False) -> Table:
        """The table, built first if it is missing, stale or damaged. None of this is on the clock.

        Small tables are always checksummed. Pass `verified` to claim a proof from a large one.
        """
        verified = verified or not recipe.large
        table = self._open.get(recipe)
        if table and (table.verified or not verified):
            return table
        with limits.off_the_clock() as aside, self._turn(recipe, aside):
            table = self._open.get(recipe)
            if not table or (verified and not table.verified):
                table = self._load(recipe, aside, verified) or self._make(recipe, aside, verified)
                self._open[recipe] = table
            return table

    def is_intact(self, name: str, limits: Limits) -> bool:
        """Whether a table's file matches its own label and checksum."""
        found = tablefile.read(self.path(name))
        return bool(found and _matches(*found, name, limits))

    def remove(self, name: str) -> None:
        """Deletes a table, and what a killed build left. Searches and builds under way go on."""
        self._open = {recipe: table for recipe, table in self._open.items() if recipe.name != name}
        self.path(name).unlink(missing_ok=True)
        if name in self.names(unfinished=True):
            with suppress(TimeoutError), self._file_lock(name, None):
                self.path(name).with_suffix(".partial").unlink(missing_ok=True)

    def _map(self, recipe: Recipe) -> tuple[Table, tablefile.Label] | None:
        found = tablefile.read(self.path(recipe.name))
        current = found and (found[1].version, found[1].size) == (recipe.version, recipe.size)
        return found if current else None

    def _load(self, recipe: Recipe, limits: Limits, verified: bool) -> Table | None:
        found = self._map(recipe)
        if not found or (verified and not _matches(*found, recipe.name, limits)):
            return None
        found[0].verified = verified
        return found[0]

    def _make(self, recipe: Recipe, limits: Limits, verified: bool) -> Table:
        built = None
        try:
            with self._file_lock(recipe.name, limits):
                # Another process may have built it while this one waited.
                if table := self._load(recipe, limits, verified):
                    return table
                if recipe.large:
                    room.check_room(recipe, self.folder)
                built = build(recipe, limits)
                tablefile.write(self.path(recipe.name), built, recipe.version, limits)
                return built
        except OSError as error:
            if recipe.large:
                cause = (
                    f"The table {recipe.name} can't be saved in {self.folder}: {error.strerror}."
                )
                raise MachineError(f"{cause} UNSHUFFLE_CACHE chooses another folder.") from error
            return built or build(recipe, limits)

    @contextmanager
    def _turn(self, recipe: Recipe, limits: Limits) -> Iterator[None]:
        """Keeps other threads out, even where no lock file can be written."""
        turn = self._turns.setdefault(recipe.name, threading.Lock())
        while not turn.acquire(timeout=STEP_SECONDS):
            limits.report(f"Waiting for {recipe.name}")
        try:
            yield
        finally:
            turn.release()

    @contextmanager
    def _file_lock(self, name: str, limits: Limits | None) -> Iterator[None]:
        """Keeps other processes out. The system lets go of it if this one is killed.

        Without `limits` it doesn't wait, and raises TimeoutError.
        """
        self.folder.mkdir(parents=True, exist_ok=True)
        if sys.platform == "emscripten":  # a browser has one process, and no locks
            yield
            return
        import filelock  # slow to import, and only a build needs it

        path = self.path(name).with_suffix(".lock")
        lock = filelock.FileLock(path)
        while not lock.is_locked:
            try:
                lock.acquire(timeout=STEP_SECONDS)
            except filelock.Timeout:
                if not limits:
                    raise
                limits.report(f"Waiting for another process to build {name}")
        try:
            yield
        finally:
            # Deleted while held, so that whoever waits locks a new file.
            with suppress(OSError):
                path.unlink()
            lock.release()


def _matches(table: Table, label: tablefile.Label, name: str, limits: Limits) -> bool:
    return tablefile.checksum(table, limits, f"Checking {name}") == label.checksum


def build(recipe: Recipe, limits: Limits) -> Table:
    """A table in memory only."""
    try:
        table = Table.blank(recipe.size)
        recipe.build(table, limits)
    except OSError as error:
        needed = room.megabytes(recipe.size + recipe.scratch)
        raise MachineError(f"Building {recipe.name} needs {needed} of memory.") from error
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
