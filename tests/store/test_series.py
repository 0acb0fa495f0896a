from concurrent.futures import ThreadPoolExecutor

from gridwright.engine.history import Usage
from gridwright.engine.maze.generate import make_maze
from gridwright.engine.maze.options import MazeOptions
from gridwright.store.library import page_of_puzzles
from gridwright.store.models import RequestRow
from gridwright.store.puzzles import new_puzzle_row
from gridwright.store.series import extend_series, load_history, pin_series


def test_jobs_that_end_at_once_each_add_to_the_series_once(database):
    def end(number):
        with database.write() as session:
            extend_series(session, "ann", "daily", [Usage(str(number)), Usage("shared")])

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(end, range(24)))
    with database.read() as session:
        pin = pin_series(session, "ann", "daily")
        assert pin["size"] == len(load_history(session, pin).contents) == 25


def test_puzzles_are_found_by_the_exact_series_in_their_request(database):
    puzzle = make_maze(MazeOptions(width=3, height=3), 1)

    def row(request, owner="ann", shared=None):
        return new_puzzle_row(owner, puzzle, {"request": request}, shared)

    long = RequestRow(id="long", owner="ann", request={"series": "günlük"})
    wanted = [row({"series": "günlük", "clue": "\0"}), row(long.request, shared=long)]
    others = [row({"series": name}) for name in ("Günlük", "günlük-2", None)]
    others += [row({"title": '"series": "günlük"'}), row(long.request, owner="bob")]
    with database.write() as session:
        session.add_all([long, *wanted, *others])
    with database.read() as session:
        found, _ = page_of_puzzles(session, "ann", series="günlük", order="oldest", limit=9)
    assert [each.id for each in found] == [each.id for each in wanted]
