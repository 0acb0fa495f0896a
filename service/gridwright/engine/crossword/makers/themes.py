"""Which theme a crossword gets, and how it shows in the finished puzzle."""

from collections.abc import Sequence
from random import Random

from gridwright.engine.crossword.puzzle import Crossword, CrosswordEntry
from gridwright.engine.crossword.usage import fingerprint_of
from gridwright.engine.errors import GridwrightError
from gridwright.engine.history import History
from gridwright.engine.maker import Turn
from gridwright.engine.words.builtin.themes import Theme
from gridwright.engine.words.lexicon import Lexicon

REFERENCE = "{theme}"
_FEWEST_SHORT_WORDS = 4_000
"""With 3,200, the lightest theme needed 64 blocks."""


def fits(theme: Theme, width: int, height: int) -> bool:
    """Whether its answers can run across in symmetric rows, with room to fill round them."""
    lengths = list(map(len, theme.answers))
    is_centred = len(lengths) % 2 == 0 or (
        height % 2 and (width - lengths[len(lengths) // 2]) % 2 == 0
    )
    return bool(is_centred) and max(lengths) <= width and sum(lengths) <= 0.25 * width * height


def refuse_thin_lists(lexicon: Lexicon, min_score: int) -> None:
    words = sum(lexicon.group(length).count_from(min_score) for length in (3, 4, 5))
    if words < _FEWEST_SHORT_WORDS:
        raise GridwrightError(
            "theme_unplaceable",
            f"auto_theme: an American grid round a theme needs {_FEWEST_SHORT_WORDS:,} words of 3 "
            f"to 5 letters to choose from, and the lists have {words:,} that score {min_score} or "
            "more. Lower `min_score`, or add a larger list.",
        )


def unused_themes(themes: Sequence[Theme], history: History, turn: Turn, seed: int) -> list[Theme]:
    """In a random order, and without those that a puzzle made at the same time gets."""
    unused = [each for each in themes if fingerprint_of(each.answers) not in history.themes]
    mine = unused[turn.place :: turn.at_once]
    if not mine:
        raise GridwrightError(
            "no_theme_left",
            f"auto_theme: all {len(themes)} themes that fit the request are used. Start another "
            "series, or give `themes` of your own.",
        )
    mine = [each for each in mine if not any(map(history.is_used_up, each.answers))] or mine
    return Random(seed).sample(mine, len(mine))


def show_theme(crossword: Crossword, theme: Theme) -> None:
    """Gives it the circles, and writes out a revealer's reference."""
    entries = [entry for entry in crossword.entries if entry.role == "theme"]
    for entry in entries:
        if entry.clue and REFERENCE in entry.clue:
            others = [each for each in entries if each is not entry]
            entry.clue = entry.clue.replace(REFERENCE, _numbers_of(others))
        down, right = (0, 1) if entry.direction == "across" else (1, 0)
        places = theme.circled.get(entry.answer, ())
        crossword.circles += [(entry.row + down * n, entry.col + right * n) for n in places]


def theme_warnings(crossword: Crossword, theme: Theme) -> list[str]:
    entries = [entry for entry in crossword.entries if entry.role == "theme"]
    warnings = [f"The theme answer {each.answer} has no clue." for each in entries if not each.clue]
    if [entry.answer for entry in entries] != theme.answers:
        warnings.append(
            "The theme's order could not be kept. It can be where the lengths read the same "
            "backwards, as in 11, 9, 9, 11, and all the answers fit across."
        )
    return warnings


def _numbers_of(entries: Sequence[CrosswordEntry]) -> str:
    """As in `17-, 28- and 45-Across`."""
    if not entries:
        return ""
    following = [*(entry.direction for entry in entries[1:]), None]
    *others, last = (
        f"{entry.number}-{'' if entry.direction == after else entry.direction.title()}"
        for entry, after in zip(entries, following, strict=True)
    )
    return f"{', '.join(others)} and {last}" if others else last
