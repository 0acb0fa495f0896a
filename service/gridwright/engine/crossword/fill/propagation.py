"""Arc consistency between slots and cells, smallest domain first (AC-3; Mackworth, 1977).

Beside the crossings it keeps the rules between whole words: none twice, no rivals together, and
no long run of letters shared. Those act on lists alone, which loses nothing: every domain ends
as a list, and the later of two words to be settled then finds the earlier.
"""

import numpy as np

from gridwright.engine.crossword.fill.domains import (
    best_row,
    cell_at,
    claim,
    filter_bitset,
    filter_list,
    find_letters_of_bitset,
    find_letters_of_list,
    is_listed,
    masks_of,
    words_of,
)
from gridwright.engine.crossword.fill.state import (
    FEW_LETTERS,
    HELD,
    IGNORED,
    NONE,
    OPEN,
    Record,
    Search,
)
from gridwright.engine.intrinsics import (
    NOTHING,
    Mask,
    has_bit,
    inlined,
    int64,
    pointer,
    popcount,
    subroutine,
)


@inlined
def enqueue(search: Search, slot: Record) -> None:
    if not slot.queued:
        slot.queued = True
        search.queue[np.uint64(search.status.queued)] = slot.number
        search.status.queued += 1


@inlined
def _dequeue_smallest(search: Search) -> Record:
    queue, last = pointer(search.queue, 0), search.status.queued - 1
    least = int64(1) << 62
    for entry in range(last + 1):
        least = min(least, int64(search.slots[np.uint32(queue[entry])].count) << 24 | entry)
    entry = least & 0xFFFFFF
    slot = search.slots[np.uint32(queue[entry])]
    queue[entry] = queue[last]
    search.status.queued = last
    slot.queued = False
    return slot


@inlined
def set_letters(search: Search, number: int, letters: Mask) -> None:
    cell, status = search.cells[np.uint32(number)], search.status
    change = search.cell_trail[np.uint64(status.cell_changes)]
    change.cell, change.letters = number, cell.letters
    status.cell_changes += 1
    cell.letters = letters


@inlined
def narrow(search: Search, place: Record, letters: Mask) -> None:
    """Leave a cell only these letters, and tell the slot that crosses it if much may follow."""
    set_letters(search, place.cell, letters)
    if place.crossing != NONE:
        slot, status = search.slots[np.uint32(place.crossing)], search.status
        is_aside = status.counting and search.cells[np.uint32(place.cell)].left_open
        few = FEW_LETTERS if is_aside else status.few_letters
        if slot.role == OPEN and (is_listed(slot) or popcount(letters) <= few):
            enqueue(search, slot)


@inlined
def _leave_words(search: Search, slot: Record, count: int) -> None:
    slot.count = count
    slot.stale = True
    enqueue(search, slot)


@inlined
def _drop_word(search: Search, slot: Record, row: int) -> None:
    rows, count = words_of(search, slot), slot.count
    found = False
    for entry in range(count):
        found |= int64(rows[entry]) == row
    if found:
        source = claim(search, slot)
        rows, kept = words_of(search, slot), 0
        for entry in range(count):
            other = int64(source[entry])
            rows[kept] = other
            kept += other != row
        _leave_words(search, slot, kept)


@inlined
def _may_repeat(
    search: Search, settled: Record, start: int, slot: Record, offset: int, width: int
) -> bool:
    """Whether `slot` has room, from `offset`, for the letters that `settled` has from `start`."""
    for step in range(width):
        letter = cell_at(search, settled, start + step).letters
        if not letter & cell_at(search, slot, offset + step).letters:
            return False
    return True


@subroutine
def _drop_shared_runs(search: Search, settled: Record, slot: Record) -> None:
    """Drop from a list the words that share a window of letters with a settled word."""
    window = search.status.window
    for start in range(settled.length - window + 1):
        for offset in range(slot.length - window + 1):
            if not _may_repeat(search, settled, start, slot, offset, window):
                continue
            # Claiming copies no words, so this pass writes the list even if it drops nothing.
            source = claim(search, slot)
            rows, kept = words_of(search, slot), 0
            for entry in range(slot.count):
                row = int64(source[entry])
                run, same = pointer(search.letters, slot.letters_at + row * slot.length + offset), 0
                while same < window and has_bit(
                    cell_at(search, settled, start + same).letters, run[same]
                ):
                    same += 1
                rows[kept] = row
                kept += same < window
            if kept < slot.count:
                _leave_words(search, slot, kept)


@subroutine
def _drop_runs_of_settled(search: Search, slot: Record) -> None:
    """Bring a new list up to date with the words that were settled while it was a bitset."""
    for other in search.slots:
        is_settled = other.role == OPEN and other.count == 1 and not other.stale
        if (is_settled or other.role == HELD) and other.number != slot.number:
            _drop_shared_runs(search, other, slot)


@subroutine
def _keep_relatives_out(search: Search, settled: Record, row: int) -> None:
    for rivalry in search.rivalries:
        if rivalry.word == settled.first_word + row:
            for slot in search.slots:
                if slot.length == rivalry.length and slot.role == OPEN and is_listed(slot):
                    _drop_word(search, slot, int64(rivalry.row))
    if search.status.window:
        for slot in search.slots:
            if slot.role == OPEN and is_listed(slot) and slot.number != settled.number:
                _drop_shared_runs(search, settled, slot)


@inlined
def _settle(search: Search, settled: Record) -> None:
    """A slot is down to one word: take that word, and all that clash with it, from the others."""
    row = best_row(search, settled)
    twin = search.slots[np.uint32(settled.next_twin)]
    while twin.number != settled.number:
        if (
            twin.role == OPEN
            and is_listed(twin)
            and _may_repeat(search, settled, 0, twin, 0, twin.length)
        ):
            _drop_word(search, twin, row)
        twin = search.slots[np.uint32(twin.next_twin)]
    if search.status.window or len(search.rivalries):
        _keep_relatives_out(search, settled, row)


@inlined
def _blame(search: Search, slot: Record) -> None:
    """Weigh the cells through which a slot lost its last word (Boussemart et al., 2004)."""
    slot.dead_ends += 1
    masks, guilty = masks_of(search, slot), 0
    for position in range(slot.length):
        guilty += masks[position] & ~cell_at(search, slot, position).letters != NOTHING
    for position in range(slot.length):
        cell = cell_at(search, slot, position)
        if not guilty or masks[position] & ~cell.letters:
            cell.weight += 1 / (guilty or slot.length)


@inlined
def _revise(search: Search, slot: Record) -> bool:
    """Fit a slot's words to its cells, and then its cells to its words. False if none is left."""
    before = slot.count
    if not is_listed(slot):
        filter_bitset(search, slot)
        if search.status.window and is_listed(slot):
            _drop_runs_of_settled(search, slot)
    if is_listed(slot):
        filter_list(search, slot)
    if slot.count == 0:
        _blame(search, slot)
        if search.status.surveying:
            slot.role = IGNORED
        return bool(search.status.surveying)
    if slot.count == before and not slot.stale:
        return True
    slot.stale = False
    if is_listed(slot):
        find_letters_of_list(search, slot)
    elif search.status.surveying:
        find_letters_of_bitset(search, slot)
    else:
        return True
    masks, found = masks_of(search, slot), pointer(search.scratch, 0)
    for position in range(slot.length):
        masks[position] = found[position]
        if found[position] != cell_at(search, slot, position).letters:
            narrow(search, search.places[np.uint64(slot.first_place + position)], found[position])
    if slot.count == 1:
        _settle(search, slot)
    return True


@inlined
def _hoped_for(search: Search, slot: Record) -> int:
    """The score of a slot's best word, but at most `hope` while it has a choice."""
    score, hope = int64(search.scores[slot.first_word + best_row(search, slot)]), search.status.hope
    return int64(hope if slot.count > 1 and 0 < hope < score else score)


@subroutine
def _keep_goal_in_reach(search: Search) -> bool:
    """Drop the words that would miss the goal even if every other slot did as well as hoped."""
    slack = -search.status.goal
    for slot in search.slots:
        if slot.role == OPEN:
            slack += _hoped_for(search, slot)
    if slack < 0:
        return False
    for slot in search.slots:
        if slot.role == OPEN and is_listed(slot):
            rows, scores = words_of(search, slot), pointer(search.scores, slot.first_word)
            least, count = _hoped_for(search, slot) - slack, int64(slot.count)
            while scores[int64(rows[count - 1])] < least:
                count -= 1
            if count < slot.count:
                source = claim(search, slot)
                for entry in range(count):
                    words_of(search, slot)[entry] = source[entry]
                _leave_words(search, slot, count)
    return True


@subroutine
def propagate(search: Search) -> bool:
    """Revise the queued slots until nothing changes. False at a dead end."""
    status, consistent, previous = search.status, True, NONE
    while status.queued:
        slot = _dequeue_smallest(search)
        if consistent and slot.count == 0 and previous != NONE:
            # The word just settled took this slot's last one. Were that slot not blamed too, it
            # could come last in every run, and fail there however the rest was filled.
            _blame(search, search.slots[previous])
        previous = slot.number
        consistent = consistent and _revise(search, slot)
        slot.stale = False
        if consistent and status.goal and not status.queued:
            consistent = _keep_goal_in_reach(search)
    return consistent
