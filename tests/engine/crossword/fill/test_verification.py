import random
from statistics import fmean

import pytest

from gridwright.engine.crossword.fill import fill_plain, find_candidates
from gridwright.engine.crossword.fill.verification import verify_candidates
from gridwright.engine.crossword.grid import Bar, Cell
from gridwright.engine.errors import GridwrightError
from gridwright.engine.watch import Watch
from tests.engine.crossword.checker import all_fills, check_fill, entries_of
from tests.engine.crossword.fill.cases import Words, babble, small_problem, square

WINDING = ["....#...", "....#...", "........", "###....#", "#....###", "........", "...#...."]


def verified(words, grid, slot=None, limit=1000, **options):
    grid = words.grid(grid) if isinstance(grid, str | list) else grid
    slot = slot or grid.slots[0][:2]
    answers = [w.answer for w in find_candidates(grid, words.index, slot=slot, limit=limit).words]
    return verify_candidates(grid, words.index, slot, answers, **options)


def verdicts(verification):
    return {answer: verdict.fills for answer, verdict in verification.words.items()}


def test_a_word_fills_if_and_only_if_some_fill_has_it():
    seen = set()
    for seed in range(200):
        pattern, words = small_problem(seed)
        grid, rng = words.grid(pattern), random.Random(seed)
        slot = rng.choice([slot for slot in grid.slots if not grid.given_answer(slot)])
        options = {"min_score": rng.choice([1, 15]), "exclude": rng.sample(sorted(words.scores), 3)}
        offered = {w for w, score in words.scores.items() if score >= options["min_score"]}
        fills = all_fills(pattern, offered - set(options["exclude"]))
        possible = {words.grid(fill).given_answer(slot) for fill in fills}
        found = verify_candidates(grid, words.index, slot[:2], list(words.scores), **options)
        assert verdicts(found) == {word: word in possible for word in words.scores}, seed
        assert found.fills == bool(fills)
        seen.add(found.fills)
        for word in possible:
            _, fill, score = found.words[word]
            check_fill(pattern, fill.lines(), words.scores, **options)
            assert fill.given_answer(slot) == word
            given, chosen = entries_of(pattern, fill.lines())
            scores = [words.scores[each] for each in given + chosen if each in words.scores]
            assert score == pytest.approx(fmean(scores), abs=0.006)
    assert seen == {True, False}


def test_the_plain_filler_agrees_on_grids_with_bars_and_many_patches():
    words, seen = babble("ABCD", 40, range(2, 6)), []
    for seed in range(25):
        rng = random.Random(seed)
        bars = [Bar(rng.randrange(5), rng.randrange(4), rng.choice(["right", "bottom"]))]
        grid = words.grid(["...#.", ".#...", "...#.", "#.#..", "....#"]).with_bars(bars)
        if grid.white_cells != {cell for slot in grid.slots for cell in slot.cells}:
            continue
        grid = grid.with_cells(
            {
                at: Cell("given", rng.choice("ABCD"))
                for at in rng.sample(sorted(grid.white_cells), 3)
            }
        )
        slot = rng.choice([slot for slot in grid.slots if not grid.given_answer(slot)])
        for word, (fills, fill, _) in verified(words, grid, slot[:2], limit=6).words.items():
            cells = {at: Cell("given", letter) for at, letter in zip(slot.cells, word, strict=True)}
            try:
                expected = bool(fill_plain(grid.with_cells(cells), words.lexicon))
            except GridwrightError:
                expected = False
            assert fills is expected, (seed, word)
            assert fill is None or (fill.bars, fill.given_answer(slot)) == (grid.bars, word)
            seen.append(fills)
    assert seen.count(True) > 20


def test_a_word_that_survives_its_crossings_may_still_be_a_dead_end():
    # Three slots cannot share two words, which arc consistency does not see.
    words = Words("CAT CAR CAB COW")
    found = verified(words, "C..#CA.#CA.#CA.")
    assert verdicts(found) == {"COW": True, "CAT": False, "CAR": False, "CAB": False}


def test_a_word_may_take_another_parts_word_if_that_part_has_a_second():
    words = Words({"CAT": 90, "CAR": 20, "DOG": 90})
    found = verified(words, "...#CA.")
    assert {word: each.fill.lines()[0] for word, each in found.words.items()} == {
        "DOG": "DOG#CAT",
        "CAT": "CAT#CAR",
        "CAR": "CAR#CAT",
    }


def test_the_score_is_that_of_the_fill_that_follows():
    words = Words({"CAT": 90, "TEN": 10, "TON": 20, "BUS": 60, "SEA": 80, "SKY": 30})
    found = verified(words, "[BC]../##./##.")
    assert {word: each.fill_score for word, each in found.words.items()} == {"CAT": 55, "BUS": 70}


def test_inflections_are_dead_ends_only_if_they_are_forbidden():
    words = Words("EATS OATS")
    assert verdicts(verified(words, "....#EAT")) == {"EATS": True, "OATS": True}
    found = verified(words, "....#EAT", allow_inflections=False)
    assert verdicts(found) == {"EATS": False, "OATS": True}


@pytest.mark.parametrize("pattern", ["C..#Q..", "C..#DOG#DOG", "C..#."])
def test_a_fault_elsewhere_leaves_no_fill_for_any_word(pattern):
    found = verified(Words("CAT COT"), pattern)
    assert (found.fills, verdicts(found)) == (False, {"CAT": False, "COT": False})


def test_a_given_slot_has_the_verdict_of_the_grid():
    words = Words({"CAT": 40, "COT": 60})
    assert verified(words, "CAT#C..").words["CAT"].fill_score == 50
    assert verified(words, "CAT").words["CAT"].fill.lines() == ["CAT"]
    assert verdicts(verified(words, "CAT#D..")) == {"CAT": False}


def test_steps_decide_so_that_every_run_is_the_same():
    first, second = (verified(babble(), WINDING, limit=20) for _ in range(2))
    assert first == second
    assert first.fills
    assert not first.time_limit_reached


def test_a_hard_grid_is_left_undecided_within_the_steps():
    words = babble("ABCDEFGH", 9000, range(7, 8))
    few, more = (verified(words, square(7), limit=5, steps=steps) for steps in (1, 10_000))
    assert set(verdicts(few).values()) == {few.fills} == {None}
    assert few.steps < 3000 < 10_000 <= more.steps < 15_000
    late = verified(words, square(7), limit=5, watch=Watch(0))
    assert late.time_limit_reached
    assert set(verdicts(late).values()) == {None}
