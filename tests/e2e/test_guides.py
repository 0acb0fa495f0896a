"""The guides' commands, run as they are written, but for fewer puzzles."""

import json
import shutil

import pytest

from tests.e2e.manual import examples, reading, text_of, type_in


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    with reading(tmp_path_factory.mktemp("guides")) as installation:
        yield installation


def follow(reader, script):
    # Through the server, so that each command need not load the word lists again.
    url = f"http://localhost:{reader.port}"
    return type_in(reader, f"source .venv/bin/activate\n{script}", GRIDWRIGHT_URL=url)


def test_two_volumes_are_made_and_the_first_is_corrected(reader):
    page, api = "docs/guides/publish-a-book.md", reader.client()
    (recipe,) = examples(page, "toml")
    (reader.folder / "series.toml").write_text(recipe.replace("count = 30", "count = 2"))
    make, review, proof, rebind = examples(page, "sh")
    follow(reader, make)
    second, first = api.json("/v1/books")["items"]
    assert api.json("/v1/series/easy-on-the-eyes")["size"] == 4

    follow(reader, review.replace("BOOK_ID", first["id"]))
    sheet = reader.folder / "clues.csv"
    rows = sheet.read_text(encoding="utf-8").splitlines()
    rows[2] = ",".join([*rows[2].split(",")[:4], "Proofread"])
    sheet.write_text("\n".join(rows), encoding="utf-8")
    follow(reader, proof.replace("BOOK_ID", first["id"]))
    (edition,) = (book for book in api.json("/v1/books")["items"] if book["id"] != second["id"])
    follow(reader, rebind.replace("BOOK_ID", edition["id"]))

    interior = text_of(reader.folder / "volume-1.pdf")
    assert "Proofread" in interior
    assert "A better clue" in interior
    assert "volume 2" in text_of(reader.folder / "volume-2.pdf").lower()


def test_indonesian_words_become_sheets_and_web_pages(reader):
    page = "docs/guides/own-words.md"
    (words,) = examples(page, "text")
    (reader.folder / "hewan.txt").write_text(words)
    follow(reader, "".join(examples(page, "sh")))
    assert "Hewan berbelalai" in text_of(reader.folder / "sheet.pdf")
    assert "mendatar" in text_of(reader.folder / "tts.pdf").lower()
    assert "KUPUKUPU" in (reader.folder / "search.html").read_text(encoding="utf-8")
    assert "<html" in (reader.folder / "tts.html").read_text(encoding="utf-8")


@pytest.mark.skipif(shutil.which("jq") is None, reason="Needs jq: apt-get install jq")
def test_daily_puzzles_are_downloaded(reader):
    script = "".join(examples("docs/guides/daily-puzzles.md", "sh"))
    printed = follow(reader, script.replace('"count": 31', '"count": 2'))
    summary, _ = json.JSONDecoder().raw_decode(printed)
    assert summary == {"state": "succeeded", "error": None, "made": 2}
    pages = {page.read_text(encoding="utf-8") for page in reader.folder.glob("day-*.html")}
    assert len(pages) == 2
    assert all("<html" in page for page in pages)
    assert "A better clue" in (reader.folder / "day-1.html").read_text(encoding="utf-8")

    wait = examples("docs/guides/daily-puzzles.md", "sh")[1]
    refused = follow(reader, f"api=localhost:8000/v1 job=lost\n{wait}")
    assert "There is no job" in json.loads(refused)["error"]
