"""Which cell to decide next: the one whose two slots have the least slack.

A slot has little slack when it has few words for the doubt that is left in its cells, since
choosing among those words then settles much. In the search for a fill, failures through its cells
tighten it further (dom/wdeg; Boussemart et al., 2004).
"""

import numpy as np

from gridwright.engine.crossword.fill.domains import best_row
from gridwright.engine.crossword.fill.state import MAX_LETTERS, NONE, OPEN, Record, Search
from gridwright.engine.crossword.fill.value_ordering import best_letter
from gridwright.engine.intrinsics import clear_lowest_bit, has_bit, inlined, lowest_bit, popcount

_DOUBT = np.array([0, 0, *(1 + np.log(np.arange(2, MAX_LETTERS + 1)))]).round(4)
"""Of a cell, by the number of its letters. Rounded, so as to be the same on every machine."""
_HINTED_FAILURE = 10.0
"""What a failure counts for in a cell with a hint. So a region that was hard to fill is put back
first, and the next one is filled to fit it. In the other order each would undo the other."""
_HINTED_COST = 0.02
"""Between cells that are otherwise alike, one with a hint goes first."""
_UNCROSSED = 1e6
"""The slack of the missing slot at a cell that nothing crosses, which settles little."""


@inlined
def _has_usable_hint(cell: Record) -> bool:
    return bool(cell.hint != NONE and has_bit(cell.letters, cell.hint))


@inlined
def _note_furthest(search: Search, settled: int) -> None:
    search.status.furthest = settled
    for slot in search.slots:
        is_settled = slot.role == OPEN and slot.count == 1
        slot.furthest_word = best_row(search, slot) if is_settled else NONE


@inlined
def _slack(search: Search, slot: Record) -> float:
    doubt, weight, undecided, is_counted = 1.0, 0.0, 0, False
    for number in range(slot.first_place, slot.first_place + slot.length):
        place = search.places[np.uint64(number)]
        cell = search.cells[np.uint32(place.cell)]
        if clear_lowest_bit(cell.letters):
            undecided += 1
            is_counted |= not cell.left_open
            weight += 1 + (cell.weight - 1) * (_HINTED_FAILURE if _has_usable_hint(cell) else 1)
            if place.crossing != NONE and not cell.left_open:
                doubt += _DOUBT[np.uint64(popcount(cell.letters))]
    ease = 1.0 if search.status.counting and is_counted else undecided / weight
    return float(slot.count * ease * ease / (doubt * doubt * doubt))


@inlined
def _measure_slots(search: Search) -> None:
    settled = 0
    for slot in search.slots:
        if slot.role != OPEN:
            slot.slack = _UNCROSSED
        elif slot.count == 1:
            slot.slack = np.inf
            settled += 1
        else:
            slot.slack = _slack(search, slot)
    if settled > search.status.furthest:
        _note_furthest(search, settled)


@inlined
def _tightest_place(search: Search) -> int:
    """A place in the tighter slot of its cell, or NONE if all is decided. `*` cells come last."""
    tightest, least, is_last = NONE, np.inf, True
    for slot in search.slots:
        if slot.role != OPEN or slot.count == 1:
            continue
        for number in range(slot.first_place, slot.first_place + slot.length):
            place = search.places[np.uint64(number)]
            cell = search.cells[np.uint32(place.cell)]
            if not clear_lowest_bit(cell.letters) or (cell.left_open and not is_last):
                continue
            other = _UNCROSSED
            if place.crossing != NONE:
                crossing = search.slots[np.uint32(place.crossing)]
                other = crossing.slack
                if other < slot.slack and crossing.role == OPEN:
                    continue
            cost = (slot.slack * other) ** 2 / popcount(cell.letters)
            if _has_usable_hint(cell):
                cost *= _HINTED_COST
            if cost < least or (is_last and not cell.left_open):
                tightest, least, is_last = number, cost, cell.left_open
    return tightest


@inlined
def next_decision(search: Search) -> tuple[int, int, float]:
    """A place, a letter for its cell, and the share of the hope that goes with the letter if that
    is known, or else 0. The place is NONE if the grid is filled.
    """
    _measure_slots(search)
    place = _tightest_place(search)
    if place == NONE:
        return NONE, NONE, 0.0
    cell = search.cells[search.places[place].cell]
    if search.status.counting and not cell.left_open:
        return place, lowest_bit(cell.letters), 0.0
    if _has_usable_hint(cell):
        return place, int(cell.hint), 0.0
    letter, share = best_letter(search, search.places[place])
    return place, letter, share
