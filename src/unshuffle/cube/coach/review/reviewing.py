"""`cube.review`: reads a solve, splits it, and compares each stage with its alternatives."""

import os
from collections.abc import Iterator

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.coach.review import advice, notes, smart_cubes
from unshuffle.cube.coach.review.alternatives import Alternatives, Candidate
from unshuffle.cube.coach.review.progress import METHODS, SET_OF_STAGE, MethodName
from unshuffle.cube.coach.review.reading import Reconstruction, read
from unshuffle.cube.coach.review.results import Alternative, Review, ReviewedStage
from unshuffle.cube.coach.review.slips import slip_in
from unshuffle.cube.coach.review.smart_cubes import Timed
from unshuffle.cube.coach.review.splitting import SplitStage, split
from unshuffle.cube.coach.review.timing import Clock, StageTimes
from unshuffle.cube.methods import SETS_USED
from unshuffle.cube.methods.own_algorithms import read_algorithms
from unshuffle.cube.model.geometry import THREE
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.state import Cube
from unshuffle.files import text_of
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.messages import _, english, ngettext, sentences
from unshuffle.options import check_choice, check_flag
from unshuffle.tracker import Tracker
from unshuffle.twisty.schemes import homes

LONG_FIRST_STAGE = 10
MUCH_SHORTER = 3
"""Another pair is worth a mention if it takes this many fewer moves than the best for this one."""


def review(
    scramble: str | Cube | Algorithm,
    solution: str | Algorithm | None = None,
    *,
    method: MethodName | None = None,
    session: str | int | None = None,
    solve: int | None = None,
    tidy: bool = False,
    algs: str | os.PathLike[str] | None = None,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> Review:
    """Splits a CFOP or Roux solve into stages, names their cases, and finds better ways.

    With no `solution`, `scramble` has both: a reconstruction, a link, or the text of a csTimer
    export. Of an export it takes the latest solve that has moves, unless a `session` or the number
    of a `solve` is given. `method` is found from the solve unless it is given. `tidy` rewrites a
    smart cube's turns with half turns, slices and rotations. `algs` has the user's own algorithms,
    as for `solve`, which are suggested in place of the stock ones.
    """
    if method is not None:
        check_choice("method", method, METHODS)
    check_flag("tidy", tidy)
    limits = Limits(None, 1, progress, cancel)
    text = None if algs is None else text_of(algs)
    return Reviewer(read(scramble, solution, session, solve), method, tidy, limits, text).review()


class Reviewer:
    """Reviews a solve that has been read. `algs` is the text of the user's algorithms."""

    def __init__(
        self,
        reconstruction: Reconstruction,
        method: MethodName | None,
        tidy: bool,
        limits: Limits,
        algs: str | None = None,
    ) -> None:
        start = homes(THREE, reconstruction.start.colours, reconstruction.start.scheme)
        assert start, "The reader checks that the cube is legal."
        self._homes, self._tracker = start, Tracker(limits)
        self._split = split(start, reconstruction.moves, method)
        self._is_smart = smart_cubes.is_from_smart_cube(reconstruction.moves, reconstruction.times)
        self._is_tidied = tidy and self._is_smart
        self._timed = list(map(Timed, reconstruction.moves, reconstruction.times or ()))
        if self._is_tidied:
            self._timed = smart_cubes.tidied(self._split, self._timed)
            moves = NOTATION.algorithm(each.move for each in self._timed)
            reconstruction = reconstruction._replace(moves=moves)
            self._split = split(start, moves, self._split.viewpoint.method)
        self._reconstruction, self._viewpoint = reconstruction, self._split.viewpoint
        self._scheme = self._viewpoint.scheme(reconstruction.start.scheme)
        self._clock = Clock(self._timed) if self._timed else None
        sets = SETS_USED[self._viewpoint.method, "human"]
        self._algs = () if algs is None else read_algorithms(algs, sets)

    def review(self) -> Review:
        compared, first = [], 0
        for stage in self._split.stages:
            compared.append(self._compared(stage, first))
            first += len(stage.moves)
        is_begun = bool(self._split.stages[0].end)
        return Review(
            solves=self._split.solves,
            method=self._viewpoint.method,
            length=self._reconstruction.moves.length(),
            stages=tuple(each.stage for each in compared),
            advice=advice.changes(compared, self._clock),
            bottom=english(notes.colour_of("D", self._scheme)) if is_begun else None,
            scramble=self._reconstruction.scramble,
            note=sentences(self._reconstruction.note, *self._summary()),
            seconds=self._clock.seconds if self._clock else None,
        )

    def _summary(self) -> Iterator[str | None]:
        moves, first = self._reconstruction.moves, self._split.stages[0]
        length = ngettext("{count:,} move", "{count:,} moves", moves.length())
        if self._clock:
            length = _("{length} in {seconds:.2f} s", length=length, seconds=self._clock.seconds)
        if not first.end:
            summary = _("{length}, with no cross or first block.")
        elif self._viewpoint.method == "cfop":
            summary = _("CFOP with the cross on {colour}: {length}.")
        else:
            summary = _("Roux with {colour} under the blocks: {length}.")
        yield summary.format(length=length, colour=notes.colour_of("D", self._scheme))
        if not self._split.solves:
            yield _("These moves don't solve the cube.")
            yield slip_in(self._homes, moves)
        elif first.moves.length() > max(LONG_FIRST_STAGE, moves.length() / 2):
            yield _("The first stage takes most of the moves, so this may be another method.")
        if self._is_tidied:
            yield _("A smart cube records no rotations, so these are guessed.")

    def _compared(self, stage: SplitStage, first: int) -> advice.Comparison:
        """`first` moves of the solution come before the stage."""
        before = self._reconstruction.moves.moves[:first]
        inspection = all(move.is_rotation for move in before)
        alternatives = Alternatives(self._viewpoint, stage, inspection, self._algs, self._tracker)
        name, own = self._viewpoint.stages[stage.done].name, self._own(stage, first, alternatives)
        is_reached = stage.start.standing.level >= stage.done
        is_open = is_reached and bool(own.length or not stage.end)
        cases = notes.cases_in(self._viewpoint, stage) if is_open else []
        note, better = notes.note_on(self._viewpoint, stage, cases, self._scheme), []
        if is_open and stage.end:
            found = alternatives.to_the_same_goal(own.length)
            better = advice.better_than(own, found, knows_hands=not self._is_smart)
            note = sentences(note, self._easier_pair(stage, alternatives, [own, *better]))
        elif is_open:
            note = sentences(note, self._way_to_finish(stage, alternatives))
        last = first + len(stage.moves)
        reviewed = ReviewedStage(
            name,
            str(stage.moves),
            stage.moves.length(),
            cases[0] if cases else None,
            tuple(
                Alternative(str(each.moves), each.length, each.effort, each.note) for each in better
            ),
            bool(stage.end),
            alternatives.rated(stage.moves).effort,
            note,
            *(self._clock.between(first, last) if self._clock else StageTimes()),
        )
        return advice.Comparison(reviewed, own, better, len(cases) if name in SET_OF_STAGE else 1)

    def _own(self, stage: SplitStage, first: int, alternatives: Alternatives) -> Candidate:
        """The stage's moves as they are compared: U U is one move, as is a smart cube's slice."""
        if self._is_smart and not self._is_tidied:
            timed = self._timed[first : first + len(stage.moves)]
            moves = [each.move for each in smart_cubes.as_turned(timed)[0]]
        else:
            moves = list(stage.moves)
        joined = smart_cubes.with_half_turns([Timed(move, 0) for move in moves])
        return alternatives.rated(NOTATION.algorithm(each.move for each in joined))

    def _is_pair(self, stage: SplitStage) -> bool:
        return self._viewpoint.method == "cfop" and 1 <= stage.done <= 4

    def _easier_pair(
        self, stage: SplitStage, alternatives: Alternatives, known: list[Candidate]
    ) -> str | None:
        longest = min(each.length for each in known) - MUCH_SHORTER
        if not self._is_pair(stage) or stage.reaches > stage.done + 1 or longest < 1:
            return None
        others = [pair for pair in alternatives.to_other_pairs(longest) if pair[1].length]
        if not others:
            return None
        slot, way = min(others, key=lambda pair: pair[1].cost)
        pair = notes.pair_in(slot, self._scheme)
        return _("The {pair} pair was nearer: {moves}.", pair=pair, moves=str(way.moves))

    def _way_to_finish(self, stage: SplitStage, alternatives: Alternatives) -> str | None:
        if self._is_pair(stage):
            found = [way for _slot, way in alternatives.to_other_pairs()]
        else:
            found = alternatives.to_the_same_goal()
        way = min(found, key=lambda each: each.cost, default=None)
        if not (way and way.length):
            return None
        return _("From where it starts, {moves} does it.", moves=str(way.moves))
