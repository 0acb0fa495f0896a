"""Turns a request into the cells to be carved, refusing whatever is wrong in itself."""

import math
from typing import NamedTuple

import numpy as np

from gridwright.engine.errors import InvalidInput
from gridwright.engine.maze.algorithms.catalogue import ON_ANY_GRAPH, ON_RECTANGLES
from gridwright.engine.maze.graph import Cells, Flags, pieces
from gridwright.engine.maze.masks import Stencil, covered_cells, ink_radius, read_mask
from gridwright.engine.maze.options import Mask, MazeOptions
from gridwright.engine.maze.tilings import OUTSIDE, PITCH, Size, Tiling, make_tiling, ring_sizes

MAX_CELLS = 1_000_000

# The cells of a maze that is given no size: 8, 13, 20, 30 and 45 to the side of a square.
CELLS_BY_DIFFICULTY = {1: 64, 2: 169, 3: 400, 4: 900, 5: 2025}
USUAL_DIFFICULTY = 3

# Scaling a picture leaves crumbs at its sharp tips, which are dropped. A crumb has at most this
# many cells, and is at most this share of the largest piece.
CRUMB_CELLS = 4
CRUMB_SHARE = 0.1

FACING = 0.7  # The cosine of the angle by which a wall may be turned from its side of the maze.
SIDE_DEPTH = 0.12  # Of the maze's width or height.

_ALGORITHM_OF_OPTION = {
    "scan": "hunt_and_kill",
    "hunt_chance": "hunt_and_kill",
    "hunt_after": "hunt_and_kill",
    "pick": "growing_tree",
}


class Region(NamedTuple):
    """Cells in one piece, the ends that the request fixed, and where the others may be."""

    size: Size
    tiling: Tiling
    start: int | None
    end: int | None
    possible_ends: Cells
    opposite_sides: list[tuple[Cells, Cells]]
    """Those of them at the top and the bottom, and at the left and the right."""


def lay_region(options: MazeOptions, max_cells: int = MAX_CELLS) -> Region:
    """Raises `InvalidInput` unless the maze can be made. Carves nothing."""
    _check_combination(options)
    stencil = None if options.mask is None else read_mask(options.mask)
    size = _size_of_cell_map(options, stencil)
    is_scaled = size is None
    size = size or _choose_size(options, stencil)
    _check_cell_count(size, max_cells)
    whole = make_tiling(options.tiling, size)

    if stencil is None:
        inside = np.ones(len(whole), np.bool_)
    elif is_scaled:
        inside = _without_crumbs(whole, covered_cells(stencil.cropped(), whole))
        if options.tiling == "triangle":
            inside = _without_teeth(whole, inside)
    else:
        inside = stencil.ink.ravel()
    if stencil is not None or options.tiling == "triangle":
        _check_one_piece(whole, inside, options, is_scaled)
    tiling = whole.only(inside)

    start = _endpoint("start", options.start, whole, tiling, size)
    end = _endpoint("end", options.end, whole, tiling, size)
    if start is not None and start == end and len(tiling) > 1:
        raise InvalidInput(
            "invalid_endpoint",
            f"start and end are the same cell, {tiling.positions[start].tolist()}. Move one of "
            "them, or leave it out to get the farthest border cell.",
            field="end",
        )
    is_word = isinstance(options.mask, Mask) and options.mask.text is not None
    ends = _outermost(tiling) if is_word else tiling.border()
    return Region(size, tiling, start, end, ends, _opposite_sides(tiling, ends))


def _opposite_sides(tiling: Tiling, border: Cells) -> list[tuple[Cells, Cells]]:
    """A side is the cells near that edge of the picture whose outer wall faces that way."""
    places, walls = np.nonzero(tiling.neighbours[border] == OUTSIDE)
    cells = border[places]
    centres = tiling.centres[cells]
    outward = tiling.sides(cells, walls).middles() - centres

    def side(axis: int, sign: int) -> Cells:
        reach = sign * centres[:, axis]
        faces = sign * outward[:, axis] > FACING * np.hypot(*outward.T)
        if not faces.any():
            return border
        is_near = reach >= reach[faces].max() - SIDE_DEPTH * np.ptp(reach)
        return np.unique(cells[faces & is_near])

    def without_corners(ends: Cells, *neighbours: Cells) -> Cells:
        """Or both ends could lie along one edge."""
        rest = np.setdiff1d(ends, np.concatenate(neighbours))
        return rest if len(rest) else ends

    top, bottom, left, right = (side(axis, sign) for axis in (1, 0) for sign in (-1, 1))
    return [
        (top, without_corners(bottom, left, right)),
        (left, without_corners(right, top, bottom)),
    ]


def _outermost(tiling: Tiling) -> Cells:
    """The border cells that end a row. In the slots of a word, an arrow would be lost."""
    rows = tiling.positions[:, 0]
    changes = rows[1:] != rows[:-1]
    ends_a_row = np.append(True, changes) | np.append(changes, True) | (rows == rows[-1])
    border = tiling.border()
    return border[ends_a_row[border]] if tiling.route_by != "rings" else border


def _check_combination(options: MazeOptions) -> None:
    def refuse(field: str, message: str, **details: list[str]) -> InvalidInput:
        return InvalidInput("invalid_combination", message, field=field, **details)

    tiling, algorithm = options.tiling, options.algorithm
    if tiling == "polar" and (options.width or options.height):
        field = "width" if options.width else "height"
        raise refuse(field, f"A polar maze has no {field}. Give its size as rings.")
    if tiling != "polar" and options.rings:
        raise refuse(
            "rings", f"rings is for the polar tiling. For {tiling}, give width and height."
        )
    if algorithm in ON_RECTANGLES and (tiling != "square" or options.mask is not None):
        obstacle = "with a mask" if tiling == "square" else f"on the {tiling} tiling"
        raise refuse(
            "algorithm",
            f"The algorithm {algorithm} needs a plain square grid, and cannot work {obstacle}. "
            f"These can: {', '.join(ON_ANY_GRAPH)}.",
            algorithms=list(ON_ANY_GRAPH),
        )
    if options.weave and tiling != "square":
        raise refuse(
            "weave", f"weave works only on the square tiling, not on {tiling}. Change either."
        )
    for field, owner in _ALGORITHM_OF_OPTION.items():
        if getattr(options, field) is not None and algorithm != owner:
            raise refuse(
                field, f"{field} is an option of {owner}, not of {algorithm}. Change either."
            )


def _size_of_cell_map(options: MazeOptions, stencil: Stencil | None) -> Size | None:
    """The mask's own size, if it is to be taken cell for cell."""
    if stencil is None or options.tiling == "polar":
        return None
    height, width = stencil.ink.shape
    agrees = options.width in (None, width) and options.height in (None, height)
    asked_for = options.width is not None and options.height is not None
    return Size(width, height) if agrees and (stencil.is_cell_map or asked_for) else None


def _choose_size(options: MazeOptions, stencil: Stencil | None) -> Size:
    """Whatever the request left out, so that the picture is square or has the mask's shape."""
    ink = np.ones((1, 1), np.bool_) if stencil is None else stencil.cropped()
    cells = CELLS_BY_DIFFICULTY[options.difficulty or USUAL_DIFFICULTY]
    cells += 0 if stencil is None else stencil.least_cells
    inked = int(np.count_nonzero(ink))
    if options.tiling == "polar":
        coverage = 1 if stencil is None else inked / (math.pi * ink_radius(ink) ** 2)
        return Size(rings=options.rings or math.ceil(math.sqrt(cells / coverage / math.pi)))

    col_pitch, row_pitch = PITCH[options.tiling]
    cols_per_row = ink.shape[1] / ink.shape[0] * row_pitch / col_pitch
    width, height = options.width, options.height
    if width is None:
        rows = height or math.sqrt(cells * ink.size / inked / cols_per_row)
        width = max(2 if options.tiling == "triangle" else 1, round(rows * cols_per_row))
        if stencil is not None and not (stencil.is_cell_map and height):
            width |= 1  # A middle column keeps a symmetric shape symmetric.
    return Size(width, height or max(1, round(width / cols_per_row)))


def _check_cell_count(size: Size, max_cells: int) -> None:
    if size.rings is None:
        field, described = "width", f"{size.width}×{size.height}"
        fits = (size.width or 0) * (size.height or 0) <= max_cells
    else:
        field, described = "rings", f"{size.rings} rings"
        fits = size.rings**2 <= max_cells and sum(ring_sizes(size.rings)) <= max_cells
    if not fits:
        raise InvalidInput(
            "limit_exceeded",
            f"A maze of {described} has more cells than the limit of {max_cells:,}, which "
            "counts masked-out cells too. Make it smaller.",
            field=field,
            limit="max_maze_cells",
        )


def _without_crumbs(whole: Tiling, inside: Flags) -> Flags:
    piece = pieces(whole.neighbours, inside)
    sizes = np.bincount(piece[inside], minlength=len(whole))
    return inside & (sizes[piece] > min(CRUMB_CELLS, CRUMB_SHARE * sizes.max()))


def _without_teeth(whole: Tiling, inside: Flags) -> Flags:
    """Triangles that hang on by one side would give an outline a saw's edge."""
    company = ((whole.neighbours >= 0) & inside[whole.neighbours]).sum(axis=1)
    smooth: Flags = inside & (company != 1)
    return smooth if smooth.any() else inside


def _check_one_piece(whole: Tiling, inside: Flags, options: MazeOptions, is_scaled: bool) -> None:
    if not inside.any():
        raise InvalidInput(
            "invalid_mask", "At this size the mask covers no cell. Enlarge the maze.", field="mask"
        )
    piece = pieces(whole.neighbours, inside)
    firsts = np.flatnonzero(inside & (piece == np.arange(len(piece))))
    if len(firsts) == 1:
        return
    one, other = whole.positions[firsts[:2]].tolist()
    if options.mask is None:
        field, cause, remedy = "width", "This size", "Make the maze at least 2 cells wide."
    else:
        field, cause = "mask", "The mask"
        remedy = "Join them side to side, not just at a corner"
        remedy += ", or make the maze larger so that thin parts survive." if is_scaled else "."
    raise InvalidInput(
        "disconnected",
        f"{cause} leaves the cells in {len(firsts):,} separate pieces: there is no way from {one} "
        f"to {other}. {remedy}",
        field=field,
        pieces=len(firsts),
    )


def _endpoint(
    field: str, position: tuple[int, int] | None, whole: Tiling, tiling: Tiling, size: Size
) -> int | None:
    if position is None:
        return None
    wanted = np.array([position])
    if (cell := int(tiling.cells_at(wanted)[0])) >= 0:
        return cell
    if (masked := whole.cells_at(wanted)[0]) >= 0:
        nearest = np.hypot(*(tiling.centres - whole.centres[masked]).T).argmin()
        problem = f"is masked out. The nearest cell is {tiling.positions[nearest].tolist()}"
    elif size.rings is None:
        last_row, last_col = whole.positions[-1].tolist()
        problem = f"is outside the maze. Give [row, col] from [0, 0] to [{last_row}, {last_col}]"
    elif position[0] >= size.rings:
        problem = f"is outside the maze. Give [ring, index] with a ring from 0 to {size.rings - 1}"
    else:
        last = ring_sizes(size.rings)[position[0]] - 1
        problem = f"is outside the maze. In ring {position[0]}, give an index from 0 to {last}"
    raise InvalidInput("invalid_endpoint", f"{field} {list(position)} {problem}.", field=field)
