"""Wide-open regions cut from block patterns, each with just enough letters given to be counted."""

from gridwright.engine.crossword.fill import FillOptions, count_fills, fill_grid
from gridwright.engine.crossword.fill.corner import Corner
from gridwright.engine.crossword.grid import Cell
from gridwright.engine.errors import GridwrightError

LEAST_CELLS = 40
LEAST_STEPS, MOST_STEPS = 40_000, 400_000


def _within(slot, top, left, bottom, right):
    return all(top <= row <= bottom and left <= col <= right for row, col in slot.cells)


SHAPES = {
    "corner": lambda slot: _within(slot, 0, 0, 7, 7),
    "stack": lambda slot: _within(slot, 0, 0, 2, 14) and len(slot.cells) == 15,
    "centre": lambda slot: (
        _within(slot, 5, 0, 9, 14)
        and slot.direction == "across"
        and any(col == 7 for _, col in slot.cells)
    ),
}


def cut(grid, shape, index, min_score):
    """The slots of that shape, whose crossings need only have words. None if it does not suit.

    It starts from one fill, and takes letters away, short slots first, until the count is long.
    """
    slots = sorted(filter(SHAPES[shape], grid.slots), key=lambda slot: -len(slot.cells))
    region = list(dict.fromkeys(cell for slot in slots for cell in slot.cells))
    outside = [cell for slot in Corner.of(grid, region).slots for cell in slot.cells]
    outside = [cell for cell in outside if cell not in region]
    # Orca ignores a crossing in a `*` cell, and would count more fills.
    if len(region) < LEAST_CELLS or len(set(outside)) < len(outside):
        return None
    options = FillOptions(min_score=min_score, effort="first", max_steps=200_000, explain=False)
    try:
        (fill,) = fill_grid(Corner.of(grid, region), index, options).fills
    except GridwrightError:
        return None
    around = grid.with_cells(dict.fromkeys(grid.white_cells.difference(region), Cell("open")))
    for given in reversed(range(len(region) // 2)):
        whole = around.with_cells({cell: fill[cell] for cell in region[:given]})
        corner = Corner.of(whole, region)
        counted = count_fills(corner, index, min_score=min_score, max_steps=MOST_STEPS)
        if counted.steps > LEAST_STEPS:
            return None if counted.remaining else corner
    return None
