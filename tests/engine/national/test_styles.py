import pytest
from pydantic import ValidationError

from gridwright.engine.book.binding import language_warnings
from gridwright.engine.book.design import BookDesign
from gridwright.engine.catalogue import makers
from gridwright.engine.crossword.files.ipuz import write_ipuz
from gridwright.engine.crossword.files.reading import read_crossword
from gridwright.engine.words.builtin import builtin_lists
from tests.engine.making import make
from tests.engine.national.checker import faults


@pytest.fixture(scope="module")
def kare():
    return make("crossword", language="de", style="turkish").puzzles[0]


@pytest.mark.parametrize(
    ("fields", "style"),
    [
        ({}, "american"),
        ({"language": "id"}, "indonesian"),
        ({"language": "tr"}, "turkish"),
        ({"language": "de-AT"}, "british"),
        ({"wordlists": ["mine", "starter-id"]}, "indonesian"),
        ({"language": "id", "wordlists": ["mine"]}, "american"),
        ({"language": "id", "style": "british"}, "british"),
        ({"language": "id", "size": 5}, "british"),
    ],
)
def test_a_built_in_list_brings_its_usual_style(fields, style):
    assert makers()["crossword"].options.model_validate(fields).style == style


@pytest.mark.parametrize("fields", [{"word_count": 30}, {"size": [4, 9]}, {"auto_theme": True}])
def test_what_a_style_cannot_honour_is_refused(fields):
    with pytest.raises(ValidationError, match=next(iter(fields))):
        makers()["crossword"].options(style="indonesian", **fields)


@pytest.mark.parametrize("language", [each.language for each in builtin_lists().values()][1:])
@pytest.mark.parametrize(("kind", "size"), [("crossword", 9), ("arrowword", [9, 11])])
def test_each_language_fills_each_kind_within_its_rules(language, kind, size):
    puzzles = make(kind, 3, language=language, size=size, count=2, topic="animals").puzzles
    for puzzle in puzzles:
        assert (puzzle.language, faults(puzzle.model_dump())) == (language, [])
        assert any(entry.role == "topic" for entry in puzzle.entries)
    assert puzzles[0].solution != puzzles[1].solution


@pytest.mark.parametrize("seed", range(3))
def test_a_turkish_grid_opens_with_long_answers(seed):
    (puzzle,) = make("crossword", seed, language="tr").puzzles
    assert [len(e.answer) > 5 for e in puzzle.entries if (e.row, e.col) == (0, 0)] == [True, True]


def test_a_refusal_says_where_the_style_came_from():
    with pytest.raises(ValidationError, match="usual one of `starter-tr`: its blocks follow"):
        makers()["crossword"].options(language="tr", block_share=0.2)


def test_theme_words_find_slots_of_their_lengths():
    theme = [{"word": "Selamat pagi", "clue": "Salam"}, {"word": "Dewi", "clue": "Nama"}]
    (puzzle,) = make("crossword", language="id", size=13, theme=theme).puzzles
    assert {e.answer for e in puzzle.entries if e.role == "theme"} == {"SELAMATPAGI", "DEWI"}
    assert faults(puzzle.model_dump()) == []


def test_a_turkish_grid_lists_its_clues_by_row_and_column(kare):
    text = kare.text("puzzle")
    across, down = text.split("SENKRECHT")
    for line in range(10):
        row = [e for e in kare.entries if e.direction == "across" and e.row == line]
        column = [e for e in kare.entries if e.direction == "down" and e.col == line]
        for entries, part in (row, across), (column, down):
            clues = [entry.clue for entry in sorted(entries, key=lambda e: (e.row, e.col))]
            assert f" {line + 1}. {' – '.join(clues)}\n" in part
    numbers = [int(each.text) for each in kare.drawing("puzzle").texts() if each.text.isdigit()]
    assert sorted(numbers) == sorted(4 * [*range(1, 11)])


def test_a_turkish_grid_keeps_its_rules(kare):
    assert faults(kare.model_dump()) == []


def test_its_style_survives_an_ipuz_file(kare):
    assert read_crossword(write_ipuz(kare).content).crossword.style == "turkish"


def test_a_book_says_when_its_wording_is_in_another_language(kare):
    assert language_warnings(BookDesign(), [kare]) == []
    (warning,) = language_warnings(BookDesign(language="tr"), [kare, kare])
    assert "in Turkish, but the words of puzzle 1 and 1 more are in German" in warning
