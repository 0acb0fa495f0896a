"""Construct's verified candidates and extra blocks."""

from itertools import product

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
)
from tests.studio.steps import press

# CAT and CAR are needed on the right. BUS scores less than BAT, but leads to the better fill.
WORDS = b"CAT;95\nCAR;90\nBAT;70\nBUS;60\nTEN;10\nSEA;80\nRUN;10\n"
GRID = ["...#CA.", "##.####", "##.#CA."]


def word(page, answer):
    return page.locator(f".construct-words li[data-answer={answer}]")


def ghosts(page):
    return "".join(cells(page, ".ghost").locator("span").all_inner_texts())


def held_verifications(page):
    """The requests to verify wait in this list until the test sends them on."""
    held = []

    def hold(route):
        held.append(route) if route.request.post_data_json.get("verify") else route.continue_()

    page.route("**/v1/grids/candidates", hold)
    return held


def next_held(page, held):
    wait_until(lambda: page.wait_for_timeout(20) or held)
    return held.pop(0)


def shown(page):
    return page.locator(".construct-words .word > :first-child").all_inner_texts()


def test_candidates_are_ranked_by_their_fill_which_is_shown_and_can_be_taken(page, api):
    api.create_list("ranked", WORDS)
    construct(page, api, GRID, wordlists=["ranked"])
    assert candidates(page) == ["BUS", "BAT", "CAT", "CAR"]
    expect(page.locator(".construct-tally")).to_have_text("2 fill, 2 dead ends")
    expect(word(page, "CAT").locator("span").first).to_have_css(
        "text-decoration-line", "line-through"
    )
    expect(word(page, "BUS")).to_contain_text("81.3")
    word(page, "BAT").hover()
    expect(cells(page, ".ghost")).to_have_count(7)
    assert set(ghosts(page)) == set("BATENR")
    page.mouse.move(0, 0)
    keys(page, "Enter")
    wait_until(lambda: ghosts(page).startswith("BUS"))
    assert rows_shown(page) == GRID
    keys(page, "Shift+Enter")
    expect(grid_field(page)).to_be_focused()
    assert [row[:3] for row in rows_shown(page)] == ["BUS", "##e", "##a"]
    assert {row[4:] for row in rows_shown(page)} == {"CAt", "CAr", "###"}

    # In the full grid, another word's fill shows over the filler's letters, and replaces them.
    assert candidates(page)[0] == "BAT"
    press(page, "Take BAT with its fill")
    assert [row[:3] for row in rows_shown(page)] == ["BAT", "##e", "##n"]
    keys(page, "Control+z", "Control+z")
    assert rows_shown(page) == GRID
    panel(page, "Settings")
    page.get_by_label("Try each candidate").uncheck()
    page.mouse.move(0, 0)
    assert candidates(page) == ["CAT", "CAR", "BAT", "BUS"]


def test_late_verdicts_are_dropped_and_never_move_a_word_from_under_the_keys(page, api):
    api.create_list("late", WORDS + b"BAR;65\n")
    held = held_verifications(page)
    construct(page, api, GRID, wordlists=["late"])
    stale = next_held(page, held)
    page.keyboard.type("b")
    wait_until(lambda: shown(page) == ["BAT", "BAR", "BUS"])
    assert not held
    stale.continue_()
    fresh = next_held(page, held)
    assert fresh.request.post_data_json["grid"][0] == "B..#CA."
    expect(page.locator(".construct-words .verdict")).to_have_text(["", "", ""])
    keys(page, "Enter", "ArrowDown")
    fresh.continue_()
    assert candidates(page) == ["BAT", "BAR", "BUS"]
    expect(word(page, "BAR").locator(".word")).to_be_focused()
    keys(page, "Escape")
    wait_until(lambda: shown(page) == ["BUS", "BAT", "BAR"])
    page.unroute("**/v1/grids/candidates")
    keys(page, "Enter", "ArrowDown", "Delete")
    assert candidates(page) == ["BUS", "BAR"]
    expect(word(page, "BAR").locator(".word")).to_be_focused()


def test_candidates_beyond_the_best_scored_are_tried_listed_and_searched(page, api):
    # The other three slots need all of AX, AY and AZ, so the first cannot begin with A.
    ends = ["".join(letters) for letters in product("BCDEFGHIJKLMNOP", repeat=2)]
    lines = [f"{first}{end};{score}" for first, score in (("A", 90), ("B", 50)) for end in ends]
    api.create_list("deep", "\n".join([*lines, "AX", "AY", "AZ", "BX"]).encode())
    construct(page, api, ["...#A.#A.#A.", ".###########"], wordlists=["deep"])
    tally = page.locator(".construct-tally")
    expect(tally).to_have_text("175 fill, 225 dead ends")
    assert shown(page)[0].startswith("B")
    press(page, "More words")
    expect(tally).to_have_text("225 fill, 225 dead ends")
    expect(page.get_by_role("button", name="More words")).to_be_disabled()
    search = page.get_by_label("Candidates containing")
    search.fill("q")
    expect(page.get_by_text("No word that fits has those letters")).to_be_visible()
    search.fill("po")
    assert candidates(page) == ["BPO", "APO"]
    keys(page, "Enter", "Enter")
    expect(grid_field(page)).to_be_focused()
    assert rows_shown(page)[0].startswith("BPO")
    keys(page, "Space")
    expect(search).to_have_value("")


def test_a_dead_end_elsewhere_is_named_as_the_reason(page, api):
    construct(page, api, ["CA.#QZX."])
    expect(page.locator(".construct-tally")).to_contain_text("No word here fills the grid")


def test_a_failed_fill_offers_blocks_which_undo_takes_out(page, api):
    api.create_list("short", b"CAT\n")
    construct(page, api, [".C..."], wordlists=["short"])
    press(page, "Fill grid")
    press(page, "Add blocks and try again")
    assert filled(page) == ["#Cat#"]
    expect(page.get_by_role("region", name="Fill")).to_contain_text("2 blocks added. Undo")
    expect(cells(page, ".added")).to_have_count(2)
    press(page, "Undo")
    assert rows_shown(page) == [".C..."]
    expect(cells(page, ".added")).to_have_count(0)

    cells(page).last.click()
    keys(page, ",", "Control+Enter")
    press(page, "Add blocks and try again")
    expect(page.get_by_role("alert")).to_contain_text("extra blocks")
    expect(page.get_by_role("button", name="Add blocks")).to_have_count(0)


def test_added_blocks_report_the_new_word_count(page, api):
    api.create_list("square", b"CAT\nORE\nWED\nCOW\nARE\nTED\n")
    construct(page, api, [".CAT.", ".....", ".WED."], wordlists=["square"])
    press(page, "Fill grid")
    press(page, "Add blocks and try again")
    expect(page.get_by_role("region", name="Fill")).to_contain_text("6 words instead of 8")


def test_a_selections_blocks_have_twins_among_the_fillers_letters(page, api):
    api.create_list("ends", b"BIRD\nFISH\nCAT\nDOG\n")
    construct(page, api, ["....#...."], wordlists=["ends"])
    press(page, "Fill grid")
    filled(page)
    cells(page).nth(1).click()
    page.keyboard.type("c")
    keys(page, "Home", *["Shift+ArrowRight"] * 3, "Control+Enter")
    press(page, "Add blocks and try again")
    assert filled(page) == ["#Cat#dog#"]
