"""The memory of the largest accepted request of each kind, and how well a time limit holds.

python -m benchmarks.largest [--scale 0.05] [--only KIND ...]
"""

import argparse
import math
import random
from concurrent.futures import ThreadPoolExecutor

from benchmarks.report import exit_with_verdict, show
from benchmarks.servers import embedded, timed
from gridwright.engine.catalogue import makers
from gridwright.engine.words.builtin import builtin_lists
from gridwright.store.drafts import MOST_VERSIONS
from tests.client import body_of, refusal
from tests.processes import megabytes
from tests.samples import CORNERS_5, largest_draft, random_words

MOST_MEGABYTES = 1_500
OVERRUN_SECONDS = 2
PATIENCE_SECONDS = 3_600
LETTERS = "AEINORSTLDCU"


def lattice(side):
    """Many slots, of five letters, that are easy to fill."""
    rows = [
        (".....#" if row % 2 == 0 else ".#.#.#") if row % 6 < 5 else "######" for row in range(side)
    ]
    return [(row * side)[:side] for row in rows]


def largest_requests(scale):
    def part(count):
        return max(int(count * scale), 1)

    side, time_limit = math.isqrt(part(1_000_000)), max(60 * scale, 10)
    grid = 25 if scale >= 1 else 9
    bulk = {"count": part(100), "exclude": random_words(part(100_000), 43, LETTERS)}
    words = [{"word": word, "clue": "x" * 1_000} for word in random_words(part(500), 6, LETTERS)]
    requests = [
        {"kind": "fill", "grid": lattice(max(int(64 * scale**0.5), 5)), **bulk},
        {"kind": "crossword", "size": grid, **bulk},
        {"kind": "enumerate", "grid": CORNERS_5, "keep": part(1_000)},
        {"kind": "freeform", "words": words, "max_width": 64, "max_height": 64},
        {"kind": "maze", "width": side, "height": side},
        {"kind": "maze", "width": side // 10, "height": side // 10, "count": 100},
        {"kind": "forage", "width": 100, "height": 100, "piles": part(5_000), "count": part(100)},
        {"kind": "web", "difficulty": 5, "count": part(100)},
        {"kind": "word_search", "width": 64, "height": 64, "difficulty": 5, "count": part(100)},
        {"kind": "codeword", "size": grid, "difficulty": 5, "count": part(100)},
        {"kind": "fill_in", "size": grid, "difficulty": 2, "count": part(100)},
        {"kind": "fill_in", "words": words, "count": part(100)},
        {"kind": "arrowword", "size": grid, **bulk},
    ]
    for kind in sorted(makers().keys() - {request["kind"] for request in requests}):
        requests.append({"kind": kind, **makers()[kind].example["puzzle"], "count": part(100)})
    mazes = {"count": part(1_000), "puzzle": {"kind": "maze", "width": 70, "height": 90}}
    book = {"kind": "book", "trim": "8.5x11", "sections": [mazes]}
    return [*(request | {"time_limit": time_limit} for request in requests), book]


def memory(request):
    with embedded() as (api, pid):
        seconds, job = timed(api.finished, api.submit(**request), PATIENCE_SECONDS)
        outcome = job["error"]["code"] if job["error"] else job["state"]
        name = f"{request['kind']}, count {request.get('count', 1)}: {outcome} in {seconds:.0f} s"
        show(name, megabytes(pid), "MB", under=MOST_MEGABYTES)
        if outcome not in ("succeeded", "timeout"):
            show(f"  Failures: {job['error']['message']}", 1, under=1)


def drafts(scale):
    with embedded() as (api, pid), ThreadPoolExecutor(8) as pool:
        draft = largest_draft(scale)
        path = f"/v1/drafts/{body_of(api.post('/v1/drafts', json=draft))['id']}"
        list(pool.map(lambda _: body_of(api.put(path, json=draft)), range(MOST_VERSIONS)))
        list(pool.map(lambda _: api.json(f"{path}/versions", limit=1_000), range(8)))
        name = f"a draft of {MOST_VERSIONS} versions, written and read 8 at a time"
        show(name, megabytes(pid), "MB", under=MOST_MEGABYTES)


def imports(scale):
    with embedded() as (api, pid):
        words = random_words(int(2_000_000 * scale), 12, LETTERS)
        api.create_list(
            "large", "".join(f"{word};50;A clue for the word {word}\n" for word in words).encode()
        )
        show(f"import of {len(words):,} clued words", megabytes(pid), "MB", under=MOST_MEGABYTES)


def first_arrowwords(scale):
    """A process measures a list's clues once. Any clue of the built-in list is as likely here."""
    clues = [clue for entry in builtin_lists()["starter"].entries() for clue in entry.clues]
    words, chance = random_words(int(500_000 * scale), 9, LETTERS), random.Random(0)
    with embedded() as (api, pid):
        rows = "".join(f"{word}\t10\t{chance.choice(clues)}\n" for word in words)
        api.create_list("large", rows.encode())
        for lists in ["starter"], ["starter", "large"]:
            for turn in "first", "second":
                seconds, _ = timed(api.puzzle, kind="arrowword", wordlists=lists)
                show(f"The {turn} arrowword from {' and '.join(lists)}", seconds, "s")
        show("  Memory", megabytes(pid), "MB", under=MOST_MEGABYTES)


def refused_books(scale):
    with embedded() as (api, pid):
        side = math.isqrt(int(1_000_000 * scale))
        ids = [
            api.run(kind="maze", width=side, height=side)["result"]["puzzles"][0] for _ in range(36)
        ]
        climb = {"count": 1_000, "puzzle": {"kind": "maze"}, "climb": {"size": [10, side]}}
        for name, section in (("36 large stored mazes", {"puzzles": ids}), ("a climb", climb)):
            book = {"kind": "book", "sections": [section]}
            seconds, answer = timed(api.post, "/v1/jobs", json=book)
            refusal(answer, 422, "does_not_fit")
            show(f"A book of {name} is refused after", seconds, "s", under=5)
        show("  Memory", megabytes(pid), "MB", under=MOST_MEGABYTES)


def time_limits(scale):
    with embedded() as (api, _):
        lists = [f"list{number}" for number in range(16)]
        for seed, name in enumerate(lists):
            api.create_list(
                name, "\n".join(random_words(int(500_000 * scale), 9, LETTERS, seed)).encode()
            )
        included, many = random_words(100, 5, LETTERS), {"count": 100}
        mazes = [{"count": max(int(500 * scale), 1), "puzzle": {"kind": "maze"}}]
        for name, request in {
            "a fill on 16 large lists": {"kind": "fill", "grid": ["." * 9] * 9, "wordlists": lists},
            "a 64×64 with 100 words": {"kind": "fill", "grid": lattice(64), "include": included},
            "a forage with 5,000 piles": {
                "kind": "forage",
                "width": 100,
                "height": 100,
                "piles": 5_000,
            },
            "a 64×64 word search": {"kind": "word_search", "width": 64, "height": 64, **many},
            "a 25×25 codeword": {"kind": "codeword", "size": 25, **many},
            "a 25×25 fill-in": {"kind": "fill_in", "size": 25, **many},
            "a 25×25 arrowword": {"kind": "arrowword", "size": 25, **many},
            "a book": {"kind": "book", "sections": mazes},
        }.items():
            job = api.submit(**request, time_limit=1)
            show(
                f"With time_limit 1, {name}",
                timed(api.finished, job)[0],
                "s",
                under=1 + OVERRUN_SECONDS,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="Of each request's size.")
    parser.add_argument(
        "--only",
        nargs="+",
        help="Job kinds, drafts, imports, first_arrowwords, refused_books or time_limits.",
    )
    arguments = parser.parse_args()
    for request in largest_requests(arguments.scale):
        if not arguments.only or request["kind"] in arguments.only:
            memory(request)
    for part in (drafts, imports, first_arrowwords, refused_books, time_limits):
        if not arguments.only or part.__name__ in arguments.only:
            part(arguments.scale)
    exit_with_verdict()


if __name__ == "__main__":
    main()
