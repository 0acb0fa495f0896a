"""Works the words of a themed list into a grid: greedy insertion, least damage first.

The long ones are laid out beforehand, like a theme, since a pattern has few slots for them by
chance. The others are pinned one at a time, and stay if their surroundings can be filled anew.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import combinations, islice
from random import Random

from gridwright.engine.crossword.fill import FillOptions
from gridwright.engine.crossword.grid import Position, Slot
from gridwright.engine.crossword.patterns.options import DesignOptions
from gridwright.engine.crossword.patterns.probes import Filled, Prober
from gridwright.engine.crossword.patterns.supply import Supply
from gridwright.engine.watch import Watch

MOST_FAVOURITES = 5000
"""Ranking the places of more would take longer than filling."""
_LONG_FROM = 7
_SHOWY = 9
_ROOM_UNDER_A_LIMIT = 0.75
_SHARE_LAID_OUT = {"american": 0.23, "british": 0.32}
"""Of a grid's cells, how many may be taken by words that the pattern is built round."""
_FAILURES_IN_A_ROW = 30
_PINNINGS_COMPARED = 4
_CLEAR_GAIN = 10
"""A pinning that raises the total score by so much is taken without looking further."""


class Favourites:
    def __init__(self, design: DesignOptions, supply: Supply, options: FillOptions) -> None:
        self._design, self._supply, self._clashes = design, supply, options.clashes
        self._include, self._most_shared = options.include, options.max_shared_substring
        self.answers = [
            answer
            for answer in dict.fromkeys(design.favourites[:MOST_FAVOURITES])
            if answer not in design.theme and supply.has_word(answer)
        ]

    def to_lay_out(self, rng: Random, share: float) -> list[str]:
        """Some long ones, for up to `share` of the room that such words may have."""
        design = self._design
        room = share * _SHARE_LAID_OUT[design.style] * design.width * design.height
        room *= _ROOM_UNDER_A_LIMIT if design.most_favourites else 1
        room -= sum(map(len, design.theme))
        long = [answer for answer in self.answers if len(answer) >= _LONG_FROM]
        chosen: list[str] = []
        rng.shuffle(long)
        if design.most_favourites and not design.theme and share > -1:
            # The grid's longest entries are to be favourites, so one pair always stays.
            lengths = Counter(map(len, long))
            long.sort(key=lambda answer: (lengths[len(answer)] > 1, min(len(answer), _SHOWY)))
            room = max(room, 2 * len(long[-1])) if long else room
        while long and room >= 2 * _LONG_FROM:
            # Symmetry makes two slots of a length, so a partner takes no further room.
            first = long.pop()
            pair = [first, *[other for other in long if len(other) == len(first)][:1]]
            long = [other for other in long if other not in pair]
            if (
                2 * len(first) <= room
                and self._agree([*design.theme, *chosen, *pair])
                and self._are_apart([*design.theme, *chosen], pair)
            ):
                chosen += pair
                room -= 2 * len(first)
        return chosen

    def work_in(self, filled: Filled, prober: Prober, rng: Random, watch: Watch) -> Filled:
        """As many as will go in. The fill is left to be polished."""
        refused: set[tuple[Slot, str]] = set()
        while pinned := next(self._pinnings(filled, refused, prober.pin, rng, watch), None):
            filled = pinned
        return filled

    def top_up(self, filled: Filled, prober: Prober, rng: Random, watch: Watch) -> Filled:
        """Up to `most_favourites`, each time by the best of a few pinnings."""
        refused: set[tuple[Slot, str]] = set()
        pin, favourites = partial(prober.pin, polish=True), set(self.answers)
        while len(filled.answers & favourites) < (self._design.most_favourites or 0):
            held = _holding(filled, favourites)
            choices, enough = [], prober.total(filled.fill) + _CLEAR_GAIN
            for choice in islice(
                self._pinnings(held, refused, pin, rng, watch), _PINNINGS_COMPARED
            ):
                choices.append((prober.total(choice.fill), choice))
                if choices[-1][0] >= enough:
                    break
            if not choices:
                break
            _, filled = max(choices, key=lambda each: each[0])
        return filled

    def _pinnings(
        self,
        filled: Filled,
        refused: set[tuple[Slot, str]],
        pin: Callable[[Filled, Slot, str, int], Filled | None],
        rng: Random,
        watch: Watch,
    ) -> Iterator[Filled]:
        """Each has one more favourite. The places that fail are added to `refused`."""
        places = [place for place in self._places(filled) if place not in refused]
        for slot, answer in places[:_FAILURES_IN_A_ROW]:
            if watch.out_of_time():
                return
            pinned = pin(filled, slot, answer, rng.getrandbits(53))
            if pinned and self._agree(pinned.answers) and not self._clashes_more(pinned, filled):
                yield pinned
            else:
                refused.add((slot, answer))

    def _places(self, filled: Filled) -> list[tuple[Slot, str]]:
        """Where unpinned words could stand. First come those that leave their crossings most."""
        grid = filled.grid
        letters = {cell: grid[cell].letters for cell in grid.white_cells if grid[cell].letters}
        used = set(map(grid.given_answer, grid.slots))
        through: dict[Position, list[Slot]] = {}
        for slot in grid.slots:
            for cell in slot.cells:
                through.setdefault(cell, []).append(slot)
        unused: dict[int, list[str]] = {}
        for answer in self.answers:
            if answer not in used:
                unused.setdefault(len(answer), []).append(answer)

        @cache
        def share_left(slot: Slot, offset: int, letter: str) -> float:
            """What remains of the crossing slot's choice, once the letter stands there."""
            cell = slot.cells[offset]
            if cell in letters:
                return float(letters[cell] == letter)
            crossings = (other for other in through[cell] if other != slot)
            return math.prod(
                self._supply.share_with(other.cells, letters, cell, letter) for other in crossings
            )

        ranked = sorted(
            (-math.prod(share_left(slot, *each) for each in enumerate(answer)), slot, answer)
            for slot in grid.slots
            for answer in unused.get(len(slot.cells), ())
        )
        return [(slot, answer) for share, slot, answer in ranked if share]

    def _are_apart(self, laid: list[str], pair: list[str]) -> bool:
        if self._clashes is None:
            return True
        roots = [set().union(*map(self._clashes.roots, laid)), *map(self._clashes.roots, pair)]
        return all(one.isdisjoint(other) for one, other in combinations(roots, 2))

    def _clashes_more(self, one: Filled, other: Filled) -> bool:
        clashes = self._clashes
        return clashes is not None and clashes.count_in(one.fill) > clashes.count_in(other.fill)

    def _agree(self, answers: Iterable[str]) -> bool:
        """The filler exempts given words from `max_shared_substring`, but these are our choice."""
        if self._most_shared is None:
            return True
        run, asked = self._most_shared + 1, {*self._design.theme, *self._include}
        return not any(
            one[start : start + run] in other
            for one, other in combinations(answers, 2)
            if one not in asked or other not in asked
            for start in range(len(one) - run + 1)
        )


def _holding(filled: Filled, answers: set[str]) -> Filled:
    """With those of the answers that it has among the letters that must stay."""
    fill = filled.fill
    slots = [slot for slot in fill.slots if fill.given_answer(slot) in answers]
    kept = {cell: fill[cell] for slot in slots for cell in slot.cells}
    return Filled(filled.grid.with_cells(kept), None, fill)
