"""Jobs with `parallel`, whose children are run by hand, in any order."""

import pytest

from gridwright.cli.summaries import sentences_about
from gridwright.store.clock import now
from gridwright.store.models import JobRow, WorkerRow
from gridwright_workers.execution import execute
from tests.client import body_of, refusal, run_by_hand
from tests.samples import CORNERS_5, random_words

HARD = {"kind": "fill", "grid": ["....."] * 5, "wordlists": ["scarce"], "seed": 1, "parallel": 3}


@pytest.fixture
def service_and_api(idle_service, monkeypatch):
    monkeypatch.setattr("gridwright.engine.crossword.fill.racing._FIRST_ROUND", 200)
    monkeypatch.setattr("gridwright_workers.rounds.LEAST_STEPS_FOR_CHILDREN", 400)
    service, api = idle_service()
    body_of(api.post("/v1/wordlists", json={"name": "scarce"}))
    words = "\n".join(random_words(2300, 5, "ABCDEFGHIJKLMNOP")).encode()
    run_by_hand(service, api, body_of(api.post("/v1/wordlists/scarce/imports", content=words)))
    return service, api


def announce_workers(service):
    with service.database.write() as session:
        for name in "ab":
            session.add(WorkerRow(id=name, queue="interactive", slots=1, alive_until=now() + 600))


def children(api, job, **filters):
    return api.json("/v1/jobs", parent=job["id"], limit=1000, **filters)["items"]


def handed_out(service, api, **request):
    announce_workers(service)
    job = api.submit(**request)
    execute(service, job["id"])
    assert len(children(api, job, state="queued")) == request["parallel"]
    return job


def made(api, job):
    puzzles = [(each["solution"], each["entries"]) for each in api.puzzles_of(job)]
    return puzzles, job["result"]["stats"]["steps"], job["result"]["time_limit_reached"]


@pytest.mark.parametrize(
    "request_", [HARD, {"kind": "crossword", "size": 7, "effort": "best", "seed": 1, "parallel": 2}]
)
def test_children_make_the_puzzle_that_threads_do(service_and_api, request_):
    service, api = service_and_api
    alone = run_by_hand(service, api, api.submit(**request_))
    shared = run_by_hand(service, api, handed_out(service, api, **request_))
    assert children(api, alone) == []
    assert len(children(api, shared)) > request_["parallel"]
    assert all(child["result"]["report"] for child in children(api, shared))
    assert made(api, shared) == made(api, alone)


def test_children_know_the_series_of_their_parent(service_and_api):
    service, api = service_and_api
    request = {"kind": "fill", "grid": CORNERS_5, "seed": 1, "parallel": 2, "effort": "best"}
    for series in "one", "two":
        run_by_hand(service, api, api.submit(kind="fill", grid=CORNERS_5, seed=1, series=series))
    alone = run_by_hand(service, api, api.submit(**request, series="one"))
    shared = run_by_hand(service, api, handed_out(service, api, **request, series="two"))
    assert all(child["result"]["report"] for child in children(api, shared))
    assert made(api, shared) == made(api, alone)


def test_the_parent_stands_in_for_a_child_that_did_not_report(service_and_api):
    service, api = service_and_api
    alone = run_by_hand(service, api, api.submit(**HARD))
    job = handed_out(service, api, **HARD)
    api.post(f"/v1/jobs/{children(api, job)[0]['id']}/cancel")
    assert made(api, run_by_hand(service, api, job)) == made(api, alone)


def test_cancelling_ends_the_children_and_a_retry_starts_afresh(service_and_api):
    service, api = service_and_api
    job = handed_out(service, api, **HARD)
    api.post(f"/v1/jobs/{job['id']}/cancel")
    assert {child["state"] for child in children(api, job)} == {"cancelled"}
    again = run_by_hand(service, api, body_of(api.post(f"/v1/jobs/{job['id']}/retry")))
    assert again["state"] == "succeeded"


def run_out_of_time(service, job):
    with service.database.write() as session:
        row = session.query(JobRow).filter_by(id=job["id"]).one()
        row.started_at = now() - 100


def test_the_time_limit_counts_from_the_start_of_the_parent(service_and_api):
    service, api = service_and_api
    job = handed_out(service, api, **HARD, time_limit=90)
    run_out_of_time(service, job)
    assert run_by_hand(service, api, job)["error"]["code"] == "timeout"
    assert len(children(api, job)) == HARD["parallel"]


def test_a_fill_that_was_found_outlives_the_time_limit(service_and_api):
    service, api = service_and_api
    job = handed_out(service, api, kind="crossword", size=7, seed=1, parallel=2, time_limit=90)
    run_out_of_time(service, job)
    result = run_by_hand(service, api, job)["result"]
    assert (len(result["puzzles"]), result["time_limit_reached"]) == (1, True)
    assert result["stats"]["seconds"] > 90


def test_no_children_join_a_queue_in_which_others_wait(service_and_api):
    service, api = service_and_api
    announce_workers(service)
    job, _ = api.submit(**HARD), api.submit(kind="maze")
    assert run_by_hand(service, api, job)["state"] == "succeeded"
    assert children(api, job) == []


@pytest.mark.parametrize("kind", [{"kind": "crossword"}, {"kind": "fill", "grid": CORNERS_5}])
def test_parallel_has_a_limit(api, kind):
    refusal(api.post("/v1/jobs", json=kind | {"parallel": 0}), 422)
    refusal(api.post("/v1/jobs", json=kind | {"parallel": 17}), 422, "limit_exceeded")


def test_the_result_says_when_a_fill_is_proved_best(api):
    api.create_list("pets", b"CAT;60\nDOG;70\nHEN;50")
    request = {"kind": "fill", "grid": ["...#..."], "wordlists": ["pets"], "effort": "best"}
    job = api.run(**request, series="pets")
    assert job["result"]["proved_best"]
    assert "This fill is proved best" in " ".join(sentences_about(job))
    assert not api.run(**request, series="pets")["result"]["proved_best"]  # It avoids used words.
    assert not api.run(**request | {"effort": "good"})["result"]["proved_best"]
