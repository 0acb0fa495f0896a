"""The fill-in's entry in the catalogue."""

from gridwright.engine.crossword import freeform, patterns
from gridwright.engine.crossword.clued_grid import grid_of
from gridwright.engine.crossword.makers.unclued import made_again, usage_of_grid
from gridwright.engine.fill_in.maker import FillInOptions, FillInReport, check, estimate, make
from gridwright.engine.fill_in.puzzle import FillIn
from gridwright.engine.fill_in.sheet import RULES, grid_drawing, handout, piece
from gridwright.engine.history import Usage
from gridwright.engine.maker import Maker, repeated, sets
from gridwright.engine.printing.handout import as_sheet
from gridwright.engine.puzzle_type import PuzzleType
from gridwright.engine.web_page import web_page
from gridwright.engine.words.source import deal_words


def _usage(fill_in: FillIn) -> Usage:
    usage = usage_of_grid(grid_of(fill_in.solution))
    return Usage(usage.content, listed=usage.answers) if fill_in.layout == "loose" else usage


def _warm_up() -> None:
    patterns.warm_up()
    freeform.warm_up()


TYPE = PuzzleType(
    model=FillIn,
    label="Fill-ins",
    files={"html": web_page()},
    sheet=as_sheet(handout),
    thumbnail=grid_drawing,
    picture=grid_drawing,
    piece=piece,
    rules=RULES,
    player=True,
    usage=_usage,
    difficulty=lambda fill_in: fill_in.effort,
)
MAKERS = [
    Maker(
        kind="fill_in",
        label="Fill-ins",
        makes=FillIn,
        options=FillInOptions,
        make=repeated(make, _usage),
        result=FillInReport,
        check=check,
        warm_up=_warm_up,
        estimate=estimate,
        example={"count": 8, "puzzle": {}, "climb": {"difficulty": [1, 4]}},
        from_words="fill-in",
        form={"wordlists": "Word list", "topic": "Topic", "audience": "Audience"},
        at_size=sets("size"),
        at_difficulty=sets("difficulty"),
        deal=deal_words,
        repair=made_again(make, _usage),
    )
]
