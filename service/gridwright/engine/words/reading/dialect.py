"""Guessing how a text file separates its cells, from its first lines.

A header settles it. Otherwise each line votes: a sign that machines write beats one that is also
punctuation, and an earlier sign beats a later, since a word holds fewer of them than its clue.
"""

import re
from collections import Counter
from itertools import islice
from typing import Literal

from gridwright.engine.words.reading.context import (
    MOST,
    SAMPLE_LINE_LENGTH,
    SAMPLE_ROWS,
    Ambiguous,
    Context,
    quote,
)
from gridwright.engine.words.reading.names import HEADER_SEARCH_ROWS, names_columns
from gridwright.engine.words.reading.splitting import (
    PAIR_SEPARATORS,
    SEPARATOR_LINE,
    TIGHT_DASH,
    Dialect,
    is_filler,
)

_SIGNS = {sign: re.compile(re.escape(sign)) for sign in "\t;,|"} | {
    ":": PAIR_SEPARATORS[":"],
    "-": re.compile(f"{PAIR_SEPARATORS['-'].pattern}|{TIGHT_DASH.pattern}"),
    "=": PAIR_SEPARATORS["="],
}
_SIGNS_OF_FORMAT = {"dict": ";", "tsv": "\t", "csv": ",;\t|", "pairs": ":-=", None: "".join(_SIGNS)}
_MACHINE_SIGN = re.compile(r"[;|](?! )|,(?![ \d])|(?<!\d),(?=\d)| \| ")
_QUOTED_CELL = re.compile(r'(?:^|(?<=[,;\t|])) *"(?:[^"]|"")*+" *(?=[,;\t|]|$)', re.MULTILINE)
_SCORED = re.compile(r"(?!\d*;)[^;]*;\s*\d[\d.,E+]*\s*(;|$)")
_SPACED_SCORE = re.compile(r"\S+\s+\d{1,3}(\s|$)")
_SENTENCE_WORDS = 4
"""Few answers have so many words, and few lines of a word with its clue have fewer."""


def find_dialect(text: str, context: Context) -> Dialect:
    options = context.options
    numbers, lines = _sample(text, context)
    named = SEPARATOR_LINE.match(text)
    separator = options.separator or (named[1] if named else None)
    if separator is None and options.format != "lines":
        signs = _SIGNS_OF_FORMAT[options.format]
        separator = _from_header(lines, signs) or _from_votes(lines, signs)
        if options.format:
            separator = separator or signs[0]
        elif separator is None and lines:
            separator = _space_if_evident(numbers[0], lines, context)
    format = options.format or _format_of(separator, lines)
    if format == "pairs" and separator not in PAIR_SEPARATORS:
        format = "csv"
    context.detected.update(format=format, separator=separator)
    cells = _pair_cells(lines, separator, context) if format == "pairs" and separator else 2
    return Dialect(format, separator, _quoting(format, lines, context), cells)


def _sample(text: str, context: Context) -> tuple[list[int], list[str]]:
    """The numbers and the text of the first lines that hold something."""
    numbers, lines = [], []
    # A file may open with a long licence in comments, but not an endless one.
    for number, line in islice(context.lines(text), 100_000):
        line = line[:SAMPLE_LINE_LENGTH]
        if not is_filler(line, context) and not (number == 1 and SEPARATOR_LINE.match(line)):
            numbers.append(number)
            lines.append(line.strip())
            if len(lines) == SAMPLE_ROWS:
                break
    return numbers, lines


def _from_header(lines: list[str], signs: str) -> str | None:
    for line in lines[:HEADER_SEARCH_ROWS]:
        for sign in signs:
            if names_columns(_SIGNS[sign].split(line)):
                return sign
    return None


def _from_votes(lines: list[str], signs: str) -> str | None:
    bare = _QUOTED_CELL.sub("x", "\n".join(lines)).split("\n")
    votes: Counter[str] = Counter()
    covered: Counter[str] = Counter()
    by_machine = set()
    for line in bare:
        places = {sign: found.start() for sign in signs if (found := _SIGNS[sign].search(line))}
        covered.update(places.keys())
        tight = _MACHINE_SIGN.search(line)
        choice = "\t" if "\t" in places else tight[0].strip() if tight else None
        if choice in places:
            by_machine.add(choice)
            votes[choice] += 1
        elif places:
            votes[min(places, key=places.__getitem__)] += 1
    as_pairs = sum(votes[sign] for sign in PAIR_SEPARATORS)
    for sign in sorted(votes, key=lambda sign: -votes[sign] - 2 * covered[sign]):
        # Punctuation in a few lines may belong to the words. Those lines get rejected.
        count = max(covered[sign], as_pairs if sign in PAIR_SEPARATORS else 0)
        if sign in by_machine or count >= len(bare) / 2:
            return sign
    return None


def _space_if_evident(first_line: int, lines: list[str], context: Context) -> str | None:
    """Tell phrases from words that only a space separates from their scores or clues."""
    scored = sum(bool(_SPACED_SCORE.match(line)) for line in lines)
    capitals = sum(map(_is_capitals_then_prose, lines))
    has_digits = any(map(str.isdigit, context.alphabet.letters))
    if max(0 if has_digits else scored, capitals) >= MOST * len(lines) and len(lines) > 1:
        return " "
    if sum(len(line.split()) >= _SENTENCE_WORDS for line in lines) > max(len(lines) / 2, 1):
        raise Ambiguous(
            f"{quote(lines[0])} may be one answer, or a word and its clue.",
            first_line,
            {"separator": "space"},
            {"format": "lines"},
        )
    return None


def _is_capitals_then_prose(line: str) -> bool:
    word, _, rest = line.partition(" ")
    return len(word.rstrip(".")) > 1 and word.isupper() and rest != rest.upper()


def _format_of(separator: str | None, lines: list[str]) -> str:
    if separator is None:
        return "lines"
    if separator in PAIR_SEPARATORS:
        return "pairs"
    if separator == ";" and _from_header(lines, ";") is None:
        split = [line for line in lines if ";" in line.rstrip(";")]
        if split and sum(bool(_SCORED.match(line)) for line in split) >= len(split) / 2:
            return "dict"
    return "tsv" if separator == "\t" else "csv"


def _pair_cells(lines: list[str], separator: str, context: Context) -> int:
    if columns := context.options.columns:
        return max(columns.count(",") + 1, 2)
    rows = [PAIR_SEPARATORS[separator].split(line) for line in lines]
    if rows and names_columns(rows[0]):
        return len(rows[0])
    scored = sum(len(cells) > 1 and cells[1].strip().isdigit() for cells in rows)
    return 3 if scored >= max(MOST * len(rows), 2) else 2


def _quoting(
    format: str, lines: list[str], context: Context
) -> Literal["enclose", "if_needed", "literal"]:
    if context.options.quotes is not None:
        return "enclose" if context.options.quotes else "literal"
    if format != "dict":
        return "enclose"
    # Constructors' lists quote nothing, and a clue in quotes is something said: "Hi there!"
    clues = [cells[2] for line in lines if len(cells := line.split(";", 2)) == 3 and cells[2]]
    every_clue = len(clues) > 1 and all(map(_QUOTED_CELL.fullmatch, clues))
    return "enclose" if every_clue or any(line.startswith('"') for line in lines) else "if_needed"
