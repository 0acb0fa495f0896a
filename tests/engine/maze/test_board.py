"""Sizes, masks, and the requests that are refused."""

import base64
import struct

import numpy as np
import pytest
from PIL import Image, ImageDraw
from pydantic import ValidationError

from gridwright.engine.errors import InvalidInput
from gridwright.engine.maze.board import lay_region
from gridwright.engine.maze.options import MazeOptions
from gridwright.engine.maze.outlines import SHAPES
from tests.engine.maze.checker import check
from tests.engine.maze.making import TILINGS, as_json, made, png_of

ELL = [".##", ".##", "..."]
ELL_CELLS = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]


def discs(*lefts):
    image = Image.new("L", (400, 200), 255)
    for left in lefts:
        ImageDraw.Draw(image).ellipse([left, 20, left + 150, 170], fill=0)
    return png_of(image)


def ell_image(mode, ink, paper):
    image = Image.new(mode, (3, 3), paper)
    for row, col in ELL_CELLS:
        image.putpixel((col, row), ink)
    return png_of(image)


def png_claiming(width, height):
    data = base64.b64decode(discs(0))
    return base64.b64encode(data[:16] + struct.pack(">II", width, height) + data[24:]).decode()


@pytest.mark.parametrize(
    "mask",
    [
        ELL,
        ".XX\r\n.~ \r\n...\r\n",
        {"rows": ["#..", "#..", "###"], "invert": True},
        {"png": ell_image("1", 0, 1)},
        {"png": ell_image("I;16", 2000, 60000)},
        {"png": ell_image("RGBA", (0, 0, 90, 255), (0, 0, 0, 0))},
        {"png": ell_image("RGBA", (255, 190, 200, 255), (0, 0, 0, 0))},
        {"png": "data:image/png;base64," + ell_image("L", 255, 0), "invert": True},
    ],
    ids=range(8),
)
def test_rows_and_small_pictures_are_taken_cell_for_cell(mask):
    maze = made(mask=mask)
    assert (maze.width, maze.height, maze.positions) == (3, 3, ELL_CELLS)


def test_a_mask_is_scaled_to_a_given_size():
    doubled = {(2 * row + y, 2 * col + x) for row, col in ELL_CELLS for y in (0, 1) for x in (0, 1)}
    assert set(made(mask=ELL, width=6).positions) == doubled
    assert set(made(mask=ELL, height=6).positions) == doubled


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_large_picture_is_cropped_and_scaled(tiling):
    maze = as_json(tiling=tiling, mask={"png": discs(200)})
    check(maze)
    assert 600 < maze["cells"] < 1000


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_is_one_piece_at_every_size(shape, tiling):
    for side in range(5, 40):
        size = {"rings": side} if tiling == "polar" else {"width": side}
        lay_region(MazeOptions(tiling=tiling, mask=shape, **size))
    check(as_json(tiling=tiling, mask=shape, difficulty=1))


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes_are_symmetric(shape):
    maze = made(mask=shape)
    assert {(row, maze.width - 1 - col) for row, col in maze.positions} == set(maze.positions)
    assert maze.cells < 0.85 * maze.width * maze.height


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("word", ["A", "i", "Ö", "?", "MAZE", "Şişli", "Ёж 7", "it's"])
def test_a_word_is_one_piece_with_its_dots(word, tiling):
    check(as_json(tiling=tiling, mask={"text": word}, difficulty=1))


def test_a_word_stands_on_a_bar():
    maze = made(mask={"text": "I I"})
    cells = np.zeros((maze.height, maze.width), bool)
    cells[tuple(maze.positions.array.T)] = True
    assert cells[-2].mean() > 0.9
    assert not cells[: maze.height // 2, maze.width // 2].any()


def test_a_missing_side_makes_a_square_picture():
    assert (made().width, made().height, made(height=7).width) == (20, 20, 7)
    for tiling in TILINGS:
        drawing = made(tiling=tiling).drawing("plain")
        assert drawing.width == pytest.approx(drawing.height, rel=0.06)


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        ({"mask": ELL, "start": (0, 1)}, "invalid_endpoint", r"start \[0, 1\] is masked out"),
        ({"width": 4, "end": (4, 0)}, "invalid_endpoint", r"end .* to \[3, 3\]"),
        ({"start": (1, 1), "end": (1, 1)}, "invalid_endpoint", "same cell"),
        ({"tiling": "polar", "rings": 3, "end": (3, 0)}, "invalid_endpoint", "ring from 0 to 2"),
        ({"tiling": "polar", "end": (1, 6)}, "invalid_endpoint", "index from 0 to 5"),
        ({"mask": ["..#..", "..#.."]}, "disconnected", r"2 separate pieces.*\[0, 0\] to \[0, 3\]"),
        ({"mask": [".#", "#."]}, "disconnected", "not just at a corner"),
        ({"mask": {"png": discs(0, 220)}}, "disconnected", "2 separate pieces"),
        ({"tiling": "triangle", "width": 1, "height": 4}, "disconnected", "2 cells wide"),
        ({"mask": ["##"]}, "invalid_mask", "no cells"),
        ({"mask": []}, "invalid_mask", "first row"),
        ({"mask": {"text": " "}}, "invalid_mask", "no cells"),
        ({"mask": ["..", "."]}, "invalid_mask", "row 1 has 1"),
        ({"mask": ["..", ".é"]}, "invalid_mask", "row 1, column 1 holds 'é'"),
        ({"mask": "moon"}, "invalid_mask", "circle, heart, star, diamond"),
        ({"mask": {"text": "猫"}}, "unprintable_character", "猫"),
        ({"mask": {"png": "not base64!"}}, "invalid_mask", "not base64"),
        ({"mask": {"png": "R0lGODlh"}}, "invalid_mask", "not a PNG"),
        ({"mask": {"png": discs(0)[:200]}}, "invalid_mask", "damaged"),
        ({"mask": {"png": png_claiming(90_000, 90_000)}}, "invalid_mask", "limit is 4096"),
        ({"algorithm": "eller", "tiling": "hex"}, "invalid_combination", "can: hunt_and_kill"),
        ({"algorithm": "division", "mask": "star"}, "invalid_combination", "with a mask"),
        ({"weave": True, "tiling": "polar"}, "invalid_combination", "only on the square"),
        ({"tiling": "polar", "width": 5}, "invalid_combination", "as rings"),
        ({"rings": 5}, "invalid_combination", "width and height"),
        ({"algorithm": "prim", "scan": "rows"}, "invalid_combination", "of hunt_and_kill"),
        ({"pick": "oldest"}, "invalid_combination", "of growing_tree"),
        ({"width": 1001, "height": 1000}, "limit_exceeded", "1,000,000"),
        ({"width": 2**31 - 1}, "limit_exceeded", "1,000,000"),
        ({"tiling": "polar", "rings": 2**31 - 1}, "limit_exceeded", "1,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_wrong_is_named(options, code, words):
    with pytest.raises(InvalidInput, match=words) as caught:
        lay_region(MazeOptions(**options))
    assert caught.value.code == code


def test_the_limit_on_cells_is_exact():
    lay_region(MazeOptions(tiling="polar", rings=3), max_cells=19)
    with pytest.raises(InvalidInput, match="limit of 18"):
        lay_region(MazeOptions(tiling="polar", rings=3), max_cells=18)


@pytest.mark.parametrize(
    "options",
    [
        {"width": 0},
        {"width": True},
        {"braid": 1.5},
        {"braid": float("nan")},
        {"difficulty": 6},
        {"start": (-1, 0)},
        {"colour": "red"},
        {"pick": {"newest": 0}},
        {"mask": {}},
        {"mask": {"shape": "star", "text": "A"}},
        {"mask": {"shape": "star", "invert": True}},
    ],
)
def test_a_field_that_is_wrong_alone_is_refused(options):
    with pytest.raises(ValidationError):
        MazeOptions(**options)
