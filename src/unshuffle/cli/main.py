"""The `unshuffle` process. Imports wait until `main` runs, where Ctrl-C in one can be caught."""

import gc
import sys

from unshuffle.cli import INTERRUPTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    import typer


def command_line(arguments: "Sequence[str]") -> "typer.Typer":
    """The commands, or only the group that `arguments` name."""
    from unshuffle.cli import root

    return root.command_line(arguments)


def run(arguments: "Sequence[str]") -> int:
    """Runs one command, and returns its exit status."""
    from unshuffle.cli import root

    return root.run(arguments)


def main() -> None:
    # Imports make many objects and no garbage, so looking for it as often as usual slows the start.
    gc.set_threshold(50_000)
    ctrl_c = None
    try:
        from unshuffle.cli import interrupts, streams

        ctrl_c = interrupts.CtrlC()
        ctrl_c.install()
        streams.prepare()
        try:
            status = run(sys.argv[1:])
        finally:
            sys.stdout.flush()
            ctrl_c.begin_exit()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception:
        # An interrupted import may raise anything: NumPy makes an ImportError of it.
        if not (ctrl_c and ctrl_c.pressed):
            raise
        status = INTERRUPTED
    gc.freeze()  # or Python would look through every object once more as it ends
    sys.exit(status)
