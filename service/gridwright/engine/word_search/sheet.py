"""A word search on paper: as a worksheet, as a piece of a book's page, and as text."""

from collections.abc import Callable, Sequence
from functools import partial

from gridwright.engine.crossword.print.wording import wording_for
from gridwright.engine.drawing.fonts import check_text
from gridwright.engine.drawing.primitives import Drawing, Text
from gridwright.engine.drawing.text import wrap_text
from gridwright.engine.printing.figures import Figure, blank, miniature, solved_grid_figure
from gridwright.engine.printing.handout import Handout, task_in
from gridwright.engine.printing.panels import GridWithPanels, Panel, WordTable
from gridwright.engine.printing.piece import Piece
from gridwright.engine.printing.plain_text import under_title
from gridwright.engine.printing.rules import read_rules
from gridwright.engine.printing.settings import PrintSettings, Sizes
from gridwright.engine.word_search.letter_grid import LetterGrid
from gridwright.engine.word_search.picture import LETTER_SIZE, MessageBoxes, excerpt, grid_drawing
from gridwright.engine.words.alphabet import LANGUAGES, Language

RULES = read_rules(__package__)
LEAST_CELL = 13.0


def handout(search: LetterGrid) -> Handout:
    task = task_in(search.language, RULES, _topics(search))
    layout = partial(_layout, search, search.language)
    return Handout(search, wording_for(search.language), task, layout)


def piece(search: LetterGrid, settings: PrintSettings) -> Piece:
    check_text(
        "".join(sorted({each for row in search.letters for each in row if each})), "its grid"
    )
    for entry in search.entries:
        check_text(entry.display, "its words")
    message = search.hidden_message.display if search.hidden_message else ""
    check_text(message, "its hidden message")
    cells, sizes = (search.width, search.height), settings.sizes
    draw_solution = partial(grid_drawing, search, "solution", sizes=sizes)
    return Piece(
        _described(cells, len(search.entries)),
        _layout(search, settings.language, "puzzle", sizes),
        _solution_figure(cells, message, sizes, draw_solution),
        _topics(search),
        lambda box: miniature(excerpt(search), box),
        lambda box: miniature(excerpt(search), box),
        search.difficulty,
    )


def stand_in(
    cells: tuple[int, int], words: Sequence[str], message: Sequence[int], settings: PrintSettings
) -> Piece:
    sizes = settings.sizes
    panels: list[Panel] = [WordTable([("", words)], sizes)]
    panels += [MessageBoxes(_label(settings.language), message, "", sizes)] if message else []
    layout = GridWithPanels(cells, _least_cell(sizes), panels, sizes)
    return Piece(
        _described(cells, len(words)),
        layout,
        _solution_figure(cells, " ".join("n" * each for each in message), sizes, blank),
    )


def as_text(search: LetterGrid, view: str) -> str:
    solved, message = view == "solution", search.hidden_message
    shown = {cell for entry in search.entries for cell in entry.cells()}
    rows = [
        " ".join(
            "." if letter and solved and (row, col) not in shown else letter or " "
            for col, letter in enumerate(line)
        ).rstrip()
        for row, line in enumerate(search.letters)
    ]
    words = [
        f"{word}  {entry.row + 1},{entry.col + 1} {entry.direction}" if solved else word
        for entry, word in zip(search.entries, listed_words(search), strict=True)
    ]
    parts = [rows, words]
    if message:
        blanks = "   ".join(" ".join("_" * length) for length in message.lengths)
        parts.append([f"{_label(search.language)}: {message.display if solved else blanks}"])
    return under_title(search, *parts)


def listed_words(search: LetterGrid) -> list[str]:
    """In capitals, as the grid has them."""
    capital = LANGUAGES.get(search.language, Language()).capital
    return ["".join(map(capital, entry.display)).replace("ẞ", "SS") for entry in search.entries]


def _layout(search: LetterGrid, language: str, view: str, sizes: Sizes) -> GridWithPanels:
    panels: list[Panel] = [WordTable([("", listed_words(search))], sizes)]
    if message := search.hidden_message:
        letters = message.answer * (view == "solution")
        panels.append(MessageBoxes(_label(language), message.lengths, letters, sizes))
    draw = partial(grid_drawing, search, view, sizes=sizes)
    return GridWithPanels((search.width, search.height), _least_cell(sizes), panels, sizes, draw)


def _least_cell(sizes: Sizes) -> float:
    return max(LEAST_CELL, sizes.clue[0] / LETTER_SIZE)


def _solution_figure(
    cells: tuple[int, int], message: str, sizes: Sizes, draw: Callable[[float], Drawing]
) -> Figure:
    """The message stands under the grid, in as many rows of cells as it has lines."""
    lines = wrap_text(message, cells[0], LETTER_SIZE, face=sizes.text)

    def captioned(cell: float) -> Drawing:
        picture = draw(cell)
        for line in lines:
            picture.height += cell
            x, y = picture.width / 2, picture.height - 0.2 * cell
            picture.add(Text(x, y, line, LETTER_SIZE * cell, anchor="middle", typeface=sizes.text))
        return picture

    return solved_grid_figure((cells[0], cells[1] + len(lines)), sizes.solution_cell, captioned)


def _label(language: str) -> str:
    known = RULES.get(language)
    return known.phrases["message"] if known else wording_for(language).hidden_word


def _topics(search: LetterGrid) -> frozenset[str]:
    directions = {entry.direction for entry in search.entries}
    topics = {
        "diagonal": any(len(each) == 2 for each in directions),
        "backwards": not directions.isdisjoint({"W", "N", "NW", "SW"}),
        "nested": any(entry.inside for entry in search.entries),
        "message": search.hidden_message,
        "spelt_out": any(
            set(e.display.upper()) & set("ÄÖÜ") - set(e.answer) for e in search.entries
        ),
    }
    return frozenset(topic for topic, applies in topics.items() if applies)


def _described(cells: tuple[int, int], words: int) -> str:
    return f"a {cells[0]}×{cells[1]} word search with {words} words"
