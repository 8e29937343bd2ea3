"""Where a batch's puzzles come from: the lines of a file or a pipe, or the files of a folder."""

import queue
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

from unshuffle.errors import ParseError
from unshuffle.files import naming, read_file
from unshuffle.text import MAX_TEXT

EXCERPT = 80
"""Characters kept, as its `input`, of a line that is too long."""
READ_AHEAD = 1000


class Entry(NamedTuple):
    """One puzzle. `name` is its record's `input`, and `fault` says why it has no `text`."""

    name: str
    text: str
    fault: str = ""


Entries = Iterator[Entry | None]
"""None means that a pipe has nothing yet, so that answers needn't wait for the next line."""


def entries_in(source: str, output: str | None) -> Entries:
    if source == "-":
        return _as_they_arrive(_lines(sys.stdin.fileno()))
    if Path(source).is_dir():
        return map(_file_entry, _files(source, output))
    with naming(source):
        Path(source).stat()
    return _lines(source) if Path(source).is_file() else _as_they_arrive(_lines(source))


def count_in(source: str, output: str | None) -> int | None:
    """How many entries there are, unless counting would use them up."""
    if source == "-":
        return None
    if Path(source).is_dir():
        return len(_files(source, output))
    return sum(1 for _ in _lines(source)) if Path(source).is_file() else None


def _files(folder: str, output: str | None) -> list[Path]:
    """Hidden files are no puzzles, and nor are the batch's own results if it keeps them here."""
    own = {Path(output + ending).resolve() for ending in ("", ".early")} if output else set()
    with naming(folder):
        shown = (path for path in Path(folder).iterdir() if path.is_file() and path.name[0] != ".")
        return sorted(path for path in shown if path.resolve() not in own)


def _file_entry(path: Path) -> Entry:
    try:
        return Entry(path.name, read_file(path))
    except ParseError as error:
        return Entry(path.name, "", str(error))


def _lines(source: str | int) -> Iterator[Entry]:
    # A reader of its own, even for standard input: Python can't exit while a thread waits on that.
    with (
        naming(str(source)),
        open(
            source, encoding="utf-8-sig", errors="replace", closefd=isinstance(source, str)
        ) as file,
    ):
        while line := file.readline(MAX_TEXT + 1):
            text = line.strip()
            if len(line.rstrip("\n")) > MAX_TEXT:
                yield Entry(text[:EXCERPT], "", f"The line is over {MAX_TEXT:,} characters long.")
                _skip_line(file)
            elif text.startswith("#") or not text.strip(",;\t\"' "):
                continue
            elif "\ufffd" in text or "\0" in text:
                yield Entry(text, "", "The line is not UTF-8 text. Save the file as UTF-8.")
            else:
                yield Entry(text, text)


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
    patience = 0.0
    while True:
        try:
            news = arrived.get(timeout=patience)
        except queue.Empty:
            # Say so at once the first time, so that a robot's one line goes straight to work.
            patience = 0.01
            yield None
            continue
        if news is None:
            return
        if isinstance(news, ParseError):
            raise news
        patience = 0.0
        yield news
