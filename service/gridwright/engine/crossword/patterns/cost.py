"""The cost of a pattern: broken rules, distance from its targets, ugliness, and strain.

Strain foresees where a fill will be hard. The logarithm of the expected number of fills is the sum
of log(words) over the slots, less a fixed cost for each crossing (the first-moment estimate). Dealt
out to the cells, this is their *freedom*. Freedom is averaged along the slots, because that is how
a choice spreads, and a cell is strained where too little is left.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.engine.crossword.patterns.necks import pieces_and_necks
from gridwright.engine.crossword.patterns.targets import SHOWPIECE, Targets
from gridwright.engine.crossword.rules import SHORTEST_ENTRY
from gridwright.engine.intrinsics import inlined, lowest_bit, pointer, popcount

NO_WORDS = np.inf
"""The cost of a span that nothing can fill. It counts as a broken rule."""

# What each flaw costs. The annealer ends at a temperature of about a half.
_EXTRA_THREE = 1.0
_MISSING_LONG_ENTRY = 2.5
_MISSING_SHOWPIECE = 3.5
_MISSING_STACK = 4.0
_MISSING_LETTER = 2.0
_SURPLUS_LETTER = 0.6
_ROOM_FOR_A_FAVOURITE = 1.2
_EXCESS_BLOCK = 3.0
_CORNER_BLOCK = 0.6
"""A block in a nook, which parts no entries: a constructor's "cheater"."""
_SQUARE_OF_BLOCKS = 3.0
_SQUARE_OF_WHITES = 8.0
"""In a lattice, where entries must not lie side by side."""
_BLOCK_IN_A_WALL = 0.5
_UNDERCHECKED_ENTRY = 0.7
_NECK = 2.5


class FramedGrid(NamedTuple):
    """Cells are numbered row by row, within a frame of blocks one cell thick."""

    width: int
    height: int
    blocks: NDArray[np.uint8]
    locked: NDArray[np.bool_]
    twins: NDArray[np.int64]
    whims: NDArray[np.float64]
    """What a block costs in each cell. It is random, or small grids would all come out alike."""
    crossing_costs: NDArray[np.float64]
    """For each cell. A given letter costs nothing, since the spans' counts allow for it."""
    span_freedom: NDArray[np.float64]
    """By direction, first cell and length: log(words) for each of the span's cells."""
    span_costs: NDArray[np.float64]
    """Likewise: NO_WORDS if no word fits, or a smaller cost if it has given trouble before."""
    needed: NDArray[np.int64]
    """For each length, the fewest slots that will do."""
    welcome: NDArray[np.int64]
    """For each length, how many slots could take a favourite."""


class Scratch(NamedTuple):
    rows: NDArray[np.int64]
    """The blocks once more, with a bit for each. The annealer keeps these two up to date."""
    columns: NDArray[np.int64]
    slots: NDArray[np.int64]
    """First cell, step and length of each."""
    lengths: NDArray[np.int64]
    freedom: NDArray[np.float64]
    spread: NDArray[np.float64]
    walk: NDArray[np.int64]
    flips: NDArray[np.int64]
    """The cells that the latest move changed."""


def scratch_for(framed: FramedGrid) -> Scratch:
    cells = len(framed.blocks)
    blocks = framed.blocks.reshape(framed.height + 2, -1).astype(np.int64)
    return Scratch(
        rows=blocks @ (1 << np.arange(framed.width + 2)),
        columns=(1 << np.arange(framed.height + 2)) @ blocks,
        slots=np.zeros((cells, 3), np.int64),
        lengths=np.zeros_like(framed.needed),
        freedom=np.zeros(cells),
        spread=np.zeros(cells),
        walk=np.zeros((4, cells), np.int64),
        flips=np.zeros(cells, np.int64),
    )


@inlined
def appraise(
    framed: FramedGrid,
    targets: Targets,
    scratch: Scratch,
    fault_cost: float,
    limit: float,
    strain: float,
) -> tuple[float, int, float]:
    """The cost, the number of broken rules, and the part of the cost that is strain.

    Dear parts are skipped once it exceeds `limit`, or would with so much `strain`.
    """
    words, faults = _find_slots(framed, targets.lattice, scratch)
    faults += max(0, words - targets.most_words)
    cost = _length_cost(targets, scratch.lengths, words) + _block_cost(framed, targets, scratch)
    if targets.stacks:
        cost += _MISSING_STACK * max(0, targets.stacks - _stacks(framed, targets, scratch, words))
    for length in range(len(framed.needed)):
        faults += max(0, framed.needed[length] - scratch.lengths[length])
        cost -= _ROOM_FOR_A_FAVOURITE * min(framed.welcome[length], scratch.lengths[length])
    for slot in range(words):
        first, step, length = _slot(scratch, slot)
        span_cost = _of_span(framed.span_costs, first, step, length)
        if span_cost == NO_WORDS:
            faults += 1
        else:
            cost += span_cost
        if targets.lattice:
            checked, broken = _checking(framed.blocks, first, step, framed.width + 3 - step, length)
            faults += broken
            cost += _UNDERCHECKED_ENTRY * (2 * checked < length)
    if cost + strain + fault_cost * faults <= limit:
        strain = targets.strain_weight * _strain(framed, targets, scratch, words)
    cost += strain
    if cost + fault_cost * faults <= limit:
        pieces, necks = pieces_and_necks(framed.blocks, framed.width + 2, scratch.walk)
        faults += abs(pieces - 1)
        cost += 0.0 if targets.lattice else _NECK * necks
    return cost + fault_cost * faults, faults, strain


@inlined
def _slot(scratch: Scratch, number: int) -> tuple[int, int, int]:
    slot = pointer(scratch.slots, 3 * number)
    return slot[0], slot[1], slot[2]


@inlined
def _of_span(table: NDArray[np.float64], first: int, step: int, length: int) -> float:
    _, cells, lengths = table.shape
    return float(pointer(table, ((step > 1) * cells + first) * lengths)[length])


@inlined
def _find_slots(framed: FramedGrid, lattice: bool, scratch: Scratch) -> tuple[int, int]:
    """Lists the slots. Returns their number, and that of short runs and wholly blocked lines."""
    lengths, stride = pointer(scratch.lengths, 0), framed.width + 2
    for length in range(len(scratch.lengths)):
        lengths[length] = 0
    words = faults = 0
    for step, lines in (1, scratch.rows), (stride, scratch.columns):
        for line in range(1, len(lines) - 1):
            whites = lines[0] & ~pointer(lines, 0)[line]
            starts, ends = whites & ~(whites << 1), ~whites & whites << 1
            faults += whites == 0
            while starts:
                start = lowest_bit(starts)
                run = lowest_bit(ends) - start
                starts, ends = starts & starts - 1, ends & ends - 1
                if run >= SHORTEST_ENTRY:
                    slot = pointer(scratch.slots, 3 * words)
                    slot[0], slot[1], slot[2] = line * (stride + 1 - step) + start * step, step, run
                    lengths[run] += 1
                    words += 1
                elif run > 1 or not lattice:
                    faults += 1
    return words, faults


@inlined
def _length_cost(targets: Targets, lengths: NDArray[np.int64], words: int) -> float:
    long_entries = longest = showpieces = 0
    for length in range(targets.long_from, len(lengths)):
        if lengths[length]:
            long_entries, longest = long_entries + lengths[length], length
            showpieces += lengths[length] * (length >= SHOWPIECE)
    return float(
        targets.words_weight * abs(words - targets.words)
        + _EXTRA_THREE * max(0.0, lengths[SHORTEST_ENTRY] - targets.most_threes * words)
        + _MISSING_LONG_ENTRY * max(0, targets.long_entries - long_entries)
        + _MISSING_SHOWPIECE * max(0, targets.showpieces - showpieces)
        + _MISSING_LETTER * max(0, targets.longest - max(longest, targets.long_from - 1))
        + _SURPLUS_LETTER * max(0, longest - targets.longest)
    )


@inlined
def _stacks(framed: FramedGrid, targets: Targets, scratch: Scratch, words: int) -> int:
    """How many long entries have a long run of white cells beside them, in the next line."""
    stacks = 0
    for slot in range(words):
        first, step, length = _slot(scratch, slot)
        if length >= targets.long_from:
            beside, run = first + framed.width + 3 - step, 0
            for offset in range(length):
                run = 0 if framed.blocks[beside + offset * step] else run + 1
                stacks += run == targets.long_from
    return stacks


@inlined
def _block_cost(framed: FramedGrid, targets: Targets, scratch: Scratch) -> float:
    rows, inside = pointer(scratch.rows, 0), (2 << framed.width) - 2
    count, cost = 0, 0.0
    for row in range(1, framed.height + 1):
        line, above, below = rows[row], rows[row - 1], rows[row + 1]
        blocks = line & inside
        count += popcount(blocks)
        cost += _CORNER_BLOCK * popcount(blocks & (line << 1 | line >> 1) & (above | below))
        if targets.lattice:
            whites = inside & ~(line | above)
            cost += _SQUARE_OF_WHITES * popcount(whites & whites << 1)
        if row > 1:
            cost += _SQUARE_OF_BLOCKS * popcount(blocks & above & (blocks & above) << 1)
        # The fourth block in a line, and each one after it.
        cost += _BLOCK_IN_A_WALL * popcount(blocks & blocks << 1 & blocks << 2 & blocks << 3)
        if row > 3:
            cost += _BLOCK_IN_A_WALL * popcount(blocks & above & rows[row - 2] & rows[row - 3])
        whims = pointer(framed.whims, row * (framed.width + 2))
        while blocks:
            cost += whims[lowest_bit(blocks)]
            blocks &= blocks - 1
    excess = max(0.0, count - targets.most_blocks)
    return float(
        cost + targets.blocks_weight * abs(count - targets.blocks) + _EXCESS_BLOCK * excess
    )


@inlined
def _checking(
    blocks: NDArray[np.uint8], first: int, step: int, aside: int, length: int
) -> tuple[int, int]:
    """How many cells of a British entry are checked, and how many rules it breaks."""
    checked = unchecked_run = broken = 0
    for offset in range(length):
        cell = pointer(blocks, first + offset * step)
        if cell[-aside] and cell[aside]:
            unchecked_run += 1
            at_an_end = offset == 1 or offset == length - 1
            broken += unchecked_run > (1 if at_an_end else 2)
        else:
            checked, unchecked_run = checked + 1, 0
    return checked, broken + (checked < max(2, length // 2))


@inlined
def _strain(framed: FramedGrid, targets: Targets, scratch: Scratch, words: int) -> float:
    blocks, crossing_costs = pointer(framed.blocks, 0), pointer(framed.crossing_costs, 0)
    freedom, spread = pointer(scratch.freedom, 0), pointer(scratch.spread, 0)
    for cell in range(len(framed.blocks)):
        freedom[cell] = spread[cell] = 0.0
    for slot in range(words):
        first, step, length = _slot(scratch, slot)
        share, aside = _of_span(framed.span_freedom, first, step, length), framed.width + 3 - step
        for offset in range(length):
            cell = first + offset * step
            crossed = 1 - (blocks[cell - aside] & blocks[cell + aside])
            freedom[cell] += share - crossed * crossing_costs[cell] / 2
    for slot in range(words):
        first, step, length = _slot(scratch, slot)
        total = 0.0
        for offset in range(length):
            total += freedom[first + offset * step]
        lack = (targets.comfort - total / length) / 2
        for offset in range(length):
            spread[first + offset * step] += lack
    strain = 0.0
    for cell in range(len(framed.blocks)):
        lack = spread[cell]
        if lack > 0:
            strain += lack * min(lack, 1.0) ** 2
    return strain
