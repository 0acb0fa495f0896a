import pytest

from gridwright.engine.watch import Watch
from tests.engine.making import make


@pytest.mark.parametrize(
    ("kind", "fields"), [("crossword", {"size": 7}), ("maze", {"difficulty": 2}), ("forage", {})]
)
def test_the_progress_of_a_count_is_in_puzzles(kind, fields):
    reports = []
    make(kind, start_watch=lambda: Watch(on_progress=reports.append), count=3, **fields)
    figures = [(report["done"], report["total"]) for report in reports]
    assert figures == sorted(figures)
    assert set(figures) == {(0, 3), (1, 3), (2, 3)}
