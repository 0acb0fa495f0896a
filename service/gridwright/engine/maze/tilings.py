"""Square, hexagonal, triangular and polar tilings, each as cells, neighbours and wall geometry.

All share one form, as in Simon Tatham's puzzles, so that an algorithm never knows which it is on.
Cells are numbered row by row, or ring by ring. A corridor is about one unit wide, and y grows down.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.engine.maze.graph import Cells, Flags, Table, pieces

TilingName = Literal["square", "hex", "triangle", "polar"]
Floats = NDArray[np.float64]
Indices = NDArray[np.integer]

# What `neighbours` holds where there is no cell.
OUTSIDE = -1
HOLE = -2  # A gap in the mask that cannot be reached from outside.
NO_SIDE = -3  # This cell has fewer sides than others.

NORTH, EAST, SOUTH, WEST = range(4)

TRIANGLE_SIDE = 1.4
# How far apart the columns and the rows of each tiling lie.
PITCH = {
    "square": (1.0, 1.0),
    "hex": (math.sqrt(3) / 2, 1.0),
    "triangle": (TRIANGLE_SIDE / 2, TRIANGLE_SIDE * math.sqrt(3) / 2),
}

FIRST_RING_CELLS = 6
WIDEST_POLAR_CELL = 1.5  # A ring whose cells would be wider than this has twice as many.


class Lines(NamedTuple):
    """Rows of (x1, y1, x2, y2). A line with a radius is a clockwise arc round the origin."""

    ends: Floats
    radii: Floats

    def middles(self) -> Floats:
        chord = (self.ends[:, :2] + self.ends[:, 2:]) / 2
        curved = self.radii > 0
        chord[curved] *= (self.radii[curved] / np.hypot(*chord[curved].T))[:, None]
        return chord


@dataclass(frozen=True, eq=False)
class Tiling:
    positions: Table  # Each cell's (row, col) or (ring, index), in ascending order.
    neighbours: Table
    centres: Floats
    sides: Callable[[Indices, Indices], Lines]  # The geometry of (cell, side) pairs.
    route_by: Literal["centres", "doors", "rings"]  # What makes a drawn route look smooth.

    def __len__(self) -> int:
        return len(self.positions)

    def border(self) -> Cells:
        """The cells on the outer wall."""
        sides = np.flatnonzero(self.neighbours == OUTSIDE)
        return np.unique(sides // self.neighbours.shape[1]).astype(np.int32)

    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        wall = self.sides(*np.nonzero(self.neighbours == OUTSIDE))
        points = np.vstack([wall.ends.reshape(-1, 2), wall.middles()])
        (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        return left, top, right, bottom

    def cells_at(self, positions: Indices) -> NDArray[np.int64]:
        """The cell at each position, or -1."""
        known, wanted = _as_keys(self.positions), _as_keys(positions)
        found = np.searchsorted(known, wanted).clip(max=len(self) - 1)
        return np.where(known[found] == wanted, found, -1)

    def only(self, inside: Flags) -> "Tiling":
        """The tiling cut down to the cells that are `inside`, numbered afresh."""
        if inside.all():
            return self
        gap = pieces(self.neighbours, ~inside)
        number = np.where(np.isin(gap, gap[self.border()]), OUTSIDE, HOLE).astype(np.int32)
        kept = np.flatnonzero(inside)
        number[kept] = np.arange(len(kept))
        beyond = self.neighbours[kept]
        all_sides = self.sides
        return replace(
            self,
            positions=self.positions[kept],
            neighbours=np.where(beyond >= 0, number[beyond.clip(min=0)], beyond),
            centres=self.centres[kept],
            sides=lambda cells, sides: all_sides(kept[cells], sides),
        )


def _as_keys(positions: Indices) -> NDArray[np.int64]:
    wide = positions.astype(np.int64)
    return wide[:, 0] * 2**32 + wide[:, 1]


class Size(NamedTuple):
    """`width` and `height`, or for the polar tiling `rings`. The others are None."""

    width: int | None = None
    height: int | None = None
    rings: int | None = None


def make_tiling(name: TilingName, size: Size) -> Tiling:
    if name == "polar":
        assert size.rings
        return polar(size.rings)
    assert size.width
    assert size.height
    return {"square": square, "hex": hexagonal, "triangle": triangular}[name](
        size.width, size.height
    )


def square(width: int, height: int) -> Tiling:
    """Sides run north, east, south, west."""
    grid = _Grid(width, height)
    neighbours = grid.table(grid.step(-1, 0), grid.step(0, 1), grid.step(1, 0), grid.step(0, -1))
    centres = grid.table(grid.cols + 0.5, grid.rows + 0.5)
    corners = np.array([[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]])
    return Tiling(grid.positions(), neighbours, centres, _polygons(centres, corners), "centres")


def hexagonal(width: int, height: int) -> Tiling:
    """Flat-topped hexagons, odd columns half a cell lower. Sides run clockwise from north."""
    grid = _Grid(width, height)
    low = grid.cols % 2 == 1

    def diagonal(down: int, right: int) -> Table:
        return np.where(low, grid.step(down, right), grid.step(down - 1, right))

    neighbours = grid.table(
        grid.step(-1, 0),
        diagonal(0, 1),
        diagonal(1, 1),
        grid.step(1, 0),
        diagonal(1, -1),
        diagonal(0, -1),
    )
    centres = grid.table(grid.cols * PITCH["hex"][0], grid.rows + low / 2)
    half = 0.5 / math.sqrt(3)  # Of a side.
    corners = np.array(
        [[(-half, -0.5), (half, -0.5), (2 * half, 0), (half, 0.5), (-half, 0.5), (-2 * half, 0)]]
    )
    return Tiling(grid.positions(), neighbours, centres, _polygons(centres, corners), "centres")


def triangular(width: int, height: int) -> Tiling:
    """A cell points up where row + col is even. Sides run left, right, base."""
    grid = _Grid(width, height)
    down = (grid.rows + grid.cols) % 2 == 1
    base = np.where(down, grid.step(-1, 0), grid.step(1, 0))
    neighbours = grid.table(grid.step(0, -1), grid.step(0, 1), base)
    half, tall = PITCH["triangle"]
    centres = grid.table(grid.cols * half, (grid.rows + np.where(down, 1 / 3, 2 / 3)) * tall)
    upright = np.array([(-half, tall / 3), (0, -2 * tall / 3), (half, tall / 3)])
    sides = _polygons(centres, np.array([upright, upright * (1, -1)]), down.ravel().astype(np.int8))
    return Tiling(grid.positions(), neighbours, centres, sides, "doors")


class _Grid:
    """Rows and columns, as arrays that broadcast against each other."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = np.arange(height, dtype=np.int32)[:, None]
        self.cols = np.arange(width, dtype=np.int32)[None, :]
        self._padded = np.full((height + 2, width + 2), OUTSIDE, np.int32)
        self._padded[1:-1, 1:-1] = self.rows * width + self.cols

    def step(self, down: int, right: int) -> Table:
        """For each cell, the one so many rows down and columns to the right."""
        return self._padded[1 + down :, 1 + right :][: self.height, : self.width]

    def table(self, *columns: NDArray[Any]) -> NDArray[Any]:
        """A row for each cell."""
        table = np.empty((self.height, self.width, len(columns)), np.result_type(*columns))
        for number, column in enumerate(columns):
            table[:, :, number] = column
        return table.reshape(-1, len(columns))

    def positions(self) -> Table:
        return self.table(self.rows, self.cols)


def _polygons(
    centres: Floats, corners: Floats, shape_of: Indices | None = None
) -> Callable[[Indices, Indices], Lines]:
    """Side k of a cell runs from corner k of its shape to the next."""

    def lines(cells: Indices, sides: Indices) -> Lines:
        shapes = 0 if shape_of is None else shape_of[cells]
        following = (sides + 1) % corners.shape[1]
        ends = np.hstack([corners[shapes, sides], corners[shapes, following]])
        ends += np.tile(centres[cells], 2)
        return Lines(ends, np.zeros(len(ends)))

    return lines


def ring_sizes(rings: int) -> list[int]:
    sizes = [1, FIRST_RING_CELLS][:rings]
    for ring in range(2, rings):
        too_wide = math.tau * ring / sizes[-1] > WIDEST_POLAR_CELL
        sizes.append(sizes[-1] * 2 if too_wide else sizes[-1])
    return sizes


_INWARD, _CLOCKWISE, _ANTICLOCKWISE, _OUTWARD = range(4)


def polar(rings: int) -> Tiling:
    """Ring 0 is the middle cell. Indices run clockwise from the top.

    Sides run inward, clockwise, anticlockwise, and outward once or twice. The middle cell has six,
    all outward.
    """
    sizes = np.array(ring_sizes(rings))
    ring = np.repeat(np.arange(rings), sizes)
    first = np.cumsum(sizes) - sizes
    index = np.arange(len(ring)) - first[ring]
    size = sizes[ring]
    # How many cells each one touches in the next ring.
    fan = np.append(sizes[1:] // sizes[:-1], 1)[ring]
    fan[0] = FIRST_RING_CELLS
    inner = (ring - 1).clip(min=0)
    outward = np.where(ring == rings - 1, OUTSIDE, first[ring] + size + index * fan)

    neighbours = np.full((len(ring), FIRST_RING_CELLS), NO_SIDE, np.int32)
    neighbours[:, _INWARD] = first[inner] + index * sizes[inner] // size
    neighbours[:, _CLOCKWISE] = first[ring] + (index + 1) % size
    neighbours[:, _ANTICLOCKWISE] = first[ring] + (index - 1) % size
    neighbours[:, _OUTWARD] = outward
    neighbours[:, _OUTWARD + 1] = np.where(fan == 2, outward + 1, NO_SIDE)
    neighbours[0] = 1 + np.arange(FIRST_RING_CELLS) if rings > 1 else OUTSIDE

    def lines(cells: Indices, sides: Indices) -> Lines:
        part = np.where(cells == 0, sides, sides - _OUTWARD)
        is_outer = part >= 0
        is_inner = ~is_outer & (sides == _INWARD)
        start = np.where(is_outer, part / fan[cells], sides == _CLOCKWISE) + index[cells]
        stop = start + np.where(is_outer, 1 / fan[cells], is_inner)
        near, far = ring[cells] + is_outer, ring[cells] + ~is_inner
        ends = [_around(near, start / size[cells]), _around(far, stop / size[cells])]
        return Lines(np.hstack(ends), np.where(near == far, near, 0.0))

    centres = _around(np.where(ring == 0, 0, ring + 0.5), (index + 0.5) / size)
    positions = np.column_stack([ring, index]).astype(np.int32)
    return Tiling(positions, neighbours, centres, lines, "rings")


def _around(radius: NDArray[Any], turns: Floats) -> Floats:
    angle = math.tau * turns
    return np.column_stack([radius * np.sin(angle), -radius * np.cos(angle)])
