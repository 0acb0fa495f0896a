"""What the puzzles of a book or a series have used, so that the next do not repeat them."""

import hashlib
import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from gridwright.engine.puzzle import Puzzle
from gridwright.engine.words.lexicon import Lexicon

FEWEST_ALLOWED_USES = 2
SCARCE_SHARE = 0.5
"""The lists count as run out when this share of the words of some length is used up."""
_FEWEST_WORDS_TO_COUNT = 200
_ANSWERS_REPORTED = 100

# These count puzzles.
_LONG_ANSWERS_REST = 250
"""After so many, a long answer of an earlier volume may come again."""
_HALF_LIFE = 60
"""After so many, a use counts half."""
_WINDOW, _USES_IN_A_WINDOW = 50, 4


class Usage(NamedTuple):
    """What one puzzle uses up. A series stores it, so members may be added but not changed."""

    content: str
    """A fingerprint that only the same puzzle has."""
    pattern: str | None = None
    """A fingerprint of its grid, if no other puzzle should have that grid."""
    answers: Sequence[str] = ()
    """The distinct words that a filler chose."""
    clues: Mapping[str, str] = {}
    """By answer."""
    theme: str | None = None
    """A fingerprint of its theme."""
    theme_answers: Sequence[str] = ()
    listed: Sequence[str] = ()
    """Words that were drawn for it and printed as a list. No rule limits these."""


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def usage_by_content(puzzle: Puzzle) -> Usage:
    return Usage(fingerprint(puzzle.model_dump_json(exclude={"title", "author", "seed"})))


class RepeatRules(BaseModel):
    """How often an answer may appear in a book's filled crosswords."""

    model_config = ConfigDict(extra="forbid")

    unique_from_length: int | None = Field(
        7,
        ge=2,
        le=64,
        description="Answers of this length or more appear once. Null for no such rule.",
    )
    max_answer_share: float = Field(
        0.2,
        gt=0,
        le=1,
        description="No answer is in a larger share of them, though any may be in two.",
    )


class History(BaseModel):
    """Puzzles that use up answers are numbered from 0, in the order in which they were added."""

    rules: RepeatRules = RepeatRules()
    planned: int = 0
    """How many such puzzles the whole book will have."""
    count: int = 0
    first: int = 0
    """The number of the book's first. Those before it are of its series."""
    relaxations: Counter[int] = Counter()
    """By length, how often the words have run out. Each time allows every answer its cap again."""
    uses: dict[str, list[int]] = {}
    """By answer, the puzzles that have it."""
    clue_counts: Counter[int] = Counter()
    """By a checksum of its text, how often a clue has come, for whichever answer."""
    listed: Counter[str] = Counter()
    patterns: set[str] = set()
    contents: set[str] = set()
    themes: set[str] = set()
    theme_answers: set[str] = set()
    repeats: Counter[str] = Counter()
    """How often the book has repeated a `pattern` or a `theme`."""

    def add(self, usage: Usage) -> None:
        self.repeats["pattern"] += self.has_seen(usage)
        self.repeats["theme"] += usage.theme in self.themes
        self.contents.add(usage.content)
        self.patterns.update(filter(None, [usage.pattern]))
        self.themes.update(filter(None, [usage.theme]))
        self.listed.update(usage.listed)
        self.theme_answers.update(usage.theme_answers)
        for answer in usage.answers:
            self.uses.setdefault(answer, []).append(self.count)
        self.clue_counts.update(map(_checksum, usage.clues.values()))
        self.count += bool(usage.answers)

    def begin_book(self, rules: RepeatRules, planned: int = 0) -> None:
        """What was added so far becomes the book's series."""
        self.rules, self.planned, self.first, self.repeats = rules, planned, self.count, Counter()

    def has_seen(self, usage: Usage, *, pattern_counts: bool = True) -> bool:
        return usage.content in self.contents or (pattern_counts and usage.pattern in self.patterns)

    def clue_uses(self, clue: str) -> int:
        return self.clue_counts.get(_checksum(clue), 0)

    def wear(self, answer: str) -> float:
        """Its uses, of which the recent ones count most."""
        return sum([2 ** ((use - self.count) / _HALF_LIFE) for use in self.uses.get(answer, ())])

    def is_overused(self, answer: str) -> bool:
        """Whether a solver would notice it again so soon, though the rules may allow it."""
        return self._uses_since(answer, self.count - _WINDOW) >= _USES_IN_A_WINDOW

    def is_used_up(self, answer: str) -> bool:
        """Whether the rules forbid it."""
        if answer in self.theme_answers and self.is_long(answer):
            return True
        return self._excess(answer, self._cap(answer) * (1 + self.relaxations[len(answer)])) >= 0

    def used_up(self) -> list[str]:
        often = self._cap("")
        suspects = (a for a, uses in self.uses.items() if len(uses) >= often or self.is_long(a))
        return sorted(filter(self.is_used_up, self.theme_answers.union(suspects)))

    def relax_where_scarce(self, lexicon: Lexicon, min_score: int) -> None:
        for length, used in Counter(map(len, self.used_up())).items():
            available = lexicon.group(length).count_from(min_score)
            if available >= _FEWEST_WORDS_TO_COUNT and used > SCARCE_SHARE * available:
                self.relaxations[length] += 1

    def breaches(self) -> dict[str, Any] | None:
        """Where the book's puzzles break the rules as they were asked for, if anywhere."""
        over = Counter(
            {
                answer: self._cap(answer) + excess
                for answer, uses in self.uses.items()
                if uses[-1] >= self.first
                and (excess := self._excess(answer, self._cap(answer))) > 0
            }
        )
        causes = []
        if over or self.repeats["pattern"]:
            causes.append(
                "The request or its word lists left no way to keep every rule on repeats."
            )
        if self.repeats["theme"]:
            causes.append(
                "A `theme` goes into every puzzle of its section. Give `themes` for one each."
            )
        if not causes:
            return None
        return {
            "message": " ".join(causes),
            "answer_count": len(over),
            "answers": dict(over.most_common(_ANSWERS_REPORTED)),
            "repeated_patterns": self.repeats["pattern"],
            "repeated_themes": self.repeats["theme"],
        }

    def is_long(self, answer: str) -> bool:
        """Whether it may appear only once."""
        unique_from = self.rules.unique_from_length
        return unique_from is not None and len(answer) >= unique_from

    def _excess(self, answer: str, cap: int) -> int:
        since = self.first - _LONG_ANSWERS_REST if self.is_long(answer) else self.first
        return self._uses_since(answer, since) - cap

    def _uses_since(self, answer: str, number: int) -> int:
        uses = self.uses.get(answer, ())
        return len(uses) - bisect_left(uses, number)

    def _cap(self, answer: str) -> int:
        if self.is_long(answer):
            return 1
        return max(FEWEST_ALLOWED_USES, int(self.planned * self.rules.max_answer_share + 1e-9))


def _checksum(clue: str) -> int:
    return zlib.crc32(clue.casefold().encode())
