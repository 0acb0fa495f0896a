import re
from collections import defaultdict
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gridwright.engine.arrowword.clue_cells import CELL, setting_of, with_short_clues
from gridwright.engine.arrowword.options import ArrowwordOptions
from gridwright.engine.arrowword.picture import cell_in_ems, full_drawing
from gridwright.engine.book.binding import BookSection, bind_book
from gridwright.engine.book.design import BookDesign
from gridwright.engine.catalogue import type_of
from gridwright.engine.crossword.files.reading import read_crossword
from gridwright.engine.drawing.fonts import text_width
from gridwright.engine.drawing.hyphenation import break_points, short_lines
from gridwright.engine.drawing.typefaces import NARROW
from gridwright.engine.errors import GridwrightError, InvalidInput
from gridwright.engine.words.alphabet import alphabet_for
from gridwright.engine.words.entry import Entry
from gridwright.engine.words.layers import EntryList, Layers
from tests.engine.making import layers_of, make
from tests.engine.national.checker import faults

SHORT, HYPHENATED, LONG = "Pet", "Unquestionably", "One that sits on the mat all day long"
ENTRIES = st.builds(
    lambda answer, *rest: Entry(answer, answer, *rest),
    st.sampled_from(["CAT", "DOG", "HORSE"]),
    st.sampled_from([0, 30, 50]),
    st.lists(st.sampled_from([SHORT, HYPHENATED, LONG]), max_size=2, unique=True).map(tuple),
    st.sampled_from([(), ("kids",)]),
)


@pytest.fixture(scope="module")
def arrowword():
    return make("arrowword", size=[11, 12], hidden_word="Quiz night").puzzles[0]


@pytest.mark.parametrize(("seed", "size"), list(enumerate([8, 8, [8, 14], [15, 9], [16, 20]])))
def test_it_keeps_the_rules_and_its_clues_fit(seed, size):
    (puzzle,) = make("arrowword", seed, size=size).puzzles
    assert faults(puzzle.model_dump()) == []
    assert cell_in_ems(puzzle) == CELL
    assert puzzle.solution[0][0] == "#"


@example(
    [
        [Entry("CAT", "CAT", 50)],
        [Entry("CAT", "CAT", 0, (LONG,))],
        [Entry("CAT", "CAT", 50, (SHORT,))],
    ],
    False,
)
@given(st.lists(st.lists(ENTRIES, max_size=3), min_size=1, max_size=3), st.booleans())
def test_a_word_is_offered_if_a_clue_that_the_lists_give_it_is_short(lists, for_children):
    layers = Layers({str(n): EntryList(alphabet_for(), each) for n, each in enumerate(lists)})
    layers = ArrowwordOptions(audience="children" if for_children else None).choose(layers).layers
    words = {answer: layers.find(answer) for answer in layers.answers()}
    short = {answer: word for answer, word in words.items() if set(word.clues) - {LONG}}
    offered = with_short_clues(layers)
    assert offered.answers() == list(short)
    assert all(offered.find(each) == short.get(each) for each in ("CAT", "DOG", "HORSE"))


def test_the_short_clues_are_found_without_a_search_for_each_word():
    """In a stored list that takes time in proportion to its size."""
    words = EntryList(alphabet_for(), [Entry("CAT", "cat", 50, (SHORT,))])
    words.find = pytest.fail
    assert with_short_clues(Layers({"own": words})).answers() == ["CAT"]


@given(st.text("aeilmnstW -", max_size=30), st.floats(1, 8), st.integers(1, 4))
def test_short_lines_keep_every_letter_within_the_measure(text, measure, most):
    lines = short_lines(text, "en", measure, most, NARROW, break_points)
    if lines is None:
        assert text_width(" ".join(text.split()), 1, face=NARROW) > measure - 1e-9
    else:
        assert len(lines) <= most
        assert all(text_width(line, 1, face=NARROW) < measure + 1e-9 for line in lines)
        assert re.sub("[- ]", "", "".join(lines)) == re.sub("[- ]", "", text)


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
