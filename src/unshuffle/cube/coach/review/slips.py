"""Finds the one slip, in turning or in typing, that keeps a solution from solving its cube."""

from collections.abc import Iterator

from unshuffle.cube.coach.review.splitting import states_of
from unshuffle.cube.model.geometry import IDENTITY
from unshuffle.cube.model.notation import NOTATION
from unshuffle.messages import _
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.permutations import compose, invert


def slip_in(homes: bytes, moves: Algorithm) -> str | None:
    """A sentence, if changing, dropping or adding one move would solve the cube."""
    return min(_slips(homes, moves), key=lambda slip: slip[0], default=(0, None))[1]


def _slips(homes: bytes, moves: Algorithm) -> Iterator[tuple[tuple[int, bool], str]]:
    """Each with its rank: the likelier come first."""
    move_that_does = {move.permutation: move for move in NOTATION.moves.values()}
    undoing = list(map(invert, states_of(homes, moves.moves)))
    for hold in NOTATION.holds:
        # The cubes from which the rest of the moves would end solved, in this hold.
        wanted = states_of(hold, moves.inverse().moves)[::-1]
        for at, made in enumerate(moves):
            place = {"number": at + 1, "made": str(made)}
            instead = compose([undoing[at], wanted[at + 1]])
            if instead == IDENTITY:
                yield (0, False), _("They would without move {number}, {made}.").format(**place)
            elif right := move_that_does.get(instead):
                message = _("They would if move {number} were {right} and not {made}.")
                rank = (1, right.letter != made.letter)
                yield rank, message.format(**place, right=str(right))
        for at in range(len(moves) + 1):
            if missing := move_that_does.get(compose([undoing[at], wanted[at]])):
                if at == len(moves):
                    message = _("They would with {missing} at the end.")
                else:
                    message = _("They would with {missing} before move {number}.")
                rank = (2, missing.letter.islower())
                yield rank, message.format(missing=str(missing), number=at + 1)
