"""Choosing among a word's clues: one that gives nothing away, is new, and suits the difficulty."""

import random
from collections.abc import Collection, Sequence
from typing import Literal

from gridwright.engine.crossword.giveaways import Giveaways
from gridwright.engine.history import History
from gridwright.engine.words.alphabet import Alphabet

ClueDifficulty = Literal["easy", "medium", "hard", "mixed"]

_MOST_COMPARED = 24
"""Of a word with more clues, only those nearest to the difficulty are read."""


def suited(clues: Sequence[str], difficulty: ClueDifficulty) -> Sequence[str]:
    """The first half of a word's clues are easy, unless they play on words, and the last hard."""
    half = (len(clues) + 1) // 2
    if difficulty == "easy":
        return [clue for clue in clues[:half] if not clue.endswith("?")] or clues[:half]
    return clues[-half:] if difficulty == "hard" else clues


class ClueChooser:
    """For one puzzle, whose `answers` it is given."""

    def __init__(
        self,
        alphabet: Alphabet,
        answers: Collection[str],
        seed: int,
        difficulty: ClueDifficulty,
        history: History | None = None,
    ) -> None:
        self._giveaways = Giveaways(alphabet, answers)
        self._seed, self._difficulty = seed, difficulty
        self._history = history or History()
        self._taken: set[str] = set()

    def take(self, answer: str, clues: Sequence[str]) -> str | None:
        clue = self.best(answer, clues)
        self._taken.add(clue or "")
        return clue

    def best(self, answer: str, clues: Sequence[str]) -> str | None:
        if len(clues) < 2:
            return clues[0] if clues else None
        # Seeded by the answer, so that a change elsewhere in the grid leaves this clue alone.
        draw = random.Random(f"{self._seed} {answer}").random()
        level = {"easy": draw / 4, "medium": 0.4 + draw / 5, "hard": 1 - draw / 4, "mixed": draw}
        wanted = level[self._difficulty] * len(clues) - 0.5
        nearest = sorted(range(len(clues)), key=lambda n: abs(n - wanted))[:_MOST_COMPARED]
        at_level = set(suited(clues, self._difficulty))
        faults = {}
        for clue in (clues[place] for place in nearest):
            faults[clue] = (
                len(self.gives_away(answer, clue)) + (clue in self._taken),
                self._history.clue_uses(clue),
                len(self._giveaways.hinted_in(clue) - {answer}),
                clue not in at_level,
            )
            if not any(faults[clue]):
                break
        return min(faults, key=faults.__getitem__)

    def gives_away(self, answer: str, clue: str) -> set[str]:
        """The other answers that it prints."""
        return self._giveaways.printed_in(clue) - {answer}

    def is_fresh(self, answer: str, clue: str) -> bool:
        """Whether neither this puzzle nor an earlier one has had it."""
        return clue not in self._taken and not self._history.clue_uses(clue)
