"""Each language's styles over 50 seeds, each puzzle checked, and a book of 50 in each language.

python -m benchmarks.languages [LANGUAGE...] [--seeds 50] [--puzzles 50]
"""

import argparse
import time
from statistics import fmean, median

from benchmarks.report import exit_with_verdict, show
from benchmarks.servers import embedded, timed
from gridwright.engine.errors import GridwrightError
from gridwright.engine.words.builtin import builtin_for
from tests.engine.making import make
from tests.engine.national.checker import crossed_share, faults

KINDS = {
    "de": ["arrowword", "crossword"],
    "id": ["crossword", "arrowword"],
    "tr": ["crossword", "arrowword"],
    "en": ["arrowword"],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=list(KINDS))
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--puzzles", type=int, default=50, help="in a book; 0 for no books")
    arguments = parser.parse_args()
    for language in arguments.languages:
        for kind in KINDS[language] if arguments.seeds else ():
            singles(language, kind, arguments.seeds)
    if arguments.puzzles:
        with embedded() as (api, _):
            for language in (each for each in arguments.languages if each != "en"):
                book(api, language, arguments.puzzles)
    exit_with_verdict()


def singles(language, kind, seeds):
    make(kind, seeds, language=language)  # Loads the kernels and the list.
    times, sound = [], []
    for seed in range(seeds):
        started = time.perf_counter()
        try:
            puzzles = [each.model_dump() for each in make(kind, seed, language=language).puzzles]
        except GridwrightError:
            puzzles = []
        times.append(time.perf_counter() - started)
        sound += [puzzle for puzzle in puzzles if not faults(puzzle)]
    style = builtin_for(language).style if kind == "crossword" else kind
    show(f"{language}, {style}: finished, clued and within the rules", len(sound), at_least=seeds)
    show("  median time", median(times), "s", under=2)
    show("  longest", max(times), "s")
    show("  letters crossed", 100 * fmean(map(crossed_share, sound)), "%")


def book(api, language, count):
    """Of the language's usual kind. Its arrowwords fill a page."""
    kind = builtin_for(language).kind
    sections = [{"count": count, "puzzle": {"kind": kind}}]
    seconds, job = timed(
        api.run, kind="book", seed=1, title="Puzzles", language=language, sections=sections
    )
    stored = api.json(f"/v1/books/{job['result']['book']}")
    puzzles = [api.json(f"/v1/puzzles/{each}") for each in stored["puzzles"]]
    clues = [entry["clue"].casefold() for puzzle in puzzles for entry in puzzle["entries"]]
    show(f"{language}: a book of {count} {kind}s, with {len(clues):,} clues", seconds, "s")
    unmet = sum(not rule["met"] for rule in stored["preflight"]["rules"])
    show("  rules of the preflight not met", unmet, under=1)
    show("  puzzles that break a rule", sum(bool(faults(each)) for each in puzzles), under=1)
    show(
        "  clues that repeat an earlier one", 100 * (1 - len(set(clues)) / len(clues)), "%", under=3
    )


if __name__ == "__main__":
    main()
