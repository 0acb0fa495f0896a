"""A worksheet for any puzzle that can lay itself out: name line, title, task and puzzle."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, Protocol

from gridwright.engine.drawing.columns import stacked
from gridwright.engine.drawing.fonts import text_width
from gridwright.engine.drawing.pdf import PAPERS
from gridwright.engine.drawing.primitives import Box, Drawing, Inset, Text
from gridwright.engine.drawing.text import paragraph, rule
from gridwright.engine.printing.figures import Room
from gridwright.engine.printing.piece import PuzzleLayout
from gridwright.engine.printing.rules import Rules
from gridwright.engine.printing.settings import Sizes
from gridwright.engine.puzzle import Puzzle

# In points.
MARGIN, GAP, HANDWRITING = 38.0, 14.0, 20.0
TITLE_SIZE, LABEL_SIZE = 22.0, 11.5
SIZES = Sizes(clue=(9, 14), cell=(15, 44))


class Labels(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def date(self) -> str: ...
    @property
    def solution(self) -> str: ...


class Handout(NamedTuple):
    puzzle: Puzzle
    labels: Labels
    task: str
    layout: Callable[[str, Sizes], PuzzleLayout]
    """Given the view."""

    def pages(self, view: str, paper: tuple[float, float], name_line: bool) -> list[Drawing]:
        """One page, which is doubled, as from A4 to A3, until the puzzle fits."""
        (width, height), content = self._set(view, paper, name_line)
        return [Drawing(width, height, [Inset(MARGIN, MARGIN, content)])]

    def drawing(self, view: str) -> Drawing:
        """As wide as the page, and as long as it needs to be."""
        (width, _), content = self._set(view, PAPERS["a4"], name_line=False)
        return Drawing(width, content.height + 2 * MARGIN, [Inset(MARGIN, MARGIN, content)])

    def _set(self, view: str, paper: tuple[float, float], name_line: bool) -> tuple[Box, Drawing]:
        layout, (width, height) = self.layout(view, SIZES), paper
        while True:
            head = self._head(view == "solution", width - 2 * MARGIN, name_line)
            room = Room(Box(head.width, height - 2 * MARGIN - head.height))
            if room.box.height > 0 and layout.ease_in(room) >= 1:
                body = layout.pages(room, layout.rank_in(room))[0]
                parts = (shape for shape in body.shapes if isinstance(shape, Inset))
                body.height = max(part.y + part.drawing.height for part in parts)
                return Box(width, height), stacked(head, body)
            width, height = height, 2 * width

    def _head(self, solved: bool, width: float, name_line: bool) -> Drawing:
        title = " — ".join(filter(None, (self.puzzle.title, self.labels.solution * solved)))
        blocks = [Drawing(width, 0)]
        if name_line and not solved:
            blocks += [name_and_date(self.labels, width), Drawing(width, GAP)]
        if title or self.puzzle.author:
            blocks += [
                paragraph(title, width, TITLE_SIZE, bold=True),
                paragraph(self.puzzle.author or "", width, LABEL_SIZE),
                Drawing(width, 10, [rule(width, 3)]),
            ]
        task = paragraph("" if solved else self.task, width, LABEL_SIZE)
        return stacked(*blocks, task, Drawing(width, GAP * 0.8))


def as_sheet(handout: Callable[[Any], Handout]) -> Callable[..., list[Drawing]]:
    """A puzzle type's `sheet`."""
    return lambda puzzle, view, paper, name_line: handout(puzzle).pages(view, paper, name_line)


def task_in(language: str, rules: Mapping[str, Rules], topics: Collection[str]) -> str:
    """The first rule and the further ones that apply. Nothing in a language without rules."""
    if language not in rules:
        return ""
    paragraphs = rules[language].paragraphs(topics)
    return " ".join([paragraphs[0], *paragraphs[len(rules[language].rules) :]])


def name_and_date(labels: Labels, width: float) -> Drawing:
    block = Drawing(width, HANDWRITING + 0.75, [])
    for label, left, right in (labels.name, 0, 0.65 * width), (labels.date, 0.68 * width, width):
        start = left + text_width(label, LABEL_SIZE) + 0.55 * LABEL_SIZE
        block.add(Text(left, HANDWRITING, label, LABEL_SIZE))
        block.add(rule(right - start, HANDWRITING, x=start))
    return block
