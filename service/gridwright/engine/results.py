"""What the results of all jobs are built from.

These models describe results in OpenAPI, and the tests hold real results to them. A result is
served as it was stored, so a field that an earlier release did not write must have a default.
"""

from pydantic import BaseModel, ConfigDict


class Report(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Stats(Report):
    seconds: float
    steps: int | None = None
    """Of the search. Unlike seconds, they are the same on every machine."""


class MakerReport(Report):
    puzzles: list[str]
    """Their ids. The other fields describe the first, unless they say otherwise."""
    stats: Stats
    time_limit_reached: bool = False
    """Whether the clock cut the work short, so that another run might give another result."""


class UnplacedWord(Report):
    word: str
    """As it was typed."""
    answer: str
    reason: str
    message: str
