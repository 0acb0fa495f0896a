"""A crossword's piece of a book's page."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from gridwright.engine.crossword.clued_grid import HiddenWord
from gridwright.engine.crossword.print.picture import (
    grid_drawing,
    hidden_word_drawing,
    numbered_clue,
)
from gridwright.engine.crossword.print.wording import wording_for
from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.drawing.fonts import check_text
from gridwright.engine.drawing.primitives import LEAST_TYPE, Box, Drawing, Inset, Shape, Text
from gridwright.engine.drawing.restyle import restyled
from gridwright.engine.printing.figures import (
    miniature,
    scaled_into,
    solved_grid_figure,
    with_joined_lines,
)
from gridwright.engine.printing.grid_layout import GridWithLists
from gridwright.engine.printing.lists import TextList, TextLists
from gridwright.engine.printing.piece import Piece
from gridwright.engine.printing.settings import PrintSettings, Sizes

LEAST_SHADED_CELL = 18.0  # It has a number in two of its corners.
TRIAL_CELL = 20.0
MOST_ENTRIES_AT_LEVEL = (14, 44, 84, 120)  # Where no level of clues was asked for.
TEASED_ENTRIES = 3


def crossword_piece(crossword: Crossword, settings: PrintSettings) -> Piece:
    sizes, language, cells = settings.sizes, settings.language, (crossword.width, crossword.height)
    # Settled once, or it would be worked out from the grid for every clue.
    crossword = crossword.model_copy(update={"enumerations": crossword.shows_enumerations()})

    def grid(view: str, **options: Any) -> Drawing:
        picture = grid_drawing(crossword, view, grey_blocks=settings.grey_blocks, **options)
        return with_joined_lines(picture)

    def draw_puzzle(cell: float) -> Drawing:
        return grid("puzzle", cell=cell, number_size=max(sizes.number_share * cell, sizes.label))

    def draw_solution(cell: float) -> Drawing:
        return grid("solution", cell=cell, numbers=False)

    def draw_ornament(box: Box) -> Drawing:
        return scaled_into(grid("puzzle", numbers=False), box, None)

    contents = {letters for row in crossword.solution for letters in row if letters}
    check_text("".join(sorted(contents)), "its grid")
    topics = {
        "enumeration": crossword.shows_enumerations(),
        "rebus": any(len(letters) > 1 for letters in contents),
        "bars": crossword.bars,
        "lines": crossword.is_numbered_by_line,
        "word_bank": crossword.word_bank,
        "hidden_word": crossword.hidden_word,
    }
    least_cell = max(sizes.cell[0], LEAST_SHADED_CELL if crossword.hidden_word else 0)
    least_solved = sizes.solution_cell
    if topics["rebus"]:
        least_solved = max(least_solved, _cell_for_legible_letters(draw_solution(TRIAL_CELL)))
        if crossword.revealed:
            trial = grid("puzzle", cell=TRIAL_CELL, number_size=TRIAL_CELL)
            least_cell = max(least_cell, _cell_for_legible_letters(trial))
    lists = TextLists(list(_clue_lists(crossword, language)))
    footer = partial(_hidden_word, crossword, sizes, language)
    return Piece(
        describe_crossword(cells, len(crossword.entries)),
        GridWithLists(cells, least_cell, lists, sizes, draw_puzzle, footer),
        solved_grid_figure(cells, least_solved, draw_solution),
        frozenset(topic for topic, applies in topics.items() if applies),
        draw_ornament,
        partial(_teaser, crossword),
        level=1 + bisect_left(MOST_ENTRIES_AT_LEVEL, len(crossword.entries)),
    )


def _teaser(crossword: Crossword, box: Box) -> Drawing:
    """With a few long answers written in and shaded, crossing each other where they can."""
    spans = [
        {
            (
                entry.row + n * (entry.direction == "down"),
                entry.col + n * (entry.direction == "across"),
            )
            for n in range(len(entry.answer))
        }
        for entry in crossword.entries
        if entry.role != "theme"  # It would give the puzzle's joke away.
    ]
    white = {
        (row, col)
        for row, line in enumerate(crossword.solution)
        for col, cell in enumerate(line)
        if cell not in (None, "#")
    }
    shown: set[tuple[int, int]] = set()
    for _ in range(min(TEASED_ENTRIES, len(spans) // 3)):
        others = (span for span in spans if not span <= shown and span <= white)
        shown |= max(others, key=lambda span: (len(span & shown) == 1, len(span)), default=set())
    shaded = HiddenWord(answer="", display="", cells=sorted(shown))
    teased = crossword.model_copy(update={"revealed": shaded.cells, "hidden_word": shaded})
    grid = restyled(
        grid_drawing(teased, "puzzle", numbers=False),
        lambda shape: replace(shape, bold=True) if isinstance(shape, Text) else shape,
    )
    return miniature(grid, box)


def _cell_for_legible_letters(trial: Drawing) -> float:
    return 1.01 * TRIAL_CELL * LEAST_TYPE / min(text.size for text in trial.texts())


def _clue_lists(crossword: Crossword, language: str) -> Iterator[TextList]:
    words = wording_for(language)
    if crossword.notes:
        check_text(crossword.notes, "its notes")
        yield TextList("", [("", line) for line in crossword.notes.splitlines() if line])
    for direction, entries in crossword.as_listed().items():
        clues = [numbered_clue(crossword, entry) for entry in entries]
        for number, clue in clues:
            check_text(clue, f"the clue to {number} {direction}")
        yield TextList(words.heading(direction), clues)
    if crossword.word_bank:
        bank = ", ".join(word.replace(" ", "\N{NO-BREAK SPACE}") for word in crossword.word_bank)
        check_text(bank, "its word bank")
        yield TextList(words.word_bank, [("", bank)])
    if crossword.copyright:
        check_text(crossword.copyright, "its copyright")
        yield TextList("", [("", crossword.copyright)])


def _hidden_word(crossword: Crossword, sizes: Sizes, language: str, width: float) -> Drawing:
    """Its boxes under a label. Wider than `width` if even the least cells are too large."""
    if crossword.hidden_word is None:
        return Drawing(0, 0)
    draw = partial(hidden_word_drawing, crossword, "puzzle")
    fitting = TRIAL_CELL * (width - 2) / draw(cell=TRIAL_CELL).width
    boxes = draw(cell=max(sizes.cell[0], min(0.85 * sizes.cell[1], fitting)))
    label = wording_for(language).hidden_word
    top = 2.4 * sizes.body
    shapes: list[Shape] = [
        Text(width / 2, 1.8 * sizes.body, label, sizes.body, bold=True, anchor="middle"),
        Inset((width - boxes.width) / 2, top, boxes),
    ]
    return Drawing(max(width, boxes.width), top + boxes.height, shapes)


def describe_crossword(cells: tuple[int, int], clues: int) -> str:
    return f"a {cells[0]}×{cells[1]} crossword with {clues} clues"
