"""Finding stored puzzles: by title, answer, book or series, and in several orders."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Literal

from sqlalchemy import ColumnElement, SQLColumnExpression, Text, cast, func, or_, select
from sqlalchemy.orm import Session

from gridwright.store.models import BookPuzzleRow, BookRow, Json, PuzzleRow, RequestRow
from gridwright.store.paging import newest_first

Order = Literal["newest", "oldest", "title"]

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def search_key(text: str | None) -> str:
    """Without case or accents. The databases fold only ASCII alike, so it is done here."""
    letters = unicodedata.normalize("NFKD", text or "").casefold().replace("ı", "i")
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def answers_key(answers: Iterable[str]) -> str:
    """Each between spaces, so that a search can ask for a whole one."""
    return " " + "".join(re.sub(r"[\W_]", "", search_key(answer)) + " " for answer in answers)


def page_of_puzzles(
    session: Session,
    owner: str,
    *,
    type: str | None = None,
    q: str | None = None,
    series: str | None = None,
    order: Order = "newest",
    limit: int,
    cursor: int | None = None,
) -> tuple[list[PuzzleRow], int | None]:
    query = select(PuzzleRow).where(PuzzleRow.owner == owner)
    if type is not None:
        query = query.where(PuzzleRow.type == type)
    if q and q.strip():
        query = query.where(_matches(session, owner, q.strip()))
    if series is not None:
        query = query.where(_made_for(owner, series))
    if order == "newest":
        return newest_first(session, query, PuzzleRow.serial, limit, cursor)
    if order == "oldest":
        query = query.where(PuzzleRow.serial > (cursor or 0)).order_by(PuzzleRow.serial)
    else:
        by_title = PuzzleRow.title_key == "", PuzzleRow.title_key, PuzzleRow.serial
        query = query.order_by(*by_title).offset(cursor)
    rows = list(session.scalars(query.limit(limit + 1)))
    if len(rows) <= limit:
        return rows, None
    return rows[:limit], rows[limit - 1].serial if order == "oldest" else (cursor or 0) + limit


def _matches(session: Session, owner: str, text: str) -> ColumnElement[bool]:
    key = search_key(text)
    titles = session.execute(select(BookRow.id, BookRow.title).where(BookRow.owner == owner))
    books = [id for id, title in titles if key in search_key(title)]
    in_books = select(BookPuzzleRow.puzzle_id).where(BookPuzzleRow.book_id.in_(books))
    spellings = {answers_key([text]), answers_key([text.lower().translate(_UMLAUTS)])}
    return or_(
        PuzzleRow.title_key.contains(key, autoescape=True),
        *(PuzzleRow.answers_key.contains(each) for each in spellings),
        PuzzleRow.id.in_(in_books),
    )


def _made_for(owner: str, series: str) -> ColumnElement[bool]:
    """By the request that a puzzle or its book keeps, since job records may be pruned."""
    member = json.dumps({"series": series})[1:-1]

    def names_it(column: SQLColumnExpression[Json]) -> ColumnElement[bool]:
        # PostgreSQL's JSON operators fail on a text with U+0000, and SQLite's LIKE ignores case.
        text = cast(column, Text)
        return func.replace(text, member, "") != text

    requests = select(RequestRow.id).where(RequestRow.owner == owner, names_it(RequestRow.request))
    books = select(BookRow.id).where(BookRow.owner == owner, names_it(BookRow.origin))
    in_books = select(BookPuzzleRow.puzzle_id).where(BookPuzzleRow.book_id.in_(books))
    return or_(
        names_it(PuzzleRow.own_origin),
        PuzzleRow.request_id.in_(requests),
        PuzzleRow.id.in_(in_books),
    )


def places_in_books(session: Session, puzzle_ids: Collection[str]) -> dict[str, list[Json]]:
    """For each puzzle, the `id` and `title` of its books and its `number` there, newest first."""
    places: dict[str, list[Json]] = {puzzle_id: [] for puzzle_id in puzzle_ids}
    query = select(BookPuzzleRow.puzzle_id, BookRow.id, BookRow.title, BookPuzzleRow.number)
    query = query.join(BookRow, BookRow.id == BookPuzzleRow.book_id).order_by(BookRow.serial.desc())
    for puzzle_id, id, title, number in session.execute(
        query.where(BookPuzzleRow.puzzle_id.in_(puzzle_ids))
    ):
        places[puzzle_id].append({"id": id, "title": title, "number": number})
    return places
