"""What can be asked of a word search, and the shape that follows from it."""

import math
import re
from typing import Annotated

import numpy as np
from pydantic import Field

from gridwright.engine.errors import InvalidInput
from gridwright.engine.limits import Limits
from gridwright.engine.maze.masks import covered_cells, read_mask
from gridwright.engine.maze.options import MaskField
from gridwright.engine.maze.tilings import square
from gridwright.engine.options import Counted, InSeries, Level, Line
from gridwright.engine.word_search.field import AXES, DIRECTIONS
from gridwright.engine.word_search.generate import LEVELS
from gridwright.engine.word_search.placing import Flags
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.source import OptionalWords

Side = Annotated[int, Field(ge=2, strict=True)]

USUAL_WORD_LENGTH = 6.7
_USUAL_SIDES = {1: 10, 2: 12, 3: 15, 4: 15, 5: 17}
_LETTERS_PER_CELL = {1: 0.52, 2: 0.56, 3: 0.6, 4: 0.65, 5: 0.7}
_LEAST_SIDE = 6
_LEAST_CELLS_OF_A_SHAPE = 130
"""With fewer, it could not be recognised."""


class WordSearchOptions(OptionalWords, Counted, InSeries):
    """Hide words in a grid of letters, each exactly once."""

    pick: int | None = Field(None, ge=1)
    """How many words to draw from the lists. By default all of a small list, and as many as suit
    the size from a topic or a large list."""
    width: Side | None = None
    """Cells. By default, what the words need."""
    height: Side | None = None
    difficulty: Level | None = None
    """1 to 5: more directions, more crossings and more near misses. By default 3, or 2 for
    children."""
    mask: MaskField | None = Field(None, examples=["circle", "heart", "star", "diamond"])
    """The name of a shape, rows of text, or an object for a word or a PNG."""
    hidden_message: Line | None = None
    """The letters that no word uses start with it, read row by row."""

    @property
    def level(self) -> int:
        return self.difficulty or (2 if self.audience else 3)

    def message(self, alphabet: Alphabet) -> tuple[str, list[int]]:
        """Its letters, and the lengths of its words."""
        typed = self.hidden_message or ""
        try:
            letters = alphabet.spell(typed)
        except InvalidInput as error:
            raise error.at("hidden_message") from None
        if typed.strip() and not letters:
            raise InvalidInput("invalid_request", "it has no letters.").at("hidden_message")
        return letters, [int(n) for n in re.findall(r"\d+", alphabet.enumeration(typed))]

    def cells_for(self, letters: float | None, message: int) -> float:
        """About how many suit words of so many letters, or any words."""
        if letters is None:
            return max(_USUAL_SIDES[self.level] ** 2, 2 * message)
        return max(letters / _LETTERS_PER_CELL[self.level], letters + message)

    def words_for(self, inside: Flags, message: int) -> int:
        cells = int(inside.sum())
        letters = min(_LETTERS_PER_CELL[self.level] * cells, cells - message)
        return max(1, round(letters / min(USUAL_WORD_LENGTH, 0.7 * max(inside.shape))))

    def shape(self, cells: float, longest: int, limits: Limits) -> Flags:
        """Where the size is open, the smallest with so many cells and room for such a word."""
        most = limits.max_grid_side
        if self.mask is None:
            return np.ones(self._sides(cells, longest, most), np.bool_)
        stencil = read_mask(self.mask)
        if stencil.is_cell_map and not (self.width or self.height):
            limits.check_limit("max_grid_side", max(stencil.ink.shape), "mask", "cells a side")
            return stencil.ink
        ink = stencil.ink if stencil.is_cell_map else stencil.cropped()
        tallness = ink.shape[0] / ink.shape[1]

        def covered(width: float, height: float) -> Flags:
            cols, rows = (min(most, max(2, round(side))) for side in (width, height))
            return covered_cells(ink, square(cols, rows)).reshape(rows, cols)

        if self.width or self.height:
            width = self.width or (self.height or 0) / tallness
            return _trimmed(covered(width, self.height or width * tallness), self)
        cells = max(cells, _LEAST_CELLS_OF_A_SHAPE, stencil.least_cells / 2)
        # Odd sides give a point or a notch a column of its own.
        for side in range(min(most, int(math.sqrt(cells)) | 1), most + 1, 2):
            inside = covered(side / max(1, tallness), side * min(1, tallness))
            if inside.sum() >= cells and self.longest_run(inside) >= longest:
                break
        return _trimmed(inside, self)

    def longest_run(self, inside: Flags) -> int:
        """The longest word that the shape can hold in the level's directions."""
        if inside.all():
            return int(max(inside.shape))
        longest = 0
        for name in list(LEVELS[self.level].directions)[:AXES]:
            run, length = np.pad(inside, 1), 0
            while run.any():
                run, length = run & np.roll(run, DIRECTIONS[name], (0, 1)), length + 1
            longest = max(longest, length)
        return longest

    def _sides(self, cells: float, longest: int, most: int) -> tuple[int, int]:
        given = self.width or self.height
        side = math.ceil(cells / given if given else math.sqrt(cells))
        side = min(most, max(side, _LEAST_SIDE, longest if longest > (given or 0) else 0))
        return self.height or side, self.width or side


def _trimmed(inside: Flags, options: WordSearchOptions) -> Flags:
    """Without empty margins, along a side whose length was not asked for."""
    if not inside.any():
        message = "The mask leaves no cells at this size. Raise `width` and `height`."
        raise InvalidInput("invalid_mask", message, field="mask")
    rows, cols = np.flatnonzero(inside.any(axis=1)), np.flatnonzero(inside.any(axis=0))
    inside = inside if options.height else inside[rows[0] : rows[-1] + 1]
    return inside if options.width else inside[:, cols[0] : cols[-1] + 1]
