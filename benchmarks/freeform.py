"""Freeform layouts: how many of 25 words fit in 17×17 and 15×15, and how the search scales.

    python -m benchmarks.freeform [LIST ...]

A list's language is the last but one part of its file name. Exits with 1 if a target is missed.
"""

import argparse
import statistics
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.report import exit_with_verdict, show
from gridwright.engine.crossword.freeform import (
    FreeformOptions,
    FreeformWord,
    make_freeform,
    warm_up,
)
from gridwright.engine.words.alphabet import alphabet_for
from gridwright.engine.words.reading import read_word_list
from tests.engine.crossword.freeform.checker import check, letters_of
from tests.engine.crossword.freeform.making import ENGLISH, as_words, everyday_words

ROOMY_SIDE, TIGHT_SIDE = 17, 15
LEAST_PERCENT_COMPLETE = 90
LEAST_MEDIAN_PLACED = 22
MOST_SECONDS = 2
HERE = Path(__file__).parent
LISTS = [HERE.parent / "examples/space.csv", *sorted(HERE.glob("lists/*.txt"))]


class Run(NamedTuple):
    placed: int
    crossings: int
    width: int
    height: int
    seconds: float
    cpu_seconds: float


def checked_run(words, alphabet, side, seed):
    started, cpu_started = time.perf_counter(), time.process_time()
    made = make_freeform(words, alphabet, FreeformOptions(max_width=side, max_height=side), seed)
    seconds = time.perf_counter() - started, time.process_time() - cpu_started
    puzzle = made.crossword.model_dump(mode="json")
    answers = [word.entry.answer for word in words]
    unplaced = [each._asdict() for each in made.unplaced]
    placed = check(puzzle, answers, unplaced, width=side, height=side)
    crossings = sum(map(len, placed)) - len(letters_of(puzzle))
    return Run(len(placed), crossings, puzzle["width"], puzzle["height"], *seconds)


def measure_list(path, seeds):
    alphabet = alphabet_for(path.suffixes[-2][1:] if len(path.suffixes) > 1 else "en")
    words = list(map(FreeformWord, read_word_list(path.read_bytes(), alphabet).entries.values()))
    for side in (ROOMY_SIDE, TIGHT_SIDE):
        runs = [checked_run(words, alphabet, side, seed) for seed in range(seeds)]
        placed, crossings, *_, seconds, cpu_seconds = zip(*runs, strict=True)
        name = f"{path.name} in {side}×{side}"
        if side == ROOMY_SIDE:
            complete = 100 * placed.count(len(words)) / seeds
            measure = f"{name}: seeds that place all {len(words)}"
            show(measure, complete, "%", at_least=LEAST_PERCENT_COMPLETE)
        else:
            show(f"{name}: median words", statistics.median(placed), at_least=LEAST_MEDIAN_PLACED)
        show(f"{name}: median crossings", statistics.median(crossings))
        show(f"{name}: median processor time", statistics.median(cpu_seconds), "s")
        show(f"{name}: longest time", max(seconds), "s", under=MOST_SECONDS)


def measure_scale():
    for count in (10, 100, 500):
        run = checked_run(as_words(everyday_words(count)), ENGLISH, 64, seed=0)
        layout = f"{run.placed} placed in {run.width}×{run.height}, {run.crossings} crossings"
        show(f"{count} starter words: {layout}", run.seconds, "s")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("lists", nargs="*", type=Path, default=LISTS, help="NAME.LANGUAGE.txt")
    parser.add_argument("--seeds", type=int, default=50)
    arguments = parser.parse_args()
    warm_up()
    for path in arguments.lists:
        measure_list(path, arguments.seeds)
    measure_scale()
    exit_with_verdict()


if __name__ == "__main__":
    main()
