"""The `arrowword` kind: draw a pattern, fill it with words whose clues fit, and hide a word."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from gridwright.engine.arrowword.arrows import answers_sharing_a_cell, clue_cells, style_from
from gridwright.engine.arrowword.clue_cells import fits, short_clues, with_short_clues
from gridwright.engine.arrowword.grid import ArrowEntry
from gridwright.engine.arrowword.hidden import hidden_in, spelt_by, with_letters
from gridwright.engine.arrowword.options import ArrowwordOptions
from gridwright.engine.arrowword.puzzle import Arrowword
from gridwright.engine.crossword.clued_grid import HiddenWord
from gridwright.engine.crossword.grid import Grid
from gridwright.engine.crossword.makers.editor import Editor, Special
from gridwright.engine.crossword.makers.favourites import deal, themed_first_list
from gridwright.engine.crossword.makers.results import quality_report
from gridwright.engine.crossword.masks.designer import MaskDesigner
from gridwright.engine.crossword.patterns.options import DesignOptions
from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.crossword.usage import pattern_of, usage_of
from gridwright.engine.errors import GridwrightError
from gridwright.engine.history import History, Usage
from gridwright.engine.maker import Made, MakeContext
from gridwright.engine.words.entry import Entry

_CELLS_PER_FAVOURITE = 22
_TWO_LETTER_WORDS_NEEDED = 60
"""Where a language has so many, its puzzles use them."""


class _Editor(Editor):
    """It offers only words with a short clue, and gives each a clue that fits its cell."""

    def __init__(
        self,
        options: ArrowwordOptions,
        context: MakeContext,
        special: Mapping[str, Special],
        hidden: str,
        *,
        is_strict: bool = True,
        reserved: Collection[str] = (),
    ) -> None:
        layers = with_short_clues(options.choose(context.layers()).layers)
        settled = {"topic": None, "audience": None, "clue_difficulty": options.clue_level}
        super().__init__(
            options.model_copy(update=settled),
            replace(context, layers=lambda only_clued=False: layers),
            special,
            is_designed=True,
            is_strict=is_strict,
            reserved=reserved,
        )
        exclude = (*self.filling.exclude, *filter(None, [hidden]))
        self.filling = replace(self.filling, count=1, exclude=exclude)
        self._shared: set[str] = set()

    def clued(self, fill: Grid, *, insist: bool = False) -> Crossword:
        self._shared = answers_sharing_a_cell(fill)
        return super().clued(fill, insist=insist)

    def printable(self, answer: str, clues: Sequence[str]) -> Sequence[str]:
        language, is_shared = self.layers.alphabet.language, answer in self._shared
        return [clue for clue in clues if fits(clue, language, is_shared)]


def make(options: ArrowwordOptions, context: MakeContext, is_strict: bool = True) -> Made:
    history, layers = context.history or History(), context.layers()
    alphabet, (width, height) = layers.alphabet, options.sides
    favourites = options.choose(layers).topic or themed_first_list(layers, options.wordlists[0])
    favourites = _with_short_clues(favourites, alphabet.language)
    share = deal(favourites, alphabet, history, context.turn, context.seed)
    hidden = options.own_hidden_word(alphabet)
    letters = hidden.answer if hidden else ""
    editor = _Editor(
        options, context, share.words, letters, is_strict=is_strict, reserved=share.reserved
    )
    for answer in editor.filling.include:
        if editor.layers.find(answer) is None:
            message = f"include: no list has a clue to {answer} that fits a cell. Add a short one."
            raise GridwrightError("missing_clues", message, word=answer)

    watch, most = context.start_watch(), width * height // _CELLS_PER_FAVOURITE
    has_pairs = len(editor.layers.lexicon.group(2)) >= _TWO_LETTER_WORDS_NEEDED
    designer = MaskDesigner(
        style_from(2 if has_pairs else 3),
        DesignOptions(width, height, favourites=list(share.words), most_favourites=most),
        editor.index,
        editor.filling,
        watch,
        lambda grid: pattern_of(grid) in history.patterns,
        partial(with_letters, letters=letters, lexicon=editor.index.lexicon),
    )
    try:
        (fill,) = designer.run().fills
    except GridwrightError:
        if not editor.has_bans or watch.out_of_time():
            raise
        return make(options, replace(context, start_watch=lambda: watch), is_strict=False)
    word = hidden and hidden_in(fill, hidden, context.seed)
    crossword = editor.edited(fill, _blank(fill, word), watch)
    if options.hidden_word is True:
        fill = crossword.grid()
        hidden = spelt_by(fill, editor.layers, favourites, history.listed, context.seed)
        word = hidden and hidden_in(fill, hidden, context.seed)
    crossword.title = options.topic_title(alphabet)
    result = {
        "stats": {"steps": designer.steps, "patterns_tried": designer.patterns_tried},
        "time_limit_reached": watch.out_of_time(),
        "warnings": ["The lists have no word to hide here. Name a `hidden_word`."]
        * bool(options.hidden_word and not word),
    }
    return Made([_arrowword(crossword, word)], result | quality_report([crossword]))


def usage(arrowword: Arrowword) -> Usage:
    hidden = [arrowword.hidden_word.answer] if arrowword.hidden_word else []
    return usage_of(arrowword.as_crossword())._replace(listed=hidden)


def repair(
    arrowword: Arrowword, options: ArrowwordOptions, context: MakeContext
) -> Arrowword | None:
    history, word = context.history or History(), arrowword.hidden_word
    if not any(entry.answer in history.uses for entry in arrowword.entries):
        return arrowword
    special = {
        entry.answer: Special([*filter(None, [entry.clue])], entry.enumeration, entry.role)
        for entry in arrowword.entries
        if entry.role
    }
    editor = _Editor(options, context, special, word.answer if word else "")
    fill = arrowword.grid()
    edited = editor.edited(fill, _blank(fill, word), context.start_watch())
    chosen = {entry.answer for entry in edited.entries}.difference(editor.filling.include)
    if any(map(history.is_used_up, chosen)):
        return None
    anew = _arrowword(edited, word)
    if anew.entries == arrowword.entries:
        return arrowword
    return arrowword.model_copy(update={"solution": anew.solution, "entries": anew.entries})


def _with_short_clues(entries: Mapping[str, Entry], language: str) -> dict[str, Entry]:
    short = (e._replace(clues=(*short_clues(e.clues, language),)) for e in entries.values())
    return {entry.answer: entry for entry in short if entry.clues}


def _blank(fill: Grid, hidden: HiddenWord | None) -> Grid:
    return fill.cleared(fill.white_cells.difference(hidden.cells if hidden else ()))


def _arrowword(crossword: Crossword, hidden: HiddenWord | None) -> Arrowword:
    cells = {(s.number, s.direction): cell for s, cell in clue_cells(crossword.grid()).items()}
    return Arrowword(
        **crossword.model_dump(include={"title", "width", "height", "language", "solution"}),
        entries=[
            ArrowEntry(**entry.model_dump(), clue_cell=cells[entry.number, entry.direction])
            for entry in crossword.entries
        ],
        hidden_word=hidden,
        enumerations=False,
    )
