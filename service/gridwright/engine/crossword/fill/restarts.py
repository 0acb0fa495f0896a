"""When to start a search again, and what to carry over.

Most runs are short and hasty: they skip the branches that promise little. Runs 1, 2, 4, 8 and so on
skip nothing and double in length, so the search stays complete.
Finished regions survive a restart as hints (phase saving; Pipatsrisawat and Darwiche, 2007).
"""

from gridwright.engine.crossword.fill.domains import cell_at
from gridwright.engine.crossword.fill.state import NONE, OPEN, Record, Search
from gridwright.engine.intrinsics import inlined, lowest_bit

SHORTEST_RUN = 30
"""In failures, like the next two."""
_LONGEST_HASTY_RUN = 100
_THOROUGH_RUN = 20
"""For each run so far."""
_WEIGHT_KEPT = 0.8
"""The share of a cell's failures that counts on after a restart."""
_HINT_LIFE = 50
"""In runs, with half of the runs so far added: the longer a region took to fill, the longer it is
defended. Its weight fades over this time, until other regions may overrule its hints."""


@inlined
def _forget_hints(search: Search, slot: Record) -> None:
    for position in range(slot.length):
        cell_at(search, slot, position).hint = NONE


@inlined
def save_hints(search: Search) -> None:
    """Remember the settled words, except those that cross a slot in which this run failed."""
    for slot in search.slots:
        if slot.role == OPEN and slot.count == 1:
            for position in range(slot.length):
                cell = cell_at(search, slot, position)
                cell.hint = lowest_bit(cell.letters)
    for place in search.places:
        slot = search.slots[place.slot]
        if slot.role == OPEN and slot.count > 1 and slot.dead_ends > slot.earlier_dead_ends:
            search.cells[place.cell].hint = NONE
            if place.crossing != NONE:
                _forget_hints(search, search.slots[place.crossing])


@inlined
def start_next_run(search: Search) -> None:
    status = search.status
    status.runs += 1
    status.hasty, status.skipped = status.runs & (status.runs - 1) != 0, False
    if status.hasty:
        status.patience = min(SHORTEST_RUN + status.runs, _LONGEST_HASTY_RUN)
    else:
        status.patience = _THOROUGH_RUN * status.runs
    for slot in search.slots:
        slot.earlier_dead_ends = slot.dead_ends
    hinted_kept = 1 - 1 / (_HINT_LIFE + status.runs / 2)
    for cell in search.cells:
        kept = _WEIGHT_KEPT if cell.hint == NONE else hinted_kept
        cell.weight = 1 + (cell.weight - 1) * kept
