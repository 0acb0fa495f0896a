"""Owns the state of one search, and runs its kernel in slices.

Clashes between words are lazy constraints: a fill is judged here, and the kernel hears of a pair
only once it has used them together.
"""

import functools
import math
import random
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

import numpy as np

from gridwright.engine.crossword.fill.budget import Budget
from gridwright.engine.crossword.fill.network import Network, Numbers, codes_of
from gridwright.engine.crossword.fill.options import Rules
from gridwright.engine.crossword.fill.search import advance
from gridwright.engine.crossword.fill.state import (
    EXHAUSTED,
    FILLED,
    IGNORED,
    NEEDS_ROOM,
    NONE,
    RIVALRY,
    new_search,
)
from gridwright.engine.crossword.grid import Grid
from gridwright.engine.words.index import BLOCK
from gridwright.engine.words.inflections import base_forms

_SLICE = 1024
"""Steps between looks at the clock: some tens of milliseconds."""


class Outcome(Enum):
    FILLED = auto()
    UNFILLABLE = auto()
    UNDECIDED = auto()


class Solver:
    """Between searches, its owner may change roles, floors and the cells' allowed letters."""

    def __init__(self, network: Network, rules: Rules, budget: Budget, seed: int = 0) -> None:
        self.network, self.rules, self.budget = network, rules, budget
        self.cells, self.slots = network.cells.copy(), network.slots.copy()
        self.slots["floor"] = max(rules.min_score, 1)
        self.search = new_search(
            self.cells, self.slots, network.places, network.index, rules.banned_bitset()
        )
        self.status = self.search.status
        self.status["random"] = random.Random(seed).getrandbits(64)
        if rules.max_shared_substring is not None:
            self.status["window"] = min(rules.max_shared_substring, len(self.cells)) + 1
        self._answers: dict[int, str] = {}
        self._roots = rules.clashes.roots if rules.clashes else functools.cache(base_forms)

    def propagate(self) -> bool:
        """Start afresh, and draw the conclusions that need no guess. False at a dead end."""
        self._start()
        return advance(self.search, 0) != EXHAUSTED

    def solve(self, steps: float = math.inf, on_pause: Callable[[], None] | None = None) -> Outcome:
        """Start afresh, and look for a fill for at most so many steps."""
        stop = min(self.budget.steps + steps, self.budget.max_steps)
        self.cells["hint"] = NONE
        self._start()
        while True:
            reason = self.run_slice(stop)
            if reason == EXHAUSTED:
                return Outcome.UNFILLABLE
            if reason == FILLED:
                if not (self.rules.forbid_inflections and self._part_clashes()):
                    return Outcome.FILLED
                self.cells["hint"] = self.codes()
                self._start()
            if self.budget.is_spent() or self.budget.steps >= stop:
                return Outcome.UNDECIDED
            if on_pause:
                on_pause()

    def run_slice(self, stop: float) -> int:
        """Go on for a while, but not past step `stop` of the budget, and say why it ended."""
        self.status["steps"] = self.budget.steps
        reason = advance(self.search, int(min(stop, self.budget.steps + _SLICE)))
        self.budget.steps = int(self.status["steps"])
        if reason == NEEDS_ROOM:
            arena, trail = self.search.arena, self.search.slot_trail
            self.search = self.search._replace(
                arena=np.tile(arena, 2),
                slot_trail=np.concatenate([trail, trail], dtype=trail.dtype),
            )
        return reason

    def codes(self) -> Numbers:
        """Each cell's letter, or NONE where it still has several."""
        return codes_of(self.cells["letters"])

    def grid(self) -> Grid:
        return self.network.grid_with(self.codes())

    def answers(self) -> set[str]:
        """The words that a fill has in the grid's open slots."""
        rows = self.slots["word"]
        return {self.network.answer_of(slot, rows[slot]) for slot in self.network.open_slots}

    def scores(self) -> Numbers:
        """The scores of those words, in the order of the slots."""
        slots = self.network.open_slots
        ids = self.slots["first_word"][slots] + self.slots["word"][slots]
        return np.asarray(self.search.scores[ids], np.int64)

    def furthest(self) -> dict[str, Any]:
        """The fullest partial fill so far, as a report of progress."""
        network, rows = self.network, self.slots["furthest_word"]
        return {
            "done": len(network.given) + int(np.count_nonzero(rows != NONE)),
            "total": len(rows),
            "best": network.grid_with_words(rows).lines(),
        }

    def troubled_slots(self) -> list[int]:
        """The open slots, first those in which the search failed most."""
        return sorted(self.network.open_slots, key=(-self.slots["dead_ends"]).tolist().__getitem__)

    def _start(self) -> None:
        self.status["begun"] = False
        self.budget.steps += 1

    def _part_clashes(self) -> bool:
        """Forbid each pair of words in the fill that clash. False if none do."""
        ids = (self.slots["first_word"] + self.slots["word"]).tolist()
        slots = np.flatnonzero(self.slots["role"] != IGNORED).tolist()
        answers = {slot: self._answer(slot, ids[slot]) for slot in slots}
        users: dict[str, list[int]] = {}
        pairs = set()
        for slot, answer in answers.items():
            for root in self._roots(answer):
                for other in users.setdefault(root, []):
                    pairs |= {(slot, other), (other, slot)}
                users[root].append(slot)
        if self.rules.clashes:
            names = {slot for slot in slots if answers[slot] in self.rules.clashes.names}
            crossings = self.network.crossings if names else []
            pairs |= {
                (slot, other) for slot in names for other in crossings[slot] if other in names
            }
            self.rules.clashes.found += len(pairs)
        clashes = sorted(pair for pair in pairs if pair[1] not in self.network.given)
        for slot, rival in clashes:
            if slot in self.network.given:
                self.search.banned[ids[rival] // BLOCK] |= np.uint64(1 << ids[rival] % BLOCK)
            else:
                rivalry = (ids[slot], self.slots["length"][rival], self.slots["word"][rival])
                rivalries = np.array([*self.search.rivalries.tolist(), rivalry], RIVALRY)
                self.search = self.search._replace(rivalries=rivalries)
        return bool(clashes)

    def _answer(self, slot: int, word: int) -> str:
        if slot in self.network.given:
            return self.network.given[slot]
        if word not in self._answers:
            self._answers[word] = self.network.answer_of(slot, self.slots["word"][slot])
        return self._answers[word]
