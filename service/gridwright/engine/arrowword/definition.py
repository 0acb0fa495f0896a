"""The arrowword's entry in the catalogue."""

from gridwright.engine.arrowword.jpz import write_arrowword
from gridwright.engine.arrowword.maker import make, repair, usage
from gridwright.engine.arrowword.options import ArrowwordOptions, check, estimate, size_to_fit
from gridwright.engine.arrowword.picture import bare_drawing, full_drawing
from gridwright.engine.arrowword.puzzle import Arrowword
from gridwright.engine.arrowword.sheet import RULES, handout, piece
from gridwright.engine.crossword.fill import warm_up
from gridwright.engine.crossword.makers.options import clues_at_level
from gridwright.engine.crossword.makers.results import PatternStats, QualityReport
from gridwright.engine.crossword.review import review
from gridwright.engine.maker import Maker, repeated, sets
from gridwright.engine.printing.handout import as_sheet
from gridwright.engine.puzzle_type import FileFormat, PuzzleType
from gridwright.engine.web_page import web_page


class ArrowwordReport(QualityReport):
    stats: PatternStats
    warnings: list[str]


TYPE = PuzzleType(
    model=Arrowword,
    label="Arrowwords",
    files={"jpz": FileFormat("application/x-jpz", write_arrowword), "html": web_page()},
    sheet=as_sheet(handout),
    thumbnail=lambda puzzle: bare_drawing(puzzle, "puzzle"),
    picture=full_drawing,
    piece=piece,
    rules=RULES,
    player=True,
    usage=usage,
    review=lambda puzzle: review(puzzle.as_crossword()),
)
MAKERS = [
    Maker(
        kind="arrowword",
        label="Arrowwords",
        makes=Arrowword,
        options=ArrowwordOptions,
        make=repeated(make, usage),
        result=ArrowwordReport,
        check=check,
        warm_up=warm_up,
        estimate=estimate,
        size_to_fit=size_to_fit,
        example={"count": 8, "puzzle": {}},
        form={"wordlists": "Word list", "topic": "Topic", "audience": "Audience"},
        at_size=sets("size"),
        at_difficulty=clues_at_level,
        stock=lambda options: options.topic and repr((options.wordlists, options.topic)),
        repair=repair,
    )
]
