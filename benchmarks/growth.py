"""What must not grow with use: the time of a listing, and a worker's memory.

python -m benchmarks.growth
"""

import argparse
import statistics
import tempfile

import httpx
from sqlalchemy import insert, text

from benchmarks.report import exit_with_verdict, show
from benchmarks.servers import production, run_small_jobs, timed, warm_worker
from gridwright.api.app import create_app
from gridwright.jobs.service import Service
from gridwright.settings import Settings
from gridwright.store.models import JobRow, PuzzleRow
from gridwright.store.schema import migrate
from tests.client import Client
from tests.processes import Postgres, megabytes

LISTINGS = [
    "/v1/jobs",
    "/v1/jobs?cursor=500",
    "/v1/jobs?state=failed",
    "/v1/jobs?state=running",
    "/v1/jobs?kind=book",
    "/v1/jobs?kind=maze&state=failed",
    "/v1/puzzles",
    "/v1/puzzles?type=web",
    "/metrics",
]
RARE = 150
"""So many of the oldest rows are those that the filters look for: the worst place for them."""


def filled(url, size):
    service = Service(Settings(database_url=url, broker_url=None))
    migrate(service.database)
    ended = {"owner": "local", "queue": "interactive", "pins": [], "request": {"seed": 1}}
    ended |= {"finished_at": 1.0, "counted": True}
    made = {"owner": "local", "version": 1, "own_origin": {}, "document": bytes(1_000)}
    jobs = [ended | {"kind": "book", "state": "failed"}] * RARE
    jobs += [ended | {"kind": "maze", "state": "succeeded"}] * (size - RARE)
    puzzles = [made | {"type": "web" if n < RARE else "maze"} for n in range(size)]
    with service.database.write() as session:
        session.execute(insert(JobRow), jobs)
        session.execute(insert(PuzzleRow), puzzles)
        if url.startswith("postgresql"):  # As autovacuum soon would.
            session.execute(text("ANALYZE"))
    return Client(transport=httpx.WSGITransport(create_app(service)))


def listings(name, urls):
    small, large = filled(urls[0], 1_000), filled(urls[1], 100_000)
    for path in LISTINGS:
        assert large.get(path).is_success
        pairs = [[timed(api.get, path)[0] for api in (small, large)] for _ in range(40)]
        few, many = (statistics.median(seconds) for seconds in zip(*pairs, strict=True))
        show(
            f"{name} {path}: {many * 1000:.1f} ms, against 1,000 rows", many / few, "x", under=1.25
        )


def worker_memory():
    with production() as installation:
        worker = warm_worker(installation)
        sizes = []
        for _ in range(6):
            run_small_jobs(installation, 1_000)
            processes = [worker.popen, *worker.children()]
            sizes.append(sum(megabytes(each.pid, "VmRSS") for each in processes))
        show("A worker of one slot with its children, after 1,000 jobs", sizes[0], "MB")
        show("Growth over the next 5,000", sizes[-1] - sizes[0], "MB", under=5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--listings-only", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        listings("SQLite", [f"sqlite:///{folder}/{name}" for name in "ab"])
    postgres = Postgres()
    try:
        listings("PostgreSQL", [postgres.new_database() for _ in range(2)])
    finally:
        postgres.remove()
    if not arguments.listings_only:
        worker_memory()
    exit_with_verdict()


if __name__ == "__main__":
    main()
