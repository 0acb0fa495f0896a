"""Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983) over symmetric block patterns.

A move paints, erases or shifts a bar of up to three blocks, and its twin. Three is what it takes
to reach in from an edge without leaving a short entry.
"""

import math

import numpy as np
from numpy.typing import NDArray

from gridwright.engine.crossword.patterns.cost import FramedGrid, Scratch, appraise
from gridwright.engine.crossword.patterns.targets import Targets
from gridwright.engine.crossword.rules import SHORTEST_ENTRY
from gridwright.engine.intrinsics import entry_point, inlined, int64, pointer
from gridwright.engine.rng import Rng, randrange, uniform

_LONGEST_BAR = 3
_PAINT, _ERASE = 0, 1
_KINDS_OF_MOVE = 5
"""The other three shift."""
_STRAIN_KEPT, _RELIEF = 0.7, 2.0
"""Strain is dear to work out. A move is taken to leave at least this share of it, less so much."""


@entry_point
def anneal(
    framed: FramedGrid,
    targets: Targets,
    scratch: Scratch,
    rng: Rng,
    temperature: float,
    fault_cost: float,
    moves: int,
    best: NDArray[np.uint8],
    best_cost: float,
) -> float:
    """A faultless pattern that costs less than `best_cost` goes into `best`. Returns its cost."""
    blocks, stride = framed.blocks, framed.width + 2
    flips = scratch.flips
    # The first round makes no move, and appraises the pattern as it is.
    cost, faults, strain, count = math.inf, 1, 0.0, 0
    for move in range(moves + 1):
        # Most moves leave a short run, which is much quicker to see than the whole cost.
        if not move or (
            count and (faults or not _any_short_run(blocks, stride, targets.lattice, flips, count))
        ):
            _flip_bits(scratch, stride, count)
            limit = cost - temperature * math.log(1 - uniform(rng))
            least = 0.0 if faults else max(0.0, _STRAIN_KEPT * strain - _RELIEF)
            appraisal = appraise(framed, targets, scratch, fault_cost, limit, least)
            if appraisal[0] <= limit:
                (cost, faults, strain), count = appraisal, 0
            _flip_bits(scratch, stride, count)
        for flip in range(count):
            blocks[flips[flip]] ^= 1
        if faults == 0 and cost < best_cost:
            best_cost = cost
            for cell in range(len(blocks)):
                best[cell] = blocks[cell]
        if move < moves:
            count = _move(framed, rng, flips)
    return best_cost


@inlined
def _flip_bits(scratch: Scratch, stride: int, count: int) -> None:
    for flip in range(count):
        row, col = divmod(np.uint32(scratch.flips[flip]), np.uint32(stride))
        scratch.rows[row] ^= 1 << int64(col)
        scratch.columns[col] ^= 1 << int64(row)


@inlined
def _move(framed: FramedGrid, rng: Rng, flips: NDArray[np.int64]) -> int:
    """Changes the grid, and returns how many cells it has listed in `flips`."""
    stride, cells = framed.width + 2, len(framed.blocks)
    kind, length = randrange(rng, _KINDS_OF_MOVE), max(1, randrange(rng, _LONGEST_BAR + 1))
    step = 1 if randrange(rng, 2) else stride
    first, count = randrange(rng, cells), np.int64(0)
    if kind != _PAINT:
        for _ in range(cells):
            if framed.blocks[first] and not framed.locked[first]:
                break
            first = randrange(rng, cells)
        count = _set_bar(framed, first, step, length, np.uint8(0), flips, count)
        first += (randrange(rng, 3) - 1) * stride + randrange(rng, 3) - 1
    if kind != _ERASE:
        count = _set_bar(framed, first, step, length, np.uint8(1), flips, count)
    return int(count)


@inlined
def _set_bar(
    framed: FramedGrid,
    first: int,
    step: int,
    length: int,
    block: np.uint8,
    flips: NDArray[np.int64],
    count: np.int64,
) -> np.int64:
    for offset in range(length):
        cell = first + offset * step
        if not 0 <= cell < len(framed.blocks) or framed.locked[cell]:
            break
        for each in cell, framed.twins[cell]:
            if framed.blocks[each] != block:
                framed.blocks[each] = block
                flips[count] = each
                count += 1
    return count


@inlined
def _any_short_run(
    blocks: NDArray[np.uint8], stride: int, lattice: bool, flips: NDArray[np.int64], count: int
) -> bool:
    """Whether a run through or beside a flipped cell is too short for an entry."""
    for flip in range(count):
        cell = pointer(blocks, flips[flip])
        for step in 1, stride:
            before = after = 0
            while before < SHORTEST_ENTRY and not cell[-(before + 1) * step]:
                before += 1
            while after < SHORTEST_ENTRY and not cell[(after + 1) * step]:
                after += 1
            for run in (before, after) if cell[0] else (before + 1 + after, 0):
                if lattice < run < SHORTEST_ENTRY:
                    return True
    return False
