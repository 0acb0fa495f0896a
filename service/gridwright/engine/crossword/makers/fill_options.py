"""What can be asked of the `fill` kind."""

from collections.abc import Callable
from typing import Literal, Self

from pydantic import Field, model_validator

from gridwright.engine.crossword.block_sites import BlockRules
from gridwright.engine.crossword.fill.corner import Corner
from gridwright.engine.crossword.grid import Grid, Position
from gridwright.engine.crossword.makers.options import (
    Bars,
    Cells,
    Coordinate,
    GridText,
    ParallelOptions,
    read_grid,
)
from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.crossword.rules import Style, Symmetry
from gridwright.engine.errors import InvalidInput
from gridwright.engine.limits import Limits
from gridwright.engine.options import Line, StrictModel, TypedWord
from gridwright.engine.puzzle import Puzzle
from gridwright.engine.words.alphabet import Alphabet

_FAST_ONLY = (
    "count",
    "parallel",
    "include",
    "max_shared_substring",
    "earlier",
    "allow",
    "extra_blocks",
)


class Rectangle(StrictModel):
    """Rows and columns from 0, both ends included."""

    top: Coordinate
    left: Coordinate
    bottom: Coordinate
    right: Coordinate


class GivenGridOptions(ParallelOptions):
    """Fill a given grid, or one region of a stored crossword."""

    grid: GridText | None = None
    bars: Bars = Field([])
    puzzle: Line | None = None
    """In place of `grid`: the id of a crossword, whose `region` is filled anew."""
    region: Cells | Rectangle | None = None
    """`[row, col]` pairs from 0, or a rectangle: a `puzzle`'s cells to clear, or the only cells
    of a `grid` to fill."""
    earlier: GridText | None = None
    """An earlier fill of `grid`, whole or not. As few of its words change as will do."""
    allow: list[TypedWord] = Field([], max_length=64 * 64)
    """Words that may be used although no list offers them, such as the puzzle's own."""
    circles: Cells = Field([])
    """Cells to circle, as `[row, col]` from 0."""
    extra_blocks: int = Field(0, ge=0, le=64)
    """The most blocks to add, where the grid has no fill or a much better one with them. A block
    and its twin count as two."""
    block_rules: Style | None = None
    """The rules that extra blocks keep. By default `british` if many cells are unchecked."""
    block_symmetry: Symmetry | Literal["none"] | None = None
    """That of extra blocks. By default the grid's own."""
    strategy: Literal["fast", "plain"] = "fast"
    """`plain` is the textbook backtracker, which returns a trace of its steps."""
    shuffle: bool = False
    """For `plain`: try words in an order drawn from the seed, not in list order."""
    trace_limit: int = Field(1_000, ge=0, le=100_000)
    """For `plain`: how many placements and removals the trace keeps."""

    @model_validator(mode="after")
    def _fields_go_together(self) -> Self:
        if (self.grid is None) == (self.puzzle is None):
            raise ValueError("give either `grid`, or `puzzle` with a `region` to refill")
        if self.puzzle is not None and self.region is None:
            raise ValueError("`puzzle` and `region` go together")
        if self.puzzle is not None and self.bars:
            raise ValueError("`bars` go with `grid`; a `puzzle` has its own")
        if self.earlier is not None and (self.region is not None or self.count > 1):
            raise ValueError("`earlier` takes neither a `region` nor a `count`")
        for name in _FAST_ONLY if self.strategy == "plain" else ():
            if getattr(self, name) != GivenGridOptions.model_fields[name].default:
                raise ValueError(f"the `plain` strategy cannot honour `{name}`; use `fast`")
        return self

    def original(self, load_puzzle: Callable[[str], Puzzle]) -> Crossword | None:
        """The crossword to refill, if that is what is asked."""
        if self.puzzle is None:
            return None
        puzzle = load_puzzle(self.puzzle)
        if not isinstance(puzzle, Crossword):
            raise _refusal("puzzle", f"only a crossword can be refilled, not a {puzzle.type}.")
        return puzzle

    def grid_to_fill(self, alphabet: Alphabet, limits: Limits, original: Crossword | None) -> Grid:
        grid = (
            original.grid() if original else read_grid(self.grid or [], alphabet, limits, self.bars)
        )
        if self.region is None:
            return grid
        cells = self._region_cells()
        for row, col in cells:
            if row >= grid.height or col >= grid.width:
                size = f"{grid.height} rows and {grid.width} columns"
                raise _refusal("region", f"[{row}, {col}] lies outside the puzzle's {size}.")
        if not any(grid[cell].is_white for cell in cells):
            raise _refusal("region", "it holds no white cell, so there is nothing to refill.")
        if original is None:
            return Corner.of(grid, cells)
        cleared = grid.cleared(cells)
        kept = {letter for row in cleared.rows for cell in row for letter in cell.letters}
        if strangers := "".join(sorted(kept - set(alphabet.letters))):
            raise _refusal("wordlists", f"their alphabet lacks the puzzle's letters {strangers}.")
        return cleared

    def earlier_fill(self, grid: Grid, alphabet: Alphabet, limits: Limits) -> Grid | None:
        if self.earlier is None:
            return None
        try:
            earlier = read_grid(self.earlier, alphabet, limits)
        except InvalidInput as error:
            raise _refusal("earlier", error.message.removeprefix("grid: ")) from None
        if earlier.white_cells != grid.white_cells:
            raise _refusal("earlier", "it must have the same white cells as the grid.")
        return earlier

    def rules_for_blocks(self, grid: Grid, original: Crossword | None) -> BlockRules:
        if self.block_symmetry == "diagonal" and grid.width != grid.height:
            raise _refusal("block_symmetry", "only a square grid can have diagonal symmetry.")
        marked = [*original.circles, *original.shaded, *original.revealed] if original else []
        spared = {*self.circles, *marked}
        return BlockRules(self.extra_blocks, self.block_rules, self.block_symmetry, spared)

    def _region_cells(self) -> list[Position]:
        if not isinstance(box := self.region, Rectangle):
            return box or []
        rows, cols = range(box.top, box.bottom + 1), range(box.left, box.right + 1)
        return [(row, col) for row in rows for col in cols]


def _refusal(field: str, complaint: str) -> InvalidInput:
    return InvalidInput("invalid_request", complaint).at(field)
