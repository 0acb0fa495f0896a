"""A fill that may add blocks: where the grid has no fill, or has a much better one with them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from gridwright.engine.crossword.block_search import BlockSearch, ranked_additions
from gridwright.engine.crossword.block_sites import BlockRules, Blocks, BlockSites, with_blocks
from gridwright.engine.crossword.fill import FillOptions, FillResult, fill_grid
from gridwright.engine.crossword.fill.budget import Budget
from gridwright.engine.crossword.fill.corner import Corner
from gridwright.engine.crossword.grid import Grid, Position, check_fillable
from gridwright.engine.errors import GridwrightError
from gridwright.engine.watch import Watch
from gridwright.engine.words.index import WordIndex

POINTS_PER_BLOCK = 50
"""What a block must add to the mean score, times the number of entries, to be much better."""
_WEIGHT_OF_WORST = 3
"""A point on the worst entry counts as so many more."""
_STEPS_TO_COMPARE = 4_000
_ADDITIONS_TRIED = 16
_RINGS = 2
"""Of slots round the new blocks, that are filled anew."""


class BlockedFill(NamedTuple):
    found: FillResult
    grid: Grid
    """The grid or the corner that was filled, with the blocks."""
    blocks: list[Position]


def fill_with_blocks(
    grid: Grid,
    index: WordIndex,
    options: FillOptions,
    rules: BlockRules,
    watch: Watch | None = None,
    *,
    fill: Callable[[Grid], FillResult] | None = None,
    only_if_needed: bool = False,
) -> BlockedFill:
    """`fill` fills the chosen pattern, in place of `fill_grid`.

    A corner, and a fill at effort `first`, get blocks only if they need them.
    """
    only_if_needed |= options.effort == "first" or isinstance(grid, Corner)
    fill = fill or (lambda pattern: fill_grid(pattern, index, options, watch))
    return _Blocker(grid, index, options, rules, watch or Watch()).run(fill, only_if_needed)


class _Blocker:
    def __init__(
        self, grid: Grid, index: WordIndex, options: FillOptions, rules: BlockRules, watch: Watch
    ) -> None:
        check_fillable(grid)
        self._asked, self._index, self._options = grid, index, options
        self._whole = grid.whole if isinstance(grid, Corner) else grid
        self._budget = Budget(watch, options.max_steps)
        self._excluded = set(options.exclude)
        self._sites = BlockSites(self._whole, rules, self._is_word)

    def run(self, fill: Callable[[Grid], FillResult], only_if_needed: bool) -> BlockedFill:
        options, budget, asked = self._options, self._budget, self._asked
        search = BlockSearch(self._sites, self._posed, self._index, options, budget)
        cells = asked.region if isinstance(asked, Corner) else asked.white_cells
        if not (ways := search.run(self._whole, cells)):
            blocks, found = Blocks(), self._fill_or_explain(fill)
        else:
            blocks = self._most_promising(ways)
            found = self._finish(blocks, ways[blocks], fill)
        if not only_if_needed:
            better, witness = self._much_better(blocks, found.fills[0])
            if better != blocks:
                blocks, found = better, replace(found, fills=[witness])
                found = self._finish(blocks, witness, fill) if options.count > 1 else found
        is_late = found.time_limit_reached or (budget.ran_out and budget.steps < budget.max_steps)
        found = replace(found, steps=budget.steps, time_limit_reached=is_late)
        return BlockedFill(found, self._pattern(blocks), sorted(blocks))

    def _is_word(self, answer: str) -> bool:
        word = None if answer in self._excluded else self._index.lexicon.find(answer)
        is_offered = word is not None and word.score >= max(self._options.min_score, 1)
        return is_offered or answer in self._options.include

    def _pattern(self, blocks: Blocks) -> Grid:
        return self._posed(with_blocks(self._whole, blocks))

    def _posed(self, pattern: Grid) -> Grid:
        """A corner takes in the slots that its blocks change elsewhere, which need words too."""
        if not isinstance(self._asked, Corner):
            return pattern
        region, blocks = self._asked.region, self._whole.white_cells - pattern.white_cells
        changed = [s.cells for s in self._whole.slots if not blocks.isdisjoint(s.cells)]
        near = {at for cells in changed for at in cells if _touches(at, blocks)}
        return replace(Corner.of(pattern, region | near), region=region - blocks)

    def _fill_or_explain(self, fill: Callable[[Grid], FillResult]) -> FillResult:
        try:
            found = fill(self._asked)
        except GridwrightError as error:
            if error.code in ("unfillable", "timeout"):
                error.message += f" No help was found in extra blocks, up to {self._sites.most}."
            raise
        self._budget.steps += found.steps
        return found

    def _finish(
        self, blocks: Blocks, witness: Grid, fill: Callable[[Grid], FillResult]
    ) -> FillResult:
        try:
            found = fill(self._pattern(blocks))
        except GridwrightError as error:
            if error.code != "timeout":
                raise
            return FillResult([witness], 0, True)
        self._budget.steps += found.steps
        return found

    def _most_promising(self, ways: dict[Blocks, Grid]) -> Blocks:
        if len(ways) == 1 or self._options.effort == "first":
            return next(iter(ways))
        fills = {each: self._briefly(self._pattern(each)) or fill for each, fill in ways.items()}
        return max(fills, key=lambda blocks: self._merit(fills[blocks]).mean)

    def _much_better(self, blocks: Blocks, fill: Grid) -> tuple[Blocks, Grid]:
        """Adds blocks by the weakest words for as long as that pays, and keeps the other words."""
        while len(blocks) < self._sites.most and (offers := list(self._offers(blocks, fill))):
            _, blocks, fill = max(offers, key=lambda offer: offer[0])
        return blocks, fill

    def _offers(self, blocks: Blocks, fill: Grid) -> Iterator[tuple[float, Blocks, Grid]]:
        """Larger sets of blocks that earn their points, each with its surplus and its fill."""
        before = self._merit(fill)
        ranked = ranked_additions(self._sites, blocks, fill, before.weakness, before.weakness)
        for more in islice(filter(self._sites.grid_with, ranked), _ADDITIONS_TRIED):
            if self._budget.is_spent():
                return
            opened, price = self._opened(fill, more - blocks), POINTS_PER_BLOCK * len(more - blocks)
            refill = self._briefly(with_blocks(opened, more))
            if refill is None or (after := self._merit(refill)).gain_on(before) <= price:
                continue
            # What a second look at the same cells gains anyway is not the blocks' doing.
            control = self._merit(self._briefly(opened) or fill)
            if (surplus := min(map(after.gain_on, (before, control))) - price) > 0:
                yield surplus, more, refill

    def _opened(self, fill: Grid, cells: Collection[Position]) -> Grid:
        reach = set(cells)
        for _ in range(_RINGS):
            reach |= {at for slot in fill.slots if reach & {*slot.cells} for at in slot.cells}
        return fill.with_cells({cell: self._whole[cell] for cell in reach})

    def _briefly(self, grid: Grid) -> Grid | None:
        steps = _STEPS_TO_COMPARE
        brief = replace(
            self._options, effort="good", count=1, max_steps=steps, explain=False, parallel=1
        )
        try:
            found = fill_grid(grid, self._index, brief)
        except GridwrightError:
            return None
        self._budget.steps += found.steps
        return found.fills[0]

    def _merit(self, fill: Grid) -> "_Merit":
        chosen = [slot for slot in fill.slots if not self._whole.given_answer(slot)]
        words = {slot: self._index.lexicon.find(fill.given_answer(slot) or "") for slot in chosen}
        scores = {slot: word.score for slot, word in words.items() if word}
        mean = sum(scores.values()) / max(len(scores), 1)
        weakness = Counter[Position]()
        for slot, score in scores.items():
            weakness.update(dict.fromkeys(slot.cells, 1 + int(max(mean - score, 0) ** 2)))
        return _Merit(mean, min(scores.values(), default=0), len(scores), weakness)


class _Merit(NamedTuple):
    """Of the entries that a fill chose."""

    mean: float
    least: int
    entries: int
    weakness: Counter[Position]

    def gain_on(self, other: "_Merit") -> float:
        lift = self.least - other.least
        return 0 if lift < 0 else (self.mean - other.mean) * other.entries + _WEIGHT_OF_WORST * lift


def _touches(cell: Position, blocks: Blocks) -> bool:
    return any(abs(cell[0] - row) + abs(cell[1] - col) == 1 for row, col in blocks)
