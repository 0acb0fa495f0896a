"""What users do with jobs: submit, cancel, retry and wait."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from gridwright.engine.errors import InvalidInput
from gridwright.engine.puzzle import Puzzle
from gridwright.engine.words.alphabet import Alphabet, alphabet_for
from gridwright.jobs import lifecycle
from gridwright.jobs.registry import stored_puzzle, stored_request
from gridwright.jobs.requests import GeneratingRequest, JobRequest, Submission
from gridwright.jobs.service import Service
from gridwright.settings import Settings
from gridwright.store.errors import Conflict, NotFound, TooMany
from gridwright.store.jobs import UNFINISHED, count_unfinished, find_job, has_ended, job_with_key
from gridwright.store.models import JobRow, Json, UploadRow
from gridwright.store.puzzles import find_puzzle
from gridwright.store.wordlists import alphabet_of, find_list

logger = logging.getLogger(__name__)


class Idempotency(NamedTuple):
    key: str
    digest: str
    """Of the request as it was sent, before a seed was drawn."""


def submit(
    service: Service,
    owner: str,
    request: JobRequest,
    *,
    notes: Json | None = None,
    upload: UploadRow | None = None,
    idempotency: Idempotency | None = None,
    before_loading: Callable[[str], object] = lambda puzzle_id: None,
) -> JobRow:
    """Check the request, store the job with its upload, then publish it."""

    def load(puzzle_id: str) -> Puzzle:
        session.close()  # No connection is held during a wait.
        before_loading(puzzle_id)
        return stored_puzzle(find_puzzle(session, owner, puzzle_id, with_origin=False))

    with service.database.read() as session:
        if earlier := _earlier_job(session, owner, idempotency):
            return earlier
        pins = _check_and_pin(session, service.settings, owner, request, load)
    key, digest = idempotency or (None, None)
    try:
        with service.database.write() as session:
            _check_quota(session, service.settings, owner)
            session.add_all([upload] if upload else [])
            job, messages = lifecycle.create(
                session,
                owner,
                request,
                pins,
                may_wait=service.is_lasting,
                notes=notes,
                idempotency_key=key,
                idempotency_digest=digest,
            )
    except IntegrityError:
        with service.database.read() as session:
            if earlier := _earlier_job(session, owner, idempotency):
                return earlier
        raise
    logger.info("Job accepted", extra={"job_id": job.id, "kind": job.kind, "owner": owner})
    service.adopt(job.id)
    service.publish(messages)
    return job


def _earlier_job(session: Session, owner: str, idempotency: Idempotency | None) -> JobRow | None:
    if idempotency is None or (job := job_with_key(session, owner, idempotency.key)) is None:
        return None
    if job.idempotency_digest != idempotency.digest:
        raise InvalidInput(
            "idempotency_key_reused",
            f"Idempotency-Key: this key came with another request, which made the job {job.id}. "
            "Use a new key for a new request.",
            job=job.id,
        )
    return job


def _check_quota(session: Session, settings: Settings, owner: str) -> None:
    if count_unfinished(session, owner) >= settings.max_unfinished_jobs:
        raise TooMany(
            "too_many_jobs",
            f"You have reached the limit of {settings.max_unfinished_jobs:,} unfinished jobs. "
            "Wait for some to end, or cancel them.",
            limit="max_unfinished_jobs",
            retry_after=5,
        )


def _check_and_pin(
    session: Session,
    settings: Settings,
    owner: str,
    request: JobRequest,
    load: Callable[[str], Puzzle],
) -> list[Json]:
    if isinstance(request, GeneratingRequest):
        if "time_limit" not in request.model_fields_set:
            request.time_limit = min(request.time_limit, settings.max_time_limit)
        settings.check_limit("max_time_limit", request.time_limit, "time_limit", "seconds")
    pins, alphabet = pin_lists(session, owner, request.list_names())
    request.check(
        Submission(
            settings,
            alphabet,
            load_puzzle=load,
            admit=lambda member: pins.extend(
                _check_and_pin(session, settings, owner, member, load)
            ),
        )
    )
    return list({pin["name"]: pin for pin in pins}.values())


def pin_lists(session: Session, owner: str, names: Sequence[str]) -> tuple[list[Json], Alphabet]:
    """The lists' present revisions, and the alphabet that they share."""
    try:
        lists = [find_list(session, owner, name) for name in dict.fromkeys(names)]
    except NotFound as error:
        raise error.at("wordlists") from None
    alphabets = [alphabet_of(word_list) for word_list in lists] or [alphabet_for()]
    for word_list, alphabet in zip(lists[1:], alphabets[1:], strict=True):
        if alphabet.letters != alphabets[0].letters:
            raise InvalidInput(
                "mixed_alphabets",
                f"wordlists: {lists[0].name!r} ({lists[0].language}) has the alphabet "
                f"{alphabets[0].letters}, but {word_list.name!r} ({word_list.language}) has "
                f"{alphabet.letters}. Words can cross only in one alphabet.",
                field="wordlists",
            )
    pins = [{"id": each.id, "name": each.name, "revision": each.revision} for each in lists]
    return pins, alphabets[0]


def cancel(service: Service, owner: str, job_id: str) -> None:
    with service.database.write() as session:
        messages = lifecycle.cancel(session, find_job(session, owner, job_id))
    logger.info("Job cancelled", extra={"job_id": job_id})
    service.publish(messages)


def to_retry(service: Service, owner: str, job_id: str) -> tuple[JobRequest, Json | None]:
    """The request and notes with which to submit an ended job again."""
    with service.database.read() as session:
        job = find_job(session, owner, job_id)
        notes = job.notes
    if job.state in UNFINISHED:
        raise Conflict("job_unfinished", "The job has not ended. Wait for it, or cancel it first.")
    if job.parent_id is not None:
        raise Conflict("job_is_child", f"This is a part of job {job.parent_id}. Retry that one.")
    return stored_request(job.request), notes


def wait_for_end(service: Service, job_id: str, seconds: float) -> None:
    """Polls ever more slowly, so that the answer is never late by more than a tenth or so."""
    started = time.monotonic()
    while (waited := time.monotonic() - started) < seconds and not service.stopping:
        with service.database.read() as session:
            if has_ended(session, job_id):
                return
        time.sleep(min(max(waited / 10, 0.005), 0.2, seconds - waited))
