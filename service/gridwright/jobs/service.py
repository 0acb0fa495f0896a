"""What one process of the service holds: settings, database, queues and cached word lists."""

import ctypes
import time
from collections.abc import Iterable, Sequence
from threading import Thread
from typing import Any, NamedTuple

import billiard

from gridwright.jobs.lexicons import ListCache
from gridwright.jobs.queues import Message, make_celery, publish, queue_length
from gridwright.settings import Settings
from gridwright.store.database import Database
from gridwright.store.quota import Quota

HAND_BACK_SECONDS = 5


class EmbeddedWorker(NamedTuple):
    thread: Thread
    queues: Sequence[str]
    slots: int


class Service:
    is_lasting = True
    """Whether it runs everyone's jobs, so that a new one may be left to wait for others."""

    def __init__(self, settings: Settings, stopping: Any = None) -> None:
        self.settings = settings
        self.database = Database(settings)
        self.lists = ListCache(self.database)
        self.quota = Quota(self.database, settings.max_stored_bytes)
        self.celery = make_celery(settings)
        self.embedded_workers: list[EmbeddedWorker] = []
        self.warm_up: Thread | None = None
        self.last_served: dict[str, str] = {}
        """For each queue, the owner."""
        self.jobs_in_hand: set[object] = set()
        # In shared memory, so that a worker's children see it too.
        self._stopping = billiard.RawValue(ctypes.c_bool, False) if stopping is None else stopping

    def __reduce__(self) -> tuple[Any, ...]:
        """A spawned child makes its own connections and cache."""
        return Service, (self.settings, self._stopping)

    def adopt(self, job_id: str) -> None:
        """Is told of each job that was submitted here."""

    def publish(self, messages: Iterable[Message]) -> list[str]:
        return publish(self.celery, messages)

    def queue_length(self, queue: str) -> int | None:
        return queue_length(self.celery, queue)

    @property
    def stopping(self) -> bool:
        return bool(self._stopping.value)

    def begin_stopping(self) -> None:
        """From now on, running jobs are handed back and no others are claimed."""
        self._stopping.value = True

    def wait_for_jobs(self) -> None:
        """After `begin_stopping`: until this process has handed back all its jobs."""
        deadline = time.monotonic() + HAND_BACK_SECONDS
        while self.jobs_in_hand and time.monotonic() < deadline:
            time.sleep(0.02)
