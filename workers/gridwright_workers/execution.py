"""One attempt at one job: claim it, run its kind's runner, and commit what came of it."""

import functools
import importlib
import logging
import math
import os
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import billiard
from sqlalchemy.exc import DBAPIError
from structlog.contextvars import bound_contextvars

from gridwright.engine.catalogue import makers
from gridwright.engine.errors import GridwrightError
from gridwright.engine.puzzle import Puzzle
from gridwright.engine.watch import Cancelled
from gridwright.jobs import lifecycle
from gridwright.jobs.lease import Lease
from gridwright.jobs.queues import Message
from gridwright.jobs.registry import request_models, stored_request
from gridwright.jobs.service import Service
from gridwright.jobs.turn_taking import claim_next
from gridwright.settings import full_message
from gridwright.store.database import DISK_FULL, is_disk_full, is_passing_fault
from gridwright.store.jobs import origin_of
from gridwright.store.models import JobRow, Json, PuzzleRow, RequestRow
from gridwright.store.puzzles import new_puzzle_row, shared_request
from gridwright_workers.context import Context, FanOut, Outcome
from gridwright_workers.runners import maker
from gridwright_workers.watchdog import Watchdog

logger = logging.getLogger("gridwright.workers")

Runner = Callable[[Any, Context], Outcome | FanOut]


@functools.cache
def runner_for(kind: str) -> Runner:
    """The makers' runner, or that named like the kind's request module. Its kernels are ready."""
    if kind in makers():
        makers()[kind].warm_up()
        return maker.run
    name = request_models()[kind].__module__.rpartition(".")[2]
    module = importlib.import_module(f"gridwright_workers.runners.{name}")
    if hasattr(module, "warm_up"):
        module.warm_up()
    runner: Runner = module.run
    return runner


def execute(service: Service, job_id: str, queue: str | None = None) -> None:
    """With `queue`, the job that runs is the one whose turn it is there."""
    if service.stopping:
        return
    with ExitStack() as held:
        service.jobs_in_hand.add(held)
        held.callback(service.jobs_in_hand.remove, held)
        try:
            job, messages = claim_next(service, queue) if queue else _claim(service, job_id)
            if job is not None:
                fields = {"kind": job.kind, "owner": job.owner, "attempt": job.attempt}
                held.enter_context(bound_contextvars(job_id=job.id, parent=job.parent_id, **fields))
                logger.info("Job started")
                service.publish(messages)
                _supervise(service, job)
        except (Cancelled, lifecycle.Superseded):
            logger.info("Job stopped, since it was cancelled or handed on")
        except DBAPIError as error:
            logger.warning("The database failed, and the job will run again: %s", error)


def _claim(service: Service, job_id: str) -> tuple[JobRow | None, list[Message]]:
    with service.database.write() as session:
        return lifecycle.claim(session, job_id, service.settings.lease_seconds)


def _supervise(service: Service, job: JobRow) -> None:
    lease = Lease(service, job)
    watchdog = Watchdog(lease)
    if watchdog.run(lambda: service.publish(_attempt(service, job, lease, watchdog))):
        return
    logger.warning("Job did not stop when it should, and is interrupted")
    try:
        message = "The job ran past its time limit. Raise `time_limit`, or ask for less."
        service.publish(_fail(service, job, lease, GridwrightError("timeout", message)))
    finally:
        if not watchdog.interrupt() and billiard.current_process().name != "MainProcess":
            os._exit(1)  # The worker starts another process in its place.


def _attempt(service: Service, job: JobRow, lease: Lease, watchdog: Watchdog) -> list[Message]:
    started = time.monotonic()
    try:
        runner, request = runner_for(job.kind), stored_request(job.request)
        with watchdog.limited(job.request.get("time_limit") or math.inf):
            outcome = runner(request, Context(service, job, lease))
        messages = _commit(service, job, outcome, lease.progress)
    except (Cancelled, lifecycle.Superseded):
        raise
    except Exception as error:
        return _fail(service, job, lease, _failure_for(job, error))
    event = "Job succeeded" if isinstance(outcome, Outcome) else "Job handed work to its children"
    logger.info(event, extra={"seconds": round(time.monotonic() - started, 4)})
    return messages


def _fail(service: Service, job: JobRow, lease: Lease, failure: GridwrightError) -> list[Message]:
    stored = {"code": failure.code, "message": full_message(failure), "details": failure.details}
    with service.database.write() as session:
        messages = lifecycle.finish(session, job, progress=lease.progress, error=stored)
    logger.info("Job failed", extra={"code": failure.code})
    return messages


def _failure_for(job: JobRow, error: Exception) -> GridwrightError:
    """Raises again what is the database's passing fault and not the job's."""
    if isinstance(error, GridwrightError):
        return error
    if is_disk_full(error):
        return GridwrightError("disk_full", DISK_FULL)
    if is_passing_fault(error):
        raise error
    logger.error("Job met a fault", exc_info=error)
    message = f"Gridwright met a fault of its own. The worker's log has it under {job.id}."
    return GridwrightError("internal_error", message)


def _commit(
    service: Service, job: JobRow, outcome: Outcome | FanOut, progress: Json
) -> list[Message]:
    if isinstance(outcome, FanOut):
        progress = outcome.progress or {"done": 0, "total": len(outcome.children)}
        with service.database.write() as session:
            if outcome.commit:
                outcome.commit(session)
            return lifecycle.fan_out(session, job, outcome.children, outcome.notes, progress)
    shared = shared_request(job) if outcome.puzzles else None
    rows = [_puzzle_row(job, puzzle, shared) for puzzle in outcome.puzzles or ()]
    if rows or outcome.commit:
        adding = sum(len(row.document) for row in rows)
        service.quota.check(job.owner, adding, recount=outcome.commit is not None)
    result = {} if outcome.puzzles is None else {"puzzles": [row.id for row in rows]}
    total = progress["total"] or 1
    with service.database.write() as session:
        session.add_all([*rows, shared] if shared else rows)
        result |= (outcome.commit(session) if outcome.commit else {}) | outcome.result
        # This raises, and so undoes all of the above, unless the attempt still holds the job.
        return lifecycle.finish(
            session,
            job,
            progress={"done": total, "total": total},
            result=result,
            siblings=outcome.siblings,
            stop_siblings=outcome.stop_siblings,
        )


def _puzzle_row(job: JobRow, puzzle: Puzzle, shared: RequestRow | None) -> PuzzleRow:
    asked = {name: job.request.get(name) for name in ("seed", "title", "author")}
    if puzzle.seed is not None:
        del asked["seed"]
    labelled = puzzle.model_copy(update={k: v for k, v in asked.items() if v is not None})
    return new_puzzle_row(job.owner, labelled, origin_of(job), shared)
