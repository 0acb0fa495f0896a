import json

import pytest

from gridwright.engine.crossword.fill import count_fills
from gridwright.engine.errors import InvalidInput
from gridwright.engine.watch import Cancelled, Watch
from tests.engine.crossword.checker import all_fills, entries_of
from tests.engine.crossword.fill.cases import Words, babble, small_problem


def in_parts(grid, words, parts, keep, **limits):
    """Count as a parent job does: through JSON, and going on with whatever a part leaves."""
    count, best, calls = 0, [], 0
    while parts:
        part = json.loads(json.dumps(parts.pop()))
        result = count_fills(grid, words.index, keep=keep, part=part, **limits)
        count, best, calls = count + result.count, best + result.best, calls + 1
        parts += result.remaining
    return count, sorted(best, key=lambda pair: (-pair[0], pair[1].lines()))[:keep], calls


def brute_force(pattern, words):
    """Each fill's mean and rows, best first, with the `*` cells left open."""
    grid, fills = words.grid(pattern), set()
    for fill in map(words.grid, all_fills(pattern, words.scores)):
        pairs = (zip(*both, strict=True) for both in zip(grid.rows, fill.rows, strict=True))
        fills.add(
            tuple("".join(str(a if a.kind == "open" else b) for a, b in row) for row in pairs)
        )
    ranked = []
    for fill in fills:
        scores = [words.scores[word] for word in entries_of(pattern, fill)[1] if "*" not in word]
        ranked.append((sum(scores) / max(len(scores), 1), list(fill)))
    return sorted(ranked, key=lambda pair: (-pair[0], pair[1]))


@pytest.mark.parametrize("forms", ["", "****"])
def test_whole_and_split_counts_agree_with_brute_force(forms):
    total = 0
    for seed in range(60):
        pattern, words = small_problem(seed, forms)
        grid, expected = words.grid(pattern), brute_force(pattern, words)
        whole = count_fills(grid, words.index, keep=4)
        assert (whole.count, whole.remaining) == (len(expected), []), seed
        assert [(mean, fill.lines()) for mean, fill in whole.best] == expected[:4], seed
        split = in_parts(grid, words, [[]], 4, max_steps=seed % 9 * 3)
        assert split[:2] == (whole.count, whole.best), seed
        total += whole.count
    assert total > 500


@pytest.mark.parametrize("paired", [False, True])
@pytest.mark.parametrize(
    "pattern",
    ["../..", ".../.../...", "#../.../..A", ".[AB]*/[AB]../*..", "..*/..*/**#", "{AB}./.."],
)
def test_a_grid_that_is_its_own_transpose_is_counted_whole(pattern, paired):
    total = 0
    for seed in range(6):
        words, rows = small_problem(seed)[1], pattern.split("/")
        grid, expected = words.grid(rows), brute_force(rows, words)
        for limits in {}, {"max_steps": seed * 4}:
            count, best, _ = in_parts(grid, words, [[]], 5, paired=paired, **limits)
            assert count == len(expected), seed
            assert [(mean, fill.lines()) for mean, fill in best] == expected[:5], seed
        total += len(expected)
    assert total


def test_its_own_transpose_halves_the_search():
    words = babble("ABCDEFGH", 250, range(4, 5))
    grid = words.grid("..../..../..../....")
    halved = count_fills(grid, words.index)
    plain = count_fills(grid, words.index, part=[[0, 0, "ABCDEFGH"]])
    assert halved.count == plain.count
    assert halved.steps < 0.65 * plain.steps


@pytest.mark.parametrize("limits", [{"max_steps": 700}, {"watch": Watch(0)}])
def test_a_large_count_survives_being_stopped(limits):
    words = Words(dict.fromkeys(babble().scores, 50), babble().alphabet)  # so that all fills tie
    grid = words.grid("ABC/.../...")
    whole = count_fills(grid, words.index, keep=3)
    count, best, calls = in_parts(grid, words, [[]], 3, **limits)
    assert (count, best) == (whole.count, whole.best)
    assert count > 100_000
    assert calls > 20


def test_bitsets_count_as_brute_force_does():
    words = babble("ABCDEFGH", 600, range(4, 5))
    pattern = ["A...", ".##B", "C##.", "..DE"]
    assert (
        count_fills(words.grid(pattern), words.index).count
        == len(all_fills(pattern, words.scores))
        > 0
    )


def test_a_given_word_is_not_used_again_and_the_floor_holds():
    words = Words({"AB": 50, "BC": 50, "AD": 50, "DC": 40})
    assert count_fills(words.grid("AB/.."), words.index).count == 1
    assert count_fills(words.grid("AB/.."), words.index, min_score=41).count == 0


def test_cancelling_stops_a_count():
    with pytest.raises(Cancelled):
        count_fills(
            babble().grid(".../.../..."), babble().index, watch=Watch(is_cancelled=lambda: True)
        )


@pytest.mark.parametrize("part", [[[0, 0, "A"]], [[5, 0, "A"]], [[0, 1, "?"]]])
def test_a_part_of_another_grid_is_refused(part):
    with pytest.raises(InvalidInput):
        count_fills(babble().grid("#.."), babble().index, part=part)
