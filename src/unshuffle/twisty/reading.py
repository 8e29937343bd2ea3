"""Reads a puzzle that is written as a scramble, as its stickers face by face, or as its net."""

import re
from typing import Literal

from unshuffle.errors import OptionError, ParseError
from unshuffle.messages import _, sentences
from unshuffle.options import check_choice, shown
from unshuffle.text import plain
from unshuffle.twisty import annotations, drawing
from unshuffle.twisty.colours import ANY, GREY, colours_of
from unshuffle.twisty.columns import COMMENT_AFTER_MOVES, check_one_column, move_count
from unshuffle.twisty.notation import PRIMES, Notation
from unshuffle.twisty.puzzle import Puzzle

Alphabet = Literal["colours", "faces"]

FORMS = ("moves", "facelets", "net")
SEPARATORS = r"""\s,;:/|+_\-\[\](){}"'\u2500-\u257f"""
MISCOUNT = 2
"""Text with this many letters too few or too many was still meant as stickers."""
FEWEST_IN_A_SCRAMBLE = 4
"""A line with this many moves can pass for a whole scramble of a small puzzle."""
FEWEST_IN_A_CELL, FEWEST_IN_A_BIG_CELL = 6, 20
"""The same for a part of a line, where a shorter run is as often a group of moves."""

_STICKER = re.compile(f"[^{SEPARATORS}]")
_DIGIT_OR_PRIME = re.compile(rf"[\d{PRIMES}]")
ROW_ENDS = (r"[\r\n]", r"""["']""", r"[\])]", r"[/;|]", ",", r"\s")
"""What may end the rows of a net that is written as a list."""


def read(
    notation: Notation,
    text: str,
    scheme: str,
    form: str | None = None,
    order: str | None = None,
) -> str:
    """The colour of each sticker. `scheme` paints text that has no colours of its own."""
    puzzle, bare = notation.puzzle, annotations.bare(text)
    if form is not None:
        check_choice("form", form, FORMS)
    if re.match(r"\s*https?://", text):
        raise ParseError(_("Only the app reads a link to a {puzzle}.", puzzle=puzzle.noun))
    faces = read_order(puzzle, order)
    form = form or _form_of(notation, text, bare)
    if form == "moves":
        return notation.algorithm(notation.read(text, bare)).applied_to(puzzle.solved(scheme))
    alphabet = alphabet_of(puzzle, bare)
    if not alphabet:
        check_one_meaning(puzzle, bare, scheme)
    rows = drawing.net_rows(puzzle) if form == "net" else None
    colours = read_stickers(puzzle, text, bare, None if alphabet == "colours" else scheme, rows)
    return colours if rows else from_order(puzzle, colours, faces)


def _form_of(notation: Notation, text: str, bare: str) -> str:
    puzzle, bare = notation.puzzle, annotations.unquoted(bare)
    symbols = symbols_in(bare)
    if not any(each.isalpha() or each == ANY for each in symbols):
        raise ParseError(
            _(
                "There is no puzzle here. Give a scramble, {count:,} stickers or a net.",
                count=len(puzzle.stickers),
            )
        )
    if not _DIGIT_OR_PRIME.search(bare) and _are_stickers(notation, symbols):
        return form_of_stickers(puzzle, bare)
    _check_one_scramble(puzzle, text, bare)
    return "moves"


def form_of_stickers(puzzle: Puzzle, bare: str) -> str:
    lines = net_lines(annotations.unquoted(bare))
    return "net" if lines and lines == len(drawing.net_rows(puzzle)) else "facelets"


def is_net_of(puzzle: Puzzle, bare: str) -> bool:
    """Whether lines of text have just the widths of the puzzle's net."""
    widths = [len(symbols) for line in bare.splitlines() if (symbols := symbols_in(line))]
    return widths == list(map(len, drawing.net_rows(puzzle)))


def _are_stickers(notation: Notation, symbols: str) -> bool:
    """For text with no digit or prime, whose letters may also be moves."""
    puzzle, count = notation.puzzle, len(symbols)
    painted = set(colours_of(puzzle) + puzzle.letters + ANY + GREY)
    letters = set(re.sub(r"(?<=[A-Z])w", "", symbols))
    is_long = 2 * count > len(puzzle.stickers)
    if any(each.upper() in painted - {GREY} and each not in notation.letters for each in letters):
        return is_long or (count >= puzzle.per_face and set(symbols.upper()) <= painted)
    if not is_long or set(symbols.upper()) - {GREY} != set(puzzle.letters):
        return False
    # Every face is a move, as on a cube. But no scramble makes one turn twice running.
    return abs(count - len(puzzle.stickers)) <= MISCOUNT or bool(re.search(r"(.)\1", symbols))


def _check_one_scramble(puzzle: Puzzle, text: str, bare: str) -> None:
    lines = [line for line in bare.splitlines() if line.strip()]
    if len(lines) > 1 and re.search(COMMENT_AFTER_MOVES, text):
        return
    is_small = len(puzzle.cuts) <= 2  # the long scrambles of big cubes are printed on several lines
    are_whole = (len(line.split()) >= FEWEST_IN_A_SCRAMBLE for line in lines)
    if is_small and len(lines) > 1 and all(are_whole):
        raise ParseError(
            sentences(
                _("These look like {count:,} scrambles, one a line.", count=len(lines)),
                use_batch(puzzle),
                _("If they are one scramble, put it on one line."),
            )
        )
    fewest = FEWEST_IN_A_CELL if is_small else FEWEST_IN_A_BIG_CELL
    check_one_column(text, bare, lambda cell: move_count(cell) >= fewest, use_batch(puzzle))


def use_batch(puzzle: Puzzle) -> str:
    return _("Give them to {command} solve --batch.", command=puzzle.family)


def symbols_in(part: str) -> str:
    return "".join(_STICKER.findall(part))


def net_lines(part: str) -> int:
    """How many rows text has if they make the shape of a net, and otherwise 0.

    A net's first row and last are not both its longest, as they are when faces are listed.
    """
    for end in ROW_ENDS:
        widths = [len(symbols) for row in re.split(end, part) if (symbols := symbols_in(row))]
        if len(widths) >= 5 and 2 * min(widths[0], widths[-1]) <= max(widths):
            return len(widths)
    return 0


def alphabet_of(puzzle: Puzzle, symbols: str) -> Alphabet | None:
    """Some letters are both faces and colours, so the other letters decide, if there are any."""
    symbols, colours, faces = symbols.upper(), set(puzzle.scheme), set(puzzle.letters)
    as_colours, as_faces = (
        sum(map(symbols.count, each)) for each in (colours - faces, faces - colours)
    )
    return "colours" if as_colours > as_faces else "faces" if as_faces else None


def check_one_meaning(puzzle: Puzzle, bare: str, scheme: str) -> None:
    """Refuses text whose letters are all both faces and colours, if `scheme` makes those differ."""
    painted = zip(puzzle.letters, scheme, strict=True)
    if any(face in bare.upper() and colour != face for face, colour in painted):
        both = (
            _("R and B could be the colours red and blue, or the right and back faces.")
            if "B" in puzzle.letters
            else _("R could be the colour red, or the right face.")
        )
        raise ParseError(
            sentences(both, _("Fill in a sticker of another letter, such as a centre."))
        )


def read_order(puzzle: Puzzle, text: str | None) -> str:
    if text is None:
        return puzzle.letters
    order = symbols_in(plain(text)).upper()
    if sorted(order) != sorted(puzzle.letters):
        raise OptionError(
            _(
                "An order is the faces {faces}, each once, not {given}.",
                faces=puzzle.letters,
                given=shown(text),
            )
        )
    return order


def from_order(puzzle: Puzzle, symbols: str, order: str) -> str:
    """Facelets whose faces come in `order`, with their faces in the usual order."""
    if order == puzzle.letters:
        return symbols
    starts = (puzzle.per_face * order.index(face) for face in puzzle.letters)
    return "".join(symbols[start : start + puzzle.per_face] for start in starts)


def from_net(symbols: str, rows: list[list[int]]) -> str:
    """The facelets of a net that is given row by row."""
    stickers = (sticker for row in rows for sticker in row)
    return "".join(symbol for at, symbol in sorted(zip(stickers, symbols, strict=True)))


def read_stickers(
    puzzle: Puzzle, text: str, part: str, scheme: str | None, rows: list[list[int]] | None = None
) -> str:
    """The colours in `part`, which is `text` with all else blanked or cut off.

    Face letters are painted in `scheme`; without one the letters must be colours. `rows` are the
    stickers of a net, and None for facelets.
    """
    known = puzzle.letters if scheme else colours_of(puzzle)
    if wrong := re.search(f"[^{SEPARATORS}{known}{known.lower()}{ANY}{GREY}]", part):
        letter = repr(text[wrong.start()])
        cause = (
            _("{letter} is not one of the faces {faces}.", letter=letter, faces=known)
            if scheme
            else _("{letter} is not one of the colours {colours}.", letter=letter, colours=known)
        )
        raise ParseError.at(text, wrong.start(), cause)
    if rows:
        _check_rows(text, part, rows)
    symbols, count = symbols_in(part).upper(), len(puzzle.stickers)
    if symbols.find(GREY) == count == len(symbols) - 1:
        symbols = symbols[:-1]  # a full stop
    if len(symbols) != count:
        may_be_moves = bool(scheme and not rows)
        raise ParseError(_miscount(puzzle, len(symbols), part, may_be_moves=may_be_moves))
    if rows:
        symbols = from_net(symbols, rows)
    return symbols.translate(str.maketrans(puzzle.letters, scheme)) if scheme else symbols


def _miscount(puzzle: Puzzle, count: int, part: str, *, may_be_moves: bool) -> str:
    needed = len(puzzle.stickers)
    widths = [len(symbols) for line in part.splitlines() if (symbols := symbols_in(line))]
    if count > needed and 2 * widths.count(needed) > len(widths):
        listed = _(
            "These are {count:,} {puzzles}, one a line.", count=len(widths), puzzles=puzzle.plural
        )
        return sentences(listed, use_batch(puzzle))
    return sentences(
        _(
            "A {puzzle} has {needed:,} stickers, and this has {count:,}.",
            puzzle=puzzle.noun,
            needed=needed,
            count=count,
        ),
        _("If they are moves, say --from moves.") if may_be_moves else None,
    )


def _check_rows(text: str, part: str, rows: list[list[int]]) -> None:
    lines = [line for line in re.finditer(r"\S.*", part) if symbols_in(line[0])]
    for line, row in zip(lines, rows, strict=True) if len(lines) == len(rows) else ():
        if (count := len(symbols_in(line[0]))) != len(row):
            cause = _(
                "This row of the net has {count} stickers, and needs {needed}.",
                count=count,
                needed=len(row),
            )
            raise ParseError.at(text, line.start(), cause)
