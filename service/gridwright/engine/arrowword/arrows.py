"""Which cell holds each entry's clue.

It is the cell before the entry, with a straight arrow. An entry that starts at the grid's edge has
none, so it takes a cell beside its first, with a bent arrow. No two arrows leave by one side.
As in published puzzles, the top left cell always holds a clue.
"""

from collections import Counter
from typing import NamedTuple

from gridwright.engine.crossword.grid import Grid, Position, Slot
from gridwright.engine.crossword.masks.mask import Frame
from gridwright.engine.crossword.masks.styles import MaskStyle

_COST_OF_TWO_CLUES = 0.25


class _Exits(NamedTuple):
    """The clue cells that have an arrow on each side, and the first cells that have no clue."""

    right: int
    below: int
    left: int
    above: int
    unclued: int


def _exits(frame: Frame, blocks: int, across: int, down: int) -> _Exits:
    stride = frame.stride
    right, below = across >> 1 & blocks, down >> stride & blocks
    at_top, at_left = down & frame.top, across & frame.left
    bent_right, bent_below = at_top >> 1 & blocks & ~right, at_left >> stride & blocks & ~below
    at_top, at_left = at_top ^ bent_right << 1, at_left ^ bent_below << stride
    left, above = at_top << 1 & blocks, at_left << stride & blocks
    unclued = at_top ^ left >> 1 | at_left ^ above >> stride
    return _Exits(right | bent_right, below | bent_below, left, above, unclued)


def _rule(frame: Frame, blocks: int, across: int, down: int) -> tuple[int, float]:
    right, below, left, above, unclued = _exits(frame, blocks, across, down)
    backwards = left | above
    idle, overfull = blocks & ~(right | below | backwards), right & below & backwards
    shared = right & below | (right | below) & backwards
    corner = frame.bit(0, 0) & ~blocks
    return unclued | idle | overfull | corner, _COST_OF_TWO_CLUES * shared.bit_count()


def style_from(shortest: int) -> MaskStyle:
    """With more crossings than these, a book would use up the short words of a small list."""
    crossed = (0.7, 0.73, 1.0) if shortest > 2 else (0.7, 0.745, 1.0)
    return MaskStyle("arrowword", shortest, crossed, 0.22, 0.7, 13, "none", _rule, pair=0.65)


def clue_cells(grid: Grid) -> dict[Slot, Position]:
    """For a pattern that keeps the rule."""
    frame = Frame(grid.width, grid.height)
    blocks = frame.inside ^ sum(frame.bit(*cell) for cell in grid.white_cells)
    across, down = (
        sum(frame.bit(*slot.cells[0]) for slot in grid.slots if slot.direction == direction)
        for direction in ("across", "down")
    )
    exits = _exits(frame, blocks, across, down)

    def cell_of(slot: Slot) -> Position:
        row, col = slot.cells[0]
        if slot.direction == "across":
            is_below = exits.above & frame.bit(row + 1, 0)
            return (row, col - 1) if col else (row + 1 if is_below else row - 1, 0)
        is_right = exits.left & frame.bit(0, col + 1)
        return (row - 1, col) if row else (0, col + 1 if is_right else col - 1)

    return {slot: cell_of(slot) for slot in grid.slots}


def answers_sharing_a_cell(fill: Grid) -> set[str]:
    cells = clue_cells(fill)
    clues_in = Counter(cells.values())
    return {fill.pattern(slot) for slot, cell in cells.items() if clues_in[cell] > 1}
