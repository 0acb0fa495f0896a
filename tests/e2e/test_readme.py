"""The examples in the README and in docs/library.md, run as they are written."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pypdfium2 import PdfDocument

from tests.processes import GRIDWRIGHT, Installation

ROOT = Path(__file__).parents[2]


def examples(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def text_of(pdf):
    return " ".join(page.get_textpage().get_text_range() for page in PdfDocument(pdf))


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    """Has typed every line but those of make into one shell, in a stand-in for the checkout."""
    if shutil.which("curl") is None:
        pytest.skip("Needs curl: apt-get install curl")
    with Installation(tmp_path_factory.mktemp("readme"), is_new=True) as installation:
        folder = installation.folder
        shutil.copytree(ROOT / "examples", folder / "examples")
        (folder / ".venv").symlink_to(Path(GRIDWRIGHT).parents[1])
        installation.serve()
        script = re.sub(r"^make .*", "", "".join(examples("README.md", "sh")), flags=re.MULTILINE)
        shell = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script.replace(":8000", f":{installation.port}")],
            cwd=folder,
            env=installation.environment | {"no_proxy": "localhost"},
            capture_output=True,
            text=True,
        )
        assert shell.returncode == 0, shell.stderr
        yield installation, shell.stdout


def test_the_make_lines_name_targets():
    lines = "".join(examples("README.md", "sh"))
    targets = re.findall(r"^make (\w+)", lines, re.MULTILINE)
    assert targets == ["serve", "test"]
    subprocess.run(["make", "--dry-run", *targets], cwd=ROOT, check=True, capture_output=True)


def test_curl_prints_the_filled_grid_with_its_clues(reader):
    _, printed = reader
    given = json.loads((ROOT / "examples/fill.json").read_text(encoding="utf-8"))["grid"]
    assert re.search("\n".join(" ".join(row).replace(".", "[A-Z]") for row in given), printed)
    assert re.search(r"\d+\. PLANETS: \w", printed)


def test_every_request_makes_what_it_asks_for(reader):
    installation, _ = reader
    api = installation.client()
    jobs = {job["kind"]: api.finished(job) for job in api.json("/v1/jobs")["items"]}
    assert {kind: job["state"] for kind, job in jobs.items()} == dict.fromkeys(
        ["fill", "crossword", "book", "import", "freeform", "maze"], "succeeded"
    )

    def answers(kind):
        return {entry["answer"] for entry in api.puzzles_of(jobs[kind])[0]["entries"]}

    themes = api.json("/v1/themes")["items"]
    assert any(answers("crossword") >= set(theme["answers"]) for theme in themes)
    own_words = {word["answer"] for word in api.json("/v1/wordlists/space/words")["items"]}
    assert len(answers("freeform")) > 5
    assert answers("freeform") <= own_words
    assert api.puzzles_of(jobs["maze"])[0]["tiling"] == "hex"
    assert jobs["book"]["result"]["preflight"]["passed"]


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
