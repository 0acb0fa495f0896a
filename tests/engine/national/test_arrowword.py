import re
from collections import defaultdict
from xml.etree import ElementTree

import pytest

from gridwright.engine.arrowword.clue_cells import CELL, setting_of
from gridwright.engine.arrowword.picture import cell_in_ems, full_drawing
from gridwright.engine.book.binding import BookSection, bind_book
from gridwright.engine.book.design import BookDesign
from gridwright.engine.catalogue import type_of
from gridwright.engine.crossword.files.reading import read_crossword
from gridwright.engine.drawing.fonts import text_width
from gridwright.engine.drawing.hyphenation import break_points
from gridwright.engine.drawing.typefaces import NARROW
from gridwright.engine.errors import GridwrightError, InvalidInput
from tests.engine.making import layers_of, make
from tests.engine.national.checker import faults


@pytest.fixture(scope="module")
def arrowword():
    return make("arrowword", size=[11, 12], hidden_word="Quiz night").puzzles[0]


@pytest.mark.parametrize(("seed", "size"), list(enumerate([8, 8, [8, 14], [15, 9], [16, 20]])))
def test_it_keeps_the_rules_and_its_clues_fit(seed, size):
    (puzzle,) = make("arrowword", seed, size=size).puzzles
    assert faults(puzzle.model_dump()) == []
    assert cell_in_ems(puzzle) == CELL
    assert puzzle.solution[0][0] == "#"


def test_the_checker_sees_a_clue_in_the_wrong_cell(arrowword):
    broken = arrowword.model_dump()
    broken["entries"][0]["clue_cell"] = broken["entries"][-1]["clue_cell"]
    assert "a clue is far from its entry" in faults(broken)


def test_a_hidden_word_with_rare_letters_is_in_its_cells(arrowword):
    assert arrowword.hidden_word.answer == "QUIZNIGHT"
    assert faults(arrowword.model_dump()) == []


def test_a_seed_gives_one_puzzle_and_a_count_gives_different_ones():
    first, second = make("arrowword", 5, size=8, count=2, include=["tiger"]).puzzles
    assert make("arrowword", 5, size=8, include=["tiger"]).puzzles == [first]
    assert first.hidden_word.answer != second.hidden_word.answer
    assert {e.answer for e in first.entries} & {e.answer for e in second.entries} == {"TIGER"}


@pytest.mark.parametrize("written_in", [None, "Donaudampfschifffahrtsgesellschaft, " * 3])
def test_each_clue_is_printed_whole_within_its_cell(arrowword, written_in):
    puzzle, printed = arrowword.model_copy(deep=True), defaultdict(str)
    puzzle.entries[0].clue = written_in or puzzle.entries[0].clue
    for text in (t for t in full_drawing(puzzle, "puzzle", 40).texts() if t.typeface is NARROW):
        half = text_width(text.text, text.size, face=NARROW) / 2
        ends = (text.y - 0.7 * text.size, text.x - half), (text.y + 0.2 * text.size, text.x + half)
        (cell,) = {((y - 1) // 40, (x - 1) // 40) for y, x in ends}
        printed[cell] += text.text
    for entry in puzzle.entries:
        assert re.sub("[- ]", "", entry.clue) in re.sub("[- ]", "", printed[entry.clue_cell])


@pytest.mark.parametrize(
    ("language", "word"),
    [
        ("de", "Schlan-gen-för-mi-ger"),
        ("de", "Erz-ge-win-nung"),
        ("de", "Schwarz-wald-gip-fel"),
        ("de", "Ge-trie-be-stel-lung"),
        ("de", "Kalk-land-schaft"),
        ("de", "Brenn-al-ko-hol"),
        ("de", "Geld-stra-fe"),
        ("de", "be-ste-hen"),
        ("de", "duf-ten-der"),
        ("tr", "Türk-çe-le-rin"),
        ("tr", "ara-ba"),
        ("tr", "sa-at-çi"),
        ("id", "meng-gu-na-kan"),
        ("en", "pos-ses-sive"),
        ("xx", "unbroken"),
    ],
)
def test_words_break_by_their_languages_rules(language, word):
    whole = word.replace("-", "")
    points = break_points(whole, language)
    assert "".join("-" * (n in points) + letter for n, letter in enumerate(whole)) == word


@pytest.mark.parametrize("clue", ["Garten-|staude", "Spiel-|kartenfarbe"])
def test_a_compound_is_parted_at_its_joints(clue):
    assert setting_of(clue.replace("-|", ""), "de", is_shared=False).lines == clue.split("|")


def test_a_book_passes_preflight_and_refuses_a_clue_that_it_could_not_print(arrowword):
    design, puzzle = BookDesign(trim="6x9"), arrowword.model_copy(deep=True)
    rules = bind_book(BookDesign(), [BookSection(None, [puzzle])]).preflight.rules
    assert [rule.rule for rule in rules if not rule.met and "page" not in rule.rule] == []
    puzzle.entries[0].clue = "A clue that goes on and on " * 6
    with pytest.raises(InvalidInput, match="too long for its cell"):
        bind_book(design, [BookSection(None, [puzzle])])


def test_jpz_has_each_clue_in_its_cell_and_an_arrow_from_there(arrowword):
    root = ElementTree.fromstring(type_of(arrowword).files["jpz"].write(arrowword).content)
    cells = {(int(c.get("y")) - 1, int(c.get("x")) - 1): c for c in root.iterfind(".//{*}cell")}
    listed = {clue.get("word"): clue.text for clue in root.iterfind(".//{*}clues/{*}clue")}
    held = {
        clue.get("word"): (at, clue.text)
        for at, cell in cells.items()
        if cell.get("type") == "clue"
        for clue in cell
    }
    assert listed == {word: text for word, (_, text) in held.items()}
    assert sorted(held.values()) == sorted((e.clue_cell, e.clue) for e in arrowword.entries)
    steps = {"left": (0, -1), "right": (0, 1), "top": (-1, 0), "bottom": (1, 0)}
    arrows = [
        (row, col, arrow.get("to") == "right", row + down, col + right)
        for (row, col), cell in cells.items()
        for arrow in cell.iterfind("{*}arrow")
        for down, right in [steps[arrow.get("from")]]
    ]
    expected = [(e.row, e.col, e.direction == "across", *e.clue_cell) for e in arrowword.entries]
    assert sorted(arrows) == sorted(expected)


@pytest.mark.parametrize("has_lists", [True, False])
def test_its_jpz_opens_as_a_crossword_with_every_clue(arrowword, has_lists):
    content = type_of(arrowword).files["jpz"].write(arrowword).content
    if not has_lists:
        content = re.sub(b"<clues.*</clues>", b"", content)
    crossword = read_crossword(content)[0]
    assert (crossword.solution, crossword.revealed) == (arrowword.solution, [])
    assert [e.clue for e in crossword.entries] == [e.clue for e in arrowword.entries]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"size": 8, "hidden_word": "Constantinople"}, "hides at most 10"),
        ({"hidden_word": "tiger", "include": ["tiger"]}, "give itself away"),
        ({"include": ["zzyzx"]}, "no list has a clue to ZZYZX"),
        ({"layers": layers_of(["cat", "dog"])}, "from the 0 words"),
    ],
)
def test_a_refusal_names_its_cause(fields, message):
    with pytest.raises(GridwrightError, match=message):
        make("arrowword", **fields)
