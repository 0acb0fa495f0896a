import io
from itertools import combinations
from xml.etree import ElementTree

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from gridwright.engine.crossword.print.picture import clue_text, grid_drawing, hidden_word_drawing
from gridwright.engine.crossword.print.sheet import MARGIN, sheet_pages
from gridwright.engine.crossword.print.wording import WORDINGS
from gridwright.engine.drawing.fonts import check_text, text_width
from gridwright.engine.drawing.pdf import PAPERS
from gridwright.engine.drawing.png import to_png
from gridwright.engine.errors import InvalidInput
from gridwright.engine.formats.export import export_puzzle, export_with_notes
from gridwright.engine.words.alphabet import LANGUAGES
from tests.engine.formats.crosswords import DAILY, MARKUP, UNICODE, crossword, themed, worksheet


def words_in(drawing):
    return [text.text for text in drawing.texts()]


def pdf_pages(content):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content)]


def box_of(text):
    width = text_width(text.text, text.size, text.bold)
    left = text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    top = text.y - 0.66 * text.size * {"top": 0, "middle": 0.5, "baseline": 1}[text.level]
    return left, top, left + width, top + 0.66 * text.size


def test_only_the_key_shows_letters_that_are_not_revealed():
    puzzle = worksheet()
    assert [word for word in words_in(grid_drawing(puzzle, "puzzle")) if word.isalpha()] == ["C"]
    assert "".join(words_in(grid_drawing(puzzle, "solution", numbers=False))) == "CATAARRGO"
    assert words_in(hidden_word_drawing(puzzle, "puzzle", cell=20)) == ["1", "2", "3"]
    assert words_in(hidden_word_drawing(puzzle, "solution", cell=20)) == ["R", "A", "T"]
    assert not {"CAR-GO", "R"} & set(words_in(puzzle.drawing("puzzle")))
    assert "CAR-GO" in words_in(puzzle.drawing("solution"))


@pytest.mark.parametrize(
    ("enumeration", "printed"),
    [("2-2,1", "AB-CD E"), ("5", "ABCDE"), ("4,4", "ABCDE"), ("", "ABCDE")],
)
def test_the_key_parts_an_answer_into_its_words(enumeration, printed):
    puzzle = crossword("ABCDE/FGHIJ")
    puzzle.entries[0].enumeration = enumeration
    assert printed in words_in(puzzle.drawing("solution"))


@pytest.mark.parametrize("cell", [6, 24, 60])
def test_lines_print_and_letters_stay_in_their_cell(cell):
    drawing = grid_drawing(themed(), "solution", cell=cell)
    strokes = [shape.stroke for shape in drawing.leaves() if getattr(shape, "stroke", None)]
    assert min(stroke.width for stroke in strokes) >= 0.75
    boxes = [box_of(text) for text in drawing.texts() if text.text in ("HEA", "RT")]
    assert len(boxes) == 2
    assert all(x1 > 0 and x2 < cell and y1 > cell and y2 < 2.1 * cell for x1, y1, x2, y2 in boxes)


def test_a_hole_is_not_mistaken_for_a_cell():
    drawing = grid_drawing(crossword("ABC#/D~E~/FGH~"), "puzzle", cell=20)
    image = Image.open(io.BytesIO(to_png(drawing, dpi=72)))
    places = {"white": (30, 10), "block": (70, 10), "hole": (30, 30), "outside": (70, 30)}
    assert [name for name, at in places.items() if image.getpixel(at) < 128] == ["block", "hole"]


@pytest.mark.parametrize(
    ("rows", "is_dark"),
    [
        ("ABCD/E~~F/GHIJ", True),
        ("ABC/D~E/F~G/HIJ", True),
        ("ABCD/E~~F/GH~J", False),
        ("ABCD/E~~F/G~~H/IJKL", True),
    ],
)
def test_a_gap_is_dark_if_it_is_enclosed(rows, is_dark):
    drawing = grid_drawing(crossword(rows), "puzzle", cell=20)
    image = Image.open(io.BytesIO(to_png(drawing, dpi=72)))
    assert (image.getpixel((30, 30)) < 128) == is_dark


def test_the_enclosed_gaps_of_a_freeform_grid_are_one_grey():
    puzzle = crossword("ABCDEF/G~H~~I/JKL~~M/~~NOPQ").model_copy(update={"style": "freeform"})
    image = Image.open(io.BytesIO(to_png(grid_drawing(puzzle, "puzzle", cell=20), dpi=72)))
    small, large, outside = (image.getpixel(at) for at in ((30, 30), (70, 50), (10, 70)))
    assert 128 < small == large < 200 < outside


def test_a_sheet_can_have_grey_blocks():
    puzzle = crossword("ABC#/DEFG")
    assert b'fill="#9e9e9e"' not in export_with_notes(puzzle, "svg").content
    assert export_with_notes(puzzle, "svg", grey_blocks=True).content.count(b'"#9e9e9e"') == 1
    assert export_with_notes(puzzle, "pdf", grey_blocks=True) != export_with_notes(puzzle, "pdf")


@pytest.mark.parametrize(
    ("grid", "style", "clue", "printed"),
    [
        ("ABC/DEF", "american", "Pet", "Pet"),
        ("ABC/DEF", "british", "Pet", "Pet (3)"),
        ("ABC/DEF", "freeform", "Pet (1,2)", "Pet (1,2)"),
        ("ABC/DEF", "british", "Film (300)", "Film (300) (3)"),
        ("ABC/DEF", "american", None, "(3)"),
        ("ABC/DEF", None, "Pet", "Pet"),
        ("ABC/D#F", None, "Pet", "Pet (3)"),
    ],
)
def test_enumerations_follow_the_style(grid, style, clue, printed):
    puzzle = crossword(grid, style=style)
    assert clue_text(puzzle, puzzle.entries[0].model_copy(update={"clue": clue})) == printed


def test_every_language_has_headings_that_the_font_shows():
    assert set(WORDINGS) == set(LANGUAGES)
    for language, wording in WORDINGS.items():
        check_text(" ".join(wording))
        puzzle = worksheet().model_copy(update={"language": language})
        assert set(wording[:4]) <= set(words_in(puzzle.drawing("puzzle")))
        assert wording.down in puzzle.text("puzzle")


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_daily_puzzle_takes_one_page(paper, size):
    puzzle = crossword(DAILY, "Clue of an ordinary length", title="Monday", author="Zoë")
    content, notes = export_with_notes(puzzle, "pdf", paper=paper)
    [page] = pdf_pages(content)
    assert page.count("ordinary") == len(puzzle.entries) > 70
    assert (tuple(map(round, pypdfium2.PdfDocument(content)[0].get_size())), notes) == (size, [])


def test_long_clues_run_on_in_a_pdf_and_lengthen_a_picture():
    puzzle = crossword(DAILY, "word " * 40)
    pages = pdf_pages(export_puzzle(puzzle, "pdf"))
    assert len(pages) > 2
    assert "".join(pages).count("word") == 40 * len(puzzle.entries)
    assert f"2 / {len(pages)}" in pages[1]
    picture = puzzle.drawing("puzzle")
    assert " ".join(words_in(picture)).count("word") == 40 * len(puzzle.entries)
    assert PAPERS["a4"][1] < max(text.y for text in picture.texts()) < picture.height


def test_a_grid_too_large_for_the_paper_gets_larger_paper_and_a_note():
    _, [note] = export_with_notes(crossword(["." * 40] * 2), "pdf")
    assert "297×420 mm" in note


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    width=st.integers(2, 64),
    height=st.integers(1, 2),
    tall=st.booleans(),
    clue=st.sampled_from(["¶", "Some ¶ words " * 5, "¶" * 200, "¶\n" * 70]),
    notes=st.sampled_from([None, "Read this.\n" * 70]),
    bank=st.sampled_from([[], ["word"] * 200, ["long" * 60, "x"]]),
    view=st.sampled_from(["puzzle", "solution"]),
    paper=st.sampled_from(sorted(PAPERS.values())),
)
def test_nothing_is_lost_clipped_or_overprinted(
    width, height, tall, clue, notes, bank, view, paper
):
    rows = ["." * height] * width if tall else ["." * width] * height
    puzzle = crossword(rows, clue, title="Title " * 20, notes=notes, word_bank=bank)
    pages = sheet_pages(puzzle, view, paper)
    texts = [text for page in pages for text in page.texts()]
    assert sum(text.text.count("¶") for text in texts) == clue.count("¶") * len(puzzle.entries)
    assert min(text.size for text in texts if "¶" in text.text) >= 9
    for page in pages:
        boxes = [box_of(text) for text in page.texts() if " / " not in text.text]
        assert boxes
        for left, top, right, bottom in boxes:
            assert min(left, top, page.width - right, page.height - bottom) > MARGIN - 0.01
        for one, other in combinations([box_of(t) for t in page.texts() if t.size >= 9], 2):
            assert min(one[2], other[2]) <= max(one[0], other[0]) or (
                min(one[3], other[3]) <= max(one[1], other[1])
            )


def test_a_clue_stays_text_and_keeps_its_line_breaks():
    puzzle = themed(f"{MARKUP}\nSecond line")
    svg = ElementTree.fromstring(export_puzzle(puzzle, "svg"))
    assert {MARKUP, "Second line"} <= {text.text for text in svg.findall(".//{*}text")}
    assert MARKUP in pdf_pages(export_puzzle(puzzle, "pdf"))[0]
    assert f"  1. {MARKUP}\n     Second line\n" in puzzle.text("puzzle")


def test_a_character_that_the_font_lacks_is_refused_by_name():
    assert export_puzzle(themed(UNICODE), "pdf").startswith(b"%PDF")
    assert "ก".encode() in export_puzzle(themed("ก"), "svg")
    with pytest.raises(InvalidInput, match="THAI CHARACTER KO KAI"):
        export_puzzle(themed("ก"), "pdf")


def test_the_text_form_has_a_worksheets_helps():
    sections = worksheet().text("puzzle").split("\n\n")
    assert sections[0].splitlines()[0] == "1C  .  2"
    assert sections[-1] == (
        "Hidden word: 2 DOWN [3], 1 ACROSS [2], 1 ACROSS [3]\nWord bank: car-go, cat, tar\n"
    )
    assert worksheet().text("solution").endswith("Hidden word: rat\n")
