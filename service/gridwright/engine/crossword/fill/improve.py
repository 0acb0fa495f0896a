"""Spends the effort that was asked for on a fill.

`good` polishes it. `best` does the same, explores further in a few rounds, and tries to prove the
result best. Searches that run side by side start each round from one fill, and their gains are
joined.
"""

import functools
from collections.abc import Callable
from typing import Any

from gridwright.engine.crew import Report
from gridwright.engine.crossword.fill.budget import Budget
from gridwright.engine.crossword.fill.climbing import Climber
from gridwright.engine.crossword.fill.exploring import Explorer
from gridwright.engine.crossword.fill.network import Numbers
from gridwright.engine.crossword.fill.options import Rules
from gridwright.engine.crossword.fill.patches import Fill, Patcher, best_of
from gridwright.engine.crossword.fill.proof import prove_best, separate_regions
from gridwright.engine.crossword.fill.solver import Solver
from gridwright.engine.crossword.fill.team import Team

_GOOD_STEPS_PER_SLOT = 400
_BEST_STEPS_PER_SLOT, _MOST_BEST_STEPS = 10_000, 600_000
"""Beyond those of `good`. A large grid still gets as many again as those."""
_ROUNDS = 3
_QUICK_PROOF = 0.02
"""The share of the steps for a proof before the exploring, and again after it."""
_SMALL_REGION, _LONG_PROOF = 16, 0.6
"""Where no region has more slots than this, a proof is likely enough to get that share instead."""
_LEAST_SHARED_STEPS = 5000
"""A shorter round is not worth more than one search."""


def improve(
    solver: Solver,
    effort: str,
    seed: int,
    team: Team,
    is_acceptable: Callable[[Solver], bool],
    report: Callable[[float, Numbers], dict[str, Any]],
) -> bool:
    """Replace the solver's fill with the best that the effort and the budget allow.

    `is_acceptable` judges the fill that a solver holds. `report` turns the share of the effort
    that is spent, and the best fill's words, into a report of progress. Returns whether `best`
    has proved that no fill has a better worst word, or as good a one and a better total.
    """
    if effort == "first" or not solver.network.open_slots:
        return False
    return _Improver(solver, seed, team, is_acceptable, report).run(effort)


class _Improver:
    def __init__(
        self,
        solver: Solver,
        seed: int,
        team: Team,
        is_acceptable: Callable[[Solver], bool],
        report: Callable[[float, Numbers], dict[str, Any]],
    ) -> None:
        self._patcher = Patcher(solver, seed, is_acceptable)
        self._team, self._is_acceptable, self._report = team, is_acceptable, report
        self._fill = self._patcher.read()
        self._first_step = solver.budget.steps
        self._steps = _GOOD_STEPS_PER_SLOT * len(self._fill.scores)

    def run(self, effort: str) -> bool:
        polish, further = self._steps, 0
        if effort == "best":
            further = min(_BEST_STEPS_PER_SLOT * len(self._fill.scores), _MOST_BEST_STEPS)
            further = max(further, polish)
        self._steps += further
        self._round(Climber, polish)
        is_proved = bool(further) and self._explore(further)
        self._patcher.write(self._fill)
        return is_proved

    def _explore(self, steps: int) -> bool:
        is_small = max(map(sum, separate_regions(self._patcher))) <= _SMALL_REGION
        last_proof = _LONG_PROOF if is_small else _QUICK_PROOF
        if self._prove(round(steps * _QUICK_PROOF)):
            return True
        for _ in range(_ROUNDS):
            self._round(Explorer, round(steps * (1 - _QUICK_PROOF - last_proof) / _ROUNDS))
        return self._prove(round(steps * last_proof))

    def _prove(self, steps: int) -> bool:
        fill, is_proved = prove_best(self._patcher, self._fill, steps)
        # Cut short, it may have paid dearly for a better worst word and not yet won that back.
        if is_proved or fill.scores.sum() >= self._fill.scores.sum():
            self._fill = fill
        return is_proved

    def _round(self, method: type[Climber | Explorer], steps: int) -> None:
        patcher, budget, fill = self._patcher, self._patcher.budget, self._fill
        spent = budget.steps - self._first_step

        def run(patcher: Patcher) -> Fill:
            def report(steps: int, best: Fill) -> None:
                share = min((spent + steps) / self._steps, 1)
                patcher.budget.report(lambda: self._report(share, best.words))

            return method(patcher, fill).run(steps, report)

        is_short = min(steps, budget.max_steps - budget.steps) < _LEAST_SHARED_STEPS
        if self._team.size == 1 or is_short:
            self._fill = run(patcher)
            return
        seed, solver = patcher.random.getrandbits(53), patcher.solver

        def search(number: int, rules: Rules, budget: Budget) -> Report:
            own_seed = seed + (number << 53)
            own = Solver(solver.network, rules, budget, own_seed)
            own.cells["weight"] = solver.cells["weight"]
            return {"words": run(Patcher(own, own_seed, self._is_acceptable)).words.tolist()}

        reports = self._team.run(solver.network, solver.rules, budget, seed, steps, search)
        fills = [patcher.fill_of(report["words"]) for report in reports]
        self._fill = functools.reduce(patcher.joined, fills, best_of(*fills))
