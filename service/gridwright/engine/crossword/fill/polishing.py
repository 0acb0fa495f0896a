"""Gives a fair fill in milliseconds, by searching one patch of it again while the rest is held."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.engine.crossword.fill.network import Numbers
from gridwright.engine.crossword.fill.solver import Outcome, Solver
from gridwright.engine.crossword.fill.state import HELD, NONE, OPEN

Masks = NDArray[np.uint64]

_SET_UP_STEPS = 10
"""Setting up a search takes about as long as this many steps."""
_STEPS_PER_POLISH = 50
_APPEAL_PER_POINT = 1.15
"""When letters are chosen, a word that scores five points more counts about double."""
_HOPE_OVER_MEAN = 5
"""A polish counts on no more than this from a slot that still has a choice."""


class Snapshot(NamedTuple):
    letters: Masks
    words: Numbers
    """A row for each slot."""
    scores: Numbers
    """For each slot, and 0 for a given one."""


class Polisher:
    """Takes the solver over, and makes it prefer words that score well."""

    def __init__(self, solver: Solver) -> None:
        self.solver, self._network = solver, solver.network
        self._rings: dict[int, list[list[int]]] = {}
        self._is_open = solver.slots["role"] == OPEN
        np.cumprod(np.full_like(solver.search.appeal, _APPEAL_PER_POINT), out=solver.search.appeal)

    def rings(self, slot: int) -> list[list[int]]:
        """Ever larger patches: the slot, then those that cross it in open cells, and so on."""
        if slot not in self._rings:
            rings, seen, edge = [[slot]], {slot}, {slot}
            while edge := {other for each in edge for other in self._neighbours(each)} - seen:
                seen |= edge
                rings.append(rings[-1] + sorted(edge))
            self._rings[slot] = rings
        return self._rings[slot]

    def search(
        self,
        allowed: Masks,
        steps: float,
        held: Snapshot | None = None,
        patch: Collection[int] = (),
        goal: int = 0,
    ) -> tuple[Outcome, Snapshot | None]:
        """All slots are searched, or with a `held` fill, only those of the patch."""
        solver, places = self.solver, self._network.places
        is_cleared = self._is_open
        if held is not None:
            is_cleared = np.zeros_like(self._is_open)
            is_cleared[list(patch)] = True
            fixed = places["cell"][~is_cleared[places["slot"]]]
            allowed = allowed.copy()
            allowed[fixed], solver.slots["word"] = held.letters[fixed], held.words
        solver.cells["allowed"], solver.status["goal"] = allowed, goal
        solver.status["hope"] = goal and goal // len(patch) + _HOPE_OVER_MEAN
        solver.slots["role"] = np.where(is_cleared, OPEN, HELD)
        solver.budget.steps += _SET_UP_STEPS
        if (outcome := solver.solve(steps)) is not Outcome.FILLED:
            return outcome, None
        words = solver.slots["word"].copy()
        scores = solver.search.scores[solver.slots["first_word"] + words] * self._is_open
        return outcome, Snapshot(solver.cells["letters"].copy(), words, scores.astype(np.int64))

    def polished(
        self, fill: Snapshot, allowed: Masks, slots: Iterable[int], steps: float
    ) -> Snapshot:
        """Raise the total round the weakest of these slots, and then round the next."""
        budget, untried = self.solver.budget, set(slots)
        slots, stop = untried.copy(), budget.steps + steps
        while untried and budget.steps < stop and not budget.is_spent():
            weakest = min(sorted(untried), key=fill.scores.tolist().__getitem__)
            untried.remove(weakest)
            patch = self._near(weakest)
            goal = int(fill.scores[patch].sum()) + 1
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
