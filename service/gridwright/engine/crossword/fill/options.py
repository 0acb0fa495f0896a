"""What a fill may be asked for, and the same in the form that the searches take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from gridwright.engine.crew import Crew
from gridwright.engine.crossword.fill.clashes import Clashes
from gridwright.engine.errors import InvalidInput
from gridwright.engine.words.index import BLOCK, WordIndex
from gridwright.engine.words.rescoring import columns_of
from gridwright.engine.words.roots import is_english


@dataclass(frozen=True)
class FillOptions:
    seed: int = 0
    min_score: int = 1
    effort: Literal["first", "good", "best"] = "good"
    count: int = 1
    """Of any two fills, at least half the open entries of one are not in the other."""
    exclude: Sequence[str] = ()
    """Answers never to choose. One that the grid gives may stay."""
    include: Sequence[str] = ()
    """Answers that must appear. Like given ones, they need not be in the list."""
    max_shared_substring: int | None = None
    """The most letters in a row that two entries may share, unless both are given or included."""
    allow_inflections: bool | None = None
    """Whether EAT and EATS may both appear, in English. By default only at effort `first`."""
    max_steps: int | None = None
    """A budget that ends the search as a time limit does, but at the same place every time."""
    explain: bool = True
    """Whether to spend further searches on the reasons why a grid is unfillable."""
    clashes: Clashes | None = None
    """Extends the rule on inflections, where that holds, to the words within phrases."""
    parallel: int = 1
    """How many searches run side by side. The fill depends on this, but not on the cores."""
    crew: Crew = field(default_factory=Crew, compare=False, repr=False)
    """Where they run."""

    def __post_init__(self) -> None:
        if self.effort not in ("first", "good", "best"):
            raise _refusal("effort", f"is {self.effort!r}. Use first, good or best.")
        limits = {"count": 1, "max_shared_substring": 1, "max_steps": 0, "parallel": 1}
        for name, least in limits.items():
            if (value := getattr(self, name)) is not None and value < least:
                raise _refusal(name, f"is {value}. It must be at least {least}.")
        if both := sorted(set(self.include) & set(self.exclude)):
            raise _refusal("include", f"has {both[0]}, and so has exclude. Remove it from one.")


def _refusal(name: str, complaint: str) -> InvalidInput:
    return InvalidInput("invalid_request", f"{name} {complaint}", field=name)


@dataclass(frozen=True, eq=False)
class Rules:
    """Which words may stand in a fill, and which may stand together."""

    index: WordIndex
    min_score: int = 1
    max_shared_substring: int | None = None
    forbid_inflections: bool = False
    clashes: Clashes | None = None
    banned: list[NDArray[np.intp]] = field(default_factory=list)
    """Word ids."""

    @classmethod
    def of(cls, options: FillOptions, index: WordIndex) -> Self:
        allow = options.allow_inflections
        forbid = options.effort != "first" if allow is None else not allow
        clashes = options.clashes if forbid else None
        forbid &= clashes is not None or is_english(index.lexicon.alphabet.language)
        rules = cls(index, options.min_score, options.max_shared_substring, forbid, clashes)
        return rules.without(options.exclude)

    def without(self, answers: Iterable[str]) -> Self:
        unwanted = dict.fromkeys(answers, 1)
        marks = columns_of(self.index.lexicon, unwanted) if unwanted else {}
        ids = [np.flatnonzero(rows) + self.index.shelf(n).first_word for n, rows in marks.items()]
        return replace(self, banned=[*self.banned, *ids])

    def banned_bitset(self) -> NDArray[np.uint64]:
        bitset = np.zeros(len(self.index.scores) // BLOCK, np.uint64)
        for ids in self.banned:
            np.bitwise_or.at(bitset, ids // BLOCK, np.uint64(1) << (ids % BLOCK).astype(np.uint64))
        return bitset
