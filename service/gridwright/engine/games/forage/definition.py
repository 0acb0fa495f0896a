"""The forage game's entry in the catalogue."""

from gridwright.engine.board import Board, board_of, figure_svg
from gridwright.engine.drawing.primitives import Drawing
from gridwright.engine.games.forage.generate import make_forage, warm_up
from gridwright.engine.games.forage.ground import check_forage
from gridwright.engine.games.forage.icons import COLOUR, NUMBER_AT
from gridwright.engine.games.forage.options import ForageOptions
from gridwright.engine.games.forage.picture import Picture
from gridwright.engine.games.forage.piece import estimate_forage, forage_piece
from gridwright.engine.games.forage.puzzle import Forage
from gridwright.engine.games.forage.simulator import RunSummary
from gridwright.engine.maker import CheckContext, Made, MakeContext, Maker, repeated, sets, stats
from gridwright.engine.options import Counted
from gridwright.engine.printing.rules import read_rules
from gridwright.engine.puzzle_type import PuzzleType
from gridwright.engine.results import MakerReport


class CountedForageOptions(Counted, ForageOptions):
    """Make a maze of corn for a hamster, or take yours; find par and run the strategies."""


class ForageReport(MakerReport):
    par: int | None
    upper_bound: int
    runs: list[RunSummary]


def check(options: CountedForageOptions, context: CheckContext) -> None:
    cells = (options.width or 1) * (options.height or 1)
    context.limits.check_limit("max_maze_cells", cells, "width", "cells")
    context.limits.check_limit("max_maze_cells", cells * options.count, "count", "cells in all")
    check_forage(options, context.limits.max_maze_cells)


def make(options: CountedForageOptions, context: MakeContext) -> Made:
    watch = context.start_watch()
    puzzle = make_forage(options, context.seed, watch, max_cells=context.limits.max_maze_cells)
    result = {
        "stats": stats(watch),
        "par": puzzle.par,
        "upper_bound": puzzle.upper_bound,
        "runs": [run.model_dump(exclude={"moves"}) for run in puzzle.runs],
    }
    return Made([puzzle], result)


def _board(forage: Forage) -> Board:
    picture = Picture(*forage.ground(), palette=COLOUR)
    icons, unit = picture.icons, picture.frame.unit
    board = board_of(_backdrop(forage, picture), picture.centres, unit)
    # The cob is centred on the room that it has for a number.
    cob = icons.corn((-NUMBER_AT[0] * icons.scale, -NUMBER_AT[1] * icons.scale))
    pieces = {"hamster": icons.hamster((0, 0)), "corn": cob}
    board.figures = {name: figure_svg(Drawing(0, 0, [each]), unit) for name, each in pieces.items()}
    board.rules = forage.caption("puzzle")
    return board


def _backdrop(forage: Forage, picture: Picture) -> Drawing:
    drawing = picture.frame.blank()
    house = picture.icons.house(picture.centres[forage.home], with_hamster=False)
    drawing.add(picture.thresholds(), *picture.walls(), house)
    return drawing


def _thumbnail(forage: Forage) -> Drawing:
    picture = Picture(*forage.ground(), palette=COLOUR)
    drawing = _backdrop(forage, picture)
    drawing.add(*(picture.icons.corn(picture.centres[pile.cell]) for pile in forage.piles))
    return drawing


TYPE = PuzzleType(
    model=Forage,
    label="Forage",
    thumbnail=_thumbnail,
    board=_board,
    piece=forage_piece,
    rules=read_rules(__package__),
    player=True,
)
MAKER = Maker(
    kind="forage",
    label="Hamster harvests",
    makes=Forage,
    options=CountedForageOptions,
    make=repeated(make),
    result=ForageReport,
    check=check,
    warm_up=warm_up,
    estimate=estimate_forage,
    example={"count": 4, "puzzle": {"piles": 5}, "climb": {"size": [7, 7]}},
    form={"piles": "Piles of grain"},
    at_size=sets("width", "height"),
)
MAKERS = [MAKER]
