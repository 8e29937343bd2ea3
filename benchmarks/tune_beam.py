"""Fits the weights of the tile beam's value, and writes them to weights.json.

Each round solves fresh boards with the weights so far. At every eighth depth, the board that led
to the answer is set among rivals drawn from the same beam, and the weights are refitted so that it
looks the best of them (a conditional logit). Example: python benchmarks/tune_beam.py numbered
"""

import argparse
import json
import random
from collections import defaultdict
from dataclasses import asdict
from itertools import product
from statistics import fmean

import numpy as np

from unshuffle import tree
from unshuffle.engine.driver import Job
from unshuffle.limits import Limits
from unshuffle.tiles.suboptimal.beam import LETTERS, BeamSearch
from unshuffle.tiles.suboptimal.placement import Position
from unshuffle.tiles.suboptimal.weights import (
    BEAM_SIDE,
    BLANK,
    DISPLACEMENTS,
    FILE,
    HEADINGS,
    NEIGHBOUR_OFFSETS,
    ORDER_REACH,
    REACH,
    WALL,
    Weights,
    tuned,
)
from unshuffle.tracker import Tracker
from unshuffle.tree.labels import best_labels
from unshuffle.tree.targets import near_targets

RIVALS = 7
SCALE = 200
"""Units of value for a factor of e in the odds of leading to the answer."""
RIDGE = 10.0
MOST_CONTESTS = 32
"""From one board, so that large boards don't outweigh the rest."""

SYMMETRIES = [
    lambda x, y, a=a, b=b, swap=swap: (a * y, b * x) if swap else (a * x, b * y)
    for a, b, swap in product((1, -1), (1, -1), (False, True))
]


def distance_terms():
    """[|dy| * SIDE + |dx|][term]: the smooth shapes that the cost of a way home is made of."""
    dy, dx = np.divmod(np.arange(BEAM_SIDE * BEAM_SIDE), BEAM_SIDE)
    near = [np.minimum(dx, most) + np.minimum(dy, most) for most in (3, 4)]
    return np.stack([dx + dy, (dx**2 + dy**2) / 4, dx * dy / 4, np.hypot(dx, dy), *near], axis=1)


def pair_classes():
    """[offset][heading][heading]: a number shared by pairs that are images of each other."""

    def turned(symmetry, heading):
        return (
            heading if heading >= BLANK else DISPLACEMENTS.index(symmetry(*DISPLACEMENTS[heading]))
        )

    def least_image(offset, first, second):
        images = [(s(*offset), turned(s, first), turned(s, second)) for s in SYMMETRIES]
        return min(images + [((-x, -y), b, a) for (x, y), a, b in images])

    numbers = defaultdict(lambda: len(numbers))
    pairs = product(NEIGHBOUR_OFFSETS, range(HEADINGS), range(HEADINGS))
    return np.reshape([numbers[least_image(*pair)] for pair in pairs], (-1, HEADINGS, HEADINGS))


def order_classes():
    """[sign dy][sign dx][goal dy][goal dx]: likewise, for the order of two tiles."""
    signs, ways = range(-1, 2), range(-ORDER_REACH, ORDER_REACH + 1)
    numbers = defaultdict(lambda: len(numbers))
    classes = [
        numbers[min((s(dx, dy), s(goal_dx, goal_dy)) for s in SYMMETRIES)]
        for dy, dx, goal_dy, goal_dx in product(signs, signs, ways, ways)
    ]
    return np.array(classes)


DISTANCE_TERMS, CLASSES, ORDERS = distance_terms(), pair_classes(), order_classes()
SIZES = 1, ORDERS.max() + 1, DISTANCE_TERMS.shape[1], CLASSES.max() + 1
FEATURES = sum(SIZES)


def features(boards, size):
    """[board][feature], for rows of a blank's cell followed by the homes."""
    count = len(boards)
    home_y, home_x = np.divmod(boards[:, 1:].reshape(count, size, size), size)
    y, x = np.indices((size, size))
    tile = y * size + x != boards[:, :1, None]
    dx, dy = (home_x - x) * tile, (home_y - y) * tile

    def tally(numbers, kinds):
        apart = numbers.reshape(count, -1) + np.arange(count)[:, None] * kinds
        return np.bincount(apart.ravel(), minlength=count * kinds).reshape(count, kinds)

    def conflicts(in_line, homes):
        crossed = np.triu(homes[..., :, None] > homes[..., None, :])
        return (crossed & in_line[..., :, None] & in_line[..., None, :]).sum(axis=(1, 2, 3))

    crossed = conflicts(tile & (dy == 0), home_x) + conflicts((tile & (dx == 0)).mT, home_y.mT)
    first, second = np.triu_indices(size * size, 1)

    def way(coordinates, reach):
        """From the first of every two cells to the second, clipped, and counted from 0."""
        flat = coordinates.reshape(-1, size * size).astype(np.int16)
        return (flat[:, second] - flat[:, first]).clip(-reach, reach) + reach

    span = 2 * ORDER_REACH + 1
    order = (3 * way(y, 1) + way(x, 1)) * span**2
    order = order + span * way(home_y, ORDER_REACH) + way(home_x, ORDER_REACH)
    both_tiles = (first != boards[:, :1]) & (second != boards[:, :1])
    neither = ORDERS.max() + 1
    orders = tally(np.where(both_tiles, ORDERS[order], neither), neither + 1)[:, :neither]
    ways = (dy.clip(-REACH, REACH) + REACH) * (2 * REACH + 1) + dx.clip(-REACH, REACH) + REACH
    edge = 2 * np.abs(NEIGHBOUR_OFFSETS).max()
    margin = ((0, 0), (edge, edge), (edge, edge))
    headings = np.pad(np.where(tile, ways, BLANK), margin, constant_values=WALL)
    pairs = sum(
        tally(classes[headings, np.roll(headings, (-down, -right), (1, 2))], CLASSES.max() + 1)
        for classes, (right, down) in zip(CLASSES, NEIGHBOUR_OFFSETS, strict=True)
    )
    distances = tally(abs(dy) * BEAM_SIDE + abs(dx), BEAM_SIDE * BEAM_SIDE) @ DISTANCE_TERMS
    return np.column_stack([crossed, orders, distances, pairs]).astype(np.float32)


def to_weights(vector, quota_factor):
    conflict, orders, distances, pairs = np.split(vector * SCALE, np.cumsum(SIZES)[:-1])
    return Weights(
        quota_factor=quota_factor,
        conflict=round(conflict[0]),
        orders=orders[ORDERS].round().astype(int).tolist(),
        distances=(DISTANCE_TERMS @ distances).round().astype(int).tolist(),
        pairs=pairs[CLASSES].round().astype(int).reshape(len(NEIGHBOUR_OFFSETS), -1).tolist(),
    )


def contests(beam, beam_width):
    """Solves a board. Returns its length, and [contest][rival][feature] less the winner's."""
    request = beam.request(beam_width)
    request.samples = RIVALS + 2
    *rivals, (start, distance, *moves) = Job(request, Tracker()).run()
    if distance:
        return None, np.empty((0, RIVALS, FEATURES), np.float32)
    by_depth = defaultdict(list)
    for depth, *board in rivals:
        by_depth[depth].append(board)
    winner, done, boards = (
        Position(beam.width, beam.height, beam.starts[start], (), beam.blank),
        0,
        [],
    )
    for depth, others in by_depth.items():
        winner, done = winner.after("".join(LETTERS[move] for move in moves[done:depth])), depth
        if len(others) >= RIVALS and depth <= len(moves) - 8:
            boards.append([[winner.blank, *winner.tiles], *random.sample(others, RIVALS)])
    if not boards:
        return len(moves), np.empty((0, RIVALS, FEATURES), np.float32)
    boards = random.sample(boards, min(len(boards), MOST_CONTESTS))
    found = features(np.concatenate(boards), beam.width).reshape(-1, 1 + RIVALS, FEATURES)
    return len(moves), found[:, 1:] - found[:, :1]


def fit(gaps):
    """The weights under which the winners are likeliest, by Newton's method."""
    vector = np.zeros(FEATURES, np.float32)
    for _ in range(5):
        odds = np.exp(-gaps @ vector)
        chance = odds / (1 + odds.sum(axis=1, keepdims=True))
        mean = (chance[:, None, :] @ gaps)[:, 0]
        spread = (gaps * np.sqrt(chance)[..., None]).reshape(-1, FEATURES)
        curvature = spread.T @ spread - mean.T @ mean + RIDGE * np.eye(FEATURES)
        vector += np.linalg.solve(curvature, mean.sum(axis=0) - RIDGE * vector)
    return vector


def numbered_beam(weights):
    """A board of 5x5 to 10x10, from a random walk: some end well mixed and some don't.

    The blank's goal is often not a corner, as when part of an answer is searched again.
    """
    size = random.choice((5, 6, 6, 6, 7, 7, 7, 7, 8, 10))
    homes, blank = list(range(size * size)), random.choice((0, random.randrange(size * size)))
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    for dx, dy in random.choices(steps, k=random.randint(1000, 2 * size**4 + 5000)):
        y, x = divmod(blank, size)
        if 0 <= x + dx < size and 0 <= y + dy < size:
            cell = blank + dy * size + dx
            homes[blank], homes[cell], blank = homes[cell], homes[blank], cell
    return BeamSearch(size, size, blank, [homes], weights)


def tree_beam(weights):
    """A contest input, with a few of its targets. The benchmark's seeds start at a million."""
    seed = random.randrange(10**6)
    board = tree.generate(random.randint(6, 10), seed)
    tracker = Tracker(Limits(threads=1))
    targets = near_targets(board, tracker, seed, steps=150_000)[:20]
    starts = best_labels(board, targets, weights, tracker)[:200]
    return BeamSearch(board.size, board.size, board.blank, starts, weights)


def main():
    makers = {"numbered": numbered_beam, "tree": tree_beam}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=makers)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--boards", type=int, default=1000, help="in each round")
    parser.add_argument("--beam-width", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    random.seed(arguments.seed)
    weights, rounds = tuned(arguments.name), []
    for _ in range(arguments.rounds):
        beams = (makers[arguments.name](weights) for _ in range(arguments.boards))
        lengths, gaps = zip(*(contests(beam, arguments.beam_width) for beam in beams), strict=True)
        solved = [length for length in lengths if length is not None]
        print(f"{len(solved)} solved, in {fmean(solved):.1f} moves on average", flush=True)
        rounds = [*rounds[-2:], np.concatenate(gaps)]
        weights = to_weights(fit(np.concatenate(rounds)), weights.quota_factor)
    everything = json.loads(FILE.read_text()) | {arguments.name: asdict(weights)}
    FILE.write_text(json.dumps(everything, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
