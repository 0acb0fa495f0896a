from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from gridwright.jobs import lifecycle
from gridwright.jobs.registry import parse_request
from gridwright.jobs.service import Service
from gridwright.jobs.turn_taking import claim_next, held_up
from gridwright.settings import Settings
from gridwright.store.cleanup import remove_unused
from gridwright.store.models import PuzzleRow, RequestRow
from gridwright.store.pruning import prune_jobs
from gridwright.store.puzzles import delete_puzzle, find_puzzle
from gridwright.store.quota import stored_bytes
from gridwright_workers import execution
from gridwright_workers.context import Outcome
from tests.engine.maze.making import made

MAZE = {"kind": "maze"}


@pytest.fixture
def service(database, database_url):
    service = Service(Settings(database_url=database_url, broker_url=None))
    yield service
    service.database.engine.dispose()


def submit(service, owners, request=MAZE):
    ids = []
    for owner in owners:
        with service.database.write() as session:
            ids.append(lifecycle.create(session, owner, parse_request(request), [])[0].id)
    return ids


def test_owners_take_turns_and_each_keeps_their_order(service):
    ids = submit(service, "aaaabbc")
    claimed = [claim_next(service, "interactive")[0].id for _ in ids]
    assert [ids.index(each) for each in claimed] == [0, 4, 6, 1, 5, 2, 3]
    assert claim_next(service, "interactive") == (None, [])


def test_as_many_messages_as_jobs_start_every_job_and_child_once(service):
    ids = submit(service, "aaaaaaaabbbbcc")
    for parent in ids[-4:]:
        with service.database.write() as session:
            job, _ = lifecycle.claim(session, parent, 60)
            lifecycle.fan_out(session, job, [parse_request(MAZE)] * 3, {}, {"done": 0, "total": 3})
    queues = ["interactive"] * (10 + 12)  # Children use their parent's queue.
    with ThreadPoolExecutor(6) as pool:
        claims = list(pool.map(lambda queue: claim_next(service, queue)[0], queues))
    assert len({job.id for job in claims}) == len(queues)


def test_only_an_owner_who_runs_less_than_another_is_held_up(service):
    ids = submit(service, "aaabbc")
    assert held_up(service, ["interactive"], ()) == {}
    for place in (0, 1, 3):
        with service.database.write() as session:
            lifecycle.claim(session, ids[place], 60)
    assert list(held_up(service, ["interactive"], ()).values()) == [ids[5], ids[4]]
    assert held_up(service, ["interactive"], ["c"]) == {"b": ids[4]}
    assert held_up(service, ["bulk"], ()) == {}


def test_a_long_request_is_stored_once_for_as_long_as_a_puzzle_shows_it(service, monkeypatch):
    outcome = Outcome(puzzles=[made(width=3, height=3)] * 30)
    monkeypatch.setattr(execution, "runner_for", lambda kind: lambda *_: outcome)
    request = {"kind": "fill", "grid": ["..."], "exclude": ["CAT"] * 20_000}
    execution.execute(service, *submit(service, "a", request))
    with service.database.read() as session:
        assert stored_bytes(session, "a") < 3 * len(str(request))
        ids = session.scalars(select(PuzzleRow.id)).all()
    assert (len(ids), prune_jobs(service.database, 0)) == (30, 1)
    for puzzle_id in ids:
        with service.database.write() as session:
            remove_unused(session)
            assert (
                find_puzzle(session, "a", puzzle_id).origin["request"]["exclude"]
                == ["CAT"] * 20_000
            )
            delete_puzzle(session, find_puzzle(session, "a", puzzle_id, lock=True))
    with service.database.write() as session:
        remove_unused(session)
        assert session.scalar(select(func.count(RequestRow.id))) == 0
