import datetime
import io
from typing import get_args

import numpy as np
import pytest
from PIL import Image
from pypdfium2 import PdfDocument

from gridwright.engine.book.binding import BookSection, bind_book
from gridwright.engine.book.cover.styles import COVER_STYLES
from gridwright.engine.book.design import BookDesign
from gridwright.engine.book.interior_styles import INTERIOR_STYLES
from gridwright.engine.drawing.text import curled
from gridwright.engine.errors import InvalidInput
from tests.engine.book.samples import (
    WITH_78_WORDS,
    bind,
    crossword,
    lines_on,
    maze,
    page_texts,
    unmet,
)
from tests.engine.book.test_binding import assert_nothing_overlaps


def test_every_style_can_be_asked_for():
    fields = BookDesign.model_fields
    assert set(get_args(fields["interior_style"].annotation)) == INTERIOR_STYLES.keys()
    assert set(get_args(get_args(fields["cover_style"].annotation)[0])) == COVER_STYLES.keys()


@pytest.mark.parametrize("printer", ["kdp", "lulu"])
@pytest.mark.parametrize("style", INTERIOR_STYLES)
def test_each_interior_meets_each_printers_rules(style, printer):
    puzzles = [
        crossword(title="Ölçü, Книга"),
        maze(),
        maze(mask="heart"),
        maze(width=5, height=5, weave=1),
    ]
    book = bind(
        *puzzles, title="İÅÉ", interior_style=style, printer=printer, trim="6x9", per_page=2
    )
    assert unmet(book) == {"least_pages"}
    assert_nothing_overlaps(lines_on(book.interior, book.places[0][0]))
    fonts = next(rule.measured for rule in book.preflight.rules if rule.rule == "fonts_embedded")
    assert INTERIOR_STYLES[style].sizes.text.family.replace(" ", "") in fonts


def test_lulu_has_its_own_spine():
    book = bind(maze(), printer="lulu")
    width = PdfDocument(book.cover)[0].get_width()
    assert width == pytest.approx((17.25 + book.pages / 444 + 0.06) * 72, abs=0.01)


@pytest.mark.parametrize("trim", ["4x6", "8.25x6", "8.5x11"])
@pytest.mark.parametrize("style", COVER_STYLES)
def test_a_cover_has_its_badges_and_keeps_its_words_clear_of_the_edges(style, trim):
    design = {
        "subtitle": "Wide words " * 9,
        "volume": 7,
        "level": "Ages 6 to 8",
        "blurb": "A blurb",
    }
    book = bind(
        maze(1),
        maze(2),
        maze(3),
        title="Many Words " * 6,
        author="Us",
        cover_style=style,
        trim=trim,
        **design,
    )
    text = page_texts(book.cover)[1]
    assert all(words in text for words in ("3 PUZZLES", "AGES 6 TO 8", "VOLUME 7", "A blurb"))
    width, height = PdfDocument(book.cover)[0].get_size()
    for words, _, (left, bottom, right, top) in lines_on(book.cover, 1):
        assert min(left, bottom, width - right, height - top) >= 0.375 * 72, words
        assert right < width / 2 - 18 or left > width / 2 + 18, words


def test_the_users_own_pages_stand_before_and_after_the_puzzles():
    front = "# Welcome\n" + "Many words. " * 600 + "\n## For parents\n#1 <b>fan</b>"
    book = bind(maze(), front_matter=front, back_matter="# Also by Us\nOne\nTwo\n## Soon")
    pages, [(page, solution_page)] = page_texts(book.interior), book.places
    before = " ".join(pages[n] for n in range(4, page))
    assert before.count("Many") == 600
    assert "For parents #1 <b>fan</b>" in before
    assert pages[solution_page + 1].startswith("Also by Us One Two Soon")
    assert "Welcome 4" in pages[3]
    assert f"Also by Us {solution_page + 1}" in pages[3]
    assert unmet(book) == {"least_pages"}


def test_each_puzzle_has_its_level_and_the_copyright_its_year():
    sections = [BookSection(None, [crossword(), maze(difficulty=5)], levels=[4, 1])]
    book = bind_book(BookDesign(volume=3), sections, author="Us")
    pages = page_texts(book.interior)
    assert "Volume 3" in pages[2]
    assert " Hard " in pages[book.places[0][0]]
    assert " Very hard " in pages[book.places[1][0]]
    assert f"© {datetime.date.today().year} Us" in pages[2]


@pytest.mark.parametrize(
    ("typed", "language", "printed"),
    [
        ('"Don\'t ___!" (4)', "en", "“Don’t ___!” (4)"),
        ('"___ the night"', "en", "“___ the night”"),
        ("Rock 'n' roll of the '50s", "en", "Rock ’n’ roll of the ’50s"),
        ("\"'Tis so,\" said the 'boss'", "en", "“’Tis so,” said the ‘boss’"),
        ("\"So geht's\" heißt 'gut'", "de", "„So geht’s“ heißt ‚gut‘"),
    ],
)
def test_quotes_are_curled(typed, language, printed):
    assert curled(typed, language) == printed


def test_a_book_has_no_straight_quotes():
    puzzle = crossword()
    puzzle.entries[0].clue = 'Ma\'s "pet"'
    book = bind(puzzle, title="Pa's Book")
    text = " ".join([*page_texts(book.interior).values(), page_texts(book.cover)[1]])
    assert "Ma’s “pet”" in text
    assert not {"'", '"'} & set(text)


def test_large_print_on_6x9_runs_on():
    puzzles = [crossword(WITH_78_WORDS, seed) for seed in range(2)]
    book = bind(*puzzles, large_print=True, trim="6x9")
    pages, (first, second) = page_texts(book.interior), (page for page, _ in book.places)
    assert unmet(book) == {"least_pages"}
    assert (first % 2, second - first) == (0, 4)
    assert "Puzzle 1, continued" in pages[first + 2]
    lines = [line for n in range(first, second) for line in lines_on(book.interior, n)]
    clues = [(text, size) for text, size, _ in lines if text.islower()]
    assert " ".join(text for text, _ in clues) == " ".join(e.clue for e in puzzles[0].entries)
    assert min(size for _, size in clues) >= 16


def with_picture(size, format="JPEG", cut=None):
    file = io.BytesIO()
    Image.new("RGB", size, (200, 0, 0)).save(file, format)
    sections = [BookSection(None, [maze()])]
    return bind_book(
        BookDesign(trim="4x6"), sections, title="Mine", cover_picture=file.getvalue()[:cut]
    )


@pytest.mark.parametrize(("size", "back_is_red"), [((1238, 1875), False), ((2481, 1875), True)])
def test_the_users_picture_covers_the_front_or_all(size, back_is_red):
    cover = with_picture(size, "PNG").cover
    is_red = (
        np.abs(
            np.asarray(PdfDocument(cover)[0].render().to_pil().convert("RGB"), int) - (200, 0, 0)
        ).max(2)
        < 9
    )
    assert is_red[:, 300:-1].all()
    assert is_red[:, :290].all() == back_is_red
    assert page_texts(cover)[1].count("Mine") == (not back_is_red)


@pytest.mark.parametrize(
    ("size", "cut", "code"),
    [
        ((1200, 1800), None, "no_bleed"),
        ((619, 937), None, "low_resolution"),
        ((2000, 2000), None, "wrong_proportions"),
        ((1238, 1875), 2000, "unknown_format"),
        ((1238, 1875), 10, "unknown_format"),
    ],
)
def test_a_picture_that_would_print_badly_is_refused(size, cut, code):
    with pytest.raises(InvalidInput) as caught:
        with_picture(size, cut=cut)
    assert caught.value.code == code
    assert cut or "1238×1875" in caught.value.message
