"""Deals out the words of a topic, or of the user's themed list, evenly among a book's puzzles."""

import math
from collections.abc import Mapping
from itertools import groupby
from random import Random
from typing import NamedTuple

from gridwright.engine.crossword.makers.editor import Special
from gridwright.engine.crossword.patterns.favourites import MOST_FAVOURITES
from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.history import History
from gridwright.engine.maker import Turn
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.entry import DEFAULT_SCORE, Entry
from gridwright.engine.words.layers import Layers, WordList

_TOPIC_ENTRIES_PER_CELL = 12 / 225
_LARGEST_THEMED_SHARE = 0.1
"""A first list with more of all the words than this is taken for a general one."""


class Share(NamedTuple):
    """One puzzle's share."""

    words: dict[str, Special]
    reserved: set[str]
    """Long words that other puzzles are to have."""
    even_share: int
    """How many it may use and leave as many for each later puzzle."""


def least_on_topic(width: int, height: int) -> int:
    return round(_TOPIC_ENTRIES_PER_CELL * width * height)


def topic_count(crossword: Crossword) -> int:
    return sum(entry.role == "topic" for entry in crossword.entries)


def is_topic_longest(crossword: Crossword) -> bool:
    return bool(max(crossword.entries, key=lambda entry: (len(entry.answer), not entry.role)).role)


def repeats_a_clue(crossword: Crossword, history: History) -> bool:
    """A topic's entries can hem a word in, so that it stays although its clues are used up."""
    return any(history.clue_uses(entry.clue) for entry in crossword.entries if entry.clue)


def themed_first_list(layers: Layers, name: str) -> dict[str, Entry]:
    """Its words if it is a small list, but for those that it holds only to mark them down."""
    first = layers.lists[name]
    is_small = len(first) <= _LARGEST_THEMED_SHARE * len(layers)
    return best_of(first, DEFAULT_SCORE) if is_small else {}


def best_of(word_list: WordList, floor: int) -> dict[str, Entry]:
    words = [
        word_list.lexicon.word(length, row)
        for length, group in word_list.lexicon.groups.items()
        for row in range(min(group.count_from(floor), MOST_FAVOURITES))
    ]
    best = sorted(words, key=lambda word: -word.score)[:MOST_FAVOURITES]
    return {word.answer: entry for word in best if (entry := word_list.find(word.answer))}


def deal(
    entries: Mapping[str, Entry], alphabet: Alphabet, history: History, turn: Turn, seed: int
) -> Share:
    """A word can come once for each of its clues, and a long one only once.

    Long words are shared among all the puzzles still to come, in pairs of one length, since they
    are laid out first. Short ones are hard to place, so each puzzle gets a wide choice: they are
    shared only among those being made at the same time.
    """
    usable = [entry for entry in entries.values() if not history.is_used_up(entry.answer)]
    cards = [(entry.answer, clue) for entry in usable for clue in _unused_clues(entry, history)]
    cards = cards or [(entry.answer, None) for entry in usable]
    long = sorted(
        {answer for answer, _ in cards if history.is_long(answer)}, key=lambda a: (-len(a), a)
    )
    short = [card for card in cards if not history.is_long(card[0])]
    pairs = []
    for _, equals in groupby(long, key=len):
        same = list(equals)
        # By the history alone, so that the puzzles of one wave shuffle alike.
        Random(history.count if turn.remaining > 1 else seed).shuffle(same)
        pairs += [same[first : first + 2] for first in range(0, len(same), 2)]
    mine = {answer for pair in pairs[turn.place :: turn.remaining] for answer in pair}
    clues: dict[str, list[str]] = {}
    for answer, clue in [card for card in cards if card[0] in mine] + short[
        turn.place :: turn.at_once
    ]:
        clues.setdefault(answer, []).extend(filter(None, [clue]))
    words = {
        answer: Special(
            own, alphabet.enumeration(entries[answer].display), "topic", is_settled=False
        )
        for answer, own in clues.items()
    }
    return Share(words, set(long) - mine, math.ceil((len(long) + len(short)) / turn.remaining))


def _unused_clues(entry: Entry, history: History) -> list[str | None]:
    """A word without clues counts as having one, until it has been used."""
    if not entry.clues:
        return [] if history.wear(entry.answer) > 0.5 else [None]
    return [clue for clue in entry.clues if not history.clue_uses(clue)]
