"""The words that a slot may still take, in two forms.

Many words are a bitset, filtered as in Compact-Table (Demeulenaere et al., 2016). Few words are a
list of rows, filtered as in Simple Tabular Reduction (Ullmann, 2007). Both keep the best first.
"""

import numpy as np

from gridwright.engine.crossword.fill.state import MAX_LETTERS, NONE, UNCOUNTED, Record, Search
from gridwright.engine.intrinsics import (
    EVERYTHING,
    NOTHING,
    Pointer,
    bit,
    clear_lowest_bit,
    filter_blocks,
    gather_letters,
    has_bit,
    inlined,
    int64,
    lowest_bit,
    pointer,
    popcount,
    subroutine,
)
from gridwright.engine.words.index import BLOCK, LANES

_NEARLY_LISTED = 4
"""Within this factor of becoming a list, a bitset heeds every cell."""


@inlined
def is_listed(slot: Record) -> bool:
    return bool(slot.count <= slot.list_limit)


@inlined
def masks_of(search: Search, slot: Record) -> Pointer:
    """For each position, a set that holds every letter that the slot's words have there."""
    return pointer(search.arena, slot.start)


@inlined
def words_of(search: Search, slot: Record) -> Pointer:
    return pointer(search.arena, slot.start + slot.length)


@inlined
def cell_at(search: Search, slot: Record, position: int) -> Record:
    place = search.places[np.uint64(slot.first_place + position)]
    return search.cells[np.uint32(place.cell)]


@inlined
def _words_with(search: Search, slot: Record, position: int, letter: int) -> Pointer:
    bitset = position * search.status.alphabet + letter
    return pointer(search.bitsets, slot.bitsets_at + bitset * slot.blocks)


@inlined
def _move_to_top(search: Search, slot: Record, size: int) -> None:
    """Give the slot new room for `size` entries, and bring its masks along."""
    masks = masks_of(search, slot)
    slot.start = search.status.arena_top
    search.status.arena_top += slot.length + size
    moved = masks_of(search, slot)
    for position in range(slot.length):
        moved[position] = masks[position]


@inlined
def claim(search: Search, slot: Record) -> Pointer:
    """Make the domain safe to write to. Returns its words as they were: they are not copied."""
    words, status = words_of(search, slot), search.status
    if slot.start < status.arena_floor:
        change = search.slot_trail[np.uint64(status.slot_changes)]
        change.slot, change.start, change.count = slot.number, slot.start, slot.count
        status.slot_changes += 1
        _move_to_top(search, slot, slot.count if is_listed(slot) else slot.span)
    return words


@subroutine
def offer_words(search: Search, slot: Record) -> None:
    """Start a bitset of all words that reach the slot's floor and are not banned."""
    slot.start = search.status.arena_top
    search.status.arena_top += slot.length + slot.blocks
    for position in range(slot.length):
        masks_of(search, slot)[position] = EVERYTHING >> np.uint64(64 - search.status.alphabet)
    scores = pointer(search.scores, slot.first_word)
    offered, too_many = 0, slot.blocks * BLOCK
    while offered < too_many:
        middle = (offered + too_many) >> 1
        if scores[middle] >= slot.floor:
            offered = middle + 1
        else:
            too_many = middle
    blocks, banned = words_of(search, slot), pointer(search.banned, slot.first_word // BLOCK)
    whole = offered // BLOCK
    slot.span = (offered + BLOCK * LANES - 1) // (BLOCK * LANES) * LANES
    for block in range(slot.span):
        blocks[block] = ~banned[block] if block < whole else NOTHING
    if offered % BLOCK:
        blocks[whole] = ~banned[whole] & ~(EVERYTHING << np.uint64(offered % BLOCK))


@inlined
def _filter_position(search: Search, slot: Record, position: int) -> int:
    """Filter a bitset by the letters that a cell kept or by those it lost, whichever are fewer.

    Returns how many words are left.
    """
    source = claim(search, slot)
    masks, kept = masks_of(search, slot), cell_at(search, slot, position).letters
    lost, masks[position] = masks[position] & ~kept, kept
    letters, flip = (kept, NOTHING) if popcount(kept) <= popcount(lost) else (lost, EVERYTHING)
    table, blocks = _words_with(search, slot, position, int64(0)), words_of(search, slot)
    return int64(filter_blocks(blocks, source, slot.span, table, slot.blocks, letters, flip))


@inlined
def _tightest_change(search: Search, slot: Record) -> int:
    """Of the positions whose cells have lost letters, the one with fewest left, or NONE."""
    masks, tightest, fewest = masks_of(search, slot), NONE, search.status.few_letters + 1
    if slot.count < _NEARLY_LISTED * slot.list_limit:
        fewest = MAX_LETTERS + 1
    for position in range(slot.length):
        letters = cell_at(search, slot, position).letters
        if masks[position] & ~letters and popcount(letters) < fewest:
            tightest, fewest = position, popcount(letters)
    return tightest


@subroutine
def filter_bitset(search: Search, slot: Record) -> None:
    """Drop words that the cells no longer allow, until so few are left that they are listed.

    A cell that keeps many letters is passed over: it would cost the most and drop the least.
    """
    position = _tightest_change(search, slot)
    while position != NONE or slot.count >= UNCOUNTED:
        count = 0
        if position != NONE:
            count = _filter_position(search, slot, position)
        else:
            for block in range(slot.span):
                count += popcount(words_of(search, slot)[block])
        blocks, slot.count = words_of(search, slot), count
        if is_listed(slot):
            _move_to_top(search, slot, count)
            write_rows(blocks, int64(0), slot.span, int64(1), words_of(search, slot), count)
            return
        position = _tightest_change(search, slot)


@inlined
def write_rows(
    blocks: Pointer, first: int, end: int, stride: int, rows: Pointer, enough: int
) -> int:
    """List the words in a range of blocks, and count them. It may write one entry past the last."""
    count, block = 0, first
    while block < end and count < enough:
        words = blocks[block]
        # Most blocks hold a word or none. Writing it either way spares an unpredictable branch.
        rows[count] = block * BLOCK + lowest_bit(words)
        count += words != NOTHING
        while clear_lowest_bit(words):
            words = clear_lowest_bit(words)
            rows[count] = block * BLOCK + lowest_bit(words)
            count += 1
        block += stride
    return count


@inlined
def filter_list(search: Search, slot: Record) -> None:
    """Drop the words that the cells no longer allow."""
    start, source = slot.start, claim(search, slot)
    masks, rows = masks_of(search, slot), words_of(search, slot)
    length, count, is_written = slot.length, int64(slot.count), slot.start == start
    for position in range(length):
        letters = cell_at(search, slot, position).letters
        if masks[position] & ~letters:
            column, kept = pointer(search.letters, slot.letters_at + position), 0
            for entry in range(count):
                row = int64(source[entry])
                rows[kept] = row
                kept += has_bit(letters, column[row * length])
            source, count, is_written = rows, int64(kept), True
    if not is_written:
        for entry in range(count):
            rows[entry] = source[entry]
    slot.count = count


@inlined
def find_letters_of_list(search: Search, slot: Record) -> None:
    """Put the letters that the words have at each position into the scratch array."""
    for first in range(0, slot.length, LANES):
        letters = pointer(search.letters, slot.letters_at + first)
        found = pointer(search.scratch, first)
        gather_letters(found, letters, slot.length, words_of(search, slot), slot.count)


@inlined
def _overlap(left: Pointer, right: Pointer, size: int) -> bool:
    for first in range(0, size, LANES):
        common = NOTHING
        for lane in range(LANES):
            common |= left[first + lane] & right[first + lane]
        if common:
            return True
    return False


@subroutine
def find_letters_of_bitset(search: Search, slot: Record) -> None:
    """Put the letters that the words have at each position into the scratch array."""
    blocks = words_of(search, slot)
    for position in range(slot.length):
        found = untried = masks_of(search, slot)[position]
        while untried:
            letter = lowest_bit(untried)
            if not _overlap(blocks, _words_with(search, slot, position, letter), slot.span):
                found ^= bit(letter)
            untried = clear_lowest_bit(untried)
        search.scratch[position] = found


@inlined
def best_row(search: Search, slot: Record) -> int:
    words = words_of(search, slot)
    if is_listed(slot):
        return int64(words[0])
    block = 0
    while not words[block]:
        block += 1
    return int(block * BLOCK + lowest_bit(words[block]))
