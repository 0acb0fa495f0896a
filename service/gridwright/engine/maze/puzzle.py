"""A finished maze."""

from typing import Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field

from gridwright.engine.drawing.heading import with_heading
from gridwright.engine.drawing.primitives import Drawing
from gridwright.engine.errors import InvalidInput
from gridwright.engine.maze.layout import Layout, links_from
from gridwright.engine.maze.measures import Measures
from gridwright.engine.maze.pairs import Pairs, lift_pairs
from gridwright.engine.maze.picture import draw_maze
from gridwright.engine.maze.text import write_maze
from gridwright.engine.maze.tilings import Size, TilingName, make_tiling
from gridwright.engine.printing.plain_text import under_title
from gridwright.engine.puzzle import Puzzle

__all__ = ["Maze"]


class Maze(Puzzle):
    """Cells are numbered by their place in `positions`."""

    views: ClassVar[tuple[str, ...]] = ("puzzle", "solution", "plain")

    type: Literal["maze"] = "maze"
    tiling: TilingName
    width: int | None = None
    height: int | None = None
    rings: int | None = None
    algorithm: str
    cells: int
    positions: Pairs = Field(
        description="For each cell, `[row, col]` or `[ring, index]`, in ascending order."
    )
    passages: Pairs = Field(
        description="Pairs of cells. In a weave, a pair two apart goes under the cell between."
    )
    start: int
    end: int
    solution: list[int] = Field(description="The cells of the shortest route, start to end.")
    measures: Measures
    wall_width: float | None = Field(None, description="In points, if one was asked for.")

    @classmethod
    def model_validate_json(cls, json_data: str | bytes | bytearray, **options: Any) -> Self:
        """As pydantic's, but the two long lists never become Python objects."""
        document = json_data.encode() if isinstance(json_data, str) else bytes(json_data)
        lifted = {}
        for field in ("positions", "passages"):
            document, pairs = lift_pairs(document, field)
            if pairs is not None:
                lifted[field] = pairs
        return super().model_validate_json(document, **options).model_copy(update=lifted)

    def drawing(self, view: str = "puzzle") -> Drawing:
        """At a size that suits a sheet of paper, under the title and author if there are any."""
        self._check_view(view)
        return with_heading(
            draw_maze(self.layout(), view, wall=self.wall_width), self.title, self.author
        )

    def figure(self, view: str, width: float, height: float) -> Drawing:
        """The maze alone, as large as fits the box, with no line under 0.75 pt. For a book."""
        self._check_view(view)
        return draw_maze(self.layout(), view, (width, height), self.wall_width)

    def text(self, view: str = "puzzle") -> str:
        self._check_view(view)
        if self.tiling != "square":
            raise InvalidInput(
                "unsupported_format",
                f"Only square mazes have a text form, and this one is {self.tiling}. "
                "Ask for svg, png or pdf.",
            )
        return under_title(self, write_maze(self.layout(), view))

    def layout(self) -> Layout:
        """The same maze as arrays, with its geometry."""
        whole = make_tiling(self.tiling, Size(self.width, self.height, self.rings))
        inside = np.zeros(len(whole), np.bool_)
        inside[whole.cells_at(self.positions.array)] = True
        tiling = whole.only(inside)
        links = links_from(tiling, self.passages.array)
        return Layout(tiling, links, np.array(self.solution, np.int32))

    def _check_view(self, view: str) -> None:
        if view not in self.views:
            raise InvalidInput(
                "unknown_view", f"A maze has no view {view!r}. Ask for {', '.join(self.views)}."
            )
