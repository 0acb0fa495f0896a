"""The targets for one pattern, drawn afresh for each so that patterns differ in kind.

The figures for sides of 15 and 21 come from published grids (docs/benchmarks.md). Those for
other sides continue their trend.
"""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from gridwright.engine.crossword.patterns.options import DesignOptions
from gridwright.engine.crossword.rules import MOST_THEMELESS_WORDS


class Targets(NamedTuple):
    """What the annealer aims at. A weight is the cost of missing its target by one."""

    lattice: bool
    words: float
    words_weight: float
    most_words: int
    blocks: float
    blocks_weight: float
    most_blocks: float
    most_threes: float
    """As a share of the words."""
    long_from: int
    long_entries: int
    """It wants this many of at least `long_from` letters,"""
    longest: int
    """and the longest to have this many."""
    showpieces: int
    """How many entries of `SHOWPIECE` letters or more it wants."""
    stacks: int
    """How often it wants two long entries to lie side by side."""
    comfort: float
    """The freedom from which a cell is not strained."""
    strain_weight: float


class _Norm(NamedTuple):
    """What is usual for a square grid."""

    side: float
    mean_length: float
    block_share: float
    block_spread: float
    most_blocks: float
    most_threes: float


_NORMS = {
    "american": (
        _Norm(4, 3.8, 0.08, 0.12, 0.25, 1.0),
        _Norm(5, 4.3, 0.14, 0.14, 0.33, 0.6),
        _Norm(7, 4.2, 0.17, 0.07, 0.27, 0.55),
        _Norm(9, 4.35, 0.16, 0.04, 0.23, 0.42),
        _Norm(11, 4.55, 0.16, 0.025, 0.2, 0.32),
        _Norm(13, 4.72, 0.165, 0.015, 0.19, 0.27),
        _Norm(15, 4.92, 0.165, 0.012, 0.187, 0.22),
        _Norm(21, 5.28, 0.17, 0.006, 0.182, 0.22),
        _Norm(25, 5.22, 0.172, 0.006, 0.185, 0.22),
    ),
    "british": (
        _Norm(5, 4.6, 0.22, 0.08, 0.48, 0.5),
        _Norm(7, 5.2, 0.26, 0.06, 0.43, 0.3),
        _Norm(11, 6.1, 0.29, 0.03, 0.4, 0.1),
        _Norm(13, 6.7, 0.30, 0.025, 0.39, 0.05),
        _Norm(15, 7.2, 0.31, 0.02, 0.39, 0.0),
        _Norm(25, 7.6, 0.32, 0.02, 0.39, 0.0),
    ),
}
_ENTRIES_PER_CELL = {"american": 2.0, "british": 1.34}
_WORD_SPREAD = {"american": 0.025, "british": 0.07}
_LONG_ENTRIES_PER_CELL = {"american": 0.025, "british": 0.055}
_LONG_FROM = 8
SHOWPIECE = 10
_SHOWPIECES_PER_CELL = 4 / 225
_SIDE_FOR_SHOWPIECES = 13
_STACKS_PER_CELL = 2 / 225
_HARD_WORDS = 0.935
"""Of the usual number. It makes a 15x15 one of 70 to 72 words."""
_LONGEST = 15
"""Lists have few words that are longer."""

_USUAL_WEIGHT = 0.8
_ASKED_WEIGHT = 10.0
_SLACK_FOR_FAVOURITES = 0.3
"""More comfort, since words are still to be pinned in the grid."""
_USUAL_AREA = 225
"""A larger grid has less of that slack: its limit on words is tighter, so it would add blocks."""
_SLACK_FOR_STACKS = 0.15
_COMFORT = {"american": 0.6, "british": 0.1}
STANDARDS_HOLD_UNTIL = 0.4
"""The ease from which the caller's targets, and the published ranges, start to give way."""

# How far each target has moved at full ease.
_EASED_BLOCK_SHARE = 0.04
_EASED_MOST_BLOCKS = 0.1
_EASED_WORDS = 0.15
_EASED_THREES = 0.2
_EASED_LETTERS = 4
_EASED_COMFORT = 0.4
_EASED_STRAIN_WEIGHT = 2


def draw_targets(design: DesignOptions, rng: Random, ease: float) -> Targets:
    """`ease` runs from 0 to 1 as patterns fail, and trades looks for a grid that fills."""
    area, style, norm = design.width * design.height, design.style, _norm(design)
    share = norm.block_share + norm.block_spread * rng.uniform(-1, 1) + _EASED_BLOCK_SHARE * ease**2
    words = _ENTRIES_PER_CELL[style] * area * (1 - norm.block_share) / norm.mean_length
    words *= 1 + _WORD_SPREAD[style] * rng.uniform(-1, 1) + _EASED_WORDS * ease
    words_weight = blocks_weight = _USUAL_WEIGHT
    if design.is_themeless_and_hard:
        words *= _HARD_WORDS
    yielded = max(0.0, ease - STANDARDS_HOLD_UNTIL) / (1 - STANDARDS_HOLD_UNTIL)
    if design.word_count is not None:
        words = design.word_count + yielded * (words - design.word_count)
        words_weight, blocks_weight = _ASKED_WEIGHT, _USUAL_WEIGHT / 4
    if design.block_share is not None:
        share = design.block_share + yielded * (share - design.block_share)
        blocks_weight = _ASKED_WEIGHT
        words_weight = _USUAL_WEIGHT / 4 if design.word_count is None else _ASKED_WEIGHT
    long_from, longest = _long_lengths(design, rng, ease)
    most_words = design.most_words
    if design.is_themeless_and_hard and design.word_count is None and ease < 1:
        most_words = MOST_THEMELESS_WORDS.get((design.width, design.height), most_words)
    is_open = (
        style == "american" and not (design.theme or design.favourites) and longest >= SHOWPIECE
    )
    return Targets(
        lattice=style == "british",
        words=float(min(words, most_words)),
        words_weight=words_weight,
        most_words=most_words,
        blocks=share * area,
        blocks_weight=blocks_weight,
        most_blocks=area * _most_blocks(design, ease),
        most_threes=norm.most_threes * rng.uniform(0.7, 1.1) + _EASED_THREES * ease,
        long_from=long_from,
        long_entries=round(_LONG_ENTRIES_PER_CELL[style] * area * (1 - ease)),
        longest=longest,
        showpieces=round(is_open * _SHOWPIECES_PER_CELL * area * (1 - yielded)),
        stacks=round(design.is_themeless_and_hard * _STACKS_PER_CELL * area * (1 - yielded)),
        comfort=_COMFORT[style]
        + _EASED_COMFORT * ease
        + _SLACK_FOR_STACKS * design.is_themeless_and_hard
        + _SLACK_FOR_FAVOURITES * bool(design.favourites) * min(1, _USUAL_AREA / area) ** 2,
        strain_weight=1 + _EASED_STRAIN_WEIGHT * ease,
    )


def _long_lengths(design: DesignOptions, rng: Random, ease: float) -> tuple[int, int]:
    """From what length an entry counts as long, and how long the longest should be."""
    side = max(design.width, design.height)
    long_from = min(_LONG_FROM, side * 2 // 3 + 1)
    beyond = rng.random() * (1 - ease) * (min(side, _LONGEST) - long_from)
    longest = round(long_from + 1 + beyond - _EASED_LETTERS * ease)
    if design.style == "american" and side >= _SIDE_FOR_SHOWPIECES and ease < 1:
        longest = max(longest, SHOWPIECE)
    if design.favourites:
        longest = min(longest, max(long_from, *map(len, design.favourites)))
    if design.theme:
        longest = max(long_from, *map(len, design.theme))
    return long_from, min(side, longest)


def _most_blocks(design: DesignOptions, ease: float) -> float:
    return max(_norm(design).most_blocks + _EASED_MOST_BLOCKS * ease**2, design.block_share or 0)


def _norm(design: DesignOptions) -> _Norm:
    side = math.sqrt(design.width * design.height)
    columns = list(zip(*_NORMS[design.style], strict=True))
    return _Norm(*(round(float(np.interp(side, columns[0], column)), 4) for column in columns))
