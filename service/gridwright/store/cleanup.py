"""Removing what nothing can read any more: old revisions, what was deleted, spent uploads."""

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session

from gridwright.store.clock import now
from gridwright.store.jobs import UNFINISHED
from gridwright.store.models import (
    JobRow,
    Json,
    PuzzleRow,
    RequestRow,
    SeriesRow,
    ShardRow,
    UploadRow,
    WordListRow,
)

# Covers a request that has read a list's revision, but not yet loaded it or committed its pin.
REVISION_GRACE_SECONDS = 300
UNPUBLISHED_SHARD_SECONDS = 3_600
UPLOAD_LIFE_SECONDS = 86_400


def remove_unused(session: Session) -> None:
    # Children have their parent's pins.
    unfinished = (JobRow.state.in_(UNFINISHED), JobRow.parent_id.is_(None))
    all_pins = session.scalars(select(JobRow.pins).where(*unfinished))
    pins = {(pin["id"], pin["revision"]) for job_pins in all_pins for pin in job_pins}
    # Not in SQL: PostgreSQL cannot look into JSON that holds a U+0000 anywhere.
    with_files = select(JobRow.request).where(*unfinished, JobRow.kind.in_(["import", "book"]))
    uploads = {_upload_of(request) for request in session.scalars(with_files)} - {None}
    _remove_old_revisions(session, pins)
    is_shared = exists().where(PuzzleRow.request_id == RequestRow.id)
    session.execute(delete(RequestRow).where(~is_shared))
    session.execute(
        delete(ShardRow).where(
            ShardRow.unused_since < now() - UNPUBLISHED_SHARD_SECONDS, ShardRow.added_in.is_(None)
        )
    )
    session.execute(
        delete(WordListRow).where(
            WordListRow.name.is_(None),
            WordListRow.updated_at < now() - REVISION_GRACE_SECONDS,
            WordListRow.id.not_in({list_id for list_id, _ in pins}),
        )
    )
    series_pins = session.scalars(select(JobRow.series_pin).where(*unfinished))
    session.execute(
        delete(SeriesRow).where(
            SeriesRow.name.is_(None),
            SeriesRow.updated_at < now() - REVISION_GRACE_SECONDS,
            SeriesRow.id.not_in({pin["id"] for pin in series_pins if pin}),
        )
    )
    session.execute(
        delete(UploadRow).where(
            UploadRow.created_at < now() - UPLOAD_LIFE_SECONDS,
            UploadRow.id.not_in(uploads),
        )
    )


def _upload_of(request: Json) -> str | None:
    return request.get("upload") or (request.get("revises") or {}).get("cover_upload")


def _remove_old_revisions(session: Session, pins: set[tuple[int, int]]) -> None:
    retired = session.execute(
        select(ShardRow.id, ShardRow.list_id, ShardRow.added_in, ShardRow.removed_in)
        .where(ShardRow.unused_since < now() - REVISION_GRACE_SECONDS)
        .where(ShardRow.removed_in.is_not(None))
    ).all()
    unpinned = [
        shard.id
        for shard in retired
        if not any(
            list_id == shard.list_id and shard.added_in <= revision < shard.removed_in
            for list_id, revision in pins
        )
    ]
    # A bounded number, to keep the transaction short. The next sweep takes the rest.
    session.execute(delete(ShardRow).where(ShardRow.id.in_(unpinned[:2_000])))
