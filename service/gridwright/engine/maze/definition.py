"""The maze's entry in the catalogue."""

from gridwright.engine.board import Board, board_of
from gridwright.engine.drawing.primitives import Drawing, Stroke
from gridwright.engine.errors import InvalidInput
from gridwright.engine.maker import (
    CheckContext,
    Json,
    Made,
    MakeContext,
    Maker,
    repeated,
    sets,
    stats,
)
from gridwright.engine.maze.board import lay_region
from gridwright.engine.maze.frame import frame_for
from gridwright.engine.maze.generate import make_maze, warm_up
from gridwright.engine.maze.measures import Measures
from gridwright.engine.maze.options import MazeOptions
from gridwright.engine.maze.picture import draw_maze
from gridwright.engine.maze.piece import estimate_maze, maze_piece, size_to_fit
from gridwright.engine.maze.puzzle import Maze
from gridwright.engine.maze.walls import outline
from gridwright.engine.options import Counted
from gridwright.engine.printing.rules import read_rules
from gridwright.engine.puzzle_type import PuzzleType
from gridwright.engine.results import MakerReport
from gridwright.engine.web_page import web_page

MOST_CELLS_IN_A_THUMBNAIL = 20_000
MOST_CELLS_ON_A_SCREEN = 40_000


class CountedMazeOptions(Counted, MazeOptions):
    """Carve a maze, solve it and measure it."""


class MazeReport(MakerReport):
    measures: Measures


def check(options: CountedMazeOptions, context: CheckContext) -> None:
    cells = len(lay_region(options, context.limits.max_maze_cells).tiling)
    context.limits.check_limit("max_maze_cells", cells * options.count, "count", "cells in all")


def make(options: CountedMazeOptions, context: MakeContext) -> Made:
    watch = context.start_watch()
    maze = make_maze(options, context.seed, watch, max_cells=context.limits.max_maze_cells)
    result = {
        "stats": stats(watch),
        "measures": maze.measures.model_dump(),
        # Only the choice among candidates can be cut short and still give a maze.
        "time_limit_reached": options.difficulty is not None and watch.out_of_time(),
    }
    return Made([maze], result)


def _board(maze: Maze) -> Board:
    layout = maze.layout()
    frame = frame_for(layout.tiling)
    return board_of(
        draw_maze(layout, "puzzle", wall=maze.wall_width),
        frame.points(layout.tiling.centres),
        frame.unit,
    )


def _board_for_a_page(maze: Maze) -> Board:
    if maze.cells > MOST_CELLS_ON_A_SCREEN:
        message = (
            f"This maze has {maze.cells:,} cells, and a page plays {MOST_CELLS_ON_A_SCREEN:,} at "
            "most. Ask for .svg or .pdf."
        )
        raise InvalidInput("too_large_for_format", message, limit=MOST_CELLS_ON_A_SCREEN)
    return _board(maze)


def _thumbnail(maze: Maze) -> Drawing:
    """A maze too fine to make out gives its outline."""
    layout = maze.layout()
    if maze.cells <= MOST_CELLS_IN_A_THUMBNAIL:
        return draw_maze(layout, "puzzle", wall=maze.wall_width)
    frame = frame_for(layout.tiling)
    drawing = frame.blank()
    drawing.add(frame.segments(outline(layout.tiling, []), Stroke(frame.width / 100)))
    return drawing


def _at_size(fields: Json, size: int) -> Json:
    return {"rings": size} if fields.get("tiling") == "polar" else {"width": size, "height": size}


TYPE = PuzzleType(
    model=Maze,
    label="Mazes",
    files={"html": web_page(_board_for_a_page)},
    thumbnail=_thumbnail,
    board=_board,
    piece=maze_piece,
    rules=read_rules(__package__),
    player=True,
    difficulty=lambda maze: maze.measures.difficulty,
)
MAKER = Maker(
    kind="maze",
    label="Mazes",
    makes=Maze,
    options=CountedMazeOptions,
    make=repeated(make),
    result=MazeReport,
    check=check,
    warm_up=warm_up,
    estimate=estimate_maze,
    size_to_fit=size_to_fit,
    example={"count": 10, "puzzle": {}, "climb": {"difficulty": [1, 4]}},
    form={"tiling": "Cells", "mask": "Shape", "algorithm": "Algorithm"},
    at_size=_at_size,
    at_difficulty=sets("difficulty"),
)
MAKERS = [MAKER]
