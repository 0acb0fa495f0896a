"""The words for one puzzle, rescored by what suits it and by what earlier puzzles have used."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from gridwright.engine.crossword.clue_choice import ClueDifficulty, suited
from gridwright.engine.crossword.review import WEAK_BELOW
from gridwright.engine.history import History
from gridwright.engine.words.builtin import STARTER
from gridwright.engine.words.layers import Layers
from gridwright.engine.words.lexicon import Lexicon
from gridwright.engine.words.rescoring import rescored

# In points of score.
_COST_OF_A_USE = 12.0
_COST_OF_A_STALE_CLUE = 25.0
"""For a word whose clues have all been used, or that has come too often."""
_COST_OF_WEAKNESS = 8.0
_COST_OF_A_NAME = 6.0
"""In an easy puzzle, where names may not cross."""
_WORTH_OF_A_FAVOURITE = 30.0
_WORTH_OF_A_LETTER = dict.fromkeys("JQXZ", 4.0)
"""Left to itself, a filler all but never uses these."""


def is_mostly_starter(layers: Layers) -> bool:
    """Then we know what its scores mean. Those of other lists tell their owners' taste."""
    return 2 * len(layers.lists.get(STARTER, ())) > len(layers)


class Preferences:
    def __init__(self, layers: Layers) -> None:
        self._layers = layers
        self._changes: dict[str, float] = defaultdict(float)
        self._letters: dict[str, float] = {}

    def avoid_used(self, history: History, difficulty: ClueDifficulty) -> None:
        for answer in history.uses:
            word = self._layers.find(answer)
            clues = suited(word.clues, difficulty) if word else ()
            is_stale = clues and all(map(history.clue_uses, clues))
            self._changes[answer] -= _COST_OF_A_USE * history.wear(answer)
            if is_stale or history.is_overused(answer):
                self._changes[answer] -= _COST_OF_A_STALE_CLUE

    def avoid_names(self, names: Iterable[str]) -> None:
        for answer in names:
            self._changes[answer] -= _COST_OF_A_NAME

    def favour(self, answers: Iterable[str]) -> None:
        """Their earlier uses are forgiven, since each comes with a clue that is still unused."""
        self._changes.update(dict.fromkeys(answers, _WORTH_OF_A_FAVOURITE))

    def suit_the_starter_list(self) -> None:
        """Rare letters are welcome, and a weak word is worse than a good one that comes again."""
        if not is_mostly_starter(self._layers):
            return
        self._letters = _WORTH_OF_A_LETTER
        for answer in self._layers.derived("weak", self._weak_answers):
            self._changes[answer] -= _COST_OF_WEAKNESS

    def lexicon(self, min_score: int, banned: Collection[str]) -> Lexicon | None:
        """With only the words that reach `min_score` as listed. None if nothing is changed."""
        if not (self._changes or self._letters or banned):
            return None
        return rescored(self._layers.lexicon, min_score, self._changes, self._letters, banned)

    def _weak_answers(self) -> set[str]:
        return set(self._layers.answers()).difference(self._layers.answers(WEAK_BELOW))
