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
    public_modules,
)

RECORDED = json.loads(DOCUMENT.read_text())
LIBRARY = DOCUMENT.parent / "library.md"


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


def test_the_page_of_settings_names_each():
    page = (DOCUMENT.parent / "reference/settings.md").read_text()
    named = {name.removeprefix("GRIDWRIGHT_") for name in re.findall(r"`(\w+)`", page)}
    assert {name.upper() for name in Settings.model_fields} - named == set()


def names_by_module(page):
    """The names in backticks under each heading that names a module, up to the next heading."""
    sections = re.findall(r"(?ms)^### `([\w.]+)`$(.*?)(?=^#|\Z)", page)
    return {module: set(re.findall(r"`(\w+)`", text)) for module, text in sections}


def undocumented(page):
    named = names_by_module(page)
    return [
        f"{module.__name__}.{name}"
        for module in public_modules()
        for name in module.__all__
        if name not in named.get(module.__name__, ())
    ]


def test_the_library_page_has_each_public_name_under_its_module():
    page = LIBRARY.read_text()
    assert undocumented(page) == []
    assert set(names_by_module(page)) == {module.__name__ for module in public_modules()}


def test_a_name_does_not_count_in_another_section_or_without_backticks():
    page = """
### `gridwright.engine.watch`

A Watch raises `Cancelled`.

## More on `Watch`

### `gridwright.engine.errors`

`Watch`
"""
    assert [name for name in undocumented(page) if ".watch." in name] == [
        "gridwright.engine.watch.Watch"
    ]
