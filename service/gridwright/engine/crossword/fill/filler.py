"""Fills a grid: finds a fill, improves it, and goes on to different ones."""

import random
from dataclasses import dataclass, replace
from typing import Any

from gridwright.engine.crossword.fill.budget import Budget
from gridwright.engine.crossword.fill.explain import timeout_error, unfillable_error
from gridwright.engine.crossword.fill.improve import improve
from gridwright.engine.crossword.fill.network import Network, Numbers
from gridwright.engine.crossword.fill.options import FillOptions, Rules
from gridwright.engine.crossword.fill.racing import race_for_fill
from gridwright.engine.crossword.fill.solver import Outcome, Solver
from gridwright.engine.crossword.fill.team import Team
from gridwright.engine.crossword.grid import Grid, parse_grid
from gridwright.engine.errors import InvalidInput
from gridwright.engine.watch import Watch
from gridwright.engine.words.alphabet import alphabet_for
from gridwright.engine.words.entry import Entry
from gridwright.engine.words.index import WordIndex
from gridwright.engine.words.lexicon import Lexicon

_TRIES_FOR_ANOTHER_FILL = 20
_STEPS_PER_TRY = 20_000
"""What a search for another fill may take, beyond thrice the steps that the first took."""


@dataclass(frozen=True)
class FillResult:
    fills: list[Grid]
    """At least one, and fewer than `count` if no more were found. Every cell is given."""
    steps: int
    """Searches that run side by side count as the longest of them."""
    time_limit_reached: bool
    """Whether the clock cut the work short, so that another run might give another result."""
    proved_best: bool = False
    """Whether `best` proved that no fill beats the first, by its worst word and then its mean."""


def fill_grid(
    grid: Grid, index: WordIndex, options: FillOptions, watch: Watch | None = None
) -> FillResult:
    """Raises `unfillable` when it has proved that there is no fill, and else `timeout`."""
    network = Network(grid, index)
    network.check()
    if network.cells["left_open"].any():
        square = network.square_of_cell[network.cells["left_open"].argmax()]
        row, col = divmod(int(square), grid.width)
        message = f"Row {row + 1}, column {col + 1} is '*', which only a count takes. Use '.'."
        raise InvalidInput("open_cell", message, row=row, col=col)
    return _Filler(network, options, Budget(watch, options.max_steps)).run()


def warm_up() -> None:
    """Compile every kernel, or load it from the cache."""
    alphabet = alphabet_for()
    index = WordIndex(Lexicon.from_entries(alphabet, [Entry("AB", "ab")]))
    fill_grid(parse_grid([".."], alphabet), index, FillOptions())


class _Filler:
    def __init__(self, network: Network, options: FillOptions, budget: Budget) -> None:
        self._network, self._options, self._budget = network, options, budget
        self._rules = Rules.of(options, network.index)
        self._random = random.Random(options.seed)
        self._team = Team(options.parallel, options.crew)
        self._fills: list[Grid] = []
        self._is_proved_best = False
        self._earlier_answers: list[set[str]] = []

    def run(self) -> FillResult:
        network, options, budget = self._network, self._options, self._budget
        outcome, first = race_for_fill(
            self._team,
            network,
            self._rules,
            budget,
            options.include,
            options.seed,
            on_pause=self._report_partial,
        )
        if outcome is Outcome.UNFILLABLE:
            if options.clashes and options.clashes.found and options.clashes.may_yield:
                return _Filler(network, replace(options, clashes=None), budget).run()
            raise unfillable_error(network, first, options)
        if outcome is Outcome.UNDECIDED:
            raise timeout_error(first)
        steps_per_try = 3 * budget.steps + _STEPS_PER_TRY
        solver: Solver | None = first
        while solver is not None:
            self._finish(solver)
            if len(self._fills) == options.count or not solver.network.open_slots:
                break
            self._earlier_answers.append(solver.answers())
            solver = self._find_another(steps_per_try)
        out_of_time = budget.ran_out and budget.steps < budget.max_steps
        return FillResult(self._fills, budget.steps, out_of_time, self._is_proved_best)

    def _report_partial(self, solver: Solver) -> None:
        self._budget.report(solver.furthest)

    def _finish(self, solver: Solver) -> None:
        def progress(share: float, words: Numbers) -> dict[str, Any]:
            slots = len(solver.slots)
            return {
                "done": slots,
                "total": slots,
                "best": solver.network.grid_with_words(words).lines(),
                "fills": len(self._fills),
                "effort_spent": round(share, 2),
            }

        effort, seed = self._options.effort, self._random.getrandbits(53)
        is_proved = improve(solver, effort, seed, self._team, self._is_new, progress)
        # A proof leaves included words where they are, and other slots for them might do better.
        if not self._fills and solver.network.given == self._network.given:
            self._is_proved_best = is_proved
        self._fills.append(solver.grid())

    def _is_new(self, solver: Solver) -> bool:
        return not self._overused(solver)

    def _overused(self, solver: Solver) -> list[str]:
        """The words that the fill shares with an earlier one, if they are more than half."""
        answers = solver.answers() if self._earlier_answers else set()
        for earlier in self._earlier_answers:
            if 2 * len(answers & earlier) > len(answers):
                return sorted(answers & earlier)
        return []

    def _find_another(self, steps: int) -> Solver | None:
        """Search with a new seed. While the fill is too like an earlier one, ban a shared word."""
        for _ in range(_TRIES_FOR_ANOTHER_FILL):
            rules, solver = self._rules, self._search(self._rules, steps)
            while solver is not None and (shared := self._overused(solver)):
                self._random.shuffle(shared)
                solver = None
                while solver is None and shared and not self._budget.ran_out:
                    stricter = rules.without([shared.pop()])
                    solver = self._search(stricter, steps)
                rules = stricter
            if solver is not None or self._budget.ran_out:
                return solver
        return None

    def _search(self, rules: Rules, steps: int) -> Solver | None:
        if self._budget.is_spent():
            return None
        include, seed = self._options.include, self._random.getrandbits(53)
        outcome, solver = race_for_fill(
            self._team, self._network, rules, self._budget, include, seed, steps
        )
        return solver if outcome is Outcome.FILLED else None
