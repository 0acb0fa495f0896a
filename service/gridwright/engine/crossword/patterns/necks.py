"""How well a pattern's white cells hang together."""

import numpy as np
from numpy.typing import NDArray

from gridwright.engine.intrinsics import entry_point, pointer


@entry_point
def pieces_and_necks(
    framed: NDArray[np.uint8], stride: int, walk: NDArray[np.int64]
) -> tuple[int, int]:
    """Connected pieces, and branches that hang by one cell (Hopcroft and Tarjan, 1973)."""
    blocks, cells = pointer(framed, 0), len(framed)
    order, lowest = pointer(walk, 0), pointer(walk, cells)
    tried, path = pointer(walk, 2 * cells), pointer(walk, 3 * cells)
    for cell in range(cells):
        order[cell] = tried[cell] = 0
    pieces = necks = seen = 0
    for root in range(cells):
        if blocks[root] or order[root]:
            continue
        pieces, seen, depth, path[0] = pieces + 1, seen + 1, 0, root
        order[root] = lowest[root] = seen
        while depth >= 0:
            cell = path[depth]
            way = tried[cell]
            if way < 4:
                beside = cell + (stride if way & 1 else 1) * (1 - (way & 2))
                tried[cell] += 1
                if order[beside]:
                    lowest[cell] = min(lowest[cell], order[beside])
                elif not blocks[beside]:
                    seen, depth = seen + 1, depth + 1
                    order[beside] = lowest[beside] = seen
                    path[depth] = beside
            else:
                depth -= 1
                if depth > 0:
                    parent = path[depth]
                    necks += lowest[cell] >= order[parent]
                    lowest[parent] = min(lowest[parent], lowest[cell])
    return pieces, necks
