"""The `enumerate` kind: count every fill of a grid, and keep the best."""

from typing import ClassVar, Literal

from pydantic import Field

from gridwright.engine.crossword.makers.options import (
    Bars,
    GridOptions,
    GridText,
    read_grid,
    refuse_unfillable_shape,
)
from gridwright.engine.crossword.makers.results import QualityReport
from gridwright.engine.results import Stats
from gridwright.jobs.requests import GeneratingRequest, QueueName, Submission


class EnumerateStats(Stats):
    children: int


class EnumerateReport(QualityReport):
    count: int
    complete: bool
    """False if the time limit left some fills uncounted."""
    stats: EnumerateStats


class EnumerateRequest(GridOptions, GeneratingRequest):
    kind: Literal["enumerate"] = "enumerate"
    grid: GridText
    """As for `fill`. A `*` must be fillable, but is left open and does not multiply the count."""
    bars: Bars = Field([])
    keep: int = Field(1, ge=0, le=1_000)
    """How many fills to store, best mean score first."""
    time_limit: float = Field(3_600, gt=0, allow_inf_nan=False)
    """Seconds from the start, after which the count so far is returned."""

    result = EnumerateReport
    queue: ClassVar[QueueName] = "bulk"

    def list_names(self) -> list[str]:
        return self.wordlists

    def check(self, submission: Submission) -> None:
        grid = read_grid(self.grid, submission.alphabet, submission.limits, self.bars)
        refuse_unfillable_shape(grid)
