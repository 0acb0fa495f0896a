"""The state of a search, as plain arrays that a kernel can leave and take up again.

A cell holds a mask of its possible letters. A slot holds its possible words, its *domain*, in the
arena: first a mask for each position, of the letters that those words may have there, and then
the words, as a bitset while they are many and as a list of rows after that. A domain is copied
the first time it shrinks after a decision, so going back only has to move pointers.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.engine.words.index import BLOCK, LANES, WordIndex

Record = Any
NONE = -1
MAX_LETTERS = 64
SAMPLE = 200
"""About how many of a bitset's words are weighed to choose a letter."""
UNCOUNTED = 2**30
"""A slot's count is this or more until its bitset is first revised."""

FEW_LETTERS = 10
"""Filtering a bitset for a cell with more letters left costs more than it saves."""
_ROOM_FOR_STEPS = 6
"""How many of the largest possible steps the arena holds at first. Most are far smaller."""

# The role of a slot.
OPEN = 0
HELD = 1
"""Its letters are given, so it has no domain. It only keeps its word from the others."""
IGNORED = 2

# Why a kernel returned.
PAUSED = 0
FILLED = 1
EXHAUSTED = 2
NEEDS_ROOM = 3


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


CELL = _record(
    letters=np.uint64,
    allowed=np.uint64,  # its letters before the search begins
    weight=np.float64,  # grows when a domain is emptied through this cell
    hint=np.int32,  # the letter to try first, or NONE
    given=np.bool_,
    left_open=np.bool_,  # a count does not tell fills apart by this cell
)

PLACE = _record(  # one position of one slot
    slot=np.int32,
    position=np.int32,
    cell=np.int32,
    crossing=np.int32,  # the other slot through that cell, or NONE
    crossing_position=np.int32,
)

SLOT = _record(
    start=np.int64,  # of its domain in the arena
    count=np.int32,  # of words in its domain
    list_limit=np.int32,  # the count from which down the domain is a list
    number=np.int32,  # its own index
    length=np.int32,
    first_place=np.int32,
    next_twin=np.int32,  # the slots of one length form a ring
    blocks=np.int64,  # these four are the index's Shelf
    bitsets_at=np.int64,
    letters_at=np.int64,
    first_word=np.int64,
    span=np.int64,  # the blocks that hold its words: those that reach its floor come first
    slack=np.float64,  # its words, against the doubt that they would settle
    floor=np.int32,  # the least score that it accepts
    word=np.int32,  # the row of its word when held or filled, or NONE
    furthest_word=np.int32,  # the same in the fullest partial fill so far
    dead_ends=np.int64,  # how often it ran out of words
    earlier_dead_ends=np.int64,  # of those, before the last restart
    role=np.int8,
    scored=np.bool_,  # whether a count adds its score to a fill's total
    queued=np.bool_,
    stale=np.bool_,  # it lost words, and its cells have not been told
)

CELL_CHANGE = _record(letters=np.uint64, cell=np.int64)
SLOT_CHANGE = _record(start=np.int64, count=np.int32, slot=np.int32)

STEP = _record(  # "this cell is this letter", or once that is refuted, "is not"
    place=np.int32,
    letter=np.int16,
    refuted=np.bool_,
    untried=np.float32,  # the share of the hope here that rests on other letters
    cell_changes=np.int64,  # these four are the Status to go back to
    slot_changes=np.int64,
    arena_top=np.int64,
    arena_floor=np.int64,
)

RIVALRY = _record(  # where `word` stands, the word in this row of this length may not
    word=np.int64,
    length=np.int32,
    row=np.int32,
)

STATUS = _record(
    alphabet=np.int64,  # its size
    window=np.int64,  # no two words may share this many letters in a row; 0 for no rule
    few_letters=np.int64,  # a bitset heeds only the cells with at most this many letters
    goal=np.int64,  # the total score that the open slots must reach
    hope=np.int64,  # the most that an unsettled slot counts towards it, which may lose fills; or 0
    random=np.uint64,
    steps=np.int64,
    counting=np.bool_,  # count every fill, rather than stop at one
    surveying=np.bool_,  # leave nothing unpropagated, and ignore a slot that runs out of words
    hasty=np.bool_,  # this run skips branches that promise little
    skipped=np.bool_,  # it has done so, and can prove nothing
    begun=np.bool_,
    consistent=np.bool_,
    depth=np.int64,  # steps on the path
    decisions=np.int64,  # those of them that are not refuted
    queued=np.int64,
    cell_changes=np.int64,
    slot_changes=np.int64,
    arena_top=np.int64,
    arena_floor=np.int64,  # domains below this belong to earlier decisions
    arena_per_step=np.int64,  # the most that one step can add
    runs=np.int64,
    patience=np.int64,  # failures left before the next restart
    furthest=np.int64,  # slots with a word in the fullest partial fill so far
    fills=np.int64,  # counted so far
    kept=np.int64,  # of those, how many wait in Search.kept
    keep_from=np.int64,  # the least total score that is worth keeping
)


class Search(NamedTuple):
    status: Record
    cells: NDArray[Any]
    slots: NDArray[Any]
    places: NDArray[Any]
    arena: NDArray[np.uint64]
    cell_trail: NDArray[Any]
    slot_trail: NDArray[Any]
    path: NDArray[Any]
    queue: NDArray[np.int32]
    scratch: NDArray[np.uint64]
    sample_rows: NDArray[np.uint64]
    """Room for two samples of words: one of the slot being decided, and one of a crossing."""
    sample_weights: NDArray[np.float64]
    support: NDArray[np.float64]
    """Room for a weight for each letter."""
    rivalries: NDArray[Any]
    kept: NDArray[np.uint8]
    """The letters of counted fills that may be among the best, a row to a fill."""
    kept_totals: NDArray[np.int64]
    banned: NDArray[np.uint64]
    """A bitset over word ids."""
    appeal: NDArray[np.float64]
    """For each score, what a word of that score counts for when a letter is chosen."""
    bitsets: NDArray[np.uint64]
    """This and the rest are the tables of the WordIndex."""
    letters: NDArray[np.uint8]
    scores: NDArray[np.uint8]


def new_search(
    cells: NDArray[Any],
    slots: NDArray[Any],
    places: NDArray[Any],
    index: WordIndex,
    banned: NDArray[np.uint64],
) -> Search:
    """The arena and the slot trail start large enough for most grids, and are doubled on demand."""
    status = np.zeros(1, STATUS)[0]
    status["alphabet"] = alphabet = len(index.lexicon.alphabet.letters)
    status["few_letters"] = FEW_LETTERS
    sizes = 2 * slots["length"] + slots["blocks"] + slots["list_limit"]
    status["arena_per_step"] = arena_per_step = int(sizes.sum()) + 1
    largest = int(sizes.max(initial=0))
    sample = max(largest, 2 * SAMPLE) + BLOCK + 1
    return Search(
        status=status,
        cells=cells,
        slots=slots,
        places=places,
        arena=np.empty(_ROOM_FOR_STEPS * arena_per_step, np.uint64),
        # A change or a step costs a cell at least one letter, which bounds these two.
        cell_trail=np.empty(len(cells) * alphabet, CELL_CHANGE),
        path=np.empty(len(cells) * alphabet, STEP),
        slot_trail=np.empty(_ROOM_FOR_STEPS**2 * len(slots), SLOT_CHANGE),
        queue=np.empty(len(slots), np.int32),
        scratch=np.empty(largest + LANES, np.uint64),
        sample_rows=np.empty(2 * sample, np.uint64),
        sample_weights=np.empty(2 * sample),
        support=np.empty(alphabet),
        rivalries=np.empty(0, RIVALRY),
        kept=np.empty((0, len(cells)), np.uint8),
        kept_totals=np.empty(0, np.int64),
        banned=banned,
        appeal=np.ones(256),
        bitsets=index.bitsets,
        letters=index.letters,
        scores=index.scores,
    )
