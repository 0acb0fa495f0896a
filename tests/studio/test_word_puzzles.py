"""Word searches, codewords and fill-ins on screen, and the page that plays by itself."""

import functools
import operator

import pytest
from playwright.sync_api import expect

from tests.engine.word_puzzles.checkers import line_from
from tests.studio.steps import MARKUP, PHONE, downloaded, overflows_sideways, press

HOSTILE = f"</script></title><!--{MARKUP} $title"
WORDS = ["rain", "rainbow", "snow", "cloud", "hail"]


def ends_of(entry):
    line = line_from(entry["row"], entry["col"], entry["direction"], len(entry["answer"]))
    return line[0], line[-1]


def point_of(scope, search, cell):
    box = scope.locator(".search-board svg").bounding_box()
    side = box["width"] / search["width"]
    return box["x"] + (cell[1] + 0.5) * side, box["y"] + (cell[0] + 0.5) * side


def drag(page, search, first, last):
    page.mouse.move(*point_of(page, search, first))
    page.mouse.down()
    page.mouse.move(*point_of(page, search, last), steps=4)
    page.mouse.up()


def letters_in(page):
    return page.locator(".xw-cell span").all_text_contents()


def test_a_word_search_is_played_by_dragging_tapping_and_keys(page, api):
    search = api.puzzle(
        kind="word_search", words=WORDS, hidden_message="Wrap up", difficulty=5, seed=1
    )
    ends = {entry["answer"]: ends_of(entry) for entry in search["entries"]}
    page.goto(f"/#/play/{search['id']}")
    drag(page, search, *ends["SNOW"])
    drag(page, search, *reversed(ends["CLOUD"]))
    rainbow = next(entry for entry in search["entries"] if entry["answer"] == "RAINBOW")
    drag(page, search, *ends_of(rainbow | {"answer": "RAIN"}))
    expect(page.get_by_text("RAIN also has a place of its own")).to_be_visible()
    for cell in *ends["RAIN"], *ends["RAINBOW"]:
        page.mouse.click(*point_of(page, search, cell))
    page.reload()
    expect(page.get_by_role("heading", name="4 of 5 words")).to_be_visible()
    press(page, "Hint")
    expect(page.get_by_text("HAIL starts at")).to_be_visible()

    page.get_by_role("application", name="Word search").focus()
    at = (0, 0)
    for cell in ends["HAIL"]:
        for offset, back, on in (cell[0] - at[0], "Up", "Down"), (cell[1] - at[1], "Left", "Right"):
            for _ in range(abs(offset)):
                page.keyboard.press(f"Arrow{on if offset > 0 else back}")
        page.keyboard.press("Enter")
        at = cell
    expect(page.get_by_role("status")).to_have_text("Solved!The letters left over spell Wrap up")


def test_a_codewords_letter_goes_into_every_cell_with_its_number(page, api):
    codeword = api.puzzle(kind="codeword", size=9, seed=1)
    numbers, solution = (
        functools.reduce(operator.iadd, codeword[name], []) for name in ("numbers", "solution")
    )
    given = {each["number"]: each["letter"] for each in codeword["given"]}
    key = {n: letter for n, letter in zip(numbers, solution, strict=True) if n and n not in given}
    page.goto(f"/#/play/{codeword['id']}")
    common, taken = max(key, key=numbers.count), next(iter(given.values()))
    page.locator(".xw-cell").nth(numbers.index(common)).click()
    page.keyboard.type(taken.lower())
    page.reload()
    expect(page.locator(".xw-cell.twice").first).to_be_visible()
    assert letters_in(page) == [(given | {common: taken}).get(number, "") for number in numbers]
    press(page, "Check all")
    expect(page.get_by_role("status")).to_have_text("1 letter is wrong.")
    for number, letter in key.items():
        page.get_by_role("group", name="Numbers").get_by_role("button").nth(number - 1).click()
        press(page.get_by_role("group", name="Letters"), letter)
    expect(page.get_by_role("status")).to_have_text("Solved!")


def test_a_fill_ins_words_are_chosen_or_typed(page, api):
    fill_in = api.puzzle(kind="fill_in", words=["cat", "cow", "whale"], seed=1)
    page.goto(f"/#/play/{fill_in['id']}")
    chosen, *typed = sorted(fill_in["entries"], key=lambda entry: -len(entry["answer"]))

    def go_to(entry):
        cell = page.locator(".xw-cell").nth(entry["row"] * fill_in["width"] + entry["col"])
        cell.click()
        if entry["direction"] not in page.locator(".play-clue").inner_text().lower():
            cell.click()

    go_to(chosen)
    press(page, "WHALE")
    assert set("WHALE") <= set(letters_in(page))
    press(page, "WHALE")
    assert "H" not in letters_in(page)
    press(page, "WHALE")
    for entry in typed:
        go_to(entry)
        page.keyboard.type(entry["answer"])
    expect(page.get_by_role("status")).to_have_text("Solved!")


def test_my_words_become_any_puzzle_that_takes_them(page):
    page.goto("/#/words")
    page.get_by_label("Words and clues").fill("\n".join(WORDS))
    page.get_by_text("Layout and helps").click()
    page.get_by_label("Hidden word").fill("only for a crossword")
    page.get_by_role("radio", name="Word search").check()
    page.get_by_label("Shape").select_option("Heart")
    press(page, "Make the word search")
    expect(page.get_by_text("RAIN can also be read in RAINBOW")).to_be_visible()
    expect(page.get_by_alt_text("The word search")).to_be_visible()
    assert downloaded(page, ".html")[1].startswith(b"<!DOCTYPE html>")
    page.get_by_role("radio", name="Fill-in").check()
    press(page, "Make the fill-in")
    expect(page.get_by_alt_text("The fill in")).to_be_visible()


@pytest.fixture
def alone(browser, api, tmp_path):
    """Opens a puzzle's file on a phone without a network, in a frame of another page."""
    context = browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True, offline=True)
    page, trouble = context.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error.message))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or trouble.append(r.url))

    def open_file(**request):
        puzzle = api.puzzle(**request, title=HOSTILE, author=HOSTILE, seed=1)
        file = api.get(f"/v1/puzzles/{puzzle['id']}.html")
        assert file.headers["Content-Disposition"].startswith("attachment")
        assert len(file.content) < 100_000
        (tmp_path / "puzzle.html").write_bytes(file.content)
        host = '<meta name="viewport" content="width=device-width">'
        host += '<iframe src="puzzle.html" width="100%" height="800"></iframe>'
        (tmp_path / "blog.html").write_text(host)
        page.goto((tmp_path / "blog.html").as_uri())
        expect(page.frames[1].get_by_role("heading", level=1)).to_have_text(HOSTILE)
        assert page.evaluate("document.activeElement.localName") == "body"
        assert not overflows_sideways(page.frames[1])
        return page, puzzle

    yield open_file
    context.close()
    assert trouble == []


def test_a_word_search_plays_by_itself_under_a_finger(alone):
    page, search = alone(kind="word_search", words=WORDS)
    first, second = map(ends_of, search["entries"][:2])
    letter = page.frames[1].locator(".search-board text").first.bounding_box()
    middle = letter["x"] + letter["width"] / 2, letter["y"] + letter["height"] / 2
    assert middle == pytest.approx(point_of(page.frames[1], search, (0, 0)), abs=3)
    for cell in first:
        page.touchscreen.tap(*point_of(page.frames[1], search, cell))
    finger = page.context.new_cdp_session(page)
    points = [dict(zip("xy", point_of(page.frames[1], search, at), strict=True)) for at in second]
    for event, touches in ("Start", points[:1]), ("Move", points[1:]), ("End", []):
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{event}", "touchPoints": touches})
    expect(page.frames[1].get_by_role("heading", name="2 of 5 words")).to_be_visible()
    page.reload()
    expect(page.frames[1].get_by_role("heading", name="2 of 5 words")).to_be_visible()


def test_a_crossword_plays_by_itself_in_its_language(alone):
    page, _ = alone(kind="freeform", words=[{"word": "Käse", "clue": HOSTILE}], language="de")
    expect(page.frames[1].locator(".play-clue")).to_contain_text(HOSTILE)
    page.frames[1].locator(".xw-cell").first.tap()
    page.keyboard.type("käse")
    page.reload()
    expect(page.frames[1].get_by_role("status")).to_have_text("Gelöst!")
    expect(page.frames[1].locator("html")).to_have_attribute("lang", "de")
    press(page.frames[1], "Neu beginnen")
    expect(page.frames[1].get_by_role("dialog").get_by_role("button")).to_have_text(
        ["Abbrechen", "Löschen"]
    )


def test_a_maze_plays_by_itself(alone):
    page, maze = alone(kind="maze", width=5, height=5)
    page.frames[1].get_by_role("application", name="Maze").focus()
    for here, there in zip(maze["solution"], maze["solution"][1:], strict=False):
        page.keyboard.press("Arrow" + {1: "Right", -1: "Left", 5: "Down", -5: "Up"}[there - here])
    page.reload()
    expect(page.frames[1].get_by_role("status")).to_contain_text("You are through")


@pytest.mark.parametrize("kind", ["codeword", "fill_in", "arrowword"])
def test_the_other_grids_play_by_themselves(alone, kind):
    page, _ = alone(kind=kind, size=9)
    press(page.frames[1], "Reveal all")
    press(page.frames[1].get_by_role("dialog"), "Reveal")
    expect(page.frames[1].get_by_role("status")).to_contain_text("Solved, with")


def test_a_maze_too_large_for_a_screen_has_no_page(api):
    maze = api.puzzle(kind="maze", width=201, height=200)
    assert api.get(f"/v1/puzzles/{maze['id']}.html").json()["code"] == "too_large_for_format"
