"""A batch's output file, which is also all that it needs to resume.

The file has one JSON record a line, in input order. Each has a `job` of the form
"1:OPTIONS:PUZZLE": the format's version, and digests of what was asked. Records that finish ahead
of their turn wait in FILE.early, each with its `index`, until the file catches up.
"""

import fcntl
import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from unshuffle.batch.entries import Entries, Entry
from unshuffle.errors import LimitError, ParseError
from unshuffle.files import naming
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
        self._options = digest(json.dumps(options, sort_keys=True, default=str))
        self._count = self.resumed = self._early_lines = 0
        self._early: dict[int, Record] = {}
        if path.exists() and not path.is_file():
            raise ParseError(f"{str(path)!r} is not a file, so it can't hold a batch's results.")
        with naming(path):
            self._file = path.open("a+b", buffering=0)

    def close(self) -> None:
        self._file.close()

    def resume(self, entries: Entries) -> Iterator[Record]:
        """The saved records, each checked against the next entry. A refusal changes nothing."""
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise ParseError(f"Another batch is writing {str(self._path)!r}.") from error
        with self._path.open("rb") as lines:
            for line in lines:
                record = _parsed(line)
                if not record and _was_cut_short(line):
                    self._file.truncate(lines.tell() - len(line))
                    break
                yield self._checked(record, next(filter(None, entries), None))
                self._count += 1
                if not line.endswith(b"\n"):
                    self._write(b"\n")
                    break
        self.resumed = self._count
        self._read_early()

    def recall(self, number: int, entry: Entry) -> Record | None:
        """The record that an earlier run finished out of turn, for the entry `number` after those
        that `resume` gave."""
        record = self._early.get(self.resumed + number)
        if record and record["job"] != self._job(entry):
            raise _refusal(f"A result in {str(self._early_path)!r} is for another input.")
        return record

    def keep(self, number: int, entry: Entry, record: Record) -> None:
        """Saves a record that must wait its turn."""
        index = self.resumed + number
        self._early[index] = self._stamped(entry, record)
        with self._saving(), self._early_path.open("ab") as early:
            early.write(_line({"index": index, **self._early[index]}))
        self._early_lines += 1
        if self._early_lines > len(self._early) + STALE_EARLY_RECORDS:
            self._rewrite_early()

    def append(self, entry: Entry, record: Record) -> Record:
        record = self._stamped(entry, record)
        self._write(_line(record))
        self._early.pop(self._count, None)
        self._count += 1
        return record

    def finish(self) -> None:
        if not self._early:
            self._early_path.unlink(missing_ok=True)

    def _job(self, entry: Entry) -> str:
        return f"{FORMAT}:{self._options}:{digest(entry.text)}"

    def _stamped(self, entry: Entry, record: Record) -> Record:
        return {**record, "job": self._job(entry)}

    def _checked(self, record: Record | None, entry: Entry | None) -> Record:
        line = f"Line {self._count + 1:,} of {str(self._path)!r}"
        if not record:
            raise _refusal(f"{line} is not a batch's record.")
        self._check_options(record, line)
        if not entry:
            raise _refusal(f"{line} is past the end of this input.")
        if (record["input"], record["job"]) != (entry.name, self._job(entry)):
            raise _refusal(f"{line} is for another input than {entry.name[:80]!r}.")
        return record

    def _check_options(self, record: Record, place: str) -> None:
        if not record["job"].startswith(f"{FORMAT}:"):
            raise _refusal(f"{place} was written by a later version of unshuffle.")
        if not record["job"].startswith(f"{FORMAT}:{self._options}:"):
            raise _refusal(f"{place} was solved with other options.")

    def _read_early(self) -> None:
        if not self._early_path.exists():
            return
        with naming(self._early_path), self._early_path.open("rb") as lines:
            for record in filter(None, map(_parsed, lines)):
                self._check_options(record, f"A result in {str(self._early_path)!r}")
                index = record.pop("index", None)
                if isinstance(index, int) and index >= self._count:
                    self._early[index] = record
        self._rewrite_early()

    def _rewrite_early(self) -> None:
        draft = self._early_path.with_name(f"{self._early_path.name}.new")
        lines = (_line({"index": index, **record}) for index, record in self._early.items())
        with self._saving():
            draft.write_bytes(b"".join(lines))
            draft.replace(self._early_path)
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
            cause = f"Can't write {str(self._path)!r}: {error.strerror}."
            raise LimitError(f"{cause} The same command resumes the batch.") from error


def _refusal(cause: str) -> ParseError:
    return ParseError(f"{cause} Nothing was overwritten. Choose another output file.")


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
