"""Several word lists as one. The earlier list wins."""

import threading
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar, cast

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.entry import Entry, merge_entries
from gridwright.engine.words.index import WordIndex
from gridwright.engine.words.lexicon import Lexicon

Derived = TypeVar("Derived")

_DERIVED_KEPT = 8
_WORDS_KEPT = 20_000
"""A book looks up all the words that it has used, for each new puzzle."""


class WordList(Protocol):
    alphabet: Alphabet

    @property
    def lexicon(self) -> Lexicon: ...
    def __len__(self) -> int: ...
    def find(self, answer: str) -> Entry | None: ...
    def positions_where(self, text: str, accept: Callable[[Entry], bool]) -> NDArray[np.int64]:
        """The entries that `accept` takes, which must be ones whose clues or tags hold `text`."""


class EntryList:
    """A list that is held as entries."""

    def __init__(self, alphabet: Alphabet, entries: Iterable[Entry]) -> None:
        self.alphabet = alphabet
        self._entries = {entry.answer: entry for entry in entries}
        self.lexicon = Lexicon.from_entries(alphabet, self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def find(self, answer: str) -> Entry | None:
        return self._entries.get(answer)

    def positions_where(self, text: str, accept: Callable[[Entry], bool]) -> NDArray[np.int64]:
        return np.flatnonzero([accept(entry) for entry in self._entries.values()])


class ListedWord(NamedTuple):
    score: int | None
    clues: Sequence[str]
    """Easiest first."""
    enumeration: str
    source: str | None


class Layers:
    def __init__(self, lists: Mapping[str, WordList], only_clued: bool = False) -> None:
        self.lists, self.only_clued = lists, only_clued
        lexicon = Lexicon.layered([each.lexicon for each in lists.values()])
        self.lexicon = lexicon.only_clued() if only_clued else lexicon
        self.alphabet = lexicon.alphabet
        self.index = WordIndex(self.lexicon)
        self._derived = LRUCache[Hashable, Any](_DERIVED_KEPT)
        self._found: dict[str, ListedWord] = {}
        self._lock = threading.RLock()

    def __len__(self) -> int:
        return sum(map(len, self.lists.values()))

    def entry(self, answer: str) -> tuple[str, Entry] | None:
        """The earliest list's name and entry.

        Clues and word breaks come from the earliest list that has any, and tags from all.
        """
        holders = [(name, e) for name, each in self.lists.items() if (e := each.find(answer))]
        if not holders:
            return None
        source, entry = holders[0]
        for _, later in holders[1:]:
            addition = later._replace(clues=()) if entry.clues else later
            entry = merge_entries(entry, addition, scored=False)
            if self._has_breaks(later) and not self._has_breaks(entry):
                entry = entry._replace(display=later.display)
        return source, entry

    def find(self, answer: str) -> ListedWord | None:
        if word := self._found.get(answer):
            return word
        if (found := self.entry(answer)) is None:
            return None
        source, entry = found
        enumeration = self.alphabet.enumeration(entry.display)
        if len(self._found) >= _WORDS_KEPT:
            self._found.clear()
        word = self._found[answer] = ListedWord(entry.score, entry.clues, enumeration, source)
        return word

    def answers(self, min_score: int = 1) -> list[str]:
        """Shortest first, then best first."""
        lexicon = self.lexicon
        rows = (group.letters[: group.count_from(min_score)] for group in lexicon.groups.values())
        return [answer for letters in rows for answer in lexicon.decode_rows(letters)]

    def tagged(self, *tags: str) -> set[str]:
        """The answers that have one of these tags in any list, whatever its letter case."""
        return self.derived(
            tags, lambda: set().union(*(tagged_in(each, *tags) for each in self.lists.values()))
        )

    def derived(self, key: Hashable, build: Callable[[], Derived]) -> Derived:
        """Keeps the last few things that were worked out from these lists."""
        with self._lock:
            if key not in self._derived:
                self._derived[key] = build()
            return cast(Derived, self._derived[key])

    def _has_breaks(self, entry: Entry) -> bool:
        return not self.alphabet.enumeration(entry.display).isdigit()


def tagged_in(word_list: WordList, *tags: str) -> set[str]:
    fold = word_list.alphabet.customs.fold
    wanted = set(map(fold, tags))

    def has_tag(entry: Entry) -> bool:
        return not wanted.isdisjoint(map(fold, entry.tags))

    return answers_where(word_list, wanted, has_tag)


def answers_where(
    word_list: WordList, texts: Iterable[str], accept: Callable[[Entry], bool]
) -> set[str]:
    """`texts` narrows the search, as for `positions_where`."""
    lexicon = word_list.lexicon
    positions = np.concatenate([word_list.positions_where(text, accept) for text in texts])
    rows = (group.letters[np.isin(group.positions, positions)] for group in lexicon.groups.values())
    return {answer for letters in rows for answer in lexicon.decode_rows(letters)}
