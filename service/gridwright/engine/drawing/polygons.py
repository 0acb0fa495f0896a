"""The corners of shapes that are drawn as polygons."""

import cmath
import math

from gridwright.engine.drawing.primitives import Point

OVAL_CORNERS = 36


def oval(x: float, y: float, along: float, across: float, tilt: float = 0) -> list[Point]:
    """`along` and `across` are its radii. `tilt` is in degrees, clockwise."""
    turn = cmath.rect(1, math.radians(tilt))
    angles = (math.tau * step / OVAL_CORNERS for step in range(OVAL_CORNERS))
    points = (turn * complex(along * math.cos(a), across * math.sin(a)) for a in angles)
    return [(x + point.real, y + point.imag) for point in points]


def star(
    x: float, y: float, radius: float, points: int, inner: float, turn: float = 0
) -> list[Point]:
    """`inner` is a share of the radius. Unless it is turned, in radians, one point is on top."""
    angles = (math.pi * step / points + turn - math.pi / 2 for step in range(2 * points))
    corners = (cmath.rect(radius * (inner if n % 2 else 1), a) for n, a in enumerate(angles))
    return [(x + corner.real, y + corner.imag) for corner in corners]
