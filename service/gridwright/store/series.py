"""Series: what an owner's earlier puzzles of one name have used. Rows are only ever added."""

import zlib
from collections.abc import Collection, Iterable

from sqlalchemy import BigInteger, case, cast, func, null, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from gridwright.engine.history import History, Usage
from gridwright.store.clock import now
from gridwright.store.errors import NotFound
from gridwright.store.models import Json, SeriesPuzzleRow, SeriesRow
from gridwright.store.paging import newest_first

WORDS_REMEMBERED = 1_000
"""In puzzles. Of earlier ones only the patterns and themes count."""


def find_series(session: Session, owner: str, name: str) -> SeriesRow:
    series = session.scalar(select(SeriesRow).filter_by(owner=owner, name=name))
    if series is None:
        message = f"There is no series named {name!r}. It begins with its first finished puzzle."
        raise NotFound("series_not_found", message)
    return series


def page_of_series(
    session: Session, owner: str, limit: int, cursor: int | None
) -> tuple[list[SeriesRow], int | None]:
    query = select(SeriesRow).where(SeriesRow.owner == owner, SeriesRow.name.is_not(None))
    return newest_first(session, query, SeriesRow.id, limit, cursor)


def delete_series(series: SeriesRow) -> None:
    """Free the name at once. The sweeper removes the rest when no job reads it."""
    series.name, series.updated_at = None, now()


def lock_series(session: Session, owner: str, name: str) -> None:
    """Until the transaction ends. By name, since it may have no row yet. SQLite has one writer."""
    if session.get_bind().dialect.name == "postgresql":
        key = zlib.crc32(f"{owner}/{name}".encode())
        session.execute(select(func.pg_advisory_xact_lock(cast(key, BigInteger))))


def pin_series(session: Session, owner: str, name: str) -> Json | None:
    series = session.scalar(select(SeriesRow).filter_by(owner=owner, name=name))
    return {"id": series.id, "size": series.size} if series else None


def load_history(session: Session, pin: Json | None, without: Collection[str] = ()) -> History:
    """`without` has the contents of puzzles that the caller is going to add itself."""
    history, row = History(), SeriesPuzzleRow
    if pin is None:
        return history
    recent_words = case((row.number >= pin["size"] - WORDS_REMEMBERED, row.words), else_=null())
    query = select(row.content, row.pattern, row.theme, recent_words).order_by(row.number)
    pinned = query.where(row.series_id == pin["id"], row.number < pin["size"])
    for content, pattern, theme, words in session.execute(pinned):
        if content not in without:
            history.add(Usage(content, pattern, theme=theme, **words or {}))
    history.begin_book(history.rules)
    return history


def extend_series(session: Session, owner: str, name: str, usages: Iterable[Usage]) -> None:
    """Starts the series if need be. A puzzle that it already has is not counted again."""
    insert = sqlite.insert if session.get_bind().dialect.name == "sqlite" else postgresql.insert
    # As an upsert, it also locks the row against another job that ends at the same moment.
    locking = (
        insert(SeriesRow)
        .values(owner=owner, name=name)
        .on_conflict_do_update(index_elements=["owner", "name"], set_={"updated_at": now()})
    )
    series = session.scalars(locking.returning(SeriesRow)).one()
    new = {usage.content: usage for usage in usages}
    known = select(SeriesPuzzleRow.content).filter_by(series_id=series.id)
    for content in session.scalars(known.where(SeriesPuzzleRow.content.in_(new))).all():
        new.pop(content, None)
    for usage in new.values():
        words = usage._asdict()
        fields = {name: words.pop(name) for name in ("content", "pattern", "theme")} | {
            "words": words
        }
        session.add(SeriesPuzzleRow(series_id=series.id, number=series.size, **fields))
        series.size += 1
