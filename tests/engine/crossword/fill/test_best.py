import random

import numpy as np
import pytest

from gridwright.engine.crossword.fill import FillOptions
from gridwright.engine.crossword.fill.budget import Budget
from gridwright.engine.crossword.fill.network import Network
from gridwright.engine.crossword.fill.options import Rules
from gridwright.engine.crossword.fill.patches import Patcher
from gridwright.engine.crossword.fill.solver import Solver
from gridwright.engine.words.alphabet import Alphabet
from tests.engine.crossword.checker import all_fills, check_fill
from tests.engine.crossword.fill.cases import Words, babble, rows, square
from tests.engine.crossword.fill.test_filler import STAIRS, is_valid, merit


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr("gridwright.engine.crossword.fill.improve._MOST_BEST_STEPS", 60_000)


def test_a_proof_agrees_with_brute_force_where_regions_compete_for_words():
    checked = 0
    for seed in range(40):
        rng, pattern = random.Random(seed), rows(["..#../..###", "...#.../#.#####"][seed % 2])
        answers = ["".join(rng.choices("ABC", k=length)) for length in [2] * 12 + [3] * 6]
        words = Words({answer: rng.randint(1, 9) for answer in answers}, Alphabet("xx", "ABC"))
        rules = {"max_shared_substring": 1 + seed % 3}
        fills = all_fills(pattern, words.scores)
        if fills := [fill for fill in fills if is_valid(pattern, fill, words.scores, **rules)]:
            result = words.result(pattern, effort="best", seed=seed, **rules)
            assert result.proved_best
            best = max(merit(pattern, fill, words) for fill in fills)
            assert merit(pattern, result.fills[0].lines(), words) == best, seed
            checked += 1
    assert checked > 10


def test_only_a_whole_proof_is_claimed(brief):
    words = Words({"AB": 90, "CD": 50, "EF": 70})
    assert words.result("..#..", effort="best").proved_best
    assert not words.result("..#..", effort="good").proved_best
    assert not words.result("..#..", effort="best", include=["CD"]).proved_best
    assert not babble().result(STAIRS, effort="best", max_steps=20_000).proved_best


@pytest.mark.parametrize("parallel", [1, 2])
def test_best_is_no_worse_than_good_in_either_measure_and_keeps_the_rules(brief, parallel):
    words, rules = babble(), {"max_shared_substring": 4, "include": ["GAGGED"]}
    good, best = (
        words.fill(square(6), effort=effort, parallel=parallel, **rules)
        for effort in ("good", "best")
    )
    check_fill(square(6), best, words.scores, **rules)
    words = Words(words.scores | {"GAGGED": 100}, words.alphabet)
    assert merit(square(6), best, words)[0] >= merit(square(6), good, words)[0]
    assert merit(square(6), best, words)[1] > merit(square(6), good, words)[1]


def test_joining_takes_the_better_of_each_region_but_no_word_twice():
    words = Words({"AA": 90, "BB": 80, "CC": 60, "DD": 50, "EE": 40})
    network = Network(words.grid("..#.."), words.index)
    solver = Solver(network, Rules.of(FillOptions(), words.index), Budget())
    patcher = Patcher(solver, 0, lambda _: True)

    def joined(one, other):
        fill = patcher.joined(patcher.fill_of(one), patcher.fill_of(other))
        assert np.array_equal(fill.letters, patcher.fill_of(fill.words.tolist()).letters)
        return fill.scores.tolist()

    assert joined([0, 3], [4, 1]) == [90, 80]
    assert joined([0, 3], [2, 0]) == [60, 90]
