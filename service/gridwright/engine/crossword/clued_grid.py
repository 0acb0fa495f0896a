"""A crossword's stored fields, which its sheet, its text and its files are all made from."""

import functools
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from gridwright.engine.crossword.grid import Bar, Cell, Direction, Grid
from gridwright.engine.puzzle import Puzzle

# An American grid has next to no letters that only one word uses; a British one has half or more.
_MOST_UNCROSSED = 0.2

GridStyle = Literal["american", "british", "indonesian", "turkish", "freeform"]


class Continuation(BaseModel):
    model_config = ConfigDict(extra="forbid")

    number: int
    direction: Direction

    def name_from(self, direction: Direction) -> str:
        """The number, with `a` or `d` if it is named from the other direction."""
        return f"{self.number}{self.direction[0] * (direction != self.direction)}"


class CrosswordEntry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    number: int
    direction: Direction
    row: int
    col: int
    answer: str
    clue: str | None
    enumeration: str
    score: int | None = Field(description="Null for a given word that no list has.")
    source: str | None = Field(description="The list that the word came from, if any.")
    role: Literal["theme", "topic"] | None = None
    continued: list[Continuation] = Field(
        [],
        description="The entries in which a linked clue's answer runs on. `enumeration` is then "
        "that of the whole, and theirs are empty.",
    )

    def label(self) -> str:
        """The number before the clue: `1`, or for a linked clue `1,3` or `1,2d`."""
        rest = (f",{part.name_from(self.direction)}" for part in self.continued)
        return str(self.number) + "".join(rest)


class HiddenWord(BaseModel):
    """A solution word, read from numbered cells once the puzzle is solved."""

    model_config = ConfigDict(extra="forbid")

    answer: str
    display: str
    cells: list[tuple[int, int]] = Field(description="For each letter, its cell as `[row, col]`.")


class CluedGrid(Puzzle):
    type: Literal["crossword"] = "crossword"
    width: int
    height: int
    language: str
    solution: list[list[str | None]] = Field(
        description="Rows of cells: its letters, `#` for a block, or null outside the puzzle. "
        "`C/T` is a cell with two readings."
    )
    entries: list[CrosswordEntry]
    circles: list[tuple[int, int]] = Field([], description="Circled cells, as `[row, col]`.")
    shaded: list[tuple[int, int]] = Field([], description="Grey cells, as `[row, col]`.")
    bars: list[Bar] = Field([], description="Thick lines between cells, at which words end.")
    style: GridStyle | None = Field(None, description="Null where the user gave the grid.")
    revealed: list[tuple[int, int]] = Field([], description="Cells whose letters the solver gets.")
    word_bank: list[str] = Field([], description="Words to print beside the puzzle as a help.")
    hidden_word: HiddenWord | None = None
    copyright: str | None = None
    notes: str | None = Field(None, description="What an imported file tells the solver.")
    enumerations: bool | None = Field(
        None, description="Whether clues end with their enumerations. Null follows the style."
    )

    def grid(self) -> Grid:
        """The solution as a grid whose white cells are all given."""
        return grid_of(self.solution).with_bars(self.bars)

    def numbers(self) -> dict[tuple[int, int], int]:
        """The number in each cell that has one."""
        return {(entry.row, entry.col): entry.number for entry in self.entries}

    def by_direction(self) -> dict[Direction, list[CrosswordEntry]]:
        """Across, then down, each in number order. A direction without entries is left out."""
        groups: dict[Direction, list[CrosswordEntry]] = {}
        for entry in sorted(self.entries, key=lambda entry: (entry.direction, entry.number)):
            groups.setdefault(entry.direction, []).append(entry)
        return groups

    @property
    def is_numbered_by_line(self) -> bool:
        """Whether print numbers its rows and columns, and not its entries."""
        return self.style == "turkish"

    def as_listed(self) -> dict[Direction, list[CrosswordEntry]]:
        """As `by_direction`, but all of a numbered line is one entry."""
        groups = self.by_direction()
        if not self.is_numbered_by_line:
            return groups
        return {direction: list(_by_line(entries)) for direction, entries in groups.items()}

    def shows_enumerations(self) -> bool:
        """By the style's custom. A grid of the user's own is judged by how much of it crosses."""
        if self.enumerations is not None:
            return self.enumerations
        if self.bars:
            return True
        if self.style is not None:
            return self.style in ("british", "freeform")
        cells = "".join(readings(cell)[0] for row in self.solution for cell in row if cell)
        letters = len(cells) - cells.count("#") - cells.count("*")
        uncrossed = 2 * letters - sum(len(entry.answer) for entry in self.entries)
        return uncrossed > _MOST_UNCROSSED * letters


def _by_line(entries: list[CrosswordEntry]) -> Iterator[CrosswordEntry]:
    def line_of(entry: CrosswordEntry) -> int:
        return 1 + (entry.row if entry.direction == "across" else entry.col)

    for number, group in groupby(sorted(entries, key=line_of), line_of):
        line = list(group)
        joined = {
            "clue": " – ".join(entry.clue or f"({entry.enumeration})" for entry in line),
            "answer": " – ".join(entry.answer for entry in line),
            "enumeration": " – ".join(entry.enumeration for entry in line),
        }
        yield line[0].model_copy(update={"number": number, "continued": [], **joined})


def grid_of(solution: list[list[str | None]]) -> Grid:
    return Grid(tuple(tuple(map(_cell_of, row)) for row in solution))


def solution_of(grid: Grid) -> list[list[str | None]]:
    """The inverse of `grid_of`. A cell that was left open stays `*`."""
    return [
        [None if cell.kind == "outside" else cell.letters or str(cell) for cell in row]
        for row in grid.rows
    ]


def readings(letters: str) -> list[str]:
    """What a cell may hold, as `C/T` may hold either letter. Answers have the first."""
    parts = letters.split("/")
    return parts if all(parts) else [letters]


@functools.lru_cache(maxsize=256)
def _cell_of(letters: str | None) -> Cell:
    if letters is None:
        return Cell("outside")
    return {"#": Cell("block"), "*": Cell("open")}.get(letters) or Cell(
        "given", readings(letters)[0]
    )
