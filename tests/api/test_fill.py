import pytest

from tests.client import refusal
from tests.samples import CORNERS_5

OPEN_3 = ["...", "...", "..."]
SQUARE = (
    b"word,clue\nBAT,Cave flier\nORE,Mine find\nWED,Marry\nBOW,Ribbon knot\nARE,Exist\nTED,A Ned\n"
)


def answers(puzzle):
    return [entry["answer"] for entry in puzzle["entries"]]


def rows(puzzle):
    return ["".join(cell or "~" for cell in row) for row in puzzle["solution"]]


def test_a_fill_is_numbered_and_carries_the_lists_clues(api):
    api.create_list("square", SQUARE)
    job = api.run(kind="fill", grid="BA.\n...\n...", wordlists=["square"], title="Six", seed=5)
    (puzzle,) = api.puzzles_of(job)
    assert rows(puzzle) == ["BAT", "ORE", "WED"]
    places = [(e["number"], e["direction"], e["row"], e["col"]) for e in puzzle["entries"]]
    assert places == [
        *[(1, "across", 0, 0), (4, "across", 1, 0), (5, "across", 2, 0)],
        *[(1, "down", 0, 0), (2, "down", 0, 1), (3, "down", 0, 2)],
    ]
    assert puzzle["entries"][0] == {
        "role": None,
        "continued": [],
        "number": 1,
        "direction": "across",
        "row": 0,
        "col": 0,
        "answer": "BAT",
        "clue": "Cave flier",
        "enumeration": "3",
        "score": 50,
        "source": "square",
    }
    assert (puzzle["type"], puzzle["title"], puzzle["seed"]) == ("crossword", "Six", 5)
    assert puzzle["origin"]["wordlists"] == job["wordlists"] == [{"name": "square", "revision": 1}]
    assert job["progress"] == {"done": 6, "total": 6}
    assert job["result"]["stats"]["seconds"] > 0


def test_the_very_first_request_gives_a_clued_crossword(api):
    job = api.run(kind="fill", grid=CORNERS_5)
    (puzzle,) = api.puzzles_of(job)
    scores = [entry["score"] for entry in puzzle["entries"]]
    assert all(entry["clue"] and entry["source"] == "starter" for entry in puzzle["entries"])
    assert puzzle["seed"] == job["request"]["seed"]
    assert job["result"]["missing_clues"] == 0
    assert job["result"]["mean_score"] == pytest.approx(sum(scores) / 10)
    assert job["result"]["least_score"] == job["result"]["weakest"][0]["score"] == min(scores)


def test_a_seed_fixes_the_fill_and_its_clues(api):
    def entries(seed):
        return api.puzzle(kind="fill", grid=CORNERS_5, seed=seed, effort="first")["entries"]

    assert entries(1) == entries(1)
    assert len({str(entries(seed)) for seed in range(4)}) == 4


def test_unchecked_cells_and_a_given_word_that_no_list_has(api):
    job = api.run(kind="fill", grid=["BZT", ".#.", "..."], effort="first")
    (puzzle,) = api.puzzles_of(job)
    assert len(set(answers(puzzle))) == 4
    given = puzzle["entries"][0]
    assert (given["answer"], given["clue"], given["source"]) == ("BZT", None, None)
    assert job["result"]["missing_clues"] == 1


def test_every_cell_form(api):
    grid = ["~[BD]..", "....", "....", "..{ST}~"]
    puzzle = api.puzzle(kind="fill", grid=grid, circles=[[1, 1]], effort="first")
    solution = puzzle["solution"]
    assert (solution[0][0], solution[3][3], solution[3][2]) == (None, None, "ST")
    assert solution[0][1] in "BD"
    assert "".join(solution[3][:3]) in answers(puzzle)
    assert puzzle["circles"] == [[1, 1]]


def test_include_exclude_and_count(api):
    first = api.puzzle(kind="fill", grid=CORNERS_5, seed=1, effort="first", include=["at sea"])
    assert "ATSEA" in answers(first)
    job = api.run(kind="fill", grid=CORNERS_5, effort="first", exclude=answers(first), count=3)
    fills = [set(answers(puzzle)) for puzzle in api.puzzles_of(job)]
    assert len(fills) == len(job["result"]["fills"]) == 3
    assert not set(answers(first)) & set.union(*fills)


def test_unfillable_then_add_a_word_and_retry(api):
    api.create_list("square", SQUARE.replace(b"WED", b"WET"))
    failed = api.run(kind="fill", grid=["BA.", "...", "..."], wordlists=["square"])
    assert (failed["state"], failed["result"]) == ("failed", None)
    assert failed["error"]["code"] == "unfillable"
    assert {"number", "direction", "pattern"} <= set(failed["error"]["details"]["slots"][0])
    api.put("/v1/wordlists/square/words/wed", json={})
    retried = api.finished(api.post(f"/v1/jobs/{failed['id']}/retry").json())
    assert retried["request"] == failed["request"]
    assert rows(api.puzzles_of(retried)[0]) == ["BAT", "ORE", "WED"]


def test_the_plain_strategy_shows_its_steps(api):
    api.create_list("square", SQUARE.replace(b"BAT,", b"ZOO,Dead end\nBAT,"))
    request = {"kind": "fill", "grid": OPEN_3, "wordlists": ["square"], "strategy": "plain"}
    job = api.run(**request)
    assert rows(api.puzzles_of(job)[0]) == ["BAT", "ORE", "WED"]
    steps = [(step["action"], step["answer"]) for step in job["result"]["trace"]]
    assert steps[:3] == [("place", "ZOO"), ("remove", "ZOO"), ("place", "BAT")]
    short = api.run(**request, trace_limit=2)["result"]
    assert (short["trace"], short["trace_truncated"]) == (job["result"]["trace"][:2], True)


def test_require_clues_leaves_out_words_without_one(api):
    api.create_list("mixed", b"CAT;90\nDOG;10;Barker\n")
    request = {"kind": "fill", "grid": ["..."], "wordlists": ["mixed"]}
    assert answers(api.puzzle(**request)) == ["CAT"]
    assert answers(api.puzzle(**request, require_clues=True)) == ["DOG"]


def test_the_earlier_list_wins_and_zero_bans(api):
    api.create_list("large", b"CAT;90;Mouser\nCOT;80;Camp bed\nDOG;70;Barker\nice cream;50;Treat\n")
    api.create_list("mine", b"CAT;0\nCOT;30;My own clue\nDOG;20\nICECREAM;99\n")
    puzzle = api.puzzle(
        kind="fill", grid=["C..#D..#", "########", "........"], wordlists=["mine", "large"]
    )
    found = [
        (e["answer"], e["score"], e["clue"], e["enumeration"], e["source"])
        for e in puzzle["entries"]
    ]
    assert found == [
        ("COT", 30, "My own clue", "3", "mine"),
        ("DOG", 20, "Barker", "3", "mine"),
        ("ICECREAM", 99, "Treat", "3,5", "mine"),
    ]


def test_turkish_dotted_and_dotless_i_never_cross(api):
    api.create_list("tr", "ılık\nizmir\nırmak\n".encode(), language="tr")
    grid = [".....", ".####", ".####", ".####"]
    assert answers(api.puzzle(kind="fill", grid=grid, wordlists=["tr"])) == ["IRMAK", "ILIK"]
    failed = api.run(kind="fill", grid=grid, wordlists=["tr"], exclude=["ırmak"])
    assert failed["error"]["code"] == "unfillable"
    mixed = api.post(
        "/v1/jobs", json={"kind": "fill", "grid": grid, "wordlists": ["tr", "starter"]}
    )
    assert "İ" in refusal(mixed, 422, "mixed_alphabets")


def test_a_refill_keeps_the_rest_with_its_edited_clues(api):
    grid = ["...#...", "...#...", "...#..."]
    before = api.puzzle(kind="fill", grid=grid, effort="first", title="Twins", circles=[[0, 0]])
    edit = {"clues": [{"number": 1, "direction": "across", "clue": "My own"}]}
    before = api.patch(f"/v1/puzzles/{before['id']}", json=edit).json()
    on_the_right = [entry["answer"] for entry in before["entries"] if entry["col"] > 3]
    region = {"top": 0, "left": 3, "bottom": 2, "right": 6}
    after = api.puzzle(kind="fill", puzzle=before["id"], region=region, exclude=on_the_right)

    def on_the_left(puzzle):
        return [entry for entry in puzzle["entries"] if entry["col"] < 3]

    assert on_the_left(after) == on_the_left(before)
    assert not set(on_the_right) & set(answers(after))
    assert (after["title"], after["circles"]) == ("Twins", [[0, 0]])
    assert api.json(f"/v1/puzzles/{before['id']}") == before


@pytest.mark.parametrize(
    ("fields", "status", "code", "named"),
    [
        ({"grid": ["...", ".."]}, 422, "ragged_grid", "Row 2"),
        ({"grid": ["...", ".!."]}, 422, "unknown_character", "Row 2, column 2"),
        ({"grid": ["..", ".[A"]}, 422, "unknown_character", "Row 2, column 2"),
        ({"grid": ["..*"]}, 422, "unknown_character", "enumerate"),
        ({"grid": [".#", "#."]}, 422, "no_slots", "grid"),
        ({"grid": ["..#."]}, 422, "isolated_cell", "column 4"),
        ({"grid": []}, 422, "empty_grid", "grid"),
        ({"grid": ["CAT", "###", "cat"]}, 422, "repeated_answer", "Row 3, column 1"),
        ({"grid": ["." * 65]}, 422, "limit_exceeded", "MAX_GRID_SIDE"),
        ({"grid": [".."] * 65}, 422, "limit_exceeded", "65 rows"),
        ({"grid": 7}, 422, "invalid_request", "grid"),
        ({"grid": None}, 422, "invalid_request", "`grid`"),
        ({"wordlists": ["absent"]}, 404, "wordlist_not_found", "wordlists"),
        ({"time_limit": 3601}, 422, "limit_exceeded", "time_limit"),
        ({"seed": 2**53}, 422, "invalid_request", "seed"),
        ({"min_scroe": 3}, 422, "invalid_request", "nearest known one is `min_score`"),
        ({"date": "today"}, 422, "invalid_request", "date: unknown field; see /docs"),
        ({"title": "a\0b"}, 422, "invalid_request", "title"),
        ({"exclude": ["ok", "да"]}, 422, None, "exclude.1"),
        ({"include": ["cat"], "exclude": ["CAT"]}, 422, "invalid_request", "CAT"),
        ({"strategy": "plain", "count": 2}, 422, "invalid_request", "count"),
        ({"circles": [[3, 0]]}, 422, "invalid_request", "circles"),
        ({"grid": None, "puzzle": "x", "region": [[0, 0]]}, 404, "puzzle_not_found", "'x'"),
        ({"kind": "import"}, 422, "unknown_kind", "fill"),
    ],
)
def test_a_bad_request_is_refused_and_nothing_is_queued(api, fields, status, code, named):
    response = api.post("/v1/jobs", json={"kind": "fill", "grid": OPEN_3, **fields})
    assert named in refusal(response, status, code)
    assert api.json("/v1/jobs")["items"] == []
