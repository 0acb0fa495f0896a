"""The `crossword` kind: design a pattern, fill it and clue it."""

from functools import partial

from gridwright.engine.crossword.makers.design_options import CrosswordOptions
from gridwright.engine.crossword.makers.design_run import NO_THEME, DesignRun
from gridwright.engine.crossword.makers.options import clues_at_level
from gridwright.engine.crossword.makers.repair import reclue, repair
from gridwright.engine.crossword.makers.results import DesignReport, quality_report
from gridwright.engine.crossword.masks.designer import check_lengths
from gridwright.engine.crossword.patterns import warm_up
from gridwright.engine.crossword.patterns.looks import looks_of
from gridwright.engine.crossword.print.estimate import designed_grid, estimate
from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.errors import InvalidInput
from gridwright.engine.maker import (
    CheckContext,
    Json,
    Made,
    MakeContext,
    Maker,
    sets,
    stats,
)


def check(options: CrosswordOptions, context: CheckContext) -> None:
    include = options.fill_options(context.alphabet).include
    context.limits.check_limit("max_grid_side", max(options.sides), "size", "cells a side")
    options.check_parallel(context.limits)
    options.check_subject(context.alphabet)
    if options.auto_theme:
        options.builtin_themes(context.alphabet)
    for theme in options.own_themes(context.alphabet, context.limits) or [NO_THEME]:
        if style := options.mask_style:
            check_lengths(style, max(options.sides), "theme", theme.answers)
            check_lengths(style, max(options.sides), "include", include)
        else:
            options.design_options(theme.answers).check(include)


def make(options: CrosswordOptions, context: MakeContext) -> Made:
    layers = context.layers(only_clued=options.require_clues)
    run = DesignRun(options, context, layers)
    made = run.make_all()
    looks = [looks_of(crossword.grid()) for crossword in made]
    result: Json = {
        "stats": stats(run.watch, run.steps) | {"patterns_tried": run.patterns_tried},
        "time_limit_reached": run.watch.out_of_time(),
        "pattern": looks[0]._asdict(),
        "warnings": list(dict.fromkeys(run.warnings)),
    }
    if options.word_count is not None or options.block_share is not None:
        design = options.design_options()
        result["targets_met"] = all(design.is_met_by(e.word_count, e.block_count) for e in looks)
    if len(options.wordlists) > 1:
        name = options.wordlists[0]
        used = [entry.answer for entry in made[0].entries if entry.source == name]
        offered = len(layers.lists[name])
        result["themed"] = {
            "wordlist": name,
            "used": len(used),
            "offered": offered,
            "answers": used,
        }
    return Made(made, result | quality_report(made))


def _stock(options: CrosswordOptions) -> str | None:
    is_shared = options.auto_theme or options.topic or len(options.wordlists) > 1
    return repr((options.wordlists, options.topic)) if is_shared else None


def _deal(fields: Json, index: int, count: int) -> Json:
    if not isinstance(themes := fields.get("themes"), list) or not themes:
        return {}
    if len(themes) < count:
        complaint = f"{len(themes)} are too few for {count} puzzles. Give one for each."
        raise InvalidInput("invalid_request", complaint).at("themes")
    return {"themes": [themes[index]]}


MAKER = Maker(
    kind="crossword",
    label="Crosswords",
    makes=Crossword,
    options=CrosswordOptions,
    make=make,
    result=DesignReport,
    check=check,
    warm_up=warm_up,
    estimate=partial(estimate, designed_grid),
    example={
        "count": 8,
        "puzzle": {"require_clues": True},
        "climb": {"size": [11, 11], "difficulty": [1, 5]},
    },
    form={
        "style": "Style",
        "wordlists": "Word list",
        "topic": "Topic",
        "audience": "Audience",
        "auto_theme": "Give each a theme (best at 15×15)",
    },
    at_size=sets("size"),
    at_difficulty=clues_at_level,
    deal=_deal,
    stock=_stock,
    repair=repair,
    reclue=reclue,
)
