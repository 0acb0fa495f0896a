"""Short searches that ask whether a grid fills, and the longer one that then fills it well."""

import functools
from dataclasses import replace
from statistics import median_low
from typing import Any, NamedTuple

from gridwright.engine.crossword.fill import FillOptions, fill_grid
from gridwright.engine.crossword.grid import Cell, Grid, Slot
from gridwright.engine.errors import GridwrightError
from gridwright.engine.watch import Watch
from gridwright.engine.words.entry import MAX_SCORE
from gridwright.engine.words.index import WordIndex

_PATCH_REACHES = (2, 4)
"""In crossings. The wider patch is tried if the narrower is proved unfillable."""
_PATCH_STEPS = 1500
_FLOORS = {2: 70, 4: 80, 7: 130, 11: 220}
"""In points under the median of a first fill, with the steps for each slot that then polish it."""
_FLOOR_STEPS_PER_SLOT = 25


class Filled(NamedTuple):
    grid: Grid
    """The pattern, with the letters that must stay."""
    seed: int | None
    """With which the filler finds this fill again. None if it was pieced together from patches."""
    fill: Grid

    @property
    def answers(self) -> set[str]:
        return {self.fill.pattern(slot) for slot in self.fill.slots}


class Stuck(NamedTuple):
    slots: list[Slot]
    """The most troubled first."""
    proved: bool


class _Unreported(Watch):
    """The caller's deadline and cancellation, without the progress of searches that may fail."""

    def __init__(self, watch: Watch) -> None:
        super().__init__()
        self._watch = watch

    def out_of_time(self) -> bool:
        return self._watch.out_of_time()


class Prober:
    def __init__(self, index: WordIndex, options: FillOptions, watch: Watch) -> None:
        self.steps = 0
        self._index, self._watch = index, watch
        self._find = functools.cache(index.lexicon.find)
        # Settled here, so that a probe and the search that repeats it follow the same rules.
        allow = options.allow_inflections
        allow = options.effort == "first" if allow is None else allow
        self._options = replace(
            options, allow_inflections=allow, count=1, explain=False, max_steps=None
        )

    def probe(self, grid: Grid, seed: int, steps: int, floor: int = 0) -> Filled | Stuck:
        floor = max(floor, self._options.min_score)
        options = replace(
            self._options, seed=seed, min_score=floor, effort="first", max_steps=steps
        )
        try:
            found = fill_grid(grid, self._index, options, _Unreported(self._watch))
        except GridwrightError as error:
            self.steps += error.details.get("steps", 0)
            return Stuck(_slots_named(grid, error.details), proved=error.code != "timeout")
        self.steps += found.steps
        return Filled(grid, seed, found.fills[0])

    def pin(
        self, filled: Filled, slot: Slot, answer: str, seed: int, *, polish: bool = False
    ) -> Filled | None:
        """Put the answer into the slot for good, and fill only its surroundings anew."""
        for reach in _PATCH_REACHES:
            patch = _with_answer(_cleared_round(filled, slot, reach), slot, answer)
            outcome = self.probe(patch, seed, _PATCH_STEPS)
            if isinstance(outcome, Filled):
                if polish:
                    options = replace(self._options, seed=seed, max_steps=_PATCH_STEPS)
                    outcome = self._refilled(outcome, patch, options)
                return Filled(_with_answer(filled.grid, slot, answer), None, outcome.fill)
            if not outcome.proved:
                break
        return None

    def polish(self, filled: Filled) -> Filled:
        """The fill at the effort that was asked for, as far as time allows."""
        if self._options.effort == "first":
            return filled
        if filled.seed is not None:
            return self._refilled(filled, filled.grid, replace(self._options, seed=filled.seed))
        # The filler might never find a fill of the whole again, so improve it patch by patch.
        done: set[Slot] = set()
        for slot in sorted(filled.grid.slots, key=lambda slot: self._score(filled.fill, slot)):
            if slot not in done and filled.grid.given_answer(slot) is None:
                patch = _cleared_round(filled, slot, _PATCH_REACHES[0])
                done.update(_slots_round(filled.grid, slot, _PATCH_REACHES[0]))
                outcome = self.probe(patch, self._options.seed, _PATCH_STEPS)
                if isinstance(outcome, Filled):
                    filled = self._refilled(filled, patch, self._options)
        return filled

    def polish_briefly(self, filled: Filled) -> Filled:
        """Fill anew without the worse half of the words, or nearly, and then polish only a little.

        Where a grid is loose enough for that, it is several times as quick as lifting each word.
        """
        grid, slots = filled.grid, len(filled.grid.slots)
        median = median_low(self._score(filled.fill, slot) for slot in grid.slots)
        for seed, (drop, polish) in enumerate(_FLOORS.items(), self._options.seed):
            floor, start = max(median - drop, self._options.min_score), self.steps
            outcome = self.probe(grid, seed, _FLOOR_STEPS_PER_SLOT * slots, floor)
            if isinstance(outcome, Filled):
                steps = self.steps - start + polish * slots
                options = replace(self._options, seed=seed, min_score=floor, max_steps=steps)
                return self._refilled(outcome, grid, options)
        return self.polish(filled)

    def _refilled(self, filled: Filled, grid: Grid, options: FillOptions) -> Filled:
        try:
            found = fill_grid(grid, self._index, options, self._watch)
        except GridwrightError as error:
            if error.code != "timeout":
                raise
            return filled
        self.steps += found.steps
        return filled._replace(fill=max(filled.fill, found.fills[0], key=self._merit))

    def total(self, fill: Grid) -> int:
        return self._merit(fill)[1]

    def _merit(self, fill: Grid) -> tuple[int, int]:
        scores = [self._score(fill, slot) for slot in fill.slots]
        return min(scores), sum(scores)

    def _score(self, fill: Grid, slot: Slot) -> int:
        word = self._find(fill.pattern(slot))
        return MAX_SCORE if word is None else word.score


def _slots_round(grid: Grid, centre: Slot, reach: int) -> list[Slot]:
    """The slots within so many crossings of this one."""
    slots = [centre]
    for _ in range(reach):
        cells = {cell for slot in slots for cell in slot.cells}
        slots = [slot for slot in grid.slots if not cells.isdisjoint(slot.cells)]
    return slots


def _cleared_round(filled: Filled, centre: Slot, reach: int) -> Grid:
    cells = (cell for slot in _slots_round(filled.grid, centre, reach) for cell in slot.cells)
    return filled.fill.cleared(cell for cell in cells if not filled.grid[cell].letters)


def _with_answer(grid: Grid, slot: Slot, answer: str) -> Grid:
    letters = zip(slot.cells, answer, strict=True)
    return grid.with_cells({cell: Cell("given", letter) for cell, letter in letters})


def _slots_named(grid: Grid, details: dict[str, Any]) -> list[Slot]:
    slots = {(slot.number, slot.direction): slot for slot in grid.slots}
    return [slots[each["number"], each["direction"]] for each in details.get("slots", ())]
