import csv
import io

import openpyxl
import pytest
from PIL import Image

from tests.client import refusal

FILL = {
    "kind": "fill",
    "grid": ["##...", "#....", ".....", "....#", "...##"],
    "require_clues": True,
    "effort": "first",
}
WORDS = [{"word": word, "clue": f"Şey {word}"} for word in ("true", "tree", "rut", "eure")]
SECTIONS = [
    {"count": 2, "puzzle": FILL},
    {"puzzle": {"kind": "freeform", "words": WORDS, "word_bank": True}},
    {"count": 5, "puzzle": {"kind": "maze", "width": 7}, "climb": {"difficulty": [1, 5]}},
]


def book_of(api, response):
    job = api.finished(response.raise_for_status().json())
    assert job["state"] == "succeeded", job["error"]
    return api.json(f"/v1/books/{job['result']['book']}")


@pytest.fixture
def book(api):
    return book_of(
        api, api.post("/v1/jobs", json={"kind": "book", "trim": "4x6", "sections": SECTIONS})
    )


def rebind(api, book, **fields):
    return book_of(api, api.post(f"/v1/books/{book['id']}/rebind", json=fields))


def rows_of(api, book):
    text = api.get(f"/v1/books/{book['id']}/clues.csv").content.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding, "replace")


def as_xlsx(rows):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["Proofs"], [], *rows]:
        workbook.active.append([int(c) if c.isdigit() else c == "TRUE" or c for c in row])
    workbook.save(file)
    return file.getvalue()


def post_clues(api, book, content, **query):
    return api.post(f"/v1/books/{book['id']}/clues", content=content, params=query)


def test_a_correction_changes_that_and_nothing_else(api, book):
    before, pdf = (
        api.json(f"/v1/puzzles/{book['puzzles'][2]}"),
        api.get(f"/v1/books/{book['id']}.pdf").content,
    )
    entry = before["entries"][0]
    clue = {"number": entry["number"], "direction": entry["direction"], "clue": "Mended"}
    second = rebind(api, book, correct=[{"number": 3, "title": "New", "clues": [clue]}])
    assert (book["edition"], book["previous"]) == (1, None)
    assert (second["edition"], second["previous"]) == (2, book["id"])
    assert [(c["kind"], c["puzzle_number"], c["after"]) for c in second["changes"]] == [
        ("title", 3, "New"),
        ("clue", 3, "Mended"),
    ]
    assert [a == b for a, b in zip(book["puzzles"], second["puzzles"], strict=True)] == [
        n != 2 for n in range(8)
    ]
    after = api.json(f"/v1/puzzles/{second['puzzles'][2]}")
    assert {key for key in before if before[key] != after[key]} == {
        "id",
        "origin",
        "title",
        "entries",
    }
    assert after["word_bank"]
    assert api.json(f"/v1/puzzles/{book['puzzles'][2]}") == before
    assert api.get(f"/v1/books/{book['id']}.pdf").content == pdf
    assert [each["id"] for each in api.json("/v1/books")["items"]] == [second["id"]]
    assert len(api.json("/v1/books", all_editions=True)["items"]) == 2
    third = rebind(api, second, design={"cover_style": "modern"})
    assert third["puzzles"] == second["puzzles"]
    assert [change["kind"] for change in third["changes"]] == ["design"]
    api.delete(f"/v1/books/{second['id']}").raise_for_status()
    assert api.json(f"/v1/books/{third['id']}")["previous"] == book["id"]
    api.delete(f"/v1/books/{third['id']}?all_editions=true").raise_for_status()
    assert api.json("/v1/books")["items"] == []


def test_a_replaced_maze_leaves_the_others_their_numbers(api, book):
    hard = api.puzzle(kind="maze", width=20)["id"]
    second = rebind(api, book, replace=[{"number": 4, "puzzle": hard}, {"number": 6}])
    assert [n for n in range(8) if book["puzzles"][n] != second["puzzles"][n]] == [3, 5]
    assert second["puzzles"][3] == hard
    assert [change["message"] for change in second["changes"]] == [
        "Puzzle 4 was replaced.",
        "Puzzle 6 was replaced.",
    ]
    assert rebind(api, second)["puzzles"] == second["puzzles"]


def test_the_spreadsheet_comes_back_as_excel_saves_it(api, book):
    header, *rows = rows_of(api, book)
    assert header == ["puzzle", "number", "direction", "answer", "clue"]
    savers = [
        lambda rows: as_csv(rows, "cp1252", delimiter=";"),
        lambda rows: as_csv(rows, "utf-16", delimiter="\t"),
        as_xlsx,
    ]
    for number, save in enumerate(savers):
        rows[number][4] = clue = f'Café, "no. {number}"; ok'
        book = book_of(api, post_clues(api, book, save([header, *reversed(rows), [""] * 5])))
        assert [change["after"] for change in book["changes"]] == [clue]
        assert rows_of(api, book) == [header, *rows]
    assert book["edition"] == 4


def test_a_formula_stays_text(api, book):
    header, row, *_ = rows_of(api, book)
    second = book_of(api, post_clues(api, book, as_csv([header, [*row[:4], "=1+1"]])))
    assert rows_of(api, second)[1][4] == "'=1+1"
    assert book_of(api, post_clues(api, second, as_csv(rows_of(api, second))))["changes"] == []


def test_a_sheet_from_before_a_replacement_is_told_which_puzzle_changed(api, book):
    header, *rows = rows_of(api, book)
    second = rebind(api, book, replace=[{"number": 2}])
    told = refusal(post_clues(api, second, as_csv([header, *rows])), 422, "unmatched_rows")
    assert told.startswith("Puzzle 2 is not the one in this sheet.")
    assert "Puzzle 1 is not" not in told


def test_rows_that_match_nothing_are_named_and_nothing_is_applied(api, book, new_owner):
    header, *rows = rows_of(api, book)
    rows[0][4], rows[1][0], rows[2][1], rows[3][3], rows[4][4] = "Fine", "99", "77", "WRONG", ""
    rows[5].append("spilt")
    response = post_clues(api, book, as_csv([header, *rows, [*rows[0][:4], "Twice"]]))
    assert "Row 3: the book has puzzles 1 to 8" in refusal(response, 422, "unmatched_rows")
    assert [each["row"] for each in response.json()["rows"]] == [3, 4, 5, 6, 7, len(rows) + 2]
    refusal(post_clues(api, book, b"a,b\n1,2"), 422, "missing_columns")
    refusal(post_clues(api, book, b"%PDF-1.7"), 422)
    for clue, code in (("猫", "unprintable_character"), ("WWWWW " * 160, "does_not_fit")):
        content = as_csv([header, *([*row[:4], clue] for row in rows[6:12])])
        refusal(post_clues(api, book, content), 422, code)
    refusal(post_clues(new_owner(), book, as_csv([header])), 404)
    assert len(api.json("/v1/books", all_editions=True)["items"]) == 1


def test_correcting_an_earlier_edition_is_refused_or_said(api, book):
    second = rebind(api, book, correct=[{"number": 1, "title": "Mine"}])
    stale = post_clues(api, book, as_csv(rows_of(api, book)), only_latest=True)
    assert second["id"] in refusal(stale, 409, "newer_edition")
    third = rebind(api, book)
    assert (third["edition"], third["previous"]) == (3, book["id"])
    assert [change["kind"] for change in third["changes"]] == ["branch"]


def test_a_book_with_a_puzzle_twice_is_not_ready(api):
    twins = [api.puzzle(kind="maze", width=5, seed=1, title=title)["id"] for title in "AB"]
    sections = [{"puzzles": twins}, {"count": 18, "puzzle": {"kind": "maze", "width": 5}}]
    book = book_of(api, api.post("/v1/jobs", json={"kind": "book", "sections": sections}))
    [rule] = [rule for rule in book["preflight"]["rules"] if not rule["met"]]
    assert (book["preflight"]["passed"], rule["measured"]) == (
        False,
        "puzzles 1 and 2 are the same",
    )
    assert book["model_written"]["clues"] == 0


def test_model_written_clues_are_declared(api, book):
    result = api.json(f"/v1/jobs/{book['origin']['job']}")["result"]
    assert result["model_written"] == book["model_written"]
    assert book["model_written"]["clues"] == 20
    assert "declare AI-generated text" in book["model_written"]["notice"]


def test_a_cover_picture_stays_until_it_is_dropped(api, book):
    def upload(size):
        file = io.BytesIO()
        Image.new("RGB", size, "red").save(file, "PNG")
        return api.post(f"/v1/books/{book['id']}/cover", content=file.getvalue())

    def is_red(edition):
        png = api.get(f"/v1/books/{edition['id']}/cover.png?part=front&size=100").content
        red, green, _ = Image.open(io.BytesIO(png)).convert("RGB").getpixel((30, 50))
        return red - green > 240

    assert "1238×1875" in refusal(upload((620, 940)), 422, "low_resolution")
    kept = rebind(api, book_of(api, upload((1238, 1875))))
    dropped = rebind(api, kept, drop_cover_picture=True)
    assert [is_red(each) for each in (book, kept, dropped)] == [False, True, False]
