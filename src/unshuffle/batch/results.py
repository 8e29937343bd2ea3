"""A batch's output file, which is also all that it needs to resume.

The file has one JSON record a line, in input order. Each has a `job` of the form
"1:OPTIONS:PUZZLE": the format's version, and digests of what was asked. Records that finish ahead
of their turn wait in FILE.early until the file catches up.

Each record has a `number`, which counts the input's entries from 1. One without it is read too.
Placeholders before such a record may have no records, and in FILE.early it has an `index`, which
counts from 0 and skips placeholders.
"""

import hashlib
import json
import os
import sys
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from unshuffle.batch.entries import Entries, Entry
from unshuffle.errors import LimitError, ParseError
from unshuffle.files import file_errors, quoted
from unshuffle.messages import _, sentences
from unshuffle.solution import Record

FORMAT = "1"
KEYS = ("input", "status", "job")
STALE_EARLY_RECORDS = 10_000
"""FILE.early is rewritten once it has this many records that the file has too."""


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:10]


class Results:
    def __init__(self, path: Path, options: Mapping[str, object]) -> None:
        self._path = path
        self._early_path = path.with_name(f"{path.name}.early")
        self._early_place = _("A result in {path}", path=quoted(self._early_path))
        self._options = digest(json.dumps(options, sort_keys=True, default=str))
        self.resumed = 0
        """How many records `resume` gave."""
        self._passed = 0
        """How many entries those records cover, with any placeholders that have no record."""
        self._appended = self._early_lines = self._next_index = 0
        self._early: dict[int, Record] = {}
        self._early_by_index: dict[int, Record] = {}
        if path.exists() and not path.is_file():
            raise ParseError(
                _("{path} is not a file, so it can't hold a batch's results.", path=quoted(path))
            )
        with file_errors(path):
            self._file = path.open("a+b", buffering=0)

    def close(self) -> None:
        self._file.close()

    def resume(self, entries: Entries) -> Generator[tuple[Entry, Record], None, Entries]:
        """Yields the saved records, each checked against its entry. Returns the entries left.

        An entry whose record is `invalid` may have been mended since. The batch then goes on from
        there, and the records after it move to FILE.early. A refusal changes nothing.
        """
        # The file itself is locked, so that a link to it is no way round. Closing it unlocks it.
        with file_errors(self._path):
            if not _try_lock(self._file.fileno()):
                raise ParseError(_("Another batch is writing {path}.", path=quoted(self._path)))
        kept_bytes, last_line = 0, b"\n"
        reopened: list[Entry] = []
        moved: dict[int, Record] = {}
        for line, record, (*skipped, entry) in self._saved(entries):
            if not reopened and self._is_for(entry, record):
                kept_bytes, last_line = kept_bytes + len(line), line
                self.resumed += 1
                self._passed += len(skipped) + 1
                self._next_index += not entry.placeholder
                yield entry, record
                continue
            reopened += [*skipped, entry]
            if self._is_for(entry, record):
                number = self._passed + len(reopened)
                moved[number] = self._stamped(number, entry, record)
        self._read_early()
        self._early |= moved
        if self._early or self._early_path.exists():
            self._rewrite_early()
        if kept_bytes < self._path.stat().st_size:
            self._file.truncate(kept_bytes)
        if not last_line.endswith(b"\n"):
            self._write(b"\n")
        return chain(reopened, entries)

    def lookup(self, position: int, entry: Entry) -> Record | None:
        """The record that an earlier run left in FILE.early for this entry, if any.

        `position` counts from 0 among the entries that `resume` left. Call it for each, in order.
        """
        number = self._passed + position + 1
        if not entry.placeholder:
            self._number_early_record(number)
        record = self._early.get(number)
        if not record or self._is_for(entry, record):
            return record
        if record["status"] == "invalid":
            return None
        raise _refusal(_("{place} is for another input.", place=self._early_place))

    def save_early(self, position: int, entry: Entry, record: Record) -> None:
        """Saves a record that must wait its turn."""
        number = self._passed + position + 1
        self._early[number] = self._stamped(number, entry, record)
        with self._saving(), self._early_path.open("ab") as early:
            early.write(_line(self._early[number]))
        self._early_lines += 1
        if self._early_lines > len(self._early) + STALE_EARLY_RECORDS:
            # This only saves disk, and Windows refuses it while any program has the file open.
            with suppress(LimitError):
                self._rewrite_early()

    def append(self, entry: Entry, record: Record) -> Record:
        self._appended += 1
        number = self._passed + self._appended
        record = self._stamped(number, entry, record)
        self._write(_line(record))
        self._early.pop(number, None)
        return record

    def finish(self) -> None:
        if not self._early and not self._early_by_index:
            with suppress(PermissionError):  # open elsewhere, on Windows; it does no harm
                self._early_path.unlink(missing_ok=True)

    def _job(self, entry: Entry) -> str:
        return f"{FORMAT}:{self._options}:{digest(entry.text)}"

    def _stamped(self, number: int, entry: Entry, record: Record) -> Record:
        return {**record, "number": number, "job": self._job(entry)}

    def _is_for(self, entry: Entry, record: Record) -> bool:
        return (record["input"], record["job"]) == (entry.name, self._job(entry))

    def _saved(self, entries: Entries) -> Iterator[tuple[bytes, Record, list[Entry]]]:
        """Each whole line of the file, its record, and the entries up to that record's own."""
        with self._path.open("rb") as lines:
            for line_number, line in enumerate(lines, 1):
                place = _("Line {line:,} of {path}", line=line_number, path=quoted(self._path))
                record = _parsed(line)
                if not record:
                    if _was_cut_short(line):
                        return
                    raise _refusal(_("{place} is not a batch's record.", place=place))
                self._check_options(record, place)
                taken = self._entries_up_to(record, entries)
                if not taken:
                    raise _refusal(_("{place} is past the end of this input.", place=place))
                if not self._is_for(taken[-1], record) and record["status"] != "invalid":
                    raise _refusal(
                        _(
                            "{place} is for another input than {puzzle!r}.",
                            place=place,
                            puzzle=taken[-1].excerpt,
                        )
                    )
                yield line, record, taken

    def _entries_up_to(self, record: Record, entries: Entries) -> list[Entry]:
        """The next entry. A record with no `number` first skips other rows' placeholders."""
        taken = []
        for entry in filter(None, entries):
            taken.append(entry)
            if "number" in record or not entry.placeholder or self._is_for(entry, record):
                return taken
        return []

    def _number_early_record(self, number: int) -> None:
        """Gives `number` to the early record whose `index` is next, if there is one."""
        if record := self._early_by_index.pop(self._next_index, None):
            self._early.setdefault(number, {**record, "number": number})
            if not self._early_by_index:
                self._rewrite_early()  # an index would go wrong if a placeholder were mended
        self._next_index += 1

    def _check_options(self, record: Record, place: str) -> None:
        if not record["job"].startswith(f"{FORMAT}:"):
            raise _refusal(_("{place} was written by a later version of unshuffle.", place=place))
        if not record["job"].startswith(f"{FORMAT}:{self._options}:"):
            raise _refusal(_("{place} was solved with other options.", place=place))

    def _read_early(self) -> None:
        if not self._early_path.exists():
            return
        with file_errors(self._early_path), self._early_path.open("rb") as lines:
            for record in filter(None, map(_parsed, lines)):
                self._check_options(record, self._early_place)
                number, index = record.get("number"), record.pop("index", None)
                if isinstance(number, int) and number > self._passed:
                    self._early[number] = record
                elif isinstance(index, int) and index >= self._next_index:
                    self._early_by_index[index] = record

    def _rewrite_early(self) -> None:
        draft = self._early_path.with_name(f"{self._early_path.name}.new")
        indexed = ({"index": index, **record} for index, record in self._early_by_index.items())
        lines = map(_line, chain(self._early.values(), indexed))
        with self._saving():
            try:
                draft.write_bytes(b"".join(lines))
                draft.replace(self._early_path)
            finally:
                draft.unlink(missing_ok=True)
        self._early_lines = len(self._early)

    def _write(self, content: bytes) -> None:
        with self._saving():
            while content:
                content = content[self._file.write(content) :]

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = _("Can't write {path}: {cause}.", path=quoted(self._path), cause=error.strerror)
            raise LimitError(sentences(cause, _("The same command resumes the batch."))) from error


def _try_lock(descriptor: int) -> bool:
    if sys.platform == "win32":
        import msvcrt

        # Windows lets no one read a locked byte. filelock takes the first; this is past any end.
        os.lseek(descriptor, 1 << 40, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True
    else:  # noqa: RET505
        import filelock

        return filelock.lock_descriptor(descriptor, blocking=False)


def _refusal(cause: str) -> ParseError:
    return ParseError(sentences(cause, _("Nothing was overwritten. Choose another output file.")))


def _line(record: Record) -> bytes:
    return f"{json.dumps(record)}\n".encode()


def _parsed(line: bytes) -> Record | None:
    with suppress(ValueError, RecursionError):
        record = json.loads(line)
        if isinstance(record, dict) and all(isinstance(record.get(key), str) for key in KEYS):
            return record
    return None


def _was_cut_short(line: bytes) -> bool:
    """Whether this is the start of a record, as a kill in mid-write leaves it."""
    opening = b'{"input": "'
    if line.endswith(b"\n") or not opening.startswith(line[: len(opening)]):
        return False
    with suppress(ValueError, RecursionError):
        json.loads(line)
        return False
    return True
