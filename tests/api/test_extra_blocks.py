from tests.client import body_of, refusal


def rows_of(puzzle):
    return ["".join(row) for row in puzzle["solution"]]


def test_blocks_are_added_only_where_they_are_allowed_and_are_reported(api):
    api.create_list("pets", b"CAT;50;Purrer\nDOG;50;Barker\n")
    request = {"kind": "fill", "grid": ["C......"], "wordlists": ["pets"]}
    assert api.run(**request)["error"]["code"] == "unfillable"
    job = api.run(**request | {"grid": [".C..."]}, extra_blocks=2)
    (puzzle,) = api.puzzles_of(job)
    assert (job["result"]["added_blocks"], rows_of(puzzle)) == ([[0, 0], [0, 4]], ["#CAT#"])
    assert puzzle["entries"][0]["clue"] == "Purrer"
    assert api.run(**request | {"grid": ["C.."]}, extra_blocks=2)["result"]["added_blocks"] == []
    error = api.run(**request | {"grid": [".C..."]}, extra_blocks=2, circles=[[0, 4]])["error"]
    assert (error["code"], error["details"]["slots"][0]["pattern"]) == ("unfillable", "?C???")
    assert "extra blocks" in error["message"]


def test_an_earlier_fill_and_a_region_take_blocks_too(api):
    api.create_list("pets", b"CAT;50\nDOG;90\nEEL;20\nEMU;90\n")
    request = {"kind": "fill", "wordlists": ["pets"], "extra_blocks": 2}
    mended = api.puzzle(**request, grid=["C...#...#...."], earlier=["C...#EEL#XDOG"])
    assert rows_of(mended) == ["CAT##EEL##DOG"]
    corner = api.puzzle(**request, grid=["C...#QQ.#...."], region=[[0, 1], [0, 2], [0, 3]])
    assert rows_of(corner) == ["CAT##QQ*##***"]


def test_a_refill_keeps_its_linked_clue_when_a_block_changes_the_numbers(api):
    api.create_list("three", b"ORE\nWED\nBOW\nARE\nBAT\nTED\nATE\nTEN\nWEN\n")
    across = [{"number": number, "direction": "across"} for number in (7, 8)]
    saved = {
        "grid": ["ABCD####", "EFGH####", "IJKL####", "########", "SEA#COW#"],
        "clues": [across[0] | {"clue": "Manatee", "enumeration": "3,3", "continued": across[1:]}],
    }
    id = body_of(api.post("/v1/grids/save", json=saved))["id"]
    region = {"top": 0, "left": 0, "bottom": 2, "right": 3}
    puzzle = api.puzzle(kind="fill", puzzle=id, region=region, wordlists=["three"], extra_blocks=3)
    (head,) = (entry for entry in puzzle["entries"] if entry["answer"] == "SEA")
    assert (head["number"], head["clue"], head["continued"][0]["number"]) == (6, "Manatee", 7)


def test_what_cannot_go_with_extra_blocks_is_refused(api):
    request = {"kind": "fill", "grid": ["...."], "extra_blocks": 2}
    for field, value, named in [
        ("extra_blocks", -1, "extra_blocks"),
        ("strategy", "plain", "extra_blocks"),
        ("block_symmetry", "diagonal", "square"),
    ]:
        assert named in refusal(api.post("/v1/jobs", json=request | {field: value}), 422)
