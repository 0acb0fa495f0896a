"""The `word_search` kind: choose the words and the shape, hide the words, and account for each."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from gridwright.engine.errors import GridwrightError, InvalidInput
from gridwright.engine.limits import Limits
from gridwright.engine.maker import CheckContext, Json, Made, MakeContext
from gridwright.engine.maze.masks import read_mask
from gridwright.engine.printing.piece import Fields, Piece, options_in
from gridwright.engine.printing.settings import PrintSettings
from gridwright.engine.results import MakerReport, Report, UnplacedWord
from gridwright.engine.watch import Watch
from gridwright.engine.word_search.generate import Brief, Hidden, hide_words, holders
from gridwright.engine.word_search.letter_grid import HiddenMessage, WordSearchEntry
from gridwright.engine.word_search.options import USUAL_WORD_LENGTH, WordSearchOptions
from gridwright.engine.word_search.placing import Flags
from gridwright.engine.word_search.puzzle import WordSearch
from gridwright.engine.word_search.sheet import stand_in
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.hands import Hand, draw_hand
from gridwright.engine.words.source import Unplaced, listed_word

_GROWTH = 1.15
_SIZES_TRIED = 6
_SPARES_TO_TOP_UP = 250
_TRIES_FOR_AN_EXACT_MESSAGE = 8
_LEAST_FITTED_SIDE = 7
_CELLS_PER_WORD_WHEN_FULL = 6
_WORDS_IN_A_LINE = 3


class NestedWord(Report):
    word: str
    answer: str
    inside: list[str]
    message: str


class WordSearchReport(MakerReport):
    placed: int
    crossings: int
    near_misses: int
    spare_letters: int
    nested: list[NestedWord]
    """The words that can also be read inside others."""
    unplaced: list[UnplacedWord]
    warnings: list[str]


def check(options: WordSearchOptions, context: CheckContext) -> None:
    limits = context.limits
    limits.check_limit("max_grid_side", options.width or 0, "width", "cells")
    limits.check_limit("max_grid_side", options.height or 0, "height", "cells")
    message, _ = options.message(options.check_source(context.alphabet, limits))
    cells = int(options.shape(options.cells_for(None, len(message)), 0, limits).sum())
    if message and len(message) + 2 > cells:
        complaint = f"its {len(message)} letters leave no room for words in {cells} cells."
        raise InvalidInput("invalid_request", complaint).at("hidden_message")


def make(options: WordSearchOptions, context: MakeContext) -> Made:
    limits, watch = context.limits, context.start_watch()
    layers = options.choose_only_topic(context.layers()) if options.wordlists else None
    alphabet = options.own_alphabet() if layers is None else layers.alphabet
    message, lengths = options.message(alphabet)
    letters = options.pick and USUAL_WORD_LENGTH * options.pick
    inside = options.shape(options.cells_for(letters, len(message)), 0, limits)
    tops_up = bool(message) and options.pick is None
    hand = draw_hand(
        options,
        layers,
        limits,
        usual_pick=min(options.words_for(inside, len(message)), limits.max_freeform_words),
        longest=options.longest_run(inside),
        used=context.history.listed if context.history else {},
        seed=context.seed,
        message=message,
        more_spares=_SPARES_TO_TOP_UP * tops_up,
    )
    # Words that were drawn to suit a shape keep it.
    shapes = (
        [inside] if hand.spares and not options.words else _shapes(options, hand, message, limits)
    )
    required = frozenset(answer for answer, word in hand.words.items() if word.required)
    for inside in shapes:
        longest = options.longest_run(inside)
        answers = [answer for answer in hand.words if 2 <= len(answer) <= longest]
        brief = Brief(
            answers, alphabet, inside, options.level, message, required, hand.spares, tops_up
        )
        hidden = (
            _best_hiding(brief, context.seed, watch) if answers else Hidden([], [], [], 0, 0, [])
        )
        if len(hidden.placements) + len(hidden.unavoidable) >= len(answers) or watch.out_of_time():
            break
    unplaced = [
        each._asdict() for each in (*_left_out(hand, hidden, inside, longest), *hand.too_low)
    ]
    if not hidden.placements:
        text = f"No word could be placed. {unplaced[0]['message']}"
        raise GridwrightError("nothing_placed", text, unplaced=unplaced)

    def display(answer: str) -> str:
        if layers is None or answer in hand.words:
            return hand.words[answer].entry.display
        return listed_word(answer, layers).entry.display

    search = WordSearch(
        title=options.topic_title(alphabet),
        width=inside.shape[1],
        height=inside.shape[0],
        language=alphabet.language,
        difficulty=options.level,
        letters=hidden.letters,
        entries=_entries(hidden, alphabet, display),
    )
    if message:
        search.hidden_message = HiddenMessage(
            answer=message,
            display=(options.hidden_message or "").strip(),
            lengths=lengths,
            cells=hidden.message_cells,
        )
    return Made(
        [search],
        _result(search, hidden, inside)
        | {"unplaced": unplaced, "time_limit_reached": watch.out_of_time()},
    )


def _shapes(
    options: WordSearchOptions, hand: Hand, message: str, limits: Limits
) -> Iterator[Flags]:
    """Ever larger, as far as the request leaves the size open."""
    lengths = [len(answer) for answer in hand.words if len(answer) <= limits.max_grid_side]
    cells, sides = options.cells_for(sum(lengths), len(message)), None
    if message:  # The tighter the grid, the fewer letters are left after the message.
        cells = sum(lengths) + len(message)
    for _ in range(_SIZES_TRIED):
        inside = options.shape(cells, max(lengths, default=0), limits)
        if inside.shape == sides:
            return
        yield inside
        cells, sides = _GROWTH * max(cells, inside.sum()), inside.shape


def _best_hiding(brief: Brief, seed: int, watch: Watch) -> Hidden:
    """Where words can be added until the message takes all that is left, the nearest to that."""
    tries = [hide_words(brief, seed, watch)]
    while brief.tops_up and brief.spares and len(tries) < _TRIES_FOR_AN_EXACT_MESSAGE:
        if not _spare_letters(tries[-1], brief.inside) or watch.out_of_time():
            break
        tries.append(hide_words(brief, seed + (len(tries) << 53), watch))
    return min(tries, key=lambda hidden: _spare_letters(hidden, brief.inside) * (len(tries) > 1))


def _spare_letters(hidden: Hidden, inside: Flags) -> int:
    return int(inside.sum()) - hidden.covered - len(hidden.message_cells)


def _entries(
    hidden: Hidden, alphabet: Alphabet, display: Callable[[str], str]
) -> list[WordSearchEntry]:
    inside = holders([each.answer for each in hidden.placements])
    return [
        WordSearchEntry(
            answer=answer,
            display=display(answer),
            row=row,
            col=col,
            direction=direction,
            inside=inside.get(answer, []),
        )
        for answer, row, col, direction in sorted(
            hidden.placements, key=lambda each: alphabet.sort_key(each.answer)
        )
    ]


def _result(search: WordSearch, hidden: Hidden, inside: Flags) -> Json:
    nested = [
        {
            "word": entry.display,
            "answer": entry.answer,
            "inside": entry.inside,
            "message": f"{entry.answer} can also be read in {', '.join(entry.inside)}, "
            "and has a place of its own.",
        }
        for entry in search.entries
        if entry.inside
    ]
    return {
        "placed": len(search.entries),
        "crossings": sum(len(entry.answer) for entry in search.entries) - hidden.covered,
        "near_misses": hidden.near_misses,
        "spare_letters": _spare_letters(hidden, inside),
        "nested": nested,
        "warnings": [each["message"] for each in nested],
    }


def _left_out(hand: Hand, hidden: Hidden, inside: Flags, longest: int) -> Iterator[Unplaced]:
    """A drawn word is not missed if a spare has stood in for it."""
    placed = {each.answer for each in hidden.placements}
    stand_ins, size = len(placed - hand.words.keys()), "{1}×{0}".format(*inside.shape)
    for answer, word in hand.words.items():
        if answer in placed:
            continue
        if word.source and stand_ins:
            stand_ins -= 1
            continue
        if len(answer) < 2:
            reason, complaint = "too_short", "has one letter, and a word needs two."
        elif len(answer) > longest:
            reason = "too_long"
            complaint = f"is too long for this {size} grid, whose longest line has {longest} cells."
        elif answer in hidden.unavoidable:
            reason = "not_unique"
            complaint = "kept appearing a second time, by chance or in the hidden message."
        else:
            reason = "no_room"
            complaint = f"found no place in {size}. Use a larger grid or fewer words."
        yield Unplaced(word.entry.display, answer, reason, f"{answer} {complaint}")


def estimate(fields: Fields, settings: PrintSettings) -> tuple[Piece, Piece]:
    options, limits = options_in(fields, WordSearchOptions), Limits()
    own = [each.word.upper() for each in options.dealt(options.words)]
    message = [len(word) for word in (options.hidden_message or "").split()]

    def piece(drawn: str, is_worst: bool) -> Piece:
        words = own + [drawn] * (options.pick or 0)
        letters = len("".join(own)) + USUAL_WORD_LENGTH * (options.pick or 0)
        longest = max(map(len, own), default=0) * is_worst
        is_open = options.wordlists and not options.pick
        if is_open and not options.draws_some and not is_worst:  # The list may be a short one.
            letters, is_open = letters + len(drawn), False
        cells = options.cells_for(None if is_open else letters, sum(message))
        inside = options.shape(cells, longest, limits)
        if is_open:
            count = options.words_for(inside, sum(message))
            if message and is_worst:  # Short words are added until the grid is full.
                count = int(inside.sum()) // _CELLS_PER_WORD_WHEN_FULL
            words += [drawn] * (count - len(own))
        # A topic's title takes as much room as a line of words.
        words += [drawn] * _WORDS_IN_A_LINE * (is_worst and options.topic is not None)
        return stand_in((inside.shape[1], inside.shape[0]), words or [drawn], message, settings)

    return piece("SHORTER", is_worst=False), piece("MUCH LONGER", is_worst=True)


def size_to_fit(fields: Fields, fits: Callable[[Fields], bool]) -> dict[str, int]:
    """The most that fits, for a grid that has no size and whose usual one is too large."""
    options = options_in(fields, WordSearchOptions)
    is_fixed = options.mask is not None and read_mask(options.mask).is_cell_map
    if options.width or options.height or is_fixed or fits(fields):
        return {}
    usual = max(estimate(fields, PrintSettings())[1].puzzle.cells)  # type: ignore[attr-defined]
    for side in range(usual, _LEAST_FITTED_SIDE - 1, -1):
        size = {"width": side, "height": side}
        with suppress(InvalidInput):  # A mask may vanish at this size.
            if _holds_its_words(options, side) and fits({**fields, **size}):
                return size
    return {}


def _holds_its_words(options: WordSearchOptions, side: int) -> bool:
    """A grid is not shrunk so far that words which were asked for must be left out."""
    own = [len(each.word) for each in options.dealt(options.words)]
    letters = sum(own) + USUAL_WORD_LENGTH * (options.pick or 0)
    inside = options.model_copy(update={"width": side, "height": side}).shape(0, 0, Limits())
    return max(own, default=0) <= side and letters <= 0.9 * inside.sum()
