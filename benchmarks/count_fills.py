"""Counting every fill of open grids on one core, beside Orca (rainjacket/orca-solver).

    python -m benchmarks.count_fills WORDS.dict.gz --orca ORCA --wide ORCAS_GRID --grids GRIDS/

It counts three open squares, Orca's own benchmark grid, and regions cut from the first 62- and
64-word patterns that have them.

The known counts hold for the Collaborative Word List of 2022 at a score of 50 or more. Orca's time
is the one that it reports for its search, to a tenth of a second; it also prints every fill, here
to nowhere. Exits with 1 if a target is missed.
"""

import argparse
import itertools
import re
import subprocess
import tempfile
from pathlib import Path
from statistics import geometric_mean

from benchmarks.fill_inputs import (
    ALPHABET,
    MIN_SCORE,
    offered,
    pin_to_one_core,
    read_scores,
    ready_index,
)
from benchmarks.report import exit_with_verdict, show
from benchmarks.wide_cuts import SHAPES, cut
from gridwright.engine.crossword.fill import count_fills
from gridwright.engine.crossword.grid import parse_grid
from gridwright.engine.watch import Watch
from tests.engine.crossword.checker import check_fill

KNOWN_COUNTS = {"QUIC.": 24_380, "ABOU.": 787_298, "PLANET": 166}
LEAST_SPEED_UP = 5


def run_orca(orca, pattern, scores):
    """Its count and its seconds, with nothing forbidden but duplicates."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "words.dict").write_text("".join(f"{a};{s}\n" for a, s in offered(scores)))
        Path(folder, "open.grid").write_text(
            "\n".join([f"{len(pattern)} {len(pattern[0])}", *pattern])
        )
        log = subprocess.run(
            [orca.resolve(), "fill", "open.grid", "words.dict", "--disallow-shared-substring", "0"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            check=True,
        ).stderr
    count, seconds = re.search(r"Final stats:.* sol=(\d+) ([\d.]+)s", log).groups()
    return int(count), float(seconds)


def compare(name, grid, pattern, index, scores, orca):
    """Our speed over Orca's."""
    watch = Watch()
    ours = count_fills(grid, index, min_score=MIN_SCORE, keep=10)
    seconds = watch.elapsed
    if "*" not in "".join(pattern):
        for _, fill in ours.best:
            check_fill(pattern, fill.lines(), scores, min_score=MIN_SCORE)
    print(f"{name}: {ours.count:,} fills in {ours.steps:,} steps and {seconds:.2f} s", flush=True)
    if name in KNOWN_COUNTS:
        show("  difference from the known count", abs(ours.count - KNOWN_COUNTS[name]), under=1)
    if not orca:
        return None
    their_count, their_seconds = run_orca(orca, pattern, scores)
    show("  difference from Orca's count", abs(ours.count - their_count), under=1)
    show("  Orca's time", their_seconds, "s")
    show("  speed over Orca's", their_seconds / seconds, "times", at_least=LEAST_SPEED_UP)
    return their_seconds / seconds


def cuts_of(folder, shape, index):
    for path in sorted(folder.glob("us15-w6[24]-*.txt")):
        if corner := cut(parse_grid(path.read_text().split(), ALPHABET), shape, index, MIN_SCORE):
            yield f"{shape} of {path.stem}", corner, corner.whole.lines()


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", type=Path)
    parser.add_argument("--orca", type=Path, help="an Orca binary")
    parser.add_argument("--top", nargs="*", default=list(KNOWN_COUNTS), help="squares' top rows")
    parser.add_argument("--wide", type=Path, help="a grid in Orca's format")
    parser.add_argument("--grids", type=Path, help="patterns to cut regions from")
    parser.add_argument("--each", type=int, default=3, help="how many cuts of each shape")
    arguments = parser.parse_args()

    pin_to_one_core()
    scores = read_scores(arguments.words)
    index = ready_index(scores)
    patterns = {top: [top] + ["." * len(top)] * (len(top) - 1) for top in arguments.top}
    if arguments.wide:
        patterns[arguments.wide.stem] = arguments.wide.read_text().split()[2:]
    for name, pattern in patterns.items():
        compare(name, parse_grid(pattern, ALPHABET), pattern, index, scores, arguments.orca)
    for shape in SHAPES if arguments.grids else ():
        cuts = itertools.islice(cuts_of(arguments.grids, shape, index), arguments.each)
        speeds = [compare(*each, index, scores, arguments.orca) for each in cuts]
        if timed := list(filter(None, speeds)):  # Orca reports 0.0 s for the shortest counts.
            show(f"{shape}s: geometric mean of {len(timed)}", geometric_mean(timed), "times")
    exit_with_verdict()


if __name__ == "__main__":
    main()
