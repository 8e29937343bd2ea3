import json
import os
import signal

import pytest

from unshuffle.cli.progress import ProgressBar
from unshuffle.cube import Cube, scramble, twophase
from unshuffle.engine.driver import Job
from unshuffle.limits import Limits


def test_ctrl_c_gives_the_best_answer_so_far(cli, monkeypatch):
    show = ProgressBar.show

    def interrupt_once_there_is_an_answer(bar, progress):
        show(bar, progress)
        if progress.best:
            os.kill(os.getpid(), signal.SIGINT)

    start = Cube().apply(scramble(1))
    monkeypatch.setattr(ProgressBar, "show", interrupt_once_there_is_an_answer)
    done = cli("cube", "solve", start, "--time", 600, "--json")
    record = json.loads(done.stdout)
    assert (done.returncode, record["status"]) == (130, "limit")
    assert start.apply(record["moves"]).is_solved


def test_a_kernel_refuses_a_malformed_request():
    with pytest.raises(RuntimeError, match="refused"):
        Job(twophase.Search(), Limits()).run()
