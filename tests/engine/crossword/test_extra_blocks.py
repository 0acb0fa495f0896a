import itertools
import random

import pytest

from gridwright.engine.crossword.block_sites import BlockRules, with_blocks
from gridwright.engine.crossword.extra_blocks import fill_with_blocks
from gridwright.engine.crossword.fill import FillOptions, fill_plain
from gridwright.engine.crossword.fill.corner import Corner
from gridwright.engine.crossword.grid import Bar, Cell
from gridwright.engine.crossword.rules import broken_rules, symmetries
from gridwright.engine.errors import GridwrightError
from gridwright.engine.watch import Cancelled, Watch
from tests.engine.crossword.checker import check_fill, entries_of
from tests.engine.crossword.fill.cases import Words, babble, square


def blocked(words, grid, most, rules=None, watch=None, **options):
    grid = words.grid(grid) if isinstance(grid, str | list) else grid
    options = FillOptions(**{"effort": "first", **options})
    return fill_with_blocks(grid, words.index, options, BlockRules(most, **rules or {}), watch)


def rows_with(*arguments, **options):
    return blocked(*arguments, **options).found.fills[0].lines()


def failure(*arguments, **options):
    with pytest.raises(GridwrightError) as caught:
        blocked(*arguments, **options)
    return caught.value


def fewest_blocks(grid, words, most):
    """By trying every symmetric set with the plain filler."""
    last_row, last_col = grid.height - 1, grid.width - 1
    orbits = {frozenset({(r, c), (last_row - r, last_col - c)}) for r, c in grid.white_cells}
    orbits = [orbit for orbit in orbits if all(grid[at].kind == "empty" for at in orbit)]
    sets = (set().union(*some) for n in range(4) for some in itertools.combinations(orbits, n))
    for blocks in sorted((each for each in sets if len(each) <= most), key=len):
        pattern = with_blocks(grid, blocks)
        given = set(filter(None, map(pattern.given_answer, pattern.slots)))
        if not broken_rules(pattern) and given <= words.scores.keys():
            try:
                fill_plain(pattern, words.lexicon)
            except GridwrightError:
                continue
            return len(blocks)
    return None


def test_the_blocks_are_as_few_as_the_plain_filler_needs_and_keep_the_rules():
    seen = set()
    for seed in range(25):
        rng = random.Random(seed)
        words = babble("ABC", rng.randint(14, 26), range(3, 6))
        grid = words.grid(["." * rng.randint(4, 5)] * 4)
        cells = rng.sample(sorted(grid.white_cells), 2)
        grid = grid.with_cells({at: Cell("given", rng.choice("ABC")) for at in cells})
        seen.add(fewest := fewest_blocks(grid, words, 4))
        if fewest is None:
            assert failure(words, grid, 4).code == "unfillable", seed
            continue
        found, pattern, blocks = blocked(words, grid, 4)
        assert len(blocks) == fewest, seed
        assert pattern == with_blocks(grid, blocks)
        assert not set(blocks) & set(cells)
        assert "rotational" in symmetries(pattern)
        assert not broken_rules(found.fills[0])
        check_fill(pattern.lines(), found.fills[0].lines(), words.scores)
    assert seen >= {None, 0, 2}


def test_a_grid_that_fills_well_stays_as_it_is_and_has_the_same_fill():
    words = Words(dict.fromkeys(babble().scores, 50), babble().alphabet)
    found, _, blocks = blocked(words, square(5), 4, effort="good")
    assert (blocks, found.fills) == ([], words.result(square(5), effort="good").fills)


def scored(short, long):
    words = babble("ABC", 400, range(3, 6))
    return Words({w: long if len(w) == 5 else short for w in words.scores}, words.alphabet)


def test_blocks_are_added_for_much_better_words_but_not_for_slightly_better_ones():
    assert len(blocked(scored(90, 20), square(5), 2, effort="good").blocks) == 2
    assert blocked(scored(55, 50), square(5), 2, effort="good").blocks == []
    assert blocked(scored(90, 20), square(5), 2, effort="first").blocks == []


def test_several_fills_share_one_pattern():
    found, pattern, blocks = blocked(scored(90, 20), square(5), 2, effort="good", count=3)
    assert (len(blocks), len(found.fills)) == (2, 3)
    assert {fill.white_cells for fill in found.fills} == {pattern.white_cells}


def test_each_of_two_bad_places_gets_its_blocks():
    words = Words({**babble("ABC", 900, range(3, 8)).scores, "ZAB": 50, "CAZ": 50})
    # No other word has a Z, so each of these needs a block to end it.
    pattern = ["ZAB....", "#......", "#......", "......#", "......#", "....CAZ"]
    rules = {"symmetry": "none"}
    assert blocked(words, pattern, 2, rules).blocks == [(0, 3), (5, 3)]
    assert "up to 1" in failure(words, pattern, 1, rules).message


def test_a_block_never_turns_given_letters_into_an_entry_that_is_no_word():
    words = Words("CAT DOG")
    assert rows_with(words, ".CAT.", 2) == ["#CAT#"]
    assert failure(words, ".QZX.", 2).code == "unfillable"
    assert failure(words, ".CAT.", 2, exclude=["CAT"]).code == "unfillable"
    assert failure(words, ".CAT.#.CAT.", 4).code == "unfillable"


def test_a_block_never_cuts_the_grid_in_two():
    assert failure(Words("CAT DOG"), ".......", 1).code == "unfillable"


def test_neither_a_block_nor_its_twin_takes_a_cell_that_is_spoken_for():
    words = Words("CAT")
    assert rows_with(words, ".....", 2) == ["#CAT#"]
    for pattern, rules in ("....S", {}), ("[AC]....", {}), (".....", {"spared": [(0, 4)]}):
        assert failure(words, pattern, 2, rules).code == "unfillable"
    assert failure(words, ".....", 1).code == "unfillable"


@pytest.mark.parametrize(
    ("top", "asked", "blocks"),
    [
        (".....", None, [(0, 0), (0, 4), (1, 0), (1, 4), (5, 0), (5, 4), (6, 0), (6, 4)]),
        (".....", "mirror", [(0, 0), (0, 4), (1, 0), (1, 4)]),
        ("#...#", None, [(1, 0), (1, 4)]),
    ],
)
def test_the_symmetry_is_the_grids_own_unless_another_is_asked_for(top, asked, blocks):
    words = babble("ABC", 2000, range(3, 8))
    longer = [f"{first}CAB{last}" for first in "ABC" for last in ["", *"ABC"]]
    longer += [f"CAB{last}" for last in "ABC"]
    pattern = [top, ".CAB.", *square(5)]
    assert blocked(words, pattern, 8, {"symmetry": asked}, exclude=longer).blocks == blocks


def test_a_british_grid_keeps_british_rules_and_bars_keep_their_symmetry():
    words = babble("ABCD", 300, range(3, 7))
    lattice = words.grid([".......", ".#.#.#."] * 3 + ["......."])
    lattice = lattice.with_cells({(3, 0): Cell("block"), (3, 6): Cell("block")})
    found = blocked(words, lattice, 12)
    assert found.blocks
    assert not broken_rules(found.found.fills[0], "british")
    barred = words.grid(["........"]).with_bars([Bar(0, 3, "right")])
    (fill,) = blocked(Words("CAT DOG"), barred, 2).found.fills
    assert fill.lines()[0] in ("#CATDOG#", "#DOGCAT#")
    assert fill.bars == barred.bars


def test_a_corners_blocks_have_their_twins_outside_it():
    words = Words("CAT DOG")
    corner = Corner.of(words.grid("C...#QQ.#...."), [(0, 1), (0, 2), (0, 3)])
    found, pattern, blocks = blocked(words, corner, 2)
    assert blocks == [(0, 3), (0, 9)]
    assert pattern.put_back(found.fills[0]).lines() == ["CAT##QQ*##***"]


def test_a_block_makes_room_for_an_included_word():
    fill = rows_with(babble("ABC", 400, range(3, 6)), square(5), 2, include=["CABA"])
    assert "CABA" in entries_of(fill, fill)[0]


def test_the_search_is_repeatable_and_can_be_cancelled():
    words = babble("ABC", 60, range(3, 6))
    assert blocked(words, square(6), 12, effort="good") == blocked(
        words, square(6), 12, effort="good"
    )
    with pytest.raises(Cancelled):
        blocked(words, square(6), 12, watch=Watch(is_cancelled=lambda: True))
