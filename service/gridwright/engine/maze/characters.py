"""For children: a traveller at a maze's start and what it is after at the end, drawn in greys.

Each picture lies within a circle of radius 50 round (0, 0).
"""

import math
from collections.abc import Callable, Iterator

import numpy as np

from gridwright.engine.drawing.polygons import oval
from gridwright.engine.drawing.primitives import (
    BLACK,
    THINNEST_LINE,
    WHITE,
    Arc,
    Box,
    Circle,
    Colour,
    Drawing,
    Inset,
    Path,
    Polygon,
    Shape,
    Stroke,
    grey,
)
from gridwright.engine.maze.frame import frame_for
from gridwright.engine.maze.layout import Door, Layout
from gridwright.engine.maze.picture import draw_maze
from gridwright.engine.maze.tilings import Floats
from gridwright.engine.printing.figures import scaled_into

SMALLEST, LARGEST = 30.0, 74.0  # Points.
LIGHT, MIDDLE, DARK = grey(0.88), grey(0.68), grey(0.35)

Picture = Callable[[Stroke], Iterator[Shape]]


def draw_with_characters(layout: Layout, wall: float | None, box: Box) -> Drawing:
    """Each stands by its arrow, or in its cell where there is no room outside."""
    side = min(max(0.14 * min(box), SMALLEST), LARGEST)
    tiling = layout.tiling
    inner = Box(box.width - side, box.height - side)
    maze, frame = draw_maze(layout, "puzzle", inner, wall), frame_for(tiling, inner)
    placed = []
    for door, cell in zip(layout.doors(), layout.route[[0, -1]], strict=True):
        at, size = tiling.centres[cell], 0.86 * frame.unit
        if door and (offset := _free_place(door, frame.arrow, side / 2 / frame.unit)) is not None:
            at, size = door.middle + offset, side
        placed.append((*frame.points(at[None])[0], size))
    left = min(0, *(x - size / 2 for x, _, size in placed))
    top = min(0, *(y - size / 2 for _, y, size in placed))
    width = max(maze.width, *(x + size / 2 for x, _, size in placed)) - left
    height = max(maze.height, *(y + size / 2 for _, y, size in placed)) - top
    pair = PAIRS[int(layout.route.sum()) % len(PAIRS)]
    for (x, y, size), picture in zip(placed, pair, strict=True):
        pen = Stroke(max(2.6, 100 * THINNEST_LINE / size))
        maze.add(
            Inset(x, y, Drawing(0, 0, [Circle(0, 0, 48, fill=WHITE), *picture(pen)]), size / 100)
        )
    return scaled_into(
        Drawing(width, height, [Inset(-left, -top, maze)]),
        Box(min(box.width, width), min(box.height, height)),
        None,
    )


def _free_place(door: Door, arrow: float, radius: float) -> Floats | None:
    """Beside the arrow, which leaves the page to the maze, or else beyond it."""
    forward, sideways = door.axes(0)
    near, aside = (radius + 0.2) * forward, (radius + 0.3 * arrow) * sideways
    inwards = door.obstacles.mean(axis=0) if len(door.obstacles) else sideways
    wanted = np.array([0, -1]) if abs(forward[0]) > 0.8 else inwards  # Above a level arrow.
    places = (near + np.copysign(1, aside @ wanted) * aside, (1.2 * arrow + radius) * forward)
    return next((at for at in places if (np.hypot(*(door.obstacles - at).T) > radius).all()), None)


def _oval(
    x: float, y: float, wide: float, tall: float, pen: Stroke | None, fill: Colour, tilt: float = 0
) -> Polygon:
    return Polygon(oval(x, y, wide, tall, tilt), pen, fill)


def _face(x: float, y: float, apart: float, pen: Stroke) -> Iterator[Shape]:
    for side in (-1, 1):
        yield Circle(x + side * apart, y, 3.6, fill=BLACK)
        yield Circle(x + side * apart + 1.1, y - 1.2, 1.2, fill=WHITE)
    yield Path([(x - 0.7 * apart, y + 8), Arc(x + 0.7 * apart, y + 8, 0.85 * apart, False)], pen)


def _snout(y: float, pen: Stroke) -> Iterator[Shape]:
    for side in (-1, 1):
        yield Circle(11 * side, y - 11, 3.8, fill=BLACK)
        yield Circle(11 * side + 1.2, y - 12.3, 1.3, fill=WHITE)
        yield Path([(0, y + 2), Arc(9 * side, y + 6, 5.5, side < 0)], pen)
        yield Path([(21 * side, y), (40 * side, y - 5)], pen)
        yield Path([(21 * side, y + 5), (38 * side, y + 8)], pen)
    yield _oval(0, y, 4.8, 3.6, None, BLACK)


def _mouse(pen: Stroke) -> Iterator[Shape]:
    for side in (-1, 1):
        yield Circle(23 * side, -19, 19, pen, MIDDLE)
        yield Circle(23 * side, -19, 11, fill=LIGHT)
    yield _oval(0, 11, 30, 27, pen, LIGHT)
    yield from _snout(17, pen)


def _cheese(pen: Stroke) -> Iterator[Shape]:
    yield Path([(-40, -4), (14, -32), Arc(40, -4, 36)], pen, WHITE, closed=True)
    yield Polygon([(-40, -4), (40, -4), (40, 28), (-40, 28)], pen, LIGHT)
    for x, y, radius in ((-24, 12, 7), (-2, 17, 5), (10, 6, 3.5), (26, 14, 7.5)):
        yield Circle(x, y, radius, pen, MIDDLE)
    yield _oval(12, -16, 8, 4, pen, MIDDLE)


def _rabbit(pen: Stroke) -> Iterator[Shape]:
    for side in (-1, 1):
        yield _oval(14 * side, -22, 9.5, 25, pen, WHITE, 12 * side)
        yield _oval(14 * side, -21, 4, 16, None, MIDDLE, 12 * side)
    yield _oval(0, 19, 29, 25, pen, WHITE)
    yield from _snout(23, pen)


def _carrot(pen: Stroke) -> Iterator[Shape]:
    for x, y, tilt in ((13, -29, 5), (30, -13, 85), (24, -24, 45)):
        yield _oval(x, y, 6, 16, pen, DARK, tilt)
    yield Path(
        [(-33, 33), Arc(-3, -17, 110), Arc(17, 3, 14.5), Arc(-33, 33, 110)], pen, LIGHT, True
    )
    for start, end in (((-10, -8), (-3, -2)), ((3, 14), (-4, 8)), ((-22, 10), (-16, 15))):
        yield Path([start, end], pen)


def _bee(pen: Stroke) -> Iterator[Shape]:
    yield _oval(-17, -21, 10, 18, pen, WHITE, -25)
    yield _oval(-1, -24, 10, 18, pen, WHITE, 10)
    yield Polygon([(-48, 10), (-36, 5), (-36, 15)], pen, BLACK)
    yield _oval(-8, 10, 30, 21, pen, LIGHT)
    for x, reach in ((-23, 15), (-8, 19)):
        yield Path([(x, 10 - reach), Arc(x, 10 + reach, 45, False)], Stroke(7, cap="butt"))
    for foot, tip in (((19, -11), (18, -26)), ((30, -11), (35, -24))):
        yield Path([foot, tip], pen)
        yield Circle(*tip, 3.4, fill=BLACK)
    yield Circle(24, 7, 20, pen, LIGHT)
    yield from _face(24, 3, 8, pen)


def _flower(pen: Stroke) -> Iterator[Shape]:
    for angle in range(0, 360, 45):
        x, y = 29 * math.cos(math.radians(angle)), 29 * math.sin(math.radians(angle))
        yield _oval(x, y, 16, 11, pen, WHITE, angle)
    yield Circle(0, 0, 21, pen, MIDDLE)
    yield from _face(0, -4, 8, pen)


def _rocket(pen: Stroke) -> Iterator[Shape]:
    ship = Drawing(
        0, 0, [Path([(-8, 28), Arc(0, 48, 24, False), Arc(8, 28, 24, False)], pen, MIDDLE)]
    )
    for side in (-1, 1):
        ship.add(
            Path(
                [(13 * side, 4), Arc(27 * side, 36, 30, side > 0), (10 * side, 25)], pen, DARK, True
            )
        )
    ship.add(Path([(-11, 28), Arc(0, -47, 62), Arc(11, 28, 62)], pen, LIGHT, True))
    ship.add(Circle(0, -11, 9, pen, WHITE), Path([(0, 12), (0, 28)], pen))
    yield Inset(0, 0, ship, angle=40)


def _planet(pen: Stroke) -> Iterator[Shape]:
    yield _oval(0, 0, 47, 15, pen, MIDDLE, -20)
    yield _oval(0, 0, 36, 8, pen, WHITE, -20)
    yield Circle(0, 0, 28, pen, LIGHT)
    yield from _face(0, -5, 10, pen)


PAIRS: list[tuple[Picture, Picture]] = [
    (_mouse, _cheese),
    (_rabbit, _carrot),
    (_bee, _flower),
    (_rocket, _planet),
]
