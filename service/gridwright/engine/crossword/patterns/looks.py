"""The measures by which a pattern is compared with published ones."""

from typing import NamedTuple

import numpy as np

from gridwright.engine.crossword.grid import Grid
from gridwright.engine.crossword.patterns.necks import pieces_and_necks
from gridwright.engine.crossword.patterns.options import DesignOptions
from gridwright.engine.crossword.rules import SHORTEST_ENTRY


class Looks(NamedTuple):
    word_count: int
    block_count: int
    three_letter_share: float
    largest_clump: int
    """The most blocks that are joined side to side."""
    necks: int
    """Parts of the grid that hang on the rest by a single cell."""


class _Range(NamedTuple):
    least_block_share: float
    most_block_share: float
    words: range
    three_letter_share: float
    largest_clump: int
    necks: int


_PUBLISHED = {
    ("american", 15): _Range(0.084, 0.187, range(62, 79), 0.3, 7, 4),
    ("american", 21): _Range(0.158, 0.182, range(134, 141), 0.3, 6, 2),
    ("british", 15): _Range(0.28, 0.392, range(26, 34), 0.034, 9, 28),
}
"""Within what was measured on published grids. docs/benchmarks.md has the figures."""
_SPARE_BLOCKS_FOR_A_THEME = 0.01


def is_presentable(grid: Grid, design: DesignOptions) -> bool:
    """Whether the pattern meets the caller's targets, or else the published ranges, if known."""
    looks = looks_of(grid)
    if design.word_count is not None or design.block_share is not None:
        return design.is_met_by(looks.word_count, looks.block_count)
    if (bounds := _bounds(design)) is None:
        return True
    share = looks.block_count / (grid.width * grid.height)
    spare = _SPARE_BLOCKS_FOR_A_THEME if design.theme or design.most_favourites else 0
    return (
        bounds.least_block_share <= share <= bounds.most_block_share + spare
        and looks.word_count in bounds.words
        and looks.three_letter_share <= bounds.three_letter_share
        and looks.largest_clump <= bounds.largest_clump
        and looks.necks <= bounds.necks
    )


def looks_of(grid: Grid) -> Looks:
    is_block = np.array([[not cell.is_white for cell in row] for row in grid.rows], np.uint8)
    framed = np.pad(is_block, 1, constant_values=1).ravel()
    _, necks = pieces_and_necks(framed, grid.width + 2, np.zeros((4, len(framed)), np.int64))
    threes = sum(len(slot.cells) == SHORTEST_ENTRY for slot in grid.slots)
    return Looks(
        word_count=len(grid.slots),
        block_count=int(is_block.sum()),
        three_letter_share=round(threes / max(len(grid.slots), 1), 3),
        largest_clump=_largest_clump({(row, col) for row, col in np.argwhere(is_block).tolist()}),
        necks=necks,
    )


def _largest_clump(blocks: set[tuple[int, int]]) -> int:
    largest = 0
    while blocks:
        clump = [blocks.pop()]
        for row, col in clump:
            joined = blocks & {(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)}
            blocks -= joined
            clump += joined
        largest = max(largest, len(clump))
    return largest


def beyond_published(grid: Grid, design: DesignOptions) -> list[str]:
    """A sentence for each way in which an editor would find the pattern too crowded."""
    if (bounds := _bounds(design)) is None:
        return []
    looks = looks_of(grid)
    blocks = int((bounds.most_block_share + _SPARE_BLOCKS_FOR_A_THEME) * grid.width * grid.height)
    threes, most_threes = (round(100 * each.three_letter_share) for each in (looks, bounds))
    return [
        f"The grid has {count}{unit} {what}. Published ones have at most {most}{unit}."
        for count, most, unit, what in (
            (looks.block_count, blocks, "", "blocks"),
            (looks.word_count, bounds.words[-1], "", "words"),
            (threes, most_threes, "%", "three-letter entries"),
        )
        if count > most
    ]


def _bounds(design: DesignOptions) -> _Range | None:
    return _PUBLISHED.get((design.style, design.width)) if design.width == design.height else None
