"""Splitting text into rows of cells: RFC 4180, lenient towards files that people typed.

Left to itself, the csv module would drop the quotes of a clue such as `"Hamlet" author`, or let
one stray quote swallow the file. Here quotes enclose a cell only where they enclose all of it.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from gridwright.engine.words.reading.context import MAX_COLUMNS, ROWS_PER_TICK, Context, Row, quote

PAIR_SEPARATORS = {
    ":": re.compile(":"),
    "-": re.compile(r"\s(?:--?|[–—])\s|—"),
    "=": re.compile("="),
    " ": re.compile(r"(?<=\S)\s+(?=\S)"),
}
TIGHT_DASH = re.compile(
    r"(?<=\w)(?:--?|–)\s(?!and |or |und |oder )|\s(?:--?|–)(?=\w)|(?<=[^\W\d])–(?=[^\W\d])"
)
"""It may be a hyphen, so it splits only a line that has no other sign."""
SEPARATOR_LINE = re.compile(r'"?sep=([,;|\t])"?[,;]*$', re.IGNORECASE | re.MULTILINE)
"""Excel's way to name the separator, in the first line."""

_SPACED_EQUALS = re.compile(" = ")
_COMMENT = re.compile(r"\s*(?:#+(?: |$)|//)")
# Empty cells, a Markdown table's rule, or a code fence.
_DECORATION = re.compile(r"[\s,;|\"\-:=_]*+|```\w*\s*")
_LINE_END = "\n"


@dataclass(frozen=True)
class Dialect:
    format: str
    separator: str | None = None
    quotes: Literal["enclose", "if_needed", "literal"] = "enclose"
    """`if_needed`: they enclose a cell only where a spreadsheet would have had to add them."""
    pair_cells: int = 2
    """In the format `pairs`, the last of this many cells takes the rest of the line."""


def is_filler(line: str, context: Context) -> bool:
    """Whether a line is blank, a decoration or a comment."""
    if _DECORATION.fullmatch(line):
        return True
    if context.options.comments is not False and _COMMENT.match(line):
        context.note("Lines that start with '# ' or '//' were skipped (`comments`).")
        return True
    return False


def split_rows(text: str, dialect: Dialect, context: Context) -> Iterator[Row]:
    """The rows that hold something."""
    separator = dialect.separator or _LINE_END
    quoted_cell = re.compile(rf' *"((?:[^"]++|"")*+)" *(?={re.escape(separator)}|\n|\Z)')
    regular_lines = _regular_lines(dialect)
    has_quotes = dialect.quotes != "literal"
    is_pairs = dialect.format == "pairs"
    pair_signs = _pair_signs(separator, context) if is_pairs else []
    total = text.count(_LINE_END) + (not text.endswith(_LINE_END))
    number, end, size, next_tick = 0, -1, len(text), 0
    if named := SEPARATOR_LINE.match(text):
        number, end = 1, named.end()
    while (start := end + 1) < size:
        if number >= next_tick:
            context.tick(number, total)
            next_tick = number + ROWS_PER_TICK
        if not is_pairs and (run := regular_lines.match(text, start)):
            lines = run[0][:-1].split(_LINE_END)
            yield from enumerate(_split_regular(lines, separator, '"' in run[0]), number + 1)
            number, end = number + len(lines), run.end() - 1
            continue
        number += 1
        if (end := text.find(_LINE_END, start)) < 0:
            end = size
        line = text[start:end]
        # An opening quote may stand alone on its line, before a cell's line break.
        is_open = has_quotes and line.count('"') % 2
        if not line[:1].isalpha() and is_filler(line, context) and not is_open:
            continue
        if is_pairs:
            yield number, _split_pair(line, pair_signs, dialect.pair_cells)
        elif has_quotes and '"' in line:
            cells, end = _split_quoted(text, start, quoted_cell, dialect)
            yield number, cells
            if breaks := text.count(_LINE_END, start, end):
                context.note(f"Line {number}, {quote(line)}, runs on inside quotes (`quotes`).")
                number += breaks
        else:
            yield number, line.split(separator, MAX_COLUMNS)
    context.tick(total, total)


def _regular_lines(dialect: Dialect) -> re.Pattern[str]:
    """Matches a run of short lines that need no leniency, and so can be split at once."""
    line = r'[^\W\d_][^"\n]{0,1000}+\n'
    if dialect.separator and dialect.quotes == "enclose":
        separator = re.escape(dialect.separator)
        cell = rf'(?:"(?:[^"\n]++|"")*+"|[^"\n{separator}]*+)'
        line += rf'|(?="?[^\W\d_].{{0,1000}}+\n){cell}(?:{separator}{cell})*+\n'
    return re.compile(f"(?:{line}){{1,64}}")


def _split_regular(lines: list[str], separator: str, has_quotes: bool) -> list[list[str]]:
    if has_quotes:
        return list(csv.reader(lines, delimiter=separator))
    return [line.split(separator) for line in lines]


def _pair_signs(separator: str, context: Context) -> list[re.Pattern[str]]:
    """A typed list often changes from colons to dashes half way down."""
    signs = [*(PAIR_SEPARATORS[each] for each in (separator, ":", "-")), _SPACED_EQUALS, TIGHT_DASH]
    return [*signs, re.compile("-")] if context.options.separator == "-" else signs


def _split_pair(line: str, signs: list[re.Pattern[str]], count: int) -> list[str]:
    for sign in signs:
        cells = sign.split(line, maxsplit=count - 1)
        if len(cells) > 1:
            break
    return cells


def _split_quoted(
    text: str, start: int, quoted_cell: re.Pattern[str], dialect: Dialect
) -> tuple[list[str], int]:
    """The cells of the row that starts here, and where it ends."""
    separator = dialect.separator or _LINE_END
    cells: list[str] = []
    line_end = -1
    while True:
        found = quoted_cell.match(text, start) if len(cells) < MAX_COLUMNS else None
        if found and separator == "\t" and {"\t", _LINE_END} <= set(found[1]):
            found = None  # No cell holds both, so these are rows with a stray quote each.
        if found and (dialect.quotes == "enclose" or _needs_quotes(found[1], separator)):
            cell, end = found[1].replace('""', '"'), found.end()
        else:
            if line_end < start and (line_end := text.find(_LINE_END, start)) < 0:
                line_end = len(text)
            end = text.find(separator, start, line_end) if len(cells) < MAX_COLUMNS else -1
            end = line_end if end < 0 else end
            cell = text[start:end]
        cells.append(cell)
        if end == len(text) or text[end] == _LINE_END:
            return cells, end
        start = end + 1


def _needs_quotes(cell: str, separator: str) -> bool:
    if _LINE_END in cell:
        # With a separator as well, these are more likely two rows with a stray quote each.
        return separator not in cell
    return separator in cell or '"' in cell
