"""The web game's entry in the catalogue."""

from gridwright.engine.board import Board, board_of, figure_svg, rounded
from gridwright.engine.games.web import figures
from gridwright.engine.games.web.generate import make_web
from gridwright.engine.games.web.options import WebOptions
from gridwright.engine.games.web.picture import CREATURE, ROOMY_GAP, WebPicture
from gridwright.engine.games.web.piece import estimate_web, web_piece
from gridwright.engine.games.web.puzzle import Web
from gridwright.engine.games.web.solver import warm_up
from gridwright.engine.games.web.wording import rule_lines
from gridwright.engine.maker import Made, MakeContext, Maker, repeated, sets, stats
from gridwright.engine.options import Counted
from gridwright.engine.printing.rules import read_rules
from gridwright.engine.puzzle_type import PuzzleType
from gridwright.engine.results import MakerReport


class CountedWebOptions(Counted, WebOptions):
    """Spin a spider's web that can be won, or solve a level of your own."""


class WebReport(MakerReport):
    winnable: bool
    par: int | None


def make(options: CountedWebOptions, context: MakeContext) -> Made:
    watch = context.start_watch()
    made = make_web(options, context.seed, watch)
    result = {
        "stats": stats(watch, made.steps),
        "winnable": made.web.par is not None,
        "par": made.web.par,
        "time_limit_reached": made.time_limit_reached,
    }
    return Made([made.web], result)


def _board(web: Web) -> Board:
    picture = WebPicture(web.level(), web.knots, web.hub)
    spacing = ROOMY_GAP * picture.scale
    places = [(place.real, place.imag) for place in picture.places]
    board = board_of(picture.backdrop(), places, spacing)
    board.threads = [
        rounded([(point.real, point.imag) for point in picture.curve(thread)])
        for thread in web.threads
    ]
    pieces = {"spider": figures.spider(""), "bug": figures.bug("")}
    pieces |= {name: draw() for name, draw in figures.TOOLS.items()}
    scale = CREATURE.scale * picture.scale
    board.figures = {name: figure_svg(each, spacing, scale) for name, each in pieces.items()}
    board.rules = rule_lines(web.level(), web.par)
    return board


TYPE = PuzzleType(
    model=Web,
    label="Webs",
    thumbnail=lambda web: WebPicture(web.level(), web.knots, web.hub).draw([]),
    board=_board,
    piece=web_piece,
    rules=read_rules(__package__),
    player=True,
)
MAKER = Maker(
    kind="web",
    label="Spider webs",
    makes=Web,
    options=CountedWebOptions,
    make=repeated(make),
    result=WebReport,
    warm_up=warm_up,
    estimate=estimate_web,
    example={"count": 4, "puzzle": {}, "climb": {"difficulty": [1, 3]}},
    at_difficulty=sets("difficulty"),
)
MAKERS = [MAKER]
