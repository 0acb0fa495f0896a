"""Which letter to try in a cell: the one that leaves the most ways to go on (Geelen, 1992).

A word of the cell's slot weighs the product, over its letters, of the crossing words that have
that letter. A letter's merit is the weight of the words that put it in the cell. This is one
round of belief propagation (Pearl, 1982), on samples where the words are many.
"""

from typing import NamedTuple

import numpy as np

from gridwright.engine.crossword.fill.domains import is_listed, words_of, write_rows
from gridwright.engine.crossword.fill.state import NONE, OPEN, SAMPLE, Record, Search
from gridwright.engine.intrinsics import (
    Pointer,
    clear_lowest_bit,
    inlined,
    int64,
    lowest_bit,
    pointer,
    subroutine,
)

_LUCK, _HASTY_LUCK = 2.0, 1.0
"""A letter's merit is multiplied by a random number from 1 to 1 + this. More luck gives the seeds
of an easy grid more different fills, and less fills a hard grid sooner."""
_LEAST_SUPPORT = 1e-4
"""A letter that a sample missed is unlikely, but not impossible."""


class _Sample(NamedTuple):
    rows: Pointer
    weights: Pointer
    size: int


@inlined
def _uniform(status: Record) -> float:
    """A number from 0 up to 1, by Knuth's 64-bit linear congruential generator."""
    status.random = status.random * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return float(status.random >> np.uint64(40)) / (1 << 24)


@subroutine
def _sample(search: Search, slot: Record, room: int) -> _Sample:
    """All the words of a list or some of a bitset, each weighing its appeal, kept from `room`."""
    rows, weights = pointer(search.sample_rows, room), pointer(search.sample_weights, room)
    words, size = words_of(search, slot), int64(slot.count)
    if is_listed(slot):
        rows = words
    else:
        stride = max(size // SAMPLE, 1)
        first = int(_uniform(search.status) * stride)
        size = write_rows(words, first, slot.span, stride, rows, int64(2 * SAMPLE))
    scores, appeal = pointer(search.scores, slot.first_word), pointer(search.appeal, 0)
    for entry in range(size):
        weights[entry] = appeal[int64(scores[int64(rows[entry])])]
    return _Sample(rows, weights, size)


@subroutine
def _tally(search: Search, slot: Record, position: int, sample: _Sample) -> Pointer:
    """The support for each letter at a position: the weight of its words, at most about 1."""
    support, alphabet, most = pointer(search.support, 0), search.status.alphabet, 1e-300
    for letter in range(alphabet):
        support[letter] = 0
    column, length = pointer(search.letters, slot.letters_at + position), slot.length
    for entry in range(sample.size):
        support[int64(column[int64(sample.rows[entry]) * length])] += sample.weights[entry]
    for letter in range(alphabet):
        most = max(most, support[letter])
    scale = 1 / most
    for letter in range(alphabet):
        support[letter] = support[letter] * scale + _LEAST_SUPPORT
    return support


@inlined
def _weigh_by_crossing(search: Search, slot: Record, place: Record, sample: _Sample) -> None:
    crossing = search.slots[place.crossing]
    theirs = _sample(search, crossing, len(search.sample_rows) // 2)
    support = _tally(search, crossing, int64(place.crossing_position), theirs)
    column, length = pointer(search.letters, slot.letters_at + place.position), slot.length
    for entry in range(sample.size):
        sample.weights[entry] *= support[int64(column[int64(sample.rows[entry]) * length])]


@inlined
def best_letter(search: Search, place: Record) -> tuple[int, float]:
    """The letter, and its share of the merit of all the cell's letters."""
    slot = search.slots[place.slot]
    sample = _sample(search, slot, int64(0))
    # Just after a failure most letters are doomed, so only the cell's own crossing is worth asking.
    depth, positions = search.status.depth, range(int64(slot.length))
    if depth and search.path[depth - 1].refuted:
        positions = range(int64(place.position), place.position + 1)
    for position in positions:
        other = search.places[slot.first_place + position]
        is_crossed = other.crossing != NONE and search.slots[other.crossing].role == OPEN
        if is_crossed and clear_lowest_bit(search.cells[other.cell].letters):
            _weigh_by_crossing(search, slot, other, sample)
    support = _tally(search, slot, int64(place.position), sample)
    letters, best, most, total = search.cells[place.cell].letters, 0, 0.0, 0.0
    luck = _HASTY_LUCK if search.status.hasty else _LUCK
    while letters:
        total += support[lowest_bit(letters)]
        merit = support[lowest_bit(letters)] * (1 + luck * _uniform(search.status))
        if merit > most:
            best, most = lowest_bit(letters), merit
        letters = clear_lowest_bit(letters)
    return best, support[best] / total
