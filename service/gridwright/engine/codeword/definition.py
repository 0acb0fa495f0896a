"""The codeword's entry in the catalogue."""

from gridwright.engine.codeword.maker import CodewordOptions, CodewordReport, check, make
from gridwright.engine.codeword.picture import grid_drawing
from gridwright.engine.codeword.puzzle import Codeword
from gridwright.engine.codeword.sheet import RULES, handout, piece, stand_in
from gridwright.engine.crossword.clued_grid import grid_of
from gridwright.engine.crossword.makers.unclued import made_again, sides_of, usage_of_grid
from gridwright.engine.crossword.patterns import warm_up
from gridwright.engine.history import Usage
from gridwright.engine.maker import Maker, repeated, sets
from gridwright.engine.printing.handout import as_sheet
from gridwright.engine.printing.piece import Fields, Piece
from gridwright.engine.printing.settings import PrintSettings
from gridwright.engine.puzzle_type import PuzzleType
from gridwright.engine.web_page import web_page


def _usage(codeword: Codeword) -> Usage:
    return usage_of_grid(grid_of(codeword.solution))


def _estimate(fields: Fields, settings: PrintSettings) -> tuple[Piece, Piece]:
    estimated = stand_in(sides_of(fields["size"]), settings)
    return estimated, estimated


TYPE = PuzzleType(
    model=Codeword,
    label="Codewords",
    files={"html": web_page()},
    sheet=as_sheet(handout),
    thumbnail=grid_drawing,
    picture=grid_drawing,
    piece=piece,
    rules=RULES,
    player=True,
    usage=_usage,
    difficulty=lambda codeword: codeword.measures.effort,
)
MAKERS = [
    Maker(
        kind="codeword",
        label="Codewords",
        makes=Codeword,
        options=CodewordOptions,
        make=repeated(make, _usage),
        result=CodewordReport,
        check=check,
        warm_up=warm_up,
        estimate=_estimate,
        example={"count": 8, "puzzle": {}, "climb": {"size": [13, 13], "difficulty": [1, 4]}},
        form={"wordlists": "Word list", "topic": "Topic", "audience": "Audience"},
        at_size=sets("size"),
        at_difficulty=sets("difficulty"),
        repair=made_again(make, _usage),
    )
]
