from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select, text
from sqlalchemy.exc import DBAPIError

from gridwright.jobs import lifecycle, sweeper
from gridwright.jobs.registry import parse_request
from gridwright.jobs.service import Service
from gridwright.settings import Settings
from gridwright.store.cleanup import remove_unused
from gridwright.store.database import is_passing_fault
from gridwright.store.jobs import children_of, find_job, public_state
from gridwright.store.models import PuzzleRow
from gridwright.store.pruning import prune_jobs
from gridwright_workers import execution
from gridwright_workers.context import Outcome
from tests.client import wait_until

REQUEST = parse_request({"kind": "fill", "grid": ["CAT"]})
DONE = {"progress": {"done": 1, "total": 1}, "result": {}}
LAPSED = -1


class Jobs:
    """Each step in a transaction of its own, with what is published kept in `sent`."""

    def __init__(self, database_url):
        self.service = Service(Settings(database_url=database_url, broker_url=None))
        self.service.publish = self.publish
        self.service.queue_length = lambda queue: self.in_broker
        self.sent, self.in_broker = [], 0

    def publish(self, messages):
        ids = [message.job_id for message in messages]
        self.sent += ids
        return ids

    def do(self, step, *arguments, **options):
        with self.service.database.write() as session:
            messages = step(session, *arguments, **options)
        self.publish(messages)

    def create(self):
        with self.service.database.write() as session:
            pins = [{"id": 1, "name": "starter", "revision": 0}]
            return lifecycle.create(session, "me", REQUEST, pins)[0].id

    def claim(self, job_id, lease_seconds=60):
        with self.service.database.write() as session:
            job, messages = lifecycle.claim(session, job_id, lease_seconds)
        self.publish(messages)
        return job

    def parent_of(self, count):
        parent = self.claim(self.create())
        self.do(lifecycle.fan_out, parent, [REQUEST] * count, {}, {"done": 0, "total": count})
        with self.service.database.read() as session:
            return parent.id, [child.id for child in children_of(session, parent.id)]

    def __getitem__(self, job_id):
        with self.service.database.read() as session:
            return find_job(session, "me", job_id)


@pytest.fixture
def jobs(database, database_url):
    jobs = Jobs(database_url)
    yield jobs
    jobs.service.database.engine.dispose()


def test_of_many_workers_one_claims_a_job(jobs):
    with ThreadPoolExecutor(8) as pool:
        claims = list(pool.map(jobs.claim, [jobs.create()] * 8))
    assert [job.attempt for job in claims if job] == [1]


def test_a_worker_that_lost_its_lease_can_write_nothing(jobs):
    job_id = jobs.create()
    frozen = jobs.claim(job_id, LAPSED)
    sweeper.sweep(jobs.service)
    assert jobs.sent == [job_id]
    successor = jobs.claim(job_id)
    with pytest.raises(lifecycle.Superseded):
        jobs.do(lifecycle.finish, frozen, **DONE)
    with pytest.raises(lifecycle.Superseded):
        jobs.do(lifecycle.renew, frozen, 60, {})
    sweeper.sweep(jobs.service)
    jobs.do(lifecycle.finish, successor, **DONE)
    assert jobs[job_id].state == "succeeded"


def test_only_lost_leases_count_and_the_third_fails_the_job(jobs):
    job_id = jobs.create()
    for _ in range(4):
        jobs.do(lifecycle.hand_back, jobs.claim(job_id))
    states = []
    for _ in range(3):
        jobs.claim(job_id, LAPSED)
        sweeper.sweep(jobs.service)
        states.append(jobs[job_id].state)
    assert states == ["queued", "queued", "failed"]
    assert jobs[job_id].error["code"] == "worker_lost"


def states_after_losing(jobs, *job_ids):
    for job_id in job_ids:
        jobs.claim(job_id, LAPSED)
    sweeper.sweep(jobs.service)
    return {jobs[job_id].state for job_id in job_ids}


def test_jobs_that_are_lost_together_fail_only_at_the_tenth_loss(jobs):
    pair = jobs.create(), jobs.create()
    assert [states_after_losing(jobs, *pair) for _ in range(10)] == [{"queued"}] * 9 + [{"failed"}]
    assert jobs[pair[0]].error["details"] == {"attempts": 10}


def test_a_loss_with_others_is_none_of_a_jobs_own_three(jobs):
    suspect, bystander = jobs.create(), jobs.create()
    losses = [[suspect], [suspect], [suspect, bystander], [suspect]]
    assert [states_after_losing(jobs, *each) for each in losses] == [{"queued"}] * 3 + [{"failed"}]


def test_a_parent_that_gets_a_stage_further_starts_its_count_anew(jobs):
    parent = jobs.create()
    for _ in range(6):
        assert [states_after_losing(jobs, parent) for _ in range(2)] == [{"queued"}] * 2
        jobs.do(lifecycle.fan_out, jobs.claim(parent), [], {}, DONE["progress"])


def test_a_lapsed_job_waits_a_while_for_one_that_has_fallen_silent_but_not_for_a_live_one(jobs):
    def take_back(*seconds_left):
        claimed = [jobs.claim(jobs.create(), seconds) for seconds in seconds_left]
        sweeper.sweep(jobs.service)
        states = [jobs[job.id].state for job in claimed]
        for job in claimed:
            jobs.do(lifecycle.cancel, job)
        return states

    assert jobs.service.settings.lease_seconds == 20
    assert take_back(-1, 5) == ["running", "running"]
    assert take_back(-11, 5) == ["queued", "running"]
    assert take_back(-1, 15) == ["queued", "running"]


def test_a_queued_job_is_published_again_and_backs_off_only_once_the_broker_took_it(jobs):
    job_id = jobs.create()
    sweeper.make_queued_jobs_due(jobs.service)
    jobs.service.publish = lambda messages: []
    sweeper.sweep(jobs.service)
    jobs.service.publish = jobs.publish
    sweeper.sweep(jobs.service)
    sweeper.sweep(jobs.service)
    assert jobs.sent == [job_id]


def test_children_go_out_a_window_at_a_time(jobs):
    _, children = jobs.parent_of(10)
    assert jobs.sent == children[: lifecycle.CHILD_WINDOW]
    jobs.claim(children[0])
    assert jobs.sent == children[: lifecycle.CHILD_WINDOW + 1]


def test_exactly_one_child_is_the_last(jobs):
    parent, children = jobs.parent_of(16)
    assert (public_state(jobs[parent]), jobs[parent].lease_until) == ("running", None)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda id: jobs.do(lifecycle.finish, jobs.claim(id), **DONE), children))
    assert jobs.sent.count(parent) == 1
    assert jobs[parent].progress == {"done": 16, "total": 16}
    assert jobs.claim(parent).stage == 1


def test_a_parent_waits_for_the_siblings_that_a_child_leaves(jobs):
    parent, (child,) = jobs.parent_of(1)
    jobs.do(lifecycle.finish, jobs.claim(child), siblings=[REQUEST] * 2, **DONE)
    _, first, second = jobs.sent
    jobs.do(lifecycle.finish, jobs.claim(first), stop_siblings=True, **DONE)
    assert (jobs[second].state, jobs.sent[-1]) == ("cancelled", parent)


def test_cancelling_a_parent_stops_its_children(jobs):
    parent, children = jobs.parent_of(6)
    running = jobs.claim(children[0])
    jobs.do(lifecycle.cancel, jobs[parent])
    assert {jobs[each].state for each in [parent, *children]} == {"cancelled"}
    with pytest.raises(lifecycle.Superseded):
        jobs.do(lifecycle.finish, running, **DONE)


def test_a_job_cancelled_at_the_last_moment_stores_no_puzzle(jobs, monkeypatch):
    fill = execution.runner_for("fill")

    def fill_then_cancel(request, context):
        outcome = fill(request, context)
        assert isinstance(outcome, Outcome)
        assert outcome.puzzles
        jobs.do(lifecycle.cancel, context.job)
        return outcome

    monkeypatch.setattr(execution, "runner_for", lambda kind: fill_then_cancel)
    job_id = jobs.create()
    execution.execute(jobs.service, job_id)
    assert jobs[job_id].state == "cancelled"
    with jobs.service.database.read() as session:
        assert session.scalar(select(func.count(PuzzleRow.id))) == 0


def test_a_fault_in_a_runner_fails_the_job_without_leaking_it(jobs, monkeypatch):
    monkeypatch.setattr(execution, "runner_for", lambda kind: lambda *_: {}["secret"])
    job_id = jobs.create()
    execution.execute(jobs.service, job_id)
    assert jobs[job_id].error["code"] == "internal_error"
    assert "secret" not in jobs[job_id].error["message"]


def test_only_as_many_jobs_are_published_again_as_the_broker_lacks(jobs):
    ids = [jobs.create() for _ in range(5)]
    sweeper.make_queued_jobs_due(jobs.service)
    for length, expected in ((None, []), (5, []), (3, ids[:2])):
        jobs.in_broker = length
        sweeper.sweep(jobs.service)
        assert jobs.sent == expected


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_worker_that_freezes_in_a_transaction_holds_up_nobody_for_long(jobs):
    frozen, other = (jobs.claim(jobs.create(), LAPSED) for _ in range(2))

    def freeze_until_taken_back():
        with jobs.service.database.write() as session:
            lifecycle.renew(session, frozen, 60, {})
            sweeper.sweep(jobs.service)
            assert jobs.sent == [other.id]
            session.execute(text("SET LOCAL idle_in_transaction_session_timeout = 50"))
            wait_until(lambda: sweeper.sweep(jobs.service) or frozen.id in jobs.sent)

    with pytest.raises(DBAPIError) as cut_off:
        freeze_until_taken_back()
    assert is_passing_fault(cut_off.value)
    with jobs.service.database.write() as session:
        assert session.scalar(text("SHOW idle_in_transaction_session_timeout")) == "20s"


def test_a_null_character_in_a_job_stops_no_housekeeping(jobs):
    odd = {"code": "odd", "message": "\0", "details": {}}
    jobs.do(lifecycle.finish, jobs.claim(jobs.create()), progress={}, error=odd)
    with jobs.service.database.write() as session:
        lifecycle.create(session, "me", parse_request({"kind": "fill", "grid": ["\0"]}), [])
        remove_unused(session)
    assert prune_jobs(jobs.service.database, 0) == 1
