"""The rules that editors hold American and British grids to."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from gridwright.engine.crossword.grid import Bar, Grid, Position

__all__ = ["Violation", "broken_rules", "symmetries"]

Style = Literal["american", "british"]
Symmetry = Literal["rotational", "mirror", "vertical", "diagonal"]

SHORTEST_ENTRY = 3
MOST_AMERICAN_WORDS = {(15, 15): 78, (21, 21): 140}
MOST_THEMELESS_WORDS = {(15, 15): 72}


class Violation(NamedTuple):
    rule: str
    message: str
    cells: list[Position]


def symmetries(grid: Grid) -> list[Symmetry]:
    """`rotational` is a half turn, `mirror` is left to right, `vertical` is top to bottom."""
    return list(dict.fromkeys(name for name, twin in _twins(grid) if not _unmatched(grid, twin)))


def twins_under(grid: Grid, symmetry: str | None = None) -> Callable[[int, int], Position]:
    """Gives a cell's twin, by default under the grid's first symmetry. Without one, itself."""
    named = [twin for name, twin in _twins(grid) if symmetry in (name, None)]
    kept = [twin for twin in named if not _unmatched(grid, twin)]
    return next(iter(kept or (named if symmetry else ())), lambda row, col: (row, col))


def _unmatched(grid: Grid, twin: Callable[[int, int], Position]) -> set[Position]:
    """The cells that differ from their twins, in their colour or by a bar."""
    white = grid.white_cells
    bars = {Bar.between(*(twin(*cell) for cell in bar.cells)) for bar in grid.bars}
    beside_bars = {cell for bar in bars ^ grid.bars for cell in bar.cells}
    return beside_bars | (white ^ {twin(*each) for each in white})


def broken_rules(grid: Grid, style: Style = "american") -> list[Violation]:
    slots_through = Counter(position for slot in grid.slots for position in slot.cells)
    of_style = _american if style == "american" else _british
    return [
        *_asymmetry(grid),
        *_pieces(grid),
        *_short_entries(grid),
        *of_style(grid, slots_through),
        *_repeats(grid),
    ]


def _american(grid: Grid, slots_through: Counter[Position]) -> Iterator[Violation]:
    if unchecked := sorted(each for each in grid.white_cells if slots_through[each] < 2):
        message = "Every white cell must be in both an across and a down entry."
        yield Violation("unchecked_cell", message, unchecked)
    most = MOST_AMERICAN_WORDS.get((grid.width, grid.height))
    if most is not None and len(grid.slots) > most:
        message = f"The grid has {len(grid.slots)} words. At this size, {most} is the most."
        yield Violation("too_many_words", message, [])


def _british(grid: Grid, slots_through: Counter[Position]) -> Iterator[Violation]:
    for slot in grid.slots:
        unchecked = [each for each in slot.cells if slots_through[each] < 2]
        marks = "".join("u" if each in unchecked else "c" for each in slot.cells)
        if marks.count("c") < len(marks) // 2:
            message = f"{slot} has {marks.count('c')} of {len(marks)} cells checked, under half."
            yield Violation("too_few_checked", message, unchecked)
        if (start := marks.find("uuu")) >= 0:
            message = f"{slot} has three unchecked cells in a row."
            yield Violation("three_unchecked", message, list(slot.cells[start : start + 3]))
        for ends in (slot.cells[:2], slot.cells[-2:]):
            if set(ends) <= set(unchecked) and len(marks) > 2:
                yield Violation(
                    "unchecked_end", f"{slot} has two unchecked cells at an end.", [*ends]
                )


def _asymmetry(grid: Grid) -> Iterator[Violation]:
    if not symmetries(grid):
        unmatched = sorted(_unmatched(grid, dict(_twins(grid))["rotational"]))
        message = "The pattern has no symmetry. These cells differ from their half-turn twins."
        yield Violation("asymmetric", message, unmatched)


def _pieces(grid: Grid) -> Iterator[Violation]:
    for piece in sorted(_connected(grid), key=len, reverse=True)[1:]:
        yield Violation("disconnected", "These cells are cut off from the rest.", sorted(piece))


def _short_entries(grid: Grid) -> Iterator[Violation]:
    for slot in grid.slots:
        if len(slot.cells) < SHORTEST_ENTRY:
            message = f"{slot} has fewer than {SHORTEST_ENTRY} letters."
            yield Violation("short_entry", message, list(slot.cells))


def _repeats(grid: Grid) -> Iterator[Violation]:
    for answer, first, second in grid.repeated_answers():
        message = f"{answer} is both {first} and {second}."
        yield Violation("repeated_answer", message, [*first.cells, *second.cells])


def _twins(grid: Grid) -> Iterator[tuple[Symmetry, Callable[[int, int], Position]]]:
    last_row, last_col = grid.height - 1, grid.width - 1
    yield "rotational", lambda row, col: (last_row - row, last_col - col)
    yield "mirror", lambda row, col: (row, last_col - col)
    yield "vertical", lambda row, col: (last_row - row, col)
    if grid.width == grid.height:
        yield "diagonal", lambda row, col: (col, row)
        yield "diagonal", lambda row, col: (last_col - col, last_row - row)


def _connected(grid: Grid) -> Iterator[list[Position]]:
    unseen = set(grid.white_cells)
    for start in sorted(unseen):
        if start not in unseen:
            continue
        unseen.remove(start)
        piece = [start]
        for row, col in piece:
            beside = {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)} & unseen
            beside = {each for each in beside if Bar.between((row, col), each) not in grid.bars}
            unseen -= beside
            piece += beside
        yield piece
