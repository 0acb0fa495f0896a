"""Two searches side by side against one, to the first fill or proof, on the hard grids.

    python -m benchmarks.parallel WORDS.dict.gz GRIDS/ --seeds 5

It takes the grids of 62 to 64 words. A run that is cut off counts with the time that it took, and a
grid is left out if nothing decides it at the first seed. The ratio of steps is what two free cores
could give; only that of times needs them. Exits with 1 if the target is missed.
"""

import argparse
from statistics import geometric_mean
from typing import NamedTuple

from benchmarks.fill_inputs import (
    ALPHABET,
    MIN_SCORE,
    add_grid_arguments,
    read_scores,
    ready_index,
    sampled_patterns,
)
from benchmarks.report import exit_with_verdict, show
from gridwright.engine.crossword.fill import FillOptions, fill_grid
from gridwright.engine.crossword.grid import parse_grid
from gridwright.engine.errors import GridwrightError
from gridwright.engine.watch import Watch
from tests.engine.crossword.checker import check_fill, runs_of

LEAST_SPEED_UP = 1.7


class Run(NamedTuple):
    outcome: str
    steps: int
    seconds: float


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_grid_arguments(parser)
    parser.add_argument("--seeds", type=int, default=5, help="how many for each grid")
    parser.add_argument("--steps", type=int, default=600_000, help="after which a run is cut off")
    arguments = parser.parse_args()
    scores = read_scores(arguments.words)
    index = ready_index(scores)
    fixed = {"min_score": MIN_SCORE, "effort": "first", "explain": False}

    def run(pattern, seed, parallel):
        options = FillOptions(**fixed, seed=seed, parallel=parallel, max_steps=arguments.steps)
        grid, watch = parse_grid(pattern, ALPHABET), Watch()
        try:
            found = fill_grid(grid, index, options, watch)
        except GridwrightError as error:
            return Run(error.code, error.details["steps"], watch.elapsed)
        seconds = watch.elapsed
        check_fill(pattern, found.fills[0].lines(), scores, min_score=MIN_SCORE)
        return Run("filled", found.steps, seconds)

    grids = []
    patterns = sampled_patterns(arguments, lambda pattern: 62 <= len(runs_of(pattern)) <= 64)
    for name, pattern in patterns.items():
        pairs = []
        for seed in range(arguments.seed, arguments.seed + arguments.seeds):
            pairs.append([run(pattern, seed, parallel) for parallel in (1, 2)])
            if not (outcomes := {each.outcome for pair in pairs for each in pair} - {"timeout"}):
                print(f"  {name}: undecided", flush=True)
                break
        else:
            (outcome,) = outcomes
            grids.append(pairs)
            one, two = (total(pairs, "steps", side) // len(pairs) for side in (0, 1))
            print(f"  {name}: {outcome} in {one:,} steps, or {two:,} side by side", flush=True)
    every = [pair for pairs in grids for pair in pairs]
    for side, label in enumerate(("One search", "Two searches")):
        decided = sum(pair[side].outcome != "timeout" for pair in every)
        show(f"{label}: decided, of {len(every)} runs", decided)
    for measure, target in ("steps", None), ("seconds", LEAST_SPEED_UP):
        by_grid = geometric_mean(speed_up(pairs, measure) for pairs in grids)
        show(f"Speed in {measure}: geometric mean over the grids", by_grid, "x")
        show(
            f"Speed in {measure}: all runs together", speed_up(every, measure), "x", at_least=target
        )
    exit_with_verdict()


def total(pairs, measure, side):
    return sum(getattr(pair[side], measure) for pair in pairs)


def speed_up(pairs, measure):
    return total(pairs, measure, 0) / total(pairs, measure, 1)


if __name__ == "__main__":
    main()
