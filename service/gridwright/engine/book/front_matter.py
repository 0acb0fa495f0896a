"""The pages without puzzles: title, copyright, contents, rules, openers and the user's own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from gridwright.engine.book.info import BookInfo
from gridwright.engine.book.paper import Paper
from gridwright.engine.book.pieces import BookPuzzle
from gridwright.engine.book.wording import BookWording
from gridwright.engine.drawing.columns import stacked
from gridwright.engine.drawing.fonts import text_width
from gridwright.engine.drawing.primitives import Box, Drawing, Inset, Stroke, Text, grey
from gridwright.engine.drawing.text import (
    LEADING,
    QUIET,
    fitted,
    headline,
    paragraph,
    rule,
    ruled,
    type_sizes,
    wrap_text,
)

LONGEST_LINE = 42.0  # Ems of running text. Longer lines are hard to follow.
NOTE_SPACING = 2.4  # Ems between ruled lines.
_HEADING = re.compile(r"(##?) +(.*)")
LEADER = Stroke(1, grey(0.4), dashes=(0.01, 4))


class ContentsLine(NamedTuple):
    title: str
    detail: str
    page: int


def title_page(paper: Paper, info: BookInfo, shown: BookPuzzle) -> Drawing:
    width, height = paper.area
    size = max(paper.sizes.body, width / 30)
    sizes, design = paper.sizes, info.design
    text = partial(fitted, width=width, face=sizes.text)
    top = [
        headline(info.title, width, 0.3 * height, width / 9.5, anchor="middle", face=sizes.display),
        _short_rule(paper, size),
        text(
            " · ".join(filter(None, (design.subtitle, info.volume))),
            height=0.14 * height,
            largest=size,
        ),
        Drawing(width, size),
        text(info.author, height=0.1 * height, largest=size, bold=True),
    ]
    foot = text(design.publisher, height=0.1 * height, largest=sizes.body)
    if sum(block.height for block in (*top, foot)) > height:  # The next page names it too.
        foot = Drawing(0, 0)
    page = _over_ornament(Box(width, height - foot.height), stacked(*top), shown)
    page.add(Inset(0, height - foot.height, foot))
    return page


def copyright_page(paper: Paper, info: BookInfo) -> Drawing:
    design, width = info.design, min(paper.area.width, LONGEST_LINE * paper.sizes.small)
    face = paper.sizes.text
    lines = [
        info.volume,
        f"© {design.year or date.today().year} {info.author or design.publisher or ''}",
        design.rights or info.wording.rights,
        design.publisher,
        f"ISBN {design.isbn}" if design.isbn else "",
    ]
    for size in type_sizes(paper.sizes.small):
        blocks = [paragraph(info.title, width, size, bold=True, face=face)]
        for line in filter(None, lines):
            blocks += [Drawing(width, 0.7 * size), paragraph(line, width, size, face=face)]
        notice = stacked(*blocks)
        if notice.height <= paper.area.height:
            break
    return Drawing(*paper.area, [Inset(0, paper.area.height - notice.height, notice)])


def contents_pages(paper: Paper, title: str, lines: Sequence[ContentsLine]) -> list[Drawing]:
    return _flowed(paper, title, (_contents_line(paper, line) for line in lines))


def rules_pages(paper: Paper, wording: BookWording, puzzles: Sequence[BookPuzzle]) -> list[Drawing]:
    """In larger type than the body's where that costs no page. None if no type has rules."""
    topics: dict[str, set[str]] = defaultdict(set)
    for each in puzzles:
        topics[each.type.name] |= each.piece.topics
    rules = {each.type.name: each.rules(wording.language) for each in puzzles}
    texts = [(own.name, own.paragraphs(topics[name])) for name, own in rules.items() if own.rules]
    sizes = (1.25 * paper.sizes.body, 1.12 * paper.sizes.body, paper.sizes.body)
    settings = (_flowed(paper, wording.how_to_play, _prose(paper, texts, size)) for size in sizes)
    return min(settings, key=len) if texts else []


def own_pages(paper: Paper, text: str | None) -> list[tuple[str, list[Drawing]]]:
    """The user's text: each chapter's title, which may be empty, and its pages."""
    chapters: list[tuple[str, list[tuple[str, list[str]]]]] = []
    for line in (text or "").strip().splitlines():
        heading = _HEADING.fullmatch(line.strip())
        if heading and heading[1] == "#":
            chapters.append((heading[2][:300], [("", [])]))
            continue
        chapters = chapters or [("", [("", [])])]
        if heading:
            chapters[-1][1].append((heading[2][:300], []))
        elif line.strip():
            chapters[-1][1][-1][1].append(line)
    size = max(12, paper.sizes.body)
    return [(title, _flowed(paper, title, _prose(paper, parts, size))) for title, parts in chapters]


def opener(paper: Paper, title: str, detail: str, first: BookPuzzle | None) -> Drawing:
    width, height = paper.area
    size = max(paper.sizes.body, width / 34)
    heading = stacked(
        headline(
            title, width, 0.35 * height, width / 12, anchor="middle", face=paper.sizes.display
        ),
        _short_rule(paper, size),
        paragraph(detail, width, size, anchor="middle", face=paper.sizes.text),
    )
    return _over_ornament(paper.area, heading, first)


def notes_page(paper: Paper, wording: BookWording) -> Drawing:
    """In place of a blank page among the puzzles, which would look like a misprint."""
    step = NOTE_SPACING * paper.sizes.body
    line = Drawing(paper.area.width, step, [rule(paper.area.width, step, Stroke(0.75, grey(0.6)))])
    return _flowed(paper, wording.notes, [line] * int(paper.area.height / step))[0]


def _short_rule(paper: Paper, size: float) -> Drawing:
    width = paper.area.width
    lines = ruled(width / 7, paper.style.title_rule)
    return Drawing(width, 2.2 * size, [Inset(3 * width / 7, 1.1 * size, lines)])


def _over_ornament(area: Box, heading: Drawing, puzzle: BookPuzzle | None) -> Drawing:
    side = min(0.5 * area.width, 0.7 * (area.height - heading.height))
    ornament = (
        puzzle.ornament(Box(side, side)) if puzzle and side > area.width / 4 else Drawing(0, 0)
    )
    whole = stacked(heading, Drawing(0, 0.2 * ornament.height), ornament)
    return Drawing(*area, [Inset(0, 0.4 * (area.height - whole.height), whole)])


def _flowed(paper: Paper, title: str, blocks: Iterable[Drawing]) -> list[Drawing]:
    width, height = paper.area
    size = 1.5 * paper.sizes.heading
    pages, y = [Drawing(width, height)], 0.0
    if title:
        heading = headline(title, width, 2.6 * size, size, face=paper.sizes.display)
        y = heading.height + 0.2 * size
        pages[0].add(Inset(0, 0, heading), Inset(0, y, ruled(width, paper.style.title_rule)))
        y += 0.7 * size
    for block in blocks:
        if y + block.height > height:
            pages.append(Drawing(width, height))
            y = 0
        pages[-1].add(Inset(0, y, block))
        y += block.height
    return pages


def _contents_line(paper: Paper, line: ContentsLine) -> Drawing:
    width, face = paper.area.width, paper.sizes.text
    for size in type_sizes(max(13, paper.sizes.body)):
        block = paragraph(line.title, width - 4 * size, size, bold=True, face=face)
        if block.height <= paper.area.height / 2:
            break
    last = block.texts()[-1]
    start = text_width(last.text, size, True, face) + 0.6 * size
    block.add(
        rule(start - (width - 2.6 * size), last.y, LEADER, x=width - 2.6 * size),  # Dots line up.
        Text(width, last.y, str(line.page), size, bold=True, anchor="end", typeface=face),
    )
    detail = paragraph(line.detail, width, max(10, paper.sizes.small), colour=QUIET, face=face)
    block.add(Inset(0, block.height, detail))
    return Drawing(width, block.height + detail.height + 0.9 * size, block.shapes)


def _prose(paper: Paper, parts: Sequence[tuple[str, list[str]]], size: float) -> Iterator[Drawing]:
    """Line by line, but a heading stays with its first paragraph's opening lines."""
    width, face = min(paper.area.width, LONGEST_LINE * size), paper.sizes.text
    space = 0.0
    for heading, paragraphs in parts:
        name = headline(heading, width, 2 * size, 1.3 * size, face=paper.sizes.display)
        held = [Drawing(0, space), name, Drawing(0, 0.3 * size)] if heading else []
        for text in paragraphs:
            lines = wrap_text(text, width, size, face=face)
            for index, line in enumerate(lines):
                words = Text(0, size, line, size, typeface=face)
                held.append(Drawing(width, LEADING * size, [words]))
                # Neither a paragraph's first line nor its last stands alone on a page.
                if index == len(lines) - 1 or 0 < index < len(lines) - 2:
                    held[-1].height += 0.55 * size * (index == len(lines) - 1)
                    yield stacked(*held)
                    held, space = [], 0.9 * size
        if held:
            yield stacked(*held)
