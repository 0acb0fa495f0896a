"""A crossword as the manuscript that a newspaper's editor asks for."""

from apiflask import APIBlueprint
from flask import Response
from pydantic import Field

from gridwright.api.common import offer_as
from gridwright.api.openapi import file_of
from gridwright.api.puzzles import load_puzzle
from gridwright.engine.crossword.print.manuscript import manuscript_pages
from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.drawing.pdf import PAPERS, to_pdf
from gridwright.engine.errors import InvalidInput
from gridwright.engine.export import Paper
from gridwright.engine.options import Line, StrictModel

blueprint = APIBlueprint("manuscripts", __name__, tag="Puzzles")


class ManuscriptRequest(StrictModel):
    contact: list[Line] = Field([], max_length=8)
    """Lines to print under the author's name, such as a postal and an email address."""
    paper: Paper = "letter"


@blueprint.post("/puzzles/<id>/manuscript.pdf")
@blueprint.input(ManuscriptRequest, arg_name="asked")
@blueprint.doc(responses=file_of("application/pdf"))
def manuscript(id: str, asked: ManuscriptRequest) -> Response:
    """Get a crossword as a manuscript to submit to a newspaper

    Nothing is stored. It is a POST so that the address stays out of logs.
    """
    puzzle = load_puzzle(id)
    if not isinstance(puzzle, Crossword):
        raise InvalidInput("unsupported_format", "Only a crossword has a manuscript.")
    pages = manuscript_pages(puzzle, asked.contact, PAPERS[asked.paper])
    pdf = to_pdf(pages, title=puzzle.title, author=puzzle.author)
    stem = f"{(puzzle.title or 'crossword')[:60]}-manuscript"
    return offer_as(Response(pdf, mimetype="application/pdf"), "attachment", stem, "pdf")
