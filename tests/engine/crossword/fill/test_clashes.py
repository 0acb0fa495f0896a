import statistics

from gridwright.engine.crossword.fill import FillOptions, fill_grid
from gridwright.engine.crossword.fill.clashes import Clashes
from gridwright.engine.crossword.grid import parse_grid
from gridwright.engine.words.alphabet import alphabet_for
from gridwright.engine.words.starter import starter_entries
from tests.engine.crossword.patterns.making import starter_index

THREE_LONG_ROWS = """
.#.#.#.#.#.#.#.
.......#.......
.#.#.#.#.#.#.#.
.........#.....
.#.#.#.#.#.###.
...............
##.###.###.#.#.
...............
.#.#.###.###.##
...............
.###.#.#.#.#.#.
.....#.........
.#.#.#.#.#.#.#.
.......#.......
.#.#.#.#.#.#.#.
"""


def test_a_fill_that_clashed_does_not_trap_the_search():
    alphabet = alphabet_for()
    grid = parse_grid(THREE_LONG_ROWS.split(), alphabet)
    shown = {entry.answer: entry.display for entry in starter_entries()}
    clashes = Clashes("en", lambda answer: alphabet.enumeration(shown[answer]))
    for seed in range(10):
        options = FillOptions(seed=seed, min_score=30, clashes=clashes, max_steps=80_000)
        (fill,) = fill_grid(grid, starter_index(), options).fills
        assert clashes.count_in(fill) == 0
    assert clashes.found


def test_words_that_rule_each_other_out_from_afar_do_not_stall_the_search():
    grid = parse_grid(THREE_LONG_ROWS.split(), alphabet_for())
    options = {"effort": "first", "allow_inflections": False, "max_steps": 20_000}
    steps = [
        fill_grid(grid, starter_index(), FillOptions(seed=seed, **options)).steps
        for seed in range(400)
    ]
    assert max(steps) < 30 * statistics.median(steps)
