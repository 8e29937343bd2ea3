"""The requests of the Learn page. Its modules are imported late, as most visits need none."""

from unshuffle.app import stages as packed
from unshuffle.app.plans import plan
from unshuffle.app.replies import Work, text
from unshuffle.cube import Cube
from unshuffle.messages import message_in
from unshuffle.solution import Record
from unshuffle.twisty.colours import ANY

PAD = ("y", "y'", "U", "U'", "L'", "L", "R", "R'", "F", "F'", "B2")
"""The moves that have a button."""


def lessons(scheme: str, left_handed: bool) -> Record:
    from unshuffle.app.steps import sticker_names, words_of
    from unshuffle.cube.learning import course, pictures

    every = course.lessons(scheme=scheme, left_handed=left_handed)
    solved = Cube.solved(course.held_scheme(scheme))
    names = sticker_names(solved)
    moves = {move for each in every for rule in each.rules for move in rule.sequence.split()}
    return {
        "basics": text(course.BASICS),
        "how_to_use": text(course.HOW_TO_USE),
        "solved": solved.colours,
        "pad": PAD,
        "signs": {move: pictures.sign(move) for move in sorted(moves.union(PAD))},
        "lessons": [
            {field: text(message_in(lesson, field)) for field in ("name", "aim", "idea")}
            | {
                "key": lesson.key,
                "picture": pictures.goal_view(lesson.key, lesson.goal),
                "is_underneath": lesson.key in pictures.UNDERNEATH,
                "is_from_above": lesson.key in pictures.FROM_ABOVE,
                "shown": [names[at] for at, colour in enumerate(lesson.goal) if colour != ANY],
                "rules": [
                    words_of(rule) | {"pictures": pictures.before_and_after(lesson.key, rule)}
                    for rule in lesson.rules
                ],
            }
            for lesson in every
        ],
    }


def example(lesson: str, seed: int, scheme: str, left_handed: bool) -> Record:
    """A `case` of the lesson, and the plan that solves it."""
    from unshuffle.cube.learning import course

    case = course.case_for(lesson, seed, course.held_scheme(scheme))
    stages = course.stages_in(lesson, case, "white", left_handed)
    moves = case.notation.parse(" ".join(stage.moves for stage in stages))
    return plan(case, moves, packed.pack(stages), by_rules=stages) | {"case": case.colours}


def setup(lesson: str, seed: int, scheme: str, work: Work) -> Record:
    """The plan that gives a real cube the same case as `example`."""
    from unshuffle.cube.learning import course

    solved = Cube.solved(course.held_scheme(scheme))
    return plan(solved, solved.notation.parse(str(course.practice(lesson, seed, **work))))


def hint(cube: str, left_handed: bool) -> Record:
    """`held` is the cube with white underneath. A solved one has no `lesson` and no `step`."""
    from unshuffle.app.steps import step_record
    from unshuffle.cube.learning import course

    start = Cube.parse(cube, form="facelets", size=3)
    if not (found := course.hint(start, left_handed=left_handed)):
        return {"held": cube, "lesson": None, "step": None}
    moves = found.step.moves.split()
    return {
        "held": start.apply(moves[0] if moves[0][0] in "xz" else "").colours,
        "lesson": found.lesson,
        "step": step_record(found.step, start) | {"moves": moves},
    }


def sheet(language: str, scheme: str, left_handed: bool) -> Record:
    from unshuffle.cube import learning

    return {"html": learning.sheet(language=language, scheme=scheme, left_handed=left_handed)}
