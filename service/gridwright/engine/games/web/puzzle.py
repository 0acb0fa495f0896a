"""A finished web."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from gridwright.engine.drawing.heading import with_heading
from gridwright.engine.drawing.primitives import Drawing
from gridwright.engine.errors import InvalidInput
from gridwright.engine.games.rules_panel import with_rules
from gridwright.engine.games.web.game import Game, WebState
from gridwright.engine.games.web.level import Level, Point, Thread, Tools
from gridwright.engine.games.web.moves import Move
from gridwright.engine.games.web.picture import draw_board
from gridwright.engine.games.web.wording import level_lines, rule_lines, solution_lines
from gridwright.engine.printing.plain_text import under_title
from gridwright.engine.puzzle import Puzzle

__all__ = ["Web"]


class Web(Puzzle):
    """Knots are numbered from 0, by their place in `knots`."""

    type: Literal["web"] = "web"
    difficulty: int | None = Field(None, description="Null for a level of your own.")
    knots: list[Point] = Field(description="For each knot `[x, y]`, with y growing downwards.")
    hub: int | None = Field(None, description="The knot in the middle of a generated web.")
    threads: list[Thread]
    spiders: list[int] = Field(description="Their knots, in the order they move.")
    bugs: list[int]
    tools: Tools
    par: int | None = Field(description="The fewest moves that win; null if provably none do.")
    solution: list[Move] | None

    def level(self) -> Level:
        fields = {name: getattr(self, name) for name in Level.model_fields}
        return Level.model_construct(**fields)

    def play(self, moves: Sequence[Any]) -> WebState:
        return Game(self.level(), moves).state()

    def board(self, view: str = "puzzle") -> Drawing:
        """The web, the stock, par and a box for each move. It has numbers, and no words."""
        turns = self.play(self.solution or []).turns if self._shows_solution(view) else []
        return draw_board(self.level(), self.knots, self.hub, self.par, turns)

    def drawing(self, view: str = "puzzle") -> Drawing:
        """The board under its title, and above its rules or its solution in words."""
        return with_heading(
            with_rules(self.board(view), self._notes(view)), self.title, self.author
        )

    def text(self, view: str = "puzzle") -> str:
        return under_title(self, level_lines(self.level()), self._notes(view))

    def _notes(self, view: str) -> list[str]:
        if self._shows_solution(view):
            return solution_lines(self.play(self.solution or []).turns)
        return rule_lines(self.level(), self.par)

    def _shows_solution(self, view: str) -> bool:
        if view not in self.views:
            raise InvalidInput(
                "unknown_view", f"A web has no view {view!r}. Ask for {', '.join(self.views)}."
            )
        return view == "solution"
