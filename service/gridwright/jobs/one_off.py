"""The service inside a one-off command: it runs the jobs submitted to it, and no others.

It has no broker and no sweeper. It looks for its work in the job rows, since a server on the same
database may take any queued job, hand it back, or die holding it.
"""

import threading
from collections.abc import Callable, Iterable

from sqlalchemy import ColumnElement, or_, select

from gridwright.jobs import lifecycle
from gridwright.jobs.queues import RUN_JOB_TASK, Message, load_tasks
from gridwright.jobs.service import Service
from gridwright.settings import Settings
from gridwright.store.cleanup import remove_unused
from gridwright.store.jobs import lapsed_jobs
from gridwright.store.models import JobRow

POLL_SECONDS = 0.5


class OneOffService(Service):
    is_lasting = False

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._own: tuple[str, ...] = ()
        self._in_hand: set[str] = set()
        self._news = threading.Event()
        self._failure: Exception | None = None
        self._dispatcher = threading.Thread(target=self._dispatch, name="dispatcher", daemon=True)

    def adopt(self, job_id: str) -> None:
        self._own += (job_id,)
        if self._dispatcher.ident is None:
            self._dispatcher.start()

    def publish(self, messages: Iterable[Message]) -> list[str]:
        """A server's sweeper will publish those that are for another's job."""
        self._news.set()
        return [message.job_id for message in messages]

    def raise_any_failure(self) -> None:
        """Whoever waits for a job must learn that nothing is left to run it."""
        if self._failure is not None:
            raise self._failure

    def close(self) -> None:
        """Cancel what is unfinished. A folder that no server sweeps is tidied here."""
        if self._own:
            with self.database.write() as session:
                for job in session.scalars(select(JobRow).where(JobRow.id.in_(self._own))).all():
                    lifecycle.cancel(session, job)
                remove_unused(session)
        self.begin_stopping()
        self._news.set()
        self.database.engine.dispose()

    def _dispatch(self) -> None:
        try:
            execute = self._job_task()
            while not self.stopping:
                self._news.clear()
                self._take_back_lapsed()
                self._start_queued(execute)
                self._news.wait(POLL_SECONDS)
        except Exception as error:
            self._failure = error

    def _job_task(self) -> Callable[[str], None]:
        load_tasks(self.celery, self)
        run: Callable[[str], None] = self.celery.tasks[RUN_JOB_TASK].run
        return run

    def _in_family(self) -> ColumnElement[bool]:
        return or_(JobRow.id.in_(self._own), JobRow.parent_id.in_(self._own))

    def _take_back_lapsed(self) -> None:
        with self.database.read() as session:
            jobs = lapsed_jobs(session, self.settings.lease_seconds, self._in_family())
        for job in jobs:
            with self.database.write() as session:
                lifecycle.expire(session, job, with_others=len(jobs) > 1)

    def _start_queued(self, execute: Callable[[str], None]) -> None:
        released = (self._in_family(), JobRow.state == "queued", JobRow.publish_at.is_not(None))
        with self.database.read() as session:
            ids = session.scalars(select(JobRow.id).where(*released).order_by(JobRow.serial)).all()
        for job_id in ids:
            if job_id not in self._in_hand and len(self._in_hand) < self.settings.concurrency:
                self._in_hand.add(job_id)
                threading.Thread(target=self._run, args=[execute, job_id], daemon=True).start()

    def _run(self, execute: Callable[[str], None], job_id: str) -> None:
        try:
            execute(job_id)
        except Exception as error:
            self._failure = error
        finally:
            self._in_hand.remove(job_id)
            self._news.set()
