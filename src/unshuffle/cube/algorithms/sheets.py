"""The algorithms of a whole set, as records, CSV or a printable page."""

import csv
import io
from dataclasses import dataclass
from html import escape

from unshuffle.cube.algorithms import pictures
from unshuffle.cube.algorithms.cases import Case, title_of
from unshuffle.cube.algorithms.links import alg_cubing_link
from unshuffle.messages import PlainFields
from unshuffle.solution import Record
from unshuffle.twisty.search.answers import Answer

COLUMNS = ("case", "family", "auf_before", "moves", "auf_after", "length", "ergonomics", "problem")
STYLE = """
body { font: 15px/1.35 system-ui, sans-serif; margin: 1.5rem; color: #17181c; background: #fff }
h1 { margin: 0; font-size: 1.5rem }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(20rem, 1fr)); gap: 0 1.5rem }
article { display: flex; gap: .8rem; padding: .5rem 0; border-top: 1px solid #d3d6db;
  break-inside: avoid }
svg { flex: none; width: 4.5rem; height: 4.5rem }
h2 { margin: 0; font-size: 1rem; overflow-wrap: anywhere }
article p { margin: .15rem 0 }
a { color: inherit; text-decoration: none }
small, header p { color: #5b606a; font-weight: normal }
p small { display: block }
@media print { body { margin: 0; font-size: 13px } }
"""


@dataclass(frozen=True)
class Entry(PlainFields):
    """One case with its answers. Unless `status` is "solved", `problem` says what went wrong."""

    case: Case
    solutions: tuple[Answer, ...]
    status: str = "solved"
    problem: str = ""

    def to_dict(self) -> Record:
        return {
            "name": self.case.name,
            "family": self.case.family,
            "colours": self.case.cube.colours,
            "status": self.status,
            "solutions": [answer.to_dict() for answer in self.solutions],
            "problem": self.problem,
        }


@dataclass(frozen=True)
class Sheet:
    """What `find_set` found: an entry for each case of the set `name`, using `moves`."""

    name: str
    moves: str
    entries: tuple[Entry, ...]

    @property
    def status(self) -> str:
        """The first of "limit", "unsolvable" and "solved" that some case has."""
        statuses = {entry.status for entry in self.entries}
        return next((each for each in ("limit", "unsolvable") if each in statuses), "solved")

    def to_dict(self) -> Record:
        """The sheet as `--json` prints it."""
        cases = [entry.to_dict() for entry in self.entries]
        return {"status": self.status, "set": self.name, "moves": self.moves, "cases": cases}

    def csv(self) -> str:
        """A row for each answer, and one for each case that has none."""
        text = io.StringIO()
        writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
        writer.writeheader()
        for entry in self.entries:
            named = {"case": _as_text(entry.case.name), "family": _as_text(entry.case.family)}
            case = named | {"problem": entry.problem}
            writer.writerows([case | answer.to_dict() for answer in entry.solutions] or [case])
        return text.getvalue()

    def html(self) -> str:
        """A whole page, which needs no other file."""
        title = escape(f"{title_of(self.name)} with {self.moves}")
        return (
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{title}</title>\n<style>{STYLE}</style>\n<header><h1>{title}</h1>\n"
            "<p>Hold the cube as pictured. A turn in brackets lines up the top layer, and is not"
            " counted. A lower ergonomics score is easier on the hands.</p></header>\n"
            f"<main>\n{''.join(map(self._article, self.entries))}</main>\n</html>\n"
        )

    def _article(self, entry: Entry) -> str:
        lines = [
            f'<a href="{escape(alg_cubing_link(str(answer)))}">{escape(str(answer))}</a>'
            f" <small>{answer.length} moves, ergonomics {answer.ergonomics}</small>"
            for answer in entry.solutions
        ]
        lines += [f"<em>{escape(entry.problem)}</em>"] if entry.problem else []
        name, family = escape(entry.case.name), escape(entry.case.family)
        heading = name if name.startswith(family) else f"{name} <small>{family}</small>"
        return (
            f"<article>{pictures.picture_of(entry.case.cube.colours)}<div><h2>{heading}</h2>"
            f"{''.join(f'<p>{line}</p>' for line in lines)}</div></article>\n"
        )


def _as_text(cell: str) -> str:
    """A spreadsheet would run a user's name such as =1+1 as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
