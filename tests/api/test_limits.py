"""Each limit admits its own value, refuses one more, and names its setting."""

import gzip
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from gridwright.api import capacity, puzzles
from gridwright.settings import Settings
from gridwright.store import quota
from gridwright.store.keys import create_key
from gridwright_workers.execution import execute
from tests.client import refusal, run_by_hand, wait_until
from tests.samples import random_words

MAZE = {"kind": "maze", "width": 3, "height": 3}
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"


def job(**request):
    return "POST", "/v1/jobs", {"json": request}


def book(count):
    return job(kind="book", sections=[{"count": count, "puzzle": {"kind": "maze"}}], per_page=4)


REQUESTS_OF_SIZE = {
    "max_grid_side": lambda n: job(kind="fill", grid=["." * n] * 3),
    "max_alphabet_letters": lambda n: (
        "POST",
        "/v1/wordlists",
        {"json": {"name": f"a{n}", "alphabet": LETTERS[:n]}},
    ),
    "max_upload_bytes": lambda n: ("POST", "/v1/wordlists/mine/imports", {"content": b"a" * n}),
    "max_body_bytes": lambda n: ("POST", "/v1/jobs", {"content": b'{"kind": "maze"}'.ljust(n)}),
    "max_clue_length": lambda n: (
        "PUT",
        "/v1/wordlists/mine/words/cat",
        {"json": {"clues": ["x" * n]}},
    ),
    "max_freeform_words": lambda n: job(
        kind="freeform", words=[{"word": word} for word in random_words(n, 9, "ABCDEFGHIJ")]
    ),
    "max_maze_cells": lambda n: job(kind="maze", width=1_000, height=-(-n // 1_000)),
    "max_book_puzzles": book,
    "max_parallel": lambda n: job(kind="fill", grid=["..."] * 3, parallel=n),
    "max_time_limit": lambda n: job(**MAZE, time_limit=n),
}
TRIED_BELOW = {
    "max_entries",
    "max_requests_per_minute",
    "max_unfinished_jobs",
    "max_large_requests",
    "max_stored_bytes",
}


@pytest.mark.parametrize(
    "setting", sorted({each for each in Settings.model_fields if "max_" in each} - TRIED_BELOW)
)
def test_a_default_limit_holds_just_over_and_not_just_under(idle_service, setting):
    service, api = idle_service()
    api.create_list("mine")
    limit = int(getattr(service.settings, setting))
    under, over = (
        api.request(method, path, **body)
        for method, path, body in map(REQUESTS_OF_SIZE[setting], (limit, limit + 1))
    )
    assert under.is_success, under.text
    status = 413 if setting.endswith("bytes") else 422
    assert f"GRIDWRIGHT_{setting.upper()}" in refusal(over, status)
    assert over.json()["limit"] == setting


def test_a_lower_time_limit_lowers_the_default(idle_service):
    _, api = idle_service(max_time_limit=5)
    assert api.submit(**MAZE)["request"]["time_limit"] == 5


@pytest.mark.parametrize(
    ("setting", "limit", "file_of"),
    [
        ("max_entries", 50, lambda n: "\n".join(random_words(n, 9, "ABCDEFGHIJ")).encode()),
        ("max_upload_bytes", 500, lambda n: gzip.compress(b"cat".ljust(n, b"\n"))),
    ],
)
def test_what_only_reading_a_file_shows_fails_its_job(idle_service, setting, limit, file_of):
    service, api = idle_service(**{setting: limit})
    api.create_list("mine")
    errors = []
    for size in (limit + 1, limit):
        submitted = api.post("/v1/wordlists/mine/imports", content=file_of(size)).json()
        execute(service, submitted["id"])
        errors.append(api.finished(submitted)["error"])
    assert f"GRIDWRIGHT_{setting.upper()}" in errors[0]["message"]
    assert errors[1] is None


def headers_of_two_owners(service):
    with service.database.write() as session:
        return [{"Authorization": f"Bearer {create_key(session, name)}"} for name in "ab"]


def test_an_owners_request_rate(idle_service):
    service, api = idle_service(max_requests_per_minute=3)
    first, second = headers_of_two_owners(service)
    *admitted, refused = (api.get("/v1/jobs", headers=first) for _ in range(4))
    assert all(answer.is_success for answer in admitted)
    assert "MAX_REQUESTS_PER_MINUTE" in refusal(refused, 429, "rate_limited")
    assert 1 <= int(refused.headers["Retry-After"]) <= 60
    assert api.get("/v1/jobs", headers=second).is_success
    assert api.get("/healthz", headers=first).is_success


def test_an_owners_unfinished_jobs_without_their_children(idle_service):
    service, api = idle_service(max_unfinished_jobs=2)
    api.headers, other = headers_of_two_owners(service)
    execute(service, api.submit(**book(10)[2]["json"])["id"])
    last = api.submit(**MAZE)
    refused = api.post("/v1/jobs", json=MAZE)
    assert "MAX_UNFINISHED_JOBS" in refusal(refused, 429, "too_many_jobs")
    assert int(refused.headers["Retry-After"]) > 0
    assert api.post("/v1/jobs", json=MAZE, headers=other).is_success
    api.post(f"/v1/jobs/{last['id']}/cancel")
    assert api.post("/v1/jobs", json=MAZE).is_success


def test_an_owners_storage(idle_service):
    service, api = idle_service(max_stored_bytes=100_000)
    api.headers, other = headers_of_two_owners(service)
    api.create_list("mine")
    jobs = [api.submit(kind="maze", width=30, height=30) for _ in range(8)]
    ended = [run_by_hand(service, api, job) for job in jobs]
    assert ended[0]["state"] == "succeeded"
    assert ended[-1]["error"]["code"] == "quota_exceeded"
    upload = {"url": "/v1/wordlists/mine/imports", "content": b"cat\n" * 20_000}
    assert "MAX_STORED_BYTES" in refusal(api.post(**upload), 409, "quota_exceeded")
    assert api.post("/v1/jobs", json=MAZE, headers=other).is_success
    for puzzle in api.json("/v1/puzzles")["items"]:
        assert api.delete(f"/v1/puzzles/{puzzle['id']}").is_success
    assert api.post(**upload).is_success


def test_an_owner_whose_count_is_slow_overshoots_by_one_book_only(idle_service, monkeypatch):
    monkeypatch.setattr(quota, "QUICK_COUNT_SECONDS", 0)
    monkeypatch.setattr(quota, "TRUST_FACTOR", 1e9)
    service, api = idle_service(max_stored_bytes=30_000)
    books = [api.submit(kind="book", sections=[{"puzzle": MAZE}]) for _ in range(2)]
    first, second = (run_by_hand(service, api, each) for each in books)
    assert first["state"] == "succeeded"
    assert second["state"] == "failed"
    assert second["error"]["code"] == "quota_exceeded"


def test_large_exports_take_turns_and_leave_threads_for_the_rest(idle_service, monkeypatch):
    service, api = idle_service(server_threads=2)
    paths = []
    for side in (3, 40):
        submitted = api.submit(kind="maze", width=side, height=side)
        execute(service, submitted["id"])
        paths.append(f"/v1/puzzles/{api.finished(submitted)['result']['puzzles'][0]}")
    small, large = paths
    begun, release, export = [], threading.Event(), puzzles.export_with_notes

    def held_export(*arguments, **options):
        begun.append(1)
        release.wait()
        return export(*arguments, **options)

    monkeypatch.setattr(capacity, "LARGE_PUZZLE_BYTES", 10_000)
    monkeypatch.setattr(puzzles, "export_with_notes", held_export)
    with ThreadPoolExecutor() as pool:
        try:
            answers = [pool.submit(api.get, f"{large}.svg")]
            wait_until(lambda: begun)
            answers += [pool.submit(api.get, f"{large}.svg") for _ in range(2)]
            wait_until(lambda: any(answer.done() for answer in answers))
            assert len(begun) == 1
            assert api.get(small).is_success
        finally:
            release.set()
    assert sorted(answer.result().status_code for answer in answers) == [200, 200, 429]


def test_a_page_of_large_jobs_is_cut_short_and_none_is_lost(idle_service):
    _, api = idle_service()
    padded = {"kind": "fill", "grid": "..." + "\n" * 2_000_000}
    ids = [api.submit(**padded)["id"] for _ in range(3)]
    first = api.json("/v1/jobs")
    rest = api.json("/v1/jobs", cursor=first["next"])
    assert len(first["items"]) == 2
    assert [job["id"] for job in first["items"] + rest["items"]] == ids[::-1]
