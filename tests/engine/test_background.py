"""A table that is built between requests, as on the static site."""

import random
import threading

import pytest

from unshuffle import LimitError, cube
from unshuffle.app import browser
from unshuffle.cube.scrambling import random_cube
from unshuffle.cube.solvers.two_phase_tables import SMALL, TINY
from unshuffle.engine import driver, store
from unshuffle.engine.background import BackgroundBuild
from unshuffle.engine.table import Table
from unshuffle.limits import Limits
from unshuffle.tracker import Tracker


@pytest.fixture
def tables(tmp_path, monkeypatch):
    monkeypatch.setenv("UNSHUFFLE_CACHE", str(tmp_path))
    return store.cache()


@pytest.fixture
def jobs(tables, monkeypatch):
    """The jobs that a background build of TINY has started. Their steps are as short as can be."""
    monkeypatch.setattr(driver, "STEP_SECONDS", 0)
    started = []

    def start(table, tracker):
        started.append(TINY.job(table, tracker))
        return started[-1]

    tables.in_background[TINY.recipe] = BackgroundBuild(TINY.recipe, start)
    return started


@pytest.fixture(scope="module")
def content():
    table = Table.blank(TINY.recipe.size)
    assert TINY.fill(table, Tracker()) == [
        [1, 4, 50, 592, 7156, 87236, 1043817],
        [1, 10, 67, 456, 3079, 19948, 123074, 736850],
    ]
    return bytes(table.bytes)


def saved(tables):
    return tables.path(TINY.name).read_bytes()[: TINY.recipe.size]


def test_a_table_is_saved_at_its_last_step(tables, jobs, content):
    assert tables.build_a_step()
    assert not tables.has(TINY.recipe)
    while tables.build_a_step():
        pass
    assert saved(tables) == content
    assert len(jobs) == 1
    assert not tables.build_a_step()


def test_opening_a_table_finishes_it_and_a_cancel_loses_no_work(tables, jobs, content):
    tables.build_a_step()
    cancel = threading.Event()
    with pytest.raises(LimitError, match="Cancelled"):
        tables.open(TINY.recipe, Tracker(Limits(progress=lambda _: cancel.set(), cancel=cancel)))
    assert not tables.has(TINY.recipe)
    assert tables.open(TINY.recipe, Tracker()).bytes == saved(tables) == content
    assert len(jobs) == 1
    assert not tables.in_background


def test_answers_are_right_and_short_while_the_full_table_is_built(tables):
    browser.plan_builds()
    assert browser.warm_up_a_step()
    while browser.warm_up_a_step():
        pass
    assert tables.has(TINY.recipe)
    assert browser.build_a_step()
    chance = random.Random(1)
    for scrambled in (random_cube(chance) for _ in range(20)):
        solution = cube.solve(scrambled, threads=1)
        assert scrambled.apply(solution.moves).is_solved
        assert solution.length <= 20
    near = cube.solve("R U F' D2 L B' U2 R' F")
    assert (near.length, near.optimal) == (9, True)
    assert not tables.has(SMALL.recipe)


def test_only_a_planned_build_brings_in_the_tiny_table(tmp_path, monkeypatch):
    cube.solve("R U")
    kept = store.cache().path(SMALL.name)
    monkeypatch.setenv("UNSHUFFLE_CACHE", str(tmp_path))
    (tmp_path / kept.name).hardlink_to(kept)
    browser.plan_builds()
    assert not browser.build_a_step()
    assert cube.solve("R U").length == 2
    assert not store.cache().has(TINY.recipe)
