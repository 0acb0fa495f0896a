"""Verified candidates and extra blocks, through a real server, on published 15×15 patterns.

    python -m benchmarks.advice WORDS.dict.gz GRIDS/

The searches were tuned on patterns of 68, 72 and 76 words, so this takes 66, 70, 74 and 78.
Every fill is judged by the tests' checker, and every dead end by a search of its own.
"""

import argparse
import random
from collections import Counter
from pathlib import Path
from statistics import fmean, median

import psutil

from benchmarks.fill_inputs import ALPHABET, MIN_SCORE, read_scores
from benchmarks.report import exit_with_verdict, show
from benchmarks.servers import embedded, timed
from gridwright.engine.crossword.grid import Cell, parse_grid
from gridwright.engine.crossword.rules import broken_rules
from gridwright.engine.words.builtin import STARTER, builtin_lists
from tests.client import body_of
from tests.engine.crossword.checker import check_fill

WORDS = 50
MOST_MS = 500
EXTRA_BLOCKS = 6
TIME_LIMIT = 10


def fill(api, grid, lists, **fields):
    """The job, and its fill if it has one."""
    request = {"kind": "fill", "grid": grid.lines(), "seed": 0, "time_limit": TIME_LIMIT}
    job = api.run(**request | lists | fields)
    rows = job["result"] and map("".join, api.puzzles_of(job)[0]["solution"])
    return job, rows and parse_grid(list(rows), ALPHABET)


def half_of(filled):
    """Whole entries from the top, until they hold half of the cells."""
    kept = set()
    for slot in sorted(filled.slots, key=lambda slot: max(slot.cells)):
        if 2 * len(kept) < len(filled.white_cells):
            kept.update(slot.cells)
    return filled.cleared(filled.white_cells - kept)


def with_word(grid, slot, word):
    return grid.with_cells({at: Cell("given", c) for at, c in zip(slot.cells, word, strict=True)})


def candidates(api, grid, lists, **fields):
    return body_of(api.post("/v1/grids/candidates", json={"grid": grid.lines()} | lists | fields))


def measure_verify(api, server, name, lists, scores, patterns):
    walls, cpus, verdicts, gains = [], [], Counter(), []
    for pattern in patterns:
        if not (filled := fill(api, pattern, lists, time_limit=2)[1]):
            continue
        grid = half_of(filled)
        counts = [each["count"] for each in candidates(api, grid, lists)["slots"]]
        slots = [slot for slot, count in zip(grid.slots, counts, strict=True) if count >= WORDS]
        for slot in random.Random(0).sample(slots, min(2, len(slots))):
            asked = {"slot": {"number": slot.number, "direction": slot.direction}, "limit": WORDS}
            before = sum(server.cpu_times()[:2])
            seconds, report = timed(candidates, api, grid, lists, verify=True, **asked)
            walls.append(1000 * seconds)
            cpus.append(1000 * (sum(server.cpu_times()[:2]) - before))
            words = report["words"]
            verdicts.update(word["fills"] for word in words)
            for word in words:
                taken = with_word(grid, slot, word["answer"])
                if word["fills"]:
                    check_fill(taken.lines(), word["fill"], scores, min_score=lists["min_score"])
            for word in [word for word in words if word["fills"] is False][:3]:
                taken = with_word(grid, slot, word["answer"])
                assert not fill(api, taken, lists, effort="first")[1], word
            if alive := [word for word in words if word["fills"]]:
                pair = max(alive, key=lambda word: word["fill_score"]), alive[0]
                jobs = [fill(api, with_word(grid, slot, w["answer"]), lists)[0] for w in pair]
                if all(job["result"] for job in jobs):
                    gains.append(jobs[0]["result"]["mean_score"] - jobs[1]["result"]["mean_score"])
    show(f"{name}: {WORDS} candidates, median of {len(walls)} requests", median(walls), "ms")
    show(f"{name}: slowest", max(walls), "ms", under=MOST_MS)
    show(f"{name}: the server's processor time, median", median(cpus), "ms")
    show(f"{name}: the server's processor time, most", max(cpus), "ms")
    show(f"{name}: proved dead ends", 100 * verdicts[False] / verdicts.total(), "%")
    show(f"{name}: undecided", 100 * verdicts[None] / verdicts.total(), "%")
    show(f"{name}: a good fill's mean, best ranked over first that fills", fmean(gains))


def spoilt(api, pattern, lists, scores, rng):
    """With a long word and its twin given, as a theme is, that fit alone but leave no fill."""
    last = pattern.height - 1
    slot = max(pattern.slots, key=lambda slot: (slot.direction == "across", len(slot.cells)))
    twin = next(
        s
        for s in pattern.slots
        if (last - s.cells[-1][0], last - s.cells[-1][1]) == slot.cells[0]
        and s.direction == slot.direction
    )
    words = sorted(word for word in scores if len(word) == len(slot.cells))
    for _ in range(20):
        grid = with_word(with_word(pattern, slot, rng.choice(words)), twin, rng.choice(words))
        error = fill(api, grid, lists, effort="first", time_limit=0.5)[0]["error"]
        if error and error["code"] == "unfillable":
            return grid
    return None


def measure_blocks(api, name, lists, scores, grids):
    """Grids that fill as they stand are not counted."""
    seconds, blocks, stuck = [], [], len(grids)
    for grid in grids:
        job, filled = fill(api, grid, lists, extra_blocks=EXTRA_BLOCKS, effort="first")
        if filled and not job["result"]["added_blocks"]:
            stuck -= 1
        elif filled:
            added = list(map(tuple, job["result"]["added_blocks"]))
            assert all(grid[at].kind == "empty" for at in added)
            pattern = grid.with_cells(dict.fromkeys(added, Cell("block")))
            check_fill(pattern.lines(), filled.lines(), scores, min_score=lists["min_score"])
            assert len(broken_rules(filled)) <= len(broken_rules(grid))
            seconds.append(job["result"]["stats"]["seconds"])
            blocks.append(len(added))
    show(f"{name}: filled with up to {EXTRA_BLOCKS} blocks, of {stuck}", len(blocks))
    if blocks:
        show(f"{name}: blocks added, mean", fmean(blocks))
        show(f"{name}: median time", median(seconds), "s")


def measure_better(api, name, lists, patterns):
    gains, tried = [], 0
    for pattern in patterns:
        if plain := fill(api, pattern, lists, time_limit=3)[0]["result"]:
            result = fill(api, pattern, lists, extra_blocks=2)[0]["result"]
            tried += 1
            if result["added_blocks"]:
                gains.append(result["mean_score"] - plain["mean_score"])
    show(f"{name}: given a pair of blocks for a better fill, of {tried}", len(gains))
    if gains:
        show(f"{name}: their mean score rose by", fmean(gains))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path)
    parser.add_argument("grids", type=Path)
    parser.add_argument("--each", type=int, default=4, help="patterns of each word count")
    arguments = parser.parse_args()

    def patterns(*counts):
        paths = (sorted(arguments.grids.glob(f"us15-w{count}-*")) for count in counts)
        return [
            parse_grid(p.read_text(), ALPHABET) for some in paths for p in some[: arguments.each]
        ]

    large = read_scores(arguments.words)
    starter = {entry.answer: entry.score for entry in builtin_lists()[STARTER].entries()}
    with embedded() as (api, pid):
        api.create_list("large", "".join(f"{w};{score}\n" for w, score in large.items()).encode())
        for name, scores, least in ("large", large, MIN_SCORE), (STARTER, starter, 1):
            lists, rng = {"wordlists": [name], "min_score": least}, random.Random(0)
            ordinary = patterns(70, 74, 78)
            measure_verify(api, psutil.Process(pid), name, lists, scores, ordinary)
            stuck = [spoilt(api, pattern, lists, scores, rng) for pattern in ordinary]
            measure_blocks(api, f"{name}, unfillable", lists, scores, list(filter(None, stuck)))
            measure_better(api, name, lists, patterns(70, 74))
        measure_blocks(api, f"{STARTER}, 66 words", lists, starter, patterns(66))
    exit_with_verdict()


if __name__ == "__main__":
    main()
