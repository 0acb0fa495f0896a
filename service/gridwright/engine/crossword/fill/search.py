"""Backtracking that maintains arc consistency (Sabin and Freuder, 1994), in resumable slices.

A step decides that a cell is some letter or, when that has failed, that it is not. Looking for one
fill restarts now and then; counting never does.
"""

import numpy as np

from gridwright.engine.crossword.fill.branching import next_decision
from gridwright.engine.crossword.fill.domains import (
    best_row,
    cell_at,
    offer_words,
    words_of,
)
from gridwright.engine.crossword.fill.propagation import (
    enqueue,
    narrow,
    propagate,
    set_letters,
)
from gridwright.engine.crossword.fill.reference import by_reference
from gridwright.engine.crossword.fill.restarts import SHORTEST_RUN, save_hints, start_next_run
from gridwright.engine.crossword.fill.state import (
    EXHAUSTED,
    FILLED,
    HELD,
    NEEDS_ROOM,
    NONE,
    OPEN,
    PAUSED,
    UNCOUNTED,
    Record,
    Search,
)
from gridwright.engine.intrinsics import (
    Mask,
    bit,
    entry_point,
    inlined,
    int64,
    lowest_bit,
    popcount,
)
from gridwright.engine.words.index import BLOCK

_LEAST_HOPE = 0.15
"""A hasty run gives up a branch when the letters that it has not tried hold less of its hope."""


@inlined
def _withhold(search: Search, length: int, row: int) -> None:
    for slot in search.slots:
        if slot.role == OPEN and slot.length == length and row < slot.span * BLOCK:
            words_of(search, slot)[row // BLOCK] &= ~bit(row % BLOCK)


@inlined
def _begin(search: Search) -> None:
    """Give every cell its allowed letters and every open slot its words, and queue the slots."""
    status = search.status
    status.depth = status.decisions = status.furthest = 0
    status.cell_changes = status.slot_changes = status.arena_top = status.arena_floor = 0
    status.runs, status.patience = 1, SHORTEST_RUN
    status.hasty = status.skipped = False
    for cell in search.cells:
        cell.letters = cell.allowed
    for slot in search.slots:
        if slot.role == OPEN:
            offer_words(search, slot)
    for held in search.slots:
        if held.role == HELD and held.word != NONE:
            _withhold(search, held.length, held.word)
            for rivalry in search.rivalries:
                if rivalry.word == held.first_word + held.word:
                    _withhold(search, rivalry.length, rivalry.row)
    for slot in search.slots:
        if slot.role == OPEN:
            # Slots with a given letter go first in the queue.
            fewest = status.alphabet
            for position in range(slot.length):
                fewest = min(fewest, popcount(cell_at(search, slot, position).letters))
            slot.count = UNCOUNTED + fewest
            slot.stale = True
            enqueue(search, slot)
    status.begun = status.consistent = True


@inlined
def _has_room(search: Search) -> bool:
    status = search.status
    return bool(
        status.arena_top + status.arena_per_step <= len(search.arena)
        and status.slot_changes + len(search.slots) <= len(search.slot_trail)
    )


@inlined
def _take_step(search: Search, number: int, letters: Mask) -> None:
    place, status = search.places[number], search.status
    narrow(search, place, letters)
    enqueue(search, search.slots[place.slot])
    status.steps += 1
    status.consistent = True


@inlined
def _decide(search: Search, place: int, letter: int, share: float) -> None:
    status = search.status
    step = search.path[status.depth]
    step.untried = 1 - share
    if share and status.depth and search.path[status.depth - 1].refuted:
        step.untried *= search.path[status.depth - 1].untried
    step.place, step.letter, step.refuted = place, letter, False
    step.cell_changes, step.slot_changes = status.cell_changes, status.slot_changes
    step.arena_top, step.arena_floor = status.arena_top, status.arena_floor
    status.arena_floor = status.arena_top
    status.depth += 1
    status.decisions += 1
    _take_step(search, place, bit(letter))


@inlined
def _undo_decision(search: Search) -> Record:
    """Go back to just before the last decision, and return it."""
    status = search.status
    status.depth -= 1
    while search.path[status.depth].refuted:
        status.depth -= 1
    step = search.path[status.depth]
    for entry in range(status.cell_changes - 1, step.cell_changes - 1, -1):
        change = search.cell_trail[np.uint64(entry)]
        search.cells[np.uint64(change.cell)].letters = change.letters
    for entry in range(step.slot_changes, status.slot_changes):
        moved = search.slot_trail[np.uint64(entry)]
        slot = search.slots[np.uint32(moved.slot)]
        slot.start, slot.count = moved.start, moved.count
    status.cell_changes, status.slot_changes = step.cell_changes, step.slot_changes
    status.arena_top, status.arena_floor = step.arena_top, step.arena_floor
    status.decisions -= 1
    return step


@inlined
def _refute_decision(search: Search) -> None:
    status = search.status
    while True:
        step = _undo_decision(search)
        if not (status.hasty and status.decisions and step.untried < _LEAST_HOPE):
            break
        status.skipped = True
        status.patience -= 1
    if status.skipped and not status.decisions:
        # Refuting it here would hold for good, and nothing has been proved.
        status.patience, status.consistent = 0, True
        return
    step.refuted = True
    status.depth += 1
    status.patience -= 1
    number = search.places[step.place].cell
    cell = search.cells[number]
    cell.hint = NONE
    rest = cell.letters & ~bit(step.letter)
    if status.counting and not cell.left_open and popcount(rest) > 1:
        # A count will try all the other letters anyway, so it goes straight on to the next.
        set_letters(search, number, rest)
        _decide(search, int64(step.place), lowest_bit(rest), 0.0)
    else:
        _take_step(search, int64(step.place), rest)


@inlined
def _restart(search: Search) -> None:
    save_hints(search)
    while search.status.decisions:
        _undo_decision(search)
    start_next_run(search)


@inlined
def _record_fill(search: Search) -> None:
    """Count a fill, and copy it out if its score earns it a place among the best."""
    status, total = search.status, 0
    status.fills += 1
    if len(search.kept):
        for slot in search.slots:
            if slot.scored:
                total += search.scores[slot.first_word + best_row(search, slot)]
        if total >= status.keep_from:
            search.kept_totals[status.kept] = total
            for number, cell in enumerate(search.cells):
                search.kept[status.kept, number] = lowest_bit(cell.letters)
            status.kept += 1


@inlined
def _is_proving_open_cells(search: Search) -> bool:
    """Whether the last step was on a `*` cell. Those come after all others."""
    depth = search.status.depth
    return bool(depth and search.cells[search.places[search.path[depth - 1].place].cell].left_open)


@inlined
def _pass_fill(search: Search) -> None:
    """Turn away from a counted fill, and from all that differ from it only in `*` cells."""
    status = search.status
    while _is_proving_open_cells(search):
        if search.path[status.depth - 1].refuted:
            status.depth -= 1
        else:
            _undo_decision(search)
    status.consistent = False


@inlined
def _read_words(search: Search) -> None:
    for slot in search.slots:
        if slot.role == OPEN:
            slot.word = best_row(search, slot)


@entry_point
def advance(state: Search, until: int) -> int:
    """Search up to step `until`. A fill is left in the slots' `word` and the cells' `letters`.

    This is the only way in, and calls each large kernel once, because Numba compiles a kernel
    again for every caller above it.
    """
    search = by_reference(state)
    status = search.status
    if not status.begun:
        _begin(search)
    while True:
        status.consistent = status.consistent and propagate(search)
        if not status.consistent and not status.decisions:
            return EXHAUSTED
        if status.steps >= until or 0 < status.kept == len(search.kept):
            return PAUSED
        if not _has_room(search):
            return NEEDS_ROOM
        if not status.consistent:
            _refute_decision(search)
            continue
        if status.patience <= 0 and not status.counting:
            _restart(search)
        place, letter, share = next_decision(search)
        if place != NONE:
            _decide(search, place, letter, share)
        elif status.counting:
            _record_fill(search)
            _pass_fill(search)
        else:
            _read_words(search)
            return FILLED
