"""The `fill_in` kind: make a grid, and print as few of its words as make the solution unique."""

import math
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, Literal, NamedTuple

from pydantic import Field

from gridwright.engine.crossword.clues import clue_grid
from gridwright.engine.crossword.fill import FillOptions
from gridwright.engine.crossword.freeform import FreeformOptions, make_freeform
from gridwright.engine.crossword.makers.unclued import Size, fill_unclued, sides_of
from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.crossword.rules import Style
from gridwright.engine.errors import GridwrightError
from gridwright.engine.fill_in.puzzle import FillIn
from gridwright.engine.fill_in.sheet import stand_in
from gridwright.engine.fill_in.solver import Solver
from gridwright.engine.history import History
from gridwright.engine.maker import CheckContext, Made, MakeContext
from gridwright.engine.options import Counted, InSeries, Level
from gridwright.engine.printing.piece import Fields, Piece, options_in
from gridwright.engine.printing.settings import PrintSettings
from gridwright.engine.results import MakerReport, UnplacedWord
from gridwright.engine.watch import Watch
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.entry import spell_all
from gridwright.engine.words.hands import draw_hand, odd_answers
from gridwright.engine.words.layers import Layers
from gridwright.engine.words.rescoring import rescored
from gridwright.engine.words.source import OptionalWords, Unplaced, listed_word

Layout = Literal["dense", "lattice", "loose"]

EFFORT_AT_LEVEL = (50, 110, 190, 270)
"""Between what the puzzles of each level measure."""
_USUAL_SIDES = {1: 9, 2: 13, 3: 11, 4: 13, 5: 15}
_DENSE_FROM_LEVEL = 3
_SHORT_WORDS_FOR_DENSE = 2_500
"""Of three to five letters. With fewer, a dense grid is not worth trying."""
_WORDS_PER_LEVEL = 6
"""How many are drawn for a loose grid."""
_GRIDS_TRIED = 3
_STEPS_PER_CELL = 1_000
_COST_OF_AN_ODD_WORD = 20.0
"""In points of score. A phrase or a name looks strange in a list of bare answers."""


class FillInOptions(OptionalWords, Counted, InSeries):
    """Make a grid whose words are listed by length. It has exactly one solution."""

    pick: int | None = Field(None, ge=1)
    """Draw so many words from the lists, and lay them out loosely."""
    size: Size | None = None
    """The side of a square, or `[width, height]`. By default it follows `difficulty`. A loose grid
    is at most so large."""
    difficulty: Level | None = None
    """1 and 2 are lattices, and 3 to 5 dense grids. By default 3, or 1 for children."""

    @property
    def level(self) -> int:
        return self.difficulty or (1 if self.audience else 3)

    @property
    def sides(self) -> tuple[int, int]:
        return sides_of(self.size or _USUAL_SIDES[self.level])

    @property
    def names_its_words(self) -> bool:
        return bool(self.words or self.pick or self.tags)


class FillInReport(MakerReport):
    placed: int
    crossings: int
    given: list[str]
    fewest_given: bool
    """Whether it is proved that fewer given words would leave several solutions."""
    difficulty: int
    unplaced: list[UnplacedWord]
    warnings: list[str]


class _Laid(NamedTuple):
    crossword: Crossword
    layout: Layout
    unplaced: list[Unplaced]


def check(options: FillInOptions, context: CheckContext) -> None:
    if options.size or not options.names_its_words:
        context.limits.check_limit("max_grid_side", max(options.sides), "size", "cells a side")
    options.check_source(context.alphabet, context.limits)


def make(options: FillInOptions, context: MakeContext) -> Made:
    layers = context.layers() if options.wordlists else None
    alphabet = options.own_alphabet() if layers is None else layers.alphabet
    watch, chance = context.start_watch(), Random(context.seed)
    is_few = layers is None or len(layers.lexicon) <= context.limits.max_freeform_words
    if layers is None or options.names_its_words or (is_few and not options.topic):
        grids: Iterable[_Laid] = ()
    else:
        grids = _filled(options, layers, context.history or History(), chance, watch)
    tries = []
    for laid in grids:
        tries.append(_proved(laid, alphabet, chance, watch))
        if tries[-1][0].difficulty == options.level or watch.out_of_time():
            break
    if not tries:
        laid = _loose(options, layers, alphabet, context, watch)
        tries.append(_proved(laid, alphabet, chance, watch))
    fill_in, result = min(tries, key=lambda each: _distance(each[0].effort, options.level))
    fill_in.title = options.topic_title(alphabet)
    is_off = options.difficulty not in (None, fill_in.difficulty)
    warning = (
        f"The nearest to difficulty {options.level} at this size measures {fill_in.difficulty}."
    )
    ending = {"warnings": [warning] * is_off, "time_limit_reached": watch.out_of_time()}
    return Made([fill_in], result | ending)


def _distance(effort: float, level: int) -> float:
    bounds = (0, *EFFORT_AT_LEVEL, math.inf)
    return max(bounds[level - 1] - effort, effort - bounds[level])


def _loose(
    options: FillInOptions,
    layers: Layers | None,
    alphabet: Alphabet,
    context: MakeContext,
    watch: Watch,
) -> _Laid:
    limits = context.limits
    width, height = options.sides if options.size else (limits.max_grid_side,) * 2
    layers = None if layers is None else options.choose_only_topic(layers)
    hand = draw_hand(
        options,
        layers,
        limits,
        usual_pick=_WORDS_PER_LEVEL * (1 + options.level),
        longest=max(width, height),
        used=context.history.listed if context.history else {},
        seed=context.seed,
    )
    made = make_freeform(
        hand.words.values(),
        alphabet,
        FreeformOptions(max_width=width, max_height=height),
        context.seed,
        watch,
        spares=[listed_word(answer, layers) for answer in hand.spares] if layers else [],
    )
    return _Laid(made.crossword, "loose", [*made.unplaced, *hand.too_low])


def _filled(
    options: FillInOptions, layers: Layers, history: History, chance: Random, watch: Watch
) -> Iterator[_Laid]:
    """None at all if the lists are too small to fill a grid."""
    chosen = options.choose(layers)
    excluded = spell_all(options.exclude, layers.alphabet, "exclude")
    costs = dict.fromkeys(odd_answers(chosen.layers) - chosen.topic.keys(), -_COST_OF_AN_ODD_WORD)
    lexicon = rescored(chosen.layers.lexicon, options.min_score, costs, {}, excluded)
    has_short_words = sum(len(lexicon.group(n)) for n in (3, 4, 5)) >= _SHORT_WORDS_FOR_DENSE
    is_dense = options.level >= _DENSE_FROM_LEVEL and has_short_words
    styles: list[Style] = ["american", "british"] if is_dense else ["british"]
    cells = math.prod(options.sides)
    for number in range(_GRIDS_TRIED if options.difficulty else 1):
        filling = FillOptions(seed=chance.getrandbits(53), max_steps=_STEPS_PER_CELL * cells)
        try:
            filled = fill_unclued(chosen, [lexicon], options.sides, styles, filling, history, watch)
        except GridwrightError:
            if not number and watch.out_of_time():
                raise
            return
        crossword = clue_grid(filled.grid, layers.alphabet, _without_clues(chosen.layers))
        for entry in crossword.entries if options.topic else ():
            entry.role = "topic" if entry.answer in filled.favourites else None
        crossed = sum(map(len, (entry.answer for entry in crossword.entries)))
        yield _Laid(
            crossword, "dense" if crossed == 2 * len(filled.grid.white_cells) else "lattice", []
        )


def _without_clues(layers: Layers) -> Callable[[str], Any]:
    return lambda answer: (word := layers.find(answer)) and word._replace(clues=())


def _proved(
    laid: _Laid, alphabet: Alphabet, chance: Random, watch: Watch
) -> tuple[FillIn, dict[str, Any]]:
    crossword = laid.crossword
    solver = Solver(crossword.grid(), watch)
    given, is_fewest = solver.fewest_givens(chance)
    effort = solver.effort(given)
    fill_in = FillIn(
        **crossword.model_dump(include={"width", "height", "language", "solution"}),
        entries=[entry.model_copy(update={"clue": None}) for entry in crossword.entries],
        words=sorted(solver.answers, key=lambda answer: (len(answer), alphabet.sort_key(answer))),
        given=[solver.answers[word] for word in given],
        layout=laid.layout,
        difficulty=1 + bisect(EFFORT_AT_LEVEL, effort),
        effort=effort,
    )
    return fill_in, {
        "placed": len(fill_in.words),
        "crossings": len("".join(fill_in.words)) - len(crossword.grid().white_cells),
        "given": fill_in.given,
        "fewest_given": is_fewest,
        "difficulty": fill_in.difficulty,
        "unplaced": [each._asdict() for each in laid.unplaced],
    }


def estimate(fields: Fields, settings: PrintSettings) -> tuple[Piece, Piece]:
    options = options_in(fields, FillInOptions)
    words = [each.word.upper() for each in options.dealt(options.words)]
    words += ["SAMPLE"] * (options.pick or 0)
    if options.names_its_words or not options.draws_some:  # A list of the user's may be tiny.
        letters = len("".join(words)) or 1
        least, usual = (math.ceil(math.sqrt(n * letters)) for n in (0.8, 2.6))
        most = options.sides if options.size else (usual, usual)
        small = stand_in((min(least, most[0]), min(least, most[1])), words[::2] or ["A"], settings)
        if words:
            return small, stand_in((min(usual, most[0]), min(usual, most[1])), words, settings)
    cells = math.prod(options.sides)
    lattice = ["S" * (4 + n % 6) for n in range(cells // 8)]
    dense = ["S" * (3 + n % 3 + 3 * (n % 5 == 0)) for n in range(cells * 7 // 20)]
    large = stand_in(
        options.sides, dense if options.level >= _DENSE_FROM_LEVEL else lattice, settings
    )
    return stand_in(options.sides, lattice, settings) if options.draws_some else small, large
