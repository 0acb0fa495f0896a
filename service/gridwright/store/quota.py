"""How much each owner stores, held against an optional quota."""

import time
from collections.abc import Iterator
from typing import Any

from sqlalchemy import JSON, ColumnElement, LargeBinary, Select, Table, Text, cast, func, select
from sqlalchemy.orm import Session

from gridwright.store.database import Database
from gridwright.store.errors import Conflict
from gridwright.store.models import Base

QUICK_COUNT_SECONDS = 0.05
TRUST_FACTOR = 10
"""A count that was not quick is trusted for so many times as long as it took."""


class Quota:
    def __init__(self, database: Database, most_bytes: int | None) -> None:
        self._database, self._most = database, most_bytes
        self._counts: dict[str, tuple[int, float]] = {}

    def check(self, owner: str, adding: int = 0, *, recount: bool = False) -> None:
        """Call outside a transaction, before storing about `adding` bytes.

        Where the size is not known, `recount`, since a trusted count misses all such additions.
        """
        if self._most is None:
            return
        stored, trusted_until = self._counts.get(owner, (0, 0))
        started = time.monotonic()
        if recount or started > trusted_until or stored + adding > self._most:
            with self._database.read() as session:
                stored = stored_bytes(session, owner)
            seconds = time.monotonic() - started
            trusted_until = started + TRUST_FACTOR * seconds * (seconds > QUICK_COUNT_SECONDS)
        if stored + adding > self._most:
            raise Conflict(
                "quota_exceeded",
                f"You store {stored:,} bytes, and this would pass the limit of {self._most:,}. "
                "Delete some books, puzzles or lists, or ask for old job records to be pruned.",
                limit="max_stored_bytes",
            )
        self._counts[owner] = (stored + adding, trusted_until)


def stored_bytes(session: Session, owner: str) -> int:
    """The files and JSON in every table whose rows have an owner, or belong to a row that has."""
    queries = [query for table in Base.metadata.sorted_tables for query in _sizes(table, owner)]
    return sum(int(session.scalar(query) or 0) for query in queries)


def _sizes(table: Table, owner: str) -> Iterator[Select[Any]]:
    holders = [table, *(key.column.table for key in table.foreign_keys)]
    holder = next((each for each in holders if "owner" in each.c), None)
    lengths: list[ColumnElement[int]] = [
        func.coalesce(func.length(cast(each, Text) if isinstance(each.type, JSON) else each), 0)
        for each in table.c
        if isinstance(each.type, JSON | LargeBinary)
    ]
    if holder is not None and lengths:
        rows = table if holder is table else table.join(holder)
        query = select(func.sum(sum(lengths[1:], lengths[0]))).select_from(rows)
        # What the service keeps for a while for its own ends, the owner cannot delete.
        in_use = [table.c.unused_since.is_(None)] if "unused_since" in table.c else []
        in_use += [holder.c.name.is_not(None)] if holder.name == "word_lists" else []
        yield query.where(holder.c.owner == owner, *in_use)
