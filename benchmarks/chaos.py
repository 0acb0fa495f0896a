"""Mixed jobs on Redis and PostgreSQL, while a worker, Redis or the API is killed every few seconds.

python -m benchmarks.chaos [--jobs 200]
"""

import argparse
import collections
import itertools
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from benchmarks.report import exit_with_verdict, show
from benchmarks.servers import production, timed, warm_worker
from tests.client import body_of, wait_until
from tests.samples import CORNERS_5, random_words

OWNERS = 3
SECONDS_BETWEEN_KILLS = (1, 4)
MAZE = {"kind": "maze", "width": 12, "height": 12}
MIX = [
    (8, MAZE),
    (6, {"kind": "fill", "grid": CORNERS_5, "effort": "first"}),
    (1, {"kind": "crossword", "size": 7}),
    (1, {"kind": "freeform", "words": [{"word": each} for each in ("stone", "notes", "onset")]}),
    (1, {"kind": "forage", "width": 6, "height": 6}),
    (1, {"kind": "web", "difficulty": 1}),
    (0.5, {"kind": "word_search", "words": ["stone", "brick", "timber"]}),
    (0.25, {"kind": "codeword", "size": 7}),
    (0.25, {"kind": "fill_in", "size": 7}),
    (0.25, {"kind": "arrowword", "size": 8}),
    (0.5, {"kind": "enumerate", "grid": ["CA.", "...", "..."], "keep": 1}),
    (0.5, {"kind": "book", "sections": [{"count": 3, "puzzle": MAZE}]}),
    (0.5, "import"),
]


def submit_until_accepted(api, number, request):
    """As a careful client does: the same key again, whenever no answer came."""
    headers = {"Idempotency-Key": str(number)}
    while True:
        try:
            if request == "import":
                word = random_words(1, 15, "ABCDEFGHIJKLMNOP", seed=number)[0]
                answer = api.post("/v1/wordlists/growing/imports", content=word, headers=headers)
            else:
                answer = api.post("/v1/jobs", json=request | {"seed": number}, headers=headers)
            time.sleep(0.1)  # So that submissions, too, go on through many kills.
            return body_of(answer)["id"]
        except httpx.TransportError:
            time.sleep(0.2)


def keep_killing(victims, chance, done):
    kills = collections.Counter()
    for name, process in itertools.cycle(victims):
        if done.wait(chance.uniform(*SECONDS_BETWEEN_KILLS)):
            break
        kills[name] += 1
        if name == "worker's child":  # One of the pool, or the process for the spare slots.
            if children := process.children():
                chance.choice(children).kill()
        else:
            process.kill()
            process.start()
    return kills


def errors_in(log):
    """The log goes with its folder, and a kill may have cut a line of it short."""
    return [line for line in log.read_text().splitlines() if '"level": "error"' in line]


def audit(installation, accepted, requests, earlier):
    jobs = installation.query("SELECT id, state, result, lost_attempts, parent_id FROM jobs")
    results = [job[2] for job in jobs if job[2]]
    reported = [id for result in results for id in result.get("puzzles", ()) if isinstance(id, str)]
    stored = [id for (id,) in installation.query("SELECT id FROM puzzles")]
    books = sum(request != "import" and request["kind"] == "book" for request in requests)
    imports = requests.count("import")
    ((revision,),) = installation.query(
        "SELECT sum(revision) FROM word_lists WHERE name = 'growing'"
    )
    succeeded = sum(job[1] == "succeeded" for job in jobs if job[0] in accepted)
    show("Jobs and children that lost a worker on the way", sum(job[3] > 0 for job in jobs))
    show("  Those that lost three or more", sum(job[3] >= 3 for job in jobs))
    show("Accepted jobs that succeeded", succeeded, at_least=len(requests))
    failures = (
        "SELECT kind, error ->> 'code', count(*) FROM jobs WHERE state = 'failed' GROUP BY 1, 2"
    )
    for kind, code, count in installation.query(failures):
        show(f"  Failed: {kind}, {code}", count)
    surplus = sum(job[4] is None for job in jobs) - earlier - len(requests)
    show("Jobs made twice by a repeated submission", surplus, under=1)
    show("Puzzles stored but not reported, or the reverse", len({*stored} ^ {*reported}), under=1)
    show(
        "Books too many or few",
        abs(len(installation.query("SELECT id FROM books")) - books),
        under=1,
    )
    show("Imports applied too often or seldom", abs(int(revision) - imports), under=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    weights, kinds = zip(*MIX, strict=True)
    requests = chance.choices(kinds, weights, k=arguments.jobs)
    with (
        production(lease_seconds=4, max_unfinished_jobs=arguments.jobs) as installation,
        ThreadPoolExecutor(5) as pool,
    ):
        first, second = (warm_worker(installation, concurrency=2) for _ in range(2))
        parts, done = installation.parts, threading.Event()
        earlier = len(installation.client().json("/v1/jobs")["items"])
        apis = [installation.client(installation.new_key(f"owner{n}")) for n in range(OWNERS)]
        for api in apis:
            api.create_list("growing")
        victims = [("worker", first), ("Redis", parts["Redis"]), ("worker's child", second)]
        victims += [("API", parts["API"]), ("worker", second), ("Redis", parts["Redis"])]
        victims += [("worker's child", first), ("API", parts["API"])]
        killer = pool.submit(keep_killing, victims, chance, done)

        def run_all():
            ids = set(
                pool.map(submit_until_accepted, itertools.cycle(apis), itertools.count(), requests)
            )
            unfinished = "SELECT 1 FROM jobs WHERE finished_at IS NULL LIMIT 1"
            wait_until(lambda: time.sleep(1) or not installation.query(unfinished), 3_600)
            return ids

        try:
            seconds, accepted = timed(run_all)
        finally:
            done.set()
            print(*errors_in(parts["API"].log), sep="\n")
        show(f"{len(requests):,} jobs, from the first submission to the last end", seconds, "s")
        for name, count in killer.result().items():
            show(f"Kills: {name}", count)
        audit(installation, accepted, requests, earlier)
    exit_with_verdict()


if __name__ == "__main__":
    main()
