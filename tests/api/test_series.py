from tests.client import body_of, refusal, run_by_hand

DAILY = {"kind": "crossword", "size": 9, "seed": 1, "series": "daily"}
FROM_A_FEW = {"kind": "fill", "grid": ["......."], "wordlists": ["few"], "series": "daily"}
FEW = "word,score\nalphabet,50\nbalcony,90\ncabinet,80\ndolphin,70"


def clues(*puzzles):
    return {(entry["answer"], entry["clue"]) for puzzle in puzzles for entry in puzzle["entries"]}


def long_answers(*puzzles):
    return {answer for answer, _ in clues(*puzzles) if len(answer) >= 7}


def pattern(puzzle):
    return tuple(cell == "#" for row in puzzle["solution"] for cell in row)


def volume(api, book):
    return [api.json(f"/v1/puzzles/{each}") for each in api.json(f"/v1/books/{book}")["puzzles"]]


def listed(api, collection, series):
    return [each["id"] for each in api.json(f"/v1/{collection}", series=series)["items"]]


def test_the_same_request_gives_a_new_puzzle_until_the_series_is_forgotten(api, new_owner):
    first, second = api.puzzle(**DAILY), api.puzzle(**DAILY)
    assert pattern(first) != pattern(second)
    assert not clues(first) & clues(second)
    assert [(each["name"], each["size"]) for each in api.json("/v1/series")["items"]] == [
        ("daily", 2)
    ]

    assert listed(api, "puzzles", "daily") == [second["id"], first["id"]]
    assert listed(api, "jobs", "daily") == [second["origin"]["job"], first["origin"]["job"]]
    assert listed(api, "puzzles", "weekly") == listed(api, "jobs", "weekly") == []

    other = new_owner()
    refusal(other.get("/v1/series/daily"), 404, "series_not_found")
    refusal(other.delete("/v1/series/daily"), 404)
    assert other.puzzle(**DAILY)["entries"] == first["entries"]

    assert api.delete(f"/v1/puzzles/{first['id']}").status_code == 204
    assert api.json("/v1/series/daily")["size"] == 2
    assert api.delete("/v1/series/daily").status_code == 204
    assert api.puzzle(**DAILY)["entries"] == first["entries"]
    assert api.json("/v1/series/daily")["size"] == 1


def test_a_second_volume_repeats_nothing_and_a_new_edition_counts_once(api):
    section = {"count": 4, "puzzle": {"kind": "crossword", "size": 9}}
    request = {"kind": "book", "series": "coffee", "seed": 1, "sections": [section]}
    books = [api.run(**request)["result"]["book"] for _ in range(2)]
    one, two = (volume(api, book) for book in books)
    assert not clues(*one) & clues(*two)
    assert not long_answers(*one) & long_answers(*two)
    assert len(set(map(pattern, one + two))) == 8
    assert set(listed(api, "puzzles", "coffee")) == {puzzle["id"] for puzzle in one + two}
    edition = api.post(f"/v1/books/{books[1]}/rebind", json={"replace": [{"number": 1}]})
    assert api.finished(body_of(edition))["result"]["relaxed"] is None
    assert api.json("/v1/series/coffee")["size"] == 9


def test_a_job_sees_the_series_as_the_jobs_before_it_left_it(idle_service):
    service, api = idle_service()
    api.create_list("few")
    run_by_hand(service, api, body_of(api.post("/v1/wordlists/few/imports", content=FEW)))

    def answer(job):
        return api.puzzles_of(run_by_hand(service, api, job))[0]["entries"][0]["answer"]

    assert answer(api.submit(**FROM_A_FEW)) == "BALCONY"
    early, late = api.submit(**FROM_A_FEW), api.submit(**FROM_A_FEW)
    assert answer(early) == "CABINET"
    api.delete("/v1/series/daily")
    assert answer(late) == "DOLPHIN"


def test_a_series_that_has_used_every_word_goes_on(api):
    api.create_list("few", FEW)
    made = [api.puzzle(**FROM_A_FEW)["entries"][0]["answer"] for _ in range(4)]
    assert made == ["BALCONY", "CABINET", "DOLPHIN", "BALCONY"]


def test_a_series_belongs_to_the_book_and_not_to_a_section(api):
    refused = api.post("/v1/jobs", json={"kind": "book", "sections": [{"puzzle": DAILY}]})
    assert "sections.0.puzzle.series" in refusal(refused, 422)


def test_jobs_that_are_submitted_together_repeat_nothing(api):
    api.create_list("few", FEW)
    jobs = [api.submit(**FROM_A_FEW) for _ in range(3)]
    made = [api.puzzles_of(api.finished(job))[0]["entries"][0]["answer"] for job in jobs]
    assert made == ["BALCONY", "CABINET", "DOLPHIN"]
