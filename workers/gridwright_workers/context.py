"""What a runner is given, and what it gives back."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import select
from sqlalchemy.orm import Session

from gridwright.engine.crew import Crew
from gridwright.engine.history import History
from gridwright.engine.maker import MakeContext
from gridwright.engine.puzzle import Puzzle
from gridwright.engine.watch import Watch
from gridwright.engine.words.layers import Layers
from gridwright.jobs.lease import Lease
from gridwright.jobs.registry import stored_puzzle
from gridwright.jobs.requests import JobRequest, MakerRequest
from gridwright.jobs.service import Service
from gridwright.store.clock import now
from gridwright.store.models import JobRow, Json
from gridwright.store.puzzles import find_puzzle
from gridwright.store.series import load_history

FREE_LOADING_SECONDS = 0.5
"""So that a short limit gives the same puzzle whether or not a usual list was in memory."""


@dataclass(frozen=True)
class Outcome:
    """The job has succeeded. All of this is committed in one transaction, or none of it."""

    result: Json = field(default_factory=dict)
    puzzles: Sequence[Puzzle] | None = None
    """Stored with the request's seed, title and author. Their ids become `result.puzzles`."""
    commit: Callable[[Session], Json] | None = None
    """A last, short write. What it returns is added to the result."""
    siblings: Sequence[JobRequest] = ()
    """For a child: further children of its parent."""
    stop_siblings: bool = False
    """For a child: cancel the children that have not started."""


@dataclass(frozen=True)
class FanOut:
    """Run these children, then call the runner again with `job.stage` one higher."""

    children: Sequence[JobRequest]
    notes: Json = field(default_factory=dict)
    """The next stage finds these in `job.notes`. So does a retry, if the job does not succeed."""
    progress: Json | None = None
    """What each child that ends adds 1 to. By default, none of as many as there are children."""
    commit: Callable[[Session], object] | None = None


class Context:
    def __init__(self, service: Service, job: JobRow, lease: Lease) -> None:
        self.job = job
        self.settings = service.settings
        self.database = service.database
        self._service = service
        self._lease = lease
        self._clock = Watch()
        self._deadline: tuple[float, Exception] | None = None

    @property
    def progress(self) -> Json:
        return self._lease.progress

    def fail_after(self, seconds: float, error: Exception) -> None:
        """From now on, every watch raises `error` once so many more seconds have passed."""
        self._deadline = self._clock.elapsed + seconds, error

    def _is_cancelled(self) -> bool:
        if self._deadline and self._clock.elapsed > self._deadline[0]:
            raise self._deadline[1]
        return self._lease.lost

    def start_watch(self, time_limit: float = math.inf) -> Watch:
        """Start the engine's clock. Call it once the word lists are loaded, which may count too."""
        time_limit -= max(self._clock.elapsed - FREE_LOADING_SECONDS, 0)
        return Watch(time_limit, is_cancelled=self._is_cancelled, on_progress=self._lease.report)

    def layers(self, names: Sequence[str] | None = None, *, only_clued: bool = False) -> Layers:
        """The job's word lists, or those `names` of them, at their pinned revisions."""
        pin_of = {pin["name"]: pin for pin in self.job.pins}
        pins = [pin_of[name] for name in dict.fromkeys(names or pin_of)]
        return self._service.lists.layers(pins, only_clued=only_clued)

    def load_puzzle(self, puzzle_id: str) -> Puzzle:
        self.start_watch().out_of_time()
        with self.database.read() as session:
            return stored_puzzle(find_puzzle(session, self.job.owner, puzzle_id, with_origin=False))

    def series_history(self, without: Collection[str] = ()) -> History:
        with self.database.read() as session:
            return load_history(session, self.job.series_pin, without)

    def notes_of_parent(self) -> Json:
        """They stand still while its children run."""
        query = select(JobRow.notes).where(JobRow.id == self.job.parent_id)
        with self.database.read() as session:
            return session.scalars(query).one() or {}

    def request_of_parent(self) -> Json:
        query = select(JobRow.request).where(JobRow.id == self.job.parent_id)
        with self.database.read() as session:
            return session.scalars(query).one()

    def for_maker(self, request: MakerRequest, history: History | None) -> MakeContext:
        return MakeContext(
            seed=request.seed,
            limits=self.settings,
            layers=partial(self.layers, request.list_names()),
            start_watch=partial(self.start_watch, request.time_limit),
            load_puzzle=self.load_puzzle,
            history=history,
            crew=Crew(threads=1),  # A book keeps the cores busy with other puzzles.
        )

    def seconds_of_family(self) -> float:
        """How long ago a parent first started, for it or a child. 0 in its own first stage."""
        if self.job.parent_id is None and self.job.stage == 0:
            return 0
        root = self.job.parent_id or self.job.id
        with self.database.read() as session:
            age = select(now() - JobRow.started_at).where(JobRow.id == root)
            return session.scalars(age).one()
