"""Makes a job's crosswords: gives each its theme and its share of words, and keeps the best try."""

from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean

from gridwright.engine.crossword.makers.design_options import CrosswordOptions
from gridwright.engine.crossword.makers.editor import Editor, Special
from gridwright.engine.crossword.makers.favourites import (
    Share,
    best_of,
    deal,
    is_topic_longest,
    least_on_topic,
    repeats_a_clue,
    themed_first_list,
    topic_count,
)
from gridwright.engine.crossword.makers.preferences import is_mostly_starter
from gridwright.engine.crossword.makers.themes import (
    refuse_thin_lists,
    show_theme,
    theme_warnings,
    unused_themes,
)
from gridwright.engine.crossword.masks.designer import MaskDesigner
from gridwright.engine.crossword.patterns.designer import Designer
from gridwright.engine.crossword.patterns.looks import beyond_published
from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.crossword.review import WEAK_BELOW
from gridwright.engine.crossword.usage import pattern_of, usage_of
from gridwright.engine.errors import GridwrightError
from gridwright.engine.history import History
from gridwright.engine.maker import (
    MakeContext,
    Turn,
)
from gridwright.engine.words.builtin.themes import Theme
from gridwright.engine.words.entry import Entry
from gridwright.engine.words.layers import Layers

NO_THEME = Theme(None, [])
_SPARE_GRIDS = 30
"""How many may be thrown away for being too like an earlier one."""
_STARTS_FOR_ONE_THEME = 4
_TRIES, _TRIES_FOR_A_TOPIC = 4, 8
_MOST_WEAK = 0.045
"""A crossword with a larger share of weak entries is worth another try."""


class DesignRun:
    """The puzzles of one job, each of which counts as used for the next."""

    def __init__(self, options: CrosswordOptions, context: MakeContext, layers: Layers) -> None:
        self.steps = self.patterns_tried = 0
        self.warnings: list[str] = []
        if options.auto_theme and options.style == "american":
            refuse_thin_lists(options.choose(layers).layers.lexicon, options.min_score)
        self._options, self._alphabet = options, layers.alphabet
        self._history = context.history or History()
        self._context = replace(context, history=self._history)
        self._favourites = options.choose(layers).topic or _favourites(options, layers)
        self._minds_weak = options.effort != "first" and is_mostly_starter(layers)
        self._least_on_topic = least_on_topic(*options.sides) if options.topic else 0
        self._made: list[Crossword] = []
        self.watch = context.start_watch()

    def make_all(self) -> list[Crossword]:
        options, made, seeds = self._options, self._made, Random(self._context.seed)
        if options.count > 1:
            self._history.begin_book(self._history.rules, options.count)
        for _ in range(options.count + _SPARE_GRIDS):
            self.watch.report_parts(len(made), options.count)
            turn = (
                Turn(remaining=options.count - len(made))
                if options.count > 1
                else self._context.turn
            )
            try:
                crossword, theme = self._themed(
                    replace(self._context, seed=seeds.getrandbits(53), turn=turn)
                )
            except GridwrightError as error:
                if not made:
                    raise
                self.warnings.append(f"Puzzle {len(made) + 1} could not be made. {error.message}")
                break
            if any(self._are_alike(crossword, earlier) for earlier in made):
                continue
            made.append(crossword)
            self.warnings += theme_warnings(crossword, theme) + self._topic_warnings(crossword)
            if options.mask_style is None:
                self.warnings += beyond_published(crossword.grid(), options.design_options())
            if len(made) == options.count:
                break
            self._history.add(usage_of(crossword))
        return made

    def _themed(self, context: MakeContext) -> tuple[Crossword, Theme]:
        options = self._options
        if not options.auto_theme:
            themes = options.own_themes(self._alphabet, context.limits) or [NO_THEME]
            theme = themes[len(self._made) % len(themes)]
            return self._best_of_tries(context, theme), theme
        history = History() if isinstance(options.auto_theme, str) else self._history
        themes = options.builtin_themes(self._alphabet)
        themes = unused_themes(themes, history, context.turn, context.seed)
        # A lighter theme, or another start, is better than a grid outside the published ranges.
        lightest = min(themes[1:] or themes, key=lambda theme: sum(map(len, theme.answers)))
        tried = [themes[0], lightest] if themes[1:] else themes * _STARTS_FOR_ONE_THEME
        for number, theme in enumerate(tried):
            anew = replace(context, seed=context.seed + _TRIES * number)
            try:
                return self._best_of_tries(anew, theme, may_ease=False), theme
            except GridwrightError:
                if self.watch.out_of_time():
                    raise
        return self._best_of_tries(context, lightest), lightest

    def _topic_warnings(self, crossword: Crossword) -> list[str]:
        count, least = topic_count(crossword), self._least_on_topic
        if count >= least:
            return []
        return [f"The topic has only {count} of the entries, where {least} were sought."]

    def _best_of_tries(
        self, context: MakeContext, theme: Theme, may_ease: bool = True
    ) -> Crossword:
        """The first with enough entries on the topic and few weak ones, or else the nearest."""
        least = self._least_on_topic
        share = deal(self._favourites, self._alphabet, self._history, context.turn, context.seed)
        is_shared = self._options.topic or context.turn.remaining > 1 or self._history.planned > 1
        most = least + 1 if self._options.topic else share.even_share if is_shared else None
        least = min(least, len(share.words) // 2)

        def shortfall(crossword: Crossword) -> tuple[int, float]:
            weak = fmean((entry.score or WEAK_BELOW) < WEAK_BELOW for entry in crossword.entries)
            missing = max(0, least - topic_count(crossword))
            missing += least > 0 and not is_topic_longest(crossword)
            if least and not self._options.audience:  # A child's word has only one clue.
                missing += repeats_a_clue(crossword, self._history)
            return missing, self._minds_weak * max(0.0, weak - _MOST_WEAK)

        tries: list[Crossword] = []
        for number in range(_TRIES_FOR_A_TOPIC):
            if number >= _TRIES and not min(map(shortfall, tries))[0]:
                break
            anew = replace(context, seed=context.seed + number)
            try:
                tries.append(self._crossword(anew, theme, share, most, may_ease and not tries))
            except GridwrightError:
                if not tries:
                    raise
                break
            if not any(shortfall(tries[-1])) or self.watch.out_of_time():
                break
        return min(tries, key=shortfall)

    def _crossword(
        self,
        context: MakeContext,
        theme: Theme,
        share: Share,
        most: int | None,
        may_ease: bool,
        is_strict: bool = True,
    ) -> Crossword:
        options, enumeration = self._options, self._alphabet.enumeration
        special = share.words | {
            entry.answer: Special(entry.clues, enumeration(entry.display), "theme")
            for entry in theme.entries
        }
        editor = Editor(
            options,
            context,
            special,
            is_designed=True,
            is_strict=is_strict,
            reserved=share.reserved,
        )
        design = replace(
            options.design_options(theme.answers),
            favourites=list(share.words),
            most_favourites=most,
        )
        taken = self._history.patterns | {pattern_of(each.grid()) for each in self._made}
        style = options.mask_style
        is_brisk = self._minds_weak and options.effort == "good" and self._history.planned > 1
        make = partial(MaskDesigner, style) if style else partial(Designer, is_brisk=is_brisk)
        designer = make(
            design,
            editor.index,
            replace(editor.filling, count=1),
            self.watch,
            lambda grid: pattern_of(grid) in taken,
        )
        try:
            (fill,) = designer.run(may_ease).fills
        except GridwrightError:
            if not (editor.has_bans and may_ease) or self.watch.out_of_time():
                raise
            return self._crossword(context, theme, share, most, may_ease, is_strict=False)
        finally:
            self.steps += designer.steps
            self.patterns_tried += designer.patterns_tried
        crossword = editor.edited(fill, fill.cleared(fill.white_cells), self.watch)
        crossword.style = options.style
        show_theme(crossword, theme)
        crossword.title = theme.title or options.topic_title(self._alphabet)
        return crossword

    def _are_alike(self, one: Crossword, other: Crossword) -> bool:
        asked = self._options.required_answers(self._alphabet)
        chosen = {entry.answer for entry in one.entries if not entry.role} - asked
        shared = chosen.intersection(entry.answer for entry in other.entries)
        return one.solution == other.solution or 2 * len(shared) > len(chosen)


def _favourites(options: CrosswordOptions, layers: Layers) -> dict[str, Entry]:
    if options.favour_first_list:
        return best_of(layers.lists[options.wordlists[0]], options.min_score)
    # Beside a theme, a small list is a personal one, whose words would only crowd the grid.
    has_theme = options.theme or options.themes or options.auto_theme
    is_plain = options.favour_first_list is None and not has_theme
    return themed_first_list(layers, options.wordlists[0]) if is_plain else {}
