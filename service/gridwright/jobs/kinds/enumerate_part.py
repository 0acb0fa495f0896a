"""A share of an enumeration, which its parent hands to a worker."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from gridwright.jobs.kinds.enumerate import EnumerateRequest
from gridwright.jobs.requests import JobRequest
from gridwright.jobs.results import Tally


class EnumeratePartRequest(JobRequest):
    kind: Literal["enumerate_part"] = "enumerate_part"
    wordlists: list[str] = Field([])
    whole: EnumerateRequest | None = None
    """Only in jobs that an earlier release made. The parent has the request."""
    parts: list[Any]
    """Disjoint branches of the search, as the engine describes them."""
    paired: bool = False
    """Whether a part may stand for its transpose too. In an earlier release's jobs none does."""

    result = Tally
    public: ClassVar[bool] = False

    def list_names(self) -> list[str]:
        return self.wordlists
