"""unshuffle tables: list, build, verify and clear the cached tables."""

from typing import Annotated

import typer

from unshuffle.cli import options, output
from unshuffle.cube.solvers.tables import CATALOGUE as CUBE_TABLES
from unshuffle.engine import store
from unshuffle.engine.resources import megabytes
from unshuffle.errors import LimitError, ParseError
from unshuffle.files import file_errors
from unshuffle.limits import Limits, OnProgress
from unshuffle.messages import _, pgettext, sentences
from unshuffle.tiles.tables import CATALOGUE as TILES_TABLES
from unshuffle.tracker import Tracker

CATALOGUE = {recipe.name: recipe for recipe in (*CUBE_TABLES, *TILES_TABLES)}
OTHERS = "others"
"""One name for the many small tables that were made when a method, goal or board needed them."""
OWN_LINE_BYTES = 100_000_000
"""A table of this size is listed by name, as clearing it frees much disk."""
BUILT, NOT_BUILT = pgettext("table", "built"), pgettext("table", "not built")
INTACT, DAMAGED = pgettext("table", "intact"), pgettext("table", "damaged")
STALE, CLEARED = pgettext("table", "stale"), pgettext("table", "cleared")

commands = typer.Typer(
    name="tables",
    help="Manage the tables that make searches fast.\n\nExample: unshuffle tables build cube-large",
)

Names = Annotated[
    list[str] | None, typer.Argument(metavar="[NAME]...", help="Default: every table on disk.")
]


def known(names: list[str], choices: list[str]) -> list[str]:
    for name in names:
        if name not in choices:
            raise ParseError(
                _(
                    "There is no table {name!r}. Choose from: {choices}.",
                    name=name,
                    choices=", ".join(choices),
                )
            )
    return names


def chosen(names: list[str] | None, *, unfinished: bool = False) -> dict[str, list[str]]:
    """The tables that each line of output stands for."""
    cache = store.cache()
    on_disk = cache.names(CATALOGUE, unfinished=unfinished)
    listed = [name for name in on_disk if name in CATALOGUE or cache.size(name) >= OWN_LINE_BYTES]
    others = [name for name in on_disk if name not in listed]
    if names:
        known([name for name in names if name not in others], sorted({*CATALOGUE, *listed, OTHERS}))
    wanted = names or ([*listed, OTHERS] if others else listed)
    return {name: others if name == OTHERS else [name] for name in wanted}


@commands.command("list")
def list_tables() -> None:
    """List the tables, their sizes, and which are built.

    Example: unshuffle tables list
    """
    from rich.cells import set_cell_size

    def print_row(name: str, size: int, state: str, summary: str) -> None:
        state = set_cell_size(output.localised(state), len(NOT_BUILT))
        print(f"{name:{width}}  {megabytes(size):>8}  {state}  {output.localised(summary)}")

    cache = store.cache()
    on_disk = cache.names(CATALOGUE)
    width = max(map(len, CATALOGUE))
    for name, recipe in CATALOGUE.items():
        state = BUILT if cache.has(recipe) else STALE if name in on_disk else NOT_BUILT
        print_row(name, recipe.size, state, recipe.summary)
    for name, tables in chosen(None).items():
        if name not in CATALOGUE:
            many = _("{count} made when needed", count=len(tables))
            summary = many if name == OTHERS else _("Made when needed")
            print_row(name, sum(map(cache.size, tables)), BUILT, summary)
    place = _("They are kept in {folder}.", folder=cache.folder)
    output.print_note(sentences(place, _("UNSHUFFLE_CACHE chooses another folder.")))


@commands.command()
def build(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="As `list` names them.")],
    threads: options.Threads = None,
) -> None:
    """Build tables that are missing or damaged.

    Example: unshuffle tables build cube-large
    """
    cache = store.cache()
    with output.reporting() as progress:
        for name in known(names, list(CATALOGUE)):
            cache.open(CATALOGUE[name], Tracker(Limits(None, threads, progress)), verified=True)
            if not cache.is_saved(CATALOGUE[name]):
                raise LimitError(
                    _(
                        "The table {name} can't be saved in {folder}.",
                        name=name,
                        folder=cache.folder,
                    )
                )
            _print_state(name, BUILT)


@commands.command()
def verify(names: Names = None) -> None:
    """Check tables against their checksums. Exits with 1 if one is damaged or missing.

    Example: unshuffle tables verify
    """
    is_sound = True
    with output.reporting() as progress:
        for name, tables in chosen(names).items():
            states = {each: _state(each, progress) for each in tables}
            faults = {each: state for each, state in states.items() if state != INTACT}
            for each, state in faults.items():
                mend = "build" if each in CATALOGUE else "clear"
                command = f"unshuffle tables {mend} {each}"
                _print_state(each, _("{state}; run: {command}", state=state, command=command))
            if not faults:
                _print_state(name, INTACT if tables else NOT_BUILT)
            is_sound = is_sound and bool(tables) and not faults
    raise typer.Exit(0 if is_sound else 1)


def _print_state(name: str, state: str) -> None:
    print(f"{name}: {output.localised(state)}")


def _state(name: str, progress: OnProgress) -> str:
    cache = store.cache()
    if not cache.path(name).exists():
        return NOT_BUILT
    if not cache.is_intact(name, Tracker(Limits(progress=progress))):
        return DAMAGED
    return STALE if name in CATALOGUE and not cache.is_saved(CATALOGUE[name]) else INTACT


@commands.command()
def clear(names: Names = None) -> None:
    """Delete tables. They are built again when needed.

    Example: unshuffle tables clear cube-large
    """
    cache = store.cache()
    with output.reporting():
        for name, tables in chosen(names, unfinished=True).items():
            for each in tables:
                with file_errors(cache.path(each)):
                    cache.remove(each)
            _print_state(name, CLEARED)
