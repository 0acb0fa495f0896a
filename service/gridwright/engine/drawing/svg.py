"""Drawings as SVG 1.1. The PNG and PDF writers render the same markup for all but text."""

import functools
from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

import numpy as np

from gridwright.engine.drawing.fonts import FAMILY, one_line, text_width
from gridwright.engine.drawing.primitives import (
    WHITE,
    Arc,
    Circle,
    Colour,
    Drawing,
    Headline,
    Inset,
    Path,
    Point,
    Polygon,
    Rectangle,
    Segments,
    Shape,
    Stroke,
    Text,
    baseline_of,
)

# XML readers refuse huge attributes, and rasterisers slow down on paths with very many edges.
SEGMENTS_PER_PATH = 2000


def to_svg(drawing: Drawing, *, title: str | None = None) -> bytes:
    """Text stays text, so a viewer sets it in its own fonts and no character is refused."""
    lines = [f"<title>{escape(one_line(title))}</title>"] if title else []
    lines += [
        _element(Rectangle(0, 0, drawing.width, drawing.height, fill=WHITE)),
        _elements(drawing),
        f"""<g font-family="'{FAMILY}', 'Source Sans 3', Helvetica, Arial, sans-serif" """
        'style="font-kerning:none;white-space:pre" xml:space="preserve">',
        *map(_text, drawing.texts()),
        "</g>",
    ]
    return _document(drawing, "\n".join(lines)).encode()


def shapes_as_svg(drawing: Drawing) -> str:
    """Without the text and the paper."""
    return _document(drawing, _elements(drawing))


def _document(drawing: Drawing, content: str) -> str:
    width, height = _number(drawing.width), _number(drawing.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}">\n{content}\n</svg>\n'
    )


def _elements(drawing: Drawing) -> str:
    return "\n".join(filter(None, map(_element, drawing.shapes)))


def _element(shape: Shape) -> str:
    match shape:
        case Path(steps, stroke, fill, closed):
            return f'<path d="{_outline(steps, closed)}" {_paint(stroke, fill)}/>'
        case Polygon(points, stroke, fill):
            return _element(Path(points, stroke, fill, closed=True))
        case Segments():
            paths = "\n".join(f'<path d="{outline}"/>' for outline in _segment_outlines(shape))
            return f"<g {_paint(shape.stroke, None)}>{paths}</g>"
        case Rectangle(x, y, width, height, stroke, fill, corner_radius):
            corners = f" {_lengths(rx=corner_radius)}" if corner_radius else ""
            box = _lengths(x=x, y=y, width=width, height=height)
            return f"<rect {box}{corners} {_paint(stroke, fill)}/>"
        case Circle(x, y, radius, stroke, fill):
            return f"<circle {_lengths(cx=x, cy=y, r=radius)} {_paint(stroke, fill)}/>"
        case Text():
            return ""  # Written last, on top of all shapes.
        case Inset(x, y, drawing, scale, angle):
            transform = f"translate({_number(x)} {_number(y)}) scale({scale:.6g})"
            transform += f" rotate({_number(angle)})" if angle else ""
            inner = _elements(drawing)
            return f'<g transform="{transform}">{inner}</g>'


def _outline(steps: Sequence[Point | Arc], closed: bool) -> str:
    commands: list[str] = []
    for step in steps:
        point = f"{_number(step[0])} {_number(step[1])}"
        if not commands:
            commands.append(f"M{point}")
        elif isinstance(step, Arc):
            radius = _number(step.radius)
            commands.append(f"A{radius} {radius} 0 {step.large:d} {step.clockwise:d} {point}")
        else:
            commands.append(f"L{point}")
    return "".join(commands) + ("Z" if closed and commands else "")


def _segment_outlines(segments: Segments) -> Iterator[str]:
    radii = np.zeros(len(segments.ends)) if segments.radii is None else segments.radii
    for first in range(0, len(radii), SEGMENTS_PER_PATH):
        part = slice(first, first + SEGMENTS_PER_PATH)
        rows = np.column_stack([segments.ends[part], radii[part]]).round(2).tolist()
        yield "".join(
            f"M{x1:.9g} {y1:.9g}A{radius:.9g} {radius:.9g} 0 0 1 {x2:.9g} {y2:.9g}"
            if radius
            else f"M{x1:.9g} {y1:.9g} {x2:.9g} {y2:.9g}"
            for x1, y1, x2, y2, radius in rows
        )


def _text(text: Text) -> str:
    attributes = f'{_lengths(x=text.x, y=baseline_of(text))} font-size="{_number(text.size)}"'
    if text.bold:
        attributes += ' font-weight="bold"'
    if text.typeface.family != FAMILY:
        attributes += f' font-family="{text.typeface.family}, sans-serif"'
        if not isinstance(text, Headline):  # A viewer that lacks the face keeps to its width.
            width = text_width(text.text, text.size, text.bold, text.typeface)
            attributes += f' textLength="{_number(width)}" lengthAdjust="spacingAndGlyphs"'
    if text.angle:
        pivot = " ".join(map(_number, (text.angle, text.x, baseline_of(text))))
        attributes += f' transform="rotate({pivot})"'
    if text.anchor != "start":
        attributes += f' text-anchor="{text.anchor}"'
    return f"<text {attributes} {_paint(None, text.colour)}>{escape(one_line(text.text))}</text>"


def _paint(stroke: Stroke | None, fill: Colour | None) -> str:
    paint = f'fill="{"none" if fill is None else _hex(fill)}"'
    if stroke is not None:
        paint += (
            f' stroke="{_hex(stroke.colour)}" stroke-width="{_number(stroke.width)}"'
            f' stroke-linecap="{stroke.cap}" stroke-linejoin="{stroke.join}"'
        )
        if stroke.dashes:
            paint += f' stroke-dasharray="{" ".join(map(_number, stroke.dashes))}"'
    return paint


def _lengths(**lengths: float) -> str:
    return " ".join(f'{name}="{_number(value)}"' for name, value in lengths.items())


@functools.lru_cache(maxsize=256)
def _hex(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")
