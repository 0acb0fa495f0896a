"""What a user can ask of a book's look."""

import re
from typing import Literal

from pydantic import Field, field_validator

from gridwright.engine.options import Line, StrictModel

__all__ = ["BookDesign"]

INCH = 72.0
MILLIMETRE = INCH / 25.4

# Smallest first, which is the order in which another trim is suggested.
NAMED_TRIMS = ("5x8", "5.5x8.5", "A5", "6x9", "7x10", "8x10", "8.5x11", "A4")
NARROWEST, SHORTEST, LONGEST = 4, 6, 17  # Inches.

_METRIC_TRIMS = {"A4": "210x297mm", "A5": "148x210mm"}
_SIDE = r"([0-9]{1,3}(?:\.[0-9]{1,3})?)"
_TRIM = re.compile(rf"{_SIDE}x{_SIDE}(in|mm)?")

Language = Literal["en", "de", "id", "tr"]


class BookDesign(StrictModel):
    trim: str = Field("8.5x11", max_length=40, examples=[*NAMED_TRIMS, "170x240mm"])
    """The page's width and height in inches, or with `mm` in millimetres, or `A4` or `A5`."""
    printer: Literal["kdp", "lulu"] = "kdp"
    """Whose margins, spine and limits the book keeps to."""
    interior_style: Literal["standard", "classic", "children"] = "standard"
    cover_style: Literal["classic", "large_print", "children", "festive", "modern"] | None = None
    """By default `large_print` or `children` for such an interior, and otherwise `classic`."""
    large_print: bool = False
    """Clues of 16 pt and cells of 18 pt, or more."""
    grey_blocks: bool = False
    """Grey blocks in crosswords, which save ink."""
    per_page: int = Field(1, ge=1, le=12)
    """Small puzzles to a page. Those that are too large for it get more room."""
    language: Language | None = None
    """Of the fixed wording. By default that of the crosswords, or else English."""
    subtitle: Line | None = None
    publisher: Line | None = None
    year: int | None = Field(None, ge=1000, le=9999)
    """For the copyright notice. By default the year in which the book is first bound."""
    isbn: str | None = Field(None, max_length=30)
    """13 digits, with or without hyphens. The printer adds the barcode."""
    rights: Line | None = None
    """In place of "All rights reserved", such as leave to copy for a class."""
    blurb: str | None = Field(None, max_length=1_000)
    """For the back cover. A line break starts a paragraph."""
    paper_colour: Literal["white", "cream"] = "white"
    """Cream is thicker, so its spine is wider."""
    cover_colour: str = Field("#1d3f66", pattern=r"^#[0-9a-fA-F]{6}$")
    """Left at this default, each cover style has a colour of its own."""
    volume: int | None = Field(None, ge=1, le=999)
    """For the cover, the spine and the title page."""
    level: str | None = Field(None, max_length=30, pattern=r"^[^\x00-\x1f\x7f]*$")
    """For the cover's badge, such as `Ages 6 to 8`. By default its puzzles' levels."""
    front_matter: str | None = Field(None, max_length=20_000)
    """Your own pages before the puzzles. `# Heading` starts a page, and `## Heading` a part."""
    back_matter: str | None = Field(None, max_length=20_000)
    """Likewise, after the solutions."""

    @field_validator("trim")
    @classmethod
    def _is_a_size(cls, typed: str) -> str:
        trim = "".join(typed.lower().replace("×", "x").split())
        trim = trim.upper() if trim.upper() in _METRIC_TRIMS else trim.removesuffix("in")
        width, height = (side / INCH for side in trim_size(trim))
        if not (NARROWEST <= width <= LONGEST and SHORTEST <= height <= LONGEST):
            raise ValueError(
                f"a page is {NARROWEST} to {LONGEST} inches wide and {SHORTEST} to {LONGEST} high; "
                "for millimetres, write 170x240mm"
            )
        return trim

    @field_validator("isbn")
    @classmethod
    def _has_its_check_digit(cls, isbn: str | None) -> str | None:
        if isbn is not None:
            digits = re.sub("[- ]", "", isbn)
            if not re.fullmatch("97[89][0-9]{10}", digits):
                raise ValueError("an ISBN has 13 digits and starts with 978 or 979")
            if (sum(map(int, digits[::2])) + 3 * sum(map(int, digits[1::2]))) % 10:
                raise ValueError("its check digit is wrong; look for a typing mistake")
        return isbn


def trim_size(trim: str) -> tuple[float, float]:
    """Width and height in points."""
    found = _TRIM.fullmatch(_METRIC_TRIMS.get(trim, trim))
    if found is None:
        raise ValueError(f"use {', '.join(NAMED_TRIMS)}, or a size such as 7.5x9.25 or 170x240mm")
    unit = MILLIMETRE if found[3] == "mm" else INCH
    return float(found[1]) * unit, float(found[2]) * unit
