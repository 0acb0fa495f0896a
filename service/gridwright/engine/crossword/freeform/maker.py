"""The `freeform` kind: lay out the user's own words, or words from lists, as a loose crossword."""

from collections.abc import Sequence
from functools import partial

from gridwright.engine.crossword.freeform import (
    FreeformOptions,
    FreeformWord,
    make_freeform,
    warm_up,
)
from gridwright.engine.crossword.freeform.generate import lacking_letters
from gridwright.engine.crossword.freeform.sifting import sifted
from gridwright.engine.crossword.makers.options import clues_at_level
from gridwright.engine.crossword.makers.repair import reclue
from gridwright.engine.crossword.print.estimate import estimate, freeform_grid
from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.errors import InvalidInput
from gridwright.engine.limits import Limits
from gridwright.engine.maker import (
    CheckContext,
    Made,
    MakeContext,
    Maker,
    sets,
    stats,
)
from gridwright.engine.results import MakerReport, UnplacedWord
from gridwright.engine.words.entry import spell_all
from gridwright.engine.words.layers import Layers
from gridwright.engine.words.picking import Draw, draw_words
from gridwright.engine.words.source import WordSource, deal_words, listed_word


class FreeformWordOptions(FreeformOptions, WordSource):
    """Lay out words as one connected piece, as many as fit, with many crossings in a small box."""

    require_clues: bool = False
    """Draw only words that have a clue."""


class FreeformReport(MakerReport):
    placed: int
    crossings: int
    missing_clues: int
    unplaced: list[UnplacedWord]


def check(options: FreeformWordOptions, context: CheckContext) -> None:
    limits = context.limits
    limits.check_limit("max_grid_side", options.max_width or 0, "max_width", "cells")
    limits.check_limit("max_grid_side", options.max_height or 0, "max_height", "cells")
    alphabet = options.check_source(context.alphabet, limits)
    answers = {word.entry.answer for word in options.own_words(alphabet, limits)}
    options.letters_to_reveal(alphabet)
    hidden = options.hidden_entry(alphabet)
    if hidden is None or options.wordlists:
        return
    if lacking := lacking_letters(hidden.answer, "".join(answers)):
        complaint = (
            f"the words have too few of {', '.join(dict.fromkeys(lacking))} to spell "
            f"{hidden.answer}. Add words with those letters, or hide another."
        )
        raise InvalidInput("invalid_request", complaint).at("hidden_word")


def make(options: FreeformWordOptions, context: MakeContext) -> Made:
    limits = context.limits
    layers = (
        options.choose_only_topic(context.layers(only_clued=options.require_clues))
        if options.wordlists
        else None
    )
    alphabet = options.own_alphabet() if layers is None else layers.alphabet
    words, spares, low = options.own_words(alphabet, limits), [], []
    if layers is not None:
        hidden = spell_all([*filter(None, [options.hidden_word])], alphabet, "hidden_word")
        low = options.scored_too_low(layers, limits, [*hidden, *(w.entry.answer for w in words)])
        draw = _draw(options, words, layers, limits, context.seed)
        words = [_with_listed_clues(word, layers) for word in words]
        if not any(word.required for word in words):
            # Or a tight box would trade the user's own words for shorter ones from the lists.
            words = [word._replace(required=True) for word in words]
        words += [listed_word(answer, layers) for answer in draw.drawn]
        spares = [listed_word(answer, layers) for answer in draw.spares]
    watch = context.start_watch()
    made = make_freeform(
        words,
        alphabet,
        options,
        context.seed,
        watch,
        spares=spares,
        max_side=limits.max_grid_side,
    )
    made.crossword.title, entries = options.topic_title(alphabet), made.crossword.entries
    for entry in entries if options.topic else ():
        entry.role = "topic" if entry.source else None
    result = {
        "stats": stats(watch, made.steps),
        "time_limit_reached": made.time_limit_reached,
        "placed": len(entries),
        "crossings": made.crossings,
        "missing_clues": sum(entry.clue is None for entry in entries),
        "unplaced": [each._asdict() for each in (*made.unplaced, *low)],
    }
    return Made([made.crossword], result)


def _draw(
    options: FreeformWordOptions,
    own: Sequence[FreeformWord],
    layers: Layers,
    limits: Limits,
    seed: int,
) -> Draw:
    own_answers = {word.entry.answer for word in own}
    hidden = options.hidden_entry(layers.alphabet)
    hidden_answer = hidden.answer if hidden else ""
    # The hidden word as an entry would give itself away.
    taken = own_answers | {hidden_answer}
    answers = [each for each in options.dealt(options.eligible(layers)) if each not in taken]
    options.check_supply(layers, limits, len(own_answers), len(answers))
    letters = lacking_letters(hidden_answer, "".join(own_answers))
    draw = draw_words(
        answers,
        options.pick or len(answers),
        longest=max(options.box(limits.max_grid_side)),
        letters=letters,
        seed=seed,
    )
    # The words that supply the hidden word's letters come first.
    return sifted(draw, [word.entry for word in own], layers, kept=len(letters))


def _with_listed_clues(word: FreeformWord, layers: Layers) -> FreeformWord:
    listed = None if word.entry.clues else layers.find(word.entry.answer)
    if listed is None:
        return word
    return word._replace(entry=word.entry._replace(clues=tuple(listed.clues)))


MAKER = Maker(
    kind="freeform",
    label="Freeform crosswords",
    makes=Crossword,
    options=FreeformWordOptions,
    make=make,
    result=FreeformReport,
    check=check,
    warm_up=warm_up,
    estimate=partial(estimate, freeform_grid),
    example={
        "count": 4,
        "puzzle": {"pick": 15, "require_clues": True},
        "climb": {"size": [15, 15]},
    },
    from_words="crossword",
    form={
        "wordlists": "Word list",
        "topic": "Topic",
        "audience": "Audience",
        "pick": "Words in each",
        "tags": "Only with the tag",
        "word_bank": "Print a word bank",
    },
    at_size=sets("max_width", "max_height"),
    at_difficulty=clues_at_level,
    deal=deal_words,
    reclue=reclue,
)
