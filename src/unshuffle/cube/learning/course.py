"""Lessons, cases to practise on, and the next step for any cube."""

import random
from dataclasses import dataclass
from functools import cache

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.methods.beginner import METHOD
from unshuffle.cube.model.colours import COMPETITION_SCHEME, read_scheme
from unshuffle.cube.model.geometry import FACES, THREE
from unshuffle.cube.scrambling import random_cube
from unshuffle.cube.solving import solve
from unshuffle.cube.state import Cube
from unshuffle.limits import Cancel, OnProgress
from unshuffle.messages import PlainFields, _, message_in, sentences
from unshuffle.options import check_choice, check_flag, check_seed
from unshuffle.solution import Record
from unshuffle.tracker import Tracker
from unshuffle.twisty.colours import ANY, read_colour
from unshuffle.twisty.permutations import permute
from unshuffle.twisty.schemes import homes
from unshuffle.twisty.stages import runner
from unshuffle.twisty.stages.rules import AppliedRule, Rule, RuleSpec
from unshuffle.twisty.stages.steps import RuleStage, Step, Wording

SPECS = {spec.rule_set.key: spec for spec in METHOD.stages if isinstance(spec, RuleSpec)}
"""The last stage of each lesson, in order."""
BASICS = sentences(
    _("A cube is solved layer by layer, not side by side."),
    _("An edge has two colours, and a corner has three."),
    _("The centres never move, so they show where each piece belongs."),
)
HOW_TO_USE = sentences(
    _("Take the first rule that fits, and stay with one piece until it is in its place."),
    _("A turn is a quarter turn."),
)
_DOWN, _FRONT = FACES.index("D"), FACES.index("F")


@dataclass(frozen=True)
class Lesson(PlainFields):
    """One stage as it is taught. `goal` is the cube after it, with `*` for what doesn't matter.

    Each of `rules` is worded for any piece, and its `pattern` is an example.
    """

    key: str
    name: str
    aim: str
    idea: str
    goal: str
    rules: tuple[Step, ...]

    def to_dict(self) -> Record:
        """The lesson as `--json` prints it."""
        return vars(self) | {"rules": [rule.to_dict() for rule in self.rules]}


@dataclass(frozen=True)
class Hint(PlainFields):
    """The key of the `lesson` that a cube is at, the name of its `stage`, and the next `step`."""

    lesson: str
    stage: str
    step: Step

    def to_dict(self) -> Record:
        """The hint as `--json` prints it."""
        return vars(self) | {"step": self.step.to_dict()}


def lessons(
    *, bottom: str = "white", scheme: str | None = None, left_handed: bool = False
) -> tuple[Lesson, ...]:
    """The seven lessons, in the colours of a cube with this `scheme`, held any way."""
    check_flag("left_handed", left_handed)
    held = held_scheme(scheme, bottom)
    solved, mirror = THREE.solved(held), THREE.reflection() if left_handed else None
    seen = Cube(permute(solved, mirror)).scheme if mirror else held
    wording, examples = Wording(METHOD, mirror), _examples()

    def lesson(spec: RuleSpec) -> Lesson:
        rule_set = spec.rule_set
        matter = spec.kept.union(*rule_set.pieces)
        return Lesson(
            rule_set.key,
            rule_set.name,
            wording.filled(rule_set.aim, seen),
            wording.filled(rule_set.idea, seen),
            "".join(colour if at in matter else ANY for at, colour in enumerate(solved)),
            tuple(
                wording.step(spec, examples[rule]._replace(scheme=seen), None)
                for rule in rule_set.rules
            ),
        )

    return tuple(map(lesson, SPECS.values()))


def held_scheme(scheme: str | None, bottom: str = "white") -> str:
    """`scheme` with `bottom` down, and with green or else red in front."""
    down = read_colour(bottom)
    holds = THREE.holds(COMPETITION_SCHEME if scheme is None else read_scheme(scheme))
    return max(holds, key=lambda hold: (hold[_DOWN] == down, *map(hold[_FRONT].__eq__, "GR")))


@cache
def _examples() -> dict[Rule, AppliedRule]:
    """A use of each rule on some cube. A stuck piece is in its own place, which is plainest."""
    chance = random.Random(0)
    examples: dict[Rule, AppliedRule] = {}
    while len(examples) < sum(len(spec.rule_set.rules) for spec in SPECS.values()):
        start = homes(THREE, random_cube(chance).colours, COMPETITION_SCHEME)
        found = start and runner.run(METHOD, start, COMPETITION_SCHEME, "W", 1, Tracker())
        assert found, "A random cube is legal, and there is no time limit."
        for each in (applied for stage in found.stages for applied in stage.rules):
            rule = each.rule
            if any(rule.patterns) or each.homes[rule.stickers[0]] in rule.stickers:
                examples.setdefault(rule, each)
    return examples


def hint(
    cube: str | Cube,
    *,
    bottom: str = "white",
    left_handed: bool = False,
    scheme: str | None = None,
    form: str | None = None,
    order: str | None = None,
    size: int | None = None,
) -> Hint | None:
    """The stage that a cube is really at, and its next step. None if it is solved.

    The keywords and the errors are those of `solve`.
    """
    solution = solve(
        cube,
        method="beginner",
        bottom=bottom,
        left_handed=left_handed,
        scheme=scheme,
        form=form,
        order=order,
        size=size,
    )
    for stage in solution.stages:
        if isinstance(stage, RuleStage) and stage.steps:
            return Hint(stage.lesson, message_in(stage, "name"), stage.steps[0])
    return None


def stages_in(lesson: str, cube: Cube, bottom: str, left_handed: bool = False) -> list[RuleStage]:
    stages = solve(cube, method="beginner", bottom=bottom, left_handed=left_handed).stages
    return [each for each in stages if isinstance(each, RuleStage) and each.lesson == lesson]


def case_for(lesson: str, seed: int | None, scheme: str) -> Cube:
    """A cube that is at this lesson, with the lesson's own pieces mixed at random."""
    check_choice("lesson", lesson, SPECS)
    check_seed(seed)
    chance = random.SystemRandom() if seed is None else random.Random(f"{lesson} {seed}")
    stages: list[RuleStage] = []
    while not any(step.sequence for stage in stages for step in stage.steps):
        stages = stages_in(lesson, random_cube(chance), COMPETITION_SCHEME[_DOWN])
    # Undoing the lesson on a solved cube mixes the other pieces less, so the scramble is shorter.
    case = Cube().apply(Algorithm.parse(" ".join(each.moves for each in stages)).inverse())
    return Cube(case.facelets.translate(str.maketrans(FACES, scheme)))


def practice(
    lesson: str,
    seed: int | None = None,
    *,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> Algorithm:
    """A scramble for a lesson. Start with its stage finished, and the first colour underneath."""
    case = case_for(lesson, seed, COMPETITION_SCHEME)
    solution = solve(case, tables="small", progress=progress, cancel=cancel)
    return Algorithm.parse(solution.moves).inverse()
