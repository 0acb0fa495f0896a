"""Where blocks may be added to a grid without breaking its symmetry or a rule that it keeps."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from gridwright.engine.crossword.grid import Cell, Grid, Position, Slot
from gridwright.engine.crossword.rules import (
    SHORTEST_ENTRY,
    Style,
    Symmetry,
    broken_rules,
    twins_under,
)

Blocks = frozenset[Position]

_MOST_UNCHECKED = 0.1
"""A grid with a larger share of unchecked cells is taken to be British."""


@dataclass(frozen=True)
class BlockRules:
    most: int
    """A block and its twin count as two."""
    style: Style | None = None
    symmetry: Symmetry | Literal["none"] | None = None
    """This and the style are by default the grid's own."""
    spared: Collection[Position] = ()
    """Empty cells that must stay white."""


def with_blocks(grid: Grid, blocks: Collection[Position]) -> Grid:
    return grid.with_cells(dict.fromkeys(blocks, Cell("block"))).with_bars(grid.bars)


class BlockSites:
    """`is_word` judges given letters that a block would make into a whole entry."""

    def __init__(self, grid: Grid, rules: BlockRules, is_word: Callable[[str], bool]) -> None:
        self._grid, self.most, self._is_word = grid, rules.most, is_word
        self._twin = twins_under(grid, rules.symmetry)
        self._free = {at for at in grid.white_cells if grid[at].kind == "empty"} - {*rules.spared}
        self._slots_at: dict[Position, list[Slot]] = {cell: [] for cell in grid.white_cells}
        for slot in grid.slots:
            for cell in slot.cells:
                self._slots_at[cell].append(slot)
        unchecked = sum(len(slots) < 2 for slots in self._slots_at.values())
        is_british = unchecked > _MOST_UNCHECKED * len(grid.white_cells)
        self._style: Style = rules.style or ("british" if is_british else "american")
        self._faults = self._faults_of(grid)
        self._entries = {slot.cells for slot in grid.slots}

    def extended(self, blocks: Blocks, cell: Position) -> Blocks | None:
        """With a block in the cell, its twin, and one in each stub that they leave of an entry."""
        added, wanted = set(blocks), [cell]
        while wanted:
            if (cell := wanted.pop()) not in added:
                added.add(cell)
                if cell not in self._free or len(added) > self.most:
                    return None
                wanted += [self._twin(*cell), *self._stubs(cell, added)]
        return frozenset(added)

    def grid_with(self, blocks: Blocks) -> Grid | None:
        """None if they break a rule."""
        grid = with_blocks(self._grid, blocks)
        in_slots = {cell for slot in grid.slots for cell in slot.cells}
        is_sound = (
            grid.slots
            and all(cell in in_slots or not self._slots_at[cell] for cell in grid.white_cells)
            and all(
                self._is_word(answer)
                for slot in grid.slots
                if slot.cells not in self._entries and (answer := grid.given_answer(slot))
            )
            and self._faults_of(grid) <= self._faults
        )
        return grid if is_sound else None

    def _stubs(self, cell: Position, blocks: Collection[Position]) -> Iterator[Position]:
        for slot in self._slots_at[cell]:
            place = slot.cells.index(cell)
            for side in slot.cells[place + 1 :], slot.cells[:place][::-1]:
                length = next((n for n, each in enumerate(side) if each in blocks), len(side))
                # In a British grid, one cell that is left over may live on in its other entry.
                lives_on = self._style == "british" and length == 1
                if length < SHORTEST_ENTRY and not (lives_on and len(self._slots_at[side[0]]) > 1):
                    yield from side[:length]

    def _faults_of(self, grid: Grid) -> Counter[object]:
        """A grid may go on breaking a rule, but not more often."""
        faults = Counter[object]()
        for rule, _, cells in broken_rules(grid, self._style):
            if rule == "unchecked_cell":
                faults.update(cells)
            elif rule == "too_many_words":
                faults[rule] = len(grid.slots)
            elif rule != "asymmetric":
                faults[rule] += 1
        return faults
