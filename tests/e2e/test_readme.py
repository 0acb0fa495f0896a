"""The examples in the README and in docs/library.md, run as they are written."""

import json
import re
import subprocess
import sys

import pytest
from pypdfium2 import PdfDocument

from tests.e2e.manual import ROOT, examples, reading, text_of, type_in


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    """Has typed every line but those of make into one shell."""
    with reading(tmp_path_factory.mktemp("readme"), is_new=True) as installation:
        script = re.sub(r"^make .*", "", "".join(examples("README.md", "sh")), flags=re.MULTILINE)
        yield installation, type_in(installation, script)


def test_the_make_lines_name_targets():
    lines = "".join(examples("README.md", "sh"))
    targets = re.findall(r"^make (\w+)", lines, re.MULTILINE)
    assert targets == ["install", "serve", "test", "lint"]
    subprocess.run(["make", "--dry-run", *targets], cwd=ROOT, check=True, capture_output=True)


def test_every_request_makes_what_it_asks_for(reader):
    installation, printed = reader
    api = installation.client()
    jobs = {job["kind"]: api.finished(job) for job in api.json("/v1/jobs")["items"]}
    assert {kind: job["state"] for kind, job in jobs.items()} == dict.fromkeys(
        ["fill", "crossword", "book"], "succeeded"
    )

    def answers(kind):
        return {entry["answer"] for entry in api.puzzles_of(jobs[kind])[0]["entries"]}

    themes = api.json("/v1/themes")["items"]
    assert any(answers("crossword") >= set(theme["answers"]) for theme in themes)
    assert jobs["book"]["result"]["preflight"]["passed"]
    assert json.loads(printed)["id"] == jobs["fill"]["id"]
    assert "PLANETS" in answers("fill")


def test_the_command_line_writes_its_files(reader):
    folder = reader[0].folder
    assert "across" in text_of(folder / "puzzle.pdf").lower()
    assert "Puzzle 40" in text_of(folder / "book.pdf")
    assert "Rainy Day" in text_of(folder / "cover.pdf")


def test_the_addresses_answer(reader):
    text = (ROOT / "README.md").read_text(encoding="utf-8")
    paths = re.findall(r"<http://localhost:8000(.*?)>", text)
    assert paths == ["", "/docs"]
    for path in paths:
        assert "<html" in reader[0].client().get(path or "/").raise_for_status().text


def test_the_library_example_prints_a_filled_grid(tmp_path):
    example, _ = examples("docs/library.md", "python")
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True)
    rows = re.findall(r"'(.*?)'", printed)
    assert [re.sub("[A-Z]", ".", row) for row in rows] == ["#....", *["....."] * 3, "....#"]
    assert "." not in printed


def test_the_second_library_example_writes_a_maze_and_its_solution(tmp_path):
    _, example = examples("docs/library.md", "python")
    subprocess.run([sys.executable, "-c", example], cwd=tmp_path, check=True)
    assert len(PdfDocument(tmp_path / "maze.pdf")) == 2
