"""The widths and coverage of the typefaces. Source Sans Pro has Latin, Greek and Cyrillic."""

import functools
import unicodedata
from pathlib import Path
from typing import Literal

from fontTools.ttLib import TTFont

from gridwright.engine.drawing.fallback import fallback_advance
from gridwright.engine.drawing.typefaces import SANS, Typeface
from gridwright.engine.errors import InvalidInput

FAMILY, CAP_HEIGHT = SANS.family, SANS.cap_height

# The typeface lacks the non-breaking hyphen and the typographers' spaces.
_STAND_INS = {0x2011: "-"} | dict.fromkeys([*range(0x2000, 0x200B), 0x205F, 0x3000], " ")
_EMOJI_SELECTORS = "\ufe0e\ufe0f"
_COVERAGE = "They cover Latin, Greek, Cyrillic, common symbols and emoji"

Weight = Literal["Regular", "Bold", "Black"]


def font_file(weight: Weight) -> Path:
    return SANS.file().with_name(f"SourceSansPro-{weight}.ttf")


@functools.cache
def _own_advances(face: Typeface, bold: bool) -> dict[str, float]:
    with TTFont(face.file(bold), lazy=True) as font:
        em, widths = font["head"].unitsPerEm, font["hmtx"]
        return {chr(code): widths[glyph][0] / em for code, glyph in font.getBestCmap().items()}


@functools.cache
def _advances(face: Typeface, bold: bool) -> dict[str, float]:
    advances = _own_advances(SANS, face.weight(bold) > 400) | _own_advances(face, bold)
    for straight, curled in ("'", "‘’"), ('"', "“”„"):  # A book curls them after its layout.
        advances[straight] = max(advances[quote] for quote in straight + curled)
    return advances


@functools.cache
def _printable() -> frozenset[str]:
    return frozenset(_own_advances(SANS, False).keys() & _own_advances(SANS, True).keys())


def has_glyphs(face: Typeface, text: str) -> bool:
    return set(one_line(text)) <= _own_advances(face, False).keys()


def one_line(text: str) -> str:
    """The text as it is set: composed, with a space for each line break or control character."""
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text).translate(_STAND_INS)
    if composed.isprintable():
        return composed
    return "".join(" " if _has_no_shape(character) else character for character in composed)


def _has_no_shape(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") or (
        character in "\ufffe\uffff"
    )


def unprintable(text: str, *, fallback: bool = True) -> str | None:
    """The first character that no font has, or without `fallback`, that the typeface lacks."""
    if text.isascii() or _printable().issuperset(text):
        return None
    for character in one_line(text):
        # Soft hyphens, joiners and direction marks (category Cf) need no glyph.
        if character in _printable() or unicodedata.category(character) == "Cf":
            continue
        if character in _EMOJI_SELECTORS and fallback:
            continue
        if not fallback or fallback_advance(character) is None:
            return character
    return None


def printing_notes(text: str) -> list[str]:
    """A warning for when text is taken in, long before it is printed."""
    if (character := unprintable(text)) is None:
        return []
    return [
        f"No font here has {character} (U+{ord(character):04X}), so a PDF or PNG with it will be "
        f"refused. {_COVERAGE}."
    ]


def check_text(text: str, place: str = "the text", *, fallback: bool = True) -> None:
    """Raises `unprintable_character` for the first character that cannot be printed."""
    if character := unprintable(text, fallback=fallback):
        code_point = f"U+{ord(character):04X}"
        name = unicodedata.name(character, "no name")
        raise InvalidInput(
            "unprintable_character",
            f"The fonts cannot show {character} ({code_point}, {name}) in {place}, "
            f"{one_line(text)[:80]!r}. "
            + (f"{_COVERAGE}; replace that character." if fallback else "Use letters or digits."),
            character=character,
            code_point=code_point,
        )


def text_width(text: str, size: float, bold: bool = False, face: Typeface = SANS) -> float:
    """The width in points. Drawings are set without kerning, so widths simply add up."""
    advances = _advances(face, bold)
    if text.isascii() and text.isprintable():
        return size * sum(map(advances.__getitem__, text))
    widths = [
        advances[each] if each in advances else fallback_advance(each, bold) or advances["W"]
        for each in one_line(text)
    ]
    return size * sum(widths)
