"""Reads a csTimer export, and chooses one of its solves.

The export is JSON with `session1`, `session2` and so on, and their names in `properties`. A solve
is `[[penalty, milliseconds, ...], scramble, comment, date, [moves, puzzle]]`, and has the last of
those only if a smart or virtual cube recorded it.
"""

import json
import re
from collections import Counter
from typing import NamedTuple

from unshuffle.errors import OptionError, ParseError
from unshuffle.messages import _, sentences, series
from unshuffle.options import check_whole, shown
from unshuffle.text import printable

MAX_EXPORT = 20_000_000
"""Characters, or bytes in a file."""
MOST_NAMED = 12
"""Sessions that a message lists."""
LONGEST_NAME = 60
DNF = -1

_START = re.compile(r'(?:[\s\ufeff]++|(?:```|//|#)[^\n]*+)*+(?=\{\s*+["}])')
"""What may come before the JSON, once it has been through a chat or an editor."""
_SESSION = re.compile(r"session(\d{1,6})")
_UNRECORDED = sentences(
    _("csTimer records moves only from a smart cube or its virtual cube."),
    _("For any other solve, give its scramble and type the moves."),
)


class Session(NamedTuple):
    """`key` is its name in the JSON, and `name` the one that csTimer shows."""

    key: str
    name: str
    solves: list["Solve"]


class Solve(NamedTuple):
    """`number` counts from 1 in its session, and `date` is in Unix time."""

    session: str
    number: int
    penalty: int
    milliseconds: int
    date: int
    scramble: str
    moves: str
    puzzle: str

    @property
    def can_be_reviewed(self) -> bool:
        return bool(self.moves) and self.puzzle.startswith("333")

    @property
    def result(self) -> str:
        """As csTimer lists it: 12.34, 1:02.50+ or DNF."""
        if self.penalty == DNF:
            return "DNF"
        minutes, hundredths = divmod((self.milliseconds + self.penalty) // 10, 6000)
        time = f"{minutes}:{hundredths / 100:05.2f}" if minutes else f"{hundredths / 100:.2f}"
        return time + "+" * (self.penalty > 0)


def is_export(text: object) -> bool:
    """Whether it starts as a JSON object does, which no moves do."""
    return isinstance(text, str) and bool(_START.match(text))


def sessions_in(text: str) -> list[Session]:
    """Those that have any solves."""
    if len(text) > MAX_EXPORT:
        message = _("The input is longer than the limit of {limit:,} characters.")
        raise ParseError(message.format(limit=MAX_EXPORT))
    try:
        unfenced = _START.sub("", text, count=1).rstrip().removesuffix("```")
        export = json.loads(unfenced, strict=False)
    except (ValueError, RecursionError) as error:
        cause = _("This looks like a csTimer export, but it is damaged or cut short.")
        raise ParseError(sentences(cause, _("Export it again."))) from error
    numbers = {key: found[1] for key in export if (found := _SESSION.fullmatch(key))}
    if not numbers:
        raise ParseError(_("This JSON is not a csTimer export: it has no sessions."))
    names, sessions = _names_in(export), []
    for key in sorted(numbers, key=lambda key: int(numbers[key])):
        name, rows = names.get(numbers[key]) or numbers[key], _unwrapped(export[key])
        if not isinstance(rows, list):
            raise ParseError(_("Session {name} of this export is damaged.", name=shown(name)))
        solves = [_solve(name, number, row) for number, row in enumerate(rows, 1)]
        sessions += [Session(key, name, solves)] if solves else []
    return sessions


def _unwrapped(value: object) -> object:
    """csTimer keeps some JSON inside strings."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return None


def _names_in(export: dict[str, object]) -> dict[str, str]:
    properties = _unwrapped(export.get("properties"))
    described = _unwrapped(properties.get("sessionData")) if isinstance(properties, dict) else None
    if not isinstance(described, dict):
        return {}
    names = {key: each.get("name") for key, each in described.items() if isinstance(each, dict)}
    return {
        key: printable(str(name)[:LONGEST_NAME])
        for key, name in names.items()
        if isinstance(name, str | int)
    }


def _solve(session: str, number: int, row: object) -> Solve:
    match row:
        case [[int(penalty), int(time) | float(time), *_], str(scramble), *rest] if (
            DNF <= penalty < 10**9 and 0 <= time < 10**9
        ):
            date = next((each for each in rest[1:2] if isinstance(each, int)), 0)
            date = date if 0 < date < 2**33 else 0
            return Solve(session, number, penalty, int(time), date, scramble, *_recording(rest[2:]))
    message = _("Solve {number} of session {name} is damaged.")
    raise ParseError(message.format(number=number, name=shown(session)))


def _recording(extra: object) -> tuple[str, str]:
    match extra:
        case [[str(moves), str(puzzle), *_], *_]:
            return moves.strip(), puzzle
        case [[str(moves), *_] | str(moves), *_]:
            return moves.strip(), "333"
    return "", "333"


def session_named(sessions: list[Session], wanted: str | int) -> Session:
    """By the name that csTimer shows, or else by its key or number in the export."""
    if not isinstance(wanted, str):
        check_whole("session", wanted, 1, 10**6, OptionError)
    text = printable(str(wanted))
    found = (
        [each for each in sessions if each.name == text]
        or [each for each in sessions if each.name.casefold() == text.casefold()]
        or [each for each in sessions if each.key in (text, f"session{text}")]
    )
    if len(found) == 1:
        return found[0]
    if found:
        message = _("Several sessions are called {name}. Choose from {choices}.")
        choices = [each.key for each in found]
    else:
        message = _("There is no session {name} with solves in it. Choose from {choices}.")
        choices = list(labels_of(sessions).values())
    listed = series(*choices[:MOST_NAMED], "..." * (len(choices) > MOST_NAMED))
    raise OptionError(message.format(name=shown(wanted), choices=listed))


def labels_of(sessions: list[Session]) -> dict[str, str]:
    """By key, a name for each that tells it from the others."""
    uses = Counter(each.name for each in sessions)
    return {each.key: each.name if uses[each.name] == 1 else each.key for each in sessions}


def chosen(sessions: list[Session], session: str | int | None, number: int | None) -> Solve:
    """With no `number`, the latest that has moves. With no `session`, the one that it is in."""
    if not sessions:
        raise ParseError(_("This export has no solves."))
    among = sessions if session is None else [session_named(sessions, session)]
    solves = [(solve, each) for each in among for solve in each.solves]
    recorded = [pair for pair in solves if pair[0].can_be_reviewed]
    latest, its_session = max(reversed(recorded or solves), key=lambda pair: pair[0].date)
    if number is None and not recorded:
        if session is None:
            cause = _("No 3x3x3 solve in this export has its moves recorded.")
        else:
            message = _("No 3x3x3 solve in session {name} has its moves recorded.")
            cause = message.format(name=shown(latest.session))
        raise ParseError(sentences(cause, _UNRECORDED))
    if number is None:
        return latest
    with_name = {"name": shown(its_session.name), "number": number}
    check_whole("solve", number, 1, 10**9, OptionError)
    if number > len(its_session.solves):
        message = _("Session {name} has no solve {number}. Its last is {last}.")
        raise OptionError(message.format(**with_name, last=len(its_session.solves)))
    solve = its_session.solves[number - 1]
    if not solve.moves:
        cause = _("Solve {number} of session {name} has no moves recorded.").format(**with_name)
        raise ParseError(sentences(cause, _UNRECORDED))
    if not solve.can_be_reviewed:
        message = _("Solve {number} of session {name} is not of a 3x3x3.")
        raise ParseError(message.format(**with_name))
    return solve
