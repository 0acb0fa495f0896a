"""Where a puzzle that places given words gets them: the user's own, and some drawn from lists."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar, cast

from pydantic import BeforeValidator, Field, model_validator

from gridwright.engine.errors import GridwrightError, InvalidInput
from gridwright.engine.limits import Limits
from gridwright.engine.options import Line, ListName, Score, StrictModel, TypedWord
from gridwright.engine.words.alphabet import Alphabet, alphabet_for
from gridwright.engine.words.builtin import STARTER, builtin_lists
from gridwright.engine.words.choice import Subject
from gridwright.engine.words.entry import Entry, make_entry, merge_entries, spell_all
from gridwright.engine.words.layers import Layers
from gridwright.engine.words.picking import eligible_answers

Word = TypeVar("Word")

_LISTS_ONLY = ("pick", "tags", "topic", "min_score", "require_clues", "exclude")


class GivenWord(NamedTuple):
    entry: Entry
    required: bool = False
    """It is placed in preference to any number of words that are not."""
    source: str | None = None
    """The list that it came from. Only then has it a score."""


class Unplaced(NamedTuple):
    word: str
    """As it was typed."""
    answer: str
    reason: str
    message: str


class OwnWord(StrictModel):
    word: TypedWord
    clue: str | None = None
    required: bool = False
    """It is placed in preference to any number of words that are not."""


def _bare_word_as_object(word: Any) -> Any:
    return {"word": word} if isinstance(word, str) else word


class WordSource(Subject):
    words: list[
        Annotated[
            OwnWord, BeforeValidator(_bare_word_as_object, json_schema_input_type=OwnWord | str)
        ]
    ] = Field(
        [],
        fail_fast=True,
        examples=[[{"word": "comet", "clue": "It has a tail"}, {"word": "moon"}]],
    )
    language: Line | None = None
    """Of `words`: `en` by default, or that of the `wordlists`. Without either, it chooses that
    language's built-in list."""
    alphabet: Line | None = None
    """Letters of your own, digits included, in place of the language's."""
    keep_accents: bool = False
    """Keep letters such as Ä, Ö and Ü, which crosswords usually spell out or fold."""
    wordlists: list[ListName] = Field([], max_length=16)
    """Lists to take words from, besides any `words`. The earlier wins on score and clue."""
    pick: int | None = Field(None, ge=1)
    """How many words to draw from the lists. By default all, or 20 of a built-in list."""
    tags: list[Line] = Field([], max_length=100)
    """Draw only words that have one of these tags."""
    min_score: Score = 1
    exclude: list[TypedWord] = Field([], max_length=100_000)
    """Words not to draw, such as those of earlier puzzles."""
    share: tuple[Annotated[int, Field(ge=0)], Annotated[int, Field(ge=1)]] | None = None
    """`[index, count]`: deal the words in turn to `count` puzzles, and make the one at `index`."""

    usual_pick: ClassVar[int | None] = 20
    """None where the kind settles it later."""

    @model_validator(mode="after")
    def _fields_go_together(self) -> Self:
        if not self.words and not self.wordlists:
            raise ValueError("give at least one word in `words`, or `wordlists` to pick from")
        for name in () if self.wordlists else _LISTS_ONLY:
            if hasattr(self, name) and getattr(self, name) != type(self).model_fields[name].default:
                raise ValueError(f"`{name}` chooses among the words of `wordlists`; name a list")
        if self.pick is None and self.draws_some:
            self.pick = self.usual_pick
        if self.share and self.share[0] >= self.share[1]:
            raise ValueError("in `share`, the index counts from 0 and must be below the count")
        if not self.wordlists and not self.dealt(self.words):
            raise ValueError(f"{len(self.words)} `words` are too few to deal to so many puzzles")
        return self

    @property
    def draws_some(self) -> bool:
        """Whether the lists are a stock to draw from, rather than the very words to use."""
        is_built_in = not builtin_lists().keys().isdisjoint(self.wordlists)
        return self.pick is not None or (not self.tags and (self.topic is not None or is_built_in))

    def dealt(self, words: Sequence[Word]) -> Sequence[Word]:
        index, count = self.share or (0, 1)
        return words[index::count]

    def own_alphabet(self, language: str = "en") -> Alphabet:
        try:
            return alphabet_for(
                self.language or language, letters=self.alphabet, keep_accents=self.keep_accents
            )
        except InvalidInput as error:
            raise error.at("language" if error.code == "unknown_language" else "alphabet") from None

    def own_words(self, alphabet: Alphabet, limits: Limits) -> list[GivenWord]:
        words = []
        for place, own in self.dealt(list(enumerate(self.words))):
            clues, longest = [own.clue or ""], limits.max_clue_length
            try:
                entry = make_entry(alphabet, own.word, clues=clues, max_clue_length=longest)
            except InvalidInput as error:
                field = "clue" if error.code == "invalid_clue" else "word"
                raise error.at(f"words.{place}.{field}") from None
            words.append(GivenWord(entry, own.required))
        return words

    def check_source(self, listed: Alphabet, limits: Limits) -> Alphabet:
        """Given the alphabet of the lists, returns that of the puzzle."""
        field = "pick" if self.pick else "words"
        own_count = len(self.dealt(self.words))
        limits.check_limit("max_freeform_words", own_count, "words", "words")
        limits.check_limit("max_freeform_words", own_count + (self.pick or 0), field, "words")
        alphabet = self._checked_alphabet(listed, limits)
        self.check_subject(alphabet)
        self.own_words(alphabet, limits)
        spell_all(self.exclude, alphabet, "exclude")
        return alphabet

    def _checked_alphabet(self, listed: Alphabet, limits: Limits) -> Alphabet:
        if not self.wordlists:
            own = self.own_alphabet()
            limits.check_limit("max_alphabet_letters", len(own.letters), "alphabet", "letters")
            return own
        is_asked = self.language or self.alphabet or self.keep_accents
        if is_asked and (own := self.own_alphabet(listed.language)).letters != listed.letters:
            complaint = (
                f"it asks for the letters {own.letters}, but the lists have {listed.letters}. "
                "Leave out `language`, `alphabet` and `keep_accents`: the lists settle them."
            )
            raise InvalidInput("mixed_alphabets", complaint).at("language")
        return listed

    def eligible(self, layers: Layers) -> list[str]:
        excluded = spell_all(self.exclude, layers.alphabet, "exclude")
        return eligible_answers(layers, self.min_score, self.tags, excluded)

    def check_supply(self, layers: Layers, limits: Limits, own: int, offered: int) -> None:
        """Refuses to go on with no words at all, or with all of too many."""
        if not offered and not own:
            tagged = f" with the tag {' or '.join(map(repr, self.tags))}" if self.tags else ""
            loosen = [f"`{name}`" for name in _LISTS_ONLY[1:] if hasattr(self, name)]
            raise GridwrightError(
                "no_words",
                f"There is no word{tagged} to draw from {', '.join(layers.lists)}. "
                f"Add words, or loosen {', '.join(loosen[:-1])} or {loosen[-1]}.",
            )
        if self.pick is None and own + offered > limits.max_freeform_words:
            raise GridwrightError(
                "limit_exceeded",
                f"The lists offer {offered:,} words, and a puzzle takes at most "
                f"{limits.max_freeform_words:,}. Give `pick`.",
                limit="max_freeform_words",
                available=offered,
            )

    def scored_too_low(
        self, layers: Layers, limits: Limits, taken: Collection[str]
    ) -> list[Unplaced]:
        """Without `pick`, the whole list is asked for, so a word that stays out must be named."""
        if self.pick is not None:
            return []
        skipped = {*spell_all(self.exclude, layers.alphabet, "exclude"), *taken}
        tagged = layers.tagged(*self.tags) if self.tags else None
        low = (
            answer
            for group in layers.lexicon.groups.values()
            for answer in layers.lexicon.decode_rows(
                group.letters[group.count_from(self.min_score) :]
            )
            if answer not in skipped and (tagged is None or answer in tagged)
        )
        entries = (listed_word(e, layers).entry for e in islice(low, limits.max_freeform_words))
        return [
            Unplaced(
                entry.display,
                entry.answer,
                "low_score",
                f"{entry.answer} scores {entry.score}, and needs {max(self.min_score, 1)}. "
                "Raise its score in the list, or add it to `words`.",
            )
            for entry in entries
        ]


class OptionalWords(WordSource):
    """For a kind that needs no words to be named: then it draws from the built-in list."""

    usual_pick: ClassVar[int | None] = None

    @model_validator(mode="before")
    @classmethod
    def _words_come_from_somewhere(cls, fields: Any) -> Any:
        named = {"words", "wordlists", *Subject.model_fields}
        if isinstance(fields, dict) and not any(map(fields.get, named)):
            return {"wordlists": [STARTER]} | fields
        return fields


def listed_word(answer: str, layers: Layers) -> GivenWord:
    source, entry = cast(tuple[str, Entry], layers.entry(answer))
    return GivenWord(entry, source=source)


def merged_words(words: Iterable[GivenWord]) -> dict[str, GivenWord]:
    """By answer. Words of one answer count once."""
    merged: dict[str, GivenWord] = {}
    for word in words:
        old = merged.setdefault(word.entry.answer, word)
        entry = merge_entries(old.entry, word.entry, scored=False)
        merged[entry.answer] = old._replace(entry=entry, required=old.required or word.required)
    return merged


def deal_words(fields: dict[str, Any], index: int, count: int) -> dict[str, Any]:
    """A maker's `deal`. Of the user's own words, a request holds only its share."""
    if fields.get("wordlists") or not isinstance(fields.get("words"), list):
        return {"share": [index, count]}
    return {"words": fields["words"][index::count]}
