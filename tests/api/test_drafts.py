import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import httpx

from gridwright.api.app import create_app
from gridwright.jobs.service import Service
from gridwright.settings import Settings
from gridwright.store.drafts import MOST_VERSIONS, NEWEST_KEPT, least_missed
from gridwright.store.keys import create_key
from tests.client import Client, body_of, refusal

CONTENT = {"cells": ["Ş", None, 1.5], "clue": "<b>\0</b>", "settings": {"banned": []}}


def test_a_draft_is_kept_whole_with_its_versions_and_guarded_by_its_tag(api):
    first = api.post("/v1/drafts", json={"title": "One", "content": CONTENT, "kind": "grid"})
    assert first.status_code == 201
    path, stale = first.headers["Location"], {"If-Match": first.headers["ETag"]}
    assert api.json(path)["content"] == CONTENT
    assert api.get(path).headers["ETag"] == first.headers["ETag"]
    second = api.put(path, json={"content": {"n": 2}}, headers=stale)
    assert (second.json()["title"], second.json()["version"]) == ("One", 2)
    refusal(api.put(path, json={"content": {}}, headers=stale), 412, "draft_changed")
    refusal(api.delete(path, headers=stale), 412)
    through_a_proxy = {"If-Match": f"W/{second.headers['ETag']}"}
    body_of(api.put(path, json={"title": "Two"}, headers=through_a_proxy))
    versions = api.json(f"{path}/versions")["items"]
    assert [(each["title"], each["content"]) for each in versions] == [
        ("Two", {"n": 2}),
        ("One", {"n": 2}),
        ("One", CONTENT),
    ]
    refusal(api.put(path, json={"content": []}), 422)
    assert api.delete(path).status_code == 204
    refusal(api.get(f"{path}/versions"), 404, "draft_not_found")


def test_drafts_are_their_owners_and_are_listed_by_their_last_change(api, new_owner):
    other = new_owner()
    for id, kind in (("a", "grid"), ("b", "book"), ("c", "grid")):
        body_of(api.post("/v1/drafts", json={"id": id, "kind": kind}))
    refusal(api.post("/v1/drafts", json={"id": "a"}), 409, "draft_exists")
    for method in ("GET", "PUT", "DELETE"):
        refusal(other.request(method, "/v1/drafts/a", json={}), 404)
    assert other.json("/v1/drafts")["items"] == []
    body_of(other.post("/v1/drafts", json={"id": "a", "title": "Not the same"}))
    body_of(api.put("/v1/drafts/a", json={"content": {"n": 1}}))
    page = api.json("/v1/drafts", limit=2)
    rest = api.json("/v1/drafts", cursor=page["next"])
    assert [each["id"] for each in page["items"] + rest["items"]] == ["a", "c", "b"]
    assert [each["id"] for each in api.json("/v1/drafts", kind="book")["items"]] == ["b"]


def test_of_writers_with_one_tag_exactly_one_wins(database, database_url):
    service = Service(Settings(database_url=database_url, broker_url=None))
    api = Client(transport=httpx.WSGITransport(create_app(service)))
    created = api.post("/v1/drafts", json={"id": "a", "content": CONTENT})
    refusal(api.post("/v1/drafts", json={"id": "a"}), 409)

    def write(number):
        headers = {"If-Match": created.headers["ETag"]}
        return api.put("/v1/drafts/a", json={"content": {"n": number}}, headers=headers).status_code

    with ThreadPoolExecutor(6) as pool:
        statuses = list(pool.map(write, range(6)))
    assert sorted(statuses) == [200, *[412] * 5]
    assert api.json("/v1/drafts/a")["content"] == {"n": statuses.index(200)}
    for title in ("beta", "Älpha"):
        body_of(api.post("/v1/grids/save", json={"grid": ["CAT"], "title": title}))
    found = api.json("/v1/puzzles", q="cat", order="title")["items"]
    assert [each["title"] for each in found] == ["Älpha", "beta"]
    service.database.engine.dispose()


def test_versions_are_bounded_and_large_ones_come_a_few_at_a_time(idle_service):
    _, api = idle_service(max_body_bytes=5_000)
    body_of(api.post("/v1/drafts", json={"id": "a"}))
    for number in range(2, MOST_VERSIONS + 10):
        body_of(api.put("/v1/drafts/a", json={"content": {"text": "x" * 400, "n": number}}))
    pages = [api.json("/v1/drafts/a/versions")]
    while pages[-1]["next"]:
        pages.append(api.json("/v1/drafts/a/versions", cursor=pages[-1]["next"]))
    numbers = [each["version"] for page in pages for each in page["items"]]
    assert len(pages) > 4
    assert len(set(numbers)) == MOST_VERSIONS
    assert numbers[:NEWEST_KEPT] == list(range(number, number - NEWEST_KEPT, -1))
    assert numbers[-1] == 1


def test_after_hours_of_typing_every_age_still_has_a_version_near_it():
    draw, times = random.Random(1), [0.0]
    for _ in range(5_000):
        times.append(times[-1] + draw.uniform(1, 5))
        if len(times) > MOST_VERSIONS:
            del times[least_missed(times)]
    ages = [times[-1] - each for each in times[:-NEWEST_KEPT]]
    assert max(older / newer for older, newer in pairwise(ages)) < 1.5


def test_me_names_the_owner_and_a_key_that_only_reads(idle_service):
    service, api = idle_service()
    assert api.json("/v1/me") == {"owner": "local", "read_only": False}
    with service.database.write() as session:
        key = create_key(session, "ann", read_only=True)
    refusal(api.get("/v1/me"), 401)
    api.headers["Authorization"] = f"Bearer {key}"
    assert api.json("/v1/me") == {"owner": "ann", "read_only": True}
    refusal(api.post("/v1/drafts", json={}), 403)
