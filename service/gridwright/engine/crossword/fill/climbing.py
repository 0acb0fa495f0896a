"""Raises a fill's worst word, and then its mean, by large neighbourhood search (Shaw, 1998).

A round clears the slots around a weak word, holds the rest, and looks briefly for better words.
A *lift* must get rid of one of the worst words, whatever that costs the total. A *polish* must
raise the total, by branch and bound, and may add no new worst word.
"""

from collections.abc import Callable

import numpy as np

from gridwright.engine.crossword.fill.patches import Fill, Patcher, best_of
from gridwright.engine.crossword.fill.solver import Outcome

_STEPS_PER_ROUND = 200
_LIFT_SHARE = 0.3
"""The share of rounds that lift, while lifting lasts."""
_LIFT_UNTIL = 0.6
"""The share of the effort after which only the mean is raised."""
_FIRST_PATCH, _LEAST_PATCH = 12.0, 3
"""In slots."""
_PATCH_GROWTH = 1.1
"""A patch grows by this when it held nothing better, and shrinks when a round ran out of steps."""

_LIFT, _POLISH = "lift", "polish"


class Climber:
    def __init__(self, patcher: Patcher, fill: Fill) -> None:
        self._patcher, self._ceilings = patcher, patcher.ceilings
        self._current = self._best = fill
        self._size = dict.fromkeys((_LIFT, _POLISH), _FIRST_PATCH)
        self._is_proved = dict.fromkeys((_LIFT, _POLISH), False)
        """For lifts and for polishes: whether one failed with every slot cleared."""
        self._is_lifting = True

    def run(self, steps: int, report: Callable[[int, Fill], None]) -> Fill:
        budget = self._patcher.budget
        start = budget.steps
        while (share := (budget.steps - start) / steps) < 1:
            if self._is_lifting and (share > _LIFT_UNTIL or not self._may_lift()):
                self._is_lifting, self._current = False, self._best
                self._is_proved[_POLISH] = False
            if not (self._is_lifting or self._may_polish()) or budget.is_spent():
                break
            lifts = not self._may_polish() or self._patcher.random.random() < _LIFT_SHARE
            self._round(_LIFT if self._is_lifting and lifts else _POLISH)
            report(budget.steps - start, self._best)
        return self._best

    def _may_lift(self) -> bool:
        return not self._is_proved[_LIFT] and self._current.scores.min() < self._ceilings.min()

    def _may_polish(self) -> bool:
        return not self._is_proved[_POLISH] and bool((self._current.scores < self._ceilings).any())

    def _round(self, kind: str) -> None:
        patcher, scores = self._patcher, self._current.scores
        worst = scores.min()
        target = patcher.pick(scores == worst if kind == _LIFT else (self._ceilings - scores) ** 2)
        cleared = patcher.patch(target, round(self._size[kind]))
        floors = np.minimum(scores, worst + self._is_lifting)
        floors[target] += kind == _LIFT
        goal = 0 if kind == _LIFT else scores[cleared].sum() + 1
        outcome, found = patcher.refill(self._current, cleared, floors, _STEPS_PER_ROUND, goal)
        if found:
            self._current, self._best = found, best_of(self._best, found)
            self._is_proved[_POLISH] = False
        elif outcome is Outcome.UNFILLABLE:
            self._is_proved[kind] = bool(cleared.all())
            self._size[kind] = min(self._size[kind] * _PATCH_GROWTH, len(scores))
        elif outcome is Outcome.UNDECIDED:
            self._size[kind] = max(self._size[kind] / _PATCH_GROWTH, _LEAST_PATCH)
