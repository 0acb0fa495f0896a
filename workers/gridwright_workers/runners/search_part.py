"""Runs one search of its parent's present round, after replaying the rounds before it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from gridwright.engine.crew import Report, Round, finish_line
from gridwright.engine.crossword.fill import warm_up
from gridwright.jobs.kinds.search_part import SearchPartRequest
from gridwright.jobs.registry import stored_request
from gridwright.jobs.requests import MakerRequest
from gridwright.store.jobs import find_job
from gridwright.store.series import load_history
from gridwright_workers.context import Context, Outcome
from gridwright_workers.rounds import Journal, Leave, ReplayingCrew

__all__ = ["run", "warm_up"]

SECONDS_BETWEEN_LOOKS = 0.05
"""At the siblings, one of which may have ended the round."""


def run(request: SearchPartRequest, context: Context) -> Outcome:
    """With no report, the parent runs the search itself."""
    if context.seconds_of_family() >= request.time_limit:
        return Outcome()
    whole = cast(MakerRequest, stored_request(context.request_of_parent()))
    with context.database.read() as session:
        pin = find_job(session, context.job.owner, str(context.job.parent_id)).series_pin
        history = load_history(session, pin, ()) if getattr(whole, "series", None) else None
    crew = _ChildCrew(whole, context, request.number)
    with suppress(Leave):
        crew.make(history)
    return Outcome({"report": crew.report})


class _ChildCrew(ReplayingCrew):
    def __init__(self, request: MakerRequest, context: Context, number: int) -> None:
        super().__init__(request, context, Journal.model_validate(context.notes_of_parent()))
        self.report: Report | None = None
        self._number, self._line, self._next_look = number, math.inf, 0.0

    def run(self, round_: Round, known: Sequence[Report | None] = ()) -> list[Report]:
        played = self.recall(round_)
        if played and self.played < len(self.journal.rounds):
            return cast(list[Report], played.reports)
        if played:
            self.report = round_.search(self._number, self._last_step)
        raise Leave

    def _last_step(self) -> float:
        if self.watch.elapsed >= self._next_look:
            with self.context.database.read() as session:
                parent_id = str(self.context.job.parent_id)
                self._line = finish_line(self.journal.reports_of_children(session, parent_id))
            self._next_look = self.watch.elapsed + SECONDS_BETWEEN_LOOKS
        return self._line
