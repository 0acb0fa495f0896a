"""The crossword filler. docs/explanation/search.md says how it searches."""

from gridwright.engine.crossword.fill.candidates import Candidates, SlotCandidates, find_candidates
from gridwright.engine.crossword.fill.counting import CountResult, count_fills
from gridwright.engine.crossword.fill.filler import FillResult, fill_grid, warm_up
from gridwright.engine.crossword.fill.options import FillOptions
from gridwright.engine.crossword.fill.plain import PlainResult, fill_plain

__all__ = [
    "Candidates",
    "CountResult",
    "FillOptions",
    "FillResult",
    "PlainResult",
    "SlotCandidates",
    "count_fills",
    "fill_grid",
    "fill_plain",
    "find_candidates",
    "warm_up",
]
