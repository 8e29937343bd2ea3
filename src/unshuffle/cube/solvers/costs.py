"""A robot's own times for its turns: the file of `--costs`, and the time that an answer takes."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations, product, takewhile
from operator import itemgetter
from typing import Self

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.metrics import axis_moves
from unshuffle.cube.moves import FACE_MOVES, Move
from unshuffle.errors import OptionError
from unshuffle.messages import _, sentences
from unshuffle.text import SPREADSHEET_ERROR, plain, printable
from unshuffle.twisty.notation import PRIMES

MOST_MILLISECONDS = 60_000
_COMMENT = re.compile(rf"(?!{SPREADSHEET_ERROR})(#|//).*")
_SEPARATORS = re.compile(r'[\s,;:=|"{}]+')
_TIME = re.compile(r"((?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d++)?)(?:ms)?", re.ASCII)
_TURN = r"[URFDLB](?:2'?|')?"
_WORDS = ("quarter", "half", "together")
_NAME = re.compile(rf"(?i:{'|'.join(_WORDS)})|{_TURN}(?: ?{_TURN})?")
_MISTYPED = re.compile(rf"(?i)(?:{'|'.join(_WORDS)}|(?:{_TURN}){{1,2}})\W?\d")
_IN_SECONDS = re.compile(r"(?i)(?:\w*[(\[_])?(?:s|secs?|seconds|秒)[)\]]?")
_NOTES = re.compile(r"(?i)notes?|remarks?|comments?|メモ|備考")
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
    lines = re.sub(f"[{PRIMES}]", "'", re.sub("(?m)^ *```.*", "", plain(text))).splitlines()
    rows = [(number, words) for number, line in enumerate(lines, 1) if (words := _words(line))]
    headings = [words for _number, words in takewhile(lambda row: _is_heading(row[1]), rows)]
    if any(_IN_SECONDS.fullmatch(words[-1]) for words in headings):
        raise OptionError(sentences(_("The costs are headed as seconds."), _HOW))
    has_notes = any(_NOTES.fullmatch(words[-1]) for words in headings)
    for number, words in rows[len(headings) :]:
        name, time = _name_and_time(words, has_notes)
        if not (time and _NAME.fullmatch(name)):
            cause = _("Line {line} of the costs can't be read: {text!r}.")
            shown = printable(lines[number - 1].strip())[:40]
            has_comma = re.search("[0-9],[0-9]", re.sub(_TURN, "", shown))
            advice = _("Write a time with no comma, as in 1300 or 170.5.") if has_comma else _HOW
            raise OptionError(sentences(cause.format(line=number, text=shown), advice))
        turns = " ".join(re.findall(_TURN, name)).replace("2'", "2")
        name = name.lower() if name.lower() in _WORDS else turns
        milliseconds = float(time[1])
        if milliseconds > MOST_MILLISECONDS or not (milliseconds or name == "together"):
            cause = _("Line {line} of the costs needs a time above 0 and up to {most:,} ms.")
            raise OptionError(cause.format(line=number, most=MOST_MILLISECONDS))
        if times.setdefault(name, milliseconds) != milliseconds:
            cause = _("Line {line} of the costs gives {name} a second time.")
            raise OptionError(cause.format(line=number, name=name))
    return times


def _is_heading(words: list[str]) -> bool:
    """A mistyped first entry, such as B130, must not pass for one, or it would be lost."""
    has_entry = any(_NAME.fullmatch(word) or _TIME.fullmatch(word) for word in words)
    return not has_entry and not _MISTYPED.match(words[0])


def _name_and_time(words: list[str], has_notes: bool) -> tuple[str, re.Match[str] | None]:
    """The time is first or last, but for any note. A number after it may be its decimals."""
    times = list(map(_TIME.fullmatch, words))
    at = next((at for at, time in enumerate(times) if time), len(words) - 1)
    if at == 0:
        return " ".join(words[1:]), times[0]
    is_last = at == len(words) - 1 or (has_notes and not times[at + 1])
    return " ".join(words[:at]), times[at] if is_last else None


def _words(line: str) -> list[str]:
    words = [word for word in _SEPARATORS.split(_COMMENT.sub("", line)) if word]
    return words[:-1] if words[-1:] == ["ms"] else words
