"""A large word list on SQLite and on PostgreSQL: import, search, first load and edit.

    python -m benchmarks.word_lists --wordlist LIST.dict.gz

The list is then grown to 2,000,000 entries, with its own words under other first letters.
"""

import argparse
import gzip
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.report import exit_with_verdict, show
from benchmarks.servers import embedded, production, timed, warm_worker
from tests.processes import megabytes

LARGEST = 2_000_000
PATTERNS = ["C?T", "*ING", "[AEIOU]????[AEIOU]", "*Q*Z*", "?A?E?I?", "*", "S*", "*E*E*E*"]
# One slot of each length, so that the whole index is needed but the search takes no time.
FILL = {
    "kind": "fill",
    "grid": [row for n in range(3, 16) for row in ("." * n + "#" * (15 - n), "#" * 15)],
    "wordlists": ["large"],
    "effort": "first",
}


def grown(content):
    lines = content.decode().split()
    words = dict(line.split(";") for line in lines)
    for letter in "QZXJKV":
        for word, score in (line.split(";") for line in lines):
            if len(words) < LARGEST:
                words.setdefault(letter + word[:63], score)
    return "".join(f"{word};{score}\n" for word, score in words.items()).encode()


def import_while_probing(api, content):
    """The import's job, its seconds, and the slowest read or write that others made meanwhile."""
    api.create_list("large")
    api.create_list("other")
    probes, progress = [], set()
    with ThreadPoolExecutor(1) as pool:
        upload = pool.submit(timed, api.upload, "large", content)
        while not upload.done():
            seconds, listing = timed(api.json, "/v1/jobs", limit=1)
            progress |= {job["progress"]["done"] for job in listing["items"]}
            edit = {"score": len(probes) % 100}
            write_seconds, written = timed(api.put, "/v1/wordlists/other/words/cat", json=edit)
            probes += [seconds, write_seconds]
            assert written.is_success
            time.sleep(0.1)
    assert len(progress) > 3, "the import showed no progress"
    return *upload.result(), max(probes)


def measure(api, pids, content, is_target):
    def under(limit):
        return {"under": limit} if is_target else {}

    seconds, job, slowest = import_while_probing(api, content)
    assert job["result"]["added"] == content.count(b"\n"), job["error"]
    show("Import", seconds, "s", **under(15))
    show("Peak memory of the importing process", max(map(megabytes, pids)), "MB", **under(500))
    show("Slowest other request meanwhile", slowest, "s", **under(1))
    seconds, job = timed(api.run, **FILL)
    assert job["state"] == "succeeded"
    show("First fill, which loads and indexes the list", seconds, "s", **under(1))
    medians = []
    for pattern in PATTERNS:
        runs = [timed(api.json, "/v1/wordlists/large/words", pattern=pattern) for _ in range(9)]
        assert all(page["items"] for _, page in runs)
        medians.append(statistics.median(seconds for seconds, _ in runs) * 1000)
    show(
        f"Search, the slowest of {len(PATTERNS)} patterns (median of 9)",
        max(medians),
        "ms",
        **under(50),
    )
    edits = []
    for score in range(5):
        api.put("/v1/wordlists/large/words/cat", json={"score": score})
        edits.append(timed(api.run, **FILL)[0])
    show("First fill after a one-word edit, slowest of 5", max(edits), "s", **under(1))
    show("Peak memory after all of this", max(map(megabytes, pids)), "MB", **under(500))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordlist", type=Path, required=True, help="gzipped WORD;SCORE lines")
    given = gzip.decompress(parser.parse_args().wordlist.read_bytes())
    for content in (given, grown(given)):
        entries = len(content.split())
        print(f"\nSQLite, embedded, {entries:,} entries")
        with embedded() as (api, pid):
            measure(api, [pid], content, content is given)
        print(f"\nPostgreSQL and Redis, {entries:,} entries")
        with production() as installation:
            pids = [child.pid for child in warm_worker(installation).children()]
            measure(installation.client(), pids, content, content is given)
    exit_with_verdict()


if __name__ == "__main__":
    main()
