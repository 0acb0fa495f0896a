"""Word lists as files: constructors' WORD;SCORE lines, CSV (RFC 4180) and JSON."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from gridwright.engine.errors import InvalidInput
from gridwright.engine.words.alphabet import Alphabet, alphabet_for
from gridwright.engine.words.entry import Entry

__all__ = ["write_word_list"]

MEDIA_TYPES = {
    "dict": "text/plain; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
}
CSV_HEADER = ("word", "score", "clue", "tags")
_NEEDS_GUARD = re.compile(r"'*(?:[=+\-@]|(?:0\d+|\d+[ .,:/E-][\d .,:/-]*)\Z)")
"""What a spreadsheet would run as a formula, or turn into a date or another number (1/2, 007).

Such a cell gets an apostrophe. Counting those already there makes this reversible.
"""

_ENTRIES_PER_CHUNK = 2000
_LONGEST_REPEATED_TAGS = 60
"""Longer ones stand only in a word's first row, or the file would grow as tags times clues."""
_NEEDS_QUOTES_AS_TAG = re.compile('[,;|"]')


def write_word_list(
    entries: Iterable[Entry], format: str, alphabet: Alphabet | None = None
) -> Iterator[bytes]:
    """The file in pieces, taking entries only as it goes. `csv` and `json` lose nothing.

    In `json`, each entry states an `alphabet` that is not plain English.
    """
    if format not in _WRITERS:
        raise InvalidInput(
            "unknown_format", f"The format {format[:40]!r} is not one of {', '.join(_WRITERS)}."
        )
    remaining = iter(entries)
    batches = iter(lambda: list(islice(remaining, _ENTRIES_PER_CHUNK)), [])
    if format == "json" and alphabet not in (None, alphabet_for()):
        return map(str.encode, _write_json(batches, alphabet))
    return map(str.encode, _WRITERS[format](batches))


def _write_dict(batches: Iterable[list[Entry]]) -> Iterator[str]:
    for batch in batches:
        yield "".join(f"{entry.answer};{entry.score}\n" for entry in batch)


def _write_csv(batches: Iterable[list[Entry]]) -> Iterator[str]:
    # Without the byte-order mark, Excel reads the file in the Windows code page.
    yield "\ufeff" + ",".join(CSV_HEADER) + "\r\n"
    for batch in batches:
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        for entry in batch:
            word = guarded(entry.display)
            tags = guarded(", ".join(map(_quoted_tag, entry.tags)))
            for clue in entry.clues or ("",):
                writer.writerow((word, entry.score, guarded(clue), tags))
                if len(tags) > _LONGEST_REPEATED_TAGS:
                    tags = ""
        yield text.getvalue()


def guarded(cell: str) -> str:
    return "'" + cell if _NEEDS_GUARD.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell


def _quoted_tag(tag: str) -> str:
    return '"' + tag.replace('"', '""') + '"' if _NEEDS_QUOTES_AS_TAG.search(tag) else tag


def _write_json(batches: Iterable[list[Entry]], alphabet: Alphabet | None = None) -> Iterator[str]:
    spelling = {"language": alphabet.language, "alphabet": alphabet.letters} if alphabet else {}
    encode = json.JSONEncoder(ensure_ascii=False).encode
    yield "["
    lead = "\n"
    for batch in batches:
        yield lead + ",\n".join(encode(entry._asdict() | spelling) for entry in batch)
        lead = ",\n"
    yield "\n]\n"


_WRITERS: dict[str, Callable[[Iterable[list[Entry]]], Iterator[str]]] = {
    "dict": _write_dict,
    "csv": _write_csv,
    "json": _write_json,
}
