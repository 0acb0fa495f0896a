"""Word searches, codewords and fill-ins in books, in series and on paper."""

from collections import Counter

import pytest
from pypdfium2 import PdfDocument

from gridwright.engine.catalogue import puzzle_types
from tests.client import refusal
from tests.engine.word_puzzles.checkers import cells_of, check_fill_in, check_word_search, runs_of
from tests.samples import random_words

KINDS = ["word_search", "codeword", "fill_in"]


def pages_of(content):
    return [page.get_textpage().get_text_range() for page in PdfDocument(content)]


def bound(api, sections, **design):
    job = api.run(kind="book", seed=1, sections=sections, **design)
    assert job["state"] == "succeeded", job["error"]
    book = api.json(f"/v1/books/{job['result']['book']}")
    assert {rule["rule"] for rule in book["preflight"]["rules"] if not rule["met"]} <= {
        "least_pages"
    }
    puzzles = [api.json(f"/v1/puzzles/{each}") for each in book["puzzles"]]
    return job["result"], puzzles, pages_of(api.get(f"/v1/books/{book['id']}.pdf").content)


def answers_of(puzzle):
    if puzzle["type"] == "word_search":
        return [entry["answer"] for entry in puzzle["entries"]]
    letters = cells_of(puzzle["solution"])
    return ["".join(map(letters.get, run)) for run in runs_of(puzzle["solution"])]


def test_a_book_has_two_to_a_page_and_repeats_no_long_word(api):
    sections = [{"count": 4, "per_page": 2, "puzzle": {"kind": kind}} for kind in KINDS]
    result, puzzles, pages = bound(api, sections, trim="8.5x11")
    assert not result["relaxed"]
    assert sum(page.count("Solution on page") == 2 for page in pages) == 6
    assert max(Counter(answer for each in puzzles[:4] for answer in answers_of(each)).values()) == 1
    long = [answer for each in puzzles[4:] for answer in answers_of(each) if len(answer) >= 7]
    assert len(long) == len(set(long))
    check_word_search(puzzles[0])
    check_fill_in(puzzles[-1])


def test_in_large_print_a_word_search_shrinks_to_one_page(api):
    sections = [{"count": 1, "puzzle": {"kind": kind, "language": "en"}} for kind in KINDS]
    sections[0]["puzzle"] |= {"topic": "christmas", "hidden_message": "Ho ho ho"}
    _, (search, *_), pages = bound(api, sections, trim="6x9", large_print=True, language="de")
    assert 9 <= search["width"] < 15
    (page,) = (page for page in pages if "Versteckte Botschaft" in page)
    assert all(entry["display"].upper() in page.replace("’", "'") for entry in search["entries"])
    assert "Rätsel 1" in page
    assert all(puzzle_types()[kind].rules["de"].name in "".join(pages) for kind in KINDS)


def test_a_series_goes_through_its_list_before_it_repeats(api):
    words = random_words(30, 6, "BCDFGHJKLMNPQRVWZ")
    api.create_list("spelling", "\n".join(words).encode())
    request = {"kind": "word_search", "wordlists": ["spelling"], "pick": 10, "series": "weekly"}
    assert sorted(word for _ in range(3) for word in answers_of(api.puzzle(**request))) == words


@pytest.mark.parametrize("kind", KINDS)
def test_the_rules_are_in_each_language_of_a_book(kind):
    rules = puzzle_types()[kind].rules
    assert rules.keys() == {"en", "de", "id", "tr"}
    for each in rules.values():
        assert each.topics.keys() >= rules["en"].topics.keys()
        assert each.phrases.keys() == rules["en"].phrases.keys()


def test_a_worksheet_is_in_its_language_and_keeps_the_message_to_its_key(api):
    words = ["çiçek", "ılık", "güneş ışığı"]
    search = api.puzzle(kind="word_search", words=words, language="tr", hidden_message="iyi iş")
    path = f"/v1/puzzles/{search['id']}"
    (sheet,) = pages_of(api.get(f"{path}.pdf?name_line=true").content)
    assert all(text in sheet for text in ("Adı Soyadı", "ÇİÇEK", "GÜNEŞ IŞIĞI", "Gizli mesaj"))
    assert "Gizli mesaj: _ _ _   _ _" in api.get(f"{path}.txt").text
    assert "Gizli mesaj: iyi iş" in api.get(f"{path}.txt?view=solution").text


@pytest.mark.parametrize(("size", "field"), [(2, "size"), ([9, 2], "size.1")])
def test_a_size_that_is_too_small_gets_one_complaint(api, size, field):
    response = api.post("/v1/jobs", json={"kind": "codeword", "size": size})
    assert refusal(response, 422) == f"{field}: Input should be greater than or equal to 5."
