"""Finds a fill with several searches, of which the one that takes the fewest steps wins.

The first round is a plain race of seeds (Gomes and Selman, 2001), in which the first search is the
one that would run alone. Each later round is twice as long, starts from the failures of all, and
deals out the letters of the most troubled cell, so that the searches also share a proof.
"""

import math
import random
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial

import numpy as np

from gridwright.engine.crew import Report
from gridwright.engine.crossword.fill.budget import Budget
from gridwright.engine.crossword.fill.network import Network
from gridwright.engine.crossword.fill.options import Rules
from gridwright.engine.crossword.fill.placement import find_fill
from gridwright.engine.crossword.fill.solver import Outcome, Solver
from gridwright.engine.crossword.fill.state import NONE
from gridwright.engine.crossword.fill.team import Team

_STEPS_ALONE = 300
"""Most grids fill in these, sooner than a thread would start."""
_FIRST_ROUND = 200_000
"""Long, since a search that starts afresh loses more than it gains from the others."""
_EARLY = 0.25
"""A search that refutes its letters within this share of a round ends it, so as not to sit idle."""
_SLOT_FIELDS = ("word", "furthest_word", "dead_ends")


def race_for_fill(
    team: Team,
    network: Network,
    rules: Rules,
    budget: Budget,
    include: Sequence[str],
    seed: int,
    steps: float = math.inf,
    on_pause: Callable[[Solver], None] = lambda _: None,
) -> tuple[Outcome, Solver]:
    """As `find_fill`, with `steps` for each search."""
    stop = budget.steps + steps
    if team.size == 1:
        return find_fill(network, rules, budget, include, seed, steps, on_pause)
    alone = min(steps, _STEPS_ALONE)
    outcome, solver = find_fill(network, rules, budget, include, seed, alone, on_pause)
    if outcome is not Outcome.UNDECIDED or budget.ran_out or budget.steps >= stop:
        return outcome, solver
    outcome, report = _Race(team, network, include, seed, on_pause).run(rules, budget, stop)
    return outcome, _solver_of(report, network, rules, budget)


class _Race:
    def __init__(
        self,
        team: Team,
        network: Network,
        include: Sequence[str],
        seed: int,
        on_pause: Callable[[Solver], None],
    ) -> None:
        self._team, self._include, self._on_pause = team, include, on_pause
        self._network = _with_own_cells(network)
        """Its cells gather the weights of failures, and lose the letters that are refuted."""
        self._seed = seed
        self._cell, self._hands = NONE, list[int]()
        """The cell whose letters are dealt out, and a mask of them for each search."""

    def run(self, rules: Rules, budget: Budget, stop: float) -> tuple[Outcome, Report]:
        cells, length, furthest = self._network.cells, _FIRST_ROUND, None
        while True:
            steps = min(length, stop - budget.steps)
            search = partial(self._search, steps, length * _EARLY)
            reports = self._team.run(self._network, rules, budget, self._seed, steps, search)
            for report in reports:
                if report["outcome"] == Outcome.FILLED.name:
                    return Outcome.FILLED, report
            for report in reports:
                if report["outcome"] == Outcome.UNFILLABLE.name and self._refute(report["number"]):
                    return Outcome.UNFILLABLE, report
            furthest = max(filter(None, [*reports, furthest]), key=lambda each: each["furthest"])
            if budget.is_spent() or budget.steps >= stop:
                return Outcome.UNDECIDED, furthest
            if not any(report["ends_round"] for report in reports):
                cells["weight"] = np.mean([report["weights"] for report in reports], axis=0)
                length *= 2
            self._seed = random.Random(self._seed).getrandbits(53)
            self._deal()

    def _search(
        self, steps: float, early: float, number: int, rules: Rules, budget: Budget
    ) -> Report:
        network = _with_own_cells(self._network)
        if self._hands:
            network.cells["allowed"][self._cell] = self._hands[number]
        seed = self._seed + (number << 53)
        on_pause = self._on_pause if number == 0 else lambda _: None
        outcome, solver = find_fill(network, rules, budget, self._include, seed, steps, on_pause)
        is_conclusive = not self._hands or budget.steps < early
        return {
            "number": number,
            "outcome": outcome.name,
            "ends_round": outcome is Outcome.FILLED
            or (outcome is Outcome.UNFILLABLE and is_conclusive),
            "placed": [
                item for item in solver.network.given.items() if item[0] not in network.given
            ],
            "furthest": int(solver.status["furthest"]),
            "letters": solver.codes().tolist(),
            "weights": solver.cells["weight"].round(2).tolist(),
        } | {field: solver.slots[field].tolist() for field in _SLOT_FIELDS}

    def _refute(self, number: int) -> bool:
        """Take a search's letters from the cell. True if that leaves the grid no fill."""
        allowed = self._network.cells["allowed"]
        if self._hands:
            allowed[self._cell] &= ~np.uint64(self._hands[number])
        return not (self._hands and allowed[self._cell])

    def _deal(self) -> None:
        """To and fro, the commonest letter first, so that the hands are about equal."""
        network, size = self._network, self._team.size
        trouble = network.cells["weight"] * (np.bitwise_count(network.cells["allowed"]) > 1)
        place = network.places[trouble[network.places["cell"]].argmax()]
        self._cell = int(place["cell"])
        words = network.lexicon.group(int(network.slots["length"][place["slot"]])).letters
        counts = np.bincount(words[:, place["position"]], minlength=len(network.alphabet))
        allowed = int(network.cells["allowed"][self._cell])
        codes = [code for code in np.argsort(-counts, stable=True).tolist() if allowed >> code & 1]
        hands = [0] * min(size, len(codes))
        for turn, code in enumerate(codes):
            seat = turn % (2 * size)
            hands[min(seat, 2 * size - 1 - seat)] |= 1 << code
        self._hands = [hands[number % len(hands)] for number in range(size)]


def _with_own_cells(network: Network) -> Network:
    network = copy(network)
    network.cells = network.cells.copy()
    return network


def _solver_of(report: Report, network: Network, rules: Rules, budget: Budget) -> Solver:
    """A solver that holds the fill, or tells how the search went, as the search's own did."""
    for slot, word in report["placed"]:
        network = network.with_word(slot, word)
    solver = Solver(network, rules, budget)
    codes = np.array(report["letters"])
    masks = np.uint64(1) << codes.clip(0).astype(np.uint64)
    solver.cells["letters"] = np.where(codes == NONE, network.cells["allowed"], masks)
    solver.cells["weight"] = report["weights"]
    for field in _SLOT_FIELDS:
        solver.slots[field] = report[field]
    return solver
