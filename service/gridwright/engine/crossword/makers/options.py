"""The options that the kinds which fill a grid share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from gridwright.engine.crossword.clue_choice import ClueDifficulty
from gridwright.engine.crossword.fill import FillOptions
from gridwright.engine.crossword.grid import Bar, Grid, check_fillable, parse_grid
from gridwright.engine.errors import InvalidInput
from gridwright.engine.limits import Limits
from gridwright.engine.maker import Json
from gridwright.engine.options import InSeries, TypedWord
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.choice import ListChoice, Subject
from gridwright.engine.words.entry import spell_all

GridText = Annotated[
    list[str] | str,
    Field(
        description="Rows, or one string of lines: `.` is empty, `#` a block, a letter is given, "
        "`~` is outside the puzzle, `[AEIOU]` one of these letters, `{HEART}` several in a cell.",
        examples=[["#....", ".....", ".....", ".....", "....#"]],
    ),
]
Coordinate = Annotated[int, Field(ge=0, lt=64)]
Bars = Annotated[
    list[Bar],
    Field(
        max_length=100_000,
        fail_fast=True,
        description="Thick lines at which words end. Rows and columns count from 0.",
    ),
]
Cells = Annotated[list[tuple[Coordinate, Coordinate]], Field(max_length=64 * 64)]

_LONGEST_CELL_FORM = 66


class GridOptions(ListChoice):
    require_clues: bool = False
    """Use only words that have a clue."""
    clue_difficulty: ClueDifficulty = "mixed"
    """Which to take of a word's clues, whose first is its easiest. For a `crossword`, it also
    changes the words and the grid."""


class FillingOptions(GridOptions, Subject, InSeries):
    effort: Literal["first", "good", "best"] = "good"
    """`good` and `best` go on after the first fill, to raise the worst word and then the mean."""
    count: int = Field(1, ge=1, le=100)
    """How many fills, each differing from the others in at least half of its open entries."""
    exclude: list[TypedWord] = Field([], max_length=100_000)
    include: list[TypedWord] = Field([], max_length=100)
    """Words that must appear, wherever they fit. They need not be in a list."""
    max_shared_substring: int | None = Field(None, ge=1, le=64)
    """No two entries share a longer run of letters than this."""
    allow_inflections: bool | None = None
    """Whether EAT and EATS may both appear. For English; by default only at effort `first`."""

    @property
    def clue_level(self) -> ClueDifficulty:
        return "easy" if self.audience else self.clue_difficulty

    def required_answers(self, alphabet: Alphabet) -> set[str]:
        """The words that the user has put in by name."""
        return set(spell_all(self.include, alphabet, "include"))

    def fill_options(self, alphabet: Alphabet, seed: int = 0) -> FillOptions:
        """Refuses words that the alphabet cannot spell, and options that contradict each other."""
        return FillOptions(
            seed=seed,
            min_score=self.min_score,
            effort=self.effort,
            count=self.count,
            exclude=spell_all(self.exclude, alphabet, "exclude"),
            include=spell_all(self.include, alphabet, "include"),
            max_shared_substring=self.max_shared_substring,
            allow_inflections=self.allow_inflections,
        )


class ParallelOptions(FillingOptions):
    parallel: int = Field(1, ge=1)
    """How many searches run side by side, to fill a hard grid sooner and improve it further. The
    puzzle depends on this number, but not on the cores or workers that there are."""

    def check_parallel(self, limits: Limits) -> None:
        limits.check_limit("max_parallel", self.parallel, "parallel", "searches")

    def fill_options(self, alphabet: Alphabet, seed: int = 0) -> FillOptions:
        return replace(super().fill_options(alphabet, seed), parallel=self.parallel)


def read_grid(
    text: list[str] | str, alphabet: Alphabet, limits: Limits, bars: Sequence[Bar] = ()
) -> Grid:
    # The sizes are checked before the cells are read, so that a huge grid is refused at once.
    lines = text.strip().splitlines() if isinstance(text, str) else text
    limits.check_limit("max_grid_side", len(lines), "grid", "rows")
    fewest_columns = max(map(len, lines), default=0) // _LONGEST_CELL_FORM
    limits.check_limit("max_grid_side", fewest_columns, "grid", "or more columns")
    try:
        grid = parse_grid(text, alphabet)
    except InvalidInput as error:
        raise error.at("grid") from None
    limits.check_limit("max_grid_side", grid.width, "grid", "columns")
    for bar in bars:
        if not (0 <= bar.row < grid.height and 0 <= bar.col < grid.width):
            size = f"{grid.height} rows and {grid.width} columns"
            complaint = f"[{bar.row}, {bar.col}] lies outside the grid's {size}."
            raise InvalidInput("invalid_request", complaint).at("bars")
    return grid.with_bars(bars)


def refuse_unfillable_shape(grid: Grid) -> None:
    try:
        check_fillable(grid)
    except InvalidInput as error:
        raise error.at("grid") from None


def refuse_stray_circles(grid: Grid, circles: Cells, field: str = "circles") -> None:
    for row, col in circles:
        if (row, col) not in grid.white_cells:
            complaint = f"[{row}, {col}] is not a white cell of the grid."
            raise InvalidInput("invalid_request", complaint).at(field)


def refuse_open_cells(grid: Grid) -> None:
    for row, cells in enumerate(grid.rows):
        for col, cell in enumerate(cells):
            if cell.kind == "open":
                message = (
                    f"grid: Row {row + 1}, column {col + 1} is '*', which only the `enumerate` "
                    "kind takes. Use '.' for an empty cell."
                )
                raise InvalidInput("unknown_character", message, field="grid", row=row, col=col)


def clues_at_level(fields: Json, level: int) -> Json:
    return {"clue_difficulty": {1: "easy", 2: "easy", 3: "medium", 4: "hard", 5: "hard"}[level]}
