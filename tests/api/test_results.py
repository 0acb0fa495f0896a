"""The `api` fixture checks every test's results. These make sure that each kind has some."""

import jsonschema
import pytest
from pydantic import ValidationError

from gridwright.cli.summaries import sentences_about
from gridwright.engine.catalogue import makers
from gridwright.jobs.registry import public_request_models, request_models
from tests.results import check_result

SQUARE = ["..."] * 3
NESTED = ["cat", "catalog", "dog", "x"]
REQUESTS = [
    {"kind": "arrowword", "size": 8},
    {"kind": "book", "sections": [{"puzzle": {"kind": "maze", "width": 5, "height": 5}}]},
    {"kind": "codeword", "size": 7},
    {"kind": "crossword", "size": 5, "count": 2, "word_count": 10},
    {"kind": "enumerate", "grid": ["CAT", "A..", "B.."], "keep": 2},
    {"kind": "fill", "grid": SQUARE, "count": 2},
    {"kind": "fill", "grid": ["CA."], "strategy": "plain"},
    {"kind": "fill_in", "words": NESTED},
    {"kind": "forage", "width": 5, "height": 5},
    {"kind": "freeform", "words": NESTED},
    {"kind": "maze", "width": 5, "height": 5, "count": 2},
    {"kind": "web", "difficulty": 1},
    {"kind": "word_search", "words": NESTED},
]


def check_against_document(api, job):
    assert job["state"] == "succeeded", job["error"]
    check_result(job)
    document = api.json("/openapi.json")
    schemas = document["components"]["schemas"].values()
    (schema,) = [each for each in schemas if each.get("x-kind") == job["kind"]]
    jsonschema.validate(job["result"], schema | {"components": document["components"]})


def test_every_kind_is_tried_and_typed(api):
    assert {request["kind"] for request in REQUESTS} == set(public_request_models())
    schemas = api.json("/openapi.json")["components"]["schemas"]
    *results, _null = schemas["Job"]["properties"]["result"]["anyOf"]
    kinds = {schemas[each["$ref"].rpartition("/")[2]]["x-kind"] for each in results}
    assert kinds == set(request_models()) > set(makers())


@pytest.mark.parametrize("fields", REQUESTS, ids=lambda fields: fields["kind"])
def test_a_result_has_the_type_of_its_kind_and_the_command_line_can_tell_it(api, fields):
    job = api.run(**fields, seed=1, time_limit=300)
    check_against_document(api, job)
    told = " ".join(sentences_about(job))
    assert all(made in told for made in job["result"].get("puzzles") or [job["result"]["book"]])


@pytest.mark.parametrize("dry_run", [False, True])
def test_so_has_that_of_an_import(api, dry_run):
    api.create_list("mine")
    job = api.upload("mine", "cat;50;Pet\ndog;50;Pal\nemu;50;Bird\n?;50;x\n", dry_run=dry_run)
    assert job["result"]["problems"]
    check_against_document(api, job)


def test_so_has_that_of_a_part_of_an_enumeration(api, monkeypatch):
    monkeypatch.setattr("gridwright_workers.runners.enumerate.FIRST_STEPS", 1)
    whole = api.run(kind="enumerate", grid=["CAT", "...", "..."])
    check_against_document(api, api.json("/v1/jobs", parent=whole["id"])["items"][0])


@pytest.mark.parametrize(
    "change",
    [{"new": 1}, {"stats": {"seconds": 1, "new": 1}}, {"time_limit_reached": 0}, {"stats": {}}],
)
def test_an_undeclared_mistyped_or_missing_field_is_noticed(api, change):
    job = api.run(kind="maze", width=5, height=5)
    with pytest.raises(ValidationError):
        check_result(job | {"result": job["result"] | change})
