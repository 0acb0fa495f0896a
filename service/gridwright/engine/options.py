"""What the options of all makers are built from."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

LIST_NAME_PATTERN = r"^\w[\w.-]*$"
ListName = Annotated[str, StringConstraints(pattern=LIST_NAME_PATTERN, max_length=100)]
Line = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f]*$", max_length=300)]
Score = Annotated[int, Field(ge=0, le=100)]
Level = Annotated[int, Field(ge=1, le=5, strict=True)]
TypedWord = Annotated[str, StringConstraints(min_length=1, max_length=200)]


class StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Counted(StrictModel):
    count: int = Field(1, ge=1, le=100)
    """How many to make. Each has a seed of its own: the request's, then the numbers after it."""


class InSeries(StrictModel):
    series: ListName | None = None
    """A name. Your earlier puzzles of that series count as used, and the new ones join it.
    The jobs of a series run one after another, in the order in which they were submitted."""
