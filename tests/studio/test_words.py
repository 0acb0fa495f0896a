import pypdfium2
from playwright.sync_api import expect

from tests.studio.steps import MARKUP, downloaded, press

WORDS = f"Käse: {MARKUP}\nMesser: Es schneidet\nTeller: Flach\nR2D2: {MARKUP}\nupp: Passt nicht\n"
WORDS += "Gab?l\n"


def text_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[0].get_textpage().get_text_range()


def test_pasted_words_become_a_worksheet_and_its_key(page, api):
    lists = api.json("/v1/wordlists")
    page.goto("/#/words")
    page.get_by_label("Title").fill(f"Küche {MARKUP}")
    page.get_by_label("Language").select_option("German")
    page.get_by_label("Words and clues").fill(WORDS)
    page.reload()
    expect(page.get_by_label("Words and clues")).to_have_value(WORDS)
    page.get_by_text("Read 4 words, 4 with a clue").click()
    expect(page.get_by_role("row", name="KAESE")).to_contain_text(MARKUP)
    expect(page.get_by_label("Rejected lines")).to_contain_text(f"Line 4: R2D2: {MARKUP}")
    expect(page.get_by_label("Rejected lines")).to_contain_text("Line 6: The word 'Gab?l' has")
    press(page, "Make the crossword")
    expect(page.get_by_role("heading", name="3 words placed")).to_be_focused()
    expect(page.get_by_text("UPP shares no letter")).to_be_visible()
    expect(page.get_by_alt_text("The crossword")).to_be_visible()
    name, worksheet = downloaded(page, "Worksheet PDF")
    assert name.startswith("Küche")
    assert "Es schneidet" in text_of(worksheet)
    assert "MESSER" not in text_of(worksheet).upper()
    assert "MESSER" in text_of(downloaded(page, "Key PDF")[1]).upper()
    assert api.json("/v1/wordlists") == lists


def test_a_spreadsheet_file_stands_in_for_the_box_until_it_is_removed(page):
    rows = "No;İpucu;Kelime\r\n1;Ne sıcak ne soğuk;ılık\r\n2;Açar;çiçek\r\n3;Aydınlatır;ışık\r\n"
    file = {"name": "ders.csv", "mimeType": "text/csv", "buffer": rows.encode("cp1254")}
    page.goto("/#/words")
    page.get_by_label("Words and clues").fill("kedi: Miyavlar")
    page.get_by_label("Language").select_option("Turkish")
    page.get_by_label("From a file").set_input_files(file)
    expect(page.get_by_text("Read 3 words, 3 with a clue")).to_be_visible()
    expect(page.get_by_label("Words and clues")).to_be_hidden()
    press(page, "Make the crossword")
    assert "Adı Soyadı" in text_of(downloaded(page, "Worksheet PDF")[1])
    assert "ÇİÇEK" in text_of(downloaded(page, "Key PDF")[1])
    press(page, "Remove the file")
    expect(page.get_by_text("Read 1 word, 1 with a clue")).to_be_visible()


def test_the_example_needs_no_correction(page):
    page.goto("/#/words")
    press(page, "Try an example")
    expect(page.get_by_text("Read 10 words, 10 with a clue")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="10 words placed")).to_be_visible()


def test_corrections_show_and_end_with_their_text_and_a_banned_word_stays_out(page):
    page.goto("/#/words")
    box = page.get_by_label("Words and clues")
    box.fill("Hoots,owl\nHowls,wolf")
    page.get_by_text("Correct how it is read").click()
    page.get_by_label("Columns", exact=True).fill("clue,word")
    page.reload()
    expect(page.get_by_text("1 in use")).to_be_visible()
    box.fill("comet;50;Has a tail\nmoon;50;Orbits us\nmars;0;Red planet")
    expect(page.get_by_label("Columns", exact=True)).to_have_value("")
    press(page, "Make the crossword")
    expect(page.get_by_role("heading", name="2 words placed")).to_be_visible()
    expect(page.get_by_text("mars: It has a score of 0")).to_be_visible()
