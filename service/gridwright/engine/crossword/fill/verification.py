"""Tries each of a slot's candidates in a fill of the whole grid.

The grid is filled once, with any word in the slot. Each candidate then changes as small a patch of
that fill as will do. That is quick, and two candidates' scores differ by what they do to their
surroundings, not by luck in a far corner. Only a search with nothing held can refute a word.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gridwright.engine.crossword.fill.budget import Budget
from gridwright.engine.crossword.fill.candidates import find_slot
from gridwright.engine.crossword.fill.network import Network, codes_of
from gridwright.engine.crossword.fill.options import FillOptions, Rules
from gridwright.engine.crossword.fill.patches import Fill, Masks
from gridwright.engine.crossword.fill.polishing import Polisher
from gridwright.engine.crossword.fill.solver import Outcome, Solver
from gridwright.engine.crossword.grid import Grid
from gridwright.engine.errors import InvalidInput
from gridwright.engine.watch import Watch
from gridwright.engine.words.index import WordIndex

STEPS_PER_WORD = 250
_STEPS_PER_SLOT = 80
"""For the first fill, and as many again to polish it."""
_STEPS_PER_PATCH = 100
_POLISH_STEPS = 300
_FIRST_RING = 2
"""A smaller patch frees no cell but the word's own."""


class Verdict(NamedTuple):
    fills: bool | None = None
    """False is proved. None means that the steps or the time ran out."""
    fill: Grid | None = None
    fill_score: float | None = None
    """The mean score of the fill's entries, without given ones that no list has."""


@dataclass(frozen=True)
class Verification:
    fills: bool | None
    """Whether the grid fills with any word in the slot."""
    words: dict[str, Verdict]
    steps: int
    time_limit_reached: bool
    """Whether the clock cut the work short, so that another run might give another result."""


def verify_candidates(
    grid: Grid,
    index: WordIndex,
    slot: tuple[int, str] | None,
    answers: Sequence[str],
    *,
    min_score: int = 1,
    exclude: Iterable[str] = (),
    allow_inflections: bool = True,
    steps: int | None = None,
    watch: Watch | None = None,
) -> Verification:
    """`steps` is for deciding all the answers: what an easy one leaves goes to the hard ones."""
    number = None if slot is None else find_slot(grid, *slot)
    network, answers = Network(grid, index), list(dict.fromkeys(answers))
    try:
        network.check()
    except InvalidInput:  # A word is given twice, or a cell is in no slot.
        return Verification(False, dict.fromkeys(answers, Verdict(False)), 0, False)
    options = FillOptions(
        min_score=min_score, exclude=list(exclude), allow_inflections=allow_inflections
    )
    verifier = _Verifier(Solver(network, Rules.of(options, index), Budget(watch)), number)
    return verifier.run(answers, STEPS_PER_WORD * len(answers) if steps is None else steps)


@dataclass
class _Trial:
    answer: str
    allowed: Masks
    patches: list[list[int]]
    """Those that may yet hold a fill, smallest first. After them comes the whole grid."""


class _Verifier:
    def __init__(self, solver: Solver, slot: int | None) -> None:
        self._network, self._budget, self._slot = solver.network, solver.budget, slot
        self._polisher = Polisher(solver)
        self._base: Fill | None = None
        self._stop = 0
        self._verdicts: dict[str, Verdict] = {}
        listed = map(self._network.lexicon.find, self._network.given.values())
        self._given_scores = [word.score for word in listed if word]

    def run(self, answers: list[str], steps: int) -> Verification:
        fills = self._fill_base(steps // 4)
        if fills is False:
            self._verdicts = dict.fromkeys(answers, Verdict(False))
        elif self._slot in self._network.given:
            own = Verdict() if self._base is None else self._verdict(self._base)
            given = self._network.given[self._slot]
            self._verdicts = {each: own if each == given else Verdict(False) for each in answers}
        elif self._slot is not None:
            self._try_all(self._trials(self._slot, answers), steps)
        verdicts = {answer: self._verdicts.get(answer, Verdict()) for answer in answers}
        fills = True if any(each.fills for each in verdicts.values()) else fills
        return Verification(fills, verdicts, self._budget.steps, self._budget.ran_out)

    def _fill_base(self, patience: int) -> bool | None:
        allowed, slots = self._network.cells["allowed"], self._network.open_slots
        steps = _STEPS_PER_SLOT * len(slots)
        outcome, first = self._polisher.search(allowed, steps + patience + 1)
        if first is None:
            return False if outcome is Outcome.UNFILLABLE else None
        self._base = self._polisher.polished(first, allowed, slots, steps)
        return True

    def _trials(self, slot: int, answers: list[str]) -> list[_Trial]:
        network, cells = self._network, self._network.slot_cells[slot]
        rings = self._polisher.rings(slot)
        patches = rings[_FIRST_RING:] or rings[-1:]
        patches = [patch for patch in patches if len(patch) < len(network.open_slots)]
        trials = []
        for answer in answers:
            allowed = network.cells["allowed"].copy()
            if len(answer) == len(cells):
                allowed[cells] &= np.array(list(map(network.mask_of, answer)), np.uint64)
            if len(answer) == len(cells) and allowed[cells].all():
                trials.append(_Trial(answer, allowed, patches.copy()))
            else:
                self._verdicts[answer] = Verdict(False)
        return trials

    def _try_all(self, trials: list[_Trial], steps: int) -> None:
        """In rounds of growing patience. Every word has its turn in the first."""
        budget, patience = self._budget, _STEPS_PER_PATCH + 2 * len(self._network.open_slots)
        self._stop = budget.steps + steps
        for trial in trials:
            self._try(trial, patience)
        while trials := [trial for trial in trials if trial.answer not in self._verdicts]:
            patience *= 3
            for trial in trials:
                if budget.steps >= self._stop or budget.is_spent():
                    return
                self._try(trial, min(patience, self._stop - budget.steps))

    def _try(self, trial: _Trial, patience: int) -> None:
        search, fill = self._polisher.search, None
        while fill is None and not self._budget.is_spent():
            if self._base is None or not trial.patches:
                outcome, fill = search(trial.allowed, patience)
                if outcome is Outcome.UNFILLABLE:
                    self._verdicts[trial.answer] = Verdict(False)
                break
            is_last = len(trial.patches) == 1
            steps = patience if is_last else _STEPS_PER_PATCH
            outcome, fill = search(trial.allowed, steps, self._base, trial.patches[0])
            del trial.patches[0]
            if outcome is Outcome.UNDECIDED and is_last:
                break
        if fill is not None:
            self._base = self._base or fill
            changed = np.flatnonzero(fill.words != self._base.words).tolist()
            others = (slot for slot in changed if slot != self._slot)
            before = self._budget.steps
            fill = self._polisher.polished(fill, trial.allowed, others, _POLISH_STEPS)
            self._stop += self._budget.steps - before  # Not at the cost of undecided words.
            self._verdicts[trial.answer] = self._verdict(fill)

    def _verdict(self, fill: Fill) -> Verdict:
        entries = len(self._network.open_slots) + len(self._given_scores)
        total = int(fill.scores.sum()) + sum(self._given_scores)
        grid = self._network.grid_with(codes_of(fill.letters))
        return Verdict(True, grid, round(total / entries, 2) if entries else None)
