"""How a list's entries are stored: dealt by a hash of the answer into shards, column by column.

Half a million entries are then 256 rows, which load at once, and a new revision rewrites only the
shards that it touches. This layout is a stored format: changing it needs a migration.
"""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pydantic_core
from sqlalchemy import ColumnElement, and_, or_

from gridwright.engine.words.entry import Entry
from gridwright.store.models import ShardRow

SHARD_COUNT = 256
SHARD_COLUMNS = (
    ShardRow.answers,
    ShardRow.scores,
    ShardRow.positions,
    ShardRow.clued,
    ShardRow.details,
)


def shard_number(answer: str) -> int:
    return zlib.crc32(answer.encode()) % SHARD_COUNT


def in_revision(list_id: int, revision: int) -> ColumnElement[bool]:
    return and_(
        ShardRow.list_id == list_id,
        ShardRow.added_in <= revision,
        or_(ShardRow.removed_in.is_(None), ShardRow.removed_in > revision),
    )


class Record(NamedTuple):
    """An entry in stored form, without its answer."""

    position: int
    score: int
    clued: bool
    detail: bytes

    @classmethod
    def of(cls, entry: Entry, position: int) -> Self:
        bare = entry.display == entry.answer and not entry.clues and not entry.tags
        detail = b"" if bare else pydantic_core.to_json((entry.display, entry.clues, entry.tags))
        return cls(position, entry.score, bool(entry.clues), detail)

    def entry(self, answer: str) -> Entry:
        return _entry(answer, self.score, self.detail)


@dataclass(frozen=True)
class Shard:
    answers: bytes = b""
    """UTF-8, each followed by a line feed."""
    scores: bytes = b""
    positions: bytes = b""
    """Places in the order of entry, as little-endian 64-bit integers."""
    clued: bytes = b""
    details: bytes = b""
    """A line each: the JSON array `[display, clues, tags]`, or nothing for a bare answer."""

    @classmethod
    def of(cls, records: dict[str, Record]) -> Self:
        if not records:
            return cls()
        positions, scores, clued, details = zip(*records.values(), strict=True)
        return cls(
            answers=("\n".join(records) + "\n").encode(),
            scores=bytes(scores),
            positions=np.array(positions, "<i8").tobytes(),
            clued=bytes(clued),
            details=b"\n".join(details) + b"\n",
        )

    def __len__(self) -> int:
        return len(self.scores)

    def columns(self) -> dict[str, bytes]:
        return {column.key: getattr(self, column.key) for column in SHARD_COLUMNS}

    def records(self) -> dict[str, Record]:
        columns = zip(
            np.frombuffer(self.positions, "<i8").tolist(),
            self.scores,
            map(bool, self.clued),
            self.details.split(b"\n")[:-1],
            strict=True,
        )
        answers = self.answers.decode().split("\n")[:-1]
        return dict(zip(answers, map(Record._make, columns), strict=True))

    def find(self, answer: str) -> Entry | None:
        start = (b"\n" + self.answers).find(f"\n{answer}\n".encode())
        return None if start < 0 else self.entry(self.answers.count(b"\n", 0, start))

    def entry(self, row: int) -> Entry:
        answer_starts, detail_starts = self._line_starts
        answer = self.answers[answer_starts[row] : answer_starts[row + 1] - 1]
        detail = self.details[detail_starts[row] : detail_starts[row + 1] - 1]
        return _entry(answer.decode(), self.scores[row], detail)

    def rows_mentioning(self, text: str) -> Iterator[int]:
        """The rows whose details hold `text` anywhere, in the letter case of any language."""
        needle, details = (
            each.replace("İ", "i").replace("ı", "i").casefold()
            for each in (json.dumps(text, ensure_ascii=False)[1:-1], self.details.decode())
        )
        if needle in details:
            lines = details.split("\n")[:-1]
            yield from (row for row, line in enumerate(lines) if needle in line)

    @cached_property
    def _line_starts(self) -> tuple[memoryview, memoryview]:
        def starts(lines: bytes) -> memoryview:
            feeds = np.frombuffer(b"\n" + lines, np.uint8) == ord("\n")
            return np.flatnonzero(feeds).astype(np.int32).data  # Quicker to index than an array.

        return starts(self.answers), starts(self.details)


def _entry(answer: str, score: int, detail: bytes) -> Entry:
    if not detail:
        return Entry(answer, answer, score)
    display, clues, tags = pydantic_core.from_json(detail)
    return Entry(answer, display, score, tuple(clues), tuple(tags))
