"""Halves the count of a grid that is its own transpose, whose fills come in pairs.

Take two cells that trade places. The fills in which the upper one has the earlier letter are the
transposes of those in which it has the later, so only the former are searched.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gridwright.engine.crossword.fill.network import Network, Numbers

Limits = dict[int, int]
"""A part of a count, as a mask of letters for each restricted cell."""


@dataclass(frozen=True)
class Transposition:
    partners: Numbers
    """For each cell, the one that it trades places with."""
    upper: int
    lower: int

    @classmethod
    def of(cls, network: Network) -> Self | None:
        """None unless the grid is its own transpose, with something to fill off its diagonal."""
        grid, squares = network.grid, network.square_of_cell
        if grid.rows != tuple(zip(*grid.rows, strict=True)):
            return None
        runs = {slot.cells for slot in grid.slots}
        if runs != {tuple((col, row) for row, col in run) for run in runs}:
            return None
        rows, cols = np.divmod(squares, grid.width)
        within_square = np.arange(len(squares)) - np.searchsorted(squares, squares)
        partners = np.searchsorted(squares, cols * grid.width + rows) + within_square
        is_counted = ~network.cells["given"] & ~network.cells["left_open"]
        choices = np.flatnonzero(is_counted & (rows < cols)).tolist()
        if not choices:
            return None
        # The search begins in long slots, and saves most if it meets both cells early.
        places = network.places
        lengths = np.bincount(places["cell"], network.slots["length"][places["slot"]])
        upper = min(choices, key=lambda cell: (-lengths[cell], cols[cell] - rows[cell]))
        return cls(partners, upper, int(partners[upper]))

    def split(self, letters: int) -> list[Limits]:
        """Parts that hold, with the transposes of the paired ones, every fill once."""
        parts = []
        while letters:
            letter = letters & -letters
            letters ^= letter
            parts += [{self.upper: letter, self.lower: rest} for rest in (letter, letters) if rest]
        return parts

    def is_paired(self, limits: Limits) -> bool:
        """Whether the part allows the upper cell only letters before those of the lower."""
        lower = limits.get(self.lower, 1)
        return 0 < limits.get(self.upper, 0) < lower & -lower

    def image(self, limits: Limits) -> Limits:
        return {int(self.partners[cell]): letters for cell, letters in limits.items()}
