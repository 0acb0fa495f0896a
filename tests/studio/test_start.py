import json

import pypdfium2
from playwright.sync_api import expect

from tests.studio.steps import downloaded, press


def test_one_click_gives_a_clued_crossword_and_its_files(page, api):
    page.goto("/")
    press(page, "Make a crossword")
    expect(page.get_by_role("heading", name="Your crossword is ready")).to_be_focused()
    page.get_by_role("radio", name="Solution").check()
    assert page.get_by_alt_text("The crossword, solved").evaluate("image => image.naturalWidth")
    name, sheet = downloaded(page, "Solution PDF")
    assert name.endswith("-solution.pdf")
    assert sheet.startswith(b"%PDF")
    puzzle = json.loads(downloaded(page, ".ipuz")[1])
    assert puzzle["dimensions"] == {"width": 15, "height": 15}
    assert puzzle["title"] in {theme["title"] for theme in api.json("/v1/themes")["items"]}


def test_a_maze_is_made_by_keyboard_alone(page, api):
    page.goto("/")
    expect(page.get_by_label("Cells")).to_be_visible()
    keys = page.keyboard
    for key in ["Tab", "Enter", *["Tab"] * 10, "ArrowDown", "Tab", "Tab", "Enter"]:
        keys.press(key)
    expect(page.get_by_alt_text("The maze")).to_be_visible()
    address = page.get_by_role("link", name="Solve on screen").get_attribute("href")
    assert api.json(f"/v1/puzzles/{address.split('/')[-1]}")["tiling"] == "hex"


def test_a_theme_that_cannot_be_spelt_is_explained(page, refusals):
    page.goto("/")
    page.get_by_label("Theme words").fill("R2D2")
    refusals.append(422)
    press(page, "Make a crossword")
    expect(page.get_by_role("alert")).to_contain_text("'2'")


def test_a_childs_crossword_on_a_topic(page, api):
    page.goto("/")
    page.get_by_label("Size").select_option(label="Short, 7×7")
    page.get_by_label("For", exact=True).select_option(label="Children, 7 to 10")
    page.get_by_label("Topic").select_option(label="Animals")
    page.get_by_label("Title").fill("Year 3")
    press(page, "Make a crossword")
    page.get_by_label("Lines for a pupil’s name").check()
    with pypdfium2.PdfDocument(downloaded(page, "Puzzle PDF")[1]) as sheet:
        assert sheet[0].get_textpage().get_text_range().split()[:4] == ["Name", "Date", "Year", "3"]
    address = page.get_by_role("link", name="Solve on screen").get_attribute("href")
    puzzle = api.json(f"/v1/puzzles/{address.split('/')[-1]}")
    assert puzzle["origin"]["request"]["audience"] == "children"
    assert any(entry["role"] == "topic" for entry in puzzle["entries"])


def test_german_gives_the_puzzle_that_german_readers_know(page, api):
    page.goto("/")
    page.get_by_label("Size").select_option(label="Small, 9×9")
    page.get_by_label("For", exact=True).select_option(label="Beginners")
    page.get_by_label("Language").select_option(label="German")
    press(page, "Make a crossword")
    address = page.get_by_role("link", name="Solve on screen").get_attribute("href")
    puzzle = api.json(f"/v1/puzzles/{address.split('/')[-1]}")
    assert (puzzle["type"], puzzle["language"]) == ("arrowword", "de")
