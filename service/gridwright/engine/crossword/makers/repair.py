"""Clears a finished crossword of the words and clues that its book has used meanwhile."""

from collections.abc import Mapping
from typing import Any

from gridwright.engine.crossword.clue_choice import ClueChooser
from gridwright.engine.crossword.grid import Grid
from gridwright.engine.crossword.makers.editor import Editor, Special
from gridwright.engine.crossword.makers.favourites import (
    is_topic_longest,
    least_on_topic,
    repeats_a_clue,
    topic_count,
)
from gridwright.engine.crossword.makers.options import FillingOptions
from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.history import History
from gridwright.engine.maker import MakeContext
from gridwright.engine.words.choice import SLANT


def repair(
    crossword: Crossword,
    options: FillingOptions,
    context: MakeContext,
    blank: Grid | None = None,
    kept: Mapping[str, Special] = {},
) -> Crossword | None:
    """`blank` is the user's grid, if there is one, and `kept` has the user's clues."""
    history = context.history or History()
    if not any(entry.answer in history.uses for entry in crossword.entries):
        return crossword
    special = {
        entry.answer: Special([*filter(None, [entry.clue])], entry.enumeration, entry.role)
        for entry in crossword.entries
        if entry.role
    }
    editor = Editor(options, context, {**kept, **special}, is_designed=blank is None)
    filled = crossword.grid()
    blank = blank or filled.cleared(filled.white_cells)
    edited = editor.edited(filled, blank, context.start_watch())
    given = {
        *options.required_answers(editor.layers.alphabet),
        *map(blank.given_answer, blank.slots),
    }
    if getattr(options, "auto_theme", False) is not True:
        given.update(entry.answer for entry in edited.entries if entry.role == "theme")
    if any(
        history.is_used_up(entry.answer) for entry in edited.entries if entry.answer not in given
    ):
        return None
    if options.topic and _strays_from_topic(crossword, edited):
        return None
    if options.topic and not options.audience and repeats_a_clue(edited, history):
        return None
    return crossword if edited.entries == crossword.entries else refilled(crossword, edited)


def _strays_from_topic(original: Crossword, refill: Crossword) -> bool:
    least = min(topic_count(original), least_on_topic(original.width, original.height))
    return topic_count(refill) < least or is_topic_longest(original) > is_topic_longest(refill)


def refilled(original: Crossword, refill: Crossword) -> Crossword:
    """The new words, and all else as it was."""
    _keep_links(original, refill)
    anew = {"solution", "entries", "bars", "word_bank", "hidden_word"}
    return original.model_copy(update={name: getattr(refill, name) for name in anew})


def _keep_links(old: Crossword, new: Crossword) -> None:
    """A linked clue holds only as long as every part of its answer stays."""
    before = {(e.number, e.direction): e for e in old.entries}
    # Extra blocks change the numbers, but not where an entry starts.
    placed = {(e.row, e.col, e.direction): e for e in new.entries}
    starts = {key: (e.row, e.col, e.direction) for key, e in before.items()}
    after = {key: placed[start] for key, start in starts.items() if start in placed}
    for head in (entry for entry in old.entries if entry.continued):
        keys = [(head.number, head.direction), *((p.number, p.direction) for p in head.continued)]
        if all(key in after and after[key].answer == before[key].answer for key in keys):
            for key in keys:
                after[key].clue, after[key].enumeration = before[key].clue, before[key].enumeration
            after[keys[0]].continued = [
                part.model_copy(update={"number": after[part.number, part.direction].number})
                for part in head.continued
            ]


def reclue(crossword: Crossword, options: Any, context: MakeContext) -> Crossword:
    """Supplies the clues that are missing, and replaces a used one if the lists have a better."""
    history, listed = context.history or History(), context.layers()
    layers, topic = options.choose(listed)
    answers = [entry.answer for entry in crossword.entries]
    chooser = ClueChooser(layers.alphabet, answers, context.seed, options.clue_difficulty, history)
    crossword = crossword.model_copy(deep=True)
    for entry in crossword.entries:
        if entry.clue is None or history.clue_uses(entry.clue):
            word = layers.find(entry.answer) or listed.find(entry.answer)
            clues = word.clues if word else ()
            if entry.role and entry.clue:
                own = topic.get(entry.answer)
                # Once the topic's clues are used up, an everyday clue is better than a repeat.
                everyday = listed.find(entry.answer) if own and not options.audience else None
                clues = own.clues if own else ()
                if own and everyday and all(map(history.clue_uses, clues)):
                    clues = [clue for clue in everyday.clues if not history.clue_uses(clue)]
                    entry.role = None if clues and SLANT in own.tags else entry.role
            entry.clue = chooser.take(entry.answer, [*filter(None, [entry.clue]), *clues])
    return crossword
