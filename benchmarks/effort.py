"""What `best` gains over `good`, and over the best of ten `good` runs, on one core.

    python -m benchmarks.effort WORDS.dict.gz GRIDS/ --sample 20

It takes the American grids of the folder. Times are of the processor, and include the first fill.
A grid that `good` does not fill within its steps is left out. Exits with 1 if a target is missed.
"""

import argparse
import time
from statistics import fmean, median

from benchmarks.fill_inputs import (
    ALPHABET,
    MIN_SCORE,
    add_grid_arguments,
    is_american,
    pin_to_one_core,
    read_scores,
    ready_index,
    sampled_patterns,
)
from benchmarks.report import exit_with_verdict, show
from gridwright.engine.crossword.fill import FillOptions, fill_grid
from gridwright.engine.crossword.grid import parse_grid
from gridwright.engine.errors import GridwrightError
from gridwright.engine.watch import Watch
from tests.engine.crossword.checker import check_fill

TIME_LIMIT = 10
GOOD_RUNS, GOOD_STEPS = 10, 300_000
LEAST_POINTS_GAINED = 3
LEAST_PERCENT_UNBEATEN = 90


class ProcessorWatch(Watch):
    """So that other work on the machine does not cut a search short."""

    def __init__(self, time_limit):
        super().__init__(time_limit)
        self._start = time.process_time()

    @property
    def elapsed(self):
        return time.process_time() - self._start


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_grid_arguments(parser)
    arguments = parser.parse_args()
    pin_to_one_core()
    scores = read_scores(arguments.words)
    index = ready_index(scores)

    def attempt(pattern, **options):
        """The mean score, the worst and the seconds, or None."""
        watch, options = ProcessorWatch(TIME_LIMIT), FillOptions(min_score=MIN_SCORE, **options)
        try:
            fill = fill_grid(parse_grid(pattern, ALPHABET), index, options, watch).fills[0]
        except GridwrightError:
            return None
        seconds = watch.elapsed
        chosen = [scores[w] for w in check_fill(pattern, fill.lines(), scores, min_score=MIN_SCORE)]
        return fmean(chosen), min(chosen), seconds

    rows = []
    for name, pattern in sampled_patterns(arguments, is_american).items():
        seed, bounded = arguments.seed, {"max_steps": GOOD_STEPS, "explain": False}
        if good := attempt(pattern, seed=seed, **bounded):
            best = attempt(pattern, seed=seed, effort="best")
            others = [attempt(pattern, seed=seed + n, **bounded) for n in range(1, GOOD_RUNS)]
            of_ten = max(run[0] for run in [good, *others] if run)
            rows.append((good, best, of_ten))
            figures = f"good {good[0]:.1f}, best of ten {of_ten:.1f}, best {best[0]:.1f}"
            print(f"  {name}: {figures} in {best[2]:.1f} s", flush=True)
    for place, effort in enumerate(("good", "best")):
        means, worsts, seconds = zip(*(row[place] for row in rows), strict=True)
        show(f"{effort}: mean word score on {len(rows)} grids", fmean(means), "points")
        show(f"{effort}: mean of the worst words", fmean(worsts), "points")
        show(f"{effort}: median time", median(seconds), "s")
    gain = fmean(best[0] - good[0] for good, best, _ in rows)
    show("best: above good", gain, "points", at_least=LEAST_POINTS_GAINED)
    unbeaten = 100 * fmean(best[0] >= of_ten for _, best, of_ten in rows)
    show("best: matches or beats ten good runs", unbeaten, "%", at_least=LEAST_PERCENT_UNBEATEN)
    exit_with_verdict()


if __name__ == "__main__":
    main()
