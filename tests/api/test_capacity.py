"""What a request holds, and when it lets go."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from gridwright.api import capacity, drafts, wordlists
from gridwright.api.app import create_app
from gridwright.hosting import waitress_server
from tests.client import Client, body_of, run_by_hand, wait_until


@pytest.fixture
def pool():
    with ThreadPoolExecutor(8) as pool:
        yield pool


@pytest.fixture
def release(pool):
    """Set at the test's end, before the pool waits for its threads."""
    event = threading.Event()
    yield event
    event.set()


def test_a_submission_gives_up_its_large_turn_before_it_waits(idle_service, monkeypatch, pool):
    service, api = idle_service()
    (maze,) = run_by_hand(service, api, api.submit(kind="maze"))["result"]["puzzles"]
    monkeypatch.setattr(capacity, "LARGE_PUZZLE_BYTES", 10)
    book = {"kind": "book", "sections": [{"puzzles": [maze]}]}
    waiting = pool.submit(api.post, "/v1/jobs?wait=60", json=book)
    (job,) = wait_until(lambda: api.json("/v1/jobs", kind="book")["items"])
    assert api.get(f"/v1/puzzles/{maze}.svg").is_success
    api.post(f"/v1/jobs/{job['id']}/cancel")
    assert waiting.result().json()["state"] == "cancelled"


def test_an_owners_long_bodies_are_read_one_by_one_beside_short_ones(
    idle_service, monkeypatch, pool, release
):
    _, api = idle_service()
    begun, new_id = [], drafts.new_id
    monkeypatch.setattr(drafts, "new_id", lambda: begun.append(1) or (release.wait() and new_id()))
    long = {"content": {"text": "x" * capacity.LONG_BODY_BYTES}}
    answers = [pool.submit(api.post, "/v1/drafts", json=long) for _ in range(3)]
    wait_until(lambda: begun)
    for number in range(10):
        body_of(api.post("/v1/drafts", json={"id": f"short{number}"}))
    assert len(begun) == 1
    release.set()
    assert [body_of(each.result())["content"] for each in answers] == [long["content"]] * 3


def test_nothing_is_made_of_a_download_that_has_no_room(idle_service, monkeypatch):
    service, _ = idle_service()
    made = []

    def endless(*_):
        made.append(1)
        yield from iter(lambda: bytes(600_000), None)

    monkeypatch.setattr(wordlists, "write_word_list", endless)
    client, path = create_app(service).test_client(), "/v1/wordlists/starter-id/export"
    unread = [client.get(path) for _ in range(20)]
    assert [each.status_code for each in unread] == [200] * 16 + [429] * 4
    assert len(made) == 16
    unread[0].close()
    assert client.get(path).status_code == 200


def test_health_is_answered_while_every_thread_is_taken(idle_service, monkeypatch, pool, release):
    monkeypatch.setattr(waitress_server, "MOST_CONNECTIONS", 4)
    monkeypatch.setattr(waitress_server, "THREAD_SWITCH_SECONDS", sys.getswitchinterval())
    app, begun = create_app(idle_service()[0]), []
    app.add_url_rule("/held", view_func=lambda: begun.append(1) or str(release.wait()))
    server = waitress_server.create_server(app, listen="127.0.0.1:0")
    threading.Thread(target=server.run, daemon=True).start()
    with Client(f"http://127.0.0.1:{server.effective_port}") as api:
        held = [pool.submit(api.get, "/held") for _ in range(4)]
        wait_until(lambda: len(begun) == 4)
        assert api.get("/healthz").is_success
        release.set()
        assert [each.result().text for each in held] == ["True"] * 4
    server.trigger.pull_trigger(server.close)
