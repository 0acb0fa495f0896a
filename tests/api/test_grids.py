from tests.client import body_of, refusal


def test_a_check_numbers_the_grid_and_names_each_broken_rule(api):
    report = body_of(api.post("/v1/grids/check", json={"grid": ["CA.", ".#.", "..."]}))
    assert (report["valid"], report["word_count"], report["lengths"]) == (False, 4, {"3": 4})
    assert "rotational" in report["symmetry"]
    assert report["slots"][0] == {
        "number": 1,
        "direction": "across",
        "row": 0,
        "col": 0,
        "length": 3,
        "pattern": "CA?",
    }
    (problem,) = report["problems"]
    assert (problem["rule"], problem["cells"][0]) == ("unchecked_cell", [0, 1])
    british = {"grid": ["Ş..", ".#.", "..."], "style": "british", "language": "tr"}
    report = body_of(api.post("/v1/grids/check", json=british))
    assert (report["valid"], report["alphabet"][:4]) == (True, "ABCÇ")
    german = body_of(api.post("/v1/grids/check", json={"grid": ["."], "language": "de"}))
    assert german["spellings"].items() >= {("Ä", "AE"), ("ẞ", "SS")}
    refusal(api.post("/v1/grids/check", json={"grid": ["..", "."]}), 422, "ragged_grid")


def test_candidates_are_the_words_that_survive_their_crossings(api):
    api.create_list("few", b"CAT;40\nCAR;60\nCAB;90\nTEN;50\nRUN;50\n")
    slot = {"number": 1, "direction": "across"}
    request = {"grid": ["CA.", "##.", "##N"], "wordlists": ["few"], "slot": slot}
    report = body_of(api.post("/v1/grids/candidates", json=request))
    assert [word["answer"] for word in report["words"]] == ["CAR", "CAT"]
    assert [each["count"] for each in report["slots"]] == [2, 2]
    assert report["cells"] == [["C", "A", "RT"], [None, None, "EU"], [None, None, "N"]]
    assert report["dead_ends"] == []
    assert body_of(api.post("/v1/grids/candidates", json=request | {"min_score": 55}))["dead_ends"]
    absent = request | {"slot": slot | {"number": 7}}
    assert "7 across" in refusal(api.post("/v1/grids/candidates", json=absent), 422)


def test_candidates_leave_out_excluded_words_and_describe_given_ones(api):
    api.create_list("few", b"CAT;40;Pet\nCAR;60\nTEN;50\nRUN;50\n")
    slot = {"number": 1, "direction": "across"}
    request = {"grid": ["CA.", "##.", "##N"], "wordlists": ["few"], "slot": slot}
    report = body_of(api.post("/v1/grids/candidates", json=request | {"exclude": ["run"]}))
    assert [word["answer"] for word in report["words"]] == ["CAT"]
    report = body_of(api.post("/v1/grids/candidates", json=request | {"grid": ["CAT", "##O"]}))
    assert [each["listed"] for each in report["slots"]] == [
        {"answer": "CAT", "score": 40, "source": "few", "enumeration": "3", "clues": ["Pet"]},
        None,
    ]


def test_a_lone_cell_or_a_repeat_does_not_stop_the_candidates(api):
    api.create_list("few", b"CAT\nCAR\nCAB\n")
    grid = ["CAT#.", "#####", "CAT##", "#####", "CA.##"]
    request = {"grid": grid, "wordlists": ["few"], "slot": {"number": 3, "direction": "across"}}
    report = body_of(api.post("/v1/grids/candidates", json=request))
    assert {word["answer"] for word in report["words"]} == {"CAR", "CAB"}
    refusal(api.post("/v1/grids/candidates", json={"grid": [".#", "#."]}), 422, "no_slots")


def test_a_region_is_filled_although_the_rest_cannot_be(api):
    api.create_list("few", b"CAT;90\nCAR;60\nCAB;50\nTEN\nRUN\n")
    grid = ["CA.#QQ.", "##.####", "##N#CAT"]
    request = {"kind": "fill", "grid": grid, "wordlists": ["few"]}
    assert api.run(**request)["error"]["code"] == "unfillable"
    puzzle = api.puzzle(**request, region={"top": 0, "left": 0, "bottom": 0, "right": 2})
    assert ["".join(row) for row in puzzle["solution"]] == ["CAR#QQ*", "##*####", "##N#CAT"]
    (stuck,) = api.run(**request, region=[[0, 6]])["error"]["details"]["slots"]
    assert (stuck["number"], stuck["pattern"]) == (3, "QQ?")


def test_a_regions_best_word_gives_way_to_one_that_leaves_its_neighbours_fillable(api):
    api.create_list("few", b"CAT;90\nBUS;50\nSEA;50\n")
    request = {"kind": "fill", "grid": ["...", "##.", "##."], "wordlists": ["few"]}
    assert api.puzzle(**request, region=[[0, 0], [0, 1]])["solution"][0] == ["B", "U", "*"]


def test_every_slot_through_a_region_of_an_open_grid_can_still_take_a_word(api):
    corner = {"top": 0, "left": 0, "bottom": 1, "right": 2}
    rows = api.puzzle(kind="fill", grid=["......."] * 7, region=corner)["solution"]
    assert sum(cell != "*" for row in rows for cell in row) == 6
    for cells in [*rows[:2], *list(zip(*rows, strict=True))[:3]]:
        pattern = "".join(cells).replace("*", "?")
        assert api.json("/v1/wordlists/starter/words", pattern=pattern)["total"]


def test_a_grid_is_saved_as_it_stands_and_exports(api):
    api.create_list("few", b"CAT;40;Pet\nCOW;60;Grazer\n")
    request = {
        "grid": ["CAT", "O#.", "W{ET}."],
        "wordlists": ["few"],
        "title": "Farm",
        "circles": [[0, 1]],
        "clues": [{"number": 1, "direction": "down", "clue": "Mooer", "enumeration": "1,2"}],
    }
    response = api.post("/v1/grids/save", json=request)
    assert response.status_code == 201
    puzzle = api.json(response.headers["Location"])
    assert puzzle["solution"] == [["C", "A", "T"], ["O", "#", "*"], ["W", "ET", "*"]]
    entries = [(e["answer"], e["clue"], e["score"], e["enumeration"]) for e in puzzle["entries"]]
    assert entries == [("CAT", "Pet", 40, "3"), ("COW", "Mooer", 60, "1,2")]
    assert (puzzle["title"], puzzle["circles"]) == ("Farm", [[0, 1]])
    for format in ("svg", "txt", "ipuz", "puz", "jpz", "xd"):
        assert api.get(f"/v1/puzzles/{puzzle['id']}.{format}").status_code == 200, format


def test_saving_needs_no_list_and_names_what_is_wrong(api):
    puzzle = body_of(api.post("/v1/grids/save", json={"grid": ["şiş"], "language": "tr"}))
    assert (puzzle["language"], puzzle["entries"][0]["answer"]) == ("tr", "ŞİŞ")
    stray = {"grid": ["AB"], "clues": [{"number": 1, "direction": "down", "clue": "?"}]}
    assert "clues.0" in refusal(api.post("/v1/grids/save", json=stray), 422, "unknown_slot")
    circled = {"grid": ["AB#"], "circles": [[0, 2]]}
    assert "circles" in refusal(api.post("/v1/grids/save", json=circled), 422)
    assert len(api.json("/v1/puzzles")["items"]) == 1


def test_verified_candidates_carry_their_fill_or_are_proved_dead_ends(api):
    api.create_list("few", b"CAT;90\nCAR;80\nCOW;20\nCUB;30\n")
    slot = {"number": 1, "direction": "across"}
    request = {"grid": ["C..#CA.#CA."], "wordlists": ["few"], "slot": slot}
    plain = body_of(api.post("/v1/grids/candidates", json=request))
    assert plain["words"][0].keys() == {"answer", "score", "source"}
    report = body_of(api.post("/v1/grids/candidates", json=request | {"verify": True}))
    found = [(word["answer"], word["fills"], word["fill_score"]) for word in report["words"]]
    assert found == [
        ("CAT", False, None),
        ("CAR", False, None),
        ("CUB", True, 66.67),
        ("COW", True, 63.33),
    ]
    assert report["words"][0]["fill"] is None
    assert report["words"][2]["fill"] in (["CUB#CAT#CAR"], ["CUB#CAR#CAT"])
    assert (report["verified"]["fills"], report["slots"]) == (True, plain["slots"])

    some = request | {"verify": True, "only": ["cow", "cat", "dog", "a"], "exclude": ["cub"]}
    words = body_of(api.post("/v1/grids/candidates", json=some))["words"]
    assert [(word["answer"], word["fills"]) for word in words] == [("CAT", False), ("COW", True)]
    whole = {"grid": ["CA.#CA.#CA."], "wordlists": ["few"], "verify": True}
    assert body_of(api.post("/v1/grids/candidates", json=whole))["verified"]["fills"] is False
    assert "only" in refusal(api.post("/v1/grids/candidates", json=some | {"only": ["ş3"]}), 422)
