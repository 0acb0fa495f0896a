"""The searches of one fill that run side by side, each with a budget of its own."""

import hashlib
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from gridwright.engine.crew import Crew, Report, Round, finish_line
from gridwright.engine.crossword.fill.budget import Budget
from gridwright.engine.crossword.fill.network import Network
from gridwright.engine.crossword.fill.options import Rules

Search = Callable[[int, Rules, Budget], Report]


class _Share(Budget):
    """One search's budget in one round. Only the first search reports progress."""

    def __init__(self, whole: Budget, number: int, last_step: Callable[[], float]) -> None:
        super().__init__(whole.watch)
        self.max_steps = whole.max_steps - whole.steps
        self._whole, self._number, self._last_step = whole, number, last_step

    def is_spent(self) -> bool:
        return super().is_spent() or self.steps > self._last_step()

    def report(self, progress: Callable[[], dict[str, Any]]) -> None:
        if self._number == 0:
            self._whole.report(progress)


@dataclass(frozen=True)
class Team:
    size: int
    crew: Crew

    def run(
        self,
        network: Network,
        rules: Rules,
        budget: Budget,
        seed: int,
        steps: float,
        search: Search,
    ) -> list[Report]:
        """The reports of the searches that did not outlast the round, the quickest first.

        The round costs `budget` the steps of the slowest of those.
        """

        def run_one(number: int, last_step: Callable[[], float]) -> Report:
            share, clashes = _Share(budget, number, last_step), copy(rules.clashes)
            if clashes:
                clashes.found = 0
            report = search(number, replace(rules, clashes=clashes), share)
            found = clashes.found if clashes else 0
            return report | {"steps": share.steps, "ran_out": share.ran_out, "clashes": found}

        steps = min(steps, budget.max_steps - budget.steps)
        inputs = repr((network.grid.lines(), network.given, seed, budget.steps))
        name = hashlib.sha256(inputs.encode()).hexdigest()[:16]
        reports = self.crew.run(Round(name, self.size, steps, run_one))
        # How far a search got beyond the finish line is a matter of chance, so it must not count.
        line = finish_line(reports)
        reports = [report for report in reports if report["steps"] <= line]
        budget.ran_out |= any(report["ran_out"] for report in reports)
        reports.sort(key=lambda report: report["steps"])
        budget.steps += reports[-1]["steps"]
        if rules.clashes:
            rules.clashes.found += sum(report["clashes"] for report in reports)
        return reports
