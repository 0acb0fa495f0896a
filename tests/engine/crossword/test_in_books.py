"""What the crossword maker does differently for a puzzle of a book."""

from random import Random

import pytest

from gridwright.engine.catalogue import type_of
from gridwright.engine.crossword.makers.design_options import CrosswordOptions
from gridwright.engine.crossword.makers.favourites import topic_count
from gridwright.engine.crossword.makers.repair import reclue, repair
from gridwright.engine.drawing.primitives import Box
from gridwright.engine.errors import GridwrightError
from gridwright.engine.history import History, RepeatRules, Usage
from gridwright.engine.limits import Limits
from gridwright.engine.maker import MakeContext
from gridwright.engine.printing.settings import PrintSettings
from gridwright.engine.watch import Watch
from gridwright.engine.words.rescoring import columns_of
from tests.engine.making import builtin_layers, make


def book_that_has_used(*answers):
    history = History()
    history.begin_book(RepeatRules(), planned=3)
    for content in "ab":
        history.add(Usage(content, answers=answers))
    return history


def test_the_brief_polish_of_a_book_leaves_no_weak_word_and_follows_the_seed():
    one, again = (make("crossword", 3, history=book_that_has_used(), size=11) for _ in range(2))
    alone = make("crossword", 3, size=11)
    assert one.puzzles == again.puzzles
    assert min(entry.score for entry in one.puzzles[0].entries) >= 40
    assert one.result["stats"]["steps"] < alone.result["stats"]["steps"] / 2


def test_a_repair_that_would_cost_a_puzzle_its_topic_has_it_made_again():
    fields = {"size": 11, "topic": "ocean", "effort": "first"}
    (puzzle,) = make("crossword", **fields).puzzles

    def repaired(answers):
        history, layers = book_that_has_used(*answers), builtin_layers()
        context = MakeContext(0, Limits(), lambda only_clued: layers, Watch, None, history)
        return repair(puzzle, CrosswordOptions(**fields), context)

    plain = next(e.answer for e in puzzle.entries if not e.role and len(e.answer) == 4)
    assert topic_count(repaired([plain])) == topic_count(puzzle)
    short = sorted((entry.answer for entry in puzzle.entries if entry.role), key=len)
    assert repaired(short[: topic_count(puzzle) - 5]) is None


def test_a_puzzle_on_a_topic_that_cannot_lose_a_repeated_clue_is_made_again():
    fields = {"size": 11, "topic": "ocean", "effort": "first"}
    (puzzle,) = make("crossword", **fields).puzzles
    kept, history = next(entry for entry in puzzle.entries if entry.role), History()
    history.begin_book(RepeatRules(unique_from_length=None), planned=25)
    history.add(Usage("a", answers=[kept.answer], clues={kept.answer: "Another clue"}))
    context = MakeContext(0, Limits(), lambda **_: builtin_layers(), Watch, None, history)
    assert repair(puzzle, CrosswordOptions(**fields), context) is not None
    history.add(Usage("b", clues={kept.answer: kept.clue}))
    assert repair(puzzle, CrosswordOptions(**fields), context) is None


def test_a_topic_entry_whose_own_clues_are_used_up_takes_an_everyday_one():
    options, layers = CrosswordOptions(size=11, topic="books", effort="first"), builtin_layers()
    (puzzle,) = make("crossword", size=11, topic="books", effort="first").puzzles
    topic, history = options.choose(layers).topic, History()
    on_topic = [entry.answer for entry in puzzle.entries if entry.role]
    for answer in on_topic:
        for clue in topic[answer].clues:
            history.add(Usage(clue, clues={answer: clue}))
    context = MakeContext(0, Limits(), lambda **_: layers, Watch, None, history)
    spare = [
        entry
        for entry in reclue(puzzle, options, context).entries
        if entry.answer in on_topic
        and (word := layers.find(entry.answer))
        and len(set(word.clues) - set(topic[entry.answer].clues)) > 1
    ]
    assert spare
    for entry in spare:
        assert not history.clue_uses(entry.clue)
        assert (entry.role is None) == ("slant" in topic[entry.answer].tags)


def test_a_built_in_theme_is_refused_at_once_where_the_floor_leaves_few_words():
    with pytest.raises(GridwrightError, match="that score 50 or more"):
        make("crossword", auto_theme=True, min_score=50)


def test_words_are_found_in_their_own_rows_and_strangers_in_none():
    lexicon, chance = builtin_layers().lexicon, Random(0)
    listed = chance.sample(builtin_layers().answers(), 300)
    strangers = {answer[::-1] + "Q" for answer in listed} | {"AAAAAAA", "ZZZZZZZ"}
    assert [lexicon.find(answer).answer for answer in listed] == listed
    assert not any(map(lexicon.find, strangers))
    columns = columns_of(lexicon, dict.fromkeys([*listed, *strangers], 1))
    rows = [(length, row) for length, column in columns.items() for row in column.nonzero()[0]]
    assert sorted(lexicon.word(*each).answer for each in rows) == sorted(listed)


def test_a_cover_shows_no_theme_answer():
    theme = ["burger kings", "perfect tens"]
    (crossword,) = make("crossword", theme=theme, effort="first").puzzles
    teaser = type_of(crossword).piece(crossword, PrintSettings()).teaser(Box(400, 400))
    shown = "".join(text.text for text in teaser.texts())
    assert len(shown) > 10
    assert "BURGERKINGS" not in shown
    assert "PERFECTTENS" not in shown
