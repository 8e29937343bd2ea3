"""unshuffle tables: list, build, verify and clear the cached tables."""

from typing import Annotated

import typer

from unshuffle.cli import options, output
from unshuffle.cube.tables import CATALOGUE as CUBE_TABLES
from unshuffle.engine import store
from unshuffle.engine.room import megabytes
from unshuffle.errors import LimitError, ParseError
from unshuffle.files import naming
from unshuffle.limits import Limits
from unshuffle.tiles.tables import CATALOGUE as TILES_TABLES

CATALOGUE = {recipe.name: recipe for recipe in (*CUBE_TABLES, *TILES_TABLES)}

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
            raise ParseError(f"There is no table {name!r}. Choose from: {', '.join(choices)}.")
    return names


def chosen(names: list[str] | None, *, unfinished: bool = False) -> list[str]:
    on_disk = store.cache().names(unfinished=unfinished)
    return known(names, sorted({*CATALOGUE, *on_disk})) if names else on_disk


@commands.command("list")
def list_tables() -> None:
    """List the tables, their sizes, and which are built.

    Example: unshuffle tables list
    """
    cache = store.cache()
    on_disk = cache.names()
    width = max(map(len, CATALOGUE))
    for name, recipe in CATALOGUE.items():
        state = "built" if cache.has(recipe) else "stale" if name in on_disk else "not built"
        print(f"{name:{width}}  {megabytes(recipe.size):>8}  {state:9}  {recipe.summary}")
    for name in on_disk:
        if name not in CATALOGUE:
            size = megabytes(cache.path(name).stat().st_size)
            print(f"{name:{width}}  {size:>8}  built      Made when it was needed")
    output.print_note(f"They are kept in {cache.folder}. UNSHUFFLE_CACHE chooses another folder.")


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
            cache.open(CATALOGUE[name], Limits(None, threads, progress), verified=True)
            if not cache.is_saved(CATALOGUE[name]):
                raise LimitError(f"The table {name} can't be saved in {cache.folder}.")
            print(f"{name}: built")


@commands.command()
def verify(names: Names = None) -> None:
    """Check tables against their checksums. Exits with 1 if one is damaged or missing.

    Example: unshuffle tables verify
    """
    cache = store.cache()
    faults = 0
    with output.reporting() as progress:
        for name in chosen(names):
            if not cache.path(name).exists():
                verdict = "not built"
            elif not cache.is_intact(name, Limits(progress=progress)):
                verdict = "damaged"
            elif name in CATALOGUE and not cache.is_saved(CATALOGUE[name]):
                verdict = "stale"
            else:
                verdict = "intact"
            faults += verdict != "intact"
            mend = "build" if name in CATALOGUE else "clear"
            advice = "" if verdict == "intact" else f"; run: unshuffle tables {mend} {name}"
            print(f"{name}: {verdict}{advice}")
    raise typer.Exit(1 if faults else 0)


@commands.command()
def clear(names: Names = None) -> None:
    """Delete tables. They are built again when needed.

    Example: unshuffle tables clear cube-large
    """
    cache = store.cache()
    with output.reporting():
        for name in chosen(names, unfinished=True):
            with naming(cache.path(name)):
                cache.remove(name)
            print(f"{name}: cleared")
