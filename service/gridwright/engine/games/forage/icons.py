"""The hamster, its house, a cob of corn and paw prints, each about a cell wide."""

import math
from typing import NamedTuple

from gridwright.engine.drawing.polygons import oval
from gridwright.engine.drawing.primitives import (
    BLACK,
    THINNEST_LINE,
    WHITE,
    Arc,
    Circle,
    Colour,
    Drawing,
    Inset,
    Path,
    Point,
    Polygon,
    Stroke,
    grey,
)

Steps = list[Point | Arc]

SPAN = 100.0  # A cell's width, in the units of these drawings.
OUTLINE = 2.4
NUMBER_AT: Point = (-7, 14)  # Where a cob has room for its number, which is this large.
NUMBER_SIZE = 31.0


class Palette(NamedTuple):
    fur: Colour
    ear: Colour
    corn: Colour
    husk: Colour
    roof: Colour


INK = Palette(grey(0.8), grey(0.55), WHITE, grey(0.68), grey(0.25))
COLOUR = Palette(
    fur=Colour(240, 170, 85),
    ear=Colour(245, 150, 150),
    corn=Colour(255, 220, 70),
    husk=Colour(115, 185, 90),
    roof=Colour(205, 70, 55),
)


class Icons:
    """For cells that are `unit` points wide. However small, no line is too thin to print."""

    def __init__(self, unit: float, palette: Palette) -> None:
        self.scale = unit / SPAN
        self._palette = palette

    def hamster(self, at: Point, size: float = 1.0) -> Inset:
        fur, ear = self._palette.fur, self._palette.ear
        pen = self._pen(size)
        head: Steps = [(-27, -8), Arc(27, -8, 28), Arc(19, 29, 19.5), Arc(-19, 29, 50)]
        head += [Arc(-27, -8, 19.5)]
        muzzle: Steps = [(0, -9), Arc(20, 5, 20, False), Arc(17, 27, 11.5), Arc(-17, 27, 50)]
        muzzle += [Arc(-20, 5, 11.5), Arc(0, -9, 20, False)]
        face = Drawing(0, 0)
        for side in (-1, 1):
            face.add(Circle(22 * side, -25, 10.5, pen, fur), Circle(22 * side, -25, 5.5, fill=ear))
        face.add(Path(head, fill=fur), Path(muzzle, fill=WHITE), Path(head, pen, closed=True))
        for side in (-1, 1):
            face.add(
                Circle(13 * side, -6, 4.8, fill=BLACK),
                Circle(13 * side + 1.4, -7.6, 1.6, fill=WHITE),
                Path([(0, 10), Arc(10 * side, 14, 6, clockwise=side < 0)], pen),
                Path([(26 * side, 10), (43 * side, 6)], pen),
                Path([(26 * side, 15), (42 * side, 19)], pen),
            )
        face.add(Polygon(oval(0, 7, 4.6, 3.4), fill=BLACK))
        return Inset(*at, face, size * self.scale)

    def house(self, at: Point, *, with_hamster: bool) -> Inset:
        pen = self._pen(1)
        house = Drawing(0, 0)
        house.add(
            Polygon([(-29, -12), (29, -12), (29, 38), (-29, 38)], pen, WHITE),
            Polygon([(-42, -10), (0, -42), (42, -10)], pen, self._palette.roof),
            Circle(0, -23, 5.5, fill=WHITE),
        )
        if with_hamster:
            house.add(Inset(0, 15, self.hamster((0, 0), 0.68).drawing, 0.68))
        else:
            house.add(Path([(-13, 38), (-13, 16), Arc(13, 16, 13), (13, 38)], fill=grey(0.25)))
        return Inset(*at, house, self.scale)

    def corn(self, at: Point) -> Inset:
        """A cob that leans out of its husk, behind a plate for its number."""
        pen = self._pen(1)
        corn = Drawing(0, 0)
        corn.add(Polygon(_leaning(oval(0, -7, 17, 38)), pen, self._palette.corn))
        for row in range(-37, 20, 8):
            reach = 17 * math.sqrt(1 - ((row + 7) / 38) ** 2)
            for x in (x for x in (-8, 0, 8) if abs(x) + 4 < reach):
                corn.add(Circle(*_leaning([(x, row)])[0], 2, fill=grey(0.3)))
        for side in (-1, 1):
            foot, tip = _leaning([(0, 42), (31 * side, -14)])
            leaf: Steps = [foot, Arc(*tip, 50, side < 0), Arc(*foot, 44, side < 0)]
            corn.add(Path(leaf, pen, self._palette.husk, closed=True))
        corn.add(Circle(*NUMBER_AT, 20, pen, WHITE))
        return Inset(*at, corn, self.scale)

    def paws(self, at: Point, size: float = 1.0) -> Inset:
        prints = Drawing(0, 0)
        for x, y in ((-20, 20), (20, -8)):
            prints.add(Polygon(oval(x, y, 12, 10), fill=BLACK))
            toes = ((-15, -11), (-6, -19), (6, -19), (15, -11))
            prints.add(*(Circle(x + right, y + down, 5, fill=BLACK) for right, down in toes))
        return Inset(*at, prints, size * self.scale)

    def _pen(self, size: float) -> Stroke:
        return Stroke(max(OUTLINE, THINNEST_LINE / (size * self.scale)))


def _leaning(points: list[Point]) -> list[Point]:
    cos, sin = math.cos(math.pi / 6), math.sin(math.pi / 6)
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in points]
