"""A finished forage puzzle, with the runs of its strategies."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from gridwright.engine.drawing.heading import with_heading
from gridwright.engine.drawing.primitives import Drawing
from gridwright.engine.errors import InvalidInput
from gridwright.engine.games.forage.animation import animate
from gridwright.engine.games.forage.par import why_no_par
from gridwright.engine.games.forage.picture import Picture, tags_of
from gridwright.engine.games.forage.play import ForageState, Trip, play, trips_of
from gridwright.engine.games.forage.replay import replay_of
from gridwright.engine.games.forage.simulator import Run
from gridwright.engine.games.forage.terms import Move, Terms
from gridwright.engine.games.forage.terrain import Pile, Terrain
from gridwright.engine.games.forage.text import write_maze
from gridwright.engine.games.rules_panel import with_rules
from gridwright.engine.maze.layout import links_from
from gridwright.engine.maze.measures import Measures
from gridwright.engine.maze.pairs import Pairs
from gridwright.engine.maze.tilings import Tiling, hexagonal
from gridwright.engine.printing.plain_text import under_title
from gridwright.engine.printing.rules import read_rules
from gridwright.engine.puzzle import Puzzle

__all__ = ["Forage"]


class Forage(Puzzle):
    """Cells are numbered by their place in `positions`. `start` and `end` are both `home`."""

    views: ClassVar[tuple[str, ...]] = ("puzzle", "solution", "replay")

    type: Literal["forage"] = "forage"
    tiling: Literal["hex"] = "hex"
    width: int
    height: int
    algorithm: str | None = Field(description="Null for a user's own maze.")
    cells: int
    positions: Pairs = Field(description="`[row, col]`, in ascending order.")
    passages: Pairs
    start: int
    end: int
    measures: Measures = Field(description="As a maze from home to the farthest pile.")
    home: int
    piles: list[Pile]
    capacity: int
    grain_points: int
    step_cost: int
    par: int | None = Field(description="The fewest steps. Null if it is for simulation only.")
    solution: list[Move] | None
    upper_bound: int = Field(description="No run can score more.")
    runs: list[Run]

    def drawing(self, view: str = "puzzle") -> Drawing:
        """The board under its title, and above its rules or the trips of its solution."""
        sheet = with_rules(self.board(view), self.caption(view))
        return with_heading(sheet, self.title, self.author)

    def board(self, view: str = "puzzle") -> Drawing:
        """The picture without any words. Its legend gives the capacity and par."""
        return Picture(*self.ground()).board(self.capacity, self.par, self._trips(view))

    def figure(self, view: str, width: float, height: float) -> Drawing:
        """The board as large as fits the box, with no line under 0.75 pt. For a book."""
        picture = Picture(*self.ground(), box=(width, height))
        return picture.board(self.capacity, self.par, self._trips(view))

    def text(self, view: str = "puzzle") -> str:
        tiling, terrain = self.ground()
        return under_title(
            self,
            write_maze(tiling.positions, terrain),
            ["H is home, and each number is a pile of corn.", *self.caption(view)],
            [f"{n}: {' '.join(trip.moves)}" for n, trip in enumerate(self._trips(view), 1)],
        )

    def play(self, moves: Sequence[Any]) -> ForageState:
        if self.par is None:
            raise self._simulation_only("cannot be played")
        return play(self.ground()[1], self.capacity, self.par, moves)

    def replay(self, format: str, strategy: str | None = None) -> bytes:
        """As `json` or an animated `svg`. By default, of the first run."""
        if format not in ("svg", "json"):
            raise InvalidInput("unsupported_format", "A replay moves. Ask for .svg or .json.")
        run = next((run for run in self.runs if strategy in (None, run.strategy)), None)
        if run is None:
            names = ", ".join(run.strategy for run in self.runs) or "none"
            message = f"this puzzle has no such run; it has {names}. Name it in a job's strategies."
            raise InvalidInput("unknown_strategy", message).at("strategy")
        tiling, terrain = self.ground()
        replay = replay_of(run, terrain, Terms(self.capacity, self.grain_points, self.step_cost))
        if format == "json":
            return replay.model_dump_json().encode()
        return animate(tiling, terrain, replay, self.title)

    def ground(self) -> tuple[Tiling, Terrain]:
        whole = hexagonal(self.width, self.height)
        inside = np.isin(np.arange(len(whole)), whole.cells_at(self.positions.array))
        tiling = whole.only(inside)
        links = links_from(tiling, self.passages.array)
        return tiling, Terrain(links, self.home, {pile.cell: pile.grains for pile in self.piles})

    def _trips(self, view: str) -> list[Trip]:
        """Those that a still view shows."""
        if view == "puzzle":
            return []
        if view != "solution":
            message = f"A still picture has the views puzzle and solution, not {view[:20]!r}."
            raise InvalidInput("unknown_view", message, field="view")
        if self.solution is None:
            raise self._simulation_only("has no solution")
        return trips_of(self.ground()[1], self.capacity, self.solution)

    def caption(self, view: str) -> list[str]:
        if trips := self._trips(view):
            return [*self._describe(trips), f"{self.par} steps in all. There is no shorter way."]
        carries = f"The hamster can carry {_count(self.capacity, 'grain')} at most"
        if self.par is None:
            return [
                f"For simulation only. {carries}.",
                f"A grain brought home earns {_count(self.grain_points, 'point')}, "
                f"and a step costs {self.step_cost}.",
            ]
        say = read_rules(__package__)["en"].say
        return [
            say("{goal}, one cell to a step."),
            say(carries + ", and {unloads}."),
            say("{piles}"),
            f"Can you do it in {self.par} steps?",
        ]

    def _describe(self, trips: list[Trip]) -> list[str]:
        tags, grains = tags_of(trips), {pile.cell: pile.grains for pile in self.piles}
        return [
            f"Trip {number}, {len(trip.cells) - 1} steps: take "
            + " + ".join(f"{grains[cell]} ({tags[cell]})" for cell in trip.piles)
            + "."
            for number, trip in enumerate(trips, 1)
        ]

    def _simulation_only(self, lack: str) -> InvalidInput:
        reason = why_no_par(self.ground()[1], self.capacity)
        message = f"This maze is for simulation only and {lack}: {reason}. Ask for view=replay."
        return InvalidInput("simulation_only", message)


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"
