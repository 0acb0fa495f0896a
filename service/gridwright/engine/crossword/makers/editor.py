"""Takes a fill to a crossword that an editor would pass: clues it, and refills what is at fault."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from gridwright.engine.crossword.clue_choice import ClueChooser, ClueDifficulty, suited
from gridwright.engine.crossword.clues import crossword_of, unlisted
from gridwright.engine.crossword.fill import FillOptions
from gridwright.engine.crossword.fill.clashes import Clashes
from gridwright.engine.crossword.grid import Grid
from gridwright.engine.crossword.makers.options import FillingOptions
from gridwright.engine.crossword.makers.preferences import Preferences
from gridwright.engine.crossword.puzzle import Crossword, CrosswordEntry
from gridwright.engine.crossword.refill import without_word
from gridwright.engine.history import History
from gridwright.engine.maker import MakeContext
from gridwright.engine.watch import Watch
from gridwright.engine.words.entry import Entry
from gridwright.engine.words.index import WordIndex
from gridwright.engine.words.layers import ListedWord
from gridwright.engine.words.lexicon import Lexicon

_MOST_REFILLS = 40
_FAILED_REFILLS = 5
"""After so many, the lists are taken to leave no choice."""


class Special(NamedTuple):
    """A word that brings clues of its own, which go before the lists'."""

    clues: Sequence[str]
    enumeration: str
    role: Literal["theme", "topic"] | None = None
    is_settled: bool = True
    """Whether it keeps them whatever their faults. Otherwise it becomes an ordinary word."""
    score: int | None = None
    source: str | None = None


class Editor:
    """For one puzzle. With `is_strict`, it bans the words that the book has used up,
    and those that are `reserved` for other puzzles. The `allowed` ones need not be in a list."""

    def __init__(
        self,
        options: FillingOptions,
        context: MakeContext,
        special: Mapping[str, Special],
        *,
        is_designed: bool = False,
        is_strict: bool = True,
        reserved: Collection[str] = (),
        allowed: Collection[str] = (),
    ) -> None:
        self._listed = context.layers(only_clued=options.require_clues)
        self.layers, _ = options.choose(self._listed)
        self._special, self._seed, self._is_strict = special, context.seed, is_strict
        self._history = context.history or History()
        self._difficulty: ClueDifficulty = options.clue_level
        alphabet = self.layers.alphabet
        themed = (answer for answer, word in special.items() if word.role == "theme")
        self._required = options.required_answers(alphabet).union(themed if is_designed else ())
        self._options, self._is_designed = options, is_designed
        self._reserved, self._allowed, self._crew = reserved, allowed, context.crew
        self._is_easy = is_designed and self._difficulty == "easy"
        self._names = self.layers.tagged("name") if self._is_easy else set()

    # These wait until they are needed, since most of a book's repairs change only clues.
    @cached_property
    def index(self) -> WordIndex:
        listed = self.layers.lexicon
        lexicon = listed if self._preferred is None else self._preferred
        lexicon = _allowing(self._allowed, lexicon, self.filling.min_score)
        return self.layers.index if lexicon is listed else WordIndex(lexicon)

    @cached_property
    def filling(self) -> FillOptions:
        alphabet = self.layers.alphabet
        return replace(
            self._options.fill_options(alphabet, self._seed),
            min_score=max(self._options.min_score, 1) if self._preferred is None else 1,
            clashes=Clashes(alphabet.language, self._enumeration_of, self._names),
            crew=self._crew,
        )

    @property
    def is_rescored(self) -> bool:
        return self._preferred is not None

    @property
    def has_bans(self) -> bool:
        return bool(self._banned())

    def _banned(self) -> set[str]:
        if not self._is_strict:
            return set()
        uncommon = self.layers.tagged("uncommon") if self._is_easy else ()
        return {*self._history.used_up(), *self._reserved, *uncommon}

    @cached_property
    def _preferred(self) -> Lexicon | None:
        options, special, preferences = self._options, self._special, Preferences(self.layers)
        preferences.avoid_used(self._history, self._difficulty)
        preferences.avoid_names(self._names)
        preferences.favour(answer for answer, word in special.items() if not word.is_settled)
        if self._is_designed and options.effort != "first" and not options.audience:
            preferences.suit_the_starter_list()
        banned = self._banned() - self._required - special.keys()
        return preferences.lexicon(options.min_score, banned)

    def edited(self, fill: Grid, blank: Grid, watch: Watch) -> Crossword:
        """The letters that `blank` gives stay, as do the words that were asked for."""
        if self._options.effort == "first" and not self._history.uses:
            return self.clued(fill)
        crossword = self.clued(fill, insist=True)
        removed = [] if self._is_strict else self._history.used_up()
        staying = {*self._required, *map(blank.given_answer, blank.slots)}
        failures = 0
        for _ in range(_MOST_REFILLS):
            faulty = [each for each in self._at_fault(crossword) if each not in staying]
            if not faulty or failures == _FAILED_REFILLS or watch.out_of_time():
                break
            roles = {entry.answer for entry in crossword.entries if entry.role}
            answer = min(faulty, key=lambda answer: answer in roles)
            template = _with_words(blank, fill, (self._required | roles) - {answer})
            filling = replace(
                self.filling, exclude=(*self.filling.exclude, *removed, *faulty), include=()
            )
            if (refill := without_word(fill, answer, template, self.index, filling, watch)) is None:
                staying.add(answer)
                failures += 1
            else:
                removed.append(answer)
                fill, crossword = refill, self.clued(refill, insist=True)
        return self.clued(fill) if self._special else crossword

    def clued(self, fill: Grid, *, insist: bool = False) -> Crossword:
        """With `insist`, a special word keeps a clue that prints another answer."""
        answers = [answer for slot in fill.slots if (answer := fill.given_answer(slot))]
        chooser = self._chooser(answers)
        words, roles = {}, {}
        for answer in sorted(answers, key=lambda answer: answer not in self._special):
            # The user may give a word that the lists have, but not for this audience.
            word = self.layers.find(answer) or self._listed.find(answer) or unlisted(answer)
            if (special := self._special.get(answer)) and (
                clues := _usable(answer, special, chooser, insist)
            ) is not None:
                scored = word if special.score is None else special
                enumeration = self._enumeration_of(answer)
                word = ListedWord(scored.score, clues or word.clues, enumeration, scored.source)
                roles[answer] = special.role
            clue = chooser.take(answer, self.printable(answer, word.clues))
            words[answer] = word._replace(clues=[clue] if clue else ())
        crossword = crossword_of(fill, self.layers.alphabet, words)
        for entry in crossword.entries:
            entry.role = roles.get(entry.answer)
        return crossword

    def printable(self, answer: str, clues: Sequence[str]) -> Sequence[str]:
        """Those that there is room for, in the fill that was last clued."""
        return clues

    def _at_fault(self, crossword: Crossword) -> list[str]:
        """The words to take out, the gravest first. Of a clue that prints an answer, both."""
        entries, history = crossword.entries, self._history
        chooser = self._chooser([entry.answer for entry in entries])
        used_up = [e.answer for e in entries if e.role != "theme" and history.is_used_up(e.answer)]
        spoilers = [
            answer
            for entry in entries
            for printed in sorted(chooser.gives_away(entry.answer, entry.clue or ""))
            for answer in sorted((entry.answer, printed), key=len)
        ]
        stale = [entry.answer for entry in entries if not entry.role and self._is_stale(entry)]
        return used_up + spoilers + stale

    def _is_stale(self, entry: CrosswordEntry) -> bool:
        answer, clue = entry.answer, entry.clue or ""
        if self._history.is_overused(answer) or self._history.clue_uses(clue):
            return True
        word = None if answer in self._special else self.layers.find(answer)
        clues = self.printable(answer, word.clues) if word else ()
        return bool(clues and clue not in suited(clues, self._difficulty))

    def _chooser(self, answers: Collection[str]) -> ClueChooser:
        alphabet = self.layers.alphabet
        return ClueChooser(alphabet, answers, self._seed, self._difficulty, self._history)

    def _enumeration_of(self, answer: str) -> str:
        words = (self._special.get(answer), self.layers.find(answer))
        known = [word.enumeration for word in words if word] or [str(len(answer))]
        return next((each for each in known if not each.isdigit()), known[0])


def _allowing(allowed: Collection[str], lexicon: Lexicon, least: int) -> Lexicon:
    """An allowed word that is not offered gets the least score."""
    lacking = [
        Entry(answer, answer, least)
        for answer in sorted(allowed)
        if (word := lexicon.find(answer)) is None or word.score < least
    ]
    own = Lexicon.from_entries(lexicon.alphabet, lacking)
    return Lexicon.layered([own, lexicon]) if lacking else lexicon


def _usable(
    answer: str, special: Special, chooser: ClueChooser, insist: bool
) -> Sequence[str] | None:
    """None if the word has to do without its own clues."""
    if special.is_settled or not special.clues:
        return special.clues
    fresh = (clue for clue in special.clues if chooser.is_fresh(answer, clue))
    return [clue for clue in fresh if insist or not chooser.gives_away(answer, clue)] or None


def _with_words(blank: Grid, fill: Grid, answers: Collection[str]) -> Grid:
    slots = [slot for slot in fill.slots if fill.given_answer(slot) in answers]
    return blank.with_cells({cell: fill[cell] for slot in slots for cell in slot.cells})
