"""Runs every kind that a maker of the catalogue serves."""

from dataclasses import replace

from sqlalchemy.orm import Session

from gridwright.engine.catalogue import type_of
from gridwright.engine.maker import MakeContext, Turn
from gridwright.jobs.requests import MakerRequest
from gridwright.store.models import Json
from gridwright.store.series import extend_series
from gridwright_workers.books.manuscript import Manuscript
from gridwright_workers.context import Context, FanOut, Outcome
from gridwright_workers.rounds import ParentCrew


def run(request: MakerRequest, context: Context) -> Outcome | FanOut:
    if context.job.parent_id is not None:
        made = request.maker.make(request, _in_book(request, context))
        return Outcome(made.result, made.puzzles)
    series = getattr(request, "series", None)
    history = context.series_history() if series else None
    if getattr(request, "parallel", 1) == 1:
        made = request.maker.make(request, context.for_maker(request, history))
    elif isinstance(outcome := ParentCrew(request, context).make_or_hand_out(history), FanOut):
        return outcome
    else:
        made = outcome
    if series is None:
        return Outcome(made.result, made.puzzles)
    usages = [type_of(puzzle).usage(puzzle) for puzzle in made.puzzles]

    def commit(session: Session) -> Json:
        extend_series(session, context.job.owner, series, usages)
        return {}

    return Outcome(made.result, made.puzzles, commit)


def _in_book(request: MakerRequest, context: Context) -> MakeContext:
    if not request.list_names():  # Nothing that it could avoid is in the history.
        return context.for_maker(request, None)
    manuscript = Manuscript.model_validate(context.notes_of_parent())
    history, wave = manuscript.history, manuscript.wave
    if history is None or wave is None:  # An earlier release started the book.
        return context.for_maker(request, None)
    if request.seed in wave.last_tries:
        history.clue_counts.clear()
    return replace(context.for_maker(request, history), turn=wave.turns.get(request.seed, Turn()))
