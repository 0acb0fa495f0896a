"""The jobs of a series run one after another, on either database."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from gridwright.engine.history import Usage
from gridwright.jobs import lifecycle
from gridwright.jobs.one_off import OneOffService
from gridwright.jobs.registry import parse_request
from gridwright.jobs.submission import cancel
from gridwright.settings import Settings
from gridwright.store.jobs import find_job
from gridwright.store.models import JobRow
from gridwright.store.series import delete_series, extend_series, find_series

PROGRESS = {"done": 1, "total": 1}


def submit(database, series="daily", owner="me", **options):
    request = parse_request({"kind": "fill", "grid": ["..."], "series": series})
    with database.write() as session:
        return lifecycle.create(session, owner, request, [], **options)[0].id


def released(database):
    query = select(JobRow.id).where(JobRow.publish_at.is_not(None)).order_by(JobRow.serial)
    with database.read() as session:
        return list(session.scalars(query))


def claim(database, job_id, lease_seconds=60):
    with database.write() as session:
        return lifecycle.claim(session, job_id, lease_seconds)[0]


def succeed(database, job_id):
    job = claim(database, job_id)
    with database.write() as session:
        extend_series(session, "me", "daily", [Usage(job_id)])
        return lifecycle.finish(session, job, progress=PROGRESS, result={})


def fail(database, job_id):
    job = claim(database, job_id)
    with database.write() as session:
        return lifecycle.finish(session, job, progress=PROGRESS, error={"code": "timeout"})


def withdraw(database, job_id):
    with database.write() as session:
        return lifecycle.cancel(session, find_job(session, "me", job_id))


def lose(database, job_id):
    for _ in range(lifecycle.MAX_LONE_LOSSES):
        job = claim(database, job_id, lease_seconds=-1)
        with database.write() as session:
            messages = lifecycle.expire(session, job)
    return messages


def pinned_size(database, job_id):
    with database.read() as session:
        return (find_job(session, "me", job_id).series_pin or {}).get("size", 0)


@pytest.mark.parametrize("end", [succeed, fail, withdraw, lose])
def test_however_a_job_ends_the_next_is_released(database, end):
    first, second, _ = (submit(database) for _ in range(3))
    assert released(database) == [first]
    assert [message.job_id for message in end(database, first)] == released(database) == [second]
    assert pinned_size(database, second) == (end is succeed)


def test_one_that_waits_keeps_its_series_though_that_is_deleted(database):
    for _ in range(3):
        succeed(database, submit(database))
    first, second = submit(database), submit(database)
    with database.write() as session:
        delete_series(find_series(session, "me", "daily"))
    succeed(database, first)
    assert pinned_size(database, second) == 3


def test_cancelling_one_that_waits_releases_none(database):
    first, second, third = (submit(database) for _ in range(3))
    assert withdraw(database, second) == []
    succeed(database, first)
    assert released(database) == [third]


def test_other_series_other_owners_and_one_off_commands_do_not_wait(database):
    options = [{}, {"series": "weekly"}, {"series": None}, {"owner": "you"}, {"may_wait": False}]
    assert [submit(database, **each) for each in options] == released(database)


def test_jobs_that_come_while_others_end_each_see_all_before_them(database):
    sizes = []
    with ThreadPoolExecutor(4) as pool:
        submissions = [pool.submit(submit, database) for _ in range(24)]
        while True:
            are_all_in = all(each.done() for each in submissions)
            ready = released(database)
            assert len(ready) <= 1
            if ready:
                sizes.append(pinned_size(database, ready[0]))
                succeed(database, ready[0])
            elif are_all_in:
                break
    assert sizes == list(range(24))


def test_a_command_that_cancels_one_leaves_the_next_to_the_server(database, database_url):
    first, second = submit(database), submit(database)
    command = OneOffService(Settings(database_url=database_url, broker_url=None))
    cancel(command, "me", first)
    command.close()
    assert released(database) == [second]
