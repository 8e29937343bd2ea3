"""What programs are written against: names, signatures, options and the keys of the JSON.

surface.txt lists it. A release may add to a line or to the list, and never takes anything away.
`python tests/test_surface.py > tests/surface.txt` writes the list again.
"""

import dataclasses
import importlib
import inspect
import io
import json
import shlex
from contextlib import redirect_stdout
from pathlib import Path

import typer

from unshuffle.cli import main

HERE = Path(__file__).parent
MODULES = [
    "",
    ".cube",
    ".cube.learning",
    ".pyraminx",
    ".skewb",
    ".tiles",
    ".tree",
    ".scan",
    ".batch",
    ".compat.kociemba",
]
COMMANDS = """
    cube solve R --link
    cube solve R --method beginner
    cube solve R --method optimal --all
    cube solve RU --max-length 1
    cube solve R?
    cube check YWWWWWWWWRRRRRRRRRGGGGGGGGGYYYYYYYYYOOOOOOOOOBBBBBBBBB
    cube learn cross --practice
    cube hint R
    cube find R --link
    cube find RU --max-length 1
    cube find --set pll --case H --moves MU
    cube review RU U3R3
    cube scan examples/rendered-1.jpg examples/rendered-2.jpg --solve
    tiles solve 123/456/708
    tiles solve 213/456/780
    tiles check 123/456/708
    tiles check 123/456/708 --moves LRR
    tree solve cd9/aa2/202 --time 0.1
    tree score cd9/aa2/202 R
"""


def parameters(function):
    signature = inspect.signature(function)
    bare = (each.replace(annotation=each.empty) for each in signature.parameters.values())
    return str(inspect.Signature([each for each in bare if each.name != "self"]))


def members(kind):
    """Fields and properties by name, and methods with their parameters."""
    names = {field.name for field in getattr(kind, "__dataclass_fields__", {}).values()}
    ours = (base for base in kind.__mro__ if base.__module__.startswith("unshuffle"))
    for name in sorted(names.union(*map(vars, ours))):
        if not name.startswith("_"):
            member = getattr(kind, name, None)
            is_method = inspect.isfunction(member) or inspect.ismethod(member)
            yield name + (parameters(member) if is_method else "")


def python_names():
    for module in (importlib.import_module(f"unshuffle{each}") for each in MODULES):
        for name in module.__all__:
            thing, full = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(thing):
                made_by_callers = dataclasses.is_dataclass(thing) and hasattr(
                    thing, "__post_init__"
                )
                yield full + (parameters(thing) if made_by_callers else "")
                yield f"    {', '.join(members(thing))}"
            else:
                yield full + parameters(thing)


def options(command, name):
    flags = []
    for parameter in command.params:
        choices = "|".join(getattr(parameter.type, "choices", ()))
        if parameter.param_type_name == "option":
            flags.append(" ".join(parameter.opts) + f"={choices}" * bool(choices))
    yield " ".join([name, *sorted(flags)])
    for word, each in sorted(getattr(command, "commands", {}).items()):
        yield from options(each, f"{name} {word}")


def keys(value, prefix=""):
    if isinstance(value, list):
        return set().union(*(keys(each, prefix) for each in value))
    if isinstance(value, dict):
        inner = (keys(each, f"{prefix}{key}.") or {prefix + key} for key, each in value.items())
        return set().union(*inner)
    return set()


def records():
    for command in COMMANDS.strip().splitlines():
        with redirect_stdout(io.StringIO()) as printed:
            main.run([*shlex.split(command), "--json"])
        record = json.loads(printed.getvalue())
        yield f"{command.strip()} --json"
        yield f"    {record['status']}: {', '.join(sorted(keys(record)))}"


def surface():
    commands = typer.main.get_command(main.command_line([]))
    return [*python_names(), *options(commands, "unshuffle"), *records()]


def test_the_public_surface_is_as_listed(monkeypatch):
    monkeypatch.chdir(HERE.parent)
    assert surface() == (HERE / "surface.txt").read_text().splitlines()


if __name__ == "__main__":
    print(*surface(), sep="\n")
