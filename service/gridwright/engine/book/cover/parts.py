"""What covers are made of: colours, cards that show puzzles, badges and small ornaments."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gridwright.engine.book.design import INCH, trim_size
from gridwright.engine.book.info import BookInfo
from gridwright.engine.book.pieces import BookPuzzle
from gridwright.engine.drawing.columns import stacked
from gridwright.engine.drawing.fonts import text_width
from gridwright.engine.drawing.polygons import star
from gridwright.engine.drawing.primitives import (
    WHITE,
    Box,
    Circle,
    Colour,
    Drawing,
    Headline,
    Inset,
    Path,
    Polygon,
    Rectangle,
    Shape,
    Stroke,
    Text,
)
from gridwright.engine.drawing.restyle import restyled
from gridwright.engine.drawing.text import headline
from gridwright.engine.drawing.typefaces import GEOMETRIC, Typeface

LIGHT = 150  # Luma, of 255, above which a colour takes dark lettering.
CLEAREST_SOLUTION = 100.0  # Points. A puzzle whose solution needs this much reads well small.


def colour(code: str) -> Colour:
    return Colour(*bytes.fromhex(code[1:]))


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    return Colour(*(round(a + share * (b - a)) for a, b in zip(one, other, strict=True)))


def luma(shade: Colour) -> float:
    return 0.299 * shade.red + 0.587 * shade.green + 0.114 * shade.blue


class Palette(NamedTuple):
    ground: Colour
    accent: Colour
    """Stands out on the ground."""
    dark: Colour
    """For the lines of puzzles, and for lettering on anything light."""
    marker: Colour
    """Shades what is solved in a puzzle."""

    def on(self, shade: Colour) -> Colour:
        return self.dark if luma(shade) > LIGHT else WHITE

    @property
    def ink(self) -> Colour:
        return self.on(self.ground)

    @property
    def shadow(self) -> Colour:
        return mixed(self.ground, Colour(0, 0, 0), 0.3)


class Cover(NamedTuple):
    """What a style draws from. Places count from the top left corner of the trimmed page."""

    info: BookInfo
    puzzles: Sequence[BookPuzzle]
    palette: Palette
    display: Typeface
    text: Typeface

    @property
    def page(self) -> Box:
        return Box(*trim_size(self.info.design.trim))

    @property
    def unit(self) -> float:
        """A hundredth of the width, or less on a page that is not tall."""
        return min(self.page.width, self.page.height / 1.29) / 100

    @property
    def margin(self) -> float:
        return max(0.07 * self.page.width, 0.52 * INCH)

    def samples(self, count: int) -> list[BookPuzzle]:
        """One of each type and then more, those that read best at a glance first."""
        ranked = sorted(
            self.puzzles,
            key=lambda each: abs(math.log(min(each.piece.solution.least) / CLEAREST_SOLUTION)),
        )
        best = {each.type.name: each for each in reversed(ranked)}
        firsts = [best[name] for name in dict.fromkeys(each.type.name for each in self.puzzles)]
        # Of one type, the next comes from another part of the book, so as to look different.
        spread = self.puzzles[:: max(1, len(self.puzzles) // (count + 1))]
        chosen = {each.number: each for each in (*firsts, *spread[1:], *ranked)}
        return list(chosen.values())[:count]

    def level(self) -> str:
        wording, levels = self.info.wording, [each.level for each in self.puzzles if each.level]
        if self.info.design.level is not None or not levels:
            return self.info.design.level or ""
        # A cover knows only easy, medium and hard.
        low, high = (wording.levels[min(max(pick(levels), 2), 4) - 1] for pick in (min, max))
        return low if low == high else wording.level_range.format(low, high)

    def labels(self, *, large_print: bool = True) -> list[str]:
        info = self.info
        first = info.wording.large_print if info.design.large_print and large_print else ""
        texts = (first, self.level(), info.volume)
        return [info.wording.capitals(text) for text in texts if text]


def centred(drawing: Drawing, x: float, y: float, angle: float = 0.0) -> Inset:
    corner = complex(drawing.width, drawing.height) / 2 * cmath.rect(1, math.radians(angle))
    return Inset(x - corner.real, y - corner.imag, drawing, angle=angle)


def tinted(picture: Drawing, palette: Palette) -> Drawing:
    """Its blacks become the dark colour, and its greys the marker's."""

    def tint(shade: Colour) -> Colour:
        if len(set(shade)) > 1 or shade == WHITE:
            return shade
        if shade.red > 220:
            return mixed(palette.marker, WHITE, 0.7)
        return palette.dark if shade.red < 100 else palette.marker

    def change(shape: Shape) -> Shape:
        if isinstance(shape, Text):
            return replace(shape, colour=tint(shape.colour))
        if not isinstance(shape, Inset) and shape.stroke:
            shape = replace(shape, stroke=replace(shape.stroke, colour=tint(shape.stroke.colour)))
        if isinstance(shape, Path | Polygon | Rectangle | Circle) and shape.fill:
            shape = replace(shape, fill=tint(shape.fill))
        return shape

    return restyled(picture, change)


def card(
    cover: Cover,
    puzzle: BookPuzzle,
    box: Box,
    *,
    corner: float = 0.02,
    edge: Stroke | None = None,
    shadow: Colour | None = None,
) -> Drawing:
    """The puzzle on white, as large as fits. `corner` is a share of its side."""
    side = max(min(box), INCH)
    pad = 0.04 * side + 0.2 * corner * side
    inner = Box(*(max(length, side) - 2 * pad for length in box))
    picture = tinted(puzzle.teaser(inner), cover.palette)
    whole = Drawing(picture.width + 2 * pad, picture.height + 2 * pad)
    sheet = Rectangle(0, 0, whole.width, whole.height, edge, WHITE, corner * side)
    if shadow:
        whole.add(replace(sheet, x=0.018 * side, y=0.024 * side, stroke=None, fill=shadow))
    whole.add(sheet, Inset(pad, pad, picture))
    return whole


def wordless(drawing: Drawing) -> Drawing:
    """For what lies under something else, since text is set on top of all shapes."""
    return restyled(
        drawing, lambda shape: replace(shape, text="") if isinstance(shape, Text) else shape
    )


def count_badge(
    cover: Cover, radius: float, fill: Colour, *, points: int = 0, depth: float = 0.9
) -> Drawing:
    """The number of puzzles on a disc, or on a seal with so many points. (0, 0) is its middle."""
    wording, ink, rim = cover.info.wording, cover.palette.on(fill), Stroke(0.05 * radius, WHITE)
    if len(cover.puzzles) < 2:
        return Drawing(0, 0)
    seal = Polygon(star(0, 0, 1.1 * radius, points, depth), rim, fill)
    number = headline(
        str(len(cover.puzzles)),
        1.45 * radius,
        1.15 * radius,
        0.62 * radius / cover.display.cap_height,
        anchor="middle",
        colour=ink,
        face=cover.display,
    )
    [digits] = number.texts()[:1]
    word = wording.capitals(wording.counted)
    size = min(0.26 * radius, 1.25 * radius / text_width(word, 1, True, GEOMETRIC))
    return Drawing(
        2.2 * radius,
        2.2 * radius,
        [
            seal if points else Circle(0, 0, radius, rim, fill),
            replace(digits, x=0, y=0.15 * radius),
            Headline(0, 0.5 * radius, word, size, True, "middle", colour=ink, typeface=GEOMETRIC),
        ],
    )


def under_badge(lying: Inset, badge: Drawing, x: float, y: float) -> Iterator[Shape]:
    """A card, without the letters that the badge at (x, y) hides, and then the badge."""
    yield replace(lying, drawing=wordless(lying.drawing))
    for text in map(lying.place, lying.drawing.texts()):
        if math.dist((text.x, text.y), (x, y)) > badge.width / 2 + 0.3 * text.size:
            yield text
    yield Inset(x, y, badge, angle=-8)


def pills(
    cover: Cover,
    labels: Sequence[str],
    width: float,
    fills: Sequence[Colour],
    *,
    corner: float = 0.5,
    largest: float = 3.3,
) -> Drawing:
    """A row of labels, in smaller type if it would be wider than `width`."""
    lengths = [text_width(label, 1, True, GEOMETRIC) + 1.7 for label in labels]
    size = min(largest * cover.unit, width / (sum(lengths) + 0.5 * len(labels) or 1))
    row = Drawing(0, 2 * size if labels else 0)
    for index, (label, length) in enumerate(zip(labels, lengths, strict=True)):
        fill, x = fills[index % len(fills)], row.width + 0.5 * size * bool(index)
        row.add(
            Rectangle(x, 0, length * size, 2 * size, None, fill, 2 * size * corner),
            Headline(
                x + length * size / 2,
                size,
                label,
                size,
                True,
                "middle",
                "middle",
                cover.palette.on(fill),
                GEOMETRIC,
            ),
        )
        row.width = x + length * size
    return row


def spaced(gap: float, *blocks: Drawing) -> Drawing:
    """Those that are not empty, centred below each other."""
    parts = [part for block in blocks if block.height for part in (Drawing(0, gap), block)]
    return stacked(*parts[1:] or [Drawing(0, 0)])


def outlined(lettering: Drawing, edge: Colour, gain: float, drop: float = 0.0) -> Drawing:
    """Headlines with an edge, which is a shadow too where it drops by a share of their size."""
    lines = [line for line in lettering.texts() if isinstance(line, Headline)]
    behind = [
        replace(line, y=line.y + fall * line.size, colour=edge, weight_gain=gain)
        for line in lines
        for fall in sorted({0, drop})
    ]
    return Drawing(lettering.width, lettering.height, [*behind, *lines])


def pencil(length: float, body: Colour, dark: Colour) -> Drawing:
    """Its point is at (0, 0), and it lies along x."""
    pen, wood = Stroke(0.55, dark), colour("#f6d9a8")
    shapes: list[Shape] = [
        Rectangle(88, -4.5, 12, 9, pen, colour("#f28b95"), 2.5),
        Polygon([(0, 0), (15, -4.5), (15, 4.5)], pen, wood),
        Polygon([(0, 0), (5.5, -1.65), (5.5, 1.65)], pen, dark),
        Rectangle(15, -4.5, 70, 9, fill=body),
        Rectangle(15, 1.5, 70, 3, fill=mixed(body, dark, 0.22)),
        Rectangle(15, -4.5, 70, 3, fill=mixed(body, WHITE, 0.3)),
        Rectangle(15, -4.5, 70, 9, pen),
        Rectangle(85, -4.7, 7, 9.4, pen, colour("#d5d9de")),
    ]
    return Drawing(0, 0, [Inset(0, 0, Drawing(0, 0, shapes), length / 100)])
