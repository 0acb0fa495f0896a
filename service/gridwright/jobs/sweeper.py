"""Finds the jobs that the broker or a worker has lost, and publishes them again.

Every server process runs one. They need no agreement: a second message for a job does nothing.
"""

import logging
import threading
import time

from sqlalchemy import case, func, select, update
from sqlalchemy.exc import OperationalError

from gridwright.jobs import lifecycle
from gridwright.jobs.queues import QUEUE_NAMES, Message
from gridwright.jobs.service import Service
from gridwright.store.cleanup import remove_unused
from gridwright.store.clock import now
from gridwright.store.job_counts import count_ended_jobs
from gridwright.store.jobs import lapsed_jobs
from gridwright.store.models import JobRow
from gridwright.store.pruning import prune_jobs

REPUBLISH_SECONDS = (5, 10, 20, 40, 60)
"""The back-off for a job that stays queued. It grows only when the broker took the message."""
CLEANUP_SECONDS = 60
JOBS_PER_SWEEP = 500
LOCK_WAIT_MS = 200

logger = logging.getLogger(__name__)


def start_sweeper(service: Service) -> None:
    threading.Thread(target=_keep_sweeping, args=[service], name="sweeper", daemon=True).start()


def sweep(service: Service) -> None:
    _expire_leases(service)
    for queue in QUEUE_NAMES:
        _republish(service, queue)
    count_ended_jobs(service.database)


def make_queued_jobs_due(service: Service) -> None:
    """For a broker that is known to be empty."""
    with service.database.write() as session:
        published = update(JobRow).where(JobRow.state == "queued", JobRow.publish_at.is_not(None))
        session.execute(published.values(publish_at=now() - 1))


def _keep_sweeping(service: Service) -> None:
    cleaned = time.monotonic()
    while not service.stopping:
        try:
            sweep(service)
            if time.monotonic() - cleaned > CLEANUP_SECONDS:
                cleaned = time.monotonic()
                _clean_up(service)
        except Exception as error:
            logger.warning("A sweep failed and will be repeated: %s", error)
        time.sleep(min(1, service.settings.lease_seconds / 4))


def _clean_up(service: Service) -> None:
    with service.database.write() as session:
        remove_unused(session)
    if service.settings.keep_jobs_days is not None:
        prune_jobs(service.database, service.settings.keep_jobs_days)


def _expire_leases(service: Service) -> None:
    with service.database.read() as session:
        jobs = lapsed_jobs(session, service.settings.lease_seconds)
    for job in jobs:
        try:
            with service.database.write(lock_wait_ms=LOCK_WAIT_MS) as session:
                messages = lifecycle.expire(session, job, with_others=len(jobs) > 1)
        except OperationalError as error:  # Its worker may have frozen with the row locked.
            logger.warning("Could not take a job back: %s", error, extra={"job_id": job.id})
        else:
            logger.warning("A lease ran out", extra={"job_id": job.id, "attempt": job.attempt})
            service.publish(messages)


def _republish(service: Service, queue: str) -> None:
    """Only as many as the broker lacks, oldest first: a long queue is no sign of a loss."""
    due = (JobRow.state == "queued", JobRow.publish_at < now(), JobRow.queue == queue)
    with service.database.read() as session:
        overdue = session.scalars(select(func.count()).where(*due)).one()
    held = service.queue_length(queue) if overdue else None
    if held is None or held >= overdue:
        return
    with service.database.read() as session:
        query = select(JobRow.id).where(*due).order_by(JobRow.serial)
        ids = session.scalars(query.limit(min(overdue - held, JOBS_PER_SWEEP)))
        messages = [Message(job_id, queue) for job_id in ids]
    if sent := service.publish(messages):
        pause = case(
            dict(enumerate(REPUBLISH_SECONDS)),
            value=JobRow.publish_count,
            else_=REPUBLISH_SECONDS[-1],
        )
        free = select(JobRow.id).where(JobRow.id.in_(sent), *due).with_for_update(skip_locked=True)
        with service.database.write() as session:
            session.connection().execute(
                update(JobRow)
                .where(JobRow.id.in_(free))
                .values(publish_at=now() + pause, publish_count=JobRow.publish_count + 1)
            )
