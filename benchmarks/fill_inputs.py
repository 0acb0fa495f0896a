"""What the benchmarks of the filler share: the word list, the grids, and one core to run on."""

import gc
import gzip
import os
import random
from pathlib import Path

from gridwright.engine.crossword.fill import warm_up
from gridwright.engine.words.alphabet import alphabet_for
from gridwright.engine.words.entry import Entry
from gridwright.engine.words.index import WordIndex
from gridwright.engine.words.lexicon import Lexicon
from tests.engine.crossword.checker import runs_of

ALPHABET = alphabet_for("en")
MIN_SCORE = 50


def pin_to_one_core():
    """The peers, as child processes, inherit it."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def add_grid_arguments(parser):
    parser.add_argument("words", type=Path)
    parser.add_argument("folder", type=Path, help="of `.txt` files of rows")
    parser.add_argument("--sample", type=int, metavar="N", help="take only N of the grids")
    parser.add_argument("--seed", type=int, default=0, help="of the sample and the searches")


def sampled_patterns(arguments, is_wanted):
    files = sorted(arguments.folder.glob("*.txt"))
    patterns = {file.stem: rows for file in files if is_wanted(rows := file.read_text().split())}
    if not patterns:
        raise SystemExit(f"{arguments.folder} holds no such grid.")
    count = min(arguments.sample or len(patterns), len(patterns))
    names = random.Random(arguments.seed).sample(list(patterns), count)
    return {name: patterns[name] for name in sorted(names)}


def is_american(pattern):
    """Whether every cell is in two slots."""
    cells = [cell for run in runs_of(pattern) for cell in run]
    return len(cells) == 2 * len(set(cells))


def read_scores(path):
    """A `WORD;SCORE` file, gzipped or not. Every contestant gets the same words, of A to Z."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        rows = [line.strip().upper().split(";") for line in lines if line.strip()]
    return {row[0]: int(row[1]) for row in rows if row[0].isascii() and row[0].isalpha()}


def offered(scores):
    return [(answer, score) for answer, score in scores.items() if score >= MIN_SCORE]


def ready_index(scores):
    """The whole list indexed and the kernels compiled, as in a warm worker."""
    entries = (Entry(answer, answer, score) for answer, score in scores.items())
    index = WordIndex(Lexicon.from_entries(ALPHABET, entries))
    index.prepare()
    warm_up()
    gc.collect()
    return index
