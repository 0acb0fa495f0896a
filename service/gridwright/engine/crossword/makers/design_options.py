"""What can be asked of the `crossword` kind."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from gridwright.engine.crossword.makers.options import ParallelOptions
from gridwright.engine.crossword.makers.themes import fits
from gridwright.engine.crossword.masks.styles import MASK_STYLES, SMALLEST_MASK, MaskStyle
from gridwright.engine.crossword.patterns import DesignOptions
from gridwright.engine.crossword.patterns.options import (
    LARGEST_SIDE,
    SMALLEST_SIDE,
    PatternSymmetry,
)
from gridwright.engine.crossword.rules import Style
from gridwright.engine.errors import InvalidInput
from gridwright.engine.limits import Limits
from gridwright.engine.options import Line, StrictModel, TypedWord
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.builtin import builtin_for
from gridwright.engine.words.builtin.themes import Theme, themes_of
from gridwright.engine.words.choice import builtin_asked_by
from gridwright.engine.words.entry import Entry, make_entry, merge_entries, spell_all

Side = Annotated[int, Field(ge=SMALLEST_SIDE, le=LARGEST_SIDE)]

_NOT_FOR_MASKS = {
    "word_count": "its number of words follows from the share of letters that it crosses",
    "block_share": "its blocks follow from the share of letters that it crosses",
    "auto_theme": "the built-in themes are English, and need the paired rows of a daily's grid",
}


class ThemeWord(StrictModel):
    word: TypedWord
    clue: str | None = None
    """Where absent, the lists' clue, if they have the word. `{theme}` in a clue stands for the
    numbers of the theme's other answers."""


class OwnTheme(StrictModel):
    title: Line | None = None
    words: list[TypedWord | ThemeWord] = Field(min_length=1, max_length=40)


class CrosswordOptions(ParallelOptions):
    """Design a pattern, fill it and clue it."""

    size: Side | tuple[Side, Side] = 15
    """The side of a square, or `[width, height]`. A `turkish` grid has 10 by default."""
    style: Literal[Style, "indonesian", "turkish"] = Field(
        "american", json_schema_extra={"x-automatic": True}
    )
    """With a built-in list, the default is the usual one of its language."""
    symmetry: PatternSymmetry = "rotational"
    """`rotational` is a half turn, and `mirror` is left to right. A `turkish` grid has `none` by
    default."""
    word_count: int | None = None
    """A target, which gives way if the lists cannot fill such a grid."""
    block_share: float | None = Field(None, allow_inf_nan=False)
    """A target likewise: 0.16 makes about a sixth of the cells blocks."""
    theme: list[TypedWord | ThemeWord] = Field([], max_length=40)
    """Words to build the pattern round, from top to bottom. They need not be in a list."""
    themes: list[OwnTheme] = Field([], max_length=1_000)
    """A theme for each puzzle of a section, or of `count`."""
    auto_theme: bool | Line = False
    """`true` takes a theme and its title from GET /v1/themes. A title takes that theme."""
    favour_first_list: bool | None = None
    """Use as many words of the first list as possible. By default, if it is a small one and
    there is no `theme`."""
    count: int = Field(1, ge=1, le=100)
    """How many puzzles, each with a pattern of its own where the size allows."""

    @model_validator(mode="before")
    @classmethod
    def _follows_the_customs_of_its_language(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        if builtin := builtin_asked_by(fields):
            is_mini = fields.get("size") in range(SMALLEST_MASK) and builtin.style in MASK_STYLES
            fields = {"style": "british" if is_mini else builtin.style} | fields
        if style := MASK_STYLES.get(str(fields.get("style"))):
            fields = {"size": style.side, "symmetry": style.symmetry} | fields
        return fields

    @model_validator(mode="after")
    def _suits_its_style(self) -> Self:
        if self.mask_style is None:
            return self
        for name, reason in _NOT_FOR_MASKS.items():
            if getattr(self, name):
                raise ValueError(
                    f"`{name}` does not go with the `{self.style}` style{self._as_default}: "
                    f"{reason}. Leave it out, or set `style` to `american` or `british`"
                )
        if min(self.sides) < SMALLEST_MASK:
            raise ValueError(f"the `{self.style}` style needs a `size` of {SMALLEST_MASK} or more")
        return self

    @model_validator(mode="after")
    def _has_one_source_of_themes(self) -> Self:
        if sum(map(bool, (self.theme, self.themes, self.auto_theme))) > 1:
            raise ValueError("give only one of `theme`, `themes` and `auto_theme`")
        if self.auto_theme and self.audience:
            raise ValueError("the built-in themes are not for children; give a `topic` instead")
        if self.auto_theme and self.symmetry == "mirror":
            raise ValueError("the built-in themes do not fit a `mirror`; use `rotational`")
        if 0 < len(self.themes) < self.count:
            raise ValueError(f"{len(self.themes)} `themes` are too few for {self.count} puzzles")
        return self

    @property
    def _as_default(self) -> str:
        builtin = builtin_asked_by(self.model_dump(include={"wordlists"}))
        is_default = builtin and builtin.style == self.style
        return f", which is the usual one of `{builtin.name}`" if builtin and is_default else ""

    @property
    def sides(self) -> tuple[int, int]:
        return (self.size, self.size) if isinstance(self.size, int) else self.size

    @property
    def mask_style(self) -> MaskStyle | None:
        style = MASK_STYLES.get(self.style)
        return style and style._replace(symmetry=self.symmetry)

    def own_themes(self, alphabet: Alphabet, limits: Limits) -> list[Theme]:
        if self.theme:
            return [Theme(None, _entries(self.theme, "theme", alphabet, limits))]
        return [
            Theme(each.title, _entries(each.words, f"themes.{place}.words", alphabet, limits))
            for place, each in enumerate(self.themes)
        ]

    def builtin_themes(self, alphabet: Alphabet) -> list[Theme]:
        """Those that `auto_theme` may choose from. Refuses a request that leaves none."""
        builtin = builtin_for(alphabet.language)
        themes = (
            themes_of(builtin) if builtin and builtin.alphabet.letters == alphabet.letters else []
        )
        complaint = f"there are no built-in themes for lists in {alphabet.language!r}."
        if themes and isinstance(self.auto_theme, str):
            themes = [theme for theme in themes if theme.title == self.auto_theme]
            complaint = f"there is no theme with the title {self.auto_theme!r}."
        if themes:
            themes = [theme for theme in themes if fits(theme, *self.sides)]
            complaint = "no such theme fits a grid of this size. They are made for 15×15."
        if themes:
            excluded = set(spell_all(self.exclude, alphabet, "exclude"))
            themes = [theme for theme in themes if excluded.isdisjoint(theme.answers)]
            complaint = "every such theme has an answer that is in `exclude`."
        if not themes:
            raise InvalidInput("no_theme", complaint).at("auto_theme")
        return themes

    def design_options(self, theme: Sequence[str] = ()) -> DesignOptions:
        return DesignOptions(
            *self.sides,
            style="american" if self.style == "american" else "british",
            symmetry=self.symmetry,
            word_count=self.word_count,
            block_share=self.block_share,
            theme=tuple(theme),
            difficulty=self.clue_level,
        )


def _entries(
    words: Sequence[str | ThemeWord], field: str, alphabet: Alphabet, limits: Limits
) -> list[Entry]:
    """A word that is given twice counts once."""
    entries: dict[str, Entry] = {}
    for place, given in enumerate(words):
        word, clue = (given, None) if isinstance(given, str) else (given.word, given.clue)
        try:
            longest = limits.max_clue_length
            entry = make_entry(alphabet, word, clues=[clue or ""], max_clue_length=longest)
        except InvalidInput as error:
            raise error.at(f"{field}.{place}") from None
        entries[entry.answer] = merge_entries(entries.get(entry.answer, entry), entry, scored=False)
    return list(entries.values())
