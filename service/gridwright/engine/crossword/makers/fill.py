"""The `fill` kind: fill a given grid, or one region of a stored crossword."""

from functools import partial

from gridwright.engine.crossword.extra_blocks import fill_with_blocks
from gridwright.engine.crossword.fill import FillOptions, fill_grid, fill_plain, warm_up
from gridwright.engine.crossword.fill.corner import Corner
from gridwright.engine.crossword.fill.filler import FillResult
from gridwright.engine.crossword.grid import Grid
from gridwright.engine.crossword.makers.editor import Editor, Special
from gridwright.engine.crossword.makers.fill_options import GivenGridOptions
from gridwright.engine.crossword.makers.options import (
    clues_at_level,
    refuse_open_cells,
    refuse_stray_circles,
    refuse_unfillable_shape,
)
from gridwright.engine.crossword.makers.repair import reclue, refilled, repair
from gridwright.engine.crossword.makers.results import FillReport, quality_report
from gridwright.engine.crossword.mending import mend_grid
from gridwright.engine.crossword.print.estimate import estimate, given_grid
from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.crossword.refill import soon_fills, with_surroundings
from gridwright.engine.errors import GridwrightError
from gridwright.engine.maker import (
    CheckContext,
    Json,
    Made,
    MakeContext,
    Maker,
    stats,
)
from gridwright.engine.watch import Watch
from gridwright.engine.words.entry import spell_all
from gridwright.engine.words.index import WordIndex
from gridwright.engine.words.layers import Layers


def check(options: GivenGridOptions, context: CheckContext) -> None:
    options.fill_options(context.alphabet)
    options.check_parallel(context.limits)
    options.check_subject(context.alphabet)
    original = options.original(context.load_puzzle)
    grid = options.grid_to_fill(context.alphabet, context.limits, original)
    options.rules_for_blocks(grid, original)
    refuse_open_cells(grid)
    options.earlier_fill(grid, context.alphabet, context.limits)
    spell_all(options.allow, context.alphabet, "allow")
    refuse_unfillable_shape(grid)
    refuse_stray_circles(grid.whole if isinstance(grid, Corner) else grid, options.circles)


def make(options: GivenGridOptions, context: MakeContext) -> Made:
    layers = context.layers(only_clued=options.require_clues)
    original = options.original(context.load_puzzle)
    grid = options.grid_to_fill(layers.alphabet, context.limits, original)
    special = _special_words(options, layers, original)
    allowed = set(spell_all(options.allow, layers.alphabet, "allow"))
    earlier = options.earlier_fill(grid, layers.alphabet, context.limits)
    editor = Editor(options, context, special, allowed=allowed)
    editor.index.prepare({len(slot.cells) for slot in grid.slots})
    watch = context.start_watch()
    if editor.has_bans and not soon_fills(grid, editor.index, editor.filling, watch):
        editor = Editor(options, context, special, allowed=allowed, is_strict=False)

    def is_word(answer: str) -> bool:
        return answer in allowed or bool((word := layers.find(answer)) and word.score)

    index, filling = editor.index, editor.filling

    def widened(grid: Grid) -> Grid:
        return with_surroundings(grid, index, filling, watch) if isinstance(grid, Corner) else grid

    def fill(grid: Grid) -> FillResult:
        if earlier is None:
            return fill_grid(widened(grid), index, filling, watch)
        return mend_grid(grid, earlier, index, filling, watch, is_word=is_word)

    try:
        if options.strategy == "plain":
            fills, result = _search_plainly(options, filling, widened(grid), index, watch)
        elif options.extra_blocks:
            rules = options.rules_for_blocks(grid, original)
            found, grid, blocks = fill_with_blocks(
                grid, index, filling, rules, watch, fill=fill, only_if_needed=earlier is not None
            )
            fills, result = _outcome(found, watch)
            result["added_blocks"] = [list(cell) for cell in blocks]
        else:
            fills, result = _outcome(fill(grid), watch)
    except GridwrightError as error:
        if original and error.code == "unfillable":
            error.message += _lost_words(error, original, options, layers)
        raise
    watch.report(len(grid.slots), len(grid.slots))
    if isinstance(grid, Corner):
        crosswords = [editor.clued(grid.put_back(fill)) for fill in fills]
    elif options.strategy == "plain" or earlier is not None:
        crosswords = [editor.clued(fill) for fill in fills]
    else:
        crosswords = [editor.edited(fill, grid, watch) for fill in fills]
    # A proof must be of all that was asked, of the puzzle as it is, and by the lists' own scores.
    is_as_asked = not (editor.is_rescored or options.extra_blocks or isinstance(grid, Corner))
    if result.get("proved_best") and not (is_as_asked and crosswords[0].grid() == fills[0]):
        result["proved_best"] = False
    crosswords = [refilled(original, each) if original else each for each in crosswords]
    for crossword in crosswords:
        crossword.circles = sorted({*options.circles, *crossword.circles})
    return Made(crosswords, result | quality_report(crosswords))


def _special_words(
    options: GivenGridOptions, layers: Layers, original: Crossword | None
) -> dict[str, Special]:
    """The topic's words, and those of a refill, which keep their clues if they stay."""
    special = {
        answer: Special(entry.clues, layers.alphabet.enumeration(entry.display), "topic", False)
        for answer, entry in options.choose(layers).topic.items()
    }
    for entry in original.entries if original else ():
        if (entry.clue is not None or entry.role) and entry.enumeration and not entry.continued:
            clues = [*filter(None, [entry.clue])]
            special[entry.answer] = Special(
                clues, entry.enumeration, entry.role, True, entry.score, entry.source
            )
    return special


def _lost_words(
    error: GridwrightError, original: Crossword, options: GivenGridOptions, layers: Layers
) -> str:
    """A region that cuts into a theme answer leaves a slot that only that answer fits."""
    stuck = {(slot["number"], slot["direction"]) for slot in error.details.get("slots", ())}
    filling = options.fill_options(layers.alphabet)
    sentences = ""
    for entry in original.entries:
        listed = layers.find(entry.answer)
        is_offered = listed is not None and (listed.score or 0) >= options.min_score
        is_named = entry.answer in (*filling.include, *filling.exclude)
        if (entry.number, entry.direction) in stuck and not (is_offered or is_named):
            sentences += (
                f" {entry.number} {entry.direction} was {entry.answer}, which the lists do not "
                "offer: to keep it, `include` it or leave it out of the region."
            )
    return sentences


def _outcome(found: FillResult, watch: Watch) -> tuple[list[Grid], Json]:
    result = {"stats": stats(watch, found.steps), "time_limit_reached": found.time_limit_reached}
    return list(found.fills), result | {"proved_best": found.proved_best}


def _search_plainly(
    options: GivenGridOptions, filling: FillOptions, grid: Grid, index: WordIndex, watch: Watch
) -> tuple[list[Grid], Json]:
    found = fill_plain(
        grid,
        index.lexicon,
        min_score=filling.min_score,
        exclude=filling.exclude,
        seed=filling.seed if options.shuffle else None,
        trace_limit=options.trace_limit,
        watch=watch,
    )
    trace = {"trace": found.trace, "trace_truncated": found.trace_truncated}
    return [found.fill], {"stats": stats(watch, found.steps), "time_limit_reached": False, **trace}


def _repair(
    crossword: Crossword, options: GivenGridOptions, context: MakeContext
) -> Crossword | None:
    original = options.original(context.load_puzzle)
    layers = context.layers(only_clued=options.require_clues)
    blank = options.grid_to_fill(layers.alphabet, context.limits, original)
    if isinstance(blank, Corner):
        return crossword
    return repair(crossword, options, context, blank, _special_words(options, layers, original))


MAKER = Maker(
    kind="fill",
    label="Fills of my grid",
    makes=Crossword,
    options=GivenGridOptions,
    make=make,
    result=FillReport,
    check=check,
    warm_up=warm_up,
    estimate=partial(estimate, given_grid),
    example={
        "count": 4,
        "puzzle": {"grid": "##...\n#....\n.....\n....#\n...##", "require_clues": True},
        "climb": {"difficulty": [3, 3]},
    },
    form={"wordlists": "Word list", "grid": "Grid"},
    at_difficulty=clues_at_level,
    own_pattern=True,
    repair=_repair,
    reclue=reclue,
)
