import json
import signal
import sys

import pytest

from unshuffle.cli.progress import ProgressBar
from unshuffle.cube import Cube, scramble
from unshuffle.cube.solvers import two_phase
from unshuffle.engine.driver import Job
from unshuffle.limits import Progress
from unshuffle.tracker import Tracker


def test_ctrl_c_gives_the_best_answer_so_far(cli, monkeypatch):
    show = ProgressBar.show

    def interrupt_once_there_is_an_answer(bar, progress):
        show(bar, progress)
        if progress.best:
            signal.raise_signal(signal.SIGINT)

    start = Cube().apply(scramble(1))
    monkeypatch.setattr(ProgressBar, "show", interrupt_once_there_is_an_answer)
    done = cli("cube", "solve", start, "--time", 600, "--json")
    record = json.loads(done.stdout)
    assert (done.returncode, record["status"]) == (130, "limit")
    assert start.apply(record["moves"]).is_solved


def test_a_short_search_after_a_build_gets_no_bar_of_its_own(monkeypatch, capsys):
    now, shown = [0], []
    monkeypatch.setattr("unshuffle.cli.progress.perf_counter", lambda: now[0])
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with ProgressBar() as bar:
        for now[0], task in ((1, "Building"), (1.1, "Cross"), (1.2, "OLL"), (1.3, "PLL")):
            bar.show(Progress(task))
            shown += [each.description for each in bar._bar.tasks]
    assert shown == ["Building", "Building", "Building", "PLL"]


def test_a_kernel_refuses_a_malformed_request():
    with pytest.raises(RuntimeError, match="refused"):
        Job(two_phase.TwoPhaseSearch(), Tracker()).run()
