"""Themes, topics and puzzles for children."""

from collections import Counter

import pytest

from gridwright.engine.words.builtin import builtin_for
from tests.client import body_of, refusal

GARDEN = """
    ACORN APHID ARBOR ASTER BEAN BED BEET BLOSSOM BUD BULB COMPOST DAISY FERN FLOWERPOT GNOME HEDGE
    HERB HOE HOSE IRIS LAWN LEAF MARIGOLD MOSS MULCH ONION PEA PETAL PLOT POTATO RAKE ROOT ROSE SEED
    SEEDLING SHED SNAIL SOIL SPADE STEM SUNFLOWER TOMATO TRELLIS TROWEL TULIP VINE WEED WORM
"""


def with_role(puzzle, role):
    return [entry for entry in puzzle["entries"] if entry["role"] == role]


def book_of(api, count, **puzzle):
    job = api.run(
        kind="book", seed=1, sections=[{"count": count, "puzzle": {"kind": "crossword"} | puzzle}]
    )
    assert job["state"] == "succeeded", job["error"]
    ids = api.json(f"/v1/books/{job['result']['book']}")["puzzles"]
    return job["result"], [api.json(f"/v1/puzzles/{each}") for each in ids]


def test_a_built_in_theme_brings_its_title_its_order_and_its_circles(api):
    theme = next(each for each in api.json("/v1/themes")["items"] if each["kind"] == "hidden_word")
    job = api.run(kind="crossword", auto_theme=theme["title"], seed=1)
    (puzzle,) = api.puzzles_of(job)
    entries = with_role(puzzle, "theme")
    assert puzzle["title"] == theme["title"]
    assert [entry["answer"] for entry in entries] == theme["answers"]
    rows = {row for row, _ in puzzle["circles"]}
    circled = {
        "".join(puzzle["solution"][r][c] for r, c in puzzle["circles"] if r == row) for row in rows
    }
    assert len(rows) >= 3
    assert len(circled) == 1
    assert (job["result"]["warnings"], job["result"]["missing_clues"]) == ([], 0)


def test_a_series_takes_no_theme_twice_and_the_users_title_wins(api):
    request = {"kind": "crossword", "auto_theme": True, "seed": 1, "series": "s", "effort": "first"}
    first, second = api.puzzle(**request), api.puzzle(**request, title="Mine")
    assert first["title"] in {each["title"] for each in api.json("/v1/themes")["items"]}
    assert second["title"] == "Mine"
    assert with_role(first, "theme")[0]["answer"] != with_role(second, "theme")[0]["answer"]


@pytest.mark.parametrize("seed", range(3))
def test_a_revealer_comes_last_and_names_the_others(api, seed):
    revealer = {"word": "space race", "clue": "Contest behind {theme}"}
    theme = ["moon rover", "launch site", "rocket ship", revealer]
    job = api.run(kind="crossword", theme=theme, seed=seed, effort="first")
    *others, last = with_role(api.puzzles_of(job)[0], "theme")
    assert [entry["answer"] for entry in others] == ["MOONROVER", "LAUNCHSITE", "ROCKETSHIP"]
    a, b, c = (entry["number"] for entry in others)
    assert last["clue"] == f"Contest behind {a}-, {b}- and {c}-Across"
    assert "The theme answer MOONROVER has no clue." in job["result"]["warnings"]


def test_an_order_that_symmetry_forbids_is_reported_and_keeps_its_last(api):
    theme = ["moon rover", "launch site", "space race", "rocket ship"]
    job = api.run(kind="crossword", theme=theme, seed=1, effort="first")
    assert with_role(api.puzzles_of(job)[0], "theme")[-1]["answer"] == "ROCKETSHIP"
    assert any("order could not be kept" in each for each in job["result"]["warnings"])


def test_a_section_deals_out_themes_and_says_so_if_it_repeats_one(api):
    themes = [
        {"title": word, "words": [{"word": word, "clue": "It"}]}
        for word in ("Aardvarks", "Elephants")
    ]
    small = {"size": 9, "effort": "first"}
    result, puzzles = book_of(api, 2, themes=themes, **small)
    assert [(p["title"], with_role(p, "theme")[0]["answer"]) for p in puzzles] == [
        ("Aardvarks", "AARDVARKS"),
        ("Elephants", "ELEPHANTS"),
    ]
    assert result["relaxed"] is None
    result, _ = book_of(api, 2, theme=themes[0]["words"], **small)
    assert result["relaxed"]["message"].startswith("A `theme` goes into every puzzle")


def test_a_topic_gives_each_puzzle_twelve_entries_and_its_longest(api):
    _, puzzles = book_of(api, 3, topic="gardening")
    clues = Counter(entry["clue"] for puzzle in puzzles for entry in with_role(puzzle, "topic"))
    assert max(clues.values()) == 1
    for puzzle in puzzles:
        lengths = [len(entry["answer"]) for entry in with_role(puzzle, "topic")]
        assert len(lengths) >= 12
        assert max(lengths) == max(len(entry["answer"]) for entry in puzzle["entries"])


def test_the_users_themed_list_is_dealt_out_evenly(api):
    api.create_list(
        "garden",
        "word,clue\n" + "\n".join(f"{w},Bed no. {n}" for n, w in enumerate(GARDEN.split())),
    )
    _, puzzles = book_of(api, 8, wordlists=["garden", "starter"], size=13)
    counts = [len(with_role(puzzle, "topic")) for puzzle in puzzles]
    assert min(counts) >= 4, counts
    assert max(counts) - min(counts) <= 3, counts


def test_a_retry_takes_the_clue_that_a_theme_answer_has_gained(api):
    api.create_list("mine", "zzyzx,Desert road")
    puzzle = {"kind": "crossword", "size": 9, "effort": "first", "theme": ["moonrover"]}
    section = {"puzzle": puzzle | {"wordlists": ["mine", "starter"]}}
    job = api.run(kind="book", seed=1, sections=[section])
    assert job["error"]["code"] == "missing_clues"
    api.upload("mine", "word,clue\nmoonrover,Lunar buggy")
    job = api.finished(body_of(api.post(f"/v1/jobs/{job['id']}/retry")))
    assert job["state"] == "succeeded", job["error"]
    (made,) = api.json(f"/v1/books/{job['result']['book']}")["puzzles"]
    assert with_role(api.json(f"/v1/puzzles/{made}"), "theme")[0]["clue"] == "Lunar buggy"


def test_a_book_says_which_puzzle_has_too_little_of_its_topic(api):
    banned = [entry.answer for entry in builtin_for("en").topic_entries("space")]
    result, _ = book_of(api, 1, size=7, effort="first", topic="space", exclude=banned)
    assert result["warnings"] == [
        "Puzzle 1: The topic has only 0 of the entries, where 3 were sought."
    ]


def test_a_count_that_falls_short_says_why(api):
    themes = [{"words": ["moon"]}, {"words": ["qqqqq", "xxxxx", "zzzzz", "jjjjj"]}]
    job = api.run(kind="crossword", size=5, themes=themes, count=2, effort="first", seed=1)
    assert len(api.puzzles_of(job)) == 1
    assert job["result"]["warnings"][-1].startswith("Puzzle 2 could not be made. theme: ")


def test_a_time_limit_that_allows_no_search_does_not_blame_the_lists(api):
    job = api.run(kind="crossword", auto_theme=True, time_limit=0.001)
    assert job["error"]["code"] == "timeout"
    assert job["error"]["message"].endswith("was laid out. Allow more time.")


@pytest.mark.parametrize("fields", [{"kind": "crossword", "size": 5}, {"kind": "freeform"}])
def test_a_topic_gives_its_title(api, fields):
    assert api.puzzle(**fields, topic="christmas", effort="first")["title"] == "Christmas"


def test_a_word_given_for_children_has_the_lists_clue_though_it_is_no_childs_word(api):
    listed = api.json("/v1/wordlists/starter/words/ABATED")
    assert "kids" not in listed["tags"]
    puzzle = api.puzzle(kind="fill", grid=["ABATED"], audience="children")
    assert puzzle["entries"][0]["clue"] == listed["clues"][0]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "fields", [{"topic": "history", "audience": "children"}, {"topic": "bible"}]
)
def test_the_words_drawn_for_a_freeform_leave_an_editor_nothing_to_mark(api, fields, seed):
    puzzle = api.puzzle(kind="freeform", effort="first", seed=seed, **fields)
    found = {each["code"] for each in api.json(f"/v1/puzzles/{puzzle['id']}/review")["items"]}
    assert len(puzzle["entries"]) == 20
    assert found <= {"weak_entry"}


def test_a_freeform_takes_words_that_clash_if_it_has_no_others(api):
    api.create_list("eyes", "eye\neyes\neyed\nprivate eye")
    assert len(api.puzzle(kind="freeform", wordlists=["eyes"], pick=3, seed=1)["entries"]) == 3


def test_a_freeform_on_a_topic_needs_no_list_and_heeds_a_ban(api):
    request = {"kind": "freeform", "topic": "christmas", "seed": 1}
    puzzle = api.puzzle(**request)
    assert len(with_role(puzzle, "topic")) == len(puzzle["entries"]) == 20
    assert all(entry["clue"] for entry in puzzle["entries"])
    api.create_list("bans", "\n".join(f"{entry['answer']};0" for entry in puzzle["entries"]))
    other = api.puzzle(**request, wordlists=["bans"])
    assert not {e["answer"] for e in puzzle["entries"]} & {e["answer"] for e in other["entries"]}


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "crossword", "size": 7},
        {"kind": "crossword", "size": 9, "style": "british"},
        {"kind": "freeform"},
    ],
)
def test_children_get_their_words_with_the_first_clue(api, fields):
    for entry in api.puzzle(**fields, audience="children", clue_difficulty="hard", seed=1)[
        "entries"
    ]:
        listed = api.json(f"/v1/wordlists/starter/words/{entry['answer']}")
        assert "kids" in listed["tags"]
        assert entry["clue"] == listed["clues"][0]


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"topic": "xmas"}, "christmas"),
        ({"auto_theme": True, "size": 5}, "made for 15×15"),
        ({"auto_theme": True, "symmetry": "mirror"}, "`rotational`"),
        ({"auto_theme": "Pink Slips", "exclude": ["sack race"]}, "`exclude`"),
        ({"auto_theme": "No Such"}, "'No Such'"),
        ({"auto_theme": True, "theme": ["moon"]}, "only one of"),
        ({"auto_theme": True, "audience": "children"}, "not for children"),
        ({"themes": [{"words": ["moon"]}], "count": 2}, "too few"),
        ({"language": "fr"}, "no built-in list"),
    ],
)
def test_what_cannot_be_had_is_refused_at_once(api, fields, named):
    assert named in refusal(api.post("/v1/jobs", json={"kind": "crossword"} | fields), 422)


def test_tags_are_not_mistaken_for_a_topic_and_its_audience(api):
    request = {"kind": "word_search", "wordlists": ["starter"], "pick": 5}
    api.run(kind="freeform", wordlists=["starter"], pick=3, tags=["christmas", "children"])
    assert api.puzzle(**request, topic="christmas", audience="children")["entries"]
