"""Whether a cube can exist; and if not, why not and how to mend it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from unshuffle.cube.formats.reading import Reading
from unshuffle.cube.misreadings import Layout, Misreading, is_legal_in, other_layout, turned_faces
from unshuffle.cube.model.colours import read_scheme
from unshuffle.cube.model.pieces import Pieces, is_legal, pieces_of
from unshuffle.cube.state import Cube, as_reading
from unshuffle.errors import Problem, UnsolvableError
from unshuffle.messages import _, message_in, sentences
from unshuffle.twisty import verdict as twisty
from unshuffle.twisty.corrections import corrections_of, repaintings, twists
from unshuffle.twisty.words import THE_GOAL

MOST_SUSPECTS = 24
"""On a big cube, corrections are looked for among the stickers at fault, if they are this few."""
LARGEST_COPIED = 11
"""Up to this size, a face is tried turned round. It is slow on the cubes that no one copies."""


@dataclass(frozen=True)
class Verdict(twisty.Verdict[Cube]):
    """What `check` found. It is true when the cube is valid."""

    @property
    def _advice(self) -> str:
        """How to mend a real cube that was put together wrongly, or "" if this isn't one."""
        from unshuffle.cube.model import big, rules

        small = Cube(big.skeleton(self.cube.colours)[1])
        if small.size == 3:
            return sentences(*rules.repairs_of(small.colours))
        return twisty.advice_in(twisty.Verdict(small, _verdict_on(small, None).problems))


class IllegalCubeError(twisty.IllegalStateError):
    """The cube to solve can't exist. `verdict` has the corrections."""


def check(
    cube: str | Cube,
    *,
    scheme: str | None = None,
    form: str | None = None,
    order: str | None = None,
    size: int | None = None,
) -> Verdict:
    """Gives every reason why a cube can't exist, and the likeliest corrections.

    Any colour scheme passes, unless `scheme` demands one. The cube may be held any way.
    """
    scheme = None if scheme is None else read_scheme(scheme)
    found = as_reading(cube, scheme, form, order, size)
    return _with_layout(_verdict_on(Cube(found.start), scheme), _layout_of(found))


def check_layout(text: str, scheme: str | None = None) -> Verdict | None:
    """The verdict on pasted facelets, if their likeliest fault is to be in another layout.

    Its first correction reads them so. `scheme` only paints text that has no colours.
    """
    found = as_reading(text, scheme, None, None)
    if layout := _layout_of(found):
        verdict = _with_layout(_verdict_on(Cube(found.start), None), layout)
        return verdict if verdict.corrections[0] == layout.correction else None
    return None


def _verdict_on(cube: Cube, scheme: str | None) -> Verdict:
    # The rules are imported here, so that solving a legal cube starts without them.
    from unshuffle.cube.model import rules
    from unshuffle.twisty.checking import verdict_on

    if cube.size != 3:
        found = verdict_on(cube, scheme) if cube.size == 2 else _of_big_cube(cube, scheme)
        return Verdict(cube, found.problems, found.corrections)
    problems = rules.problems_of(cube.colours, scheme)
    if not problems:
        return Verdict(cube)
    tiers = (repaintings(cube, 1), repaintings(cube, 2))
    is_mended = partial(is_legal_in, scheme=scheme)
    corrections = corrections_of(cube, is_mended, tiers)
    turned = [] if is_legal(cube.colours) else turned_faces(cube, is_mended, most=2)
    return _with_turned_faces(Verdict(cube, problems, corrections), turned)


def _of_big_cube(cube: Cube, scheme: str | None) -> Verdict:
    from unshuffle.cube.model.big import problems_of

    def is_mended(colours: str) -> bool:
        return not problems_of(colours, scheme)

    problems = problems_of(cube.colours, scheme)
    suspects = sorted({sticker for problem in problems for sticker in problem.stickers})
    tiers = (repaintings(cube, 1, suspects), repaintings(cube, 2, suspects), twists(cube))
    corrections = corrections_of(
        cube, is_mended, tiers if 0 < len(suspects) <= MOST_SUSPECTS else ()
    )
    may_be_turned = suspects and not corrections and cube.size <= LARGEST_COPIED
    turned = turned_faces(cube, is_mended, most=1) if may_be_turned else []
    return _with_turned_faces(Verdict(cube, problems, corrections), turned)


def _with_turned_faces(verdict: Verdict, turned: list[Misreading]) -> Verdict:
    # If nothing else mends it, its faults in the pieces would only mislead.
    problems = (turned[0].problem,) if turned and not verdict.corrections else verdict.problems
    corrections = verdict.corrections + tuple(each.correction for each in turned)
    return Verdict(verdict.cube, problems, corrections)


def _layout_of(found: Reading) -> Layout | None:
    return other_layout(found.start, found.order) if found.order else None


def _with_layout(verdict: Verdict, layout: Layout | None) -> Verdict:
    """Adds that the text may have another layout. Where a slip explains it too, both are named."""
    if layout is None:
        return verdict
    problems, corrections = (layout.problem,), (layout.correction,)
    if not verdict.corrections:
        return Verdict(verdict.cube, problems, corrections)
    if layout.is_usual:
        return Verdict(verdict.cube, problems + verdict.problems, corrections + verdict.corrections)
    return Verdict(verdict.cube, verdict.problems + problems, verdict.corrections + corrections)


@contextmanager
def with_misreadings(start: Reading, goal: Reading | None) -> Iterator[None]:
    """Adds to an UnsolvableError that the start or the goal may be written in another layout."""
    try:
        yield
    except UnsolvableError as error:
        if (cube := Cube(start.start)).size != 3:
            if isinstance(error, twisty.IllegalStateError):
                raise IllegalCubeError(check(cube)) from None
            raise
        if layout := _layout_of(start):
            verdict = _with_layout(_verdict_on(Cube(start.start), None), layout)
            raise IllegalCubeError(verdict) from None
        is_start_sound = cube.is_partial or is_legal(start.start)
        if not (goal and is_start_sound and (layout := _layout_of(goal))):
            raise
        raise UnsolvableError(_problems_of_goal(start, goal, layout)) from error


def _problems_of_goal(start: Reading, goal: Reading, layout: Layout) -> Iterator[Problem]:
    for problem in _with_layout(_verdict_on(Cube(goal.start), None), layout).problems:
        message = message_in(problem)
        # --from is for the start alone, and --order would reorder the start's facelets too.
        if problem == layout.problem and (start.order or not layout.order):
            advice = _("Write them face by face, in the order {order}.", order=goal.order)
            message = sentences(layout.statement, advice)
        yield in_the_goal(Problem(message, problem.stickers))


def in_the_goal(problem: Problem) -> Problem:
    return Problem(sentences(_("In {part}:", part=THE_GOAL), message_in(problem)), problem.stickers)


def require_legal(cube: Cube) -> None:
    if cube.size == 3:
        legal_pieces(cube)
    elif not (verdict := check(cube)):
        raise IllegalCubeError(verdict)


def legal_pieces(cube: Cube) -> Pieces:
    """The pieces of a cube, or IllegalCubeError."""
    pieces = pieces_of(cube.colours)
    if pieces is None or not pieces.is_legal:
        raise IllegalCubeError(check(cube))
    return pieces
