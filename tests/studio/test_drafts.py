"""The second grid, the second tab, and the network gone in the middle."""

import json

from playwright.sync_api import expect

from tests.client import wait_until
from tests.studio.grids import cells, clue, construct, filled, keys, panel, rows_shown, visit
from tests.studio.steps import press, saved

CORNER = ["...", "##.", "##."]


def first_row(api, draft):
    return "".join(api.json(f"/v1/drafts/{draft}")["content"]["puzzle"]["cells"][:15])


def new_grid(page):
    press(page, "New")
    panel(page, "Empty grid")
    press(page, "Create")
    expect(cells(page)).to_have_count(225)


def test_a_draft_comes_back_whole_and_a_new_grid_inherits_none_of_it(page, api):
    api.create_list("whole", b"CAT;90\nTEN;90\nBUS;40\nSEA;40\n")
    construct(page, api, CORNER, wordlists=["whole"], author="Someone else", title="Whole")
    page.get_by_label("Ban BUS").click(force=True)
    press(page, "Fill grid")
    filled(page)
    clue(page, "1 Across").fill("Mine")
    cells(page).first.click()
    keys(page, "Delete")
    expect(clue(page, "1 Across")).to_have_value("Mine")
    new_grid(page)
    expect(page.get_by_label("Author")).to_have_value("")
    expect(page.get_by_label("Banned words")).to_have_value("")
    press(page, "Open")
    page.get_by_role("link", name="Whole").click()
    expect(cells(page)).to_have_count(9)
    assert rows_shown(page) == [".at", "##e", "##n"]
    page.keyboard.type("c")
    expect(clue(page, "1 Across")).to_have_value("Mine")
    expect(page.get_by_label("Banned words")).to_have_value("BUS")


def test_two_tabs_hold_two_drafts_and_a_closed_one_is_carried_on_with(context, api):
    one, other = context.new_page(), context.new_page()
    for page, word in ((one, "first"), (other, "second")):
        visit(page, "construct")
        page.keyboard.type(word)
        saved(page)
    one.reload()
    assert [first_row(api, saved(page)) for page in (one, other)] == ["FIRST", "SECOND"]
    assert rows_shown(one)[0].startswith("FIRST.")
    one.goto("about:blank")
    visit(later := context.new_page(), "construct")
    assert rows_shown(later)[0].startswith("FIRST.")


def test_two_tabs_on_one_draft_follow_each_other_and_a_clash_keeps_both(context, api):
    one, other = context.new_page(), context.new_page()
    visit(one, "construct")
    one.keyboard.type("a")
    draft = saved(one)
    visit(other, f"construct?draft={draft}")
    one.keyboard.type("b")
    expect(cells(other).nth(1)).to_contain_text("B")
    expect(other.get_by_role("button", name="Undo")).to_be_disabled()

    # As from another device, of which no tab hears.
    content = api.json(f"/v1/drafts/{draft}")["content"]
    content["puzzle"]["cells"][2] = "X"
    api.put(f"/v1/drafts/{draft}", json={"content": content})
    one.keyboard.type("c")
    expect(one.get_by_text("Nothing was overwritten")).to_be_visible()
    one.keyboard.type("d")
    assert (first_row(api, saved(one)), first_row(api, draft)) == ("ABCD", "ABX")


def test_work_done_while_the_service_is_away_is_sent_later_and_once(context, api):
    page = context.new_page()
    visit(page, "construct")
    before = len(api.json("/v1/drafts")["items"])
    # The service stores it, but its reply is lost.
    page.route("**/v1/drafts", lambda route: (route.fetch(), route.abort()), times=1)
    page.keyboard.type("on")
    expect(page.get_by_text("Kept in this browser")).to_be_visible()
    context.set_offline(True)
    page.keyboard.type("line.")
    expect(page.get_by_role("button", name="Not checked")).to_be_visible()
    expect(page.locator(".construct-counts")).to_contain_text("Words32Blocks2")
    press(page, "Undo")
    expect(page.locator(".construct-counts")).to_contain_text("Words30Blocks0")
    press(page, "Fill grid")
    alert = page.get_by_role("region", name="Fill").get_by_role("alert")
    expect(alert).to_contain_text("cannot be reached")
    context.set_offline(False)
    expect(alert).to_have_count(0)
    cells(page).first.click()
    keys(page, *["ArrowRight"] * 6)
    draft = saved(page)
    assert first_row(api, draft) == "ONLINE"
    context.set_offline(True)
    page.keyboard.type("too")
    expect(page.get_by_text("Kept in this browser")).to_be_visible()
    page.close()
    context.set_offline(False)
    context.new_page().goto("/")
    wait_until(lambda: first_row(api, draft) == "ONLINETOO", 60)
    assert len(api.json("/v1/drafts")["items"]) == before + 1


def test_saving_keeps_the_id_and_the_saved_copy_outlasts_a_damaged_draft(page, api):
    id = construct(page, api, ["CAT", "##E", "##N"])
    count = len(api.json("/v1/puzzles", limit=1000)["items"])
    page.keyboard.type("b")
    page.get_by_role("button", name="Save", exact=True).dblclick()
    expect(page.get_by_text("Saved in the library.")).to_be_visible()
    saved(page)
    keys(page, "Shift+Tab")
    cells(page).first.click()
    keys(page, "Shift+ArrowRight", "Shift+ArrowRight", "Delete")
    damaged = saved(page)
    visit(page, f"construct/{id}")
    expect(page.get_by_text("You also have a draft of it")).to_be_visible()
    assert rows_shown(page)[0] == "BAT"
    page.get_by_role("link", name="Open that draft").click()
    assert saved(page) == damaged
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("this grid has empty cells")
    press(page, "Cancel")
    press(page, "Versions")
    page.get_by_role("dialog").get_by_role("radio").first.check()
    press(page, "Go back to it")
    expect(cells(page).first).to_contain_text("B")
    assert api.json(f"/v1/puzzles/{id}")["solution"][0] == list("BAT")
    assert len(api.json("/v1/puzzles", limit=1000)["items"]) == count


def test_a_puzzle_changed_elsewhere_is_not_replaced_unasked(page, api):
    id = construct(page, api, ["CAT"], title="Contested")
    api.patch(f"/v1/puzzles/{id}", json={"author": "Elsewhere"})
    page.keyboard.type("b")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("has been changed since")
    press(page.get_by_role("dialog"), "Save")
    expect(page.get_by_text("Saved in the library.")).to_be_visible()
    both = api.json("/v1/puzzles", q="Contested")["items"]
    assert [each["author"] for each in both] == [None, "Elsewhere"]


def test_the_browsers_drafts_of_the_first_release_are_carried_over(page, api):
    def puzzle(letters):
        clues = {"CAT": "Pet", "CAT 2": "Second", "TAT": "Listed", "DOG": "Set aside"}
        sizes = {"width": 11, "height": 1, "suggested": [8, 9, 10], "circles": [0]}
        own = {"cells": list(letters), "clues": clues, "fillersClues": {"TAT": "Listed"}}
        return sizes | own | {"enumerations": {}, "title": "Carried"}

    old = {
        "construct": {
            "puzzle": puzzle("CAT#CAT#TAT"),
            "past": [{"puzzle": puzzle("DOG#CAT#TAT"), "place": {}}],
            "place": {"cell": 0, "direction": "across"},
            "settings": {"banned": ["RAT"]},
            "pending": None,
            "stored": None,
        },
        "words": {
            "text": "owl: Hoots",
            "spelling": {"language": "de"},
            "reading": {},
            "layout": {},
        },
        "book": {
            "design": {"title": "Old"},
            "sections": [{"kind": "freeform", "count": 3, "side": 9}],
        },
    }
    page.goto("/docs")
    for name, content in old.items():
        page.evaluate(
            "([k, v]) => localStorage.setItem(k, v)", [f"gridwright.{name}", json.dumps(content)]
        )
    visit(page, "construct")
    assert rows_shown(page) == ["CAT#CAT#tat"]
    expect(clue(page, "2 Across")).to_have_value("Second")
    expect(page.get_by_label("Banned words")).to_have_value("RAT")
    press(page, "Undo")
    expect(clue(page, "1 Across")).to_have_value("Set aside")
    page.goto("/#/words")
    expect(page.get_by_label("Words and clues")).to_have_value("owl: Hoots")
    page.goto("/#/books/new")
    expect(page.get_by_label("Size")).to_have_value("9")
    page.reload()
    page.goto("/#/library?show=drafts")
    expect(page.get_by_role("link", name="Carried")).to_have_count(1)


def test_a_worksheets_draft_has_an_address_versions_and_a_successor(page):
    page.goto("/#/words")
    box = page.get_by_label("Words and clues")
    for text in ("owl: Hoots", "bat: Flits"):
        box.fill(text)
        draft = saved(page)
    page.get_by_role("link", name="New").click()
    expect(box).to_have_value("")
    page.go_back()
    assert saved(page) == draft
    press(page, "Versions")
    page.get_by_label("owl: Hoots").check()
    press(page, "Go back to it")
    expect(box).to_have_value("owl: Hoots")


def test_a_draft_that_is_deleted_elsewhere_keeps_what_is_typed_afterwards(context, api):
    visit(page := context.new_page(), "construct")
    page.keyboard.type("a")
    api.delete(f"/v1/drafts/{saved(page)}")
    page.keyboard.type("b")
    assert first_row(api, saved(page)) == "AB"


def test_a_reload_while_the_service_is_away_finds_the_unsent_work(context, api):
    visit(page := context.new_page(), "construct")
    page.keyboard.type("a")
    draft = saved(page)
    page.route("**/v1/drafts/*", lambda route: route.abort())
    page.keyboard.type("b")
    page.reload()
    expect(page.get_by_text("Kept in this browser")).to_be_visible()
    page.keyboard.type("c")
    page.unroute("**/v1/drafts/*")
    assert (saved(page), first_row(api, draft)) == (draft, "ABC")
