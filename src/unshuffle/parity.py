"""The parity of a permutation, which decides what both cubes and sliding tiles can reach."""

from collections.abc import Iterable


def fewest_swaps(permutation: Iterable[int]) -> int:
    """How many swaps it takes to sort a permutation of 0, 1, 2 and so on. The time is linear."""
    order, swaps = list(permutation), 0
    for place in range(len(order)):
        while (piece := order[place]) != place:
            order[place], order[piece] = order[piece], piece
            swaps += 1
    return swaps


def is_odd(permutation: Iterable[int]) -> bool:
    return fewest_swaps(permutation) % 2 == 1
