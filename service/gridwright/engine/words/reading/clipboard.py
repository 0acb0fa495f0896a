"""Undoing the layout of a list from a word processor: its bullets, and its lined-up columns."""

import re
from itertools import chain, pairwise

from gridwright.engine.words.reading.collector import Collector
from gridwright.engine.words.reading.context import MOST, Context, quote
from gridwright.engine.words.reading.names import names_columns
from gridwright.engine.words.reading.splitting import is_filler

MARKER = re.compile(
    r"""\s*+(?:
        (?P<mark>
            \(?(?:\d{1,4}(?:\.\d{1,3})*|[^\W\d_]|[ivx]{2,6}|[IVX]{2,6})[.)]  # 1.  (a)  iv.
            | \d{1,3}(?:\.\d{1,3})+(?=\s) | [-*+](?:\ \[[ xX]\])? | [oØüv](?=\t)
            | [^\w\s"'#/,;:|(\[{«„“‘¿¡]  # Any sign, those of Wingdings too.
        )
        (?:\s++ | (?<=[^\x00-\x7f]) | (?<=\d[.)])(?=[^\W\d]) | (?<=-)(?=[A-Z][a-z]))
    )(?=[^\s,;|])""",
    re.VERBOSE,
)
_SECTION = re.compile(r"\s*+(?:[A-Z]|[IVX]{2,4})\.\s")
_FIRST_ITEM = re.compile(r"\(?[1a][.)]|\W|o")
_BOLD = re.compile(r"^\*\*([^*]+)\*\*")
_GAP = re.compile(r"\t\s*+| ?[-=]{1,3}> ?|→|(?:\ {2}|\ \t)\s*+|([/:=|~*_])\1++|\.{4,}+|(?<=\?) ")
"""Tabs or spaces that line a column up, an arrow, a run of one sign, or a question's end."""


def without_markers(text: str, lines: list[str], context: Context, collector: Collector) -> str:
    """If most lines have a bullet or a number, those without are no entries."""
    lines = [line for line in lines if not is_filler(line, context)]
    marks = [found["mark"] for line in lines if (found := MARKER.match(line))]
    if len(marks) <= len(lines) / 2 or _are_initials(marks) or _has_header(lines[0], "\t"):
        return text
    context.note("Bullets or numbers before the words were dropped (`format` keeps them).")
    kept: list[str] = []
    is_top = True
    for (number, line), (_, below) in pairwise(chain(context.lines(text), [(0, "")])):
        kept += [""] * (number - 1 - len(kept))
        if _is_heading(line, below):
            context.note(
                f"Line {context.file_line(number)}, {quote(line)}, was taken for a heading."
            )
        elif found := MARKER.match(line):
            kept.append(_BOLD.sub(r"\1", line[found.end() :]))
            is_top = False
        elif is_filler(line, context) or _has_header(line, "[:;,|]| [-–—] "):
            kept.append(line)
        elif is_top:
            context.note(f"Line {number}, {quote(line)}, was taken for a title.")
        else:
            collector.reject(number, line, "The other lines have a bullet or a number.")
    return "\n".join(kept)


def _is_heading(line: str, below: str) -> bool:
    """As `B. Plants` is, above a list that starts anew."""
    item = MARKER.match(below) if _SECTION.match(line) else None
    return bool(item and _FIRST_ITEM.fullmatch(item["mark"]))


def _are_initials(marks: list[str]) -> bool:
    """As in E. coli and T. rex. A list's letters follow the alphabet."""
    letters = [mark[0] for mark in marks if re.fullmatch(r"\w\.", mark) and mark[0].isupper()]
    in_order = sum(ord(b) - ord(a) == 1 for a, b in pairwise(letters))
    return len(letters) == len(marks) and in_order < max((len(letters) - 1) / 2, 1)


def _has_header(line: str, separators: str) -> bool:
    return names_columns(re.split(separators, line))


def with_one_tab(text: str, lines: list[str], context: Context) -> str:
    """If the lines are two lined-up columns, one tab comes between them."""
    lines = [line.strip() for line in lines if not is_filler(line, context)]
    rows = [cells for line in lines if (cells := _two_cells(line))]
    # A true table has empty cells, and scores that must stay apart from clues.
    is_table = any(len(re.split(r"\t\s*", line)) > 2 for line in lines)
    is_table |= len({clue.isdigit() for _, clue in rows[1:]}) > 1
    is_table |= bool(lines) and _has_header(lines[0], "\t") and lines[0].count("\t") > 1
    is_plain = all(line.count("\t") == 1 for line in lines)
    if is_table or is_plain or len(rows) < max(MOST * len(lines), 2):
        return text
    kept: list[str] = []
    for number, line in context.lines(text):
        kept += [""] * (number - 1 - len(kept))
        kept.append("\t".join(_two_cells(line.strip()) or [line]))
    return "\n".join(kept)


def _two_cells(line: str) -> tuple[str, str] | None:
    found = _GAP.search(line, max(line.find("\t"), 0))
    if found is None or re.search(r"[,;:|=\"]|\s[-–—](?:\s|$)", word := line[: found.start()]):
        return None
    clue = re.sub(r"^[-–—:=]\s+", "", line[found.end() :].strip())
    return (word, clue) if word and any(map(str.isalnum, clue[:20])) else None
