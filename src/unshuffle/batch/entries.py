"""Where a batch's puzzles come from: the lines of a file or a pipe, or the files of a folder."""

import io
import queue
import re
import stat
import sys
import threading
from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, TextIO

from unshuffle.errors import ParseError
from unshuffle.files import STANDARD_INPUT, file_errors, not_text, quoted, read_file
from unshuffle.messages import _, sentences
from unshuffle.text import MAX_TEXT, SPREADSHEET_ERROR

EXCERPT = 80
"""Characters kept of a long puzzle in a message, and as the `input` of a line that is too long."""
READ_AHEAD = 1000
EMPTY_CELLS = ",;\t\"' "
FAILED_CELL = re.compile(rf"[{EMPTY_CELLS}]*+({SPREADSHEET_ERROR})")
"""Matches a row whose first filled cell is a spreadsheet's error."""


class Entry(NamedTuple):
    """One puzzle. `name` is its record's `input`, and `fault` says why it can't be solved.

    A `placeholder` is a spreadsheet's empty or failed row. Its record keeps the results aligned
    with the rows.
    """

    name: str
    text: str
    fault: str = ""
    placeholder: bool = False

    @property
    def excerpt(self) -> str:
        return self.name[:EXCERPT]


Entries = Iterator[Entry | None]
"""None means that a pipe has nothing yet, so that answers needn't wait for the next line."""


def entry_of(name: str, text: str) -> Entry:
    if failed := FAILED_CELL.match(text):
        cause = _("{cell} is a spreadsheet's error, not a puzzle.", cell=failed[1][:EXCERPT])
        return Entry(name, text, sentences(cause, _("Mend that cell, and save the sheet again.")))
    return Entry(name, text)


def entries_in(source: str, output: str | None) -> Entries:
    if source == "-":
        return _as_they_arrive(_lines(sys.stdin.fileno()))
    if Path(source).is_dir():
        return map(_file_entry, _files(source, output))
    with file_errors(source):
        Path(source).stat()
    return _lines(source) if Path(source).is_file() else _as_they_arrive(_lines(source))


def count_in(source: str, output: str | None) -> int | None:
    """How many entries there are, unless counting would use them up."""
    if source == "-":
        return None
    if Path(source).is_dir():
        return len(_files(source, output))
    return sum(1 for _entry in _lines(source)) if Path(source).is_file() else None


def _files(folder: str, output: str | None) -> list[Path]:
    """Hidden files are no puzzles, and nor are the batch's own results if it keeps them here."""
    own = {Path(output + ending).resolve() for ending in ("", ".early")} if output else set()
    with file_errors(folder):
        shown = (path for path in Path(folder).iterdir() if path.is_file() and not _is_hidden(path))
        # By name, as Windows compares paths without case, and results may be resumed elsewhere.
        return sorted((path for path in shown if path.resolve() not in own), key=attrgetter("name"))


def _is_hidden(path: Path) -> bool:
    """Windows marks such a file, as it does Explorer's desktop.ini and Thumbs.db."""
    if sys.platform == "win32" and path.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN:
        return True
    return path.name.startswith(".")


def _file_entry(path: Path) -> Entry:
    try:
        return entry_of(path.name, read_file(path))
    except ParseError as error:
        return Entry(path.name, "", error.message)


def _lines(source: str | int) -> Iterator[Entry]:
    """Empty rows count only before another row: a spreadsheet often saves many after its last."""
    empty_rows: list[str] = []
    for entry in _filled_lines(source):
        if not entry.fault and not entry.text.strip(EMPTY_CELLS):
            empty_rows.append(sys.intern(entry.text))
            continue
        yield from (Entry(row, row, _("The row is empty."), placeholder=True) for row in empty_rows)
        empty_rows.clear()
        yield entry


def _filled_lines(source: str | int) -> Iterator[Entry]:
    name = quoted(source) if isinstance(source, str) else STANDARD_INPUT
    # Standard input is opened anew, as Python can't exit while a thread waits on sys.stdin.
    with (
        file_errors(str(source)),
        open(source, "rb", closefd=isinstance(source, str)) as binary,
        io.TextIOWrapper(binary, encoding="utf-8-sig", errors="replace") as file,
    ):
        # One garbled line is only that line's fault. Photos and UTF-16 have zero bytes too.
        has_zero_bytes = b"\0" in binary.peek()
        for number, line in enumerate(iter(partial(file.readline, MAX_TEXT + 1), "")):
            text = line.strip()
            is_garbled = "\ufffd" in text or "\0" in text
            if number == 0 and is_garbled and has_zero_bytes:
                raise ParseError(not_text(name))
            if len(line.rstrip("\n")) > MAX_TEXT:
                fault = _("The line is over {limit:,} characters long.", limit=MAX_TEXT)
                yield Entry(text[:EXCERPT], "", fault)
                _skip_line(file)
            elif text.startswith("#") and FAILED_CELL.match(text):
                yield entry_of(text, text)._replace(placeholder=True)
            elif text.startswith("#") or not text:
                continue
            elif is_garbled:
                yield Entry(text, "", not_text(_("The line")))
            else:
                yield entry_of(text, text)


def _skip_line(file: TextIO) -> None:
    while (rest := file.readline(MAX_TEXT)) and not rest.endswith("\n"):
        pass


def _as_they_arrive(entries: Iterator[Entry]) -> Entries:
    arrived: queue.Queue[Entry | ParseError | None] = queue.Queue(READ_AHEAD)

    def read() -> None:
        try:
            for entry in entries:
                arrived.put(entry)
        except ParseError as error:
            arrived.put(error)
        arrived.put(None)

    threading.Thread(target=read, daemon=True).start()
    timeout = 0.0
    while True:
        try:
            item = arrived.get(timeout=timeout)
        except queue.Empty:
            # Don't wait the first time, so that a robot's one line goes straight to work.
            timeout = 0.01
            yield None
            continue
        if item is None:
            return
        if isinstance(item, ParseError):
            raise item
        timeout = 0.0
        yield item
