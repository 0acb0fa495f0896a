from playwright.sync_api import expect

from tests.studio.steps import MARKUP, downloaded, press

TABLE = f"Wort;Hinweis\r\nKäse;{MARKUP}\r\nBrot;Vom Bäcker\r\n{MARKUP};Kaputt\r\n".encode("cp1252")


def choose_file(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Drop a file").set_input_files(file)


def answers(api, name):
    return [word["answer"] for word in api.json(f"/v1/wordlists/{name}/words")["items"]]


def test_a_file_is_shown_as_read_and_stored_only_when_asked(page, api):
    def stored():
        return api.json("/v1/wordlists"), api.json("/v1/jobs", kind="import")

    before = stored()
    page.goto("/#/lists")
    choose_file(page, "discarded.csv", TABLE)
    expect(page.get_by_role("cell", name="KASE")).to_be_visible()
    press(page, "Discard")
    choose_file(page, "Meine Küche.csv", TABLE)
    page.get_by_label("Language").select_option("German")
    expect(page.get_by_role("row", name="KAESE")).to_contain_text(MARKUP)
    expect(page.get_by_label("Rejected lines")).to_contain_text(f"Line 4: {MARKUP}")
    expect(page.get_by_text("Read as csv")).to_contain_text("cp1252")
    assert stored() == before
    press(page, "Import")
    expect(page.get_by_role("heading", level=1)).to_have_text("Meine-Küche")
    expect(page.get_by_role("list", name="Words")).to_contain_text(MARKUP)
    assert answers(api, "Meine-Küche") == ["KAESE", "BROT"]


def test_a_dropped_file_has_its_guess_corrected_and_replaces_a_list(page, api):
    api.create_list("dropped", b"OLD;50\n")
    page.goto("/#/lists/dropped")
    dropped = page.evaluate_handle("""() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(["feline,cat\\ncanine,dog\\n"], "pets.csv"));
        return transfer;
    }""")
    page.get_by_text("Drop a file").dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.get_by_role("cell", name="FELINE", exact=True)).to_be_visible()
    page.get_by_text("Correct how it is read").click()
    page.get_by_label("Columns").fill("clue,word")
    page.get_by_label("Its words", exact=True).select_option("replace")
    expect(page.get_by_text("To be removed")).to_be_visible()
    assert answers(api, "dropped") == ["OLD"]
    press(page, "Replace the list")
    expect(page.get_by_role("dialog")).to_contain_text("1 word that the file lacks")
    press(page, "Remove and replace")
    expect(page.get_by_role("heading", name="2 words")).to_be_visible()
    assert answers(api, "dropped") == ["CAT", "DOG"]


def test_a_taken_name_is_refused_and_its_list_is_untouched(page, api, refusals):
    api.create_list("taken", b"OLD;50\n")
    page.goto("/#/lists")
    choose_file(page, "taken.txt", b"cat\ndog\n")
    refusals.append(409)
    press(page, "Import")
    expect(page.get_by_role("alert")).to_contain_text("taken")
    assert answers(api, "taken") == ["OLD"]


def test_words_are_searched_edited_added_deleted_and_exported(page, api):
    api.create_list("edited", b"CAT;50;Pet\nCOT;40\nDOG;60\n")
    page.goto("/#/lists/edited")
    rows, dialog = page.get_by_role("list", name="Words").locator("li"), page.get_by_role("dialog")
    page.get_by_label("Pattern").fill("c?t")
    expect(rows.locator("b")).to_have_text(["CAT", "COT"])
    press(page, "Edit COT")
    dialog.get_by_label("Clues").fill(f"{MARKUP}\nSmall bed")
    dialog.get_by_label("Score").fill("0")
    press(dialog, "Save")
    expect(rows.last).to_contain_text(MARKUP)
    expect(page.get_by_role("button", name="Edit COT")).to_be_focused()
    for word, clue in (("cut", "Snip"), ("cat", "Mouser")):
        press(page, "Add a word")
        dialog.get_by_label("Word or phrase").fill(word)
        dialog.get_by_label("Clues").fill(clue)
        press(dialog, "Save")
        expect(rows.filter(has_text=clue)).to_be_visible()
    assert api.json("/v1/wordlists/edited/words/cat")["clues"] == ["Pet", "Mouser"]
    press(page, "Delete CAT")
    press(dialog, "Delete")
    expect(rows.locator("b")).to_have_text(["COT", "CUT"])
    assert downloaded(page, ".dict") == ("edited.dict", b"COT;0\nDOG;60\nCUT;50\n")
    press(page, "Delete")
    press(dialog, "Delete")
    expect(page.get_by_role("heading", level=1)).to_have_text("Word lists")
    assert api.get("/v1/wordlists/edited").status_code == 404


def test_the_built_in_list_is_paged_and_cannot_be_edited(page):
    page.goto("/#/lists/starter")
    press(page, "Show more")
    expect(page.get_by_role("list", name="Words").locator("li")).to_have_count(100)
    expect(page.get_by_role("button", name="Edit")).to_have_count(0)


def test_an_edit_neither_restores_an_old_score_nor_revives_a_word(page, api):
    api.create_list("shared", b"CAT;50;Pet\nDOG;50\n")
    page.goto("/#/lists/shared")
    dialog = page.get_by_role("dialog")
    press(page, "Edit CAT")
    dialog.get_by_label("Clues").fill("Mouser")
    api.put("/v1/wordlists/shared/words/cat", json={"score": 80})
    press(dialog, "Save")
    press(page, "Edit DOG")
    dialog.get_by_label("Clues").fill("Barker")
    api.delete("/v1/wordlists/shared/words/dog")
    press(dialog, "Save")
    expect(dialog).to_contain_text("DOG has been deleted")
    words = api.json("/v1/wordlists/shared/words")["items"]
    assert [(each["score"], each["clues"]) for each in words] == [(80, ["Mouser"])]


def test_one_click_makes_a_worksheet_of_a_list_and_a_reload_no_second(page, api):
    api.create_list("week-3", b"comet;50;Has a tail\nmoon;50;Orbits us\nmars;0;Banned\n")
    page.goto("/#/lists/week-3")
    press(page, "Make a worksheet")
    expect(page.get_by_alt_text("The crossword")).to_be_visible()
    page.reload()
    assert downloaded(page, "Worksheet PDF")[0] == "week-3.pdf"
    (puzzle,) = api.json("/v1/puzzles", q="week-3")["items"]
    entries = api.json(f"/v1/puzzles/{puzzle['id']}")["entries"]
    assert {entry["answer"] for entry in entries} == {"COMET", "MOON"}


def test_own_lists_come_first_and_then_starter(page, api):
    api.create_list("zoo", b"YAK;50\n")
    page.goto("/#/lists")
    links = page.get_by_role("list", name="Your lists").get_by_role("link")
    expect(links).to_contain_text(["zoo", "starter", "starter-de", "starter-id", "starter-tr"])
