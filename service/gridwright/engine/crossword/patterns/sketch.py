"""One pattern in the making: drawn on a canvas, and mended where it would not fill."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from random import Random

import numpy as np

from gridwright.engine.crossword.grid import Cell, Grid, Position, Slot
from gridwright.engine.crossword.patterns.annealing import anneal
from gridwright.engine.crossword.patterns.canvas import Canvas, Span
from gridwright.engine.crossword.patterns.cost import NO_WORDS, FramedGrid, scratch_for
from gridwright.engine.crossword.patterns.supply import Supply
from gridwright.engine.crossword.patterns.targets import Targets
from gridwright.engine.crossword.rules import SHORTEST_ENTRY
from gridwright.engine.rng import seeded_rng
from gridwright.engine.watch import Watch

_DRAWING = (5.5, 4.6, 3.8, 3.1, 2.5, 2.0, 1.6, 1.3, 1.0, 0.8, 0.6, 0.4)
"""Temperatures, in units of cost."""
_MENDING = (1.25, 1.0, 0.7, 0.4)
"""Cool enough to leave alone what gave no trouble."""
_FAULT = 26.0
"""The cost of a broken rule at temperature 1. It starts lower, to let the search pass through."""
_MOVES_PER_CELL = 25
"""At each temperature."""
_WHIMS = {25: 7.0, 49: 5.0, 81: 3.7, 121: 2.2, 169: 1.0, 225: 0.75, 441: 0.4}
"""By area, the most that chance adds to the cost of a block or takes from it."""
_MOST_WELCOME = 6
"""Slots of one length that are sought for favourites. More would bend the pattern too far."""
_ORDINARY_LENGTH = 8
_OUTSHINING_THE_THEME = 2.0
_BLOCKED_CORNER = 4.0
_SIDE_WITH_OPEN_CORNERS = 11
"""From here on, a block in the grid's very corner is rare in print."""
_TROUBLE = 3.0
"""What a slot costs more, each time that the filler has been stuck in it."""


class Sketch:
    def __init__(
        self, canvas: Canvas, targets: Targets, supply: Supply, include: Sequence[str], rng: Random
    ) -> None:
        self.canvas = canvas
        self.cost = math.inf
        """Infinite until a pattern has been found that breaks no rule."""
        self._targets = targets
        self._kernel_rng = seeded_rng(rng.getrandbits(64))
        self._framed = self._frame(supply, include, rng)
        self._price_spans(supply)
        self._favour_theme()

    def draw(self, watch: Watch, effort: float = 1) -> None:
        self._anneal(_DRAWING, watch, effort)

    def mend(self, troubled: Iterable[Slot], watch: Watch) -> None:
        for slot in troubled:
            key = self._key(Span(slot.direction, *slot.cells[0], len(slot.cells)))
            self._framed.span_costs[key] += _TROUBLE
        self._anneal(_MENDING, watch)

    def grid(self) -> Grid:
        def cell(position: Position) -> Cell:
            if letter := self.canvas.letters.get(position):
                return Cell("given", letter)
            return Cell("block" if self._framed.blocks[self._number(position)] else "empty")

        rows, cols = range(self._framed.height), range(self._framed.width)
        return Grid(tuple(tuple(cell((row, col)) for col in cols) for row in rows))

    def _anneal(self, temperatures: Sequence[float], watch: Watch, effort: float = 1) -> None:
        framed, scratch = self._framed, scratch_for(self._framed)
        moves = round(effort * _MOVES_PER_CELL * framed.width * framed.height)
        scale = self._targets.strain_weight
        best, self.cost = framed.blocks.copy(), math.inf
        for temperature in temperatures:
            if watch.out_of_time():
                self.cost = math.inf
                return
            fault_cost = _FAULT / math.sqrt(temperature)
            self.cost = anneal(
                framed,
                self._targets,
                scratch,
                self._kernel_rng,
                temperature * scale,
                fault_cost * scale,
                moves,
                best,
                self.cost,
            )
        framed.blocks[:] = best

    def _number(self, cell: Position) -> int:
        return (cell[0] + 1) * (self.canvas.design.width + 2) + cell[1] + 1

    def _key(self, span: Span) -> tuple[int, int, int]:
        return int(span.direction == "down"), self._number(span.cell(0)), span.length

    def _frame(self, supply: Supply, include: Sequence[str], rng: Random) -> FramedGrid:
        canvas, width, height = self.canvas, self.canvas.design.width, self.canvas.design.height
        cells, lengths = (width + 2) * (height + 2), max(width, height) + 1
        whim = float(np.interp(width * height, list(_WHIMS), list(_WHIMS.values())))
        framed = FramedGrid(
            width,
            height,
            blocks=np.ones(cells, np.uint8),
            locked=np.ones(cells, np.bool_),
            twins=np.arange(cells, dtype=np.int64),
            whims=np.array([whim * rng.uniform(-1, 1) for _ in range(cells)]),
            crossing_costs=np.full(cells, supply.crossing_cost),
            span_freedom=np.zeros((2, cells, lengths)),
            span_costs=np.zeros((2, cells, lengths)),
            needed=np.zeros(lengths, np.int64),
            welcome=np.zeros(lengths, np.int64),
        )
        for cell in ((row, col) for row in range(height) for col in range(width)):
            number = self._number(cell)
            framed.blocks[number] = cell in canvas.blocks
            framed.locked[number] = cell in canvas.blocks or cell in canvas.whites
            framed.twins[number] = self._number(canvas.twin(cell))
            if cell in canvas.letters:
                framed.crossing_costs[number] = 0
        if canvas.design.style == "american" and min(width, height) >= _SIDE_WITH_OPEN_CORNERS:
            for corner in product((0, height - 1), (0, width - 1)):
                framed.whims[self._number(corner)] += _BLOCKED_CORNER
        for answer in (*include, *canvas.entries.values()):
            framed.needed[len(answer)] += 1
        for length, count in Counter(map(len, canvas.design.favourites)).items():
            if length < lengths:
                framed.welcome[length] = min(count, _MOST_WELCOME)
        return framed

    def _price_spans(self, supply: Supply) -> None:
        canvas, framed = self.canvas, self._framed
        for length in range(SHORTEST_ENTRY, len(framed.needed)):
            # A word that must be included can fill a slot of a length that the list lacks.
            laid = sum(span.length == length for span in canvas.entries)
            words = supply.of_length(length) + framed.needed[length] - laid
            framed.span_freedom[..., length], framed.span_costs[..., length] = _price(words, length)
            for span in canvas.spans(length) if canvas.letters else ():
                cells = span.cells
                if not canvas.letters.keys().isdisjoint(cells) and canvas.blocks.isdisjoint(cells):
                    words = 1 if span in canvas.entries else supply.matching(cells, canvas.letters)
                    key = self._key(span)
                    framed.span_freedom[key], framed.span_costs[key] = _price(words, length)

    def _favour_theme(self) -> None:
        """Words that were laid out stand out if no other entry is longer than their shortest."""
        canvas, costs = self.canvas, self._framed.span_costs
        if not (lengths := list(map(len, canvas.design.theme or canvas.entries.values()))):
            return
        rivals = costs[..., max(min(lengths), _ORDINARY_LENGTH) + 1 :]
        rivals[rivals < NO_WORDS] = _OUTSHINING_THE_THEME
        if canvas.design.most_favourites and not canvas.design.theme:
            costs[..., max(*lengths, _ORDINARY_LENGTH) :] = NO_WORDS
            for span in (*canvas.entries, *map(canvas.twin_span, canvas.entries)):
                costs[self._key(span)] = 0


def _price(words: int, length: int) -> tuple[float, float]:
    """A span's freedom and cost. Rounded, so that no machine's logarithm differs."""
    return (round(math.log(words) / length, 3), 0.0) if words else (0.0, NO_WORDS)
