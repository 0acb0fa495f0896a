"""Bound books: read, download and delete. The `book` job makes them."""

from typing import Any, Literal

from apiflask import APIBlueprint
from flask import Response
from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy.orm import object_session

from gridwright.api.capacity import rendering
from gridwright.api.common import Moment, Page, PageQuery, offer_as, owner, page, service
from gridwright.api.openapi import file_of
from gridwright.engine.book.archive import Archive
from gridwright.engine.book.declaration import ModelWritten, model_written
from gridwright.engine.book.design import trim_size
from gridwright.engine.book.page_pictures import cover_picture, page_picture
from gridwright.engine.book.preflight import Preflight
from gridwright.engine.book.proofing import Change
from gridwright.engine.options import StrictModel
from gridwright.store.books import (
    contents_of,
    delete_all_editions,
    delete_edition,
    editions_of,
    find_book,
    page_of_books,
)
from gridwright.store.errors import NotFound
from gridwright.store.models import BookRow

blueprint = APIBlueprint("books", __name__, tag="Books")


class BookSummary(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    title: str | None
    author: str | None
    volume: int | None = None
    pages: int
    created_at: Moment
    edition: int = Field(description="From 1.")
    previous: str | None = Field(description="The id of the edition that it was made from.")


class Book(BookSummary):
    puzzles: list[str] = Field(description="Their ids, in the order of the book.")
    preflight: Preflight
    origin: dict[str, Any] = Field(description="The job, request and list revisions.")
    changes: list[Change] = Field(description="From the previous edition.")
    editions: list[BookSummary] = Field(description="All of this book's, oldest first.")
    model_written: ModelWritten
    has_cover_picture: bool


class Place(BaseModel):
    number: int
    id: str
    type: str
    page: int
    solution_page: int


class Contents(BaseModel):
    items: list[Place]


class EditionsQuery(StrictModel):
    all_editions: bool = False


class BooksQuery(EditionsQuery, PageQuery):
    pass


class BookPage(Page):
    items: list[BookSummary]


class PictureQuery(StrictModel):
    size: int = Field(1_200, ge=100, le=3_000)
    """Pixels on the longer side."""


class CoverQuery(PictureQuery):
    part: Literal["whole", "front"] = "whole"


@blueprint.get("/books")
@blueprint.input(BooksQuery, location="query", arg_name="query")
@blueprint.output(BookPage)
def list_books(query: BooksQuery) -> Any:
    """List books, newest first

    Each is listed by its latest edition, unless `all_editions` is set.
    """
    with service().database.read() as session:
        books, cursor = page_of_books(
            session, owner(), query.limit, query.cursor, all_editions=query.all_editions
        )
        return page([*map(_summary, books)], cursor)


@blueprint.get("/books/<id>")
@blueprint.output(Book)
def get_book(id: str) -> Any:
    """Get a book"""
    with service().database.read() as session:
        book = find_book(session, owner(), id)
        printer = book.origin["request"].get("printer", "kdp")
        return dict(_summary(book)) | {
            "puzzles": [each.puzzle_id for each in contents_of(session, book)],
            "preflight": book.preflight,
            "origin": book.origin,
            "changes": book.changes or [],
            "editions": [*map(_summary, editions_of(session, book.first_edition))],
            "model_written": model_written(book.built_in_clues, printer),
            "has_cover_picture": book.cover_picture is not None,
        }


@blueprint.get("/books/<id>.pdf")
@blueprint.doc(responses=file_of("application/pdf"))
def interior(id: str) -> Response:
    """Get a book's interior"""
    return _download(id, "interior", "", "pdf")


@blueprint.get("/books/<id>/cover.pdf")
@blueprint.doc(responses=file_of("application/pdf"))
def cover(id: str) -> Response:
    """Get a book's wrap-around cover"""
    return _download(id, "cover", "-cover", "pdf")


@blueprint.get("/books/<id>.zip")
@blueprint.doc(responses=file_of("application/zip"))
def archive(id: str) -> Response:
    """Get the interior, the cover, each puzzle's files and a manifest"""
    return _download(id, "archive", "", "zip")


@blueprint.get("/books/<id>/pages/<int:number>.png")
@blueprint.input(PictureQuery, location="query", arg_name="query")
@blueprint.doc(responses=file_of("image/png"))
def picture_of_page(id: str, number: int, query: PictureQuery) -> Response:
    """Get a page of the interior as a picture"""
    with rendering(is_heavy=True):
        with service().database.read() as session:
            book = find_book(session, owner(), id)
            if not 1 <= number <= book.pages:
                raise NotFound("page_not_found", f"The book has the pages 1 to {book.pages}.")
            pdf = book.interior
        return Response(page_picture(pdf, number, query.size), mimetype="image/png")


@blueprint.get("/books/<id>/cover.png")
@blueprint.input(CoverQuery, location="query", arg_name="query")
@blueprint.doc(responses=file_of("image/png"))
def picture_of_cover(id: str, query: CoverQuery) -> Response:
    """Get the cover as a picture"""
    with rendering(is_heavy=True):
        with service().database.read() as session:
            book = find_book(session, owner(), id)
            pdf, (width, _) = book.cover, trim_size(book.origin["request"]["trim"])
        picture = cover_picture(pdf, query.size, width if query.part == "front" else None)
        return Response(picture, mimetype="image/png")


@blueprint.get("/books/<id>/contents")
@blueprint.output(Contents)
def get_contents(id: str) -> Any:
    """Get the page of each puzzle and of its solution"""
    with service().database.read() as session:
        return {"items": Archive(find_book(session, owner(), id).archive).listed}


@blueprint.delete("/books/<id>")
@blueprint.input(EditionsQuery, location="query", arg_name="query")
@blueprint.output({}, status_code=204)
def delete_book(id: str, query: EditionsQuery) -> None:
    """Delete an edition of a book, or all of them

    Its puzzles stay.
    """
    with service().database.write() as session:
        delete = delete_all_editions if query.all_editions else delete_edition
        delete(session, find_book(session, owner(), id))


def file_stem(book: BookRow) -> str:
    """Tells volumes and editions apart, so that an interior is sent with its own cover."""
    stem = (book.title or "book")[:45]
    if volume := _volume(book):
        stem += f"-volume-{volume}"
    return f"{stem}-edition-{book.edition}" if book.edition > 1 else stem


def _volume(book: BookRow) -> Any:
    volume = book.origin["request"].get("volume")
    if session := object_session(book):  # A listing must not hold every book's request.
        session.expire(book, ["origin"])
    return volume


def _summary(book: BookRow) -> BookSummary:
    return BookSummary.model_validate(book).model_copy(update={"volume": _volume(book)})


def _download(book_id: str, column: str, suffix: str, extension: str) -> Response:
    with service().database.read() as session:
        book = find_book(session, owner(), book_id)
        response = Response(getattr(book, column), mimetype=f"application/{extension}")
        return offer_as(response, "inline", file_stem(book) + suffix, extension)
