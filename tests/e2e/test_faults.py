"""Whatever dies, an accepted job ends, and ends once."""

import re
import signal

import psutil
import pytest

from tests.client import refusal, wait_until
from tests.samples import CORNERS_5, endless_fill, long_count

QUICK = {"kind": "fill", "grid": CORNERS_5, "effort": "first", "seed": 3}
SLOW = {"kind": "crossword", "size": 13, "effort": "best", "seed": 1}


@pytest.fixture
def running(production):
    """A server, a client and a worker with one slot."""
    worker = production.worker("--concurrency", "1")
    return production.serve(), production.client(), worker


def made_once(api, jobs):
    made = [api.finished(job)["result"]["puzzles"][0] for job in jobs]
    return sorted(made) == sorted(each["id"] for each in api.json("/v1/puzzles")["items"])


def test_a_job_is_accepted_while_redis_is_away_and_runs_when_it_is_back_empty(running, redis):
    _, api, worker = running
    jobs = [api.run(**QUICK)]
    worker.signal_all(signal.SIGSTOP)
    jobs += [api.submit(**QUICK) for _ in range(3)]
    redis.signal_all(signal.SIGSTOP)
    jobs.append(api.submit(**QUICK))
    redis.kill()
    jobs.append(api.submit(**QUICK))
    redis.start()
    worker.signal_all(signal.SIGCONT)
    assert made_once(api, jobs)


def test_a_running_job_moves_on_when_its_worker_is_stopped_or_killed(production, running):
    _, api, worker = running
    job = api.until_running(api.submit(**endless_fill(api)))
    assert worker.stop() == 0
    assert production.attempts(job) == ("queued", 1, 0)
    worker.start()
    wait_until(lambda: production.attempts(job) == ("running", 2, 0))
    children = worker.children()
    worker.stop(signal.SIGKILL)
    wait_until(lambda: not any(is_alive(child) for child in children))
    worker.start()
    wait_until(lambda: production.attempts(job) == ("running", 3, 1))
    api.post(f"/v1/jobs/{job['id']}/cancel")
    assert api.finished(api.submit(**QUICK), seconds=100)["state"] == "succeeded"


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_job_that_loses_its_process_every_time_fails_after_three_attempts(production, running):
    _, api, worker = running
    job = api.submit(**endless_fill(api))
    for attempt in (1, 2, 3):
        wait_until(lambda n=attempt: production.attempts(job) == ("running", n, n - 1))
        for child in worker.children():
            child.kill()
    assert api.finished(job)["error"]["code"] == "worker_lost"
    assert production.attempts(job) == ("failed", 3, 3)
    assert made_once(api, [api.submit(**QUICK)])


def test_jobs_that_lose_their_processes_together_are_not_blamed(production):
    worker = production.worker("--concurrency", "2")
    production.serve()
    api = production.client()
    request = endless_fill(api)
    jobs = [api.submit(**request) for _ in range(2)]
    for attempt in (1, 2, 3, 4):
        expected = {("running", attempt, attempt - 1)}
        wait_until(lambda both=expected: set(map(production.attempts, jobs)) == both)
        for child in worker.children():
            child.kill()


def test_a_frozen_worker_that_wakes_after_its_job_was_given_away_stores_nothing(
    production, running
):
    _, api, frozen = running
    job = api.until_running(api.submit(**SLOW))
    frozen.signal_all(signal.SIGSTOP)
    production.worker("--concurrency", "1")
    assert api.finished(job)["state"] == "succeeded"
    assert production.attempts(job) == ("succeeded", 2, 1)
    frozen.signal_all(signal.SIGCONT)
    wait_until(lambda: re.search("handed on|database failed", frozen.log.read_text()))
    assert made_once(api, [job])


def test_jobs_outlive_the_api_and_a_repeated_submission_finds_its_job(running):
    server, api, _ = running

    def submit_all():
        headers = [{"Idempotency-Key": f"order {number}"} for number in range(5)]
        return [api.post("/v1/jobs", json=QUICK, headers=each).json() for each in headers]

    jobs = submit_all()
    server.kill()
    server.start()
    assert [job["id"] for job in submit_all()] == [job["id"] for job in jobs]
    assert made_once(api, jobs)


def test_everything_goes_on_after_postgresql_is_restarted(running, postgres):
    _, api, _ = running
    jobs = [api.until_running(api.submit(**SLOW)), api.submit(**QUICK)]
    postgres.stop(signal.SIGQUIT)
    try:
        refused = api.post("/v1/jobs", json=QUICK)
        assert "database" in refusal(api.get("/readyz"), 503, "not_ready")
    finally:
        postgres.start()
    refusal(refused, 503, "database_unavailable")
    assert refused.headers["Retry-After"]
    assert made_once(api, [*jobs, api.submit(**QUICK)])


def test_an_enumeration_is_exact_although_a_worker_is_killed(production, running):
    _, api, worker = running
    production.worker("--concurrency", "1")
    request, expected = long_count(api)
    job = api.submit(**request)
    wait_until(lambda: len(api.json("/v1/jobs", parent=job["id"], state="running")["items"]) == 2)
    worker.kill()
    result = api.finished(job)["result"]
    assert (result["count"], result["complete"]) == (expected, True)
