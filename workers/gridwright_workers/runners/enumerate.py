"""Runs the `enumerate` kind: count a little, hand the rest to children, then add up."""

from gridwright.engine.crossword.clues import clue_grid
from gridwright.engine.crossword.fill import warm_up
from gridwright.engine.crossword.grid import parse_grid
from gridwright.engine.crossword.makers.results import quality_report
from gridwright.engine.errors import GridwrightError
from gridwright.jobs.kinds.enumerate import EnumerateRequest
from gridwright.jobs.results import Tally
from gridwright.store.jobs import outcomes_of_children
from gridwright_workers.context import Context, FanOut, Outcome
from gridwright_workers.tally import count_some

__all__ = ["run", "warm_up"]

FIRST_STEPS = 20_000
"""Enough for a small count to need no children."""
FIRST_CHILDREN = 8


def run(request: EnumerateRequest, context: Context) -> Outcome | FanOut:
    if context.job.stage == 0:
        tally, parts = count_some(request, [[]], context, steps=FIRST_STEPS, heirs=FIRST_CHILDREN)
        return FanOut(parts, tally.model_dump()) if parts else _outcome(request, context, tally, 0)
    tally, children = Tally.model_validate(context.job.notes), 0
    with context.database.read() as session:
        for part, result, error in outcomes_of_children(session, context.job.id):
            if error is not None:
                message = f"Its part {part} failed: {error['message']}"
                raise GridwrightError(error["code"], message, part=part)
            counted = Tally.model_validate(result or {"complete": False})
            tally, children = Tally.total([tally, counted], request.keep), children + 1
    return _outcome(request, context, tally, children)


def _outcome(request: EnumerateRequest, context: Context, tally: Tally, children: int) -> Outcome:
    layers = context.layers(only_clued=request.require_clues)
    fills = [parse_grid(rows, layers.alphabet).with_bars(request.bars) for _, rows in tally.best]
    crosswords = [
        clue_grid(
            fill,
            layers.alphabet,
            layers.find,
            seed=request.seed,
            difficulty=request.clue_difficulty,
        )
        for fill in fills
    ]
    stats = {"seconds": round(tally.seconds, 6), "steps": tally.steps, "children": children}
    result = {"count": tally.count, "complete": tally.complete, "stats": stats}
    return Outcome(result | quality_report(crosswords), crosswords)
