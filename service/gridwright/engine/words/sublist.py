"""Some of a list's words, as a list of its own. No entry is copied."""

from collections.abc import Callable, Set
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gridwright.engine.words.entry import Entry
from gridwright.engine.words.layers import WordList
from gridwright.engine.words.lexicon import Lexicon
from gridwright.engine.words.rescoring import columns_of


class Sublist:
    """It has `answers`, each as `shown`. The whole list's bans stay."""

    def __init__(
        self,
        whole: WordList,
        answers: Set[str],
        shown: Callable[[Entry], Entry] = lambda entry: entry,
    ) -> None:
        self.alphabet = whole.alphabet
        self._whole, self._answers, self._shown = whole, answers, shown

    @cached_property
    def lexicon(self) -> Lexicon:
        whole = self._whole.lexicon
        marks = columns_of(whole, dict.fromkeys(self._answers, 1))
        kept = {n: (marks[n] > 0) | (group.scores == 0) for n, group in whole.groups.items()}
        groups = {n: group.take(np.flatnonzero(kept[n])) for n, group in whole.groups.items()}
        return Lexicon(self.alphabet, groups)

    def __len__(self) -> int:
        return len(self.lexicon)

    def find(self, answer: str) -> Entry | None:
        entry = self._whole.find(answer) if answer in self._answers else None
        return entry and self._shown(entry)

    def positions_where(self, text: str, accept: Callable[[Entry], bool]) -> NDArray[np.int64]:
        return self._whole.positions_where(
            text, lambda entry: entry.answer in self._answers and accept(self._shown(entry))
        )
