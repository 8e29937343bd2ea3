"""The beginner's method: layer by layer, by rules that a person applies by looking.

The sequences are chosen so that no layer turns twice running: none ends with U, and none starts
with the layer that the stage before ends on. That is why three start with U, and are held by
turning the whole cube. Only where the bottom corners are skipped can F follow the cross's F2.

A 2x2x2 is a 3x3x3's corners, so it takes the rules that have corners in them.
"""

from collections.abc import Iterator
from itertools import product

from unshuffle.cube.methods.parts import ANY_FACE_DOWN, ANY_HOLD
from unshuffle.cube.model.goals import TOP_CORNERS, TOP_EDGES, pieces
from unshuffle.cube.model.notation import NOTATION
from unshuffle.messages import _, sentences
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.puzzle import Piece
from unshuffle.twisty.stages.rules import Rule, RuleSet, RuleSpec
from unshuffle.twisty.stages.specs import AS_HELD, Method

PHRASES = {
    "U": _("top to the left"),
    "U'": _("top to the right"),
    "U2": _("top twice"),
    "R": _("right side up"),
    "R'": _("right side down"),
    "R2": _("right side twice"),
    "L": _("left side down"),
    "L'": _("left side up"),
    "L2": _("left side twice"),
    "F": _("front clockwise"),
    "F'": _("front anticlockwise"),
    "F2": _("front twice"),
    "B2": _("back twice"),
    "x": _("a quarter turn away from you"),
    "x'": _("a quarter turn toward you"),
    "y": _("a quarter turn to the left"),
    "y'": _("a quarter turn to the right"),
    "y2": _("two quarter turns to the left"),
    "z": _("a quarter turn clockwise"),
    "z'": _("a quarter turn anticlockwise"),
    "z2": _("two quarter turns clockwise"),
}
PIECE_STAGES = {
    "cross": _("Cross edge {number}"),
    "bottom-corners": _("Bottom corner {number}"),
    "middle-edges": _("Middle edge {number}"),
}

LIFT, LIFT_MOVES = _("{right} lift"), "R U R'"
AT_FRONT_RIGHT = _("Hold it at the front {right}.")
ANY_SIDE = _("Hold any side toward you.")
NOW_ON_TOP = _("It is now in the top layer.")
FACING_UP = _("Find {piece} in the top layer, with {D} facing up.")
LAYERS_BREAK = _("The finished layers will look broken midway. Keep going: they come back.")


def method_for(notation: Notation) -> Method:
    if notation.puzzle.piece("D"):
        down = _("Turn the whole cube {way}, so that the {D} centre is underneath.")
        around = _("Turn the whole cube {way}, so that the {F} centre faces you.")
    else:
        down = _("Turn the whole cube {way}, so that {piece} has {D} underneath.")
        around = _("Turn the whole cube {way}.")
    stages = tuple(_stages(notation))
    return Method(notation, stages, bottom="W", phrases=PHRASES, rotation_notes=(down, around))


def _stages(notation: Notation) -> Iterator[RuleSpec]:
    kept = pieces("U R F D L B", notation.puzzle)
    # With no centres, the first corner says where every colour belongs.
    offsets = AS_HELD if kept else ANY_HOLD
    every = (
        _cross,
        _bottom_corners,
        _middle_edges,
        _top_cross,
        _top_face,
        _top_corners,
        _top_edges,
    )
    for make in every if kept else (_bottom_corners, _top_face, _top_corners):
        rule_set = make(notation)
        for count in (1, 2, 3, 4) if rule_set.any_piece else (4,):
            name = PIECE_STAGES.get(rule_set.key, rule_set.name).format(number=count)
            yield RuleSpec(name, rule_set, count, kept, ANY_FACE_DOWN, offsets)
        kept = kept.union(*rule_set.pieces)


def _placing(notation: Notation, names: str) -> tuple[Piece, ...]:
    return tuple(map(notation.puzzle.piece, names.split()))


def _orienting(notation: Notation, names: str) -> tuple[Piece, ...]:
    return tuple(piece[:1] for piece in _placing(notation, names))


def _cross(notation: Notation) -> RuleSet:
    above_its_centre = _(
        "Face the centre of its other colour, and turn the top until the edge is at the front."
    )
    now_in_the_middle = _("It is now in the middle layer.")
    facing_up = Rule(
        look=FACING_UP,
        hold=above_its_centre,
        moves=notation.parse("F2"),
        see=_("It is now on the bottom, and matches the front centre."),
        places="UF",
        patterns=("UF=DF",),
        turns_top=True,
    )
    in_the_middle = Rule(
        look=_("Find {piece} in the middle layer, on the {right} when {D} faces you."),
        hold=_("Hold it at the front {right}, with {D} facing you."),
        name=LIFT,
        moves=notation.parse(LIFT_MOVES),
        see=_("It is now in the top layer, with {D} facing up."),
        places="FR",
        patterns=("FR=D",),
    )
    facing_sideways = Rule(
        look=_("Find {piece} in the top layer, with {D} facing sideways."),
        hold=above_its_centre,
        moves=notation.parse("F"),
        see=now_in_the_middle,
        places="UF",
        patterns=("UF=FD",),
        turns_top=True,
    )
    stuck = Rule(
        look=_("Find {piece} stuck in the bottom layer, flipped or in the wrong place."),
        hold=_("Hold it at the front."),
        moves=notation.parse("F'"),
        see=now_in_the_middle,
        places="DF",
    )
    return RuleSet(
        key="cross",
        name=_("Cross"),
        aim=_("Make {a_D} cross on the bottom, with each edge matching the centre beside it."),
        idea=_(
            "Keep the {D} centre underneath. Get each {D} edge to the top with {D} facing up,"
            " then bring it down past the centre of its other colour."
        ),
        warning=_("A finished edge will leave the bottom midway. Keep going: it comes back."),
        pieces=_placing(notation, "DF DR DB DL"),
        rules=(facing_up, in_the_middle, in_the_middle.mirrored(notation), facing_sideways, stuck),
        any_piece=_("{a_D} edge"),
    )


def _bottom_corners(notation: Notation) -> RuleSet:
    if notation.puzzle.piece("D"):
        aim = _("Finish the bottom layer with its four {D} corners.")
        its_place = _("Its place is between the centres of its colours.")
    else:
        aim = _("Start from any {D} corner, with {D} underneath, and put the others beside it.")
        its_place = _("Its place is beside a finished corner that has two of its colours.")
    lift = notation.parse(LIFT_MOVES)
    facing_sideways = Rule(
        look=_("Find {piece} in the top layer, with {D} on the {right} as it points at you."),
        hold=sentences(
            its_place,
            _("Hold that at the front {right}, and turn the top until the corner is above it."),
        ),
        name=LIFT,
        moves=lift,
        see=_("It is now in its place, with {D} underneath."),
        places="URF",
        patterns=("URF=RDF",),
        turns_top=True,
    )
    facing_up = Rule(
        look=FACING_UP,
        hold=sentences(
            its_place,
            _(
                "Hold that at the front {right},"
                " and turn the top until the corner is at the back {left}."
            ),
        ),
        name=LIFT,
        moves=lift,
        see=_("It is now above its place, with {D} facing sideways."),
        places="ULB",
        patterns=("ULB=DFR",),
        turns_top=True,
    )
    stuck = Rule(
        look=_("Find {piece} stuck in the bottom layer, twisted or in the wrong place."),
        hold=AT_FRONT_RIGHT,
        name=LIFT,
        moves=lift,
        see=NOW_ON_TOP,
        places="DFR",
    )
    return RuleSet(
        key="bottom-corners",
        name=_("Bottom corners"),
        aim=aim,
        idea=_(
            "A lift raises a corner's place to the top, slides the corner in, and lowers it again."
            " Use the lift on the side that {D} faces."
        ),
        warning=_("The bottom will look broken midway. Keep going: it comes back."),
        pieces=_placing(notation, "DFR DRB DBL DLF"),
        rules=(facing_sideways, facing_sideways.mirrored(notation), facing_up, stuck),
        any_piece=_("{a_D} corner"),
    )


def _middle_edges(notation: Notation) -> RuleSet:
    name, moves = _("{right} insert"), notation.parse(f"F' U' F U {LIFT_MOVES}")
    on_top = Rule(
        look=_(
            "Find {piece} in the top layer. When you face the centre of its top colour,"
            " its other colour's centre is on the {right}."
        ),
        hold=_(
            "Face the centre of its top colour, and turn the top until the edge is at the back."
        ),
        name=name,
        moves=moves,
        see=_("It is now in the middle layer, between its two centres."),
        places="UB",
        patterns=("UB=FR",),
        turns_top=True,
    )
    stuck = Rule(
        look=_("Find {piece} stuck in the middle layer, flipped or in the wrong place."),
        hold=AT_FRONT_RIGHT,
        name=name,
        moves=moves,
        see=NOW_ON_TOP,
        places="FR",
    )
    return RuleSet(
        key="middle-edges",
        name=_("Middle edges"),
        aim=_("Finish the middle layer with the four edges that have no {U}."),
        idea=_(
            "An insert takes a bottom corner out, and joins the edge to it."
            " It ends with a lift, which puts both in."
        ),
        warning=_("The bottom layer will look broken midway. Keep going: it comes back."),
        pieces=_placing(notation, "FR BR BL FL"),
        rules=(on_top, on_top.mirrored(notation), stuck),
        any_piece=_("a non-{U} edge"),
    )


def _top_cross(notation: Notation) -> RuleSet:
    def flipping(look: str, hold: str, see: str, up: str) -> Rule:
        edges = (f"{edge}={'U' if edge in up else 'u'}" for edge in TOP_EDGES.split())
        moves = notation.parse("U R' F' U' F U R")
        return Rule(look, hold, moves, see, up or "U", _("edge flip"), (" ".join(edges),))

    line = flipping(
        look=_("Two edges have {U} on top, in a line."),
        hold=_("Hold the line from side to side."),
        see=_("The top now has {a_U} cross."),
        up="UL UR",
    )
    hook = flipping(
        look=_("Two edges have {U} on top, in a hook."),
        hold=_("Hold them at the front and the {left}."),
        see=_("They now make a line."),
        up="UF UL",
    )
    dot = flipping(
        look=_("No edge has {U} on top."),
        hold=ANY_SIDE,
        see=_("Two edges now make a hook."),
        up="",
    )
    return RuleSet(
        key="top-cross",
        name=_("Top cross"),
        aim=_("Make {a_U} cross on top. Its sides don't have to match yet."),
        idea=_(
            "Look only at the edges. One sequence makes a dot into a hook, a hook into a line,"
            " and a line into the cross."
        ),
        warning=LAYERS_BREAK,
        pieces=_orienting(notation, TOP_EDGES),
        rules=(line, hook, dot),
    )


def _top_face(notation: Notation) -> RuleSet:
    def twisting(look: str, hold: str, see: str, front_right: str, others_up: int) -> Rule:
        patterns = tuple(
            f"{front_right}=U UBR={one} ULB={two} UFL={three}"
            for one, two, three in product("Uu", repeat=3)
            if (one + two + three).count("U") == others_up
        )
        moves = notation.parse(f"U {LIFT_MOVES} U R U2 R'")
        return Rule(look, hold, moves, see, "URF", _("corner twist"), patterns)

    now_one = _("One corner now has {U} on top.")
    one = twisting(
        look=_("One corner has {U} on top."),
        hold=_("Hold that corner at the front {right}."),
        see=_("The top is now all {U}, or again has one {U} corner."),
        front_right="URF",
        others_up=0,
    )
    two = twisting(
        look=_("Two corners have {U} on top."),
        hold=_("Hold the cube so that the front {right} corner has {U} facing {right}."),
        see=now_one,
        front_right="RUF",
        others_up=2,
    )
    none = twisting(
        look=_("No corner has {U} on top."),
        hold=_("Hold the cube so that the front {right} corner has {U} facing you."),
        see=now_one,
        front_right="FUR",
        others_up=0,
    )
    return RuleSet(
        key="top-face",
        name=_("Top face"),
        aim=_("Twist the top corners until the whole top face is {U}."),
        idea=_(
            "Count the corners with {U} on top: that says how to hold the cube."
            " You need the sequence three times at most."
        ),
        warning=LAYERS_BREAK,
        pieces=_orienting(notation, TOP_CORNERS),
        rules=(one, two, none),
    )


def _top_corners(notation: Notation) -> RuleSet:
    name, moves = _("corner cycle"), notation.parse("U' R' F R' B2 R F' R' B2 R2")
    all_match = Rule(
        look=_("The two top corners match each other on every side."),
        hold=_("Turn the top until they match the layer below."),
        moves=notation.algorithm(),
        see=_("All four corners are now in their places."),
        places=TOP_CORNERS,
        patterns=("URF=URF UBR=UBR UFL=UFL",),
        turns_top=True,
    )
    one_matches = Rule(
        look=_("The two top corners match each other on just one side."),
        hold=_("Hold that side on the {right}."),
        name=name,
        moves=moves,
        see=_("They now match on every side."),
        places="URF UBR",
        patterns=_with_the_top_turned("URF=URF UBR=UBR UFL=ULB"),
    )
    none_matches = Rule(
        look=_("The two top corners match each other on no side."),
        hold=ANY_SIDE,
        name=name,
        moves=moves,
        see=_("They now match on one side."),
        places=TOP_CORNERS,
        patterns=_with_the_top_turned("URF=URF UBR=UFL UFL=UBR"),
    )
    return RuleSet(
        key="top-corners",
        name=_("Top corners"),
        aim=_("Move the {U} corners until each matches the sides below it."),
        idea=_("Look round the four sides for two top corners of one colour. Ignore the edges."),
        warning=LAYERS_BREAK,
        pieces=_placing(notation, TOP_CORNERS),
        rules=(all_match, one_matches, none_matches),
    )


def _with_the_top_turned(pattern: str) -> tuple[str, ...]:
    """The same order of the top's pieces, however that layer is turned against the rest."""

    def recoloured(sides: str) -> str:
        colours = str.maketrans("FRBL", sides)
        pairs = (each.split("=") for each in pattern.split())
        return " ".join(f"{place}={faces.translate(colours)}" for place, faces in pairs)

    return tuple(map(recoloured, ("FRBL", "RBLF", "BLFR", "LFRB")))


def _top_edges(notation: Notation) -> RuleSet:
    name, moves = _("{left} edge cycle"), notation.parse("F2 U L R' F2 L' R U F2")
    one_finished = Rule(
        look=_("One side is finished. With it at the back, the front edge belongs on the {left}."),
        hold=_("Hold the finished side at the back."),
        name=name,
        moves=moves,
        see=_("The cube is now solved."),
        places="UF",
        patterns=("BU=B FU=L",),
    )
    none_finished = Rule(
        look=_("None of the four sides is finished."),
        hold=ANY_SIDE,
        name=name,
        moves=moves,
        see=_("One side is now finished."),
        places=TOP_EDGES,
        patterns=("FU=f RU=r BU=b LU=l",),
    )
    return RuleSet(
        key="top-edges",
        name=_("Top edges"),
        aim=_("Move the {U} edges to their places."),
        idea=_(
            "An edge cycle moves three edges round, and leaves the back one."
            " Both of its top turns go the way that the front edge must go."
        ),
        warning=LAYERS_BREAK,
        pieces=_placing(notation, TOP_EDGES),
        rules=(one_finished, one_finished.mirrored(notation), none_finished),
    )


METHOD = method_for(NOTATION)
