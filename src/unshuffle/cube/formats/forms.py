"""Tells whether text is moves, facelets or a net. docs/reading-cubes.md has the rules in words.

A run of face letters can be moves or stickers, so this weighs what people really write.
"""

import re
from collections import Counter

from unshuffle.cube.formats import facelets
from unshuffle.cube.formats.lists import check_one_scramble, is_canonical
from unshuffle.cube.model import geometry
from unshuffle.cube.model.geometry import FACES, SIZE_WITH, THREE
from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.twisty.annotations import unquoted
from unshuffle.twisty.notation import PRIMES
from unshuffle.twisty.reading import alphabet_of, symbols_in

MOSTLY_STICKERS = 40
"""From this many letters on, text has to show that it is a scramble."""
THREE_FACES = 27

_LETTER = re.compile(r"[A-Za-z*.]")
_DIGIT_OR_PRIME = re.compile(rf"[\d{PRIMES}]")
_COLOUR_ONLY = re.compile(r"[OoGg*]|(?<![URFDLB])w|W")
_STICKERS = re.compile(r"[URFDLBWYOG*.]+", re.IGNORECASE)


def form_of(text: str, bare: str) -> str:
    """Gives "moves", "facelets" or "net". `bare` is `text` with its annotations blanked."""
    bare = unquoted(bare)
    marks = list(_DIGIT_OR_PRIME.finditer(bare))
    if len(_LETTER.findall(bare)) < MOSTLY_STICKERS:
        is_stickers = not marks and _are_too_few_stickers(bare)
    elif len(marks) <= 2 and facelets.looks_like_net(bare):
        return "net"
    elif not marks:
        is_stickers = _about_nine_of_each(bare) or not _is_spaced_scramble(bare)
    elif alphabet_of(THREE, bare) == "colours" and "G" in bare.upper():
        is_stickers = True
    elif len(marks) <= 3 and _about_nine_of_each(bare):
        raise _slip(text, marks[0], len(THREE.stickers))
    else:
        check_big_slip(text, bare)
        is_stickers = False
    if is_stickers:
        return "facelets"
    if not any(map(str.isalpha, bare)):
        raise ParseError(
            _(
                "There is no cube here. Give a scramble, {count} stickers or a net.",
                count=len(THREE.stickers),
            )
        )
    check_one_scramble(text, bare)
    return "moves"


def check_big_slip(text: str, bare: str) -> None:
    """Refuses a big cube's stickers with a stray digit or prime, which would pass for moves."""
    bare = unquoted(bare)
    marks, letters = list(_DIGIT_OR_PRIME.finditer(bare)), "".join(_LETTER.findall(bare)).upper()
    size = round((len(letters) / 6) ** 0.5)
    is_even = all(abs(letters.count(face) - size**2) <= 2 for face in FACES)
    is_big_cube = size > 3 and is_even and set(letters) == set(FACES)
    if 1 <= len(marks) <= 3 and is_big_cube and not is_canonical(letters):
        raise _slip(text, marks[0], 6 * size**2)
    if marks:
        _check_not_both(text, bare)


def _check_not_both(text: str, bare: str) -> None:
    """A row of a table may have a scramble, and beside it the stickers that it makes."""
    for word in re.finditer(f"[{FACES}]{{96,}}", bare):
        if len(word[0]) in SIZE_WITH and len(set(map(word[0].count, FACES))) == 1:
            both = _("This has both moves and {count} stickers. Give one of them.")
            raise ParseError.at(text, word.start(), both.format(count=len(word[0])))


def _slip(text: str, mark: re.Match[str], count: int) -> ParseError:
    cause = sentences(
        _("This looks like a slip among {count} stickers.", count=count),
        _("If they are moves, say --from moves."),
    )
    return ParseError.at(text, mark.start(), cause)


def _about_nine_of_each(bare: str) -> bool:
    counts = list(map(bare.upper().count, FACES))
    return min(counts) >= 7 and max(counts) <= 11


def _is_spaced_scramble(bare: str) -> bool:
    words = bare.replace(",", " ").split()
    faces = "".join(word[0] for word in words if re.fullmatch("[URFDLB][wi]?", word))
    return len(faces) == len(words) and is_canonical(faces)


def _are_too_few_stickers(bare: str) -> bool:
    """For short text with no digit or prime: a smaller puzzle's stickers, or some faces only."""
    letters = symbols_in(bare)
    if len(letters) < 9 or not _STICKERS.fullmatch(letters):
        return False
    if _COLOUR_ONLY.search(letters):
        return True
    letters, words = letters.upper().rstrip("."), _STICKERS.findall(bare)
    is_grouped = '"' not in bare and ("[" in bare or "(" in bare)
    if is_grouped or not set(letters) <= set(FACES):
        return False
    # Four turns of a face do nothing, so these are a 2x2x2's with a sticker missing or extra.
    if (
        len(letters) in (23, 25)
        and re.search(r"(.)\1{3}", letters)
        and _nearly_four_of_each(letters)
    ):
        return True
    widths = [len(word) for word in words]
    is_six_fours = widths == [4] * 6 and Counter(letters) == Counter(FACES * 4)
    if (
        (is_six_fours and not is_canonical(letters))
        or _is_2x2x2(letters)
        or (len(words) > 1 and set(widths) == {9})
    ):
        return True
    return not is_canonical(letters) and _starts_a_cube(letters)


def _nearly_four_of_each(letters: str) -> bool:
    return sum(abs(letters.count(face) - 4) for face in FACES) == 1


def _starts_a_cube(letters: str) -> bool:
    """Whether these are three faces or more, with their centres in place and only real pieces."""
    if len(letters) < THREE_FACES or not FACES.startswith(letters[4::9]):
        return False
    shown = (each for each in (*geometry.EDGES, *geometry.CORNERS) if max(each) < len(letters))
    return all(len({FACES.index(letters[at]) % 3 for at in piece}) == len(piece) for piece in shown)


def _is_2x2x2(letters: str) -> bool:
    """Whether they show the eight corners, with the faces in any usual order."""
    if Counter(letters) != Counter(FACES * 4):
        return False
    places = sorted(sticker for corner in geometry.CORNERS for sticker in corner)
    for order in facelets.USUAL_ORDERS:
        faces = "".join(letters[4 * order.index(face) :][:4] for face in FACES)
        shown = {frozenset(faces[places.index(at)] for at in each) for each in geometry.CORNERS}
        if shown == set(map(frozenset, geometry.CORNER_NAMES)):
            return True
    return False
