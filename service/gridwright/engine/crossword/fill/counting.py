"""Counts every fill of a grid, whole or in parts that any number of workers can share.

A part restricts some cells to some letters, so disjoint parts share no fill whichever way each is
searched. A search that stops hands back its guiding path (Zhang et al., 1996) as further parts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gridwright.engine.crossword.fill.budget import Budget
from gridwright.engine.crossword.fill.network import Network, Numbers
from gridwright.engine.crossword.fill.options import Rules
from gridwright.engine.crossword.fill.solver import Solver
from gridwright.engine.crossword.fill.state import EXHAUSTED, MAX_LETTERS
from gridwright.engine.crossword.fill.transposition import Limits, Transposition
from gridwright.engine.crossword.grid import Grid
from gridwright.engine.errors import InvalidInput
from gridwright.engine.watch import Watch
from gridwright.engine.words.index import WordIndex

Part = list[list[Any]]
"""`[row, col, letters]` for each restricted cell. The empty part is the whole search."""

_FILLS_PER_BATCH = 1024


@dataclass(frozen=True)
class CountResult:
    count: int
    best: list[tuple[float, Grid]]
    """Mean score and fill, ordered by `(-mean, fill.lines())`. Merge parts by the same key.

    The mean is over the slots that are neither given nor hold a `*`, and 0 if there are none.
    """
    steps: int
    remaining: list[Part]
    """Disjoint parts that hold exactly the fills that were not counted."""


def count_fills(
    grid: Grid,
    index: WordIndex,
    *,
    min_score: int = 1,
    keep: int = 0,
    part: Sequence[Sequence[Any]] = (),
    max_steps: int | None = None,
    watch: Watch | None = None,
    paired: bool = False,
) -> CountResult:
    """Fills that differ only in `*` cells count once. No word may appear twice; nothing else.

    So that every call gets somewhere, `max_steps` lets it take a first step, and finish the proof
    that the `*` cells of one fill can be filled.

    A grid that is its own transpose takes half the search. To keep that saving across calls, pass
    `paired` to all of them: a part may then stand for its transpose too.
    """
    budget = Budget(watch, max_steps)
    solver = _counting_solver(grid, index, min_score, budget)
    network, podium = solver.network, _Podium(solver, keep)
    pending, count = [_limits_of(network, part)], 0
    turn = Transposition.of(network) if paired or not part else None
    if turn and not part:
        pending = turn.split(int(network.cells["allowed"][turn.upper]))
    while pending:
        limits = pending.pop()
        podium.partners = turn.partners if turn and turn.is_paired(limits) else None
        rest = _count_part(solver, limits, podium, count)
        count += podium.fills()
        pending += rest
        if rest or (pending and budget.is_spent()):
            break
    if turn and not paired:
        pending += [turn.image(limits) for limits in pending if turn.is_paired(limits)]
    parts = [_part_of(network, limits) for limits in pending]
    return CountResult(count, podium.best(), budget.steps, parts)


def _count_part(solver: Solver, limits: Limits, podium: "_Podium", earlier: int) -> list[Limits]:
    """Returns what it left unsearched."""
    budget, solver.status["fills"] = solver.budget, 0
    if _restrict(solver, limits):
        while solver.run_slice(_next_stop(solver)) != EXHAUSTED:
            podium.collect()
            if budget.is_spent() and (budget.watch.out_of_time() or not _is_in_open_cells(solver)):
                return _unsearched(solver, limits)
            budget.report(lambda: {"done": 0, "total": 1, "count": earlier + podium.fills()})
        podium.collect()
    return []


def _counting_solver(grid: Grid, index: WordIndex, min_score: int, budget: Budget) -> Solver:
    network = Network(grid, index)
    network.check()
    solver = Solver(network, Rules(index, min_score), budget)
    solver.status["counting"], solver.status["few_letters"] = True, MAX_LETTERS
    solver.slots["scored"][network.open_slots] = True
    left_open = network.cells["left_open"][network.places["cell"]]
    solver.slots["scored"][network.places["slot"][left_open]] = False
    return solver


def _restrict(solver: Solver, limits: Limits) -> bool:
    """Begin the search of a part. False if it plainly has no fill."""
    allowed = solver.cells["allowed"]
    allowed[:] = solver.network.cells["allowed"]
    for cell, letters in limits.items():
        allowed[cell] &= np.uint64(letters)
    return bool(allowed.all()) and solver.propagate()


def _next_stop(solver: Solver) -> float:
    return max(solver.budget.max_steps, solver.budget.steps + 1)


def _path(solver: Solver) -> list[tuple[int, int, bool]]:
    """Each step that led here: its cell, its letter's mask, and whether it has been refuted."""
    steps = solver.search.path[: solver.status["depth"]]
    cells = solver.network.places["cell"][steps["place"]].tolist()
    masks = [1 << letter for letter in steps["letter"].tolist()]
    return list(zip(cells, masks, steps["refuted"].tolist(), strict=True))


def _is_in_open_cells(solver: Solver) -> bool:
    return any(solver.cells["left_open"][cell] for cell, _, _ in _path(solver)[-1:])


def _unsearched(solver: Solver, limits: Limits) -> list[Limits]:
    """The other branch of each decision on the path, and then what lies below its end."""
    allowed, parts = solver.cells["allowed"].tolist(), list[Limits]()
    for cell, letter, is_refuted in _path(solver):
        if solver.cells["left_open"][cell]:
            return [*parts, limits]
        others = limits | {cell: allowed[cell] & ~letter}
        if not is_refuted:
            parts.append(others)
        limits = others if is_refuted else limits | {cell: letter}
        allowed[cell] = limits[cell]
    return [*parts, limits] if solver.status["consistent"] else parts


def _part_of(network: Network, limits: Limits) -> Part:
    return [
        [
            *divmod(int(network.square_of_cell[cell]), network.grid.width),
            network.letters_of(letters),
        ]
        for cell, letters in sorted(limits.items())
    ]


def _limits_of(network: Network, part: Sequence[Sequence[Any]]) -> Limits:
    grid, limits = network.grid, Limits()
    for row, col, letters in part:
        is_inside = 0 <= row < grid.height and 0 <= col < grid.width
        if not is_inside or grid[row, col].kind not in ("empty", "choice"):
            message = f"The part restricts row {row + 1}, column {col + 1}, which is not to fill."
            raise InvalidInput("invalid_part", message, row=row, col=col)
        cell = int(np.searchsorted(network.square_of_cell, row * grid.width + col))
        limits[cell] = limits.get(cell, -1) & network.mask_of(letters)
    return limits


class _Podium:
    """The best fills so far. The kernel hands over only those that score as well as the last."""

    def __init__(self, solver: Solver, keep: int) -> None:
        self._solver, self._keep = solver, max(keep, 0)
        self._codes = np.empty((0, len(solver.cells)), np.uint8)
        self._totals = np.empty(0, np.int64)
        self._rank = np.argsort(np.argsort(list(solver.network.alphabet))).astype(np.uint8)
        self.partners: Numbers | None = None
        """Each cell's place in a fill's transpose, while every fill stands for that as well."""
        if self._keep:
            solver.search = solver.search._replace(
                kept=np.empty((_FILLS_PER_BATCH, len(solver.cells)), np.uint8),
                kept_totals=np.empty(_FILLS_PER_BATCH, np.int64),
            )

    def fills(self) -> int:
        """In the part at hand."""
        return int(self._solver.status["fills"]) * (1 if self.partners is None else 2)

    def collect(self) -> None:
        search, status = self._solver.search, self._solver.status
        if not status["kept"]:
            return
        found = [search.kept[: status["kept"]]]
        if self.partners is not None:
            found.append(found[0][:, self.partners])
        codes = np.concatenate([self._codes, *found])
        totals = np.concatenate([self._totals, *[search.kept_totals[: len(found[0])]] * len(found)])
        spelling = self._rank[codes[:, ~search.cells["left_open"]]]
        order = np.lexsort((*spelling.T[::-1], -totals))[: self._keep]
        self._codes, self._totals, status["kept"] = codes[order], totals[order], 0
        if len(order) == self._keep:
            status["keep_from"] = self._totals[-1]

    def best(self) -> list[tuple[float, Grid]]:
        slots = max(int(self._solver.slots["scored"].sum()), 1)
        grids = map(self._solver.network.grid_with, self._codes)
        return [
            (total / slots, grid) for total, grid in zip(self._totals.tolist(), grids, strict=True)
        ]
