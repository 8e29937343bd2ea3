"""A robot's own times for its turns: the file of `--costs`, and the time that an answer takes."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile, permutations, product
from operator import itemgetter
from typing import Self

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.metrics import axis_moves
from unshuffle.cube.moves import FACE_MOVES, Move
from unshuffle.errors import OptionError
from unshuffle.messages import _, sentences
from unshuffle.text import SPREADSHEET_ERROR, plain, printable

MOST_MILLISECONDS = 60_000
_COMMENT = re.compile(rf"(?!{SPREADSHEET_ERROR})(#|//).*")
_SEPARATORS = re.compile(r'[\s,;:="{}]+')
_TIME = re.compile(r"(\d+\.?\d*|\.\d+)(?:ms)?", re.ASCII)
_TURN = r"[URFDLB][2']?"
_WORDS = ("quarter", "half", "together")
_NAME = re.compile(rf"(?i:{'|'.join(_WORDS)})|{_TURN}(?: ?{_TURN})?")
_HOW = _('Each line has a turn or two and their milliseconds, as in "R2 180" or "R L 110".')


@dataclass(frozen=True)
class Costs:
    """Milliseconds for each turn, and for any two in a row that don't take the sum of theirs."""

    turns: dict[Move, float]
    pairs: dict[tuple[Move, Move], float]

    def __hash__(self) -> int:
        return hash(frozenset(self.turns.items()))

    @classmethod
    @lru_cache(maxsize=4)
    def parse(cls, text: str, faces: str) -> Self:
        """Every turn of `faces` must get a time."""
        given = _times_by_name(text)
        turns = {move: _time_of(move, given) for move in FACE_MOVES if move.letter in faces}
        pairs = {}
        for one, other in product(turns, turns):
            name, longer = f"{one} {other}", max(turns[one], turns[other])
            time = given.get(name)
            if time is None and len(list(axis_moves(Algorithm((one, other))))) == 1:
                at_once = longer + given["together"] if "together" in given else None
                time = given.get(f"{other} {one}", at_once)
            if time is not None and time < longer:
                message = _("The costs give {pair} less time than one of its turns alone.")
                raise OptionError(message.format(pair=name))
            if time is not None:
                pairs[one, other] = time
        return cls(turns, pairs)

    def fastest(self, turns: Algorithm) -> tuple[float, Algorithm]:
        """The time of simplified face turns, with opposite ones in whichever order is faster."""
        # A pair's time depends on the turn before, so keep the fastest start for each last order.
        starts: list[tuple[float, tuple[Move, ...]]] = [(0.0, ())]
        for run in axis_moves(turns):
            starts = [
                min((self._continued(*start, order) for start in starts), key=itemgetter(0))
                for order in permutations(run)
            ]
        time, moves = min(starts, key=itemgetter(0))
        return time, Algorithm(moves)

    def _continued(
        self, time: float, moves: tuple[Move, ...], more: tuple[Move, ...]
    ) -> tuple[float, tuple[Move, ...]]:
        for move in more:
            pair = self.pairs.get((moves[-1], move)) if moves else None
            time += self.turns[move] if pair is None else pair - self.turns[moves[-1]]
            moves += (move,)
        return time, moves


def _time_of(move: Move, given: dict[str, float]) -> float:
    for name in (str(move), str(move.inverse()), "half" if move.quarters == 2 else "quarter"):
        if name in given:
            return given[name]
    raise OptionError(sentences(_("The costs have no time for {move}.", move=str(move)), _HOW))


def _times_by_name(text: str) -> dict[str, float]:
    times: dict[str, float] = {}
    lines = plain(text).replace("’", "'").replace("′", "'").splitlines()
    rows = [(number, words) for number, line in enumerate(lines, 1) if (words := _words(line))]
    for number, words in dropwhile(lambda row: _is_heading(row[1]), rows):
        name, time = " ".join(words[:-1]), _TIME.fullmatch(words[-1])
        if not (time and _NAME.fullmatch(name)):
            cause = _("Line {line} of the costs can't be read: {text!r}.")
            shown = printable(lines[number - 1].strip())[:40]
            raise OptionError(sentences(cause.format(line=number, text=shown), _HOW))
        name = name.lower() if name.lower() in _WORDS else " ".join(re.findall(_TURN, name))
        milliseconds = float(time[1])
        if milliseconds > MOST_MILLISECONDS or not (milliseconds or name == "together"):
            cause = _("Line {line} of the costs needs a time above 0 and up to {most:,} ms.")
            raise OptionError(cause.format(line=number, most=MOST_MILLISECONDS))
        if times.setdefault(name, milliseconds) != milliseconds:
            cause = _("Line {line} of the costs gives {name} a second time.")
            raise OptionError(cause.format(line=number, name=name))
    return times


def _is_heading(words: list[str]) -> bool:
    return not any(_NAME.fullmatch(word) or _TIME.fullmatch(word) for word in words)


def _words(line: str) -> list[str]:
    words = [word for word in _SEPARATORS.split(_COMMENT.sub("", line)) if word]
    return words[:-1] if words[-1:] == ["ms"] else words
