"""Which of a puzzle's answers a clue prints, or hints at."""

import functools
import re
from collections.abc import Collection
from itertools import accumulate

from gridwright.engine.errors import InvalidInput
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.roots import little_words

SHORTEST_GIVEN_AWAY = 4
_WORDS_IN_A_PHRASE = 4
_CLUES_KEPT = 1500
"""A puzzle's clues are read again after each refill, and when its wave is joined."""
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_AFTER_APOSTROPHE = re.compile(r"['’].*")


class Giveaways:
    def __init__(self, alphabet: Alphabet, answers: Collection[str]) -> None:
        self._alphabet, self._answers = (
            alphabet,
            set(answers).difference(little_words(alphabet.language)),
        )

    def printed_in(self, clue: str) -> set[str]:
        """The answers of four letters or more that the clue has, alone or with an S added."""
        return {each for each in self._found(clue)[0] if len(each) >= SHORTEST_GIVEN_AWAY}

    def hinted_in(self, clue: str) -> set[str]:
        """Also shorter answers, their plurals, and those that a word of the clue starts with."""
        return set().union(*self._found(clue))

    def _found(self, clue: str) -> tuple[set[str], set[str]]:
        printed, near = _words_of(clue, self._alphabet)
        return self._answers.intersection(printed), self._answers.intersection(near)


@functools.lru_cache(maxsize=_CLUES_KEPT)
def _words_of(clue: str, alphabet: Alphabet) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The answers that it would print, and those that it would hint at."""
    typed = _WORD.findall(clue)
    words = [_spell(word, alphabet) for word in typed]
    printed = {_spell(_AFTER_APOSTROPHE.sub("", w), alphabet) for w in typed if not w.isalnum()}
    for start in range(len(words)):
        printed.update(accumulate(words[start : start + _WORDS_IN_A_PHRASE]))
    printed |= {each[:-1] for each in printed if each.endswith("S") and each[-2:] != "SS"}
    near = {word[:end] for word in words for end in range(SHORTEST_GIVEN_AWAY, len(word))}
    near.update(word + "S" for word in words)
    return tuple(printed), tuple(near)


def _spell(word: str, alphabet: Alphabet) -> str:
    try:
        return alphabet.spell(word)
    except InvalidInput:
        return word
