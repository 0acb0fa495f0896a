"""A codeword on paper: as a worksheet, as a piece of a book's page, and as text."""

from functools import partial
from string import ascii_uppercase

from gridwright.engine.codeword.coded_grid import CodedGrid
from gridwright.engine.codeword.picture import (
    KeyBoxes,
    bare_grid,
    grid_drawing,
    least_cell,
    shown_letters,
)
from gridwright.engine.crossword.print.wording import wording_for
from gridwright.engine.drawing.fonts import check_text
from gridwright.engine.printing.figures import scaled_into, solved_grid_figure
from gridwright.engine.printing.handout import Handout, task_in
from gridwright.engine.printing.panels import GridWithPanels
from gridwright.engine.printing.piece import Piece
from gridwright.engine.printing.plain_text import under_title
from gridwright.engine.printing.rules import read_rules
from gridwright.engine.printing.settings import PrintSettings, Sizes

RULES = read_rules(__package__)


def handout(codeword: CodedGrid) -> Handout:
    task = task_in(codeword.language, RULES, ())
    return Handout(codeword, wording_for(codeword.language), task, partial(_layout, codeword))


def piece(codeword: CodedGrid, settings: PrintSettings) -> Piece:
    check_text(codeword.letters, "its grid")
    cells, sizes, grey = (codeword.width, codeword.height), settings.sizes, settings.grey_blocks
    return Piece(
        _described(cells),
        _layout(codeword, "puzzle", sizes, grey),
        solved_grid_figure(
            cells, sizes.solution_cell, partial(bare_grid, codeword, "solution", grey=grey)
        ),
        ornament=lambda box: scaled_into(bare_grid(codeword, "puzzle", grey=grey), box, None),
        level=codeword.difficulty,
    )


def stand_in(cells: tuple[int, int], settings: PrintSettings) -> Piece:
    sizes = settings.sizes
    layout = GridWithPanels(cells, least_cell(sizes), [KeyBoxes(ascii_uppercase, {}, sizes)], sizes)
    return Piece(_described(cells), layout, solved_grid_figure(cells, sizes.solution_cell))


def as_text(codeword: CodedGrid, view: str) -> str:
    shown = shown_letters(codeword, view)
    rows = [
        " ".join(f"{shown.get(number, number):>2}" if number else "##" for number in numbers)
        for numbers in codeword.numbers
    ]
    key = ["  ".join(f"{number}={letter}" for number, letter in sorted(shown.items()))]
    return under_title(codeword, rows, key)


def _layout(codeword: CodedGrid, view: str, sizes: Sizes, grey: bool = False) -> GridWithPanels:
    return GridWithPanels(
        (codeword.width, codeword.height),
        least_cell(sizes),
        [KeyBoxes(codeword.letters, shown_letters(codeword, view), sizes)],
        sizes,
        partial(grid_drawing, codeword, view, sizes=sizes, grey=grey),
    )


def _described(cells: tuple[int, int]) -> str:
    return f"a {cells[0]}×{cells[1]} codeword"
