"""What a release's database is filled with: some of everything, finished and unfinished."""

from unittest import mock

from gridwright_workers.execution import execute
from tests.client import body_of, run_by_hand

SQUARE = "BAT;60;Cave flier\nARE;50;Exist\nDEN;40;Lair\nBAD;55;Not good\nORE;50;Raw metal\n"
SQUARE += "TEN;50;Decade's years\nBOT;50;Automaton\nice cream;70;Cone's load\n"
FILL = {"grid": ["BA.", "...", "..."], "wordlists": ["mine"]}
MAZE = {"kind": "maze", "width": 6, "height": 6}
MINI = {"kind": "crossword", "size": 4, "require_clues": True}
REQUESTS = [
    {"kind": "fill", **FILL, "title": "Kare <1>"},
    {"kind": "enumerate", **FILL, "keep": 1},
    {"kind": "freeform", "wordlists": ["hayvan"]},
    MINI,
    {**MAZE, "weave": 0.5},
    {"kind": "maze", "tiling": "polar", "rings": 3},
    {"kind": "forage", "width": 5, "height": 5},
    {"kind": "web", "difficulty": 1},
    {"kind": "book", "sections": [{"puzzle": MINI}, {"puzzle": MAZE}]},
    {"kind": "word_search", "words": ["bat", "ice cream"], "hidden_message": "Hi", "series": "a"},
    {"kind": "fill_in", "wordlists": ["mine"], "series": "a"},
    {"kind": "codeword", "size": 5},
    {"kind": "arrowword", "size": 8},
]


def add_lists(service, api):
    for name, language, text in (("mine", "en", SQUARE), ("hayvan", "tr", "inek;Süt verir\nkedi")):
        api.create_list(name, language=language)
        run_by_hand(service, api, body_of(api.post(f"/v1/wordlists/{name}/imports", content=text)))
    body_of(api.put("/v1/wordlists/mine/words/den", json={"clues": ["Study"], "tags": ["home"]}))


def add_puzzles(service, api, requests):
    jobs = [run_by_hand(service, api, api.submit(**request, seed=1)) for request in requests]
    assert [job["error"] for job in jobs if job["error"]] == []
    unfillable = api.submit(kind="fill", grid=["ZZ."], wordlists=["mine"])
    assert run_by_hand(service, api, unfillable)["state"] == "failed"
    file = api.get(f"/v1/puzzles/{jobs[0]['result']['puzzles'][0]}.ipuz").content
    body_of(api.post("/v1/puzzles", content=file))


def add_a_draft_and_an_edition(service, api):
    body_of(api.post("/v1/drafts", json={"id": "a", "title": "Taslak", "content": {"n": 1}}))
    body_of(api.put("/v1/drafts/a", json={"content": {"n": 2}}))
    book = api.json("/v1/books")["items"][0]["id"]
    correction = {"number": 1, "clues": [{"number": 1, "direction": "across", "clue": "New"}]}
    job = body_of(api.post(f"/v1/books/{book}/rebind", json={"correct": [correction]}))
    assert run_by_hand(service, api, job)["result"]["edition"] == 2


def add_unfinished_jobs(service, api, requests):
    """One of each kind that is queued, and a book and a count that are half done."""
    for number, request in enumerate(requests):
        headers = {"Idempotency-Key": str(number)}
        body_of(api.post("/v1/jobs", json=request | {"seed": 2}, headers=headers))
    api.create_list("queued")
    body_of(api.post("/v1/wordlists/queued/imports", content=SQUARE))
    halves = [
        {"kind": "book", "sections": [{"puzzle": MINI, "count": 2}, {"puzzle": MAZE, "count": 2}]},
        {"kind": "enumerate", "grid": ["B..", "...", "..."]},
    ]
    with mock.patch("gridwright_workers.runners.enumerate.FIRST_STEPS", 20):
        for request in halves:
            execute(service, job := api.submit(**request, seed=3)["id"])
            children = api.json("/v1/jobs", parent=job)["items"]
            assert len(children) > 1
            for child in children[::2]:
                execute(service, child["id"])
