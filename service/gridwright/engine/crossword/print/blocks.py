"""The text of a crossword's sheet, as blocks that are each kept whole."""

import re
from itertools import islice, zip_longest

from gridwright.engine.crossword.clued_grid import CluedGrid, CrosswordEntry
from gridwright.engine.crossword.print.picture import (
    LONGEST_HANGING_LABEL,
    hidden_word_drawing,
    numbered_clue,
)
from gridwright.engine.crossword.print.wording import wording_for
from gridwright.engine.drawing.columns import stacked
from gridwright.engine.drawing.fonts import text_width
from gridwright.engine.drawing.primitives import Drawing, Text
from gridwright.engine.drawing.text import rule, wrap_text
from gridwright.engine.printing.handout import name_and_date

# In points.
TITLE_SIZE, AUTHOR_SIZE, NOTES_SIZE, COPYRIGHT_SIZE = 22.0, 11.5, 10.5, 8.0
HIDDEN_WORD_CELL = 26.0

# As shares of the type's size.
LEADING, CLUE_GAP, NUMBER_GAP, WORD_GAP = 1.17, 0.25, 0.55, 1.6

# A longer clue may be parted between columns, so that every block fits on a page.
MOST_LINES_IN_A_BLOCK = 12


def heading_blocks(crossword: CluedGrid, solved: bool, width: float) -> list[Drawing]:
    label = wording_for(crossword.language).solution if solved else None
    title = " — ".join(filter(None, (crossword.title, label)))
    blocks = _paragraph(title, width, TITLE_SIZE, bold=True)
    blocks += _paragraph(crossword.author or "", width, AUTHOR_SIZE)
    blocks += _paragraph(crossword.copyright or "", width, COPYRIGHT_SIZE)
    if blocks:
        blocks.append(_rule(width, 10.0))
    return blocks + _paragraph(crossword.notes or "", width, NOTES_SIZE)


def name_line_block(crossword: CluedGrid, width: float) -> Drawing:
    return name_and_date(wording_for(crossword.language), width)


def hidden_word_blocks(crossword: CluedGrid, view: str, width: float) -> list[Drawing]:
    if crossword.hidden_word is None:
        return []
    boxes = hidden_word_drawing(crossword, view, cell=HIDDEN_WORD_CELL)
    if boxes.width > width:
        boxes = hidden_word_drawing(crossword, view, cell=HIDDEN_WORD_CELL * width / boxes.width)
    label = wording_for(crossword.language).hidden_word
    text = Text(width / 2, AUTHOR_SIZE, label, AUTHOR_SIZE, bold=True, anchor="middle")
    return [stacked(Drawing(width, 1.5 * AUTHOR_SIZE, [text]), boxes)]


def word_bank_blocks(crossword: CluedGrid, width: float, size: float) -> list[Drawing]:
    """A table that reads downwards, with as many columns as its widest word allows."""
    words = crossword.word_bank
    if not words:
        return []
    widest = max(text_width(word, size) for word in words) + WORD_GAP * size
    count = max(1, int(width // widest))
    lines = [line for word in words for line in wrap_text(word, width / count, size)]
    depth = -(-len(lines) // count)
    columns = [lines[start : start + depth] for start in range(0, len(lines), depth)]
    rows = [
        Drawing(
            width,
            (LEADING + CLUE_GAP) * size,
            [Text(i * width / count, size, word, size) for i, word in enumerate(row) if word],
        )
        for row in zip_longest(*columns)
    ]
    return _headed(wording_for(crossword.language).word_bank, rows, size)


def clue_blocks(
    crossword: CluedGrid, solved: bool, width: float, size: float
) -> list[list[Drawing]]:
    """A list for each direction. Numbers hang to the left, and the key adds each answer."""
    wording = wording_for(crossword.language)
    labels = {entry.label() for entry in crossword.entries} | set(
        map(str, crossword.numbers().values())
    )
    hanging = (label for label in labels if len(label) <= LONGEST_HANGING_LABEL)
    indent = (
        max((text_width(each, size, bold=True) for each in hanging), default=0) + NUMBER_GAP * size
    )
    sections = []
    for direction, entries in crossword.as_listed().items():
        blocks = []
        for entry in entries:
            lines = _clue_lines(crossword, entry, solved, width, indent, size)
            lines[-1].height += CLUE_GAP * size
            starts = range(0, len(lines), MOST_LINES_IN_A_BLOCK)
            blocks += [stacked(*lines[at : at + MOST_LINES_IN_A_BLOCK]) for at in starts]
        blocks[-1].height += 0.7 * size
        sections.append(_headed(wording.heading(direction), blocks, size))
    return sections


def _clue_lines(
    crossword: CluedGrid,
    entry: CrosswordEntry,
    solved: bool,
    width: float,
    indent: float,
    size: float,
) -> list[Drawing]:
    label, clue = numbered_clue(crossword, entry)
    texts = _wrapped(clue, width - indent, size) or [""]
    lines = [_line(text, width, size, x=indent) for text in texts]
    number = Text(indent - NUMBER_GAP * size, size, label, size, True, "end")
    lines[0].shapes.insert(0, number)
    if solved:
        x = indent + text_width(texts[-1], size) + NUMBER_GAP * size
        answer = _in_words(entry)
        if x + text_width(answer, size, bold=True) <= width:
            lines[-1].add(Text(x, size, answer, size, bold=True))
        else:
            parts = wrap_text(answer, width - indent, size, bold=True)
            lines += [_line(part, width, size, bold=True, x=indent) for part in parts]
    return lines


def _in_words(entry: CrosswordEntry) -> str:
    """The answer with the spaces and hyphens of its enumeration, if that describes it."""
    parts = re.findall(r"([0-9]{1,4})([,-]?)", entry.enumeration)
    if sum(int(length) for length, _ in parts) != len(entry.answer):
        return entry.answer
    letters = iter(entry.answer)
    return "".join("".join(islice(letters, int(n))) + mark.replace(",", " ") for n, mark in parts)


def _headed(heading: str, blocks: list[Drawing], size: float) -> list[Drawing]:
    """A heading is never left alone at the foot of a column."""
    width = blocks[0].width
    lines = _paragraph(heading, width, 1.1 * size, bold=True)
    return [stacked(*lines, _rule(width, 0.4 * size), blocks[0]), *blocks[1:]]


def _wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    parts = text.splitlines()
    return [line for part in parts for line in wrap_text(part, width, size, bold) or [""]]


def _paragraph(text: str, width: float, size: float, bold: bool = False) -> list[Drawing]:
    return [_line(line, width, size, bold) for line in _wrapped(text, width, size, bold)]


def _line(text: str, width: float, size: float, bold: bool = False, x: float = 0.0) -> Drawing:
    return Drawing(width, LEADING * size, [Text(x, size, text, size, bold)] if text else [])


def _rule(width: float, height: float) -> Drawing:
    return Drawing(width, height, [rule(width, height / 2)])
