"""Reads a cube in whichever form it is written."""

from math import isqrt
from typing import NamedTuple

from unshuffle.cube.formats import blocks, facelets, links
from unshuffle.cube.formats.forms import check_big_slip, form_of
from unshuffle.cube.model.colours import COMPETITION_SCHEME, read_scheme, solved_colours
from unshuffle.cube.model.geometry import SIZE_WITH, SIZES, THREE, cube_of
from unshuffle.cube.model.notation import NOTATION, notation_of
from unshuffle.errors import OptionError, ParseError, within
from unshuffle.messages import _
from unshuffle.options import check_choice, check_whole
from unshuffle.twisty import annotations
from unshuffle.twisty import reading as twisty
from unshuffle.twisty.reading import FORMS, Alphabet


class Reading(NamedTuple):
    """The colours of a cube, and of the goal that a block file gave with it."""

    start: str
    goal: str | None = None
    alphabet: Alphabet | None = "colours"
    """What its stickers were written in. None for moves, and where only R and B appear."""
    order: str | None = None
    """For facelets, the order that their faces were taken to be in."""


def read(
    text: str,
    scheme: str | None = None,
    form: str | None = None,
    order: str | None = None,
    alphabet: Alphabet | None = None,
    size: int | None = None,
) -> Reading:
    """`scheme` paints text that has no colours of its own, and `form` overrides the guess.

    `order` is that of the faces in facelets. `alphabet` is what R and B are if nothing else tells.
    Without a `size`, stickers give their own, and a scramble is for the 3x3x3.
    """
    if form is not None:
        check_choice("form", form, FORMS)
    asked = None if scheme is None else read_scheme(scheme)
    scheme = asked or COMPETITION_SCHEME
    order = twisty.read_order(THREE, order)
    check_size(3 if size is None else size)
    if link := links.link_in(text, ("3x3x3",) if size == 3 else links.SIZE_NAMED):
        with within(links.THE_LINK):
            return _of_link(link, scheme, size)
    bare = annotations.bare(text)
    if size and size != 3:
        if form is None:
            check_big_slip(text, bare)
        with annotations.advice_on_titles(bare):
            return _of_size(size, text, scheme, form, order)
    with annotations.advice_on_titles(bare):
        if form is None and "{" in bare and blocks.OPENING.search(bare):
            return Reading(*blocks.read_blocks(text, asked))
        guess = form or form_of(text, bare)
        if size is None and form != "moves" and (other := _other_size(bare, guess)):
            form = form or twisty.form_of_stickers(cube_of(other), bare)
            return _of_size(other, text, scheme, form, order)
        if guess == "moves":
            moves = NOTATION.algorithm(NOTATION.read(text, bare))
            return Reading(moves.applied_to(solved_colours(scheme)), None, None)
        alphabet = twisty.alphabet_of(THREE, bare) or alphabet
        paint = None if alphabet == "colours" else scheme
        rows = facelets.net_rows() if guess == "net" else None
        colours = twisty.read_stickers(THREE, text, bare, paint, rows)
    if not alphabet:
        twisty.check_one_meaning(THREE, bare, scheme)
    if rows:
        return Reading(colours, None, alphabet)
    return Reading(twisty.from_order(THREE, colours, order), None, alphabet, order)


def _of_link(link: links.Link, scheme: str, size: int | None) -> Reading:
    notation = notation_of(links.SIZE_NAMED[link.puzzle])
    if size and size != notation.size:
        raise other_size_error(notation.size, size)
    return Reading(link.start(notation, scheme), None, "colours" if link.colours else None)


def other_size_error(found: int, wanted: int) -> ParseError:
    message = _("This is a {found}, not a {wanted}.")
    return ParseError(message.format(found=cube_of(found).name, wanted=cube_of(wanted).name))


def check_size(size: int) -> None:
    check_whole("size", size, SIZES[0], SIZES[-1], OptionError)


def _other_size(bare: str, form: str) -> int | None:
    """The size that stickers are for, if it isn't 3."""
    if form == "moves":
        # The face letters of a 2x2x2's net also pass for moves.
        is_net = "\n" in bare and twisty.is_net_of(cube_of(2), bare)
        return 2 if is_net and set(twisty.symbols_in(bare).upper()) == set(THREE.letters) else None
    if len(bare) == len(THREE.stickers) and bare.isalpha():
        return None
    symbols, first_line = twisty.symbols_in(bare), bare.strip().partition("\n")[0]
    size = _size_of_each_line(bare) or _size_near(len(symbols))
    is_list = len(twisty.symbols_in(first_line)) == len(THREE.stickers)
    side = isqrt(len(symbols) // 6)
    if not (size or is_list) and side > SIZES[-1] and 6 * side**2 == len(symbols):
        message = _("These stickers make a cube of {size} layers, and the limit is {most}.")
        raise ParseError(message.format(size=side, most=SIZES[-1]))
    return None if size == 3 or is_list else size


def _size_near(count: int) -> int | None:
    """The size that has this many stickers, or would but for a few that are missing or extra."""
    return next((size for size in SIZES if abs(count - 6 * size**2) <= 2 * size - 2), None)


def _size_of_each_line(bare: str) -> int | None:
    """Of a list of cubes, which may add up to a larger one: four 4x4x4s have an 8x8x8's count."""
    lines = [symbols.upper() for symbols in map(twisty.symbols_in, bare.splitlines()) if symbols]
    are_alike = len(lines) > 1 and all(sorted(line) == sorted(lines[0]) for line in lines)
    is_cube = are_alike and all(6 * lines[0].count(each) == len(lines[0]) for each in set(lines[0]))
    return SIZE_WITH.get(len(lines[0])) if is_cube else None


def _of_size(size: int, text: str, scheme: str, form: str | None, order: str) -> Reading:
    colours = twisty.read(notation_of(size), text, scheme, form, order)
    return Reading(colours, None, twisty.alphabet_of(THREE, annotations.bare(text)))
