"""The front of the cover in each style. Artwork may run off the page, into the bleed."""

import cmath
import math
import random
from collections.abc import Iterator
from itertools import cycle

from gridwright.engine.book.cover.layout import (
    author_block,
    card_with_badge,
    set_head_and_foot,
    subtitle_block,
    title_block,
)
from gridwright.engine.book.cover.parts import (
    Cover,
    card,
    centred,
    colour,
    count_badge,
    luma,
    mixed,
    outlined,
    pencil,
    pills,
    spaced,
    under_badge,
    wordless,
)
from gridwright.engine.book.printers import BLEED
from gridwright.engine.drawing.polygons import star
from gridwright.engine.drawing.primitives import (
    WHITE,
    Arc,
    Box,
    Circle,
    Colour,
    Drawing,
    Inset,
    Path,
    Polygon,
    Rectangle,
    Shape,
    Stroke,
)
from gridwright.engine.drawing.text import fitted, headline

RED, YELLOW, GREEN = colour("#d92b2b"), colour("#ffc928"), colour("#1e7a46")
CRAYONS = [colour(code) for code in ("#ff5d5d", "#35c46a", "#9b5de5", "#ff9f1c")]


def classic(cover: Cover) -> Iterator[Shape]:
    """Gilt rules round a serif title and a framed puzzle."""
    (width, height), unit, gold = cover.page, cover.unit, cover.palette.accent
    for inset, weight in ((0.0, 0.55), (1.2, 0.18)):
        edge = cover.margin - (3.2 - inset) * unit
        yield Rectangle(
            edge,
            edge,
            width - 2 * edge,
            height - 2 * edge,
            Stroke(weight * unit, gold, join="miter"),
        )
    measure = width - 2 * cover.margin - 4 * unit
    divider = Drawing(
        40 * unit,
        2.4 * unit,
        [Polygon(star(20 * unit, 1.2 * unit, 1.7 * unit, 4, 0.45), fill=gold)],
    )
    divider.add(
        *(
            Path([(x * unit, 1.2 * unit), ((x + 17) * unit, 1.2 * unit)], Stroke(0.25 * unit, gold))
            for x in (0, 23)
        )
    )
    top = spaced(
        1.6 * unit, title_block(cover, measure, 0.22, 15), divider, subtitle_block(cover, measure)
    )
    foot = spaced(
        2 * unit,
        pills(cover, cover.labels(), measure, [gold], corner=0.08),
        author_block(cover, measure),
    )
    y, room = yield from set_head_and_foot(cover, top, foot, 2 * unit)
    shown = card(
        cover,
        cover.samples(1)[0],
        Box(0.9 * measure, room),
        corner=0,
        edge=Stroke(0.8 * unit, gold, join="miter"),
    )
    yield from card_with_badge(
        cover, shown, y, 0, count_badge(cover, 10 * unit, gold, points=28, depth=0.92)
    )


def large_print(cover: Cover) -> Iterator[Shape]:
    """Bands of strong colour and the tallest letters, to be read from across a room."""
    (width, height), unit, palette, info = cover.page, cover.unit, cover.palette, cover.info
    measure, wording = width - 2 * cover.margin, info.wording
    words = wording.large_print if info.design.large_print else wording.with_solutions
    banner = headline(
        wording.capitals(words),
        measure,
        15 * unit,
        12 * unit,
        anchor="middle",
        colour=palette.on(palette.accent),
        face=cover.display,
    )
    band = cover.margin + banner.height
    yield Rectangle(0, -BLEED, width + BLEED, band + BLEED, fill=palette.accent)
    yield Inset(cover.margin, cover.margin - 1.5 * unit, banner)
    title = headline(
        wording.capitals(info.title),
        measure,
        0.22 * height,
        18 * unit,
        anchor="middle",
        colour=palette.ink,
        face=cover.display,
    )
    top = spaced(0.4 * unit, title, subtitle_block(cover, measure, 4.6))
    foot = spaced(
        1.6 * unit,
        pills(cover, cover.labels(large_print=False), measure, [WHITE], corner=0.1, largest=4.2),
        author_block(cover, measure),
    )
    y, room = yield from set_head_and_foot(cover, top, foot, band + 2 * unit - cover.margin, 0)
    shown = card(cover, cover.samples(1)[0], Box(0.84 * measure, room), shadow=palette.shadow)
    yield from card_with_badge(cover, shown, y, -3, count_badge(cover, 12 * unit, RED))
    tip = (width - shown.width) / 2 - 2 * unit, y + 0.5 * shown.height
    yield Inset(*tip, pencil(min(0.85 * shown.height, 42 * unit), YELLOW, palette.dark), angle=-96)


def children(cover: Cover) -> Iterator[Shape]:
    """A sunburst, a hill, confetti, and puzzles tossed on top."""
    (width, height), unit, palette = cover.page, cover.unit, cover.palette
    sun, ray = complex(width / 2, 0.62 * height), mixed(palette.ground, WHITE, 0.22)
    for step in range(0, 28, 2):
        tips = (sun + cmath.rect(2 * (width + height), math.tau * (step + n) / 28) for n in (0, 1))
        yield Polygon([(sun.real, sun.imag), *((tip.real, tip.imag) for tip in tips)], fill=ray)
    dice, paints = random.Random(cover.info.title), cycle([*CRAYONS, WHITE, YELLOW])
    for step in range(22):  # Down both edges, clear of the words.
        x = abs(step % 2 * width - dice.uniform(2, 6) * unit)
        y, radius = (step + dice.random()) * 0.036 * height, dice.uniform(1.4, 2.6) * unit
        yield Polygon(star(x, y, radius, 5, 0.52, dice.random()), fill=next(paints))
    measure = width - 2 * cover.margin
    title = headline(
        cover.info.title,
        measure - 4 * unit,
        0.27 * height,
        17 * unit,
        anchor="middle",
        colour=WHITE if luma(palette.accent) < 150 else palette.accent,
        face=cover.display,
    )
    subtitle = fitted(
        cover.info.design.subtitle,
        measure - 6 * unit,
        0.08 * height,
        4 * unit,
        bold=True,
        colour=palette.ink,
        face=cover.text,
    )
    top = spaced(1.6 * unit, outlined(title, palette.dark, 0.075, 0.06), subtitle)
    foot = spaced(
        1.4 * unit,
        pills(cover, cover.labels(), measure, [YELLOW, WHITE], largest=3.8),
        author_block(cover, measure, WHITE),
    )
    for rise, x, shade in ((26, 0.15, CRAYONS[1]), (17, 0.7, GREEN)):
        crest = height - cover.margin - foot.height - (rise - 9) * unit
        yield Circle(x * width, crest + 2.6 * width, 2.6 * width, fill=shade)
    y, room = yield from set_head_and_foot(cover, top, foot)
    edge = Stroke(0.8 * unit, palette.dark)
    first, *others = cover.samples(3)
    for other, side in zip(others, (-1, 1), strict=False):
        behind = card(cover, other, Box(0.46 * measure, 0.7 * room), corner=0.06, edge=edge)
        yield centred(
            wordless(behind), width / 2 + side * 0.28 * measure, y - 0.08 * room, 11 * side
        )
    shown = card(cover, first, Box(0.64 * measure, 0.92 * room), corner=0.06, edge=edge)
    badge = count_badge(cover, 11.5 * unit, RED, points=14, depth=0.82)
    yield from card_with_badge(cover, shown, y + 0.03 * room, -3, badge)
    yield Inset(
        width / 2 - 0.47 * shown.width,
        y + 0.44 * shown.height,
        pencil(32 * unit, CRAYONS[3], palette.dark),
        angle=-122,
    )


def festive(cover: Cover) -> Iterator[Shape]:
    """Snow, a string of lights, fir trees and a title in script."""
    (width, height), unit, palette = cover.page, cover.unit, cover.palette
    dice, faint = random.Random(cover.info.title), mixed(palette.ground, WHITE, 0.22)
    for step in range(42):
        x, y = (step % 6 + dice.random()) * width / 6, (step // 6 + dice.random()) * height / 7
        yield from _snowflake(x, y, dice.uniform(1.6, 4.2) * unit, faint)
    bulbs = cycle([palette.accent, WHITE, CRAYONS[1]])
    for swag in range(3):
        left, span = swag * width / 3, width / 3
        wire = [(left + span * n / 20, (1 + 20 * n / 20 * (1 - n / 20)) * unit) for n in range(21)]
        yield Path(wire, Stroke(0.4 * unit, palette.dark))
        for x, y in wire[2::4]:
            yield Rectangle(x - 0.6 * unit, y, 1.2 * unit, 1.5 * unit, fill=palette.dark)
            yield Circle(x, y + 2.7 * unit, 1.6 * unit, fill=next(bulbs))
    measure = width - 2 * cover.margin
    top = spaced(
        1.8 * unit,
        outlined(title_block(cover, measure, 0.26, 18), palette.shadow, 0.02, 0.04),
        subtitle_block(cover, measure),
    )
    foot = spaced(
        1.4 * unit,
        pills(cover, cover.labels(), measure, [GREEN]),
        author_block(cover, measure, palette.dark),
    )
    snow = height - cover.margin - foot.height - 8 * unit
    for x, tall in ((0.13, 30), (0.03, 44), (0.87, 28), (0.97, 42)):
        yield from _fir(
            x * width, snow + 4 * unit, tall * unit, mixed(GREEN, palette.dark, tall / 120)
        )
    for x, drop, shade in ((0.85, 0, colour("#dfeaf3")), (0.25, 1.5, WHITE)):
        yield Circle(x * width, snow + drop * unit + 4 * width, 4 * width, fill=shade)
    y, room = yield from set_head_and_foot(cover, top, foot, 4 * unit, 0)
    shown = card(
        cover,
        cover.samples(1)[0],
        Box(0.76 * measure, room),
        corner=0.03,
        edge=Stroke(unit, palette.accent),
    )
    yield from card_with_badge(
        cover, shown, y, 0, count_badge(cover, 10 * unit, palette.accent, points=20), at_top=True
    )


def modern(cover: Cover) -> Iterator[Shape]:
    """Type ranged left, and one puzzle very large, running off the page."""
    (width, height), unit, palette, margin = cover.page, cover.unit, cover.palette, cover.margin
    measure = width - 2 * margin
    blocks = [
        pills(cover, cover.labels(), measure, [palette.ink], largest=2.8),
        title_block(cover, measure, 0.27, 16, "start"),
        subtitle_block(cover, measure, anchor="start"),
        author_block(cover, measure, anchor="start"),
    ]
    y = margin
    for block in (block for block in blocks if block.height):
        yield Inset(margin, y, block)
        y += block.height + 1.6 * unit
    side = 0.98 * width
    shown = card(
        cover,
        cover.samples(1)[0],
        Box(side, side),
        corner=0.05,
        edge=Stroke(0.7 * unit, palette.dark),
    )
    yield Circle(0.16 * width, y + 0.52 * side, 0.47 * side, fill=palette.accent)
    lying = Inset(0.13 * width, y + 0.14 * shown.width + unit, shown, angle=-8)
    badge = count_badge(cover, 11.5 * unit, palette.dark)
    low = min(y + 0.15 * side, height - margin - badge.height / 2)
    yield from under_badge(lying, badge, margin + 0.4 * badge.width, low)


def _snowflake(x: float, y: float, radius: float, shade: Colour) -> Iterator[Shape]:
    pen = Stroke(0.11 * radius, shade)
    for arm in (cmath.rect(radius, math.tau * (n + 0.5) / 6) for n in range(6)):
        for line in ((0, 1), (0.8 + 0.24j, 0.55, 0.8 - 0.24j)):
            yield Path([(x + (arm * at).real, y + (arm * at).imag) for at in line], pen)


def _fir(x: float, foot: float, tall: float, shade: Colour) -> Iterator[Shape]:
    for tier in range(3):
        base, half = foot - 0.26 * tall * tier, (0.3 - 0.065 * tier) * tall
        yield Path(
            [
                (x - half, base),
                (x, base - 0.48 * tall),
                (x + half, base),
                Arc(x - half, base, 3 * half),
            ],
            fill=mixed(shade, WHITE, 0.07 * tier),
        )
