import copy
import json
import re

import pytest

from gridwright.settings import Settings
from tests.public.surface import (
    DOCUMENT,
    NAMES,
    current_document,
    current_names,
    losses,
    promises_of,
)

RECORDED = json.loads(DOCUMENT.read_text())


def test_nothing_public_has_gone_away():
    assert losses() == []


def test_all_that_is_public_is_recorded():
    unrecorded = promises_of(current_document()) - promises_of(RECORDED)
    unrecorded |= current_names() - set(NAMES.read_text().splitlines())
    assert not unrecorded, "Run `make public`."


@pytest.mark.parametrize(
    "place",
    [
        ("paths", "/v1/jobs/{id}/retry"),
        ("paths", "/v1/jobs", "get", "parameters", 0),
        ("components", "schemas", "FillRequest", "properties", "seed"),
        ("components", "schemas", "CrosswordEntry", "properties", "clue"),
        ("components", "schemas", "CodewordResult", "properties", "warnings"),
        ("components", "schemas", "PatternStats", "properties", "patterns_tried"),
        ("components", "schemas", "Job", "properties", "state", "enum", 0),
    ],
)
def test_a_loss_would_be_noticed(place):
    holder = changed = copy.deepcopy(RECORDED)
    for step in place[:-1]:
        holder = holder[step]
    del holder[place[-1]]
    assert promises_of(changed) < promises_of(RECORDED)


def test_the_docs_name_every_setting_and_public_name():
    docs = "".join(page.read_text() for page in DOCUMENT.parent.rglob("*.md"))
    words = set(re.findall(r"\w+", docs))
    assert {name.upper() for name in Settings.model_fields} <= words
    members = re.findall(r"(?m)^gridwright\.engine(?:\.[a-z_]+)+?\.(\w+)$", NAMES.read_text())
    assert set(members) - words == set()
