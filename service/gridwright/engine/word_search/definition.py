"""The word search's entry in the catalogue."""

from gridwright.engine.history import Usage, fingerprint
from gridwright.engine.maker import Maker, repeated, sets
from gridwright.engine.printing.handout import as_sheet
from gridwright.engine.puzzle_type import FileFormat, PuzzleType
from gridwright.engine.web_page import web_page
from gridwright.engine.word_search.generate import warm_up
from gridwright.engine.word_search.ipuz import write_ipuz
from gridwright.engine.word_search.maker import WordSearchReport, check, estimate, make, size_to_fit
from gridwright.engine.word_search.options import WordSearchOptions
from gridwright.engine.word_search.picture import grid_drawing
from gridwright.engine.word_search.puzzle import WordSearch
from gridwright.engine.word_search.sheet import RULES, handout, piece
from gridwright.engine.words.source import deal_words


def _usage(search: WordSearch) -> Usage:
    answers = [entry.answer for entry in search.entries]
    return Usage(fingerprint(repr(search.letters)), listed=answers)


TYPE = PuzzleType(
    model=WordSearch,
    label="Word searches",
    files={"ipuz": FileFormat("application/x-ipuz", write_ipuz), "html": web_page()},
    sheet=as_sheet(handout),
    thumbnail=grid_drawing,
    picture=grid_drawing,
    piece=piece,
    rules=RULES,
    player=True,
    usage=_usage,
)
MAKERS = [
    Maker(
        kind="word_search",
        label="Word searches",
        makes=WordSearch,
        options=WordSearchOptions,
        make=repeated(make, _usage),
        result=WordSearchReport,
        check=check,
        warm_up=warm_up,
        estimate=estimate,
        size_to_fit=size_to_fit,
        example={
            "count": 10,
            "puzzle": {"pick": 20},
            "climb": {"difficulty": [1, 4]},
        },
        from_words="word search",
        form={
            "wordlists": "Word list",
            "topic": "Topic",
            "audience": "Audience",
            "pick": "Words in each",
            "mask": "Shape",
            "hidden_message": "Hidden message",
        },
        at_size=sets("width", "height"),
        at_difficulty=sets("difficulty"),
        deal=deal_words,
    )
]
