"""The slowest `/healthz`, and another owner's small job, while one client floods the service.

python -m benchmarks.floods [--scale 0.1] [--only PNG ...]
"""

import argparse
import contextlib
import json
import socket
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from http.client import HTTPConnection

from benchmarks.report import exit_with_verdict, show
from benchmarks.servers import embedded_installation, production, timed, warm_worker
from tests.client import Client
from tests.processes import unread_request
from tests.samples import endless_fill, largest_draft, random_words

SLOTS = 2
HOLD_SECONDS = 5
LARGE_WORD_PUZZLES = [
    {"kind": "word_search", "width": 64, "height": 64},
    *({"kind": kind, "size": 25} for kind in ("codeword", "fill_in", "arrowword")),
]


def floods(site, key, scale):
    """Each by name, as a function that returns when the flood is over."""
    api, hold = site.client(key), max(HOLD_SECONDS * scale, 2)
    api.timeout = None  # The flooder is the one who should wait.
    words = random_words(int(200_000 * scale), 12, "ABCDEFGH")
    api.create_list("large", "".join(f"{word};50;{word * 30}\n" for word in words).encode())
    clues = "".join(f"CAT;50;Clue {number}\n" for number in range(int(140_000 * scale)))
    api.create_list("cat", clues.encode())
    maze = api.puzzle(kind="maze", width=20, height=20)["id"]
    endless = endless_fill(api)

    def at_once(count, send):
        with ThreadPoolExecutor(count) as pool:
            return list(pool.map(lambda _: send(), range(count)))

    def held_open(count, connect):
        with contextlib.ExitStack() as stack:
            for _ in range(count):
                stack.enter_context(connect())
            time.sleep(hold)

    def until_cancelled(requests):
        jobs = [api.submit(**request) for request in requests]
        time.sleep(hold)
        for job in jobs:
            api.post(f"/v1/jobs/{job['id']}/cancel")

    export, stranger = "/v1/wordlists/large/export?format=csv", site.client()
    body = [bytes(100_000)] * int(900 * scale)
    its_length = {"Content-Length": str(sum(map(len, body)))}
    draft, as_json = json.dumps(largest_draft(scale)), {"Content-Type": "application/json"}
    return {
        "33 exports, never read": lambda: held_open(
            33, lambda: unread_request(site.port, export, key)
        ),
        "64 PNG requests": lambda: at_once(64, lambda: api.get(f"/v1/puzzles/{maze}.png")),
        "64 SVG requests": lambda: at_once(64, lambda: api.get(f"/v1/puzzles/{maze}.svg")),
        "32 of the largest drafts": lambda: at_once(
            32, lambda: api.post("/v1/drafts", content=draft, headers=as_json)
        ),
        "8 large uploads without a key": lambda: at_once(
            8, lambda: stranger.post("/v1/puzzles", content=iter(body), headers=its_length)
        ),
        "600 silent connections": lambda: held_open(
            600, lambda: socket.create_connection(("127.0.0.1", site.port))
        ),
        "4 long fills": lambda: until_cancelled(4 * [endless]),
        "400 large word puzzles, of four kinds": lambda: until_cancelled(
            [{**each, "count": 100} for each in LARGE_WORD_PUZZLES]
        ),
        "3 fills with many clues on CAT": lambda: until_cancelled(
            3 * [{"kind": "fill", "grid": ["CAT"], "wordlists": ["cat"]}]
        ),
        "1,000 small jobs": lambda: at_once(
            4, lambda: [api.submit(kind="maze") for _ in range(int(250 * scale))]
        ),
    }


def probe(port):
    started = time.perf_counter()
    with contextlib.closing(HTTPConnection("127.0.0.1", port, timeout=90)) as connection:
        connection.request("GET", "/healthz")
        assert connection.getresponse().status == 200
    return time.perf_counter() - started


def small_job(url, key):
    with Client(url, key) as api:
        return timed(api.puzzle, kind="maze")[0]


def measure(setup, site, bystanders, scale, only):
    key, other = site.new_key("flooder"), site.new_key("other")

    def slowest(flood, *request):
        time.sleep(0.3)
        seconds = [bystanders.submit(*request).result()]
        while not flood.done():
            time.sleep(0.1)
            seconds.append(bystanders.submit(*request).result())
        return max(seconds)

    for name, flood in floods(site, key, scale).items():
        if not any(part in name for part in only):
            continue
        with ThreadPoolExecutor(3) as pool:
            running = pool.submit(flood)
            health = pool.submit(slowest, running, probe, site.port)
            job = pool.submit(slowest, running, small_job, site.url, other)
        running.result()
        show(f"{setup}, {name}: /healthz", health.result(), "s", under=1)
        show("  Another owner's maze", job.result(), "s", under=5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="Of lists, uploads and waits.")
    parser.add_argument("--only", nargs="+", default=[""], help="Parts of floods' names.")
    options = vars(parser.parse_args())
    # Processes of their own, since a flood keeps this one busy.
    with ProcessPoolExecutor(2) as bystanders:
        bystanders.submit(int).result()  # Forked before there are connections to inherit.
        with embedded_installation(concurrency=SLOTS) as (site, _):
            measure("Embedded", site, bystanders, **options)
        with production(server_processes=1) as site:
            warm_worker(site, SLOTS)
            measure("gunicorn", site, bystanders, **options)
    exit_with_verdict()


if __name__ == "__main__":
    main()
