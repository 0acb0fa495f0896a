"""The counting that an enumeration and each of its parts do."""

from typing import Any

from gridwright.engine.crossword.fill import count_fills
from gridwright.engine.crossword.makers.options import read_grid
from gridwright.jobs.kinds.enumerate import EnumerateRequest
from gridwright.jobs.kinds.enumerate_part import EnumeratePartRequest
from gridwright.jobs.results import Tally
from gridwright_workers.context import Context


def count_some(
    request: EnumerateRequest,
    parts: list[Any],
    context: Context,
    *,
    steps: int,
    heirs: int,
    paired: bool = True,
) -> tuple[Tally, list[EnumeratePartRequest]]:
    """Count for so many steps, then deal what is left to at most `heirs` further jobs."""
    layers = context.layers(only_clued=request.require_clues)
    grid = read_grid(request.grid, layers.alphabet, context.settings, request.bars)
    watch = context.start_watch(request.time_limit - context.seconds_of_family())
    pending, tallies = list(parts), []
    while pending and steps > 0 and not watch.out_of_time():
        found = count_fills(
            grid,
            layers.index,
            min_score=request.min_score,
            keep=request.keep,
            part=pending.pop(),
            max_steps=steps,
            watch=watch,
            paired=paired,
        )
        best = [(mean, fill.lines()) for mean, fill in found.best]
        tallies.append(Tally(count=found.count, best=best, steps=found.steps))
        pending += found.remaining
        steps -= found.steps
    tally = Tally.total(tallies, request.keep)
    tally.seconds = watch.elapsed
    tally.complete = not pending or not watch.out_of_time()
    shares = [pending[first::heirs] for first in range(heirs)] if tally.complete else []
    lists = request.list_names()
    rest = (EnumeratePartRequest(wordlists=lists, parts=each, paired=paired) for each in shares)
    return tally, [share for share in rest if share.parts]
