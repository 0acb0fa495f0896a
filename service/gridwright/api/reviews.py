"""An editor's findings on a puzzle or a book."""

from apiflask import APIBlueprint
from pydantic import BaseModel

from gridwright.api.common import owner, service
from gridwright.api.puzzles import load_puzzle
from gridwright.engine.catalogue import type_of
from gridwright.engine.review import Finding, clues_repeated_across
from gridwright.store.books import contents_of, find_book

blueprint = APIBlueprint("reviews", __name__, tag="Reviews")


class Review(BaseModel):
    items: list[Finding]


@blueprint.get("/puzzles/<id>/review")
@blueprint.output(Review)
def review_puzzle(id: str) -> Review:
    """Get what an editor would mark in a puzzle"""
    puzzle = load_puzzle(id)
    return Review(items=type_of(puzzle).review(puzzle))


@blueprint.get("/books/<id>/review")
@blueprint.output(Review)
def review_book(id: str) -> Review:
    """Get what an editor would mark in a book: in each puzzle, and clues that come again"""
    with service().database.read() as session:
        contents = contents_of(session, find_book(session, owner(), id))
    findings, clues = [], []
    for each in contents:
        puzzle = load_puzzle(each.puzzle_id)
        findings += [found.in_puzzle(each.number) for found in type_of(puzzle).review(puzzle)]
        clues.append(type_of(puzzle).usage(puzzle).clues)
    return Review(items=[*findings, *clues_repeated_across(clues)])
