"""Finished puzzles, each stored whole as JSON."""

import json
from collections.abc import Collection, Sequence

from sqlalchemy import delete, exists, func, select
from sqlalchemy.orm import Session, undefer

from gridwright.engine.puzzle import Puzzle
from gridwright.store.clock import now
from gridwright.store.errors import Conflict, NotFound
from gridwright.store.library import answers_key, search_key
from gridwright.store.models import BookPuzzleRow, JobRow, Json, PuzzleRow, RequestRow, new_id

LONG_REQUEST_CHARACTERS = 2_000


def shared_request(job: JobRow) -> RequestRow | None:
    """For the job's puzzles to refer to. A short request is cheaper to copy."""
    if len(json.dumps(job.request)) < LONG_REQUEST_CHARACTERS:
        return None
    return RequestRow(id=job.id, owner=job.owner, request=job.request)


def new_puzzle_row(
    owner: str, puzzle: Puzzle, origin: Json, shared: RequestRow | None = None
) -> PuzzleRow:
    row = PuzzleRow(id=new_id(), owner=owner, request_id=shared.id if shared else None)
    row.origin = origin
    write_document(row, puzzle)
    return row


def write_puzzle(row: PuzzleRow, puzzle: Puzzle) -> None:
    """As its user has edited it."""
    write_document(row, puzzle)
    row.edited_at = now()


def write_document(row: PuzzleRow, puzzle: Puzzle) -> None:
    # These are repeated beside the document, so that a listing need not read it.
    row.type, row.version, row.seed = puzzle.type, puzzle.version, puzzle.seed
    row.title, row.author = puzzle.title, puzzle.author
    row.title_key = search_key(puzzle.title)
    row.answers_key = answers_key(entry.answer for entry in getattr(puzzle, "entries", ()))
    row.document = puzzle.model_dump_json().encode()


def find_puzzle(
    session: Session, owner: str, puzzle_id: str, *, lock: bool = False, with_origin: bool = True
) -> PuzzleRow:
    query = select(PuzzleRow).where(PuzzleRow.id == puzzle_id, PuzzleRow.owner == owner)
    query = query.options(undefer("*" if with_origin else PuzzleRow.document))
    row = session.scalar(query.with_for_update(of=PuzzleRow) if lock else query)
    if row is None:
        raise NotFound("puzzle_not_found", f"There is no puzzle with the id {puzzle_id!r}.")
    return row


def document_size(session: Session, owner: str, puzzle_id: str) -> int:
    """In bytes, without reading it. 0 if there is no such puzzle."""
    mine = (PuzzleRow.id == puzzle_id, PuzzleRow.owner == owner)
    return session.scalar(select(func.length(PuzzleRow.document)).where(*mine)) or 0


def delete_puzzle(session: Session, row: PuzzleRow) -> None:
    """The caller has locked it."""
    refuse_bound(session, row, "Delete the book first.")
    session.delete(row)


def refuse_bound(session: Session, row: PuzzleRow, remedy: str) -> None:
    use = session.scalar(select(BookPuzzleRow).where(BookPuzzleRow.puzzle_id == row.id).limit(1))
    if use is not None:
        message = f"This is puzzle {use.number} of the book {use.book_id}. {remedy}"
        raise Conflict("puzzle_in_book", message, book=use.book_id, number=use.number)


def edited_among(session: Session, puzzle_ids: Collection[str]) -> set[str]:
    edited = select(PuzzleRow.id).where(PuzzleRow.edited_at.is_not(None))
    return set(session.scalars(edited.where(PuzzleRow.id.in_(puzzle_ids))))


def in_books(session: Session, puzzle_ids: Collection[str]) -> set[str]:
    used = select(BookPuzzleRow.puzzle_id).where(BookPuzzleRow.puzzle_id.in_(puzzle_ids))
    return set(session.scalars(used))


def discard_puzzles(session: Session, owner: str, puzzle_ids: Sequence[str]) -> None:
    """Delete those of them that no book uses and no user has edited."""
    in_a_book = exists().where(BookPuzzleRow.puzzle_id == PuzzleRow.id)
    mine = delete(PuzzleRow).where(PuzzleRow.owner == owner, PuzzleRow.id.in_(puzzle_ids))
    session.execute(mine.where(~in_a_book, PuzzleRow.edited_at.is_(None)))
