"""Looks for better fills than any that small changes reach, by annealing over large patches.

A move forces a weak word up, and refills the patch round it to a total that may be a little lower
(threshold accepting; Dueck and Scheuer, 1990). A *leap* settles for much less, and polishes the
new words before they are judged. Whatever region comes out better is joined to the best fill.

Each search is pruned as if unsettled slots could do little better than the mean that is sought.
That loses some fills, and finds the others far sooner.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gridwright.engine.crossword.fill.patches import Fill, Marks, Patcher
from gridwright.engine.crossword.fill.solver import Outcome


class _Move(NamedTuple):
    """Scores are in *spans*: the distance from the fill's worst word to a very good one."""

    steps: int
    heat: float = 0
    """What the patch's total may lose, on average, at the start."""
    handicap: float = 0
    """For a leap: what each of its slots may lose."""


_MOVES = (_Move(400, heat=1), _Move(3000, heat=0.5), _Move(3000, 0, 0.08), _Move(15_000, 0, 0.18))
"""They take equal shares of the steps. The patient ones are for wide-open regions."""
_POLISH = _Move(200)
_POLISH_STEPS_PER_SLOT = 60
"""Polishing a leap ends after so many without a gain."""
_SLACK = (0.3, 2)
"""How far the hopes for a patch lie above its goal."""
_APPEAL_PER_SPAN = 40.0
_VERY_GOOD = 0.02
"""The share of a length's words that may score more than a very good one."""
_LEAST_SPAN = 5
_FEW_WORST = 0.05
"""While no larger a share of the words has the worst score, no move may add another."""
_FIRST_PATCH, _LEAST_PATCH, _PATCH_GROWTH = 20.0, 4, 1.12


class Explorer:
    def __init__(self, patcher: Patcher, fill: Fill) -> None:
        self._patcher, self._current, self._best = patcher, fill, fill
        self._least_total = fill.scores.sum()
        solver = patcher.solver
        slots, group = solver.slots[patcher.open], patcher.network.lexicon.group
        offered = np.array([group(n).count_from(fill.merit[0]) for n in slots["length"].tolist()])
        very_good = slots["first_word"] + (offered * _VERY_GOOD).astype(np.int64)
        self._tops = solver.search.scores[very_good].astype(np.int64)
        self._top = int(self._tops.max())
        self._span = max(self._top - fill.merit[0], _LEAST_SPAN)
        self._sizes = {move: np.full(len(slots), _FIRST_PATCH) for move in (*_MOVES, _POLISH)}
        """Of the patch round each slot. It grows where searches end early, or else shrinks."""
        # Not a power function, whose last digit may differ between machines.
        rates = np.full(self._top, round(_APPEAL_PER_SPAN ** (-1 / self._span), 4))
        solver.search.appeal[:] = 1
        solver.search.appeal[: self._top] = np.cumprod(rates)[::-1].clip(1e-4)

    def run(self, steps: int, report: Callable[[int, Fill], None]) -> Fill:
        """The best fill, which is no worse than the first in its worst word or its total."""
        patcher, budget = self._patcher, self._patcher.budget
        start, spent = budget.steps, dict.fromkeys(_MOVES, 0)
        while (left := start + steps - budget.steps) > 0 and not budget.is_spent():
            move, before = min(_MOVES, key=spent.__getitem__), budget.steps
            loss = move.heat * left / steps * patcher.random.expovariate(1)
            if found := self._refill(self._current, move, loss, steps=left):
                if move.handicap:
                    found = patcher.joined(self._polished(found), self._current)
                self._current = found
                if (best := patcher.joined(self._best, found)).scores.sum() >= self._least_total:
                    self._best = best
            spent[move] += budget.steps - before
            report(budget.steps - start, self._best)
        return self._best

    def _polished(self, fill: Fill) -> Fill:
        patcher, budget = self._patcher, self._patcher.budget
        changed = (fill.words != self._current.words)[patcher.open]
        patience, last_gain = _POLISH_STEPS_PER_SLOT * changed.sum(), budget.steps
        while budget.steps < last_gain + patience and not budget.is_spent():
            if better := self._refill(fill, _POLISH, among=changed):
                fill, last_gain = better, budget.steps
        return fill

    def _refill(
        self,
        fill: Fill,
        move: _Move,
        loss: float = 0,
        steps: float = math.inf,
        among: Marks | bool = True,
    ) -> Fill | None:
        patcher, scores, sizes = self._patcher, fill.scores, self._sizes[move]
        target = patcher.pick(((self._tops - scores).clip(0) ** 2 + 0.01) * among)
        cleared = patcher.patch(target, round(sizes[target]))
        size, worst = int(cleared.sum()), scores.min()
        floors = np.minimum(scores, worst + (np.mean(scores == worst) <= _FEW_WORST))
        if move is not _POLISH:
            floors[target] = scores[target] + 1
        goal = max(int(scores[cleared].sum() + 1 - self._span * (loss + move.handicap * size)), 1)
        hoped = goal + self._span * patcher.random.uniform(*_SLACK)
        hope = max(min(math.ceil(hoped / size), self._top), math.ceil(goal / size))
        steps = min(move.steps, steps)
        outcome, found = patcher.refill(fill, cleared, floors, steps, goal, hope)
        if outcome is Outcome.UNDECIDED:
            sizes[cleared] /= _PATCH_GROWTH
        elif outcome is Outcome.UNFILLABLE or move is not _POLISH:
            sizes[cleared] *= _PATCH_GROWTH if found is None else math.sqrt(_PATCH_GROWTH)
        sizes.clip(_LEAST_PATCH, max(len(scores), _LEAST_PATCH), out=sizes)
        return found
