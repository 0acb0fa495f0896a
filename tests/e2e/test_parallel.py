"""One fill over two workers, with Redis and PostgreSQL."""

from tests.client import wait_until
from tests.samples import random_words

GRID = """
....#....
....#....
.........
...#...##
....#....
##...#...
.........
....#....
....#....
#########
....#....
"""
BEST = {"kind": "fill", "grid": GRID, "wordlists": ["scored"], "effort": "best", "seed": 1}
BEST |= {"parallel": 2, "time_limit": 600}


def test_two_workers_make_the_puzzle_that_one_does_although_one_is_killed(production):
    worker = production.worker("--concurrency", "1")
    production.serve()
    api = production.client()
    words = [word for length in range(2, 10) for word in random_words(1500, length, "ABCDEFGH")]
    lines = (f"{word};{1 + number * 37 % 100}" for number, word in enumerate(words))
    api.create_list("scored", "\n".join(lines).encode())
    alone = api.run(**BEST)
    assert alone["state"] == "succeeded"
    production.worker("--concurrency", "1")
    wait_until(lambda: production.query("SELECT count(DISTINCT id) FROM workers") == [(2,)])

    def with_two_children_running(**request):
        job = api.submit(**request)
        wait_until(
            lambda: len(api.json("/v1/jobs", parent=job["id"], state="running")["items"]) == 2
        )
        return job

    unwanted = with_two_children_running(**BEST)
    api.post(f"/v1/jobs/{unwanted['id']}/cancel")

    job = with_two_children_running(**BEST)
    worker.kill()
    shared = api.finished(job)
    assert api.puzzles_of(shared)[0]["solution"] == api.puzzles_of(alone)[0]["solution"]
    assert shared["result"]["stats"]["steps"] == alone["result"]["stats"]["steps"]
    assert all(
        child["result"]["report"] for child in api.json("/v1/jobs", parent=job["id"])["items"]
    )
    assert production.query("SELECT sum(lost_attempts) FROM jobs")[0][0] >= 1
