"""Which words a puzzle is made of: lists or a language, a topic, and an audience."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from pydantic import Field, model_validator

from gridwright.engine.errors import InvalidInput
from gridwright.engine.options import Line, ListName, Score, StrictModel
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.builtin import STARTER, BuiltinList, builtin_for, builtin_lists
from gridwright.engine.words.entry import Entry
from gridwright.engine.words.layers import EntryList, Layers, tagged_in
from gridwright.engine.words.sublist import Sublist

FOR_CHILDREN = "kids"
"""The tag of a word that a child knows, whose first clue a child can solve."""
SLANT = "slant"
"""The tag of a topic's everyday word, of which only the clue is about the topic."""


class ListChoice(StrictModel):
    wordlists: list[ListName] = Field([STARTER], min_length=1, max_length=16)
    """Names of lists. The earlier list wins on score and clue, and a score of 0 bans a word."""
    min_score: Score = 1


class ChosenWords(NamedTuple):
    layers: Layers
    topic: Mapping[str, Entry]
    """The topic's entries that the lists do not ban, each with the topic's clues."""


class Subject(StrictModel):
    """The options of every kind that is made of words."""

    language: Line | None = None
    """Without `wordlists`, it chooses that language's built-in list."""
    topic: Line | None = Field(None, examples=list(builtin_lists()[STARTER].topics))
    """The name of one of GET /v1/topics."""
    audience: Literal["children"] | None = None
    """`children` keeps to words and clues for ages 7 to 10."""

    @model_validator(mode="before")
    @classmethod
    def _language_chooses_the_list(cls, fields: Any) -> Any:
        if not isinstance(fields, dict) or "wordlists" in fields:
            return fields
        if fields.get("words") and not fields.get("topic"):
            return fields
        if not any(fields.get(name) for name in (*Subject.model_fields, "pick")):
            return fields
        language = str(fields.get("language") or "en")
        if (builtin := builtin_for(language)) is None:
            known = ", ".join(each.language for each in builtin_lists().values())
            raise ValueError(
                f"there is no built-in list in the `language` {language[:40]!r}, only in {known}; "
                "name `wordlists` of your own"
            )
        return fields | {"wordlists": [builtin.name]}

    def check_subject(self, alphabet: Alphabet) -> None:
        """`alphabet` is that of the lists."""
        builtin = builtin_for(alphabet.language)
        if self.topic is None:
            return
        topics = builtin.topics if builtin and builtin.alphabet.letters == alphabet.letters else {}
        if self.topic not in topics:
            remedy = f"Choose one of {', '.join(topics)}." if topics else "Leave it out."
            complaint = f"lists in {alphabet.language!r} have no topic {self.topic!r}. {remedy}"
            raise InvalidInput("unknown_topic", complaint).at("topic")

    def topic_title(self, alphabet: Alphabet) -> str | None:
        builtin = builtin_for(alphabet.language) if self.topic else None
        return builtin.topics.get(self.topic or "") if builtin else None

    def choose(self, layers: Layers) -> ChosenWords:
        """The lists' words for the audience, and after them the topic's."""
        if self.topic is None and self.audience is None:
            return ChosenWords(layers, {})
        return layers.derived(
            (ChosenWords, self.topic, self.audience), lambda: self._choose(layers)
        )

    def choose_only_topic(self, layers: Layers) -> Layers:
        """For a kind that draws its words: with a topic, only those that are truly of it."""
        chosen = self.choose(layers)
        if self.topic is None:
            return chosen.layers
        entries = (entry for entry in chosen.topic.values() if SLANT not in entry.tags)
        return Layers({f"topic:{self.topic}": EntryList(layers.alphabet, entries)})

    def _choose(self, layers: Layers) -> ChosenWords:
        lists = dict(layers.lists)
        if self.audience:
            # A list that tags no word for children is taken for a teacher's own, and kept whole.
            tagged = {name: tagged_in(each, FOR_CHILDREN) for name, each in lists.items()}
            lists |= {
                name: Sublist(lists[name], kids, _for_children)
                for name, kids in tagged.items()
                if kids
            }
        topic: dict[str, Entry] = {}
        if self.topic and (builtin := builtin_for(layers.alphabet.language)):
            for entry in builtin.topic_entries(self.topic):
                listed = layers.find(entry.answer)
                if listed and not listed.score:
                    continue
                if not self.audience:
                    topic[entry.answer] = entry
                elif FOR_CHILDREN in entry.tags:
                    topic[entry.answer] = _for_children(entry)
            lists[f"topic:{self.topic}"] = EntryList(layers.alphabet, topic.values())
        return ChosenWords(Layers(lists, layers.only_clued), topic)


def builtin_asked_by(fields: Mapping[str, Any]) -> BuiltinList | None:
    """The first that a request names, or else its language's. The request is not yet valid."""
    if "wordlists" not in fields:
        return builtin_for(str(fields.get("language")))
    names = fields["wordlists"] if isinstance(fields["wordlists"], list) else []
    return next(filter(None, (builtin_lists().get(str(name)) for name in names)), None)


def _for_children(entry: Entry) -> Entry:
    return entry._replace(clues=entry.clues[:1])
