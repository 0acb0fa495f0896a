"""Runs one share of an enumeration. A share that runs long splits in two."""

from gridwright.engine.crossword.fill import warm_up
from gridwright.jobs.kinds.enumerate import EnumerateRequest
from gridwright.jobs.kinds.enumerate_part import EnumeratePartRequest
from gridwright_workers.context import Context, Outcome
from gridwright_workers.tally import count_some

__all__ = ["run", "warm_up"]

STEPS_PER_JOB = 60_000
"""Under a second of work: short enough to hold up no other job, long beside a job's overhead."""


def run(request: EnumeratePartRequest, context: Context) -> Outcome:
    whole = EnumerateRequest.model_validate(context.request_of_parent())
    tally, rest = count_some(
        whole, request.parts, context, steps=STEPS_PER_JOB, heirs=2, paired=request.paired
    )
    return Outcome(tally.model_dump(), siblings=rest, stop_siblings=not tally.complete)
