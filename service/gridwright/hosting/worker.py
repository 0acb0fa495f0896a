"""`gridwright worker`: Celery's pool of processes, and one more process for the spare slots."""

import ctypes
import logging
import os
import signal
import threading
import time
from collections.abc import Sequence
from typing import Any

import billiard
from celery import current_app, signals

from gridwright.engine.errors import GridwrightError, InvalidInput
from gridwright.hosting.logs import start_logging
from gridwright.jobs.heartbeat import Heartbeat
from gridwright.jobs.queues import QUEUE_NAMES, RUN_JOB_TASK, WARM_UP_TASK
from gridwright.jobs.registry import request_models
from gridwright.jobs.service import Service
from gridwright.jobs.spare_slots import lend_spare_slots
from gridwright.jobs.workers import ALONE, worker_app
from gridwright.loading import loading
from gridwright.settings import Settings
from gridwright.store.schema import is_current

SCHEMA_WAIT_SECONDS = 30

logger = logging.getLogger(__name__)


def start_worker(concurrency: int | None, queues: str) -> int:
    settings = Settings()
    start_logging(settings)
    names = [name.strip() for name in queues.split(",")]
    if unknown := [name for name in names if name not in QUEUE_NAMES]:
        message = f"--queues: there is no queue {unknown[0]!r}, only {' and '.join(QUEUE_NAMES)}."
        raise InvalidInput("unknown_queue", message)
    if settings.embedded:
        raise InvalidInput(
            "no_broker",
            "A worker needs a broker: set GRIDWRIGHT_BROKER_URL, such as redis://localhost:6379/0. "
            "Without one, `gridwright serve` runs the jobs itself.",
        )
    service = Service(settings)
    _await_schema(service)
    slots = concurrency or settings.concurrency
    logger.info("Working on %s, %d at a time", " and ".join(names), slots)
    return _run_pool(service, slots, [name for name in QUEUE_NAMES if name in names])


def _run_pool(service: Service, slots: int, queues: Sequence[str]) -> int:
    """Until the worker is told to stop. Returns its exit status."""
    with loading():
        app = worker_app(service)
        request_models()
    app.conf.imports = [__name__]  # A spawned child then connects the signals below too.
    app.conf.child_is_ready = is_ready = billiard.RawValue(ctypes.c_bool, False)
    # Before the fork, so that the children share the compiled code.
    app.tasks[WARM_UP_TASK].run()
    service.database.engine.dispose()
    lender = _start_lender(service, queues)
    keeper = threading.Thread(target=_keep_lender, args=[lender, service, queues], daemon=True)
    keeper.start()
    signals.worker_shutting_down.connect(lambda **_: service.begin_stopping(), weak=False)
    worker = app.Worker(pool="prefork", concurrency=slots, queues=queues, quiet=True, **ALONE)
    try:
        with Heartbeat(service.settings, queues, slots, lambda: is_ready.value):
            worker.start()
    finally:
        service.begin_stopping()
        keeper.join()
    return int(worker.exitcode or 0)


@signals.setup_logging.connect  # type: ignore[untyped-decorator]
def _start_childs_logging(**_: Any) -> None:
    start_logging(Settings())


@signals.worker_process_init.connect  # type: ignore[untyped-decorator]
def _report_ready(**_: Any) -> None:
    """A worker counts as alive only once a child of it could run a job."""
    current_app.conf.child_is_ready.value = True


def _start_lender(service: Service, queues: Sequence[str]) -> Any:
    process = billiard.Process(target=_lend, args=[service, queues, os.getpid()], daemon=True)
    process.start()
    return process


def _keep_lender(process: Any, service: Service, queues: Sequence[str]) -> None:
    process.join()
    while not service.stopping:
        time.sleep(1)
        _start_lender(service, queues).join()


def _lend(service: Service, queues: Sequence[str], parent: int) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):  # The parent says when to stop.
        signal.signal(number, signal.SIG_IGN)
    start_logging(service.settings)
    lending = [service, queues, worker_app(service).tasks[RUN_JOB_TASK].run]
    threading.Thread(target=lend_spare_slots, args=lending, daemon=True).start()
    while os.getppid() == parent and not service.stopping:
        time.sleep(0.1)
    if service.stopping:
        service.wait_for_jobs()
    os._exit(0)


def _await_schema(service: Service) -> None:
    """A server that was started at the same moment may still be migrating."""
    deadline = time.monotonic() + SCHEMA_WAIT_SECONDS
    while not is_current(service.database):
        if time.monotonic() > deadline:
            message = "The database does not have this version's schema. Run `gridwright migrate`."
            raise GridwrightError("schema_outdated", message)
        time.sleep(0.5)
