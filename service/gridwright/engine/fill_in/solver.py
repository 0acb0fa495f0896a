"""Puts a grid's own words back into its slots: to prove a solution unique, and to measure it.

Word `n` belongs in slot `n`, and a set of words is a bitset. The fewest words to print are found
as an implicit hitting set (Moreno-Centeno and Karp, 2013): every other solution must disagree
with a printed word, so the smallest set that meets those found so far is tried until none is left.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from gridwright.engine.crossword.grid import Grid, Position
from gridwright.engine.watch import Watch

_MOST_BRANCHES = 20_000
_BRANCHES_WHEN_LATE = 50
_MOST_HITTING_STEPS = 200_000


class Undecided(Exception):
    """A search ran out of steps."""


class Givens(NamedTuple):
    words: list[int]
    is_fewest: bool
    """Whether it is proved that no fewer would do."""


class _Crossing(NamedTuple):
    place: int
    other: int
    other_place: int


class Solver:
    def __init__(self, grid: Grid, watch: Watch) -> None:
        self.answers = [grid.pattern(slot) for slot in grid.slots]
        self._watch = watch
        self._of_length: dict[int, int] = defaultdict(int)
        self._with_letter: dict[tuple[int, int], dict[str, int]] = defaultdict(dict)
        through: dict[Position, list[tuple[int, int]]] = defaultdict(list)
        for word, (answer, slot) in enumerate(zip(self.answers, grid.slots, strict=True)):
            self._of_length[len(answer)] |= 1 << word
            for place, (letter, cell) in enumerate(zip(answer, slot.cells, strict=True)):
                holders = self._with_letter[len(answer), place]
                holders[letter] = holders.get(letter, 0) | 1 << word
                through[cell].append((word, place))
        self._crossings: list[list[_Crossing]] = [[] for _ in self.answers]
        for one, other in (pair for pair in through.values() if len(pair) == 2):
            self._crossings[one[0]].append(_Crossing(one[1], *other))
            self._crossings[other[0]].append(_Crossing(other[1], *one))

    def fewest_givens(self, chance: Random) -> Givens:
        """With these words printed, the solution is proved unique."""
        order = sorted(
            range(len(self.answers)), key=lambda n: (-len(self.answers[n]), chance.random())
        )
        given: list[int] = []
        rivals: list[list[int]] = []
        is_fewest = True
        while True:
            try:
                moved = self._moved_in_a_rival(given)
            except Undecided:
                moved, is_fewest = set(order) - set(given), False
            if not moved:
                return Givens(sorted(given), is_fewest)
            rivals.append([word for word in order if word in moved])
            if self._watch.out_of_time():  # Twice as many each time, so few rounds are left.
                more = list(dict.fromkeys([*given, *rivals[-1], *order]))
                given, is_fewest = more[: max(2 * len(given), 1)], False
                continue
            try:
                smallest = _hitting_set(rivals, len(given)) if is_fewest else None
            except Undecided:
                smallest, is_fewest = None, False
            given = smallest or [*given, rivals[-1][0]]

    def effort(self, given: Collection[int]) -> float:
        """What it takes a person, who writes in a word once it is the only one for some slot.

        Each step costs the bits of choice among the unused words of that length. Where no word is
        forced, each of the fewest that fit a slot has to be tried.
        """
        fitting = [self._of_length[len(answer)] for answer in self.answers]
        unused, effort = (1 << len(fitting)) - 1, 0.0

        def cost(slot: int) -> float:
            alike = (self._of_length[len(self.answers[slot])] & unused).bit_count()
            choices = (fitting[slot] & unused).bit_count()
            return 0 if slot in given else (1 + math.log2(alike)) * (1 + 3 * (choices - 1))

        while unused:
            slot = min(_members(unused), key=cost)
            effort += cost(slot)
            unused ^= 1 << slot
            for place, other, other_place in self._crossings[slot]:
                holders = self._with_letter[len(self.answers[other]), other_place]
                fitting[other] &= holders[self.answers[slot][place]]
        return round(effort, 1)

    def _moved_in_a_rival(self, given: Collection[int]) -> set[int]:
        """The words that some other solution puts elsewhere. None if there is no other."""
        domains = [self._of_length[len(answer)] for answer in self.answers]
        for word in given:
            domains[word] = 1 << word
        pending = [(domains, set(range(len(domains))))]
        for branch in range(_MOST_BRANCHES):
            if not pending:
                return set()
            if self._watch.out_of_time() and branch >= _BRANCHES_WHEN_LATE:
                break
            domains, changed = pending.pop()
            if not self._propagate(domains, changed):
                continue
            unsettled = [slot for slot, words in enumerate(domains) if words & (words - 1)]
            if not unsettled:
                if moved := {slot for slot, words in enumerate(domains) if words != 1 << slot}:
                    return moved
                continue
            slot = min(unsettled, key=lambda slot: domains[slot].bit_count())
            # Its own word is tried first, so that a rival differs in as few places as may be.
            for word in sorted(_members(domains[slot]), key=slot.__eq__):
                pending.append(([*domains[:slot], 1 << word, *domains[slot + 1 :]], {slot}))
        raise Undecided

    def _propagate(self, domains: list[int], changed: set[int]) -> bool:
        """Arc consistency at the crossings, and no word in two slots."""
        while changed:
            if not self._narrow_crossings(domains, changed):
                return False
            settled = [words for words in domains if not words & (words - 1)]
            if (taken := sum(set(settled))).bit_count() < len(settled):
                return False
            for slot, words in enumerate(domains):
                if words & (words - 1) and words & taken:
                    domains[slot] &= ~taken
                    if not domains[slot]:
                        return False
                    changed.add(slot)
        return True

    def _narrow_crossings(self, domains: list[int], changed: set[int]) -> bool:
        while changed:
            slot = changed.pop()
            words, length = domains[slot], len(self.answers[slot])
            for place, other, other_place in self._crossings[slot]:
                theirs = self._with_letter[len(self.answers[other]), other_place]
                mine = self._with_letter[length, place].items()
                allowed = sum(theirs.get(c, 0) for c, each in mine if each & words)
                if domains[other] & ~allowed:
                    domains[other] &= allowed
                    if not domains[other]:
                        return False
                    changed.add(other)
        return True


def _members(words: int) -> Iterator[int]:
    while words:
        yield (words & -words).bit_length() - 1
        words &= words - 1


def _hitting_set(sets: Sequence[Sequence[int]], size: int) -> list[int] | None:
    """One of that size which meets every set, if there is one."""
    steps = iter(range(_MOST_HITTING_STEPS))

    def search(unmet: list[Sequence[int]], left: int) -> list[int] | None:
        if not unmet:
            return []
        seen: set[int] = set()
        disjoint = 0
        for each in unmet:
            if next(steps, None) is None:
                raise Undecided
            if seen.isdisjoint(each):
                seen.update(each)
                disjoint += 1
        for word in unmet[0] if disjoint <= left else ():
            rest = search([each for each in unmet if word not in each], left - 1)
            if rest is not None:
                return [word, *rest]
        return None

    return search(sorted(sets, key=len), size)
