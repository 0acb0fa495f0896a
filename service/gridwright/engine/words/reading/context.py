"""What every stage of one reading shares: the request, and the record of its guesses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gridwright.engine.errors import GridwrightError
from gridwright.engine.watch import Watch
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.reading.options import ReadLimits, ReadOptions

Row = tuple[int, list[str]]
"""A line's number, from 1, and its cells."""
Tries = list[dict[str, Any]]
"""Sets of options, or a `language`, that may read a file better."""

MOST = 0.8
SAMPLE_LINE_LENGTH = 2000
SAMPLE_ROWS = 200
"""Guesses rest on this many rows. A later row that contradicts them is rejected, not misread."""
ROWS_PER_TICK = 2048
"""A few milliseconds' work, between looks at the watch."""
MAX_COLUMNS = 16_384
"""As in Excel."""

_LINE = re.compile(".+")
_MAX_NOTES = 20
_ALWAYS_DETECTED = ("format", "compression", "encoding", "sheet", "separator", "header_line")


@dataclass
class Context:
    alphabet: Alphabet
    options: ReadOptions
    limits: ReadLimits
    watch: Watch = field(default_factory=Watch)
    adopts_alphabet: bool = False
    detected: dict[str, Any] = field(default_factory=lambda: dict.fromkeys(_ALWAYS_DETECTED))
    notes: list[str] = field(default_factory=list)
    origins: list[int] = field(default_factory=list)
    """If the file's lines were parted, the line that each part came from."""

    def file_line(self, line: int) -> int:
        return self.origins[line - 1] if self.origins else line

    def note(self, text: str) -> None:
        """Tell the user of a guess that they may want to override."""
        if len(self.notes) < _MAX_NOTES and text not in self.notes:
            self.notes.append(text)

    def imply(self, **options: Any) -> None:
        """Take what a format says of itself for options, unless the user gave those."""
        unset = {
            name: value for name, value in options.items() if getattr(self.options, name) is None
        }
        self.options = self.options.model_copy(update=unset)

    def trusts_words(self) -> bool:
        """Whether the user has said that the file holds nothing but words."""
        is_one_column = self.options.columns == "word" and not self.detected["separator"]
        return is_one_column or self.options.format == "lines"

    def lines(self, text: str) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, with their numbers."""
        number, counted = 1, 0
        for count, found in enumerate(_LINE.finditer(text), 1):
            if count % ROWS_PER_TICK == 0:
                self.tick(found.start(), len(text))
            number, counted = number + text.count("\n", counted, found.start()), found.start()
            if not found[0].isspace():
                yield number, found[0]

    def tick(self, done: int, total: int) -> None:
        self.watch.report(done, total, stage="reading")
        self.check_time()

    def check_time(self) -> None:
        if self.watch.out_of_time():
            raise GridwrightError(
                "timeout", "The time limit ran out while the file was being read. Split the list."
            )


class Ambiguous(Exception):
    """The file has two fair readings. It is refused with those of the `tries` that work."""

    def __init__(self, cause: str, line: int, *tries: dict[str, Any]) -> None:
        self.cause, self.line, self.tries = cause, line, list(tries)


def unreadable(message: str, **details: Any) -> GridwrightError:
    return GridwrightError("unreadable_file", message, **details)


def quote(text: str) -> str:
    """The start of a user's text, fit for a message."""
    return repr(text if len(text) <= 60 else text[:60] + "…")
