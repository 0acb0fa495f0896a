"""Gives a fair fill in milliseconds, by searching the slots near its weak words again."""

from collections.abc import Collection, Iterable

import numpy as np

from gridwright.engine.crossword.fill.patches import Fill, Masks, Patcher
from gridwright.engine.crossword.fill.solver import Outcome, Solver
from gridwright.engine.crossword.fill.state import NONE

_STEPS_PER_POLISH = 50
_APPEAL_PER_POINT = 1.15
"""When letters are chosen, a word that scores five points more counts about double."""
_HOPE_OVER_MEAN = 5
"""A polish counts on no more than this from a slot that still has a choice."""


class Polisher:
    """Takes the solver over."""

    def __init__(self, solver: Solver) -> None:
        self._patcher = Patcher(solver, 0, lambda _: True, _APPEAL_PER_POINT)
        self._network = network = solver.network
        self._floors = solver.slots["floor"][network.open_slots]
        self._blank = Fill(network.cells["allowed"], network.slots["word"], self._floors)

    def rings(self, slot: int) -> list[list[int]]:
        """Ever larger patches: the slot, then those that cross it in open cells, and so on."""
        rings, seen, edge = [[slot]], {slot}, {slot}
        while edge := {other for each in edge for other in self._neighbours(each)} - seen:
            seen |= edge
            rings.append(rings[-1] + sorted(edge))
        return rings

    def search(
        self,
        allowed: Masks,
        steps: float,
        held: Fill | None = None,
        patch: Collection[int] = (),
        goal: int = 0,
    ) -> tuple[Outcome, Fill | None]:
        """All slots are searched, or with a `held` fill, only those of the patch."""
        cleared = self._patcher.marks(patch if held else self._network.open_slots)
        hope = goal and goal // len(patch) + _HOPE_OVER_MEAN
        return self._patcher.refill(
            held or self._blank, cleared, self._floors, steps, goal, hope, allowed=allowed
        )

    def polished(self, fill: Fill, allowed: Masks, slots: Iterable[int], steps: float) -> Fill:
        """Raise the total round the weakest of these slots, and then round the next."""
        budget, untried = self._patcher.budget, set(slots)
        slots, stop = untried.copy(), budget.steps + steps
        while untried and budget.steps < stop and not budget.is_spent():
            scores = dict(zip(self._network.open_slots, fill.scores.tolist(), strict=True))
            weakest = min(sorted(untried), key=scores.__getitem__)
            untried.remove(weakest)
            patch = self._near(weakest)
            goal = sum(map(scores.__getitem__, patch)) + 1
            if better := self.search(allowed, _STEPS_PER_POLISH, fill, patch, goal)[1]:
                untried |= slots.intersection(np.flatnonzero(better.words != fill.words).tolist())
                fill = better
        return fill

    def _near(self, slot: int) -> list[int]:
        crossing = self._neighbours(slot)
        return sorted({slot}.union(crossing, *map(self._neighbours, crossing)))

    def _neighbours(self, slot: int) -> list[int]:
        network = self._network
        is_given = network.cells["given"][network.slot_cells[slot]].tolist()
        crossings = zip(network.crossings[slot], is_given, strict=True)
        return [other for other, given in crossings if other != NONE and not given]
