"""The words that a job may use, packed by length for the search."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.entry import Entry

__all__ = ["Lexicon", "Word"]


class Word(NamedTuple):
    answer: str
    score: int
    source: int
    """Which of the layered lists it came from, counted from 0."""


@dataclass(frozen=True, eq=False)
class WordGroup:
    """The words of one length: best score first, so that a score floor is a prefix.

    Equal scores keep list order, which is `sources` and then `positions`.
    """

    letters: NDArray[np.uint8]
    """Letter codes, a row to a word."""
    scores: NDArray[np.uint8]
    sources: NDArray[np.uint8]
    positions: NDArray[np.int64]
    clued: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.scores)

    def count_from(self, min_score: int) -> int:
        """How many words reach the floor. A score of 0 is a ban, whatever the floor."""
        return int(np.count_nonzero(self.scores >= max(min_score, 1)))

    def row_of(self, codes: NDArray[np.uint8]) -> int | None:
        alike = (self._hashes == _hash(codes)).nonzero()[0].tolist()
        return next((row for row in alike if self.letters[row].tobytes() == codes.tobytes()), None)

    @cached_property
    def _hashes(self) -> NDArray[np.uint32]:
        return _hash(self.letters)

    @cached_property
    def alphabetical(self) -> NDArray[np.intp]:
        """The rows in the order of their letters."""
        return np.lexsort(self.letters.T[::-1])

    def take(self, rows: NDArray[Any]) -> "WordGroup":
        return WordGroup(*(column.take(rows, axis=0) for column in self._columns()))

    def _columns(self) -> list[NDArray[Any]]:
        return [getattr(self, column.name) for column in fields(self)]

    def best_first(self) -> "WordGroup":
        # The key packs score, source and position, since one sort is quicker than three.
        key = (255 - self.scores.astype(np.int64)) << 48 | self.sources.astype(np.int64) << 40
        return self.take(np.argsort(key | self.positions))

    def _over(self, below: "WordGroup", source: int) -> "WordGroup":
        """This group with the words of a later list that it lacks, and that list's clues."""
        _, mine, theirs = np.intersect1d(_as_text(self), _as_text(below), return_indices=True)
        clued = self.clued.copy()
        clued[mine] |= below.clued[theirs]
        added = below.take(np.delete(np.arange(len(below)), theirs))
        added.sources[:] = source
        upper = replace(self, clued=clued)
        columns = zip(upper._columns(), added._columns(), strict=True)
        return WordGroup(*(np.concatenate(pair) for pair in columns)).best_first()


class Lexicon:
    """An immutable set of scored words in one alphabet."""

    def __init__(self, alphabet: Alphabet, groups: Mapping[int, WordGroup]) -> None:
        self.alphabet = alphabet
        self.groups = {length: groups[length] for length in sorted(groups) if len(groups[length])}
        self._to_codes = {ord(letter): code for code, letter in enumerate(alphabet.letters)}
        self._to_letters = dict(enumerate(alphabet.letters))

    @classmethod
    def from_entries(cls, alphabet: Alphabet, entries: Iterable[Entry]) -> Self:
        """Of several entries with one answer, the last counts."""
        unique = list({entry.answer: entry for entry in entries}.values())
        return cls.from_columns(
            alphabet,
            "".join(entry.answer + "\n" for entry in unique),
            scores=np.array([entry.score for entry in unique], np.uint8),
            positions=np.arange(len(unique), dtype=np.int64),
            clued=np.array([bool(entry.clues) for entry in unique], np.bool_),
        )

    @classmethod
    def from_columns(
        cls,
        alphabet: Alphabet,
        answers: str,
        *,
        scores: NDArray[np.uint8],
        positions: NDArray[np.int64],
        clued: NDArray[np.bool_],
    ) -> Self:
        """`answers` holds distinct answers, each followed by a line feed."""
        codes = _letter_codes(alphabet, answers)
        ends = np.flatnonzero(codes == _LINE_END)
        lengths = (np.diff(ends, prepend=-1) - 1).astype(np.int16)
        groups = {}
        for length in np.flatnonzero(np.bincount(lengths)).tolist():
            rows = np.flatnonzero(lengths == length)
            windows = np.lib.stride_tricks.sliding_window_view(codes, length)
            letters = windows[ends[rows] - length]
            sources = np.zeros(len(rows), np.uint8)
            group = WordGroup(letters, scores[rows], sources, positions[rows], clued[rows])
            groups[length] = group.best_first()
        return cls(alphabet, groups)

    @classmethod
    def layered(cls, layers: Sequence["Lexicon"]) -> "Lexicon":
        """The union of lists in one alphabet, where the earlier list sets a word's score."""
        top = layers[0]
        groups = dict(top.groups)
        for source, layer in enumerate(layers[1:], start=1):
            for length, group in layer.groups.items():
                groups[length] = groups.get(length, _empty_group(length))._over(group, source)
        return cls(top.alphabet, groups)

    def __len__(self) -> int:
        return sum(map(len, self.groups.values()))

    def group(self, length: int) -> WordGroup:
        return self.groups.get(length) or _empty_group(length)

    def only_clued(self) -> "Lexicon":
        groups = {
            length: group.take(np.flatnonzero(group.clued)) for length, group in self.groups.items()
        }
        return Lexicon(self.alphabet, groups)

    def encode(self, answer: str) -> NDArray[np.uint8]:
        return np.frombuffer(answer.translate(self._to_codes).encode("latin-1"), np.uint8)

    def decode(self, codes: NDArray[np.uint8]) -> str:
        return codes.tobytes().decode("latin-1").translate(self._to_letters)

    def decode_rows(self, rows: NDArray[np.uint8]) -> list[str]:
        text, length = self.decode(rows), rows.shape[1]
        return [text[start : start + length] for start in range(0, len(text), length)]

    def word(self, length: int, row: int) -> Word:
        group = self.groups[length]
        answer = self.decode(group.letters[row])
        return Word(answer, int(group.scores[row]), int(group.sources[row]))

    def find(self, answer: str) -> Word | None:
        if not answer or not set(answer) <= set(self.alphabet.letters):
            return None
        row = self.group(len(answer)).row_of(self.encode(answer))
        return None if row is None else self.word(len(answer), row)


_LINE_END = 254
_NO_LETTER = 255


def _letter_codes(alphabet: Alphabet, answers: str) -> NDArray[np.uint8]:
    points = [ord(letter) for letter in alphabet.letters]
    table = np.full(max(*points, 255) + 2, _NO_LETTER, np.uint8)
    table[points] = np.arange(len(points))
    table[ord("\n")] = _LINE_END
    if answers.isascii():
        codes = np.frombuffer(answers.encode("ascii").translate(table[:256].tobytes()), np.uint8)
    else:
        codes = table.take(np.frombuffer(answers.encode("utf-32-le"), "<u4"), mode="clip")
    if len(strangers := np.flatnonzero(codes == _NO_LETTER)):
        raise ValueError(f"{answers[strangers[0]]!r} is not a letter of the alphabet")
    return codes


def _hash(letters: NDArray[np.uint8]) -> NDArray[np.uint32]:
    return np.asarray(letters @ _powers(letters.shape[-1]))


@cache
def _powers(count: int) -> NDArray[np.uint32]:
    return np.cumprod(np.full(count, 67), dtype=np.uint32)


def _as_text(group: WordGroup) -> NDArray[np.bytes_]:
    # Codes start at 1 here, because NumPy ignores the zero bytes that end a string.
    return (group.letters + np.uint8(1)).view(f"S{group.letters.shape[1]}").ravel()


def _empty_group(length: int) -> WordGroup:
    kinds = (np.uint8, np.uint8, np.int64, np.bool_)
    columns: list[NDArray[Any]] = [np.empty(0, kind) for kind in kinds]
    return WordGroup(np.empty((0, length), np.uint8), *columns)
