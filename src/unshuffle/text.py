"""What every reader does first with text as people type and paste it."""

import re
import unicodedata

from unshuffle.errors import ParseError
from unshuffle.messages import Message, Phrase, _, phrase, sentences, sentences_in

MAX_TEXT = 1_000_000
"""The most characters that one puzzle may take, and the most bytes in its file."""

_ERROR_NAMES = """
    #N/A #NAME? #DIV/0! #REF! #VALUE! #NUM! #NULL! #SPILL! #CALC! #FIELD! #BLOCKED! #CONNECT!
    #BUSY! #UNKNOWN! #ERROR! #GETTING_DATA
    #NV #WERT! #BEZUG! #ZAHL! #ÜBERLAUF! #KALK!
    #NUL! #VALEUR! #NOM? #NOMBRE!
    #N/D #¡NULO! #¡DIV/0! #¡VALOR! #¡REF! #¿NOMBRE? #¡NUM!
    #NULO! #VALOR! #NOME? #NÚM! #VALORE! #RIF!
    #N/B #LEEG! #DEEL/0! #WAARDE! #VERW! #NAAM? #GETAL!
    #I/T #VÆRDI! #REFERENCE! #NAVN? #VERDI!
    #SAKNAS! #SKÄRNING! #DIVISION/0! #VÄRDEFEL! #REFERENS! #NAMN? #OGILTIGT!
    #PUUTTUU! #TYHJÄ! #JAKO/0! #ARVO! #VIITTAUS! #NIMI? #LUKU!
    #N/D! #ZERO! #DZIEL/0! #ARG! #ADR! #NAZWA? #LICZBA!
    #NENÍ_K_DISPOZICI #DĚLENÍ_NULOU! #HODNOTA! #ODKAZ! #NÁZEV? #ČÍSLO!
    #HIÁNYZIK #NULLA! #ZÉRÓOSZTÓ! #ÉRTÉK! #HIV! #NÉV? #SZÁM!
    #YOK #BOŞ! #SAYI/0! #DEĞER! #BAŞV! #AD? #SAYI!
    #Н/Д #ПУСТО! #ДЕЛ/0! #ЗНАЧ! #ССЫЛКА! #ИМЯ? #ЧИСЛО! #ПРАЗНО! #СТОЙНОСТ! #РЕФ! #ИМЕ?
"""
"""Excel's and Google Sheets' in English, and then Excel's translations."""

SPREADSHEET_ERROR = (
    r"""(?:(?:(?<![^,;\t\r\n"'])|(?<=[,;] ))"""
    rf"(?:Err:\d\d\d|{'|'.join(map(re.escape, _ERROR_NAMES.split()))})"
    r"""(?= *["']?(?:[,;\t\r\n]|\Z)))"""
)
"""A pattern for a whole cell whose formula failed, which is never a comment.

Err:502 and the like are LibreOffice's.
"""

_QUOTATION = re.compile(r"""(?<!\w)(?:'[^']*'|"[^"]*"|`[^`]*`)""")
_OPTION = re.compile(r"(?<!\S)--[a-z]")


def plain(text: str) -> str:
    """`text` with full-width forms as ASCII, and odd spaces and invisible marks as spaces.

    Every character keeps its index, so that an error can point into what the user wrote.
    """
    if not isinstance(text, str):
        raise ParseError(_("Expected text, not {kind}.", kind=type(text).__name__))
    if len(text) > MAX_TEXT:
        raise ParseError(
            _("The input is longer than the limit of {limit:,} characters.", limit=MAX_TEXT)
        )
    if text.isascii():
        return text
    return text.translate({ord(each): _plain_character(each) for each in set(text)})


def printable(name: str) -> str:
    """A user's name for something, on one line, with nothing that a terminal would obey."""
    return " ".join("".join(each if each.isprintable() else " " for each in name).split())


def without_options(message: str) -> str:
    """`message` without its sentences that name an option, for those who have no command line.

    If that would leave nothing, or only a place such as "Column 3:", it is kept whole.
    """
    kept = sentences(*map(_without_options, sentences_in(message)))
    return kept if kept and not kept.endswith(":") else message


def _without_options(part: str) -> str:
    """A phrase is judged by its msgid, so a user's text among its arguments names no option."""
    if isinstance(part, Phrase):
        if _OPTION.search(part.msgid):
            return ""
        arguments = part.arguments and {
            name: without_options(value) if isinstance(value, Message) else value
            for name, value in part.arguments.items()
        }
        return phrase(part.msgid, arguments, part.context, part.plural)
    if not _OPTION.search(part):
        return part
    # Plain text has no structure to go by. What it quotes names no option and ends no sentence.
    masked = _QUOTATION.sub(lambda quotation: "_" * len(quotation[0]), part)
    found = re.finditer(r"(?s).+?(?:\.\s+|\Z)", masked)
    kept = (part[each.start() : each.end()] for each in found if not _OPTION.search(each[0]))
    return "".join(kept).rstrip()


def _plain_character(character: str) -> str:
    if unicodedata.category(character) == "Cf":
        return " "
    usual = unicodedata.normalize("NFKC", character)
    return usual if len(usual) == 1 else character
