"""A maze's piece of a book's page, and the size at which it fits one."""

from bisect import bisect
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gridwright.engine.drawing.primitives import Box, Drawing, Inset
from gridwright.engine.errors import InvalidInput
from gridwright.engine.maze.board import lay_region
from gridwright.engine.maze.characters import SMALLEST, draw_with_characters
from gridwright.engine.maze.frame import EDGE, frame_for
from gridwright.engine.maze.masks import read_mask
from gridwright.engine.maze.options import Mask, MazeOptions
from gridwright.engine.maze.picture import draw_maze
from gridwright.engine.maze.puzzle import Maze
from gridwright.engine.maze.tilings import Tiling
from gridwright.engine.printing.figures import Figure
from gridwright.engine.printing.piece import Fields, Piece, options_in
from gridwright.engine.printing.settings import PrintSettings

EASY_MAZE, EASY_WEAVE = 1.75, 2.6  # Times the least corridor of a solution.
# Between what the mazes of each `difficulty` usually measure.
WASTED_STEPS_AT_LEVEL = (35, 155, 480, 1_270)
FINEST_ORNAMENT = 2.5  # Points. With narrower corridors, a maze is a blot.


def maze_piece(maze: Maze, settings: PrintSettings) -> Piece:
    layout, sizes = maze.layout(), settings.sizes
    # Each picture lays the maze out anew, since a book would otherwise hold a thousand layouts.
    draw, draw_solution = (partial(_picture, maze, view) for view in ("puzzle", "solution"))
    is_weave = len(layout.tunnels()) > 0
    comfort = EASY_WEAVE if is_weave else EASY_MAZE
    ornament = Figure(_box(layout.tiling, FINEST_ORNAMENT))
    return Piece(
        f"a maze of {maze.cells:,} cells",
        Figure(
            _puzzle_box(layout.tiling, settings),
            partial(_illustrated, maze) if settings.illustrated else draw,
        ),
        Figure(_box(layout.tiling, sizes.solution_corridor), draw_solution, comfort),
        frozenset(["weave"] * is_weave + ["characters"] * settings.illustrated),
        lambda box: draw(box) if ornament.scale_in(box) >= 1 else Drawing(0, 0),
        partial(_teaser, maze),
        level=1 + bisect(WASTED_STEPS_AT_LEVEL, maze.measures.difficulty),
    )


def estimate_maze(request: Fields, settings: PrintSettings) -> tuple[Piece, Piece]:
    tiling, sizes = lay_region(options_in(request, MazeOptions)).tiling, settings.sizes
    puzzle, solution = _puzzle_box(tiling, settings), _box(tiling, sizes.solution_corridor)
    piece = Piece(f"a maze of {len(tiling):,} cells", Figure(puzzle), Figure(solution))
    return piece, piece


def size_to_fit(request: Fields, fits: Callable[[Fields], bool]) -> dict[str, int]:
    """The most that fits, for a maze that has no size and whose usual one is too large."""
    options = options_in(request, MazeOptions)

    def is_small_enough(size: dict[str, int]) -> bool:
        with suppress(InvalidInput):  # A mask may fall apart at this size.
            return fits({**request, **size})
        return False

    if not _is_scalable(options) or is_small_enough({}):
        return {}
    usual = lay_region(options).size
    name, side = ("rings", usual.rings) if usual.rings else ("width", usual.width or 0)
    widest = next(filter(is_small_enough, ({name: n} for n in range(side - 1, 2, -1))), {})
    if options.mask is None and (width := widest.get("width")):
        # A page is taller than wide, which gives back some of the cells.
        most = side * (usual.height or 0) // width
        taller = ({"width": width, "height": height} for height in range(most, 0, -1))
        return next(filter(is_small_enough, taller), widest)
    return widest


def _is_scalable(options: MazeOptions) -> bool:
    if options.width or options.height or options.rings or options.start or options.end:
        return False
    if isinstance(options.mask, Mask) and options.mask.text:  # Smaller, it could not be read.
        return False
    return options.mask is None or not read_mask(options.mask).is_cell_map


def _picture(maze: Maze, view: str, box: Box) -> Drawing:
    return maze.figure(view, *box)


def _illustrated(maze: Maze, box: Box) -> Drawing:
    return draw_with_characters(maze.layout(), maze.wall_width, box)


def _teaser(maze: Maze, box: Box) -> Drawing:
    """With heavy walls, and its arrows in the margin of the card that it lies on."""
    layout, spill = maze.layout(), 0.04 * min(box)
    larger = Box(box.width + 2 * spill, box.height + 2 * spill)
    wall = 0.17 * frame_for(layout.tiling, larger).unit
    begun = draw_maze(layout, "begun", larger, wall)
    width, height = begun.width - 2 * spill, begun.height - 2 * spill
    return Drawing(width, height, [Inset(-spill, -spill, begun)])


def _puzzle_box(tiling: Tiling, settings: PrintSettings) -> Box:
    width, height = _box(tiling, settings.sizes.corridor)
    return Box(*(side + 2 * SMALLEST if settings.illustrated else side for side in (width, height)))


def _box(tiling: Tiling, corridor: float) -> Box:
    """What a maze and its arrows take up with corridors of that width."""
    frame = frame_for(tiling)
    scale = corridor / frame.unit
    return Box(*((side - 2 * EDGE) * scale + 2 * EDGE for side in (frame.width, frame.height)))
