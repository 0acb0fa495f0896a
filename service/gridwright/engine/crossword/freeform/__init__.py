"""Freeform crosswords: a user's own words, loosely crossed. See docs/explanation/algorithms.md."""

from gridwright.engine.crossword.freeform.generate import (
    FreeformResult,
    FreeformWord,
    make_freeform,
    warm_up,
)
from gridwright.engine.crossword.freeform.options import FreeformOptions
from gridwright.engine.words.source import Unplaced

__all__ = [
    "FreeformOptions",
    "FreeformResult",
    "FreeformWord",
    "Unplaced",
    "make_freeform",
    "warm_up",
]
