"""What the results of jobs that fill grids say, above all of the quality of their crosswords."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from pydantic import Field

from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.maker import Json
from gridwright.engine.results import MakerReport, Report, Stats

WEAKEST_SHOWN = 5


class SlotAnswer(Report):
    number: int
    direction: Literal["across", "down"]
    answer: str


class WeakEntry(SlotAnswer):
    score: int


class Quality(Report):
    mean_score: float | None = None
    least_score: int | None = None
    weakest: list[WeakEntry] = Field([])
    missing_clues: int = 0


class QualityReport(Quality, MakerReport):
    fills: list[Quality] = Field([])
    """One for each puzzle, if there are several."""


class TraceStep(SlotAnswer):
    action: Literal["place", "remove"]


class FillReport(QualityReport):
    proved_best: bool = False
    """At effort `best`: no fill beats the first, by its worst word and then its mean."""
    trace: list[TraceStep] = Field([])
    """The first steps of the `plain` strategy."""
    trace_truncated: bool = False
    added_blocks: list[tuple[int, int]] = Field([])
    """With `extra_blocks`: the cells that became blocks, as `[row, col]` from 0."""


class PatternStats(Stats):
    patterns_tried: int


class PatternLooks(Report):
    word_count: int
    block_count: int
    three_letter_share: float
    largest_clump: int
    """The most blocks that are joined side to side."""
    necks: int
    """Parts of the grid that hang on the rest by a single cell."""


class ThemedList(Report):
    wordlist: str
    used: int
    offered: int
    answers: list[str]


class DesignReport(QualityReport):
    stats: PatternStats
    pattern: PatternLooks
    warnings: list[str] = Field([])
    targets_met: bool | None = None
    """Given a `word_count` or `block_share`: whether every puzzle keeps to it."""
    themed: ThemedList | None = None
    """Given several lists: how much of the first went in."""


def quality_report(crosswords: Sequence[Crossword]) -> Json:
    """The first crossword's quality at the top of a result, and each one's under `fills`."""
    fills = [_quality(crossword) for crossword in crosswords]
    return {**fills[0], "fills": fills} if len(fills) > 1 else fills[0] if fills else {}


def _quality(crossword: Crossword) -> Json:
    scored = [entry for entry in crossword.entries if entry.score is not None]
    scores = [entry.score or 0 for entry in scored]
    weakest = sorted(scored, key=lambda entry: entry.score or 0)[:WEAKEST_SHOWN]
    return {
        "mean_score": round(fmean(scores), 2) if scores else None,
        "least_score": min(scores, default=None),
        "weakest": [
            entry.model_dump(include={"number", "direction", "answer", "score"})
            for entry in weakest
        ],
        "missing_clues": sum(entry.clue is None for entry in crossword.entries),
    }
