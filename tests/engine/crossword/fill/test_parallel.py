import json
import math
import threading

import pytest

from gridwright.engine.crew import Crew, finish_line
from gridwright.engine.watch import Cancelled, Watch
from tests.engine.crossword.checker import all_fills, check_fill
from tests.engine.crossword.fill.cases import babble, small_problem, square
from tests.engine.crossword.fill.test_filler import STAIRS, is_valid, verdict

RACING = "gridwright.engine.crossword.fill.racing"
HARD, HOPELESS = square(5), square(12)


def scarce():
    return babble("ABCDEFGHIJKLMNOP", 2600, range(5, 6))


class LastFirst(Crew):
    """As workers might: backwards, through JSON, and perhaps deaf to each other."""

    def __init__(self, is_deaf):
        self.is_deaf, self.rounds = is_deaf, 0

    def run(self, round_):
        self.rounds += 1
        reports = []
        for number in reversed(range(round_.searches)):
            line = math.inf if self.is_deaf else finish_line(reports)
            reports.insert(0, json.loads(json.dumps(round_.search(number, lambda at=line: at))))
        return reports


@pytest.fixture
def short_rounds(monkeypatch):
    monkeypatch.setattr(f"{RACING}._STEPS_ALONE", 0)
    monkeypatch.setattr(f"{RACING}._FIRST_ROUND", 2)


@pytest.mark.parametrize("include", [[], ["CA"]])
def test_dealing_out_letters_agrees_with_brute_force(short_rounds, include):
    verdicts, crew = set(), LastFirst(is_deaf=False)
    for seed in range(100):
        pattern, words = small_problem(seed)
        options = {"seed": seed, "parallel": 2 + seed % 4, "crew": crew, "include": include}
        found = verdict(words.fill, pattern, **options)
        fills = all_fills(pattern, {*words.scores, *include})
        exists = any(is_valid(pattern, fill, words.scores, include=include) for fill in fills)
        assert (found is not None) == exists, seed
        if exists:
            check_fill(pattern, found, words.scores, include=include)
        verdicts.add(exists)
    assert verdicts == {True, False}
    assert crew.rounds > 100


@pytest.mark.parametrize(
    ("words", "pattern", "options"),
    [(scarce, HARD, {}), (babble, STAIRS, {"effort": "good", "count": 2, "include": ["GAG"]})],
)
def test_the_fill_does_not_depend_on_who_is_quicker(monkeypatch, words, pattern, options):
    monkeypatch.setattr(f"{RACING}._STEPS_ALONE", 0)
    monkeypatch.setattr(f"{RACING}._FIRST_ROUND", 5)
    crews = Crew(1), Crew(3), LastFirst(is_deaf=True), LastFirst(is_deaf=False)
    results = [words().result(pattern, parallel=3, crew=crew, **options) for crew in crews]
    assert all(result == results[0] for result in results)
    assert crews[-1].rounds > 1
    check_fill(
        pattern, results[0].fills[0].lines(), words().scores, include=options.get("include", ())
    )


def test_a_race_never_takes_more_steps_than_one_search_and_mostly_fewer(monkeypatch):
    monkeypatch.setattr(f"{RACING}._STEPS_ALONE", 0)
    saved = [
        scarce().result(HARD, seed=seed).steps - scarce().result(HARD, seed=seed, parallel=4).steps
        for seed in range(8)
    ]
    assert min(saved) >= -1
    assert sum(saved) > 0


def test_searches_run_at_the_same_time_and_cancelling_ends_them_all():
    meeting, threads = threading.Barrier(2, timeout=60), set()

    def meet():
        if threading.current_thread().name.startswith("search"):
            threads.add(threading.get_ident())
            meeting.wait()
            return True
        return False

    with pytest.raises(Cancelled):
        hopeless().result(HOPELESS, Watch(is_cancelled=meet), parallel=2, crew=Crew(2))
    assert len(threads) == 2
    assert threads.isdisjoint(thread.ident for thread in threading.enumerate())


def hopeless():
    return babble("ABCD", 20_000, range(12, 13))


def test_limits_hold_for_every_search():
    details = hopeless().failure(HOPELESS, "timeout", parallel=3, max_steps=2000).details
    assert details["steps"] == 2000
    assert details["slots"]
    hopeless().failure(HOPELESS, "timeout", parallel=3, watch=Watch(0.1))
