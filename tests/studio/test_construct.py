import json

import puz
from playwright.sync_api import expect

from tests.client import wait_until
from tests.studio.grids import (
    candidates,
    cells,
    construct,
    filled,
    grid_field,
    keys,
    panel,
    rows_shown,
    stored,
    visit,
)
from tests.studio.steps import MARKUP, PHONE, downloaded, overflows_sideways, press

MINI = ["#....", ".....", ".....", ".....", "....#"]


def test_the_keys_edit_the_grid_and_a_reload_keeps_it_with_its_history(page):
    visit(page, "construct")
    press(page, "New")
    panel(page, "Empty grid")
    page.get_by_label("Width").fill("5")
    page.get_by_label("Height").fill("4")
    press(page, "Create")
    expect(cells(page)).to_have_count(20)
    expect(grid_field(page)).to_be_focused()
    keys(page, ".", "ArrowRight", *"catx", "Backspace", "ArrowLeft", "Space", "ArrowDown", ",")
    page.keyboard.type("o")
    keys(page, "Tab", "Insert")
    page.get_by_label("Letters", exact=True).fill("heart")
    keys(page, "Enter")
    expect(cells(page, ".several")).to_have_count(1)
    edited = ["#CAT{HEART}", "...O.", ".....", "....#"]
    assert rows_shown(page) == edited
    expect(cells(page, ".circled")).to_have_text("O")

    page.reload()
    expect(grid_field(page)).to_be_focused()
    assert rows_shown(page) == edited
    keys(page, "Control+z", "Control+z")
    assert rows_shown(page)[:2] == ["#CAT.", "....."]
    keys(page, "Control+Shift+z")
    assert rows_shown(page)[1] == "...O."

    page.get_by_label("Symmetry").select_option("Left to right")
    cells(page).nth(11).click()
    keys(page, ".")
    assert rows_shown(page)[2] == ".#.#."
    expect(cells(page, ".broken").first).to_be_visible()
    page.locator(".construct-counts button").click()
    expect(page.get_by_role("button", name="The pattern has no symmetry")).to_be_visible()


def test_the_keyboard_can_leave_the_grid_both_ways(page, api):
    construct(page, api, ["..", ".."])
    keys(page, "Tab", "Tab", "Tab")
    expect(grid_field(page)).to_be_focused()
    keys(page, "Tab")
    expect(grid_field(page)).not_to_be_focused()
    cells(page).first.click()
    keys(page, "Escape", "Tab")
    expect(grid_field(page)).not_to_be_focused()
    assert page.evaluate("document.activeElement.closest('.xw')") is None


def test_candidates_can_be_taken_and_banned_and_tight_spots_show(page, api):
    api.create_list("handful", b"CAT;40\nCAR;60\nCAB;90\nTEN\nRUN\nBUN\n")
    construct(page, api, ["CA.", "##.", "##N"], wordlists=["handful"])
    assert candidates(page) == ["CAB", "CAR", "CAT"]
    expect(cells(page, ".tight-3")).to_have_count(2)
    keys(page, "Enter", "Delete")
    assert candidates(page) == ["CAR", "CAT"]
    keys(page, "ArrowDown", "Enter")
    expect(cells(page, ".ghost")).to_have_text("E")
    assert rows_shown(page) == ["CAT", "##.", "##N"]
    expect(grid_field(page)).to_be_focused()
    panel(page, "Settings")
    expect(page.get_by_label("Banned words")).to_have_value("CAB")
    page.get_by_label("Least score").fill("55")
    expect(cells(page, ".dead")).to_have_count(3)


def test_a_fill_is_kept_apart_from_typed_letters_clued_and_exported(page, api):
    construct(page, api, MINI)
    before = api.json("/v1/puzzles")["items"]
    page.keyboard.type("st")
    keys(page, "Control+Enter")
    rows = filled(page)
    assert rows[0][:3] == "#ST"
    assert "".join(rows)[3:-1].islower()
    assert api.json("/v1/puzzles")["items"] == before
    press(page, "Clear")
    assert rows_shown(page) == ["#ST..", *MINI[1:]]
    press(page, "Undo")

    page.get_by_label("Title").fill(MARKUP)
    page.get_by_label("Clue for 1 Across").fill("My own clue")
    press(page, "Export")
    panel(page, "Replace the puzzle in the library")
    press(page.get_by_role("dialog"), "Save")
    written = puz.load(downloaded(page, ".puz")[1])
    assert written.solution == "".join(rows).upper().replace("#", ".")
    assert (written.title, written.clues[0], all(written.clues)) == (MARKUP, "My own clue", True)
    assert downloaded(page, "Puzzle PDF")[1].startswith(b"%PDF")
    press(page, "Close")
    page.get_by_label("Author").fill("Me")
    keys(page, "Control+s")
    expect(page.get_by_text("Saved in the library.")).to_be_visible()
    newest, *older = api.json("/v1/puzzles")["items"]
    assert (newest["id"], newest["author"], older) == (before[0]["id"], "Me", before[1:])


def test_a_dead_end_offers_the_words_that_match_its_own_letters(page, api):
    api.create_list("clashing", b"CAT\nBUN\n")
    construct(page, api, ["..N", "#.#", "#.#"], wordlists=["clashing"])
    page.locator(".construct-entries .answer").last.click()
    expect(page.get_by_text("These match, but leave no word")).to_be_visible()
    assert sorted(candidates(page)) == ["BUN", "CAT"]


def test_a_candidate_displaces_the_fillers_letters_and_a_refill_follows(page, api):
    api.create_list("two-ways", b"CAT;90\nTEN;90\nBUS;40\nSEA;40\n")
    construct(page, api, ["...", "##.", "##."], wordlists=["two-ways"])
    press(page, "Fill grid")
    assert filled(page) == ["cat", "##e", "##n"]
    page.locator(".construct-words .word", has_text="BUS").click()
    assert rows_shown(page) == ["BUS", "##.", "##."]
    press(page, "Undo")
    page.keyboard.type("b")
    keys(page, "Delete", "Control+Enter")
    expect(page.get_by_role("region", name="Fill")).to_contain_text("1 word changed")
    assert rows_shown(page) == ["Bus", "##e", "##a"]


def test_only_the_selection_is_filled(page, api):
    construct(page, api, ["...#QQ.", "...####", "...####"])
    keys(page, *["Shift+ArrowRight"] * 2, *["Shift+ArrowDown"] * 2)
    press(page, "Fill selection")
    rows = filled(page)
    assert all(row[:3].isalpha() for row in rows)
    assert rows[0][3:] == "#QQ."


def test_an_unfillable_slot_is_marked_and_mended_by_adding_a_word(page, api):
    construct(page, api, ["QZX.", "####", "...."])
    press(page, "Fill grid")
    expect(page.get_by_role("alert")).to_contain_text("No word fits 1 across (QZX?)")
    expect(cells(page, ".stuck")).to_have_count(4)
    press(page, "Add words and try again")
    page.get_by_label("Words", exact=True).fill("qzxy; Nonsense")
    page.get_by_label("Add to the list").select_option("my-words")
    press(page, "Add and fill")
    assert filled(page)[0] == "QZXy"
    expect(page.get_by_label("Clue for 1 Across")).to_have_value("Nonsense")


def test_a_running_fill_outlives_a_reload_and_can_be_cancelled(page, api):
    construct(page, api, ["........"] * 8)
    press(page, "Fill grid")
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.reload()
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Fill grid")).to_be_enabled()
    assert api.json("/v1/jobs", limit=1)["items"][0]["state"] == "cancelled"
    assert rows_shown(page) == ["........"] * 8


def test_cancelling_keeps_the_best_fill_so_far(page, api):
    solution = api.puzzle(kind="crossword", size=21, effort="first", seed=1)["solution"]
    construct(page, api, ["".join(c if c == "#" else "." for c in row) for row in solution])
    page.get_by_label("Effort").select_option("best")
    press(page, "Fill grid")
    expect(page.get_by_text("better words")).to_be_visible()
    press(page, "Cancel")
    expect(page.get_by_role("region", name="Fill")).to_contain_text("best fill so far")
    assert "." not in "".join(rows_shown(page))


def test_a_fill_that_ended_while_the_page_was_away_arrives(page, api):
    construct(page, api, MINI)
    page.route("**/v1/jobs/*", lambda route: None)
    press(page, "Fill grid")
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.goto("about:blank")
    page.unroute("**/v1/jobs/*")
    wait_until(lambda: api.json("/v1/jobs", limit=1)["items"][0]["state"] == "succeeded")
    visit(page, "construct")
    assert "." not in "".join(filled(page))


def test_a_generated_pattern_holds_the_theme_and_the_grid_before_is_kept(page, api):
    visit(page, "construct")
    page.keyboard.type("keepme")
    press(page, "New")
    page.get_by_label("Width").fill("9")
    page.get_by_label("Height").fill("9")
    page.get_by_label("Word count").fill("30")
    page.get_by_label("Theme words").fill("sea star; Five-armed")
    press(page, "Create")
    expect(cells(page, ".block").first).to_be_visible()
    assert "".join(filter(str.isalpha, "".join(rows_shown(page)))) == "SEASTAR"
    expect(page.locator(".construct-counts")).to_contain_text("Words30")
    expect(page.get_by_role("button", name="Rules met")).to_be_visible()
    page.go_back()
    expect(cells(page)).to_have_count(225)
    assert rows_shown(page)[0].startswith("KEEPME")


def test_a_file_opens_and_a_bad_one_says_why(page, api, refusals):
    clues = [{"number": 1, "direction": "across", "clue": MARKUP}]
    id = stored(api, ["C{AT}S", "O#.", "W#."], clues=clues, circles=[[0, 0]])
    ipuz = api.get(f"/v1/puzzles/{id}.ipuz").content
    visit(page, "construct")
    press(page, "Open")
    refusals.append(422)
    for content in (b"not a puzzle", ipuz):
        file = {"name": "a.ipuz", "mimeType": "text/plain", "buffer": content}
        page.get_by_label("From a file").set_input_files(file)
        press(page.get_by_role("dialog"), "Open")
        expect(
            page.get_by_role("alert") if content != ipuz else cells(page, ".several")
        ).to_be_visible()
    assert rows_shown(page) == ["C{AT}S", "O#.", "W#."]
    expect(page.get_by_label("Clue for 1 Across")).to_have_value(MARKUP)
    expect(cells(page, ".circled")).to_have_count(1)


def test_letters_follow_the_lists_alphabet(page, api):
    api.create_list("şişler", "şiş\nılık\n".encode(), language="tr")
    api.create_list("umlaute", language="de")
    construct(page, api, ["...#W..."])
    panel(page, "Settings")
    page.get_by_label("şişler").check()
    expect(page.get_by_label("starter en")).not_to_be_checked()
    expect(page.get_by_text("No word of şişler can cross W.")).to_be_visible()
    assert candidates(page) == ["ŞİŞ"]
    cells(page).first.click()
    press(page, "Ş")
    page.keyboard.type("iw")
    expect(page.get_by_text("w is not in the alphabet")).to_be_visible()
    page.keyboard.type("ş")
    keys(page, "Tab")
    keys(page, "Home")
    page.keyboard.type("ılık")
    press(page, "Save")
    press(page, "Export")
    solution = json.loads(downloaded(page, ".json")[1])["solution"]
    assert solution == [list("ŞİŞ#ILIK")]

    construct(page, api, ["......"], wordlists=["umlaute"])
    expect(cells(page)).to_have_count(6)
    expect(page.locator(".construct-counts button")).to_be_visible()
    page.keyboard.type("süß")
    assert rows_shown(page) == ["SUESS."]


def test_a_phones_keyboard_types_without_key_events(page, api):
    page.set_viewport_size(PHONE)
    construct(page, api, MINI)
    cells(page).nth(5).click()
    keyboard = page.context.new_cdp_session(page)
    for text in ("c", "ca", "cax", "ca", "cat"):
        ends = {"selectionStart": len(text), "selectionEnd": len(text)}
        keyboard.send("Input.imeSetComposition", {"text": text, **ends})
    keyboard.send("Input.insertText", {"text": "cat"})
    page.keyboard.insert_text("s")
    press(page, "Block")
    assert rows_shown(page)[1] == "CATS#"
    expect(grid_field(page)).to_be_focused()
    assert not overflows_sideways(page)
