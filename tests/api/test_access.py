import re

import httpx
import pytest

from gridwright.api.app import create_app
from gridwright.store.keys import create_key
from tests.client import Client, refusal


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "puzzles.example"},
        {"Host": "localhost.example:8000"},
        {"Origin": "https://puzzles.example"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
    ],
)
def test_without_keys_other_sites_are_refused(idle_service, headers):
    _, api = idle_service()
    refusal(api.get("/v1/jobs", headers=headers), 403, "foreign_origin")


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_without_keys_this_machine_is_served(idle_service, host):
    _, api = idle_service()
    assert api.get("/v1/jobs", headers={"Host": host, "Origin": f"http://{host}"}).is_success


@pytest.mark.parametrize(
    ("header", "own", "foreign"),
    [
        ("X-Forwarded-Host", "localhost:8080", "localhost, puzzles.example"),
        ("Forwarded", 'for="[::1]:4711";host=localhost', 'proto=https;Host="puzzles.example"'),
        ("Forwarded", "for=127.0.0.1", "for=127.0.0.1, for=192.0.2.7"),
        ("X-Forwarded-For", "::1, 127.0.0.1", "192.0.2.7"),
    ],
)
def test_without_keys_a_proxy_may_not_bring_others_in(idle_service, header, own, foreign):
    _, api = idle_service()
    assert api.get("/v1/jobs", headers={header: own}).is_success
    refusal(api.get("/v1/jobs", headers={header: foreign}), 403, "foreign_origin")


def test_the_metrics_can_have_a_key_of_their_own(idle_service):
    _, api = idle_service(metrics_key="sesame")
    for headers in ({}, {"Authorization": "Bearer wrong"}):
        assert "METRICS_KEY" in refusal(api.get("/metrics", headers=headers), 401)
    assert api.get("/metrics", headers={"Authorization": "Bearer sesame"}).is_success


def test_the_first_key_closes_the_door_and_local_keeps_its_things(idle_service):
    service, api = idle_service()
    api.create_list("early")
    with service.database.write() as session:
        key = create_key(session, "local")
    for headers in ({}, {"Authorization": "Bearer wrong"}):
        response = api.get("/v1/wordlists/early", headers=headers)
        assert "gridwright keys create" in refusal(response, 401, "unauthorized")
    bare = api.get("/v1/wordlists/early", headers={"Authorization": key})
    assert "not of the form" in refusal(bare, 401, "unauthorized")
    headers = {"Authorization": f"Bearer {key}", "Host": "puzzles.example"}
    assert api.get("/v1/wordlists/early", headers=headers).is_success


def test_keys_can_be_required_before_there_is_one(idle_service):
    _, api = idle_service(require_key=True)
    refusal(api.get("/v1/jobs"), 401)
    assert api.get("/healthz").is_success


def routes_of(app):
    """Each method and path under /v1, from Flask's own table."""
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/v1")]
    return [(method, rule) for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}]


@pytest.fixture(scope="module")
def things(service):
    """An owner with one of everything: a client, a read-only client, and the things' ids."""
    app = create_app(service)
    with service.database.write() as session:
        keys = [create_key(session, "haver", read_only=each) for each in (False, True)]
    owner, reader = (Client(key=key, transport=httpx.WSGITransport(app)) for key in keys)
    owner.create_list("secret", b"CAT;50\n")
    job = owner.run(kind="fill", grid=["..."], wordlists=["secret"], series="private")
    book = owner.run(kind="book", sections=[{"puzzle": {"kind": "maze"}}])["result"]["book"]
    (puzzle,) = job["result"]["puzzles"]
    ids = {"jobs": job["id"], "puzzles": puzzle, "wordlists": "secret", "books": book}
    ids["series"] = "private"
    ids["drafts"] = owner.post("/v1/drafts", json={}).json()["id"]
    return owner, reader, ids


def ask(client, method, rule, ids):
    thing = ids.get(re.split(r"[/.]", rule.rule)[2])
    values = {"id": thing, "name": thing, "word": "cat", "format": "txt", "number": "1"}
    path = re.sub(r"<(?:[^:>]+:)?(\w+)>", lambda found: values[found[1]], rule.rule)
    is_naming = rule.rule.endswith(("<name>", "/copy"))
    body = {"grid": ["AB"]} if (method, rule.rule) == ("PUT", "/v1/puzzles/<id>") else {}
    return client.request(method, path, json={"name": "taken"} if is_naming else body)


def test_every_route_needs_a_key(service, things):
    app = create_app(service)
    for method, rule in routes_of(app):
        refusal(ask(Client(transport=httpx.WSGITransport(app)), method, rule, things[2]), 401)


def test_every_route_hides_what_is_another_owners(service, things, api):
    owner, _, ids = things
    for method, rule in routes_of(create_app(service)):
        if rule.arguments:
            response = ask(api, method, rule, ids)
            refusal(response, 404)
            assert response.json()["code"].endswith("_not_found"), rule
            assert method != "GET" or ask(owner, method, rule, ids).status_code != 404, rule
        elif method == "GET":
            listed = ask(api, method, rule, ids).text
            assert not any(each in listed for each in ids.values()), rule
    refusal(api.get("/v1/jobs", params={"parent": ids["jobs"]}), 404)


def test_no_request_can_name_what_is_another_owners(things, api):
    ids = things[2]
    grid, lists = {"grid": ["..."]}, {"wordlists": ["secret"]}
    singles = [
        {"kind": "fill", **grid, **lists},
        {"kind": "fill", "puzzle": ids["puzzles"], "region": []},
        {"kind": "crossword", **lists},
        {"kind": "freeform", **lists},
    ]
    maze = {"puzzle": {"kind": "maze"}}
    for request in (
        *singles,
        {"kind": "enumerate", **grid, **lists},
        *({"kind": "book", "sections": [{"puzzle": each}]} for each in singles),
        {"kind": "book", "sections": [{"puzzles": [ids["puzzles"]]}]},
        {"kind": "book", "sections": [maze], "kept": {0: ids["puzzles"]}},
    ):
        refusal(api.post("/v1/jobs", json=request), 404)
    slot = {"slot": {"number": 1, "direction": "across"}}
    refusal(api.post("/v1/grids/candidates", json=grid | lists | slot), 404)
    refusal(api.post("/v1/grids/save", json=grid | lists), 404)
    mine = api.run(kind="book", sections=[maze])["result"]["book"]
    swap = {"replace": [{"number": 1, "puzzle": ids["puzzles"]}]}
    refusal(api.post(f"/v1/books/{mine}/rebind", json=swap), 404)


def test_a_read_only_key_reads_and_asks_but_changes_nothing(service, things):
    owner, reader, ids = things
    questions = (
        "/manuscript.pdf",
        "/play",
        "/check",
        "/candidates",
        "/previews/words",
        "/previews/maze",
    )
    for method, rule in routes_of(create_app(service)):
        response = ask(reader, method, rule, ids)
        if method == "GET" or rule.rule.endswith(questions):
            assert response.status_code == ask(owner, method, rule, ids).status_code, rule
        else:
            refusal(response, 403, "read_only_key")
