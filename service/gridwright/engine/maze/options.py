"""What a user can ask of a maze."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag, model_validator

from gridwright.engine.maze.tilings import TilingName

__all__ = ["Mask", "MazeOptions", "Mix"]

AlgorithmName = Literal[
    "hunt_and_kill",
    "backtracker",
    "growing_tree",
    "wilson",
    "kruskal",
    "prim",
    "aldous_broder",
    "eller",
    "sidewinder",
    "binary_tree",
    "division",
]

MAX_MASK_LETTERS = 12

Count = Annotated[int, Field(ge=1, lt=2**31, strict=True)]
Share = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, le=1e6)]
Coordinate = Annotated[int, Field(ge=0, lt=2**31, strict=True)]


class Mask(BaseModel):
    """The shape of a puzzle. Give exactly one of `shape`, `text`, `rows` and `png`."""

    model_config = ConfigDict(extra="forbid")

    shape: str | None = Field(None, description="`circle`, `heart`, `star` or `diamond`.")
    text: str | None = Field(
        None, min_length=1, max_length=MAX_MASK_LETTERS, description="A letter or a short word."
    )
    rows: list[str] | None = Field(
        None, description="`.` is a cell; `#`, `X`, `~` or a space is left out."
    )
    png: str | None = Field(None, description="A PNG file in base64. The shape is its dark part.")
    invert: bool = Field(False, description="Swap inside and outside, for `rows` and `png`.")

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if sum(source is not None for source in (self.shape, self.text, self.rows, self.png)) != 1:
            raise ValueError("give exactly one of shape, text, rows and png")
        if self.invert and self.rows is None and self.png is None:
            raise ValueError("invert works only with rows or png")
        return self


class Mix(BaseModel):
    """How often `growing_tree` grows from each kind of cell, as weights."""

    model_config = ConfigDict(extra="forbid")

    newest: Weight = 0
    oldest: Weight = 0
    random: Weight = 0

    @model_validator(mode="after")
    def _has_weight(self) -> Self:
        if self.newest + self.oldest + self.random == 0:
            raise ValueError("give newest, oldest or random a weight above 0")
        return self


def _json_type(value: object) -> str:
    return "str" if isinstance(value, str) else "list[]" if isinstance(value, list) else "dict[]"


# With a discriminator, a wrong value gets one complaint instead of one for each form.
MaskField = Annotated[
    Annotated[str, Tag("str")]
    | Annotated[list[str], Tag("list[]")]
    | Annotated[Mask, Tag("dict[]")],
    Discriminator(_json_type),
]
PickField = Annotated[
    Annotated[Literal["newest", "oldest", "random", "mix"], Tag("str")]
    | Annotated[Mix, Tag("dict[]")],
    Discriminator(lambda value: "str" if isinstance(value, str) else "dict[]"),
]


class MazeOptions(BaseModel):
    """Each field is checked alone here, and against the others when the maze is made."""

    model_config = ConfigDict(extra="forbid")

    tiling: TilingName = "square"
    width: Count | None = Field(None, description="Cells in a row. Not for `polar`.")
    height: Count | None = Field(None, description="Rows. Not for `polar`.")
    rings: Count | None = Field(None, description="For `polar`. The middle cell counts as one.")
    algorithm: AlgorithmName = "hunt_and_kill"
    scan: Literal["rows", "columns", "random"] | None = Field(
        None, description="The order in which `hunt_and_kill` hunts. By default, rows."
    )
    hunt_chance: Share | None = Field(
        None, description="The chance at each step that `hunt_and_kill` hunts early."
    )
    hunt_after: Count | None = Field(
        None, description="`hunt_and_kill` hunts after at most this many steps."
    )
    pick: PickField | None = Field(
        None,
        description="The cell that `growing_tree` grows from. By default `mix`: newest and random "
        "equally often.",
    )
    mask: MaskField | None = Field(
        None,
        description="The name of a shape, rows of text, or an object for a word or a PNG.",
        examples=["circle", "heart", "star", "diamond"],
    )
    braid: Share = Field(0.0, description="The share of dead ends to remove, which makes loops.")
    weave: Share = Field(
        0.0,
        description="How freely passages pass under each other; `true` is 1. For `square` only.",
    )
    wall_width: float | None = Field(
        None,
        ge=0.75,
        le=12,
        description="In points, but at most a third of a corridor. By default a tenth of one.",
    )
    start: tuple[Coordinate, Coordinate] | None = Field(
        None, description="`[row, col]`, or `[ring, index]`, from 0."
    )
    end: tuple[Coordinate, Coordinate] | None = Field(None, description="As `start`.")
    difficulty: Annotated[int, Field(ge=1, le=5, strict=True)] | None = Field(
        None, description="1 to 5. Chooses the size if none is given, and picks among candidates."
    )
