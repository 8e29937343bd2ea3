"""Long measurements that can be stopped and taken up again."""

import hashlib
import json
from pathlib import Path

from measure import UNSHUFFLE, Run, run_process


def add_saved_option(parser):
    parser.add_argument(
        "--saved", type=Path, metavar="FOLDER", help="keep each run here, and don't make it again"
    )


def run_unshuffle(arguments, *words):
    """Runs an unshuffle command, unless `--saved` has its run already."""
    words = [str(word) for word in words]
    if arguments.saved is None:
        return run_process([*UNSHUFFLE, *words])
    file = arguments.saved / hashlib.sha256(repr(words).encode()).hexdigest()
    if not file.exists():
        arguments.saved.mkdir(exist_ok=True)
        file.write_text(json.dumps(run_process([*UNSHUFFLE, *words])))
    return Run(*json.loads(file.read_text()))
