"""What a partly filled grid still allows, by arc consistency alone: quick enough for an editor."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gridwright.engine.crossword.fill.budget import Budget
from gridwright.engine.crossword.fill.network import Network, Numbers
from gridwright.engine.crossword.fill.options import Rules
from gridwright.engine.crossword.fill.solver import Solver
from gridwright.engine.crossword.fill.state import IGNORED, MAX_LETTERS, NONE, OPEN
from gridwright.engine.crossword.grid import Direction, Grid
from gridwright.engine.errors import InvalidInput
from gridwright.engine.words.index import WordIndex
from gridwright.engine.words.lexicon import Word


class SlotCandidates(NamedTuple):
    number: int
    direction: Direction
    pattern: str
    words: int
    """How many are possible: 1 for a given slot, 0 for a dead end."""


@dataclass(frozen=True)
class Candidates:
    slots: list[SlotCandidates]
    """In number order."""
    letters: list[list[str | None]]
    """Rows of cells: the letters that each may be, or those given in it; None for no cell."""
    words: list[Word]
    """For the slot asked about: best score first, and then those that leave most to cross them."""

    @property
    def dead_ends(self) -> list[SlotCandidates]:
        """The slots left without a word. If there are any, the grid has no fill."""
        return [slot for slot in self.slots if not slot.words]


def find_candidates(
    grid: Grid,
    index: WordIndex,
    *,
    min_score: int = 1,
    slot: tuple[int, str] | None = None,
    limit: int = 100,
    exclude: Iterable[str] = (),
    only: Iterable[str] | None = None,
    containing: str = "",
) -> Candidates:
    """`slot` is a number and a direction. Dead ends do not restrict the rest of the grid.

    With `only`, the slot's other words are left out of `words`. So are those without the run of
    letters in `containing`.
    """
    asked = None if slot is None else find_slot(grid, *slot)
    network = Network(grid, index)
    solver = Solver(network, Rules(index, min_score).without(exclude), Budget())
    solver.status["surveying"], solver.status["few_letters"] = True, MAX_LETTERS
    solver.propagate()
    if (solver.slots["role"] == IGNORED).any():
        solver.propagate()  # Again, without what the dead ends ruled out before they died.
    survey = _Survey(solver)
    words = [] if asked is None else survey.ranked_words(asked, max(limit, 0), only, containing)
    return Candidates(
        slots=[
            SlotCandidates(named.number, named.direction, grid.pattern(named), survey.count(number))
            for number, named in enumerate(grid.slots)
        ],
        letters=survey.letters(),
        words=words,
    )


def find_slot(grid: Grid, number: int, direction: str) -> int:
    for place, slot in enumerate(grid.slots):
        if (slot.number, slot.direction) == (number, direction):
            return place
    message = f"The grid has no {number} {direction}. Name one of its slots."
    raise InvalidInput("unknown_slot", message, field="slot")


class _Survey:
    """Reads the domains that propagation left."""

    def __init__(self, solver: Solver) -> None:
        self._solver, self._network = solver, solver.network
        self._forced: dict[int, list[int]] = {}
        """By length, the rows of the words that some slot must take."""
        for slot in solver.slots[(solver.slots["role"] == OPEN) & (solver.slots["count"] == 1)]:
            self._forced.setdefault(slot["length"], []).append(int(self._rows(slot["number"])[0]))

    def count(self, number: int) -> int:
        slot = self._solver.slots[number]
        if slot["role"] != OPEN:
            return int(number in self._network.given)
        return len(self._rows(number)) if slot["length"] in self._forced else int(slot["count"])

    def letters(self) -> list[list[str | None]]:
        network, width = self._network, self._network.grid.width
        rows: list[list[str | None]] = [[None] * width for _ in network.grid.rows]
        masks = self._solver.cells["letters"].tolist()
        for square, mask in zip(network.square_of_cell.tolist(), masks, strict=True):
            row, col = divmod(square, width)
            rows[row][col] = (rows[row][col] or "") + network.letters_of(mask)
        return rows

    def ranked_words(
        self, number: int, limit: int, only: Iterable[str] | None, containing: str
    ) -> list[Word]:
        network, lexicon = self._network, self._network.lexicon
        if number in network.given:
            if containing not in network.given[number]:
                return []
            word = lexicon.find(network.given[number])
            return [word][:limit] if word and (only is None or word.answer in only) else []
        slot = self._solver.slots[number]
        rows, group = self._rows(number), lexicon.group(slot["length"])
        if only is not None:
            fitting = (answer for answer in only if len(answer) == slot["length"])
            wanted = (group.row_of(lexicon.encode(answer)) for answer in fitting)
            rows = rows[np.isin(rows, [row for row in wanted if row is not None])]
        if len(containing) > slot["length"]:
            return []
        if containing:
            runs = sliding_window_view(group.letters[rows], len(containing), axis=1)
            rows = rows[(runs == lexicon.encode(containing)).all(axis=2).any(axis=1)]
        freedom = np.ones(len(rows))
        for place in network.places[slot["first_place"] :][: slot["length"]]:
            if place["crossing"] != NONE and len(crossing := self._rows(place["crossing"])):
                crossing_group = lexicon.group(network.slots["length"][place["crossing"]])
                theirs = crossing_group.letters[crossing, place["crossing_position"]]
                shares = np.bincount(theirs, minlength=MAX_LETTERS) / len(crossing)
                freedom *= shares[group.letters[rows, place["position"]]]
        ranked = rows[np.lexsort((-freedom, -group.scores[rows].astype(np.int64)))]
        return [lexicon.word(int(slot["length"]), row) for row in ranked[:limit].tolist()]

    def _rows(self, number: int) -> Numbers:
        slot = self._solver.slots[number]
        if slot["role"] != OPEN:
            return np.empty(0, np.int64)
        words = self._solver.search.arena[slot["start"] + slot["length"] :]
        if slot["count"] <= slot["list_limit"]:
            return words[: slot["count"]].astype(np.int64)
        bits = np.unpackbits(words[: slot["span"]].view(np.uint8), bitorder="little")
        bits[self._forced.get(slot["length"], [])] = 0  # The kernel takes them only from lists.
        return np.flatnonzero(bits.view(np.bool_))
