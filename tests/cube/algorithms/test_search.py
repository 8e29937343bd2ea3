"""The search against brute force, published counts and the reference jobs."""

import pickle
import random
import threading
from itertools import product

import pytest
from finder_jobs import read_jobs

from unshuffle import LimitError, ParseError, UnsolvableError
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.algorithms import find
from unshuffle.cube.model import geometry, goals
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.moves import from_model
from unshuffle.cube.solvers.tasks import task_for
from unshuffle.engine import store
from unshuffle.tracker import Tracker
from unshuffle.twisty.permutations import compose, permute
from unshuffle.twisty.search import kernel, perimeter
from unshuffle.twisty.search.movesets import MoveSet, grammar_of
from unshuffle.twisty.search.patterns import Abstraction, painted

T_PERM = "R U R' U' R' F R2 U' R' U' R U R' F'"
U_PERM = "R2 U R U R' U' R' U' R' U R'"
AUFS = ("", "U", "U2", "U'")


def every_sequence(layers, metric, longest):
    """All sequences in which neighbours on one axis are in the order of `layers`."""
    names = layers.split()
    turns = [
        (rank, move)
        for rank, name in enumerate(names)
        for move in Algorithm.parse(name if "2" in name else f"{name} {name}2 {name}'")
    ]
    sequences = [(-1, Algorithm())]
    for last, known in sequences:
        yield known
        for rank, move in turns:
            longer = known + Algorithm((move,))
            in_order = not known or known.moves[-1].axis != move.axis or last < rank
            if in_order and longer.length(metric) <= longest:
                sequences.append((rank, longer))


def scramble(layers, count, chance):
    return Algorithm(
        tuple(
            chance.choices([from_model(move) for move in MoveSet(NOTATION, layers).turns], k=count)
        )
    )


def moves_of(found):
    return sorted(answer.moves for answer in found.solutions)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("layers", "metric", "longest"),
    [
        ("R U F", "htm", 4),
        ("U R D", "qtm", 4),
        ("U R2 F2", "qtm", 7),
        ("U M", "htm", 7),
        ("U r E", "stm", 4),
    ],
)
def test_any_painting_gives_just_what_brute_force_does(layers, metric, longest, seed):
    chance = random.Random(seed)
    start = Cube().apply(scramble("U R F D L B", 30, chance))
    sequences = list(every_sequence(layers, metric, longest))
    reached = start.apply(chance.choice(sequences)).colours
    goal = Cube(painted(reached, chance.sample(range(54), (2, 4, 40, 50)[seed])))
    expected = sorted(str(each) for each in sequences if start.apply(each).matches(goal))
    found = find(start, layers, goal, all=True, max_length=longest, metric=metric)
    assert moves_of(found) == expected
    assert found.optimal
    assert found.length == min(Algorithm.parse(each).length(metric) for each in expected)


@pytest.mark.parametrize("seed", range(4))
def test_free_auf_gives_just_what_brute_force_does(seed):
    chance = random.Random(seed)
    goal = Cube(painted(Cube().colours, chance.sample(range(54), 45)))
    start = goal.apply(f"U {scramble('R D', 3, chance)} U'")
    expected = [
        str(each)
        for each in every_sequence("U R D", "stm", 3)
        if not str(each).startswith("U")
        and "U" not in str(each).rpartition("R")[2]
        and any(start.apply(f"{a} {each} {b}").matches(goal) for a, b in product(AUFS, AUFS))
    ]
    found = find(start, "U R D", goal, all=True, max_length=3, free_auf=True)
    assert moves_of(found) == sorted(expected)
    assert all(start.apply(str(answer)).matches(goal) for answer in found.solutions)


@pytest.mark.parametrize("free_auf", [False, True])
def test_the_reference_jobs(data, free_auf):
    jobs = read_jobs(data)
    assert len(jobs) == 11
    assert [job.name for job in jobs if not job.is_answered_by(job.run(free_auf), free_auf)] == []


@pytest.mark.parametrize(
    ("layers", "mask", "counts"),
    [
        ("U R F D L B", goals.CROSS, "1 15 158 1394 9809 46381 97254 34966 102"),
        (
            "U M",
            goals.SOLVED,
            "1 6 18 54 161 472 1346 3523 8374 17254 31575 40622 40200 25959 10643 2816 882 320"
            " 80 12 2",
        ),
    ],
)
def test_tables_have_the_published_counts(layers, mask, counts):
    abstraction = Abstraction(geometry.THREE, painted(Cube().colours, mask))
    grammar = grammar_of(MoveSet(NOTATION, layers).turns)
    space = kernel.SearchSpace(grammar, abstraction.turned, [abstraction.after(geometry.IDENTITY)])
    recipe = space.recipe("test", kernel.TableSize(kernel.MAX_RADIUS, 200_000, 200_000))
    header = kernel.header_of(kernel.build_in_memory(recipe, Tracker()))
    assert header.complete
    assert [count for count in header.counts if count] == list(map(int, counts.split()))


def test_memory_threads_and_the_cache_change_no_answer(monkeypatch, tmp_path):
    def answers(**options):
        return moves_of(find(U_PERM, "R U", all=True, max_length=17, **options))

    expected = answers()
    assert len(expected) > 50
    assert answers(memory=1) == expected
    monkeypatch.setattr(perimeter, "THREADED_NODES", 0)
    assert answers(threads=3) == expected
    monkeypatch.setenv("UNSHUFFLE_CACHE", str(tmp_path))
    monkeypatch.setattr(perimeter, "CACHED_SIZE", 50_000)
    assert answers() == expected
    tables = sorted(tmp_path.glob("cube-find-goal-*.table"))
    assert tables
    for table in tables:
        table.write_bytes(bytes(1000) + table.read_bytes()[1000:])
    assert answers() == expected


def test_old_tables_are_deleted(monkeypatch, tmp_path):
    monkeypatch.setenv("UNSHUFFLE_CACHE", str(tmp_path))
    monkeypatch.setattr(perimeter, "CACHED_SIZE", 10_000)
    monkeypatch.setattr(perimeter, "MOST_CACHED", 1)
    find(U_PERM, "R U", all=True, max_length=17)
    assert len(store.cache().names()) == 1


def test_moves_that_do_the_same_count_once():
    found = find("r'", "R r M", all=True, max_length=3)
    assert moves_of(found) == ["r"]


def test_rotations_are_free_and_as_few_as_can_be():
    found = find("F U F'", "R U y", all=True)
    assert moves_of(found) == ["y' R U' R' y"]
    assert found.length == 3
    assert find("F R", "R U x y").length == 2


@pytest.mark.parametrize(("setup", "layers"), [("M", "M R L"), ("x U", "U R"), ("r U", "r U")])
def test_a_set_up_that_moves_the_centres(setup, layers):
    found = find(setup, layers)
    assert found.length == Algorithm.parse(setup).length()
    assert Cube.parse(f"{setup} {found}").is_solved


@pytest.mark.parametrize("name", goals.GOALS)
def test_each_named_goal_is_reached(name):
    start = Cube.parse("F R' D L2 U", scheme="YOGWRB")
    end = start.apply(find(start, goal=name.upper().replace("-", " ")).moves)
    assert all(end.colours[at] == Cube.solved("YOGWRB").colours[at] for at in goals.GOALS[name])


def test_a_pair_keeps_the_other_pairs_and_an_x_cross_need_not():
    f2l = Cube(painted(Cube().colours, goals.F2L))
    start = Cube().apply(Algorithm.parse("R U' R' U R U' R' U2 R U' R'").inverse())
    lone, careful = (find(start, "R U", goal).moves for goal in ("x-cross", "pair"))
    assert start.apply(careful).matches(f2l)
    assert not start.apply(lone).matches(f2l)


def test_roux_goals_go_by_the_first_block():
    start = Cube.solved("GWRBYO").apply("R U R' U R U2 R' M")
    assert find(start, "U R L F M", "cmll").length == 7


@pytest.mark.parametrize("blank", "*.")
def test_what_a_partly_grey_start_shows_goes_home(blank):
    cross = Cube(painted(Cube().colours, goals.CROSS).replace("*", blank))
    assert moves_of(find(cross.apply("F R U'"), all=True)) == ["R' F'"]


def test_answers_stream_shortest_first():
    heard = []
    found = find(U_PERM, "R U", all=True, extra=3, on_answer=heard.append)
    assert [answer.length for answer in heard] == [11, 13, 13, 13, 13, 14]
    assert set(heard) == set(found.solutions)
    assert pickle.loads(pickle.dumps(found)) == found


def test_the_easiest_need_not_be_the_shortest():
    setup = "R2 U2 R U2 R2 U2 R2 U2 R U2 R2"
    ranked = find(setup, "R U", all=True, extra=4, sort="ergonomics").solutions
    assert [each.ergonomics for each in ranked] == sorted(each.ergonomics for each in ranked)
    easiest = find(setup, "R U", extra=4, sort="ergonomics")
    assert easiest.solutions == ranked[:1]
    assert easiest.lower_bound == 11
    assert easiest.optimal == (easiest.length == 11)


def test_a_length_limit_says_what_it_ruled_out():
    with pytest.raises(LimitError, match="No answer has 10 moves or fewer") as caught:
        find(U_PERM, "R U", max_length=10)
    assert pickle.loads(pickle.dumps(caught.value)).to_dict()["lower_bound"] == 11


def test_a_time_limit_says_what_it_ruled_out():
    far = Cube().apply(scramble("U R F D L B", 60, random.Random(1)))
    with pytest.raises(LimitError, match=r"limit of 0\.05 s") as caught:
        find(far, time=0.05)
    assert caught.value.best is None


def test_a_cancel_keeps_the_answers_so_far():
    cancel = threading.Event()
    with pytest.raises(LimitError, match="Cancelled") as caught:
        find(
            U_PERM, "R U", all=True, max_length=99, cancel=cancel, on_answer=lambda _: cancel.set()
        )
    assert caught.value.best.solutions[0].length == 11


def test_the_count_of_answers_is_limited(monkeypatch):
    monkeypatch.setattr("unshuffle.twisty.search.finder.MOST_ANSWERS", 10)
    with pytest.raises(LimitError, match="limit of 10 answers") as caught:
        find("R", "R U", "*" * 54, all=True, max_length=200)
    assert len(caught.value.best.solutions) == 10


def test_a_solved_cube_needs_no_moves():
    assert (find(Cube(), "R U").moves, find("U", "R", free_auf=True).length) == ("", 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"moves": "R Q"}, "In the moves: Column 3"),
        ({"moves": "x y"}, "must name a layer"),
        ({"moves": ""}, "must name a layer"),
        ({"moves": 3}, "Expected text"),
        ({"goal": "crss"}, "There is no goal 'crss'"),
        ({"metric": "etm"}, "metric must be"),
        ({"sort": "luck"}, "sort must be"),
        ({"max_length": -1}, "max_length must be"),
        ({"extra": 1.5}, "extra must be"),
        ({"memory": 0}, "memory must be"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(ParseError, match=cause):
        find("R", **options)


@pytest.mark.parametrize("layers", ["RU", "<R, U>", "R' U'", "U R R2", "R,U"])
def test_moves_as_people_write_them(layers):
    assert find("R U", layers).moves == "U' R'"


@pytest.mark.parametrize(
    ("setup", "layers", "goal", "why"),
    [
        ("R U R' F' R U R' U' R' F R2 U' R'", "R U", None, "can't arrange the corners"),
        ("F R U R' U' F'", "R U D L", "oll", "can't flip"),
        ("D", "R U", None, "can't take the .* to or from"),
        ("R U R' U R U2 R'", "U R2 F2", "oll", "can't twist"),
        ("R", "R2 U2", None, "R2 U2"),
    ],
)
def test_an_impossible_job_says_why(setup, layers, goal, why):
    with pytest.raises(UnsolvableError, match=why):
        find(setup, layers, goal)


@pytest.mark.parametrize("layers", ["R2 U2", "R2 U2 M2", "M2 E2 S2 U2", "U D M2"])
def test_possible_means_in_the_group(layers):
    group = [geometry.IDENTITY]
    members = set(group)
    for member in group:
        fresh = {compose([member, each]) for each in MoveSet(NOTATION, layers).permutations}
        group += fresh - members
        members |= fresh
    chance = random.Random(0)
    for _ in range(15):
        moves = scramble(f"{layers} {chance.choice(['', 'F2', 'L2'])}", 6, chance)
        try:
            find(Cube().apply(moves), layers, Cube())
        except UnsolvableError:
            assert moves.permutation not in members
        else:
            assert moves.permutation in members


@pytest.mark.parametrize("layers", ["R U", "U R F D L", "U R2 F2", "r U", "M U D2", "R2 U F2 E"])
def test_a_goal_that_can_be_reached_is_never_called_impossible(layers):
    chance = random.Random(layers)
    for count in (3, 10, 25, 40, 54):
        start = Cube().apply(scramble("U R F D L B", 30, chance))
        reached = start.apply(scramble(layers, 40, chance)).colours
        goal = Cube(painted(reached, chance.sample(range(54), count)))
        task = task_for(start, goal, layers)
        task.check_possible()
        assert Cube(permute(start.colours, task.witness())).matches(goal)


def test_a_painted_goal_that_parity_rules_out():
    colours = list(Cube().colours)
    one, other = geometry.piece("UF")
    colours[one], colours[other] = colours[other], colours[one]
    with pytest.raises(UnsolvableError, match="edges"):
        find("".join(colours), goal=Cube(painted(Cube().colours, goals.SOLVED - {0})))


def test_exhaustion_proves_what_the_group_leaves_open(monkeypatch):
    monkeypatch.setattr("unshuffle.twisty.groups.MOST_TRIES", 0)
    with pytest.raises(UnsolvableError, match="met every position"):
        find(
            "R U R' F' R U R' U' R' F R2 U' R'",
            "R U",
            painted(Cube().colours, sum(geometry.CORNERS, ())),
        )


def test_a_goal_of_other_pieces():
    with pytest.raises(UnsolvableError, match="10 white stickers"):
        find("R", goal="W" * 10 + "*" * 44)
    with pytest.raises(UnsolvableError, match="white and yellow edge"):
        find("R", goal="*" * 7 + "W" + "*" * 11 + "Y" + "*" * 34)
