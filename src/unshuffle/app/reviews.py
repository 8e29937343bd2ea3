"""The requests of the Review page. The coach is imported when first asked for."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from unshuffle.app import stages as packed
from unshuffle.app.replies import Work, text
from unshuffle.cube.model.geometry import THREE
from unshuffle.errors import OptionError, ParseError
from unshuffle.limits import Limits
from unshuffle.messages import _, message_in
from unshuffle.options import check_choice
from unshuffle.solution import Record, Stage
from unshuffle.twisty.schemes import homes

if TYPE_CHECKING:
    from unshuffle.cube.coach.review.progress import MethodName
    from unshuffle.cube.coach.review.reading import Reconstruction
    from unshuffle.cube.coach.review.results import ReviewedStage

MOST_LISTED = 500
"""The latest solves of each session."""


def read(scramble: str, solution: str, work: Work) -> Record:
    """Either field may hold all of a solve. An export's sessions come with it, to choose from."""
    from unshuffle.cube.coach.review import cstimer

    given = [each for each in (scramble, solution) if each.strip()] or [""]
    if len(given) == 2 or not cstimer.is_export(given[0]):
        attempt = _in_fields(scramble, solution)
        return {"scramble": attempt.scramble, "solution": attempt.solution, "sessions": []}
    sessions = cstimer.sessions_in(given[0])
    latest, labels = cstimer.chosen(sessions, None, None), cstimer.labels_of(sessions)
    listed = []
    for session in sessions:
        recorded = [solve for solve in session.solves if solve.can_be_reviewed]
        solves = [
            {
                "number": solve.number,
                "result": solve.result,
                "scramble": solve.scramble,
                "solution": solve.moves,
            }
            for at, solve in enumerate(reversed(recorded))
            if at < MOST_LISTED or solve is latest
        ]
        if solves:
            name = labels[session.key]
            listed.append({"name": name, "count": len(session.solves), "solves": solves})
    return {"scramble": latest.scramble, "solution": latest.moves, "sessions": listed}


def _in_fields(scramble: str, solution: str) -> "Reconstruction":
    """A field may have been left empty, or may still hold part of the solve before."""
    from unshuffle.cube.coach.review.reading import read
    from unshuffle.cube.formats.links import link_in

    if not solution.strip():
        return read(scramble)
    if not scramble.strip():
        if link_in(solution) or _solves(solution):
            return read(solution)
        raise ParseError(_("Give the scramble too, in the first box."))
    if _solves(scramble) and not _solves(scramble, solution):
        message = _(
            "The first box has a whole solve. Empty the second box to review that,"
            " or leave only a scramble in the first."
        )
        raise ParseError(message)
    return read(scramble, solution)


def _solves(scramble: str, solution: str | None = None) -> bool:
    from unshuffle.cube.coach.review.reading import read

    with suppress(ParseError):
        found = read(scramble, solution)
        return found.start.apply(found.moves).is_solved
    return False


def review(
    scramble: str, solution: str, method: str, work: Work, cfop_algs: str = "", roux_algs: str = ""
) -> Record:
    """`method` may be "auto". Each stage has the `cube` that it starts from, for `cube/replay`.

    The user's own algorithms for the solve's method are tried, unless they can't be used.
    """
    from unshuffle.cube.coach.review import progress, reading, reviewing

    check_choice("method", method, ("auto", *progress.METHODS))
    named = next((each for each in progress.METHODS if each == method), None)
    attempt = reading.read(scramble, solution)
    reviewer = partial(reviewing.Reviewer, attempt, named, True, Limits(threads=1, **work))
    algs = _for_its_method(attempt, named, {"cfop": cfop_algs, "roux": roux_algs})
    try:
        prepared = reviewer(algs)
    except OptionError:
        prepared = reviewer()
    found = prepared.review()
    cube, stages = attempt.start, []
    for stage in found.stages:
        stages.append(_stage(stage) | {"cube": cube.colours})
        cube = cube.apply(stage.moves)
    names = [stage.name for stage in found.stages]
    played = [
        Stage(message_in(stage, "name"), stage.moves, message_in(stage, "note"))
        for stage in found.stages
        if stage.finished or stage.moves
    ]
    return {
        "solves": found.solves,
        "method": found.method,
        "note": text(message_in(found, "note")),
        "moves": found.moves,
        "packed": packed.pack(played),
        "stages": stages,
        "advice": [
            {
                "message": text(message_in(change)),
                "stage": names.index(change.stage),
                "moves": change.moves,
            }
            for change in found.advice
        ],
    }


def _for_its_method(
    attempt: "Reconstruction", named: "MethodName | None", algs: dict[str, str]
) -> str | None:
    from unshuffle.cube.coach.review.splitting import split

    start = homes(THREE, attempt.start.colours, attempt.start.scheme)
    if not start or not any(algs.values()):
        return None
    return algs.get(split(start, attempt.moves, named).viewpoint.method) or None


def _stage(stage: "ReviewedStage") -> Record:
    return vars(stage) | {
        "name": text(message_in(stage, "name")),
        "note": text(message_in(stage, "note")),
        "better": [vars(way) | {"note": text(message_in(way, "note"))} for way in stage.better],
        "pauses": list(map(vars, stage.pauses)),
    }
