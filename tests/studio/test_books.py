import io
import zipfile

from playwright.sync_api import expect

from gridwright.engine.words.builtin import builtin_for
from tests.studio.steps import MARKUP, PHONE, downloaded, overflows_sideways, press

MADE = ["Crosswords", "Fills of my grid", "Freeform crosswords", "Mazes", "Hamster harvests"]
MAZES = {"count": 2, "puzzle": {"kind": "maze", "width": 6, "height": 6}}


def section(page, number):
    return page.get_by_role("listitem", name=f"Section {number}", exact=True)


def compose_anew(page):
    page.goto("/#/books/new")
    for _ in range(2):
        press(page, "Remove: section 1")


def open_book(page, api):
    expect(page.get_by_alt_text("Page 1", exact=True)).to_be_visible()
    return api.json(f"/v1/books/{page.url.split('/')[-1]}")


def test_a_book_of_every_kind_is_composed_checked_and_downloaded(page, api):
    stored = api.puzzle(kind="maze", title=f"Stored {MARKUP}")
    compose_anew(page)
    page.get_by_label("Title", exact=True).fill(MARKUP)
    for number, kind in enumerate([*MADE, "Spider webs"], start=1):
        press(page, f"+ {kind}")
        section(page, number).get_by_label("Puzzles").fill("1")
    section(page, 1).get_by_label("Size").fill("5")
    press(page, "+ From my library")
    press(page, "Choose puzzles")
    page.get_by_label(stored["title"]).check()
    press(page, "Choose")
    press(page, "Move up: section 7")
    page.reload()
    expect(section(page, 6)).to_contain_text(stored["title"])
    press(page, "Make the book")
    book = open_book(page, api)
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    types = [api.json(f"/v1/puzzles/{each}")["type"] for each in book["puzzles"]]
    assert types == [*["crossword"] * 3, "maze", "forage", "maze", "web"]
    assert book["puzzles"][5] == stored["id"]
    expect(page.locator(".book-rules li")).to_have_count(len(book["preflight"]["rules"]))
    path = f"/v1/books/{book['id']}"
    assert downloaded(page, "Interior PDF")[1] == api.get(f"{path}.pdf").content
    assert downloaded(page, "Cover PDF")[1] == api.get(f"{path}/cover.pdf").content
    assert "manifest.json" in zipfile.ZipFile(io.BytesIO(downloaded(page, "Zip")[1])).namelist()


def test_a_past_book_is_paged_through_and_has_a_puzzle_replaced(page, api):
    old = api.run(kind="book", title="Thin", sections=[MAZES])["result"]["book"]
    page.goto("/#/books")
    page.get_by_role("link", name="Open Thin").click()
    first, second = open_book(page, api)["puzzles"]
    expect(page.get_by_text("1 rule not met")).to_be_visible()
    expect(page.get_by_text("Least pages")).to_be_visible()
    pages = page.get_by_role("region", name="Pages").get_by_role("img")
    press(page, "Next")
    expect(pages).to_have_count(2)
    page.set_viewport_size(PHONE)
    expect(pages).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(pages).to_have_attribute("alt", "Page 3")
    assert not overflows_sideways(page)
    turn_to(page, api, old, 2)
    press(page, "With a new one")
    expect(page.get_by_text("Puzzle 2 was replaced.")).to_be_visible()
    puzzles = api.json(f"/v1/books/{page.url.split('/')[-1]}")["puzzles"]
    assert (puzzles[0], puzzles[1] == second) == (first, False)


def turn_to(page, api, book, number):
    place = api.json(f"/v1/books/{book}/contents")["items"][number - 1]
    page.get_by_role("spinbutton", name="Page").fill(str(place["page"]))
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"Or replace puzzle {number}:")).to_be_visible()
    return place


def test_a_clue_is_corrected_beside_its_page_and_by_spreadsheet(page, api, refusals):
    minis = {"count": 3, "puzzle": {"kind": "crossword", "size": 5, "require_clues": True}}
    old = api.run(kind="book", title="Proofs", sections=[minis])["result"]["book"]
    page.goto(f"/#/books/{old}")
    expect(page.get_by_text("model-written text")).to_be_visible()
    turn_to(page, api, old, 3)
    for entry in ("1 Across", "1 Down"):
        page.get_by_label(entry).fill(MARKUP)
    page.reload()
    place = turn_to(page, api, old, 3)
    page.get_by_label("Puzzle's title").fill("Third")
    expect(page.get_by_text("3 corrections in 1 puzzle")).to_be_visible()
    press(page, "Bind the corrections")
    expect(page.get_by_text("Puzzle 3, 1 across:")).to_contain_text(MARKUP)
    expect(page.get_by_alt_text(f"Page {place['page']}")).to_be_visible()
    expect(page.get_by_text("Repeated clue")).to_be_visible()
    sheet = downloaded(page, "Download the spreadsheet")[1]

    def upload(content):
        file = {"name": "clues.csv", "mimeType": "text/csv", "buffer": content}
        page.get_by_label("Corrected spreadsheet").set_input_files(file)

    refusals.append(422)
    upload(sheet + b"9,1,across,X,Y")
    expect(page.get_by_role("alert")).to_contain_text("the book has puzzles 1 to 3")
    upload(
        sheet.rstrip().rpartition(b"\n")[0]
        + b"\n"
        + b",".join(sheet.splitlines()[-1].split(b",")[:4])
        + b",Last"
    )
    expect(page.get_by_text("is now “Last”")).to_be_visible()
    page.get_by_role("link", name="Edition 1").click()
    expect(page.get_by_text("This is an earlier edition")).to_be_visible()
    page.goto("/#/books")
    expect(page.get_by_role("link", name="Open Proofs")).to_have_count(1)


def test_corrections_outlive_an_edition_that_was_bound_elsewhere(page, api, refusals):
    minis = {"count": 2, "puzzle": {"kind": "crossword", "size": 5, "require_clues": True}}
    old = api.run(kind="book", sections=[minis])["result"]["book"]
    page.goto(f"/#/books/{old}")
    turn_to(page, api, old, 1)
    for number in (1, 2):
        page.get_by_label("Puzzle in view").select_option(str(number))
        expect(page.get_by_text(f"Or replace puzzle {number}:")).to_be_visible()
        page.get_by_label("1 Across").fill(f"Typed in {number}")
    api.post(f"/v1/books/{old}/rebind?wait=60", json={"replace": [{"number": 2}]})
    refusals.append(409)
    press(page, "Bind the corrections")
    page.get_by_role("link", name="Open the latest edition").click()
    expect(page.get_by_text("1 correction in 1 puzzle")).to_be_visible()
    press(page, "Bind the corrections")
    expect(page.get_by_text("is now “Typed in 1”")).to_be_visible()
    expect(page.get_by_role("button", name="Bind the corrections")).to_be_hidden()


def test_a_volume_gets_its_isbn_and_is_followed_by_the_next(page, api, refusals):
    page.goto("/#/books/new?draft=new")
    press(page, "Remove: section 1")
    section(page, 1).get_by_label("Puzzles").fill("1")
    for label, text in {"Title": "Twists", "Series": "Twists and turns", "Volume": "1"}.items():
        page.get_by_label(label, exact=True).fill(text)
    press(page, "Make the book")
    first = open_book(page, api)
    press(page, "Edit the details")
    page.get_by_label("ISBN").fill("9780000000001")
    refusals.append(422)
    press(page, "Bind the next edition")
    expect(page.get_by_role("dialog")).to_contain_text("check digit")
    page.get_by_label("ISBN").fill("9780000000002")
    press(page, "Bind the next edition")
    expect(page.get_by_text("is now “9780000000002”")).to_be_visible()
    assert downloaded(page, "Cover PDF")[0] == "Twists-volume-1-edition-2-cover.pdf"
    press(page, "Make the next volume")
    press(page, "Make the book")
    expect(page.get_by_text("Volume 2 ·")).to_be_visible()
    second = open_book(page, api)
    before, request = first["origin"]["request"], second["origin"]["request"]
    assert (second["edition"], request["isbn"], request["series"]) == (1, None, "Twists-and-turns")
    assert request["sections"] == before["sections"]
    assert request["seed"] != before["seed"]
    page.goto("/#/books")
    expect(page.get_by_role("link", name="Open Twists, volume 1")).to_be_visible()


def test_a_book_under_way_is_found_after_a_reload_and_cancelled(page, api):
    page.goto("/#/books/new")
    section(page, 1).get_by_label("Puzzles").fill("500")
    press(page, "Make the book")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Carry on")).to_be_visible()
    assert api.json("/v1/jobs", kind="book")["items"][0]["state"] == "cancelled"


def test_a_refusal_names_the_section_as_the_page_numbers_it(page, refusals):
    page.goto("/#/books/new")
    section(page, 2).get_by_label("Cells").select_option("hex")
    section(page, 2).get_by_label("Algorithm").select_option("eller")
    refusals.append(422)
    press(page, "Make the book")
    expect(page.get_by_role("alert")).to_contain_text("Section 2")


def test_a_double_click_makes_one_book_and_the_shelf_shows_it_unasked(page, context, api):
    shelf = context.new_page()
    shelf.goto("/#/books")
    page.goto("/#/books/new")
    press(page, "Remove: section 1")
    section(page, 1).get_by_label("Puzzles").fill("1")
    page.get_by_label("Title", exact=True).fill("Only once")
    before = len(api.json("/v1/jobs", kind="book")["items"])
    page.get_by_role("button", name="Make the book").dblclick()
    open_book(page, api)
    assert len(api.json("/v1/jobs", kind="book")["items"]) == before + 1
    expect(shelf.get_by_role("link", name="Open Only once")).to_be_visible()


def test_a_book_tells_of_a_repeated_theme_and_of_its_puzzles_warnings(page, api):
    banned = [entry.answer for entry in builtin_for("en").topic_entries("space")]
    puzzle = {"kind": "crossword", "size": 7, "effort": "first", "theme": ["garden"]}
    puzzle |= {"topic": "space", "exclude": banned}
    job = api.run(kind="book", seed=1, sections=[{"count": 2, "puzzle": puzzle}])
    page.goto(f"/#/books/{job['result']['book']}")
    expect(page.get_by_text("goes into every puzzle of its section")).to_be_visible()
    expect(page.get_by_text("Puzzle 2: The topic has only 0")).to_be_visible()
