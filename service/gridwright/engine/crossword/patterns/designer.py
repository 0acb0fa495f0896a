"""Makes filled grids from nothing: draw a pattern, probe it, mend it, or draw an easier one.

Every limit here counts attempts or steps, so a seed gives the same grids on any machine.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

from gridwright.engine.compiled import warm_up_together
from gridwright.engine.crossword.fill import FillOptions
from gridwright.engine.crossword.fill import warm_up as warm_up_filler
from gridwright.engine.crossword.grid import Grid, Slot
from gridwright.engine.crossword.patterns.canvas import Canvas, blank_canvas
from gridwright.engine.crossword.patterns.failures import Setbacks, refuse_hopeless
from gridwright.engine.crossword.patterns.favourites import Favourites
from gridwright.engine.crossword.patterns.looks import is_presentable, looks_of
from gridwright.engine.crossword.patterns.options import DesignOptions
from gridwright.engine.crossword.patterns.probes import Filled, Prober
from gridwright.engine.crossword.patterns.sketch import Sketch
from gridwright.engine.crossword.patterns.supply import Supply
from gridwright.engine.crossword.patterns.targets import STANDARDS_HOLD_UNTIL, draw_targets
from gridwright.engine.crossword.patterns.theme import NoRoom, lay_out
from gridwright.engine.watch import Watch
from gridwright.engine.words.alphabet import alphabet_for
from gridwright.engine.words.entry import Entry
from gridwright.engine.words.index import WordIndex
from gridwright.engine.words.lexicon import Lexicon
from gridwright.engine.words.rescoring import rescored

_ATTEMPTS_TO_FULL_EASE = 24
_ATTEMPTS_WITHOUT_HOPE = 36
"""When to give up if every pattern was proved unfillable."""
_MOST_ATTEMPTS = 120
_MENDS = 2
_SLOTS_MENDED = 3
_SKETCHES_COMPARED = 3
"""Where words are laid out first, since layouts differ widely in what they allow."""
_LAYOUTS_PER_SKETCH = 5
_BRISK_MOVES = 0.5
"""The share of the annealing that a brisk designer spends on a first, blank canvas."""
_WHIM = 2.0
_ORDER_HOLDS_UNTIL = 0.9
_STEPS_PER_SLOT = 60
"""For a probe. A pattern that takes longer would leave little choice of good words."""
_PATIENCE_FOR_A_WISH = 5
"""Probes take this much longer where the caller has asked for a theme or a target."""
_GRIDS_COMPARED = {"first": 1, "good": 2, "best": 12}
"""By effort, for the number of favourites that they take."""
_ATTEMPTS_FOR_A_NEW_PATTERN = 8
_SPARE_GRIDS = 30
"""How many may be thrown away for being too like an earlier one."""


@dataclass(frozen=True)
class DesignResult:
    fills: list[Grid]
    """At least one, and fewer than `count` if no more were found."""
    steps: int
    patterns_tried: int
    """How many went to the filler, mended ones included."""
    time_limit_reached: bool


def design_grids(
    design: DesignOptions, index: WordIndex, options: FillOptions, watch: Watch | None = None
) -> DesignResult:
    """Raises `unfillable` (proved), `theme_unplaceable` or `timeout`.

    Each of `options.count` grids has a pattern of its own, if the size allows so many.
    `options.max_steps` is looked at between patterns.
    """
    return Designer(design, index, options, watch or Watch()).run()


def warm_up() -> None:
    """Compile every kernel that a design needs, or load it from the cache."""
    warm_up_together(warm_up_filler, _warm_up_annealer)


def _warm_up_annealer() -> None:
    design, rng = DesignOptions(4, 4), Random(0)
    supply = Supply(Lexicon.from_entries(alphabet_for(), [Entry("WORD", "word")]), 1, 4)
    targets = draw_targets(design, rng, 0.0)  # An int would compile for other types than a job's.
    sketch = Sketch(blank_canvas(design, rng), targets, supply, (), rng)
    sketch.draw(Watch())
    looks_of(sketch.grid())


class Designer:
    def __init__(
        self,
        design: DesignOptions,
        index: WordIndex,
        options: FillOptions,
        watch: Watch,
        is_taken: Callable[[Grid], bool] = lambda grid: False,
        *,
        is_brisk: bool = False,
    ) -> None:
        """`is_brisk` gives up a little of the polish for much of the time, as suits a book."""
        self._is_brisk = is_brisk
        design = replace(design, theme=list(dict.fromkeys(design.theme)))
        design.check(options.include)
        if options.exclude:  # Once, so that many searches need not each look them up.
            index = WordIndex(rescored(index.lexicon, 1, {}, {}, options.exclude))
            options = replace(options, exclude=())
        self._is_taken, self._most_attempts = is_taken, _MOST_ATTEMPTS
        self._design, self._options, self._watch = design, options, watch
        self._include = [word for word in options.include if word not in design.theme]
        self._rng = Random(options.seed)
        self._supply = Supply(index.lexicon, options.min_score, max(design.width, design.height))
        self._favourites = Favourites(design, self._supply, options)
        self._prober = Prober(index, options, watch)
        self._setbacks = Setbacks(design)
        self._made: list[Filled] = []
        self.patterns_tried = 0

    @property
    def steps(self) -> int:
        return self._prober.steps

    def run(self, may_ease: bool = True) -> DesignResult:
        """Without `may_ease`, it gives up rather than leave the published ranges."""
        if not may_ease:
            self._most_attempts = math.ceil(STANDARDS_HOLD_UNTIL * _ATTEMPTS_TO_FULL_EASE)
        refuse_hopeless(self._design, self._supply, self._include)
        for filled in self._candidates():
            if not any(self._are_alike(filled, earlier) for earlier in self._made):
                self._made.append(filled)
                if len(self._made) == self._options.count:
                    break
        out_of_time, steps = self._watch.out_of_time(), self._prober.steps
        if not self._made:
            raise self._setbacks.error(out_of_time=out_of_time, steps=steps)
        fills = [filled.fill for filled in self._made]
        return DesignResult(fills, steps, self.patterns_tried, out_of_time)

    def _candidates(self) -> Iterator[Filled]:
        for _ in range(self._options.count + _SPARE_GRIDS):
            is_greedy = self._favourites.answers and self._design.most_favourites is None
            filled = self._richest() if is_greedy else self._first_that_fills()
            if filled is None:
                return
            is_brief = self._is_brisk and filled.seed is not None
            filled = (self._prober.polish_briefly if is_brief else self._prober.polish)(filled)
            if self._design.most_favourites:
                # The filler takes some by itself, at less cost to the rest than pinning has.
                filled = self._favourites.top_up(filled, self._prober, self._rng, self._watch)
            yield filled

    def _are_alike(self, one: Filled, other: Filled) -> bool:
        chosen = one.answers - {*self._design.theme, *self._include, *self._favourites.answers}
        return one.fill == other.fill or 2 * len(chosen & other.answers) > len(chosen)

    def _richest(self) -> Filled | None:
        grids = []
        for _ in range(_GRIDS_COMPARED[self._options.effort]):
            if (filled := self._first_that_fills()) is None:
                break
            grids.append(self._favourites.work_in(filled, self._prober, self._rng, self._watch))
        favourites = set(self._favourites.answers)
        return max(grids, key=lambda filled: len(filled.answers & favourites), default=None)

    def _first_that_fills(self) -> Filled | None:
        for attempt in range(self._most_attempts):
            is_hopeless = attempt >= _ATTEMPTS_WITHOUT_HOPE and self._setbacks.all_refuted
            if is_hopeless or self._is_spent():
                break
            self._watch.report(
                len(self._made), self._options.count, patterns_tried=self.patterns_tried
            )
            ease = min(1.0, attempt / _ATTEMPTS_TO_FULL_EASE)
            if clashes := self._options.clashes:
                clashes.may_yield = ease == 1
            must_be_new = attempt < _ATTEMPTS_FOR_A_NEW_PATTERN
            if (sketch := self._sketch(ease)) and (
                filled := self._fill_or_mend(sketch, ease, must_be_new)
            ):
                return filled
        return None

    def _is_spent(self) -> bool:
        most = self._options.max_steps
        return self._watch.out_of_time() or (most is not None and self._prober.steps >= most)

    def _sketch(self, ease: float) -> Sketch | None:
        design, rng = self._design, self._rng
        targets = draw_targets(design, rng, ease)
        # Favourites are the first thing to give way: by half ease, none is laid out.
        answers = [*design.theme, *self._favourites.to_lay_out(rng, 1 - 2 * ease)]
        include = [word for word in self._include if word not in answers]
        order = design.theme if ease < _ORDER_HOLDS_UNTIL else ()
        wanted = _SKETCHES_COMPARED if design.theme else 1
        sketches: list[Sketch] = []
        for _ in range(wanted * _LAYOUTS_PER_SKETCH):
            if len(sketches) == wanted or self._watch.out_of_time():
                break
            try:
                canvas = lay_out(blank_canvas(design, rng), answers, rng, _WHIM * (1 + ease), order)
            except NoRoom as no_room:
                if len(answers) == len(design.theme):
                    self._setbacks.note_no_room(no_room)
                continue
            self._setbacks.note_layout()
            sketches.append(Sketch(canvas, targets, self._supply, include, rng))
            is_easy = self._is_brisk and not (ease or answers)
            sketches[-1].draw(self._watch, _BRISK_MOVES if is_easy else 1)
        return min(sketches, key=lambda sketch: sketch.cost, default=None)

    def _fill_or_mend(self, sketch: Sketch, ease: float, must_be_new: bool) -> Filled | None:
        design = self._design
        has_wish = design.theme or self._include or design.word_count or design.block_share
        patience = _STEPS_PER_SLOT * (_PATIENCE_FOR_A_WISH if has_wish else 1) * (1 + 2 * ease)
        for mends in range(_MENDS + 1):
            grid = sketch.grid()
            if sketch.cost == math.inf or (must_be_new and self._is_used(grid)):
                break
            if ease < STANDARDS_HOLD_UNTIL and not is_presentable(grid, design):
                break
            self.patterns_tried += 1
            steps = round(patience * len(grid.slots))
            outcome = self._prober.probe(grid, self._rng.getrandbits(53), steps)
            if isinstance(outcome, Filled):
                return outcome
            if outcome.proved:
                # A quick proof names the slot where it ended, which may be far from the cause.
                outcome.slots.insert(0, self._scarcest(grid, sketch.canvas))
            self._setbacks.note_stuck(sketch.canvas, outcome)
            if mends < _MENDS:
                sketch.mend(outcome.slots[:_SLOTS_MENDED], self._watch)
        return None

    def _is_used(self, grid: Grid) -> bool:
        earlier = (filled.grid.white_cells for filled in self._made)
        return grid.white_cells in earlier or self._is_taken(grid)

    def _scarcest(self, grid: Grid, canvas: Canvas) -> Slot:
        slots = [slot for slot in grid.slots if grid.given_answer(slot) is None] or grid.slots
        return min(slots, key=lambda slot: self._supply.matching(slot.cells, canvas.letters))
