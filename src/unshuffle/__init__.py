"""Puts scrambled puzzles back in order.

Each puzzle is a module of its own: `from unshuffle import cube, tiles, tree`.
"""

# The command runs this file before it can catch Ctrl-C, so nothing is imported, not even typing.
TYPE_CHECKING = False

__all__ = [
    "LimitError",
    "ParseError",
    "Problem",
    "Progress",
    "Solution",
    "Stage",
    "UnshuffleError",
    "UnsolvableError",
]

if TYPE_CHECKING:
    from unshuffle.errors import LimitError, ParseError, Problem, UnshuffleError, UnsolvableError
    from unshuffle.limits import Progress
    from unshuffle.solution import Solution, Stage
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        homes = ("solution", "errors", "limits")
        if name in homes:
            return import_module(f"{__name__}.{name}")
        if name in __all__:
            return next(vars(home)[name] for home in map(__getattr__, homes) if name in vars(home))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
