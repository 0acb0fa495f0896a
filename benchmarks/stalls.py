"""Whether some seed makes an easy grid slow, with the built-in list.

    python -m benchmarks.stalls GRIDS/ [--seeds 1000]

Takes the files named uk15-* and us15-w78-*. Each run is a search for a first fill. Odd seeds also
keep inflections apart, as the higher efforts do. Steps stand for time, since they do not vary.
"""

import argparse
from pathlib import Path
from statistics import median

from benchmarks.fill_inputs import ALPHABET
from benchmarks.report import exit_with_verdict, show
from gridwright.engine.crossword.fill import FillOptions, fill_grid
from gridwright.engine.crossword.grid import parse_grid
from gridwright.engine.errors import GridwrightError
from gridwright.engine.words.index import WordIndex
from gridwright.engine.words.lexicon import Lexicon
from gridwright.engine.words.starter import starter_entries

MOST_STEPS = 1_000_000


def steps_of(grid, index, seed):
    options = FillOptions(
        seed, effort="first", allow_inflections=seed % 2 == 0, max_steps=MOST_STEPS
    )
    try:
        return fill_grid(grid, index, options).steps
    except GridwrightError:
        return MOST_STEPS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grids", type=Path)
    parser.add_argument("--seeds", type=int, default=1000)
    arguments = parser.parse_args()
    index = WordIndex(Lexicon.from_entries(ALPHABET, starter_entries()))
    for name in "uk15-*", "us15-w78-*":
        worst = []
        for path in sorted(arguments.grids.glob(name)):
            grid = parse_grid(path.read_text().split(), ALPHABET)
            steps = [steps_of(grid, index, seed) for seed in range(arguments.seeds)]
            print(f"  {path.stem}: median {median(steps):.0f} steps, most {max(steps)}", flush=True)
            worst.append(max(steps) / median(steps))
        label = f"{len(worst)} of {name}: the longest run over its pattern's median"
        show(label, max(worst), "times", under=100)
    exit_with_verdict()


if __name__ == "__main__":
    main()
