"""The filler beside Ingrid, on one core: speed, grids decided, and the quality of fills.

    python3.13 -m venv /tmp/ingrid && /tmp/ingrid/bin/pip install ingrid-py
    python -m benchmarks.fill WORDS.dict.gz GRIDS/ THEMED/ --ingrid-python /tmp/ingrid/bin/python

A grid is a `.txt` file of rows. Our time is the whole of `fill_grid`; Ingrid's is `find_fill`
alone. Every fill of either is judged by the tests' checker. Exits with 1 if a target is missed.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path
from statistics import fmean, geometric_mean, median
from typing import NamedTuple

from benchmarks.fill_inputs import (
    ALPHABET,
    MIN_SCORE,
    is_american,
    offered,
    pin_to_one_core,
    read_scores,
    ready_index,
)
from benchmarks.report import exit_with_verdict, show
from gridwright.engine.crossword.fill import FillOptions, fill_grid, find_candidates
from gridwright.engine.crossword.grid import parse_grid
from gridwright.engine.errors import GridwrightError
from gridwright.engine.watch import Watch
from tests.engine.crossword.checker import check_fill, runs_of

TIME_LIMIT = 10
LEAST_SPEED_UP = 250
LEAST_SHARE_DECIDED = 152 / 155
LEAST_SHARE_FILLED = 145 / 155
LEAST_POINTS_GAINED = 8
MOST_CANDIDATE_MS = 100


class Attempt(NamedTuple):
    outcome: str
    seconds: float
    scores: list[int]
    """Of the words that were chosen."""


def judged(pattern, fill, seconds, scores):
    chosen = check_fill(pattern, fill, scores, min_score=MIN_SCORE)
    return Attempt("filled", seconds, [scores[word] for word in chosen])


def our_attempt(pattern, index, scores, time_limit, **options):
    grid, options = parse_grid(pattern, ALPHABET), FillOptions(min_score=MIN_SCORE, **options)
    watch = Watch(time_limit)
    try:
        fill = fill_grid(grid, index, options, watch).fills[0]
    except GridwrightError as error:
        return Attempt(error.code, watch.elapsed, [])
    seconds = watch.elapsed
    return judged(pattern, fill.lines(), seconds, scores)


def ingrid_attempts(python, patterns, scores):
    request = {"words": offered(scores), "grids": patterns, "min_score": MIN_SCORE}
    request = json.dumps(request | {"time_limit": TIME_LIMIT})
    command = [python, Path(__file__).with_name("ingrid_peer.py")]
    run = subprocess.run(command, input=request, stdout=subprocess.PIPE, text=True, check=True)
    return {
        row["name"]: judged(patterns[row["name"]], row["fill"], row["seconds"], scores)
        for row in map(json.loads, run.stdout.splitlines())
        if row["fill"]
    }


def report_first(patterns, ours, theirs):
    filled = [name for name in ours if ours[name].outcome == "filled"]
    decided = sum(attempt.outcome != "timeout" for attempt in ours.values())
    ordinary = [
        n for n, rows in patterns.items() if not is_american(rows) or len(runs_of(rows)) >= 70
    ]
    show(
        "first: filled or proved unfillable",
        decided,
        "grids",
        at_least=round(LEAST_SHARE_DECIDED * len(ours)),
    )
    show("first: filled", len(filled), "grids", at_least=round(LEAST_SHARE_FILLED * len(ours)))
    show(
        "first: British, or 70 words or more, filled",
        len(set(ordinary) & set(filled)),
        "grids",
        at_least=len(ordinary),
    )
    show(
        "first: median time of those filled",
        1000 * median(ours[name].seconds for name in filled),
        "ms",
    )
    if both := [name for name in filled if name in theirs]:
        show("Ingrid: filled", len(theirs), "grids")
        show(
            "Ingrid: median time of those filled",
            1000 * median(a.seconds for a in theirs.values()),
            "ms",
        )
        ratios = [theirs[name].seconds / ours[name].seconds for name in both]
        show(
            "first: speed over Ingrid's, geometric mean",
            geometric_mean(ratios),
            "times",
            at_least=LEAST_SPEED_UP,
        )
    for name in sorted(ours.keys() - filled):
        print(f"  {ours[name].outcome}: {name}")


def report_quality(label, attempts, rival=None):
    def mean_score(attempts):
        return fmean(fmean(attempt.scores) for attempt in attempts)

    def seconds(attempts):
        return sum(attempt.seconds for attempt in attempts)

    show(f"{label}: mean word score on {len(attempts)} grids", mean_score(attempts), "points")
    show(f"{label}: mean of the worst words", fmean(min(a.scores) for a in attempts), "points")
    show(f"{label}: median time", median(attempt.seconds for attempt in attempts), "s")
    show(
        f"{label}: total time", seconds(attempts), "s", under=int(seconds(rival)) if rival else None
    )
    if rival:
        gain = mean_score(attempts) - mean_score(rival)
        show(f"{label}: mean score above Ingrid's", gain, "points", at_least=LEAST_POINTS_GAINED)


def report_candidates(patterns, index):
    times = []
    for pattern in patterns.values():
        if len(pattern) == 15:
            grid, started = parse_grid(pattern, ALPHABET), time.perf_counter()
            find_candidates(grid, index, min_score=MIN_SCORE, slot=grid.slots[-1][:2])
            times.append(1000 * (time.perf_counter() - started))
    if times:
        show("candidates on a 15x15: median", median(times), "ms")
        show("candidates on a 15x15: slowest", max(times), "ms", under=MOST_CANDIDATE_MS)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--ingrid-python", type=Path, help="an interpreter that has ingrid-py")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    pin_to_one_core()
    files = [file for folder in arguments.folders for file in sorted(folder.glob("*.txt"))]
    patterns = {f"{file.parent.name}/{file.stem}": file.read_text().split() for file in files}
    if not patterns:
        parser.error("the folders hold no .txt files")
    scores = read_scores(arguments.words)
    peer = arguments.ingrid_python
    theirs = ingrid_attempts(peer, patterns, scores) if peer else {}
    index = ready_index(scores)

    def attempts(names, effort, time_limit):
        options = {"effort": effort, "seed": arguments.seed}
        return [our_attempt(patterns[name], index, scores, time_limit, **options) for name in names]

    first = dict(zip(patterns, attempts(patterns, "first", TIME_LIMIT), strict=True))
    report_first(patterns, first, theirs)
    names = [
        n for n in theirs or patterns if first[n].outcome == "filled" and is_american(patterns[n])
    ]
    if names:
        if rival := [theirs[name] for name in names if theirs]:
            report_quality("Ingrid", rival)
        report_quality("first", [first[name] for name in names])
        report_quality("good", attempts(names, "good", 6 * TIME_LIMIT), rival)
    report_candidates(patterns, index)
    exit_with_verdict()


if __name__ == "__main__":
    main()
