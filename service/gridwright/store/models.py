"""The tables. Times are seconds since 1970 by the database's clock."""

import secrets
from typing import Annotated, Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Text,
    UniqueConstraint,
    select,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, column_property, mapped_column

from gridwright.store.clock import now

Json = dict[str, Any]
# SQLite numbers rows by itself only for a key that is exactly INTEGER.
_SERIAL = BigInteger().with_variant(Integer, "sqlite")
# Caches and cursors rely on a number never being used again.
_NO_REUSE = {"sqlite_autoincrement": True}


def _where(condition: str) -> dict[str, Any]:
    """Makes an index partial."""
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


def new_id() -> str:
    return secrets.token_hex(12)


Serial = Annotated[int, mapped_column(_SERIAL, primary_key=True)]
CreatedAt = Annotated[float, mapped_column(default=now())]


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map = {  # noqa: RUF012
        str: Text,
        float: Double,
        Json: JSON(none_as_null=True),
        list[Json]: JSON,
    }


class KeyRow(Base):
    __tablename__ = "keys"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    owner: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    ending: Mapped[str]
    """The key's last characters, by which its holder can tell it from others."""
    read_only: Mapped[bool]
    created_at: Mapped[CreatedAt]
    revoked_at: Mapped[float | None]


class WordListRow(Base):
    __tablename__ = "word_lists"
    __table_args__ = (UniqueConstraint("owner", "name"), _NO_REUSE)

    id: Mapped[Serial]
    owner: Mapped[str]
    name: Mapped[str | None]
    """Null once deleted. The row stays while a job may still read the list."""
    language: Mapped[str]
    letters: Mapped[str]
    revision: Mapped[int] = mapped_column(default=0)
    size: Mapped[int] = mapped_column(default=0)
    next_position: Mapped[int] = mapped_column(BigInteger, default=0)
    package_digest: Mapped[str | None]
    """For a built-in list, which of the package's versions it holds."""
    created_at: Mapped[CreatedAt]
    updated_at: Mapped[CreatedAt]


class ShardRow(Base):
    """A fixed share of one list's entries, as it stood from one revision until another."""

    __tablename__ = "word_shards"
    __table_args__ = (Index(None, "list_id", "removed_in"), _NO_REUSE)

    id: Mapped[Serial]
    list_id: Mapped[int] = mapped_column(_SERIAL, ForeignKey("word_lists.id", ondelete="CASCADE"))
    number: Mapped[int]
    added_in: Mapped[int | None]
    """Null until its revision is published."""
    removed_in: Mapped[int | None]
    unused_since: Mapped[float | None] = mapped_column(index=True)
    """Null while it belongs to the newest revision."""
    answers: Mapped[bytes]
    scores: Mapped[bytes]
    positions: Mapped[bytes]
    clued: Mapped[bytes]
    details: Mapped[bytes]


class SeriesRow(Base):
    __tablename__ = "series"
    __table_args__ = (UniqueConstraint("owner", "name"), _NO_REUSE)

    id: Mapped[Serial]
    owner: Mapped[str]
    name: Mapped[str | None]
    """Null once deleted. The row stays while a job may still read the series."""
    size: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[CreatedAt]
    updated_at: Mapped[CreatedAt]


class SeriesPuzzleRow(Base):
    """What one puzzle of a series used. It outlives the puzzle, which solvers have seen."""

    __tablename__ = "series_puzzles"

    series_id: Mapped[int] = mapped_column(
        _SERIAL, ForeignKey("series.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    content: Mapped[str]
    pattern: Mapped[str | None]
    theme: Mapped[str | None]
    words: Mapped[Json]
    """The rest of its `Usage`: answers and clues."""


class UploadRow(Base):
    __tablename__ = "uploads"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    owner: Mapped[str]
    created_at: Mapped[CreatedAt]
    content: Mapped[bytes] = mapped_column(deferred=True)


class JobRow(Base):
    __tablename__ = "jobs"
    __table_args__ = (
        # Partial, since PostgreSQL cannot read an index in order past a column that IS NULL.
        Index(None, "owner", "serial", **_where("parent_id IS NULL")),
        Index(None, "owner", "kind", "serial", **_where("parent_id IS NULL")),
        Index(None, "owner", "state", "serial", **_where("parent_id IS NULL")),
        Index(
            None, "owner", "idempotency_key", unique=True, **_where("idempotency_key IS NOT NULL")
        ),
        Index(None, "parent_id", "state", "publish_at", **_where("parent_id IS NOT NULL")),
        Index(None, "owner", "series", "state", **_where("series IS NOT NULL")),
        Index(None, "state", "publish_at"),
        Index(None, "queue", "owner", "publish_at", "serial", **_where("publish_at IS NOT NULL")),
        Index(None, "counted", "finished_at", **_where("finished_at IS NOT NULL")),
        _NO_REUSE,
    )

    serial: Mapped[Serial]
    id: Mapped[str] = mapped_column(unique=True, default=new_id)
    owner: Mapped[str]
    parent_id: Mapped[str | None] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"))
    kind: Mapped[str]
    queue: Mapped[str]
    state: Mapped[str] = mapped_column(default="queued")
    stage: Mapped[int] = mapped_column(default=0)
    """How often the job has handed work to children."""
    attempt: Mapped[int] = mapped_column(default=0)
    """Counts claims. A worker's writes hold only while this is the number that it was given."""
    lost_attempts: Mapped[int] = mapped_column(default=0)
    """In this stage."""
    shared_losses: Mapped[int] = mapped_column(server_default="0")
    """Those of them that other jobs were lost with."""
    lease_until: Mapped[float | None]
    publish_at: Mapped[float | None]
    """When a queued job's message is next due. Null while it is held back for other jobs."""
    publish_count: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[CreatedAt]
    started_at: Mapped[float | None]
    finished_at: Mapped[float | None]
    counted: Mapped[bool] = mapped_column(default=False)
    """Whether its end has been added to the job counts."""
    idempotency_key: Mapped[str | None]
    idempotency_digest: Mapped[str | None]
    """Of the HTTP request that first came with the key."""
    pins: Mapped[list[Json]]
    """The `id`, `name` and `revision` of each word list that the job reads."""
    series: Mapped[str | None]
    series_pin: Mapped[Json | None]
    """The `id` and `size` of that series, if it existed, once its earlier jobs had ended."""
    request: Mapped[Json]
    progress: Mapped[Json] = mapped_column(default=lambda: {"done": 0, "total": 0})
    result: Mapped[Json | None]
    error: Mapped[Json | None]
    notes: Mapped[Json | None] = mapped_column(deferred=True)
    """What a parent carries from stage to stage, and to its retry. Cleared on success."""


class JobCountRow(Base):
    """Ended jobs, added up for /metrics. Pruning their records leaves these as they are."""

    __tablename__ = "job_counts"

    kind: Mapped[str] = mapped_column(primary_key=True)
    measure: Mapped[str] = mapped_column(primary_key=True)
    """`wait`, `run` or `outcome`."""
    bucket: Mapped[str] = mapped_column(primary_key=True)
    """The upper bound of the seconds, or the outcome."""
    jobs: Mapped[int] = mapped_column(BigInteger)
    seconds: Mapped[float]


class WorkerRow(Base):
    __tablename__ = "workers"

    id: Mapped[str] = mapped_column(primary_key=True)
    queue: Mapped[str] = mapped_column(primary_key=True)
    slots: Mapped[int]
    alive_until: Mapped[float]


class RequestRow(Base):
    """A long request, once for all the puzzles that it made. It outlives its job's record."""

    __tablename__ = "requests"

    id: Mapped[str] = mapped_column(primary_key=True)
    """That of the job."""
    owner: Mapped[str] = mapped_column(index=True)
    request: Mapped[Json]


class PuzzleRow(Base):
    __tablename__ = "puzzles"
    __table_args__ = (
        Index(None, "owner", "serial"),
        Index(None, "owner", "type", "serial"),
        Index(None, "request_id", **_where("request_id IS NOT NULL")),
        _NO_REUSE,
    )

    serial: Mapped[Serial]
    id: Mapped[str] = mapped_column(unique=True, default=new_id)
    owner: Mapped[str]
    type: Mapped[str]
    title: Mapped[str | None]
    author: Mapped[str | None]
    seed: Mapped[int | None] = mapped_column(BigInteger)
    version: Mapped[int]
    created_at: Mapped[CreatedAt]
    own_origin: Mapped[Json] = mapped_column("origin", deferred=True)
    document: Mapped[bytes] = mapped_column(deferred=True)
    """The puzzle as JSON."""
    title_key: Mapped[str] = mapped_column(server_default=text("''"), deferred=True)
    answers_key: Mapped[str] = mapped_column(server_default=text("''"), deferred=True)
    """The title and the answers as a search compares them."""
    edited_at: Mapped[float | None] = mapped_column(deferred=True)
    """By a user. From then on no job refills it, discards it or replaces a clue of it."""
    request_id: Mapped[str | None] = mapped_column(deferred=True)
    shared_request: Mapped[Json | None] = column_property(
        select(RequestRow.request).where(RequestRow.id == request_id).scalar_subquery(),
        deferred=True,
        expire_on_flush=False,
    )

    @property
    def origin(self) -> Json:
        """The job, request and word list revisions that made it."""
        return self.own_origin | ({"request": self.shared_request} if self.request_id else {})

    @origin.setter
    def origin(self, origin: Json) -> None:
        self.own_origin = origin | ({"request": None} if self.request_id else {})


class BookRow(Base):
    __tablename__ = "books"
    __table_args__ = (
        Index(None, "owner", "serial"),
        Index(None, "first_edition", "edition", unique=True),
        _NO_REUSE,
    )

    serial: Mapped[Serial]
    id: Mapped[str] = mapped_column(unique=True, default=new_id)
    owner: Mapped[str]
    title: Mapped[str | None]
    author: Mapped[str | None]
    pages: Mapped[int]
    created_at: Mapped[CreatedAt]
    preflight: Mapped[Json]
    origin: Mapped[Json] = mapped_column(deferred=True)
    """The job, request and word list revisions that made it."""
    interior: Mapped[bytes] = mapped_column(deferred=True)
    cover: Mapped[bytes] = mapped_column(deferred=True)
    archive: Mapped[bytes] = mapped_column(deferred=True)
    cover_picture: Mapped[bytes | None] = mapped_column(deferred=True)
    first_edition: Mapped[str] = mapped_column(server_default="unset")
    """Its id, which all editions of a book share even once that one is deleted."""
    edition: Mapped[int] = mapped_column(server_default="1")
    previous: Mapped[str | None]
    changes: Mapped[list[Json] | None] = mapped_column(JSON(none_as_null=True), deferred=True)
    built_in_clues: Mapped[int | None]


class BookPuzzleRow(Base):
    __tablename__ = "book_puzzles"

    book_id: Mapped[str] = mapped_column(
        ForeignKey("books.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    """As printed, from 1."""
    puzzle_id: Mapped[str] = mapped_column(ForeignKey("puzzles.id"), index=True)
    place: Mapped[int]
    """In the order of the request, from 0. A section of mazes may be printed in another."""


class DraftRow(Base):
    __tablename__ = "drafts"
    __table_args__ = (UniqueConstraint("owner", "id"), Index(None, "owner", "last_save"), _NO_REUSE)

    serial: Mapped[Serial]
    id: Mapped[str]
    owner: Mapped[str]
    title: Mapped[str | None]
    kind: Mapped[str | None]
    puzzle: Mapped[str | None]
    version: Mapped[int]
    last_save: Mapped[int] = mapped_column(BigInteger, default=0)
    """The serial number of its newest version, which orders drafts by their last change."""
    created_at: Mapped[CreatedAt]
    updated_at: Mapped[CreatedAt]


class DraftVersionRow(Base):
    __tablename__ = "draft_versions"
    __table_args__ = (UniqueConstraint("draft_serial", "version"), _NO_REUSE)

    serial: Mapped[Serial]
    draft_serial: Mapped[int] = mapped_column(
        _SERIAL, ForeignKey("drafts.serial", ondelete="CASCADE")
    )
    version: Mapped[int]
    title: Mapped[str | None]
    saved_at: Mapped[float]
    content: Mapped[bytes] = mapped_column(deferred=True)
    """JSON, compressed by zlib."""
