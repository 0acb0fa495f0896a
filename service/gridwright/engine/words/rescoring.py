"""A lexicon with other scores, by which a caller steers the filler for one puzzle."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridwright.engine.words.entry import MAX_SCORE
from gridwright.engine.words.lexicon import Lexicon


def columns_of(lexicon: Lexicon, values: Mapping[str, float]) -> dict[int, NDArray[np.float64]]:
    """For each length, the value of each row's answer, or 0."""
    letters, by_length = set(lexicon.alphabet.letters), defaultdict(list)
    for answer in filter(letters.issuperset, values):
        by_length[len(answer)].append(answer)
    columns = {length: np.zeros(len(group)) for length, group in lexicon.groups.items()}
    for length in by_length.keys() & columns.keys():
        answers, whole_word = by_length[length], np.dtype((np.void, length))
        wanted = lexicon.encode("".join(answers)).view(whole_word)
        words = np.ascontiguousarray(lexicon.groups[length].letters).view(whole_word).ravel()
        order = lexicon.groups[length].alphabetical
        nearest = order.take(np.searchsorted(words, wanted, sorter=order), mode="clip")
        is_listed = words[nearest] == wanted
        columns[length][nearest[is_listed]] = np.array([values[a] for a in answers])[is_listed]
    return columns


def rescored(
    lexicon: Lexicon,
    min_score: int,
    by_answer: Mapping[str, float],
    by_letter: Mapping[str, float],
    banned: Collection[str] = (),
) -> Lexicon:
    """The words that reach `min_score` and are not banned, with these points added."""
    changes, bans = columns_of(lexicon, by_answer), columns_of(lexicon, dict.fromkeys(banned, 1))
    worth = np.array([by_letter.get(letter, 0) for letter in lexicon.alphabet.letters])
    groups = {}
    for length, group in lexicon.groups.items():
        scores = group.scores + changes[length] + worth.take(group.letters.T).max(axis=0)
        changed = replace(group, scores=np.rint(scores).clip(1, MAX_SCORE).astype(np.uint8))
        kept = np.flatnonzero((group.scores >= max(min_score, 1)) & (bans[length] == 0))
        groups[length] = changed.take(kept).best_first()
    return Lexicon(lexicon.alphabet, groups)
