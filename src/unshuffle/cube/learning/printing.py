"""The whole method on two printed pages, of A4 or Letter."""

from collections.abc import Callable, Sequence
from html import escape

from unshuffle.cube.learning.course import BASICS, HOW_TO_USE, Lesson, lessons
from unshuffle.cube.learning.pictures import before_and_after, sign
from unshuffle.cube.methods.beginner import PHRASES
from unshuffle.messages import LANGUAGES, _, message_in, sentences, translate
from unshuffle.options import check_choice
from unshuffle.twisty.stages.steps import Step

ON_THE_FIRST_PAGE = 3
COLUMNS = (_("Look for"), _("Hold"), _("Do"), _("You should see"))
PICTURES = _("Pictures show the cube once it is held. Grey doesn't matter yet.")
FROM_ABOVE = _("These pictures are from above, with the front at the bottom.")
LAYERS_BREAK = _("Finished pieces move away during a sequence. Keep going: they come back.")

# A page may be as narrow as A4 and as short as Letter, with room left for a wider font.
STYLE = """
@page { margin: 10mm }
* { box-sizing: border-box; margin: 0; print-color-adjust: exact }
body { font: 7.8pt/1.22 Arial, "Liberation Sans", sans-serif; color: #17181c; background: #fff }
.page + .page { break-before: page }
h1 { font-size: 14pt }
h2 { display: inline; margin-right: 1.5mm; font-size: 10.5pt }
header p { margin-top: .6mm }
section { margin-top: 2mm }
ul { display: flex; gap: 1mm; margin-top: 1mm; padding: 0; list-style: none }
li { flex: 1; font-size: 6.5pt; line-height: 1.1; text-align: center }
li svg { display: block; margin: auto }
li svg, figure svg { width: 7mm; height: 7mm }
.sequences { display: flex; flex-wrap: wrap; gap: 0 6mm; margin: .8mm 0 }
figure { display: flex; align-items: center }
figcaption { margin-right: 1mm; font-weight: bold }
.rule, .columns { display: grid; grid-template-columns: 11.5mm 4fr 4.6fr 1.7fr 2.7fr 11.5mm;
  gap: 2mm; align-items: center }
.rule { padding: .3mm 0; border-top: .2mm solid #b9bdc5; break-inside: avoid }
.rule svg { display: block; width: 11.5mm; height: 11.5mm }
.columns { margin-top: 1.5mm; padding: .5mm 0; background: #eeebff; font-weight: bold }
@media screen { body { max-width: 206mm; min-width: 190mm; margin: auto; padding: 8mm }
  .page + .page { margin-top: 8mm } }
"""

Say = Callable[[str], str]


def sheet(
    *,
    language: str = "en",
    bottom: str = "white",
    scheme: str | None = None,
    left_handed: bool = False,
) -> str:
    """A page of HTML that needs no other file. `language` is "en" or "ja"."""
    check_choice("language", language, LANGUAGES)
    every = lessons(bottom=bottom, scheme=scheme, left_handed=left_handed)

    def say(message: str) -> str:
        return escape(translate(message, language))

    used = {move for lesson in every for rule in lesson.rules for move in rule.sequence.split()}
    key = "".join(f"<li>{sign(move)}{say(PHRASES[move])}</li>" for move in PHRASES if move in used)
    title = say(_("How to solve the cube"))
    first = (
        f"<h1>{title}</h1><p>{say(sentences(BASICS, HOW_TO_USE, LAYERS_BREAK, PICTURES))}</p>"
        f"<ul>{key}</ul>"
    )
    second = f"<h1>{say(_('The top layer'))}</h1><p>{say(sentences(FROM_ABOVE, LAYERS_BREAK))}</p>"
    return (
        f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">\n'
        f"<title>{title}</title>\n<style>{STYLE}</style>\n"
        f"{_page(first, every[:ON_THE_FIRST_PAGE], 1, say)}"
        f"{_page(second, every[ON_THE_FIRST_PAGE:], ON_THE_FIRST_PAGE + 1, say)}</html>\n"
    )


def _page(heading: str, shown: Sequence[Lesson], first: int, say: Say) -> str:
    columns = "".join(f"<p>{say(column)}</p>" for column in COLUMNS)
    sections = "".join(_section(each, number, say) for number, each in enumerate(shown, first))
    return (
        f'<div class="page"><header>{heading}</header>\n'
        f'<div class="columns"><p></p>{columns}</div>\n{sections}</div>\n'
    )


def _section(lesson: Lesson, number: int, say: Say) -> str:
    named = {message_in(rule, "name"): rule.sequence for rule in lesson.rules if rule.name}
    sequences = "".join(
        f"<figure><figcaption>{say(name)}</figcaption>{''.join(map(sign, moves.split()))}</figure>"
        for name, moves in named.items()
    )
    about = sentences(message_in(lesson, "aim"), message_in(lesson, "idea"))
    return (
        f"<section><h2>{number}. {say(message_in(lesson, 'name'))}</h2> {say(about)}\n"
        f'<div class="sequences">{sequences}</div>\n'
        f"{''.join(_row(lesson, rule, say) for rule in lesson.rules)}</section>\n"
    )


def _row(lesson: Lesson, rule: Step, say: Say) -> str:
    before, after = before_and_after(lesson.key, rule)
    look, hold, see = (say(message_in(rule, field)) for field in ("look", "hold", "see"))
    do = say(message_in(rule, "name") or PHRASES.get(rule.sequence, ""))
    return (
        f'<div class="rule">{before}<p>{look}</p><p>{hold}</p><p><b>{do}</b></p><p>{see}</p>'
        f"{after}</div>\n"
    )
