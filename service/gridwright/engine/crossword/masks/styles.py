"""What each style asks of a pattern."""

from collections.abc import Callable
from typing import NamedTuple

from gridwright.engine.crossword.masks.mask import Frame

Rule = Callable[[Frame, int, int, int], tuple[int, float]]
"""Given the blocks and the first cells across and down: the cells at fault, and a further cost."""


class MaskStyle(NamedTuple):
    name: str
    shortest: int
    crossed: tuple[float, float, float]
    """The share of letters that two entries use: the least, the aim and the most."""
    block_share: float
    touching: float
    """The cost of two blocks side by side."""
    side: int
    symmetry: str
    rule: Rule | None = None
    pair: float = 0.0
    """The further cost of an entry of two letters, of which a book soon runs out."""


_OPENING, _COST_OF_A_BLOCK_IN_IT = 8, 2.5


def _long_openings(frame: Frame, blocks: int, across: int, down: int) -> tuple[int, float]:
    """A kare bulmaca starts its first row and its first column with a long answer."""
    opening = frame.top % (1 << _OPENING) | frame.left % (1 << _OPENING * frame.stride)
    return blocks & frame.bit(0, 0), _COST_OF_A_BLOCK_IN_IT * (blocks & opening).bit_count()


SMALLEST_MASK = 6
MASK_STYLES = {
    "indonesian": MaskStyle("Indonesian grid", 3, (0.6, 0.64, 0.7), 0.25, 0.35, 15, "rotational"),
    "turkish": MaskStyle(
        "Turkish grid", 2, (0.86, 0.93, 1.0), 0.17, 0.7, 10, "none", _long_openings
    ),
}
