"""Work that comes before a search asks the watch too."""

from random import Random

import pytest

from gridwright.engine.crossword.fill import FillOptions, fill_grid, placement
from gridwright.engine.crossword.grid import parse_grid
from gridwright.engine.errors import GridwrightError
from gridwright.engine.fill_in.solver import Solver
from gridwright.engine.games.forage.generate import make_forage
from gridwright.engine.games.forage.options import ForageOptions
from gridwright.engine.watch import Watch
from gridwright.engine.words.alphabet import alphabet_for
from gridwright.engine.words.entry import Entry
from gridwright.engine.words.index import WordIndex
from gridwright.engine.words.lexicon import Lexicon
from tests.samples import random_words


def test_placing_included_words(monkeypatch):
    english, words = alphabet_for(), random_words(20, 5, "ABCDEFG")
    index = WordIndex(Lexicon.from_entries(english, [Entry(word, word) for word in words]))
    grid = parse_grid("\n#####\n".join(["....."] * len(words)), english)
    rounds, relax = [], placement.relaxed_solver
    monkeypatch.setattr(placement, "relaxed_solver", lambda *a: rounds.append(1) or relax(*a))
    with pytest.raises(GridwrightError) as failure:
        fill_grid(grid, index, FillOptions(seed=1, include=words), Watch(0))
    assert failure.value.code == "timeout"
    assert len(rounds) < 3


def test_scattering_corn():
    with pytest.raises(GridwrightError, match="scattered"):
        make_forage(ForageOptions(width=20, height=20, piles=200, strategies=[]), 1, Watch(0))


def test_proving_a_fill_in(monkeypatch):
    """No word crosses another, so all but one must be given."""
    words = random_words(30, 5, "ABCDEFG")
    solver = Solver(parse_grid("\n#####\n".join(words), alphabet_for()), Watch(0))
    rounds, search = [], solver._moved_in_a_rival
    monkeypatch.setattr(solver, "_moved_in_a_rival", lambda *a: rounds.append(1) or search(*a))
    given, is_fewest = solver.fewest_givens(Random(1))
    assert len(set(given)) >= len(words) - 1
    assert not is_fewest
    assert len(rounds) < len(words) / 2
