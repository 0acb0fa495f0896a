"""A fill-in on paper: as a worksheet, as a piece of a book's page, and as text."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from gridwright.engine.crossword.print.picture import grid_drawing as crossword_grid
from gridwright.engine.crossword.print.wording import wording_for
from gridwright.engine.drawing.fonts import check_text
from gridwright.engine.drawing.primitives import Drawing
from gridwright.engine.fill_in.listed_grid import ListedGrid
from gridwright.engine.printing.figures import (
    miniature,
    scaled_into,
    solved_grid_figure,
    with_joined_lines,
)
from gridwright.engine.printing.handout import Handout, task_in
from gridwright.engine.printing.panels import GridWithPanels, WordTable
from gridwright.engine.printing.piece import Piece
from gridwright.engine.printing.plain_text import under_title
from gridwright.engine.printing.rules import read_rules
from gridwright.engine.printing.settings import PrintSettings, Sizes

RULES = read_rules(__package__)
TEASED_WORDS = 3


def grid_drawing(
    fill_in: ListedGrid, view: str = "puzzle", cell: float = 24.0, grey: bool = False
) -> Drawing:
    grid = crossword_grid(fill_in.as_grid(), view, cell=cell, numbers=False, grey_blocks=grey)
    return with_joined_lines(grid)


def handout(fill_in: ListedGrid) -> Handout:
    task = task_in(fill_in.language, RULES, _topics(fill_in))
    layout = partial(_layout, fill_in, fill_in.language)
    return Handout(fill_in, wording_for(fill_in.language), task, layout)


def piece(fill_in: ListedGrid, settings: PrintSettings) -> Piece:
    check_text(" ".join(fill_in.words), "its words")
    cells, sizes, grey = (fill_in.width, fill_in.height), settings.sizes, settings.grey_blocks
    begun = fill_in.model_copy(update={"given": fill_in.words[-TEASED_WORDS:]})
    return Piece(
        _described(cells, len(fill_in.words)),
        _layout(fill_in, settings.language, "puzzle", sizes, grey),
        solved_grid_figure(
            cells, sizes.solution_cell, partial(grid_drawing, fill_in, "solution", grey=grey)
        ),
        _topics(fill_in),
        lambda box: scaled_into(grid_drawing(fill_in, grey=grey), box, None),
        lambda box: miniature(grid_drawing(begun), box),
        level=fill_in.difficulty,
    )


def stand_in(cells: tuple[int, int], words: Sequence[str], settings: PrintSettings) -> Piece:
    sizes = settings.sizes
    table = WordTable(_groups(sorted(words, key=len), settings.language), sizes)
    layout = GridWithPanels(cells, sizes.cell[0], [table], sizes)
    return Piece(
        _described(cells, len(words)), layout, solved_grid_figure(cells, sizes.solution_cell)
    )


def as_text(fill_in: ListedGrid, view: str) -> str:
    shown = set(fill_in.as_grid().revealed)
    rows = [
        " ".join(
            cell or " " if view == "solution" or cell in ("#", None) or (row, col) in shown else "."
            for col, cell in enumerate(cells)
        ).rstrip()
        for row, cells in enumerate(fill_in.solution)
    ]
    groups = _groups(fill_in.words, fill_in.language)
    lists = [f"{heading}: {', '.join(words)}" for heading, words in groups]
    return under_title(fill_in, rows, lists)


def _groups(words: Sequence[str], language: str) -> list[tuple[str, list[str]]]:
    """In a language without rules, a heading is the bare length."""
    rules = RULES.get(language)
    return [
        (rules.say("{letters}", length=length) if rules else str(length), list(equals))
        for length, equals in groupby(words, len)
    ]


def _layout(
    fill_in: ListedGrid, language: str, view: str, sizes: Sizes, grey: bool = False
) -> GridWithPanels:
    table = WordTable(_groups(fill_in.words, language), sizes, struck=fill_in.given)
    draw = partial(grid_drawing, fill_in, view, grey=grey)
    return GridWithPanels((fill_in.width, fill_in.height), sizes.cell[0], [table], sizes, draw)


def _topics(fill_in: ListedGrid) -> frozenset[str]:
    return frozenset(["given"] if fill_in.given else [])


def _described(cells: tuple[int, int], words: int) -> str:
    return f"a {cells[0]}×{cells[1]} fill-in with {words} words"
