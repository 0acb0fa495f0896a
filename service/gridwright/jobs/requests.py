"""What all job requests share. A maker's request is these fields and its options."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, cast

from pydantic import Field, create_model, model_validator

from gridwright.engine.maker import CheckContext, Maker
from gridwright.engine.options import Line, StrictModel
from gridwright.engine.results import Report
from gridwright.settings import Settings

QueueName = Literal["interactive", "bulk"]


@dataclass(frozen=True)
class Submission(CheckContext):
    limits: Settings
    admit: Callable[["JobRequest"], None]
    """Checks a request inside this one, and pins its word lists for the job."""


class JobRequest(StrictModel):
    kind: str

    queue: ClassVar[QueueName] = "interactive"
    public: ClassVar[bool] = True
    """Whether POST /v1/jobs takes it, or only the service itself makes it."""
    result: ClassVar[type[Report]]

    def list_names(self) -> list[str]:
        """The word lists to pin at submission."""
        return []

    def check(self, submission: Submission) -> None:
        """Raise `InvalidInput` if the request is wrong in itself. Must be quick."""


class GeneratingRequest(JobRequest):
    seed: int = Field(default_factory=lambda: secrets.randbits(32), ge=0, lt=2**53)
    """The same request, seed and list revisions give the same puzzle. Drawn where absent."""
    time_limit: float = Field(60, gt=0, allow_inf_nan=False)
    """Seconds. A safety limit: effort is counted in search steps."""
    title: Line | None = None
    author: Line | None = None

    @model_validator(mode="before")
    @classmethod
    def _null_seed_is_absent(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and fields.get("seed", 0) is None:
            return {name: value for name, value in fields.items() if name != "seed"}
        return fields


class MakerRequest(GeneratingRequest):
    maker: ClassVar[Maker[Any]]

    def list_names(self) -> list[str]:
        return self.maker.list_names(self)

    def check(self, submission: Submission) -> None:
        self.maker.check(self, submission)


def request_model_of(maker: Maker[Any]) -> type[MakerRequest]:
    kind: Any = (Literal[maker.kind], maker.kind)
    name = f"{maker.kind.title().replace('_', '')}Request"
    bases = (maker.options, MakerRequest)
    derived = create_model(name, __base__=bases, __doc__=maker.options.__doc__, kind=kind)
    model = cast(type[MakerRequest], derived)
    model.maker, model.result = maker, maker.result
    return model
