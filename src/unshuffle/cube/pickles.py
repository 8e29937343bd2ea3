"""Lets pickles load that name a class by a module which it has since left."""

import sys
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec

MOVED = {
    "corrections": "twisty.corrections",
    "finder": "cube.algorithms",
    "finder.answers": "twisty.search.answers",
    "finder.cases": "cube.algorithms.cases",
    "finder.sheets": "cube.algorithms.sheets",
}
"""From a module of `unshuffle.cube` to where its classes are now."""


def register_moved_modules() -> None:
    for old, new in MOVED.items():
        alias = module_from_spec(ModuleSpec(f"unshuffle.cube.{old}", None, is_package=True))
        vars(alias)["__getattr__"] = partial(_moved, f"unshuffle.{new}")
        sys.modules[alias.__name__] = alias


def _moved(module: str, name: str) -> object:
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(import_module(module), name)
