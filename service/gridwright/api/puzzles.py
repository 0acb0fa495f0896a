"""Stored puzzles: import, read, edit, export and delete."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from apiflask import APIBlueprint
from flask import Response, url_for
from pydantic import BaseModel, ConfigDict, Field

from gridwright.api.capacity import rendering
from gridwright.api.common import (
    NOTES_HEADER,
    Moment,
    Page,
    PageQuery,
    notes_header,
    offer_as,
    owner,
    page,
    service,
)
from gridwright.api.openapi import file_of, json_of
from gridwright.api.preconditions import IF_MATCH, refuse_stale
from gridwright.api.uploads import FILE_BODY, uploaded_file
from gridwright.engine.crossword.clued_grid import CluedGrid, CrosswordEntry
from gridwright.engine.crossword.files.reading import read_crossword
from gridwright.engine.crossword.grid import Direction
from gridwright.engine.drawing.fonts import printing_notes
from gridwright.engine.errors import InvalidInput
from gridwright.engine.export import (
    COMMON_FORMATS,
    Paper,
    PuzVersion,
    all_formats,
    export_with_notes,
)
from gridwright.engine.options import Line, StrictModel
from gridwright.engine.puzzle import GameState, Puzzle
from gridwright.engine.words.entry import tidy_clue
from gridwright.jobs.registry import stored_puzzle
from gridwright.store.library import Order, page_of_puzzles, places_in_books
from gridwright.store.models import Json, PuzzleRow
from gridwright.store.puzzles import (
    delete_puzzle,
    find_puzzle,
    new_puzzle_row,
    write_puzzle,
)

blueprint = APIBlueprint("puzzles", __name__, tag="Puzzles")

_A_PUZZLE: Any = {200: {"description": "The puzzle", "content": json_of("Puzzle")}}
_NOTES = {
    NOTES_HEADER: {
        "description": "A JSON array of sentences, if anything was changed or left out.",
        "schema": {"type": "string"},
    }
}
A_NEW_PUZZLE: Any = {201: _A_PUZZLE[200] | {"headers": _NOTES}}
_A_FILE: Any = {200: file_of(*all_formats().values())[200] | {"headers": _NOTES}}


class PuzzlesQuery(PageQuery):
    type: Line | None = None
    q: Line | None = None
    """A part of the puzzle's title or of its book's, or a whole answer. Case and accents aside."""
    series: Line | None = None
    """Only those that were made for the series of this name, or for a book in it."""
    order: Order = "newest"


class ViewQuery(StrictModel):
    view: str = "puzzle"
    """`puzzle` or `solution`; for mazes also `plain`; for forage also `replay`."""
    strategy: Line | None = None
    """Whose run `replay` shows. By default the first."""
    paper: Paper | None = None
    """For a PDF. A crossword is on A4 by default."""
    name_line: bool = False
    """For a crossword's PDF: lines for a pupil's name and the date. The key has none."""
    grey_blocks: bool = False
    """For a PDF, SVG or PNG: grey blocks, which save ink."""
    puz_version: PuzVersion | None = None
    """For a .puz. `1.3` suits older apps, and replaces the characters beyond Latin-1."""


class FileQuery(StrictModel):
    language: Line | None = None
    """By default the file's own, or else a guess from the letters in its grid."""


class PlaceInBook(BaseModel):
    id: str
    title: str | None
    number: int


class PuzzleSummary(BaseModel):
    id: str
    type: str
    version: int
    title: str | None
    author: str | None
    seed: int | None
    created_at: Moment
    books: list[PlaceInBook] = Field(description="The books that hold it, newest first.")


class PuzzlePage(Page):
    items: list[PuzzleSummary]


class ClueEdit(StrictModel):
    number: int
    direction: Direction
    clue: str | None


class PuzzleEdit(StrictModel):
    """What is left out stays as it is."""

    title: Line | None = None
    author: Line | None = None
    clues: list[ClueEdit] = Field([], fail_fast=True)


class Moves(StrictModel):
    moves: list[Any] = Field([], max_length=100_000)
    """In the form of the puzzle's `solution`."""


class Position(GameState):
    model_config = ConfigDict(extra="allow")


@blueprint.get("/puzzles")
@blueprint.input(PuzzlesQuery, location="query", arg_name="query")
@blueprint.output(PuzzlePage)
def list_puzzles(query: PuzzlesQuery) -> Any:
    """List or search puzzles, by default newest first"""
    with service().database.read() as session:
        rows, cursor = page_of_puzzles(session, owner(), **query.model_dump())
        books = places_in_books(session, [row.id for row in rows])
    stored = PuzzleSummary.model_fields.keys() - {"books"}
    items = [
        {name: getattr(row, name) for name in stored} | {"books": books[row.id]} for row in rows
    ]
    return page(items, cursor)


@blueprint.post("/puzzles")
@blueprint.input(FileQuery, location="query", arg_name="query")
@blueprint.output({}, status_code=201)
@blueprint.doc(responses=A_NEW_PUZZLE, extensions={"requestBody": FILE_BODY})
def import_puzzle(query: FileQuery) -> Response:
    """Import a crossword from a .puz, .ipuz, .jpz or .xd file

    Its format is recognised from its content.
    """
    settings = service().settings
    with uploaded_file("max_body_bytes", "Send one puzzle, without pictures.") as content:
        crossword, format, notes = read_crossword(
            content,
            language=query.language,
            max_grid_side=settings.max_grid_side,
            max_clue_length=settings.max_clue_length,
        )
    return with_notes(stored_anew(crossword, {"format": format, "notes": notes}), notes)


@blueprint.get("/puzzles/<id>")
@blueprint.doc(responses=_A_PUZZLE)
def get_puzzle(id: str) -> Response:
    """Get a puzzle"""
    return as_json(_find(id))


@blueprint.get("/puzzles/<id>.<format>")
@blueprint.input(ViewQuery, location="query", arg_name="query")
@blueprint.doc(responses=_A_FILE)
def export(id: str, format: str, query: ViewQuery) -> Response:
    """Get a puzzle as a file"""
    puzzle = load_puzzle(id)
    with rendering(is_heavy=format == "png"):
        file, notes = export_with_notes(puzzle, format, **query.model_dump())
    response = with_notes(Response(file, mimetype=all_formats()[format]), notes)
    stem = puzzle.title or f"{puzzle.type}-{id[:8]}"
    suffix = "" if query.view == "puzzle" else f"-{query.view}"
    disposition = "inline" if format in COMMON_FORMATS else "attachment"
    return offer_as(response, disposition, stem[:60] + suffix, format)


@blueprint.patch("/puzzles/<id>")
@blueprint.input(PuzzleEdit, arg_name="edit")
@blueprint.doc(responses=_A_PUZZLE, extensions={"x-conditional": IF_MATCH})
def edit_puzzle(id: str, edit: PuzzleEdit) -> Response:
    """Edit a puzzle's title, author and clues"""
    with service().database.write() as session:
        row = find_puzzle(session, owner(), id, lock=True)
        refuse_stale(tag_of(row), "puzzle")
        labels = edit.model_dump(include={"title", "author"}, exclude_unset=True)
        puzzle = stored_puzzle(row).model_copy(update=labels)
        for place, clue in enumerate(edit.clues):
            try:
                set_clue(puzzle, clue)
            except InvalidInput as error:
                raise error.at(f"clues.{place}") from None
        write_puzzle(row, puzzle)
    return with_notes(as_json(row), printing_notes(edit.model_dump_json()))


@blueprint.delete("/puzzles/<id>")
@blueprint.output({}, status_code=204)
@blueprint.doc(extensions={"x-conditional": IF_MATCH})
def delete(id: str) -> None:
    """Delete a puzzle"""
    with service().database.write() as session:
        row = find_puzzle(session, owner(), id, lock=True)
        refuse_stale(tag_of(row), "puzzle")
        delete_puzzle(session, row)


@blueprint.post("/puzzles/<id>/play")
@blueprint.input(Moves, arg_name="game")
@blueprint.output(Position)
def play(id: str, game: Moves) -> Any:
    """Get the state of a game after some moves

    Nothing is kept between calls: send all the moves so far.
    """
    return load_puzzle(id).play(game.moves)


def load_puzzle(puzzle_id: str) -> Puzzle:
    return stored_puzzle(_find(puzzle_id))


def _find(puzzle_id: str) -> PuzzleRow:
    with service().database.read() as session:
        return find_puzzle(session, owner(), puzzle_id)


def stored_anew(puzzle: Puzzle, origin: Json) -> Response:
    row = new_puzzle_row(owner(), puzzle, origin)
    with service().database.write() as session:
        session.add(row)
    response = as_json(row)
    response.status_code, response.location = 201, url_for("puzzles.get_puzzle", id=row.id)
    return with_notes(response, printing_notes(puzzle.model_dump_json()))


def set_clue(puzzle: Puzzle, edit: ClueEdit) -> CrosswordEntry:
    for entry in puzzle.entries if isinstance(puzzle, CluedGrid) else ():
        if (entry.number, entry.direction) == (edit.number, edit.direction):
            entry.clue = tidy_clue(edit.clue or "", service().settings.max_clue_length) or None
            return entry
    raise InvalidInput("unknown_slot", f"This {puzzle.type} has no {edit.number} {edit.direction}.")


def with_notes(response: Response, notes: Sequence[str]) -> Response:
    response.headers.update(notes_header(notes))
    return response


def as_json(row: PuzzleRow) -> Response:
    # Spliced, not parsed: a maze's document can run to tens of megabytes.
    members = [
        b'"id":' + json.dumps(row.id).encode(),
        row.document[1:-1],
        b'"origin":' + json.dumps(row.origin).encode(),
    ]
    response = Response(b"{" + b",".join(members) + b"}\n", mimetype="application/json")
    response.set_etag(tag_of(row))
    return response


def tag_of(row: PuzzleRow) -> str:
    return hashlib.sha256(row.document).hexdigest()[:32]
