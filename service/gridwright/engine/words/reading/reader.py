"""From bytes to entries: unpack, decode, split into rows, find the columns, collect, doubt."""

from dataclasses import replace
from itertools import islice

from gridwright.engine.errors import GridwrightError
from gridwright.engine.watch import Watch
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.reading.advice import USUAL_TRIES, advice
from gridwright.engine.words.reading.announced import READERS
from gridwright.engine.words.reading.clipboard import with_one_tab, without_markers
from gridwright.engine.words.reading.collector import Collector, Reading
from gridwright.engine.words.reading.context import (
    SAMPLE_LINE_LENGTH,
    SAMPLE_ROWS,
    Ambiguous,
    Context,
    Row,
    Tries,
)
from gridwright.engine.words.reading.dialect import find_dialect
from gridwright.engine.words.reading.doubts import doubt_file, rejects_many
from gridwright.engine.words.reading.json_entries import read_json
from gridwright.engine.words.reading.json_members import looks_like_json
from gridwright.engine.words.reading.language_hint import note_other_language
from gridwright.engine.words.reading.licence import licence_lines
from gridwright.engine.words.reading.options import ReadLimits, ReadOptions
from gridwright.engine.words.reading.splitting import split_rows
from gridwright.engine.words.reading.table import read_table
from gridwright.engine.words.reading.typed import (
    one_to_a_line,
    with_answers_unbracketed,
    with_tight_doubles,
)
from gridwright.engine.words.reading.unpacking import unpack
from gridwright.engine.words.reading.workbook import sheet_rows

_TRIED_LENGTH = 100_000
"""Advice is tried on so many characters from the start of the file."""
_DEFAULT_OPTIONS = ReadOptions()
_DEFAULT_LIMITS = ReadLimits()


def read_word_list(
    data: bytes,
    alphabet: Alphabet,
    options: ReadOptions = _DEFAULT_OPTIONS,
    limits: ReadLimits = _DEFAULT_LIMITS,
    watch: Watch | None = None,
    *,
    adopt_alphabet: bool = False,
) -> Reading:
    """The entries of a file in any format that docs/reference/word-list-files.md lists.

    A bad row is rejected and listed. `GridwrightError` is for a file that is unreadable,
    ambiguous, too large, or without one valid entry among its rows. With `adopt_alphabet`, one
    that the file states takes the place of `alphabet`.
    """
    context = Context(alphabet, options, limits, watch or Watch(), adopt_alphabet)
    source = unpack(data, context)

    def advise(tries: Tries) -> str:
        asked = replace(context, options=options)
        if context.detected["format"] in ("json", "jsonl"):
            tries = [each for each in tries if "format" not in each]
        return advice(tries, lambda trial: _read(_start_of(source), trial), asked)

    try:
        reading = _read(source, context)
    except Ambiguous as doubt:
        line = context.file_line(doubt.line)
        raise GridwrightError(
            "ambiguous_file",
            f"Line {line}: {doubt.cause}{advise(doubt.tries) or advise(USUAL_TRIES)}",
            line=line,
            parameter=next(iter(doubt.tries[0])) if doubt.tries else "format",
        ) from None
    if rejects_many(reading):
        first = reading.problems[0]
        outcome = f"{len(reading.entries):,} valid entries" if reading.entries else "no valid entry"
        cause = (
            f"Read as {reading.detected['format']}, the file has {outcome} and "
            f"{reading.rejected:,} rejected. Line {first.line}: {first.reason}{advise(USUAL_TRIES)}"
        )
        if not reading.entries:
            raise GridwrightError(
                "no_entries",
                cause,
                line=first.line,
                rejected=reading.rejected,
                problems=[problem._asdict() for problem in reading.problems],
                detected=reading.detected,
            )
        context.note(cause)
    note_other_language(reading.entries.values(), context)
    for cause, tries in doubt_file(reading, context):
        context.note(cause + advise(tries))
    context.tick(1, 1)
    return reading


def _start_of(source: str | list[Row]) -> str | list[Row]:
    if isinstance(source, list):
        return source[:SAMPLE_ROWS]
    if len(source) <= _TRIED_LENGTH:
        return source
    return source[: source.rfind("\n", 0, _TRIED_LENGTH) + 1]


def _read(source: str | list[Row], context: Context) -> Reading:
    collector = Collector(context)
    if isinstance(source, str):
        _read_text(source, context, collector)
    else:
        read_table(sheet_rows(source, context), None, context, collector)
    return collector.finish()


def _read_text(text: str, context: Context, collector: Collector) -> None:
    options = context.options
    text = _without_top(text, options.skip or 0)
    if options.format in ("json", "jsonl") or (options.format is None and looks_like_json(text)):
        read_json(text, context, collector)
        return
    format: str | None = options.format
    if format is None and options.separator is None:
        format = _announced(text, context)
    if format is None and options.skip is None and (size := licence_lines(text, context)):
        text = _without_top(text, size)
        format = None if options.separator else _announced(text, context)
    if format in READERS:
        context.detected["format"] = format
        READERS[format].read(text, context, collector)
        return
    is_guessed = format is None and options.separator is None
    if is_guessed and options.columns is None:
        text = one_to_a_line(text, context)
    if format is None:
        text = without_markers(text, _first_lines(text, context), context, collector)
    if is_guessed:
        text = with_tight_doubles(text, _first_lines(text, context))
        text = with_answers_unbracketed(text, _first_lines(text, context), context)
        text = with_one_tab(text, _first_lines(text, context), context)
    dialect = find_dialect(text, context)
    read_table(split_rows(text, dialect, context), dialect, context, collector)


def _announced(text: str, context: Context) -> str | None:
    """`columns` describes a table, and so overrules the formats that are none."""
    lines = _first_lines(text, context)
    names = ("anki", "markdown") if context.options.columns else READERS
    return next((name for name in names if lines and READERS[name].fits(lines)), None)


def _first_lines(text: str, context: Context) -> list[str]:
    return [line[:SAMPLE_LINE_LENGTH] for _, line in islice(context.lines(text), SAMPLE_ROWS)]


def _without_top(text: str, size: int) -> str:
    """Blank lines take the place of the first ones, so that the others keep their numbers."""
    lines = text.split("\n", size)
    return "\n" * (len(lines) - 1) + (lines[-1] if len(lines) > size else "")
