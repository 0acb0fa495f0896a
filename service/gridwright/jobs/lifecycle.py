"""Every change of a job's state, each as one conditional update.

    queued -> running -> succeeded, failed
      ^         |-> waiting (for its children)       cancelled, from any of these three
      '---------+-------'

A function takes the caller's transaction and returns the messages to publish once it is committed.
Whatever changes a child locks the parent's row first, so that exactly one child is the last.
The jobs of a series run one after another. Whatever adds or ends one locks the series first.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Executable, and_, bindparam, func, select, update
from sqlalchemy.orm import Session, undefer

from gridwright.jobs.queues import Message
from gridwright.jobs.requests import JobRequest
from gridwright.store.clock import now
from gridwright.store.jobs import UNFINISHED
from gridwright.store.models import JobRow, Json
from gridwright.store.series import lock_series, pin_series

MAX_LONE_LOSSES = 3
MAX_LOSSES = 10
"""A job that is lost alone may well have killed its process. One that is lost with others more
likely stood by while a machine or the database went down, but may not be tried for ever either."""
FIRST_REPUBLISH_SECONDS = 3
CHILD_WINDOW = 4
"""How many of a parent's children wait in the queue at once, so that parents take turns. Running
children do not count, so any number of workers can be kept busy."""


def _held_by(job_id: Any, attempt: Any) -> ColumnElement[bool]:
    return and_(JobRow.id == job_id, JobRow.state == "running", JobRow.attempt == attempt)


# Built once, since building a statement costs as much as running it.
_FIRST_DUE = now() + FIRST_REPUBLISH_SECONDS
_HELD = _held_by(bindparam("held_id"), bindparam("held_attempt"))
_IS_HELD = select(JobRow.id).where(_HELD)
_CHANGE_HELD = update(JobRow).where(_HELD)
_END_HELD = _CHANGE_HELD.values(lease_until=None, publish_at=None, finished_at=now())


class Superseded(Exception):
    """The job was cancelled or given to another worker. This attempt may write nothing more."""


def create(
    session: Session,
    owner: str,
    request: JobRequest,
    pins: list[Json],
    *,
    may_wait: bool = True,
    **columns: Any,
) -> tuple[JobRow, list[Message]]:
    """If it `may_wait`, the job is held back until the earlier jobs of its series have ended."""
    is_held_back = False
    if series := getattr(request, "series", None):
        lock_series(session, owner, series)
        is_held_back = may_wait and _first_of_series(session, owner, series) is not None
        columns |= {"series": series, "series_pin": pin_series(session, owner, series)}
    columns |= {} if is_held_back else _queued()
    job = _new_row(owner, request, pins, queue=request.queue, **columns)
    session.add(job)
    session.flush()
    return job, [] if is_held_back else [Message(job.id, job.queue)]


def claim(
    session: Session, job_id: str, lease_seconds: float
) -> tuple[JobRow | None, list[Message]]:
    """The job, as the attempt that now holds it, or None if it is not there to be taken."""
    _lock_parent(session, select(JobRow.parent_id).where(JobRow.id == job_id).scalar_subquery())
    job: JobRow | None = session.scalar(starting(job_id), {"lease_seconds": lease_seconds})
    return job, _release_children(session, job.parent_id) if job and job.parent_id else []


def starting(job_id: Any) -> Executable:
    """All of `claim` for a job without a parent. `job_id` may be a query."""
    return (
        update(JobRow)
        .where(JobRow.id == job_id, JobRow.state == "queued")
        .values(
            state="running",
            attempt=JobRow.attempt + 1,
            lease_until=now() + bindparam("lease_seconds"),
            publish_at=None,
            started_at=func.coalesce(JobRow.started_at, now()),
        )
        .returning(JobRow)
        .options(undefer(JobRow.notes))
        .execution_options(synchronize_session=False)
    )


def is_held(session: Session, job: JobRow) -> bool:
    return session.scalar(_IS_HELD, _holder(job)) is not None


def renew(session: Session, job: JobRow, lease_seconds: float, progress: Json) -> None:
    _update_held(session, job, lease_until=now() + lease_seconds, progress=progress)


def finish(
    session: Session,
    job: JobRow,
    *,
    progress: Json,
    result: Json | None = None,
    error: Json | None = None,
    siblings: Sequence[JobRequest] = (),
    stop_siblings: bool = False,
) -> list[Message]:
    """End the job. A child may leave `siblings` to go on with its work, or stop those that wait."""
    _lock_for_ending(session, job)
    ended = {"state": "failed"} if error else {"state": "succeeded", "notes": None}
    _as_holder(session, job, _END_HELD, progress=progress, result=result, error=error, **ended)
    if job.parent_id is None:
        return _after_ending(session, job)
    _add_children(session, job, job.parent_id, siblings)
    if stop_siblings:
        waiting = and_(JobRow.parent_id == job.parent_id, JobRow.state == "queued")
        _update(session, waiting, **_ended("cancelled"))
    return _after_child_ended(session, job.parent_id, added=len(siblings))


def fan_out(
    session: Session, job: JobRow, children: Sequence[JobRequest], notes: Json, progress: Json
) -> list[Message]:
    """Free the worker until the children have ended. `notes` are kept for the job's next stage."""
    _update_held(
        session,
        job,
        state="waiting",
        stage=JobRow.stage + 1,
        lost_attempts=0,
        shared_losses=0,
        lease_until=None,
        progress=progress,
        notes=notes,
    )
    _add_children(session, job, job.id, children)
    return _release_children(session, job.id) or _resume_if_last(session, job.id)


def hand_back(session: Session, job: JobRow) -> list[Message]:
    """For a worker that is shutting down. This does not count as an attempt."""
    _update_held(session, job, **_queued())
    return [Message(job.id, job.queue)]


def cancel(session: Session, job: JobRow) -> list[Message]:
    """Does nothing to a job that has ended. A running worker notices within a moment."""
    _lock_for_ending(session, job)
    unfinished = JobRow.state.in_(UNFINISHED)
    cancelled = _ended("cancelled")
    if not _update(session, and_(JobRow.id == job.id, unfinished), **cancelled):
        return []
    _update(session, and_(JobRow.parent_id == job.id, unfinished), **cancelled)
    return _after_ending(session, job)


def expire(session: Session, job: JobRow, *, with_others: bool = False) -> list[Message]:
    """Take a job from a worker that has stopped renewing its lease."""
    _lock_for_ending(session, job)
    lapsed = and_(_held_by(job.id, job.attempt), JobRow.lease_until < now())
    lost, shared = job.lost_attempts + 1, job.shared_losses + with_others
    counts = {"lost_attempts": lost, "shared_losses": shared}
    if lost - shared < MAX_LONE_LOSSES and lost < MAX_LOSSES:
        requeued = _update(session, lapsed, **counts, **_queued())
        return [Message(job.id, job.queue)] if requeued else []
    error = {
        "code": "worker_lost",
        "message": f"The job's worker died or froze {lost} times. See whether the workers are "
        "running out of memory, then retry the job.",
        "details": {"attempts": lost},
    }
    failed = _update(session, lapsed, error=error, **counts, **_ended("failed"))
    return _after_ending(session, job) if failed else []


def _queued() -> dict[str, Any]:
    return {"state": "queued", "lease_until": None, "publish_at": _FIRST_DUE, "publish_count": 0}


def _ended(state: str) -> dict[str, Any]:
    return {"state": state, "lease_until": None, "publish_at": None, "finished_at": now()}


def _new_row(owner: str, request: JobRequest, pins: list[Json], **columns: Any) -> JobRow:
    fields = request.model_dump(mode="json")
    return JobRow(owner=owner, kind=request.kind, request=fields, pins=pins, **columns)


def _holder(job: JobRow) -> dict[str, Any]:
    return {"held_id": job.id, "held_attempt": job.attempt}


def _update(session: Session, condition: ColumnElement[bool], **columns: Any) -> bool:
    return (
        session.connection().execute(update(JobRow).where(condition).values(columns)).rowcount > 0
    )


def _update_held(session: Session, job: JobRow, **columns: Any) -> None:
    _as_holder(session, job, _CHANGE_HELD.values(columns))


def _as_holder(session: Session, job: JobRow, change: Executable, **columns: Any) -> None:
    if not session.connection().execute(change, _holder(job) | columns).rowcount:
        raise Superseded


def _lock_parent(session: Session, parent_id: Any) -> None:
    if parent_id is not None:
        query = select(JobRow.id).where(JobRow.id == parent_id)
        session.execute(query.with_for_update(key_share=True))


def _lock_for_ending(session: Session, job: JobRow) -> None:
    _lock_parent(session, job.parent_id)
    if job.series:
        lock_series(session, job.owner, job.series)


def _after_ending(session: Session, job: JobRow) -> list[Message]:
    if job.parent_id:
        return _after_child_ended(session, job.parent_id)
    return _release_next_of_series(session, job.owner, job.series) if job.series else []


def _first_of_series(session: Session, owner: str, series: str) -> Message | None:
    """The oldest of its jobs that have not ended."""
    query = select(JobRow.id, JobRow.queue).filter_by(owner=owner, series=series)
    query = query.where(JobRow.state.in_(UNFINISHED)).order_by(JobRow.serial).limit(1)
    row = session.execute(query).first()
    return Message(*row) if row else None


def _release_next_of_series(session: Session, owner: str, series: str) -> list[Message]:
    if (first := _first_of_series(session, owner, series)) is None:
        return []
    held = and_(JobRow.id == first.job_id, JobRow.state == "queued", JobRow.publish_at.is_(None))
    pin = pin_series(session, owner, series)
    earlier = session.scalar(select(JobRow.series_pin).filter_by(id=first.job_id))
    if earlier and (pin is None or pin["id"] != earlier["id"]):
        pin = earlier  # The series was deleted since, which changes no job already submitted.
    return [first] if _update(session, held, series_pin=pin, **_queued()) else []


def _add_children(
    session: Session, heir_of: JobRow, parent_id: str, requests: Sequence[JobRequest]
) -> None:
    pin_of = {pin["name"]: pin for pin in heir_of.pins}
    for request in requests:
        pins = [pin_of[name] for name in dict.fromkeys(request.list_names())]
        owner, queue = heir_of.owner, heir_of.queue
        session.add(_new_row(owner, request, pins, queue=queue, parent_id=parent_id))
    session.flush()


def _release_children(session: Session, parent_id: str) -> list[Message]:
    queued = and_(JobRow.parent_id == parent_id, JobRow.state == "queued")
    in_window = session.scalar(select(func.count()).where(queued, JobRow.publish_at.is_not(None)))
    held_back = session.execute(
        select(JobRow.id, JobRow.queue)
        .where(queued, JobRow.publish_at.is_(None))
        .order_by(JobRow.serial)
        .limit(max(CHILD_WINDOW - (in_window or 0), 0))
    )
    messages = [Message(*row) for row in held_back]
    if messages:
        _update(session, JobRow.id.in_([each.job_id for each in messages]), **_queued())
    return messages


def _after_child_ended(session: Session, parent_id: str, added: int = 0) -> list[Message]:
    before = session.scalars(select(JobRow.progress).where(JobRow.id == parent_id)).one()
    progress = before | {"done": before["done"] + 1, "total": before["total"] + added}
    _update(session, JobRow.id == parent_id, progress=progress)
    return _release_children(session, parent_id) or _resume_if_last(session, parent_id)


def _resume_if_last(session: Session, parent_id: str) -> list[Message]:
    at_work = select(JobRow.id).where(JobRow.parent_id == parent_id, JobRow.state.in_(UNFINISHED))
    if session.scalar(at_work.limit(1)) is not None:
        return []
    resumed = session.execute(
        update(JobRow)
        .where(JobRow.id == parent_id, JobRow.state == "waiting")
        .values(_queued())
        .returning(JobRow.id, JobRow.queue)
    )
    return [Message(*row) for row in resumed]
