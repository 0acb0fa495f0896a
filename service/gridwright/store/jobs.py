"""Reading jobs. Every change of state is in `gridwright.jobs.lifecycle`."""

from collections.abc import Iterator
from itertools import accumulate

from sqlalchemy import ColumnElement, Select, Text, and_, bindparam, cast, func, or_, select
from sqlalchemy.orm import Session

from gridwright.store.clock import now
from gridwright.store.errors import NotFound
from gridwright.store.models import JobRow, Json
from gridwright.store.paging import after_cursor, newest_first

PAGE_CHARACTERS = 10_000_000
_MOST_LAPSED = 500
UNFINISHED = ("queued", "running", "waiting")
"""`waiting` is a parent whose children are at work. Users see it as `running`."""

# Built once, since every submission runs them.
_OWN = JobRow.owner == bindparam("owner")
_BY_ID = select(JobRow).where(_OWN, JobRow.id == bindparam("id"))
_UNFINISHED_COUNT = select(func.count()).where(
    _OWN, JobRow.parent_id.is_(None), JobRow.state.in_(UNFINISHED)
)


def public_state(job: JobRow) -> str:
    return "running" if job.state in UNFINISHED and job.stage > 0 else job.state


def origin_of(job: JobRow) -> Json:
    """What a puzzle or book keeps of the job that made it."""
    return {"job": job.id, "request": job.request, "wordlists": revisions_of(job.pins)}


def revisions_of(pins: list[Json]) -> list[Json]:
    return [{"name": pin["name"], "revision": pin["revision"]} for pin in pins]


def find_job(session: Session, owner: str, job_id: str) -> JobRow:
    job = session.scalar(_BY_ID, {"id": job_id, "owner": owner})
    if job is None:
        raise NotFound("job_not_found", f"There is no job with the id {job_id!r}.")
    return job


def job_with_key(session: Session, owner: str, idempotency_key: str) -> JobRow | None:
    query = select(JobRow).where(JobRow.owner == owner, JobRow.idempotency_key == idempotency_key)
    return session.scalar(query)


def count_unfinished(session: Session, owner: str) -> int:
    """Without children."""
    return session.connection().execute(_UNFINISHED_COUNT, {"owner": owner}).scalar_one()


def lapsed_jobs(
    session: Session, lease_seconds: float, *among: ColumnElement[bool]
) -> list[JobRow]:
    """Oldest first. The leases of jobs that were lost together run out one after another, so none
    is returned for up to half a lease while another is about to run out."""
    patience = lease_seconds / 2
    silent = (JobRow.state == "running", JobRow.lease_until < now() + patience, *among)
    query = select(JobRow, now()).where(*silent).order_by(JobRow.lease_until).limit(_MOST_LAPSED)
    jobs = {job: (job.lease_until or 0) - moment for job, moment in session.execute(query)}
    if jobs and min(jobs.values()) > -patience and max(jobs.values()) >= 0:
        return []
    return [job for job, seconds_left in jobs.items() if seconds_left < 0]


def has_ended(session: Session, job_id: str) -> bool:
    return session.scalar(select(JobRow.state).where(JobRow.id == job_id)) not in UNFINISHED


def children_of(session: Session, job_id: str, skip: int = 0) -> list[JobRow]:
    """In the order in which they were made, without the first `skip`."""
    query = select(JobRow).where(JobRow.parent_id == job_id).order_by(JobRow.serial)
    return list(session.scalars(query.offset(skip)))


def outcomes_of_children(
    session: Session, job_id: str
) -> Iterator[tuple[str, Json | None, Json | None]]:
    """The id, result and error of each, a few at a time: there may be many thousands."""
    query = select(JobRow.id, JobRow.result, JobRow.error).where(JobRow.parent_id == job_id)
    yield from session.execute(query.execution_options(yield_per=50))


def page_of_jobs(
    session: Session,
    owner: str,
    *,
    parent: str | None,
    kind: str | None,
    state: str | None,
    series: str | None = None,
    limit: int,
    cursor: int | None,
) -> tuple[list[JobRow], int | None]:
    query = select(JobRow).where(JobRow.owner == owner, JobRow.parent_id == parent)
    if kind is not None:
        query = query.where(JobRow.kind == kind)
    if series is not None:
        query = query.where(JobRow.series == series)
    if state is not None:
        query = query.where(_in_public_state(state))
    if state == "running":
        # Found first and sorted after, or SQLite would walk all of the owner's jobs in order.
        query = select(JobRow).where(JobRow.serial.in_(query.with_only_columns(JobRow.serial)))
    limit = _as_many_as_fit(session, query, limit, cursor)
    return newest_first(session, query, JobRow.serial, limit, cursor)


def _as_many_as_fit(session: Session, query: Select[JobRow], limit: int, cursor: int | None) -> int:
    """A request or a result may hold megabytes, so a page can be shorter than `limit`."""
    lengths = [func.length(cast(column, Text)) for column in (JobRow.request, JobRow.result)]
    measuring = query.with_only_columns(lengths[0] + func.coalesce(lengths[1], 0))
    sizes = session.scalars(after_cursor(measuring, JobRow.serial, cursor).limit(limit))
    too_many = (n for n, total in enumerate(accumulate(sizes)) if n and total > PAGE_CHARACTERS)
    return next(too_many, limit)


def _in_public_state(state: str) -> ColumnElement[bool]:
    if state == "running":
        return and_(JobRow.state.in_(UNFINISHED), or_(JobRow.state == state, JobRow.stage > 0))
    if state == "queued":
        return and_(JobRow.state == state, JobRow.stage == 0)
    return JobRow.state == state
