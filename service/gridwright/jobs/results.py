"""The results of the kinds that no maker serves."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from gridwright.engine.book.declaration import ModelWritten
from gridwright.engine.book.preflight import Preflight
from gridwright.engine.book.proofing import Change
from gridwright.engine.results import Report, Stats, UnplacedWord


class RelaxedRules(Report):
    message: str
    answer_count: int
    answers: dict[str, int]
    """The uses of those that are repeated most."""
    repeated_patterns: int
    repeated_themes: int = 0


class UnplacedInBook(UnplacedWord):
    puzzle_number: int


class BookReport(Report):
    book: str
    """Its id."""
    edition: int = 1
    changes: list[Change] = Field([])
    """Since the edition that it was made from."""
    pages: int
    preflight: Preflight
    model_written: ModelWritten | None = None
    warnings: list[str] = Field([])
    relaxed: RelaxedRules | None
    """Where the book breaks its rules on repeats, if anywhere."""
    unplaced: list[UnplacedInBook]
    time_limit_reached: bool
    stats: Stats


class Tally(Report):
    """The count so far of an enumeration, which its parent and its parts each add to."""

    count: int = 0
    best: list[tuple[float, list[str]]] = Field([])
    """Mean score and rows."""
    steps: int = 0
    seconds: float = 0
    complete: bool = True
    """False once the time limit has left some fills uncounted for good."""

    @classmethod
    def total(cls, tallies: Sequence[Self], keep: int) -> Self:
        best = [fill for tally in tallies for fill in tally.best]
        return cls(
            count=sum(tally.count for tally in tallies),
            best=sorted(best, key=lambda fill: (-fill[0], fill[1]))[:keep],
            steps=sum(tally.steps for tally in tallies),
            seconds=sum(tally.seconds for tally in tallies),
            complete=all(tally.complete for tally in tallies),
        )


class RejectedLine(Report):
    line: int
    text: str
    reason: str


class Detected(Report):
    """How the file was read."""

    format: str
    compression: str | None
    encoding: str | None
    sheet: str | None
    separator: str | None
    header_line: int | None
    columns: str | None = None
    overridden: list[str]
    """The options that the request gave, and that were therefore not guessed."""
    notes: list[str]


class ReadWord(Report):
    answer: str
    display: str
    score: int
    clues: list[str]
    tags: list[str]


class ImportReport(Report):
    dry_run: bool
    added: int
    updated: int
    unchanged: int
    removed: int
    rejected: int
    repeated: int
    """Rows that were merged into an earlier one with the same answer."""
    size: int | None = None
    """Of the list afterwards. A dry run has neither this nor `revision`."""
    revision: int | None = None
    problems: list[RejectedLine]
    detected: Detected
    sample: list[ReadWord]
    stats: Stats
