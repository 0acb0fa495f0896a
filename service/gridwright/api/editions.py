"""Proofing a book. Each correction is a job that binds its next edition."""

from typing import Any

from apiflask import APIBlueprint
from flask import Response

from gridwright.api.books import file_stem
from gridwright.api.common import offer_as, owner, service
from gridwright.api.idempotency import idempotency
from gridwright.api.jobs import CREATED_JOB, Job, WaitQuery, accepted_job, created_job
from gridwright.api.openapi import file_of
from gridwright.api.uploads import FILE_BODY, uploaded_file
from gridwright.engine.book.archive import Archive
from gridwright.engine.book.binding import wording_of
from gridwright.engine.book.clue_sheet import read_corrections, write_clues
from gridwright.engine.book.cover.picture import check_picture
from gridwright.engine.words.reading.options import ReadLimits
from gridwright.jobs.kinds.book import BookRequest
from gridwright.jobs.rebinding import PuzzleCorrection, Rebinding, to_rebind
from gridwright.jobs.submission import submit
from gridwright.store.books import find_book
from gridwright.store.models import UploadRow, new_id

blueprint = APIBlueprint("editions", __name__, tag="Books")

UNPACKED_SIZE = 10  # A workbook may unpack to so many times the limit on the file.


class ProofQuery(WaitQuery):
    only_latest: bool = False
    """Refuse, with `newer_edition`, if a later edition than this one exists."""


@blueprint.post("/books/<id>/rebind")
@blueprint.input(WaitQuery, location="query", arg_name="query")
@blueprint.input(Rebinding, arg_name="rebinding")
@blueprint.output(Job, description="The job has ended")
@blueprint.doc(responses=CREATED_JOB)
def bind_again(id: str, query: WaitQuery, rebinding: Rebinding) -> Any:
    """Bind the next edition, with puzzles corrected or replaced, or with another design

    Every other puzzle keeps its number, and goes in with its clues as they are now.
    """
    return created_job(to_rebind(service(), owner(), id, rebinding), query.wait)


@blueprint.get("/books/<id>/clues.csv")
@blueprint.doc(responses=file_of("text/csv"))
def get_clues(id: str) -> Response:
    """Get all clues as this edition prints them"""
    with service().database.read() as session:
        book = find_book(session, owner(), id)
        archive, stem = Archive(book.archive), file_stem(book)
    response = Response(write_clues(archive.puzzles()), mimetype="text/csv")
    return offer_as(response, "attachment", f"{stem}-clues", "csv")


@blueprint.post("/books/<id>/clues")
@blueprint.input(ProofQuery, location="query", arg_name="query")
@blueprint.output(Job, description="The job has ended")
@blueprint.doc(responses=CREATED_JOB, extensions={"requestBody": FILE_BODY})
def correct_clues(id: str, query: ProofQuery) -> Any:
    """Bind the next edition with the clues of a spreadsheet

    Send clues.csv back as CSV, xlsx or ods. If any row matches nothing, nothing is changed.
    """
    settings = service().settings
    limits = ReadLimits(
        UNPACKED_SIZE * settings.max_body_bytes, max_clue_length=settings.max_clue_length
    )
    with uploaded_file("max_body_bytes", "Send only the rows that you changed.") as content:
        with service().database.read() as session:
            book = find_book(session, owner(), id)
            puzzles, design = Archive(book.archive).puzzles(), book.origin["request"]
        language = wording_of(BookRequest.model_validate(design), puzzles).language
        corrections = read_corrections(content, puzzles, language, limits)
        asked = [PuzzleCorrection(number=n, clues=each.clues) for n, each in corrections.items()]
        rebinding = Rebinding(correct=asked, only_latest=query.only_latest)
        request = to_rebind(service(), owner(), id, rebinding)
        job = submit(service(), owner(), request, idempotency=idempotency(content))
    return accepted_job(job, query.wait)


@blueprint.post("/books/<id>/cover")
@blueprint.input(ProofQuery, location="query", arg_name="query")
@blueprint.output(Job, description="The job has ended")
@blueprint.doc(responses=CREATED_JOB, extensions={"requestBody": FILE_BODY})
def set_cover_picture(id: str, query: ProofQuery) -> Any:
    """Bind the next edition with your own cover picture

    A PNG or JPEG of the finished front or of the whole cover, with bleed, at 300 dpi or more.
    """
    request = to_rebind(service(), owner(), id, Rebinding(only_latest=query.only_latest))
    assert request.revises is not None
    with uploaded_file("max_upload_bytes", "Save the picture as JPEG.") as content:
        check_picture(content, request, request.fitted_pages or 0)
        upload = UploadRow(id=new_id(), owner=owner(), content=content)
        request.revises.cover_upload = upload.id
        job = submit(service(), owner(), request, upload=upload, idempotency=idempotency(content))
    return accepted_job(job, query.wait)
