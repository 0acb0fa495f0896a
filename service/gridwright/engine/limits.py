"""How large a puzzle may be asked for."""

from pydantic import BaseModel, Field

from gridwright.engine.errors import InvalidInput


class Limits(BaseModel, frozen=True):
    max_grid_side: int = Field(64, ge=2, le=64)
    max_alphabet_letters: int = Field(64, ge=1, le=64)
    max_clue_length: int = Field(1_000, ge=1)
    max_freeform_words: int = Field(500, ge=1)
    max_parallel: int = Field(16, ge=1, le=64)
    max_maze_cells: int = Field(1_000_000, ge=1)

    def check_limit(self, setting: str, value: float, field: str, unit: str) -> None:
        """Refuse a `value` above the limit that `setting` holds."""
        limit = getattr(self, setting)
        if value > limit:
            raise InvalidInput(
                "limit_exceeded",
                f"{field}: {value:,} {unit} is over the limit of {limit:,}.",
                field=field,
                limit=setting,
            )
