"""Marks the ends of a maze: an arrow at a door, and otherwise a dot to start and a star to end."""

import math

import numpy as np

from gridwright.engine.drawing import polygons
from gridwright.engine.drawing.primitives import BLACK, Circle, Polygon, Shape
from gridwright.engine.maze.frame import Frame
from gridwright.engine.maze.layout import Door, Layout, is_clear
from gridwright.engine.maze.tilings import Floats

MARK_RADIUS = 0.26  # In units of a corridor's width, like the next two.
SHORTEST_ARROW = 0.85
NARROW_GAP = -0.3  # The shortest arrow stands partly in the doorway.

# An arrow of length 1 that points along x, from its tail.
ARROW_HALF_WIDTH = 0.28
SHAFT_HALF_WIDTH = 0.09
ARROW_GAP = 0.12  # Between the door and the arrow.
_UPPER_EDGE = [(0, -SHAFT_HALF_WIDTH), (0.52, -SHAFT_HALF_WIDTH), (0.52, -ARROW_HALF_WIDTH)]
_ARROW = np.array([*_UPPER_EDGE, (1, 0), *[(x, -y) for x, y in reversed(_UPPER_EDGE)]])

# Where walls are in its way, an arrow is tilted by these angles, and then shortened.
TILTS = [math.radians(degrees) for degrees in (0, 20, -20, 35, -35)]
SHORTENING = 0.85

_STAR = np.array(polygons.star(0, 0, 1.45, 5, 0.62 / 1.45))


def end_marks(
    layout: Layout, frame: Frame, entrance: Door | None, way_out: Door | None
) -> list[Shape]:
    start, end = layout.tiling.centres[layout.route[[0, -1]]]
    [(x, y)] = frame.points(start[None])
    dot = Circle(x, y, MARK_RADIUS * frame.unit, fill=BLACK)
    star = Polygon(frame.points(end + MARK_RADIUS * _STAR), fill=BLACK)
    marks: list[Shape] = []
    drawn = np.empty((0, 2))
    for door, inward, otherwise in ((entrance, True, dot), (way_out, False, star)):
        if door is None:
            marks.append(otherwise)
            continue
        # The second arrow keeps clear of the first as it does of the walls.
        obstacles = np.vstack([door.obstacles, drawn - door.middle])
        drawn = _arrow(door._replace(obstacles=obstacles), frame.arrow, inward)
        marks.append(Polygon(frame.points(drawn), fill=BLACK))
    return marks


def _arrow(door: Door, longest: float, inward: bool) -> Floats:
    tilt, gap, length = _room_for_arrow(door, longest)
    forward, sideways = door.axes(tilt)
    along = 1 - _ARROW[:, :1] if inward else _ARROW[:, :1]
    offsets: Floats = (gap + length * along) * forward + length * _ARROW[:, 1:] * sideways
    return door.middle + offsets


def _room_for_arrow(door: Door, length: float) -> tuple[float, float, float]:
    """The tilt, gap and length of the longest arrow that touches nothing."""
    while length > SHORTEST_ARROW:
        gap = ARROW_GAP * length
        # Next to the door there is only a tip or a shaft, so the lane may be narrow there.
        lanes = [(gap, SHAFT_HALF_WIDTH), (gap + length / 3, ARROW_HALF_WIDTH)]
        for tilt in TILTS:
            if all(is_clear(door, tilt, near, gap + length, half * length) for near, half in lanes):
                return tilt, gap, length
        length *= SHORTENING
    return 0.0, NARROW_GAP, SHORTEST_ARROW
