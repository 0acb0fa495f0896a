"""An arrowword's grid, with its clues and arrows."""

from collections.abc import Iterator, Sequence

from gridwright.engine.arrowword.clue_cells import CELL, LEADING, setting_of
from gridwright.engine.arrowword.grid import ArrowEntry, ArrowGrid
from gridwright.engine.crossword.print.picture import HIDDEN_WORD_SHADE, grid_drawing
from gridwright.engine.drawing.primitives import (
    BLACK,
    LEAST_TYPE,
    THINNEST_LINE,
    Circle,
    Drawing,
    Path,
    Polygon,
    Rectangle,
    Shape,
    Stroke,
    Text,
    grey,
)
from gridwright.engine.drawing.restyle import restyled
from gridwright.engine.drawing.typefaces import NARROW
from gridwright.engine.printing.figures import frame_width, grid_pen, with_joined_lines

CLUE_SHADE = grey(0.89)

# As shares of a cell's side.
HEAD, HEAD_WIDTH, BEND, SHAFT = 0.17, 0.2, 0.18, 0.08
RING = 0.43


def bare_drawing(arrowword: ArrowGrid, view: str, cell: float = 24.0) -> Drawing:
    """Without clues: for the solutions of a book, and with arrows for a thumbnail."""
    picture = _cells(arrowword, view, cell, has_clues=False)
    if view != "solution":
        for entries in arrowword.by_clue_cell().values():
            picture.add(*_arrows(entries, cell))
    return picture


def full_drawing(arrowword: ArrowGrid, view: str, cell: float = 36.0) -> Drawing:
    """`cell` points for each cell, plus `frame_width(cell)` in each direction."""
    picture, edge = _cells(arrowword, view, cell, has_clues=True), frame_width(cell) / 2
    for (row, col), entries in arrowword.by_clue_cell().items():
        left, top, height = edge + col * cell, edge + row * cell, cell / len(entries)
        for place, entry in enumerate(entries):
            ems, lines = setting_of(entry.clue or "", arrowword.language, len(entries) > 1)
            size, middle = cell / ems, top + (place + 0.5) * height
            for number, line in enumerate(lines):
                y = middle + (LEADING * (number - (len(lines) - 1) / 2) + 0.27) * size
                picture.add(Text(left + cell / 2, y, line, size, anchor="middle", typeface=NARROW))
        if len(entries) > 1:
            ends = [(left, top + height), (left + cell, top + height)]
            picture.add(Path(ends, Stroke(THINNEST_LINE, cap="butt")))
        picture.add(*_arrows(entries, cell))
    for place, (row, col) in enumerate(
        arrowword.hidden_word.cells if arrowword.hidden_word else []
    ):
        picture.add(*_ring(edge + col * cell, edge + row * cell, cell, place + 1))
    return picture


def cell_in_ems(arrowword: ArrowGrid) -> float:
    """How many times the size of its smallest type a cell's side is."""
    settings = (
        setting_of(entry.clue or "", arrowword.language, len(entries) > 1)
        for entries in arrowword.by_clue_cell().values()
        for entry in entries
    )
    return max((each.cell for each in settings), default=CELL)


def _cells(arrowword: ArrowGrid, view: str, cell: float, has_clues: bool) -> Drawing:
    """Beside pale clue cells, the hidden word's cells are ringed and not shaded."""
    shade = CLUE_SHADE if has_clues else grey(0.62)

    def paled(shape: Shape) -> Shape:
        if not isinstance(shape, Rectangle) or (shape.fill == HIDDEN_WORD_SHADE and not has_clues):
            return shape
        fill = shade if shape.fill == BLACK else None
        return Rectangle(shape.x, shape.y, shape.width, shape.height, fill=fill)

    grid = grid_drawing(arrowword, view, cell=cell, numbers=False)
    return with_joined_lines(restyled(grid, paled))


def _arrows(entries: Sequence[ArrowEntry], cell: float) -> Iterator[Shape]:
    """Points are complex numbers here, in cells, so that one rule serves every side."""
    edge = frame_width(cell) / 2

    def on_page(*points: complex) -> list[tuple[float, float]]:
        return [(edge + cell * each.real, edge + cell * each.imag) for each in points]

    for place, entry in enumerate(entries):
        row, col = entry.clue_cell
        out = complex(entry.col - col, entry.row - row)
        along = 1 + 0j if entry.direction == "across" else 1j
        start = complex(col + 0.5, row + 0.5) + out / 2
        if out.real and len(entries) > 1:
            start += (place - 0.5) * 0.5j
        elif out != along:
            start -= 0.25 * along
        base = start
        if out != along:
            base = start + BEND * out + SHAFT * along
            pen = Stroke(grid_pen(cell).width, cap="butt", join="miter")
            yield Path(on_page(start, start + BEND * out, base), pen)
        side = along * 1j * HEAD_WIDTH / 2
        yield Polygon(on_page(base + side, base + HEAD * along, base - side), fill=BLACK)


def _ring(left: float, top: float, cell: float, place: int) -> Iterator[Shape]:
    """An open ring, whose gap has the letter's place in the hidden word."""
    size, pen = max(LEAST_TYPE * 1.01, 0.22 * cell), Stroke(THINNEST_LINE, grey(0.4))
    yield Circle(left + cell / 2, top + cell / 2, RING * cell, pen)
    right, bottom = left + 0.95 * cell, top + 0.95 * cell
    width = size * (0.3 + 0.55 * len(str(place)))
    yield Rectangle(right - width, bottom - size, width, size, fill=grey(1))
    yield Text(right - 0.1 * size, bottom - 0.1 * size, str(place), size, True, "end")
