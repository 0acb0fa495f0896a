"""What one careless client can do to a server, embedded and under gunicorn."""

import contextlib
import http.client
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from gridwright.api.turns import LONGEST_WAIT_SECONDS
from tests.client import refusal, wait_until
from tests.processes import Installation, Redis, megabytes, unread_request
from tests.samples import random_words

PATIENCE_SECONDS = 10


@pytest.fixture(scope="module", params=["embedded", "gunicorn"])
def site(request, tmp_path_factory):
    """An installation with a `server`, the `pid` that answers, and two owners' `keys`."""
    folder = tmp_path_factory.mktemp("site")
    with Installation(folder, server_processes=1, silent_client_seconds=4) as site:
        site.keys = [site.new_key(owner) for owner in ("one", "two")]
        words = folder / "words.txt"
        words.write_text(
            "".join(f"{word};50;{word * 80}\n" for word in random_words(12_000, 11, "ABCD"))
        )
        site.server = site.serve()
        api = site.client(site.keys[0])
        api.create_list("large", words.read_bytes())
        site.maze = api.puzzle(kind="maze", width=8, height=8)["id"]
        site.pid = site.server.popen.pid
        wait_until(lambda: api.get("/readyz").is_success)  # Compiling would slow every answer.
        if request.param == "gunicorn":
            site.server.kill()
            site.callback((redis := Redis(folder)).kill)
            site.environment["GRIDWRIGHT_BROKER_URL"] = redis.url
            site.server = site.serve()
            site.pid = site.server.children()[0].pid
        yield site


def others_are_served(site):
    other = site.client(site.keys[1])
    return all(
        other.get(path, timeout=PATIENCE_SECONDS).is_success for path in ("/healthz", "/v1/jobs")
    )


def answer_on(connection, seconds=PATIENCE_SECONDS):
    connection.settimeout(seconds)
    response = http.client.HTTPResponse(connection)
    response.begin()
    return response


def test_downloads_that_are_never_read_hold_up_nobody_and_are_dropped(site):
    path, before = "/v1/wordlists/large/export?format=csv", megabytes(site.pid, "VmRSS")
    with contextlib.ExitStack() as stack:
        unread = [
            stack.enter_context(unread_request(site.port, path, site.keys[0])) for _ in range(40)
        ]
        assert others_are_served(site)
        # Its own answers queue behind its own downloads, for as long as a turn may take.
        assert {answer_on(each, LONGEST_WAIT_SECONDS).status for each in unread} == {200, 429}
        assert megabytes(site.pid, "VmRSS") - before < 400
        api = site.client(site.keys[0])
        assert api.get("/v1/jobs").is_success
        wait_until(lambda: time.sleep(0.5) or api.get(path).is_success, 120)
    assert api.get(path).text.count("\n") == api.json("/v1/wordlists/large")["size"] + 1


def test_pictures_wait_their_turn_and_are_all_drawn(site):
    api = site.client(site.keys[0])
    with ThreadPoolExecutor(40) as pool:
        pictures = [pool.submit(api.get, f"/v1/puzzles/{site.maze}.png") for _ in range(40)]
        wait_until(lambda: any(each.done() for each in pictures))
        assert others_are_served(site)
        assert sum(each.done() for each in pictures) < 30
    assert {each.result().status_code for each in pictures} == {200}


def test_connections_that_never_finish_their_headers_make_room(site):
    with contextlib.ExitStack() as stack:
        in_use = stack.enter_context(unread_request(site.port, "/healthz"))
        assert answer_on(in_use).read()
        for _ in range(600):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            connection.sendall(b"GET /healthz HTTP/1.1\r\n")
        assert others_are_served(site)
        in_use.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
        assert answer_on(in_use).status == 200
        assert psutil.Process(site.pid).num_fds() < 600


def test_a_large_body_without_a_key_is_refused_unread(site):
    with socket.create_connection(("127.0.0.1", site.port)) as connection:
        connection.sendall(
            b"POST /v1/puzzles HTTP/1.1\r\nHost: a\r\nContent-Length: 90000000\r\n\r\n"
        )
        assert answer_on(connection).status == 401
    # Unlike httpx, this client gives up if the server closes while it is still sending.
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", site.port)) as plain:
        plain.request("POST", "/v1/wordlists/large/imports", bytes(30_000_000))
        assert json.load(plain.getresponse())["code"] == "unauthorized"


def test_chunked_json_over_the_limit_is_not_cut_short(site):
    api = site.client(site.keys[1])
    pieces = iter([b'{"kind": "maze"}', b" " * 6_000_000, b"and more"])
    assert "MAX_BODY_BYTES" in refusal(api.post("/v1/jobs", content=pieces), 413)
    assert api.json("/v1/jobs")["items"] == []


@pytest.mark.parametrize(
    ("head", "status"),
    [
        (b"GET /" + b"a" * 300_000 + b" HTTP/1.1", 414),
        (b"GET / HTTP/1.1\r\nCookie: " + b"a" * 300_000, 431),
        (b"GET / HTTP/1.1\r\nContent-Length: many", 400),
    ],
    ids=["url", "header", "length"],
)
def test_what_is_not_http_gets_a_problem(site, head, status):
    with socket.create_connection(("127.0.0.1", site.port)) as connection:
        connection.sendall(head + b"\r\n\r\n")
        answer = answer_on(connection)
        assert answer.headers["Content-Type"] == "application/problem+json"
        assert json.load(answer)["status"] == answer.status == status


def test_a_keyless_server_warns_refuses_a_proxys_guests_and_answers_before_it_stops(production):
    server, api = production.serve(), production.client()
    refusal(api.get("/v1/jobs", headers={"X-Forwarded-Host": "puzzles.example"}), 403)
    warnings = [event["event"] for event in server.events() if event["level"] == "warning"]
    assert "gridwright keys create" in warnings[0]
    job = api.submit(kind="maze")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(api.get, f"/v1/jobs/{job['id']}?wait=60")
        time.sleep(1)
        assert server.stop() == 0
        assert waiting.result().json()["state"] == "queued"
