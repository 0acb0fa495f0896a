"""Draws the pictures of docs/reference/mazes.md: python docs/images/maze_gallery.py"""

from pathlib import Path

from gridwright.engine.formats.drawing import Drawing, Inset, Text
from gridwright.engine.formats.png import to_png
from gridwright.engine.maze.generate import make_maze
from gridwright.engine.maze.options import MazeOptions

COLUMNS, SIDE, CAPTION = 4, 230, 26

ALGORITHMS = "hunt_and_kill backtracker growing_tree wilson kruskal prim aldous_broder eller"
ALGORITHMS += " sidewinder binary_tree division"

# For each maze: its caption, its view and its request.
SHEETS = {
    "maze-tilings": [
        (f"{tiling}, {view}", view, {"tiling": tiling, "difficulty": 2})
        for view in ("puzzle", "solution")
        for tiling in ("square", "hex", "triangle", "polar")
    ],
    "maze-shapes": [
        ("heart", "puzzle", {"mask": "heart"}),
        ("star on hex", "puzzle", {"mask": "star", "tiling": "hex"}),
        ("circle on triangle", "puzzle", {"mask": "circle", "tiling": "triangle"}),
        ("diamond", "solution", {"mask": "diamond", "difficulty": 2}),
        ("a word", "puzzle", {"mask": {"text": "LEO"}, "difficulty": 1}),
        ("weave 0.7", "solution", {"weave": 0.7, "width": 12}),
        ("braid 1", "solution", {"braid": 1, "width": 14}),
        ("ending in the middle", "puzzle", {"tiling": "polar", "rings": 9, "end": (0, 0)}),
    ],
    "maze-algorithms": [
        *((name, "plain", {"algorithm": name, "width": 16}) for name in ALGORITHMS.split()),
        ("hunt_and_kill, hunt_after 3", "plain", {"hunt_after": 3, "width": 16}),
    ],
}

for name, mazes in SHEETS.items():
    sheet = Drawing(COLUMNS * SIDE, len(mazes) // COLUMNS * (SIDE + CAPTION))
    for place, (caption, view, request) in enumerate(mazes):
        x, y = place % COLUMNS * SIDE, place // COLUMNS * (SIDE + CAPTION)
        figure = make_maze(MazeOptions(**request), seed=7).figure(view, SIDE, SIDE)
        sheet.add(Inset(x + (SIDE - figure.width) / 2, y + (SIDE - figure.height) / 2, figure))
        sheet.add(Text(x + SIDE / 2, y + SIDE + 10, caption, 13, anchor="middle"))
    Path(__file__).with_name(f"{name}.png").write_bytes(to_png(sheet, dpi=110))
