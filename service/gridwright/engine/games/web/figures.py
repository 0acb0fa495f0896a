"""The creatures and tools, in black, white and greys. Each is drawn round (0, 0), in points."""

from collections.abc import Callable

from gridwright.engine.drawing.polygons import oval, star
from gridwright.engine.drawing.primitives import (
    BLACK,
    WHITE,
    Arc,
    Circle,
    Drawing,
    Path,
    Polygon,
    Shape,
    Stroke,
    Text,
    grey,
)

KNOT_RADIUS = 9.5
NUMBER_SIZE = 11.5

PEN, BOLD_PEN = Stroke(1.2), Stroke(1.9)
PALE, SHADE = grey(0.88), grey(0.68)
SIDES = (-1, 1)

# The hip, knee and foot of each right leg.
_SPIDER_LEGS = [
    [(7, -5), (14, -15), (20, -13)],
    [(9, -1), (18, -7), (24, -2)],
    [(9, 3), (18, 2), (23, 10)],
    [(7, 7), (14, 10), (16, 19)],
]


def knot(label: str) -> Drawing:
    return _figure(Circle(0, 0, KNOT_RADIUS, PEN, WHITE), _label(label))


def spider(label: str) -> Drawing:
    legs = [[(side * x, y) for x, y in leg] for leg in _SPIDER_LEGS for side in SIDES]
    return _figure(
        # The white edge keeps legs from being taken for threads.
        *(Path(leg, Stroke(5, WHITE)) for leg in legs),
        *(Path(leg, Stroke(2.3)) for leg in legs),
        Circle(0, 1, 11.5, fill=BLACK),
        Circle(0, -13, 8.3, fill=BLACK),
        *_eyes(-14.5, 3.1, None),
        Path([(3, -9.6), Arc(-3, -9.6, 4.5)], Stroke(1.1, WHITE)),
        Text(0, 2, label, NUMBER_SIZE + 2.5, True, "middle", "middle", WHITE),
    )


def bug(label: str) -> Drawing:
    figure = _figure()
    for side in SIDES:
        figure.add(
            Polygon(oval(side * 13, 7, 8, 4.8, side * 35), PEN, PALE),
            Polygon(oval(side * 15, -4, 10.5, 6.3, side * -25), PEN, PALE),
            Path([(side * 3, -20), (side * 6.5, -26)], PEN),
            Circle(side * 6.5, -26, 1.7, fill=BLACK),
        )
    figure.add(
        Polygon(oval(0, 2, 10.2, 12.5, 0), BOLD_PEN, WHITE),
        Path([(6.6, 9.5), Arc(-6.6, 9.5, 20)], BOLD_PEN),
        Circle(0, -14, 8, BOLD_PEN, WHITE),
        *_eyes(-15.8, 3, Stroke(1)),
        Path([(2.8, -10.8), Arc(-2.8, -10.8, 3.8)], PEN),
        Text(0, 1.8, label, NUMBER_SIZE + 1.5, True, "middle", "middle"),
    )
    return figure


def scissors() -> Drawing:
    figure = _figure()
    for side in SIDES:
        blade = [(side * 4.5, 6), (side * 2.6, -1.5), (side * -7.5, -13), (side * -3.2, -1.5)]
        figure.add(Polygon(blade, PEN, SHADE), Circle(side * 6, 9, 3.8, BOLD_PEN, WHITE))
    figure.add(Circle(0, -0.8, 1.1, fill=BLACK))
    return figure


def fire() -> Drawing:
    outer: list[tuple[float, float] | Arc] = [
        (0, -14),
        Arc(5, -5, 14, clockwise=False),
        Arc(9.5, 4, 11),
        Arc(-9.5, 4, 9.5),
        Arc(-6.5, -5.5, 13),
        Arc(-3.5, -2, 6, clockwise=False),
        Arc(0, -14, 13),
    ]
    inner: list[tuple[float, float] | Arc] = [(0, 0), (3.6, 6), Arc(-3.6, 6, 4, large=True)]
    return _figure(Path(outer, PEN, SHADE, closed=True), Path(inner, fill=WHITE, closed=True))


def decoy() -> Drawing:
    """A clockwork bug, with wheels, and a key in its back."""
    return _figure(
        Path([(0, -4), (0, -9)], BOLD_PEN),
        *(Circle(side * 3, -10.5, 2.6, PEN, WHITE) for side in SIDES),
        *(Circle(x, 9.5, 3, PEN, WHITE) for x in (-4, 6)),
        Circle(-10, 2.5, 4.6, PEN, WHITE),
        Circle(-11.3, 1.8, 1.1, fill=BLACK),
        Path([(-8.5, 7), Arc(11.5, 7, 10.1, large=True)], PEN, SHADE, closed=True),
        *(Circle(x, y, 1.6, fill=BLACK) for x, y in ((-3, 3), (1.5, -1), (6, 3))),
    )


def charm() -> Drawing:
    """A magic wand."""
    tip = star(3, -4, 10, 5, 0.46)
    sparks = (Circle(x, y, 1.1, fill=BLACK) for x, y in ((-8, -12), (13, 4), (-10, 0)))
    return _figure(Path([(-9, 13), (2, -2)], Stroke(2.6)), Polygon(tip, PEN, PALE), *sparks)


def hourglass() -> Drawing:
    return _figure(
        Polygon([(-7, -11), (7, -11), (-7, 11), (7, 11)], PEN, PALE),
        *(Path([(-9, side * 11), (9, side * 11)], BOLD_PEN) for side in SIDES),
    )


def flag(label: str) -> Drawing:
    return _figure(
        Polygon([(-14, -15), (22, -15), (16, -5), (22, 5), (-14, 5)], PEN, PALE),
        Path([(-14, -17), (-14, 15)], BOLD_PEN),
        Text(1, -5, label, 16, True, "middle", "middle"),
    )


def badge(label: str) -> Drawing:
    return _figure(
        Circle(0, 0, 7, Stroke(1.2, WHITE), BLACK),
        Text(0, 0, label, 10, True, "middle", "middle", WHITE),
    )


TOOLS: dict[str, Callable[[], Drawing]] = {
    "scissors": scissors,
    "fire": fire,
    "decoy": decoy,
    "charm": charm,
    "pass": hourglass,
}


def _figure(*shapes: Shape) -> Drawing:
    return Drawing(0, 0, list(shapes))


def _label(text: str) -> Text:
    return Text(0, 0, text, NUMBER_SIZE, anchor="middle", level="middle")


def _eyes(y: float, radius: float, rim: Stroke | None) -> list[Shape]:
    whites = [Circle(side * 1.1 * radius, y, radius, rim, WHITE) for side in SIDES]
    pupils = [Circle(side * 0.9 * radius, y + 0.5, 0.48 * radius, fill=BLACK) for side in SIDES]
    return [*whites, *pupils]
