"""Gathering a file's entries, with its repeats merged and its faults listed."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridwright.engine.drawing.fonts import printing_notes
from gridwright.engine.errors import InvalidInput
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.entry import (
    DEFAULT_SCORE,
    MAX_SCORE,
    Entry,
    make_bare_entries,
    make_entry,
    merge_entries,
)
from gridwright.engine.words.reading.context import Context, quote

MAX_PROBLEMS = 1000
_PROBLEM_TEXT_LENGTH = 200
_PLAIN_SCORES = {str(score): score for score in range(MAX_SCORE + 1)}
# Three zeros after the point may be a thousand, so they are not taken for decimals.
_SPREADSHEET_SCORE = re.compile(r"'?\+?(\d{1,9}(?:[.,](?!000$)\d{0,20})?(?:[eE][-+]?\d{1,2})?)")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Problem(NamedTuple):
    line: int
    """Counted from 1; in a workbook, the row."""
    text: str
    reason: str


@dataclass(frozen=True)
class Reading:
    entries: dict[str, Entry]
    """By answer, in order of first appearance."""
    unscored: Container[str]
    """The answers to which the file gave no score."""
    rejected: int
    problems: list[Problem]
    """The first 1,000 rejections."""
    repeated: int
    """How many rows were merged into an earlier one with the same answer."""
    detected: dict[str, Any]
    """What was guessed or overridden, fit for JSON."""
    alphabet: Alphabet | None = None
    """The one that the file states, if it was adopted."""


class Collector:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._overridden = list(context.options.model_dump(exclude_none=True))
        self._given_alphabet = context.alphabet
        self._limits = context.limits
        self._entries: dict[str, Entry] = {}
        self._unscored: set[str] = set()
        # Uniting clues at each repeat would take quadratic time, so they wait here until the end.
        self._later_clues: dict[str, list[str]] = {}
        self._later_tags: dict[str, list[str]] = {}
        self._problems: list[Problem] = []
        self._rejected = 0
        self._is_printable = True
        self._repeated = 0

    def add(
        self, word: str, display: str, score: str, clues: Sequence[str], tags: Sequence[str]
    ) -> None:
        """Take in one entry's texts. Raises `InvalidInput` if they make none."""
        number = _PLAIN_SCORES[score] if score in _PLAIN_SCORES else _parse_score(score)
        entry = make_entry(
            self._context.alphabet,
            word or display,
            score=number,
            clues=clues,
            tags=tags,
            max_clue_length=self._limits.max_clue_length,
        )
        if self._is_printable and (clues or not entry.display.isascii()):
            self._note_unprintable(entry)
        if display and word:
            entry = self._with_display(entry, display)
        if entry.answer in self._entries:
            self._add_repeat(entry, scored=number is not None)
            return
        self._entries[entry.answer] = entry
        if number is None:
            self._unscored.add(entry.answer)
        self._check_count()

    def add_bare(self, words: Sequence[str], scores: Sequence[str] | None) -> bool:
        """Take in many words at once if all are new and faultless, or else none of them."""
        numbers = [_PLAIN_SCORES.get(score, -1) for score in scores or ()]
        bare = make_bare_entries(
            self._context.alphabet, words, numbers or [DEFAULT_SCORE] * len(words)
        )
        new = {entry.answer: entry for entry in bare or ()}
        if len(new) < len(words) or not self._entries.keys().isdisjoint(new):
            return False
        self._entries.update(new)
        if scores is None:
            self._unscored.update(new)
        self._check_count()
        return True

    def reject(self, line: int, text: str, reason: str) -> None:
        self._rejected += 1
        if len(self._problems) < MAX_PROBLEMS:
            shown = _UNSTORABLE.sub("\ufffd", text[:_PROBLEM_TEXT_LENGTH])
            self._problems.append(Problem(self._context.file_line(line), shown, reason))

    def finish(self) -> Reading:
        context = self._context
        detected = context.detected | {"overridden": self._overridden, "notes": context.notes}
        for answer in self._later_clues.keys() | self._later_tags.keys():
            old = self._entries[answer]
            later = old._replace(
                clues=tuple(self._later_clues.get(answer, ())),
                tags=tuple(self._later_tags.get(answer, ())),
            )
            self._entries[answer] = merge_entries(old, later, scored=False)
        return Reading(
            self._entries,
            self._unscored,
            self._rejected,
            sorted(self._problems),
            self._repeated,
            detected,
            context.alphabet if context.alphabet != self._given_alphabet else None,
        )

    def _note_unprintable(self, entry: Entry) -> None:
        for note in printing_notes("".join((entry.display, *entry.clues))):
            self._context.note(f"{entry.answer} is the first entry that cannot be printed. {note}")
            self._is_printable = False

    def _check_count(self) -> None:
        if len(self._entries) > self._limits.max_entries:
            raise self._limits.too_many_entries()

    def _add_repeat(self, entry: Entry, *, scored: bool) -> None:
        answer = entry.answer
        self._repeated += 1
        bare = Entry(answer, entry.display, entry.score)
        self._entries[answer] = merge_entries(self._entries[answer], bare, scored=scored)
        if scored:
            self._unscored.discard(answer)
        if entry.clues:
            self._later_clues.setdefault(answer, []).extend(entry.clues)
        if entry.tags:
            self._later_tags.setdefault(answer, []).extend(entry.tags)

    def _with_display(self, entry: Entry, display: str) -> Entry:
        if display == entry.display:
            return entry
        try:
            shown = make_entry(self._context.alphabet, display)
            if shown.answer == entry.answer:
                return entry._replace(display=shown.display)
        except InvalidInput:
            pass
        self._context.note(
            f"The display {quote(display)} does not spell {entry.answer} here, and was dropped."
        )
        return entry


def _parse_score(text: str) -> int | None:
    text = text.strip()
    if not text:
        return None
    if found := _SPREADSHEET_SCORE.fullmatch(text):
        number = float(found[1].replace(",", "."))
        if number.is_integer() and number <= MAX_SCORE:
            return int(number)
    raise InvalidInput(
        "invalid_score",
        f"The score {quote(text)} is not a whole number from 0 to {MAX_SCORE}. "
        "If this column holds no scores, say what it holds with `columns`.",
    )
