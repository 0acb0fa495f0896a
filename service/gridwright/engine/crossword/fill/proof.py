"""Finds the best fill of all, and proves it so, by branch and bound over whole regions.

Regions that share no undecided cell are searched apart. Leaving the others out only drops the rules
between their words, so what is refuted then is refuted for the whole grid.
"""

import numpy as np

from gridwright.engine.crossword.fill.patches import Fill, Marks, Patcher
from gridwright.engine.crossword.fill.solver import Outcome
from gridwright.engine.crossword.fill.state import IGNORED


def separate_regions(patcher: Patcher) -> list[Marks]:
    regions = list(patcher.regions(np.bitwise_count(patcher.network.cells["allowed"]) > 1))
    settled = ~np.any([np.zeros(len(patcher.open), np.bool_), *regions], axis=0)
    return [*regions, settled] if settled.any() else regions


def prove_best(patcher: Patcher, fill: Fill, steps: int) -> tuple[Fill, bool]:
    """The best fill that was found within the steps, and whether there is none better."""
    prover = _Prover(patcher, fill, steps)
    is_proved = prover.raise_worst() and prover.raise_total()
    return prover.fill, is_proved


class _Prover:
    """Each `raise_` method goes on for as long as it can, and says whether it reached the end."""

    def __init__(self, patcher: Patcher, fill: Fill, steps: int) -> None:
        self._patcher, self.fill = patcher, fill
        self._stop = patcher.budget.steps + steps
        self._regions = separate_regions(patcher)
        self._whole = np.ones(len(fill.scores), np.bool_)

    def raise_worst(self) -> bool:
        while (worst := self.fill.merit[0]) < self._patcher.ceilings.min():
            region = next(each for each in self._regions if self.fill.scores[each].min() == worst)
            if (outcome := self._better(region, worst + 1, lifts=True)) is not Outcome.FILLED:
                return outcome is Outcome.UNFILLABLE
        return True

    def raise_total(self) -> bool:
        while self._regions:
            outcome = self._better(self._regions[-1], self.fill.merit[0], lifts=False)
            if outcome is Outcome.UNDECIDED:
                return False
            if outcome is Outcome.UNFILLABLE:
                self._regions.pop()
        return True

    def _better(self, region: Marks, floor: int, *, lifts: bool) -> Outcome:
        """Take better words for the region. If others are in their way, the regions become one."""
        patcher, fill, budget = self._patcher, self.fill, self._patcher.budget
        goal = 0 if lifts else int(fill.scores[region].sum()) + 1
        if goal > patcher.ceilings[region].sum():
            return Outcome.UNFILLABLE
        if budget.steps >= self._stop or budget.is_spent():
            return Outcome.UNDECIDED
        steps = self._stop - budget.steps
        outcome, found = patcher.refill(fill, region, floor, steps, goal, rest=IGNORED)
        if outcome is not Outcome.FILLED:
            return outcome
        if region.all():
            self.fill = found or fill
            return outcome if found else Outcome.UNDECIDED
        if found := found and patcher.grafted(fill, found, region):
            self.fill = found
        else:
            self._regions = [self._whole]
        return outcome
