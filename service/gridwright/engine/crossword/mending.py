"""Completing a grid while changing as little of an earlier fill as will do.

Ever more rings of crossing words are opened until there is a fill. Then the earlier words are
put back one by one, the furthest first, wherever a fill remains. That is greedy, so it is done
in several orders.
"""

import random
from collections.abc import Callable, Collection
from dataclasses import replace

from gridwright.engine.crossword.fill import FillOptions, fill_grid
from gridwright.engine.crossword.fill.filler import FillResult
from gridwright.engine.crossword.grid import Grid, Position, Slot
from gridwright.engine.errors import GridwrightError
from gridwright.engine.watch import Watch
from gridwright.engine.words.index import WordIndex

STEPS_PER_TRY = 20_000
ORDERS = 8
STEPS_FOR_ORDERS = 200_000
"""No further order is begun after so many steps."""


def mend_grid(
    grid: Grid,
    earlier: Grid,
    index: WordIndex,
    options: FillOptions,
    watch: Watch,
    *,
    is_word: Callable[[str], bool],
) -> FillResult:
    """An earlier answer that is excluded, repeated or no word gives way, unless `grid` gives it."""
    return _Mender(grid, earlier, index, options, watch, is_word).run()


class _Mender:
    def __init__(
        self,
        grid: Grid,
        earlier: Grid,
        index: WordIndex,
        options: FillOptions,
        watch: Watch,
        is_word: Callable[[str], bool],
    ) -> None:
        self._grid, self._index, self._options, self._watch = grid, index, options, watch
        self._undecided = {cell for cell in grid.white_cells if grid[cell].kind != "given"}
        self._held = {c: earlier[c] for c in self._undecided if earlier[c].kind == "given"}
        self._whole = grid.with_cells(self._held)
        excluded = set(options.exclude)
        repeats = {slot for _, *slots in self._whole.repeated_answers() for slot in slots}
        self._unwanted = [
            slot
            for slot in grid.slots
            if (answer := self._whole.given_answer(slot)) and not grid.given_answer(slot)
            if answer in excluded or slot in repeats or not is_word(answer)
        ]
        allow = options.allow_inflections
        allow = options.effort == "first" if allow is None else allow
        self._quick = replace(
            options, effort="first", allow_inflections=allow, max_steps=STEPS_PER_TRY, explain=False
        )
        self._steps = 0

    def run(self) -> FillResult:
        opened = (self._undecided - self._held.keys()) | _cells_of(self._unwanted)
        # With nothing earlier given up, the search is worth all the time there is.
        if not self._unwanted:
            try:
                return self._fill(opened, replace(self._options, explain=not self._held))
            except GridwrightError as error:
                if error.code != "unfillable" or not self._held:
                    raise
        rings, opened, fill = self._open_rings(opened)
        draw = random.Random(self._options.seed)
        outcomes: list[tuple[set[Position], Grid]] = []
        while not outcomes or (len(outcomes) < ORDERS and self._steps < STEPS_FOR_ORDERS):
            order = [slot for ring in rings[::-1] for slot in draw.sample(ring, len(ring))]
            outcomes.append(self._put_back(order, opened, fill))
        opened, fill = min(outcomes, key=lambda outcome: self._changes(outcome[1]))
        try:
            best = self._fill(opened, self._options)
        except GridwrightError:  # Time has run out.
            return FillResult([fill], self._steps, True)
        return replace(best, steps=self._steps, proved_best=False)

    def _open_rings(self, opened: set[Position]) -> tuple[list[list[Slot]], set[Position], Grid]:
        """The slots of each ring, nearest first; the cells that they open; and a fill of those."""
        rings: list[list[Slot]] = []
        unreached = [slot for slot in self._grid.slots if slot not in self._unwanted]
        while (fill := self._try(opened)) is None:
            if not unreached:
                to_the_end = replace(self._quick, max_steps=None, explain=True)
                return rings, opened, self._fill(opened, to_the_end).fills[0]
            # In the end all the rest, since a far word may be the one that is needed here.
            ring = [slot for slot in unreached if not opened.isdisjoint(slot.cells)] or unreached
            unreached = [slot for slot in unreached if slot not in ring]
            opened = opened | _cells_of(ring)
            rings.append(ring)
        # The words that cross the last ring have lost letters too.
        rings.append([slot for slot in unreached if not opened.isdisjoint(slot.cells)])
        return rings, opened, fill

    def _put_back(
        self, order: list[Slot], opened: set[Position], fill: Grid
    ) -> tuple[set[Position], Grid]:
        """The cells that stay open, and a fill of them."""
        for slot in sorted(order, key=lambda slot: not self._whole.given_answer(slot)):
            fewer = opened - {cell for cell in slot.cells if cell in self._held}
            still_open = fewer & self._undecided
            if fewer == opened or any(still_open.isdisjoint(s.cells) for s in self._unwanted):
                continue
            if found := fill if self._agrees(slot, fill) else self._try(fewer):
                opened, fill = fewer, found
        return opened, fill

    def _changes(self, fill: Grid) -> int:
        return sum(not self._agrees(slot, fill) for slot in self._grid.slots)

    def _agrees(self, slot: Slot, fill: Grid) -> bool:
        return all(fill[cell] == self._held.get(cell, fill[cell]) for cell in slot.cells)

    def _try(self, opened: Collection[Position]) -> Grid | None:
        if self._watch.out_of_time():
            return None
        self._steps += len(self._grid.slots)  # Setting a search up takes about that long.
        try:
            found = fill_grid(self._keeping(opened), self._index, self._quick)
        except GridwrightError as error:
            self._steps += STEPS_PER_TRY if error.code == "timeout" else 0
            return None
        self._steps += found.steps
        return found.fills[0]

    def _fill(self, opened: Collection[Position], options: FillOptions) -> FillResult:
        found = fill_grid(self._keeping(opened), self._index, options, self._watch)
        self._steps += found.steps
        return found

    def _keeping(self, opened: Collection[Position]) -> Grid:
        return self._grid.with_cells({c: held for c, held in self._held.items() if c not in opened})


def _cells_of(slots: Collection[Slot]) -> set[Position]:
    return {cell for slot in slots for cell in slot.cells}
