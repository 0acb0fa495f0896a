"""One search in one round of a job with `parallel`, which its parent hands to a worker."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from gridwright.engine.results import Report
from gridwright.jobs.requests import JobRequest


class SearchReport(Report):
    report: dict[str, Any] | None = None
    """For its parent alone. Without it, the parent runs the search itself."""


class SearchPartRequest(JobRequest):
    kind: Literal["search_part"] = "search_part"
    wordlists: list[str] = Field([])
    number: int
    """Its place among the round's searches."""
    time_limit: float
    """The parent's."""

    result = SearchReport
    public: ClassVar[bool] = False

    def list_names(self) -> list[str]:
        return self.wordlists
