"""Jobs: submit, follow, cancel, retry and list."""

from contextlib import ExitStack
from typing import Any, Literal

from apiflask import APIBlueprint
from flask import request, url_for
from pydantic import BaseModel, Field

from gridwright.api.capacity import turn_for, waiting_place
from gridwright.api.common import Moment, Page, PageQuery, notes_header, owner, page, service
from gridwright.api.idempotency import idempotency
from gridwright.api.openapi import json_of
from gridwright.engine.drawing.fonts import printing_notes
from gridwright.engine.options import Line, StrictModel
from gridwright.jobs import submission
from gridwright.jobs.registry import parse_request
from gridwright.jobs.requests import JobRequest
from gridwright.store.jobs import UNFINISHED, find_job, page_of_jobs, public_state
from gridwright.store.models import JobRow, Json

blueprint = APIBlueprint("jobs", __name__, tag="Jobs")

State = Literal["queued", "running", "succeeded", "failed", "cancelled"]
CREATED_JOB: Any = {202: {"description": "The job has not ended yet", "content": json_of("Job")}}


class WaitQuery(StrictModel):
    wait: float = Field(0, ge=0, le=60)
    """Seconds to wait for the job's end. A busy server answers sooner, so loop on `state`."""


class JobsQuery(PageQuery):
    parent: Line | None = None
    """List this job's children, which are otherwise left out."""
    kind: Line | None = None
    state: State | None = None
    series: Line | None = None


class PinnedList(BaseModel):
    name: str
    revision: int


class JobError(BaseModel):
    code: str
    message: str
    details: dict[str, Any]


class Job(BaseModel):
    id: str
    kind: str
    state: State
    parent: str | None
    request: dict[str, Any]
    wordlists: list[PinnedList]
    progress: dict[str, Any] = Field(description="`done` of `total`, and what the kind adds.")
    result: dict[str, Any] | None
    error: JobError | None
    created_at: Moment
    started_at: Moment | None
    finished_at: Moment | None


class JobPage(Page):
    items: list[Job]


@blueprint.post("/jobs")
@blueprint.input(WaitQuery, location="query", arg_name="query")
@blueprint.output(Job, description="The job has ended")
@blueprint.doc(
    responses=CREATED_JOB,
    extensions={"requestBody": {"required": True, "content": json_of("JobRequest")}},
)
def submit(query: WaitQuery) -> Any:
    """Submit a job"""
    job_request = parse_request(request.get_json(force=True))
    job, status, headers = created_job(job_request, query.wait)
    printed = job_request.model_dump_json(exclude={"series"})
    return job, status, headers | notes_header(printing_notes(printed))


@blueprint.get("/jobs")
@blueprint.input(JobsQuery, location="query", arg_name="query")
@blueprint.output(JobPage)
def list_jobs(query: JobsQuery) -> Any:
    """List jobs, newest first"""
    with service().database.read() as session:
        if query.parent is not None:
            find_job(session, owner(), query.parent)
        jobs, cursor = page_of_jobs(session, owner(), **query.model_dump())
    return page([_described(job) for job in jobs], cursor)


@blueprint.get("/jobs/<id>")
@blueprint.input(WaitQuery, location="query", arg_name="query")
@blueprint.output(Job)
def get_job(id: str, query: WaitQuery) -> Job:
    """Get a job"""
    return _after_waiting(_find(id), query.wait)


@blueprint.post("/jobs/<id>/cancel")
@blueprint.input(WaitQuery, location="query", arg_name="query")
@blueprint.output(Job)
def cancel(id: str, query: WaitQuery) -> Job:
    """Cancel a job and its children

    A job that has ended stays as it is.
    """
    submission.cancel(service(), owner(), id)
    return _after_waiting(_find(id), query.wait)


@blueprint.post("/jobs/<id>/retry")
@blueprint.input(WaitQuery, location="query", arg_name="query")
@blueprint.output(Job, description="The new job has ended")
@blueprint.doc(responses=CREATED_JOB)
def retry(id: str, query: WaitQuery) -> Any:
    """Run a job again

    A new job with the same request and seed, on the word lists as they are now.
    """
    job_request, notes = submission.to_retry(service(), owner(), id)
    return created_job(job_request, query.wait, notes=notes)


def created_job(job_request: JobRequest, wait: float, notes: Json | None = None) -> Any:
    with ExitStack() as turns:  # Given up before the wait.
        job = submission.submit(
            service(),
            owner(),
            job_request,
            notes=notes,
            idempotency=idempotency(),
            before_loading=lambda puzzle_id: turns.enter_context(turn_for(puzzle_id)),
        )
    return accepted_job(job, wait)


def accepted_job(row: JobRow, wait: float) -> tuple[Job, int, dict[str, str]]:
    job = _after_waiting(row, wait)
    status = 202 if job.state in UNFINISHED else 200
    return job, status, {"Location": url_for("jobs.get_job", id=job.id)}


def _after_waiting(job: JobRow, wait: float) -> Job:
    if wait and job.state in UNFINISHED:
        with waiting_place() as may_wait:
            if may_wait:
                submission.wait_for_end(service(), job.id, wait)
                job = _find(job.id)
    return _described(job)


def _find(job_id: str) -> JobRow:
    with service().database.read() as session:
        return find_job(session, owner(), job_id)


def _described(job: JobRow) -> Job:
    stored = ("id", "kind", "request", "progress", "result", "error")
    times = ("created_at", "started_at", "finished_at")
    return Job.model_validate(
        {
            **{name: getattr(job, name) for name in stored + times},
            "state": public_state(job),
            "parent": job.parent_id,
            "wordlists": job.pins,
        }
    )
