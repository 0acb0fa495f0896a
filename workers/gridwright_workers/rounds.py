"""Runs the rounds of a job with `parallel`: on threads, or as child jobs if other workers are idle.

A maker cannot be paused and moved, but it can be replayed. The parent's notes hold the reports of
the rounds so far. A child, or the parent's next stage, calls the maker again with those, and so
comes to the round in hand within a moment. Where a round runs never changes its outcome.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from gridwright.engine.crew import Crew, Report, Round, cores
from gridwright.engine.history import History
from gridwright.engine.maker import Made
from gridwright.engine.watch import Watch
from gridwright.jobs.kinds.search_part import SearchPartRequest
from gridwright.jobs.requests import MakerRequest
from gridwright.store.clock import now
from gridwright.store.jobs import UNFINISHED, children_of
from gridwright.store.models import JobRow, Json, WorkerRow
from gridwright_workers.context import Context, FanOut

LEAST_STEPS_FOR_CHILDREN = 100_000
"""Over a second of work, which is long beside a job's overhead."""
MOST_ROUNDS_REPLAYED = 24
"""Later rounds stay on threads, since every child has to replay all that went before."""


class Played(BaseModel):
    name: str
    reports: list[Report | None]


class Journal(BaseModel):
    rounds: list[Played] = []
    """While children run, theirs is the last, and its reports are missing."""
    earlier_children: int = 0
    """How many the parent had before those."""

    def reports_of_children(self, session: Session, parent_id: str) -> list[Report | None]:
        """None for a child that has not ended, or that failed or was cancelled."""
        children = children_of(session, parent_id, self.earlier_children)
        return [(child.result or {}).get("report") for child in children]


class Leave(Exception):
    """Ends the maker's call, in the middle of a round."""


class _FamilyWatch(Watch):
    """Counts from the parent's first start. A replay is not cut short, or it would go astray."""

    def __init__(self, watch: Watch, earlier: float, is_replaying: Callable[[], bool]) -> None:
        super().__init__()
        self._watch, self._earlier, self._is_replaying = watch, earlier, is_replaying

    @property
    def elapsed(self) -> float:
        return self._earlier + self._watch.elapsed

    def out_of_time(self) -> bool:
        return self._watch.out_of_time() and not self._is_replaying()

    def report(self, done: int, total: int, **extra: Any) -> None:
        if not self._is_replaying():
            self._watch.report(done, total, **extra)


class ReplayingCrew(Crew):
    def __init__(self, request: MakerRequest, context: Context, journal: Journal) -> None:
        super().__init__()
        self.request, self.context, self.journal = request, context, journal
        self.played = 0
        self.watch = Watch()

    def make(self, history: History | None) -> Made:
        context, earlier = self.context, self.context.seconds_of_family()

        def start_watch() -> Watch:
            watch = context.start_watch(self.request.time_limit - earlier)
            self.watch = _FamilyWatch(watch, earlier, self._is_replaying)
            return self.watch

        given = replace(
            context.for_maker(self.request, history), start_watch=start_watch, crew=self
        )
        return self.request.maker.make(self.request, given)

    def recall(self, round_: Round) -> Played | None:
        """What the journal has of the next round."""
        rounds = self.journal.rounds
        if self._is_replaying() and rounds[self.played].name != round_.name:
            del rounds[self.played :]  # The puzzle to refill was edited meanwhile.
        self.played += 1
        return rounds[self.played - 1] if self.played <= len(rounds) else None

    def _is_replaying(self) -> bool:
        return self.played < len(self.journal.rounds)


class ParentCrew(ReplayingCrew):
    def __init__(self, request: MakerRequest, context: Context) -> None:
        # A retry is given the notes of the job that failed, whose lists may have changed since.
        journal = Journal.model_validate(context.job.notes) if context.job.stage else Journal()
        if journal.rounds:
            with context.database.read() as session:
                known = journal.reports_of_children(session, context.job.id)
            journal.rounds[-1].reports = known
            journal.earlier_children += len(known)
        super().__init__(request, context, journal)

    def make_or_hand_out(self, history: History | None) -> Made | FanOut:
        try:
            return self.make(history)
        except Leave:
            searches = len(self.journal.rounds[-1].reports)
            lists, time_limit = self.request.list_names(), self.request.time_limit
            children = [
                SearchPartRequest(wordlists=lists, number=number, time_limit=time_limit)
                for number in range(searches)
            ]
            progress: Json = self.context.progress | {"done": 0, "total": searches}
            return FanOut(children, self.journal.model_dump(), progress)

    def run(self, round_: Round, known: Sequence[Report | None] = ()) -> list[Report]:
        played = self.recall(round_)
        with self.context.database.read() as session:
            threads = _fair_threads(session)
            is_worth_children = (
                played is None
                and self.played <= MOST_ROUNDS_REPLAYED
                and round_.steps >= LEAST_STEPS_FOR_CHILDREN
                and not self.watch.out_of_time()
                and _has_idle_workers(session, self.context.job.queue)
            )
        if played is None:
            played = Played(name=round_.name, reports=[None] * round_.searches)
            if self.played <= MOST_ROUNDS_REPLAYED:
                self.journal.rounds.append(played)
        if is_worth_children:
            raise Leave
        reports = Crew(threads).run(round_, played.reports)
        played.reports = [*reports]
        return reports


def _fair_threads(session: Session) -> int:
    """An equal share of the cores for each owner who has work in hand."""
    owners = select(func.count(JobRow.owner.distinct())).where(JobRow.state.in_(UNFINISHED))
    return max(cores() // max(session.scalars(owners).one(), 1), 1)


def _has_idle_workers(session: Session, queue: str) -> bool:
    """Children that had to wait their turn would spend the time limit in the queue."""
    live = select(WorkerRow.slots).where(WorkerRow.queue == queue, WorkerRow.alive_until > now())
    slots = session.scalars(live).all()
    is_released = (JobRow.state == "queued") & JobRow.publish_at.is_not(None)
    jobs = select(func.count()).where((JobRow.state == "running") | is_released)
    return len(slots) > 1 and session.scalars(jobs).one() < sum(slots)
