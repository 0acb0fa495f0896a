import json

import pypdfium2
import pytest

from gridwright.engine.export import all_formats, export_puzzle
from tests.client import refusal
from tests.engine.formats.crosswords import UNICODE, crossword


@pytest.fixture
def path(api):
    api.create_list("four", b"CAT;50;Mouser\nCOW;50;Milk giver\nt-in;50\nWIN;50;<b>Beat</b>\n")
    grid = ["CA.", ".#.", "..."]
    puzzle = api.puzzle(kind="fill", grid=grid, wordlists=["four"], title='Kedi "ş"/;')
    return f"/v1/puzzles/{puzzle['id']}"


def test_text_views(api, path):
    response = api.get(f"{path}.txt")
    assert response.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert response.headers["Content-Disposition"] == (
        "inline; filename=Kedi-s.txt; filename*=UTF-8''Kedi-%C5%9F.txt"
    )
    assert response.text.split("\n\n") == [
        'Kedi "ş"/;',
        "1 . 2\n. # .\n3 . .",
        "ACROSS\n  1. Mouser (3)\n  3. <b>Beat</b> (3)",
        "DOWN\n  1. Milk giver (3)\n  2. (1-2)\n",
    ]
    solution = api.get(f"{path}.txt?view=solution").text
    assert "C A T\nO # I\nW I N" in solution
    assert "1. CAT: Mouser (3)" in solution


def test_unknown_formats_and_views_are_named(api, path):
    assert "txt" in refusal(api.get(f"{path}.doc"), 422, "unsupported_format")
    assert "solution" in refusal(api.get(f"{path}.txt?view=plain"), 422, "unknown_view")


def test_an_edit_is_whole_or_not_at_all(api, path):
    good = {"number": 2, "direction": "down", "clue": "Can metal"}
    before = api.json(path)
    bad = api.patch(path, json={"author": "Me", "clues": [good, good | {"number": 9}]})
    assert "clues.1" in refusal(bad, 422, "unknown_slot")
    assert api.json(path) == before
    api.patch(path, json={"author": "Me", "clues": [good]})
    after = api.json(path)
    assert (after["title"], after["author"]) == (before["title"], "Me")
    assert after["entries"][-1]["clue"] == "Can metal"
    assert api.json("/v1/puzzles")["items"][0]["author"] == "Me"


def test_a_puzzle_outlives_its_list_and_can_be_deleted(api, path):
    before = api.json(path)
    assert api.delete("/v1/wordlists/four").status_code == 204
    assert api.json(path) == before
    assert api.delete(path).status_code == 204
    refusal(api.get(path), 404, "puzzle_not_found")
    assert api.json("/v1/puzzles") == {"items": [], "next": None}


@pytest.mark.parametrize("format", ["puz", "ipuz", "xd"])
def test_a_file_is_imported_refilled_and_exported(api, path, format):
    file = api.get(f"{path}.{format}")
    assert file.headers["Content-Disposition"].startswith("attachment")
    response = api.post("/v1/puzzles", content=file.content)
    assert response.status_code == 201
    puzzle, original = response.json(), api.json(path)
    assert api.json(response.headers["Location"]) == puzzle
    assert puzzle["origin"] == {"format": format, "notes": ["The file has no clue for 2 down."]}
    assert (puzzle["title"], puzzle["solution"]) == (original["title"], original["solution"])
    assert [e["clue"] for e in puzzle["entries"]] == [e["clue"] for e in original["entries"]]
    api.create_list("other", b"CUT;50;Slice\n")
    refilled = api.puzzle(kind="fill", puzzle=puzzle["id"], region=[[0, 1]], wordlists=["other"])
    assert [entry["clue"] for entry in refilled["entries"][:2]] == ["Slice", "<b>Beat</b>"]
    for each in all_formats():
        assert api.get(f"/v1/puzzles/{puzzle['id']}.{each}").status_code == 200


def test_a_half_filled_grid_is_imported_and_finished(api, path):
    file = b"Title: Draft\nEditor: Ed\n\n\nCAT\n.#.\n...\n\n\nA1. Tabby ~ CAT\n"
    response = api.post("/v1/puzzles?language=id", files={"file": ("draft.txt", file)})
    assert "editor" in json.loads(response.headers["Gridwright-Notes"])[0]
    assert response.json()["language"] == "id"
    region = {"top": 1, "left": 0, "bottom": 2, "right": 2}
    done = api.puzzle(kind="fill", puzzle=response.json()["id"], region=region, wordlists=["four"])
    assert (len(done["entries"]), done["entries"][0]["clue"]) == (4, "Tabby")


def test_uploads_are_refused_by_content_and_by_limit(idle_service):
    _, api = idle_service(max_body_bytes=500, max_grid_side=3)
    wide = export_puzzle(crossword("ABCD"), "xd")
    refusal(api.post("/v1/puzzles", content=b""), 422, "empty_file")
    refusal(api.post("/v1/puzzles", content=b"CAT;50"), 422, "unknown_format")
    assert "limited to 3" in refusal(api.post("/v1/puzzles", content=wide), 422, "limit_exceeded")
    assert "MAX_BODY_BYTES" in refusal(api.post("/v1/puzzles", content=wide * 9), 413)
    assert api.json("/v1/puzzles")["items"] == []


def test_a_substitution_is_stated_in_a_header(api, path):
    assert "Gridwright-Notes" not in api.get(f"{path}.ipuz").headers
    api.patch(path, json={"clues": [{"number": 1, "direction": "down", "clue": UNICODE}]})
    [note] = json.loads(api.get(f"{path}.puz?puz_version=1.3").headers["Gridwright-Notes"])
    assert "🙂 as ? (in the title, 1 down)" in note


def test_paper_is_for_any_pdf_and_app_files_are_for_crosswords(api, path):
    maze = f"/v1/puzzles/{api.puzzle(kind='maze', width=4, height=4)['id']}"
    for each in (path, maze):
        content = api.get(f"{each}.pdf?paper=letter").content
        assert pypdfium2.PdfDocument(content)[0].get_size() == (612, 792)
    assert "paper" in refusal(api.get(f"{path}.pdf?paper=a9"), 422)
    assert "pdf" in refusal(api.get(f"{path}.svg?paper=a4"), 422, "invalid_combination")
    assert "not a maze" in refusal(api.get(f"{maze}.puz"), 422, "unsupported_format")


def test_a_puzzle_that_has_changed_since_it_was_read_is_neither_edited_nor_deleted(api):
    path = f"/v1/puzzles/{api.puzzle(kind='maze', width=3)['id']}"
    stale = {"If-Match": api.get(path).headers["ETag"]}
    edited = api.patch(path, json={"title": "First"}, headers=stale)
    refusal(api.patch(path, json={"title": "Second"}, headers=stale), 412, "puzzle_changed")
    refusal(api.delete(path, headers=stale), 412, "puzzle_changed")
    assert api.json(path)["title"] == "First"
    assert api.delete(path, headers={"If-Match": edited.headers["ETag"]}).status_code == 204
