"""Changes part of a fill: clears a patch of slots, holds the rest, and searches the patch."""

import random
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.engine.crossword.fill.network import Numbers
from gridwright.engine.crossword.fill.solver import Outcome, Solver
from gridwright.engine.crossword.fill.state import HELD, NONE, OPEN

Masks = NDArray[np.uint64]
"""The letters of each cell."""
Marks = NDArray[np.bool_]
"""One for each open slot."""

_SET_UP_STEPS = 20
"""Setting up the search of a patch takes about as long as this many steps."""
_APPEAL_PER_POINT = 1.07
"""When letters are chosen, a word that scores ten points more counts about double."""


class Fill(NamedTuple):
    letters: Masks
    words: Numbers
    """A row for each slot."""
    scores: Numbers
    """A score for each open slot."""

    @property
    def merit(self) -> tuple[int, int]:
        return int(self.scores.min()), int(self.scores.sum())


def best_of(*fills: Fill) -> Fill:
    """The first of those with the best worst word, and then the best total."""
    return max(fills, key=lambda fill: fill.merit)


class Patcher:
    """Takes over a solver. `is_acceptable` judges each fill that the solver comes to hold."""

    def __init__(
        self,
        solver: Solver,
        seed: int,
        is_acceptable: Callable[[Solver], bool],
        appeal: float = _APPEAL_PER_POINT,
    ) -> None:
        self.solver, self.network, self.budget = solver, solver.network, solver.budget
        self.random = random.Random(seed)
        self.open = np.array(self.network.open_slots, np.int64)
        self.ceilings = solver.search.scores[solver.slots["first_word"][self.open]]
        """For each open slot, the best score among the words of its length."""
        self._is_acceptable = is_acceptable
        np.cumprod(np.full_like(solver.search.appeal, appeal), out=solver.search.appeal)

    def read(self) -> Fill:
        solver = self.solver
        return Fill(solver.cells["letters"].copy(), solver.slots["word"].copy(), solver.scores())

    def fill_of(self, words: list[int]) -> Fill:
        """The fill with these rows in the slots."""
        network, rows = self.network, np.array(words, np.int32)
        letters = network.cells["allowed"].copy()
        for slot in network.open_slots:
            cells = network.slot_cells[slot]
            letters[cells] = np.uint64(1) << network.lexicon.group(len(cells)).letters[rows[slot]]
        scores = network.index.scores[(network.slots["first_word"] + rows)[self.open]]
        return Fill(letters, rows, scores.astype(np.int64))

    def write(self, fill: Fill) -> None:
        self.solver.cells["letters"], self.solver.slots["word"] = fill.letters, fill.words

    def pick(self, odds: NDArray[np.generic]) -> int:
        """The place of one of the open slots."""
        return self.random.choices(range(len(odds)), odds.tolist())[0]

    def patch(self, centre: int, size: int) -> Marks:
        """Grow from a slot through its crossings, first to the slots that cross the patch most."""
        network = self.network
        if size >= len(self.open):
            return np.ones(len(self.open), np.bool_)
        last, pull = int(self.open[centre]), dict[int, float]()
        patch = {last}
        while len(patch) < size:
            for slot in network.crossings[last]:
                if slot != NONE and slot not in network.given and slot not in patch:
                    pull[slot] = pull.get(slot, 0) + 0.5 + self.random.random()
            if not pull:
                break
            last = max(pull, key=pull.__getitem__)
            patch.add(last)
            del pull[last]
        return self.marks(patch)

    def refill(
        self,
        fill: Fill,
        cleared: Marks,
        floors: Numbers | int,
        steps: float,
        goal: int = 0,
        hope: int = 0,
        rest: int = HELD,
        allowed: Masks | None = None,
    ) -> tuple[Outcome, Fill | None]:
        """Look for an acceptable fill whose `cleared` slots score `goal` in all.

        With a `hope`, UNFILLABLE proves nothing. `rest` is the role of the other open slots.
        """
        network, solver = self.network, self.solver
        roles = np.full(len(solver.slots), HELD)
        roles[self.open] = np.where(cleared, OPEN, rest)
        is_fixed = np.zeros(len(solver.cells), np.bool_)
        is_fixed[network.places["cell"][roles[network.places["slot"]] != OPEN]] = True
        allowed = network.cells["allowed"] if allowed is None else allowed
        solver.cells["allowed"] = np.where(is_fixed, fill.letters, allowed)
        solver.slots["role"], solver.slots["word"] = roles, fill.words
        solver.slots["floor"][self.open] = floors
        solver.status["goal"], solver.status["hope"] = goal, hope
        outcome = solver.solve(steps)
        self.budget.steps += _SET_UP_STEPS
        is_found = outcome is Outcome.FILLED and self._is_acceptable(solver)
        return outcome, self.read() if is_found else None

    def joined(self, fill: Fill, rival: Fill) -> Fill:
        """Where two fills differ in separate places, the better of each; or else the better fill.

        This is partition crossover (Whitley, Hains and Howe, 2009).
        """
        fill, rival = (rival, fill) if rival.merit > fill.merit else (fill, rival)
        for region in self.regions(fill.letters != rival.letters):
            if rival.scores[region].sum() > fill.scores[region].sum():
                fill = self.grafted(fill, rival, region) or fill
        return fill

    def grafted(self, fill: Fill, donor: Fill, region: Marks) -> Fill | None:
        """The fill with the donor's words in a region, unless one is worse than all or clashes."""
        network, solver, slots = self.network, self.solver, self.open[region]
        cells = network.places["cell"][np.isin(network.places["slot"], slots)]
        solver.cells["allowed"] = fill.letters
        solver.cells["allowed"][cells] = donor.letters[cells]
        solver.slots["role"], solver.slots["word"] = HELD, fill.words
        solver.slots["role"][slots], solver.slots["floor"][slots] = OPEN, fill.scores.min()
        solver.status["goal"] = 0
        is_found = solver.solve(_SET_UP_STEPS) is Outcome.FILLED and self._is_acceptable(solver)
        return self.read() if is_found else None

    def regions(self, cells: NDArray[np.bool_]) -> Iterator[Marks]:
        """The open slots through these cells, in groups that none of the cells links."""
        places = self.network.places[cells[self.network.places["cell"]]]
        links: dict[int, list[int]] = {}
        for slot, crossing in places[["slot", "crossing"]].tolist():
            links.setdefault(slot, []).append(crossing)
        while links:
            region, reached = [], [next(iter(links))]
            for slot in reached:
                if slot in links:
                    region.append(slot)
                    reached += links.pop(slot)
            yield self.marks(region)

    def marks(self, slots: Iterable[int]) -> Marks:
        marks = np.zeros(len(self.solver.slots), np.bool_)
        marks[list(slots)] = True
        return np.asarray(marks[self.open])
