"""Looks for the fewest blocks that let a grid fill, by best-first search over sets of them.

A pattern's distance from a fill is how many slots must be left out, the most troubled first,
before the rest fills. So mending one of two bad corners counts as progress. Blocks are tried first
where they cut or shorten the slots in which the search failed.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from gridwright.engine.crossword.block_sites import Blocks, BlockSites
from gridwright.engine.crossword.fill.budget import Budget
from gridwright.engine.crossword.fill.network import Network
from gridwright.engine.crossword.fill.options import FillOptions, Rules
from gridwright.engine.crossword.fill.placement import find_fill, missing_words, relaxed_solver
from gridwright.engine.crossword.fill.solver import Outcome, Solver
from gridwright.engine.crossword.fill.state import IGNORED, OPEN
from gridwright.engine.crossword.grid import Grid, Position
from gridwright.engine.words.index import WordIndex

_PATIENCE = (1_000, 4_000, 16_000)
"""The steps of one search, in each round."""
_SEARCHES_PER_ROUND = 100
"""A round has the steps for so many searches that run out."""
_OWN_SEARCHES_PER_ROUND = 50
"""Before each round, the grid as it stands has the steps of so many."""
_SEARCHES_FOR_FEWER = 30
"""After the first success, likewise, for patterns with no more blocks."""
_ALTERNATIVES = 4
_FURTHEST = 12
"""Greater distances are not told apart."""
_COST_OF_DISTANCE, _COST_OF_BLOCK, _COST_OF_RANK = 12, 3, 1


class _Trial(NamedTuple):
    outcome: Outcome
    fill: Grid | None
    distance: int
    trouble: Counter[Position]


class BlockSearch:
    """`posed` gives what is to be filled of a pattern: all of it, or a corner."""

    def __init__(
        self,
        sites: BlockSites,
        posed: Callable[[Grid], Grid],
        index: WordIndex,
        options: FillOptions,
        budget: Budget,
    ) -> None:
        self._sites, self._posed, self._index = sites, posed, index
        self._options, self._budget = options, budget
        self._has_doubt = False
        """Whether the last round left a pattern undecided."""
        self._rules = Rules.of(replace(options, clashes=None), index)

    def run(self, grid: Grid, cells: Collection[Position]) -> dict[Blocks, Grid]:
        """Equally small sets of blocks, begun in these cells, each with a fill. Often none."""
        self._grid, self._cells = grid, cells
        own = _Trial(Outcome.UNDECIDED, None, 0, Counter())
        for patience in _PATIENCE:
            patience += 4 * len(grid.slots)
            if own.outcome is Outcome.UNDECIDED:
                own = self._try(grid, _OWN_SEARCHES_PER_ROUND * patience, patience, _FURTHEST)
            if own.fill is not None:
                return {frozenset(): own.fill}
            self._has_doubt = False
            if (found := self._round(own, patience)) or self._budget.is_spent():
                return found
            if not self._has_doubt and own.outcome is Outcome.UNFILLABLE:
                break
        return {}

    def _round(self, own: _Trial, patience: int) -> dict[Blocks, Grid]:
        budget, found = self._budget, dict[Blocks, Grid]()
        stop = budget.steps + _SEARCHES_PER_ROUND * patience
        queue: list[tuple[float, list[Position], int, bool]] = []
        seen: set[Blocks] = set()

        def branch(blocks: Blocks, grid: Grid, trial: _Trial) -> None:
            budget.steps += len(self._cells)
            ranked = ranked_additions(self._sites, blocks, grid, self._cells, trial.trouble)
            for rank, more in enumerate(ranked):
                cost = _COST_OF_DISTANCE * trial.distance + _COST_OF_BLOCK * len(more)
                cost += _COST_OF_RANK * rank
                is_aimed = not trial.trouble or any(trial.trouble[at] for at in more - blocks)
                heapq.heappush(queue, (cost, sorted(more), trial.distance, is_aimed))

        branch(frozenset(), self._grid, own)
        while queue and budget.steps < stop and not budget.is_spent():
            _, cells, distance, is_aimed = heapq.heappop(queue)
            fewest = min(map(len, found), default=len(cells) + 1)
            is_wanted = len(cells) < fewest + (len(found) < _ALTERNATIVES)
            if (blocks := frozenset(cells)) in seen or not is_wanted:
                continue
            seen.add(blocks)
            budget.steps += len(self._grid.slots)  # Setting a search up takes about that long.
            if (grid := self._sites.grid_with(blocks)) is None:
                continue
            has_room = not found and len(blocks) < self._sites.most
            trial = self._try(grid, patience, patience, distance if has_room else 0)
            if trial.fill is not None:
                stop = stop if found else budget.steps + _SEARCHES_FOR_FEWER * patience
                found = {each: fill for each, fill in found.items() if len(each) == len(blocks)}
                found[blocks] = trial.fill
                for fewer in self._parts_of(blocks):
                    heapq.heappush(queue, (0, sorted(fewer), 0, False))
            elif has_room and (is_aimed or trial.distance < distance):
                branch(blocks, grid, trial)
        return found

    def _parts_of(self, blocks: Blocks) -> Iterable[Blocks]:
        """What is left without one of the additions, since a later one may have made it idle."""
        parts = {self._sites.extended(frozenset(), cell) for cell in blocks}
        return [blocks - part for part in parts if part and part < blocks]

    def _try(self, grid: Grid, steps: int, patience: int, furthest: int) -> _Trial:
        """The distance is measured only up to `furthest`."""
        network, options = Network(self._posed(grid), self._index), self._options
        outcome, solver = find_fill(
            network, self._rules, self._budget, options.include, options.seed, steps, self._report
        )
        if outcome is Outcome.FILLED:
            return _Trial(outcome, solver.grid(), 0, Counter())
        self._has_doubt |= outcome is Outcome.UNDECIDED
        if furthest and (words := missing_words(network, options.include)):
            solver = relaxed_solver(network, self._rules, self._budget, words)
            solver.solve(patience)
        trouble, distance = Counter[Position](), 1
        while distance <= furthest and not self._budget.is_spent():
            failures = solver.slots["dead_ends"] * (solver.slots["role"] == OPEN)
            for slot in failures.nonzero()[0].tolist():
                share = 1000 * int(failures[slot]) // int(failures.max() * distance)
                trouble.update(dict.fromkeys(network.grid.slots[slot].cells, share))
            if not failures.any():
                break
            solver.slots["role"][failures.argmax()] = IGNORED
            solver.slots["dead_ends"] = solver.slots["earlier_dead_ends"] = 0
            if solver.solve(patience) is Outcome.FILLED:
                break
            distance += 1
        return _Trial(outcome, None, distance, trouble)

    def _report(self, solver: Solver) -> None:
        """Without the letters, which may belong to another pattern."""
        self._budget.report(lambda: {"done": 0, "total": len(self._grid.slots)})


def ranked_additions(
    sites: BlockSites,
    blocks: Blocks,
    grid: Grid,
    cells: Iterable[Position],
    trouble: Counter[Position],
) -> list[Blocks]:
    """The larger sets of blocks, first those whose new ones change the most troubled slots.

    Any that are far from all trouble are left out.
    """
    heat = Counter[Position]()
    for slot in grid.slots:
        mean = sum(trouble[cell] for cell in slot.cells) // len(slot.cells)
        heat.update(dict.fromkeys(slot.cells, mean))
    cells = [cell for cell in cells if heat[cell] or not trouble]
    larger = {
        more for cell in cells if cell not in blocks if (more := sites.extended(blocks, cell))
    }

    def promise(more: Blocks) -> tuple[float, list[Position]]:
        new = more - blocks
        return -max(heat[cell] for cell in new) / max(len(new), 2), sorted(new)

    return sorted(larger, key=promise)
