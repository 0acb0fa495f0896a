"""The first release's examples against this one."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.e2e.manual import examples, reading, text_of, type_in
from tests.processes import GRIDWRIGHT

FOLDER = Path(__file__).with_name("first_release")
PAGE = FOLDER / "examples.md"


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    with reading(tmp_path_factory.mktemp("first_release"), checkout=FOLDER) as installation:
        (installation.folder / ".venv/bin/gridwright").symlink_to(GRIDWRIGHT)
        yield installation


def test_the_readme(installation):
    printed = type_in(installation, "".join(examples(PAGE, "sh")))
    assert re.search(r"(?m)^[A-Z#]{5,}$", printed)
    api = installation.client()
    jobs = [api.finished(job) for job in api.json("/v1/jobs")["items"]]
    assert {job["kind"] for job in jobs} >= {"fill", "crossword", "book", "freeform", "maze"}
    assert {job["state"] for job in jobs} == {"succeeded"}
    assert "across" in text_of(installation.folder / "puzzle.pdf").lower()
    assert "Puzzle 40" in text_of(installation.folder / "book.pdf")
    assert "Rainy Day" in text_of(installation.folder / "cover.pdf")


@pytest.mark.parametrize("name", ["childrens-mazes", "large-print", "large-print-mixed"])
def test_a_recipe_that_the_readme_does_not_bind_with_two_puzzles_a_section(installation, name):
    recipe = installation.folder / f"examples/{name}.toml"
    shorter, sections = re.subn(r"(?m)^count = \d+", "count = 2", recipe.read_text())
    recipe.write_text(shorter)
    type_in(installation, f".venv/bin/gridwright book examples/{name}.toml -o {name}.pdf")
    assert f"Puzzle {2 * sections}" in text_of(installation.folder / f"{name}.pdf")


@pytest.mark.parametrize(
    "example", examples(PAGE, "python"), ids=["fill", "freeform", "maze", "word_list"]
)
def test_a_library_example(example, tmp_path):
    subprocess.run([sys.executable, "-W", "error", "-c", example], cwd=tmp_path, check=True)
