"""How clues are set in a cell, and which words have a clue that fits."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridwright.engine.drawing.hyphenation import Breaks, break_points, joints, short_lines
from gridwright.engine.drawing.typefaces import NARROW
from gridwright.engine.words.entry import Entry
from gridwright.engine.words.layers import Layers, answers_where
from gridwright.engine.words.sublist import Sublist

# In ems of the clues' type.
CELL, PADDING, LEADING = 4.7, 0.17, 1.02
_SHRINKING, _AMPLE_PADDING = 1.04, 0.35
# From best to worst. Publishers part a compound at its joint rather than let it near the lines.
_WAYS: list[tuple[float, Breaks | None]] = [
    (_AMPLE_PADDING, None),
    (_AMPLE_PADDING, joints),
    (PADDING, None),
    (PADDING, joints),
    (PADDING, break_points),
]


class Setting(NamedTuple):
    cell: float
    """The cell's side in ems. It is larger than `CELL` only for a clue that was written in."""
    lines: list[str]


def fits(clue: str, language: str, is_shared: bool) -> bool:
    return _any_fits([clue], language, is_shared, CELL)


def setting_of(clue: str, language: str, is_shared: bool) -> Setting:
    """In type as small as it takes, so that nothing is ever cut off."""
    cell = CELL
    while not _any_fits([clue], language, is_shared, cell):
        cell *= _SHRINKING
    most = _most_lines(is_shared, cell)
    ways = (_even_lines(clue, language, cell - 2 * pad, most, breaks) for pad, breaks in _WAYS)
    return Setting(cell, next(filter(None, ways)))


def with_short_clues(layers: Layers) -> Layers:
    """The words that could stand anywhere, since one of their clues fits half a cell."""

    def build() -> Layers:
        language, unclued = layers.alphabet.language, set(layers.answers())

        def has_short_clue(entry: Entry) -> bool:
            if not entry.clues or entry.answer not in unclued:
                return False
            unclued.remove(entry.answer)  # A word has the clues of the first list with any.
            return _any_fits(entry.clues, language, is_shared=True, cell=CELL)

        lists = layers.lists.values()
        short = set().union(*(answers_where(each, [""], has_short_clue) for each in lists))
        return Layers({name: Sublist(each, short) for name, each in layers.lists.items()})

    return layers.derived("short clues", build)


def short_clues(clues: Sequence[str], language: str) -> Iterator[str]:
    return (clue for clue in clues if fits(clue, language, is_shared=True))


def _any_fits(clues: Sequence[str], language: str, is_shared: bool, cell: float) -> bool:
    measure, most = cell - 2 * PADDING, _most_lines(is_shared, cell)
    for breaks in None, break_points:  # Hyphenation is slow, and so comes last.
        for clue in clues:
            if short_lines(clue, language, measure, most, NARROW, breaks):
                return True
    return False


def _most_lines(is_shared: bool, cell: float) -> int:
    return int((cell / (1 + is_shared) - PADDING) / LEADING)


def _even_lines(
    clue: str, language: str, measure: float, most: int, breaks: Breaks | None
) -> list[str] | None:
    """As narrow as they can be without another line or hyphen."""
    lines = short_lines(clue, language, measure, most, NARROW, breaks)
    while lines and len(lines) > 1:
        measure /= _SHRINKING
        evener = short_lines(clue, language, measure, len(lines), NARROW, breaks)
        if evener is None or "".join(evener).count("-") > "".join(lines).count("-"):
            break
        lines = evener
    return lines
