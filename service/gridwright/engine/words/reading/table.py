"""Turning rows of cells into entries, whether they come from text, a workbook or JSON arrays."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from gridwright.engine.errors import GridwrightError, InvalidInput
from gridwright.engine.words.reading.collector import Collector
from gridwright.engine.words.reading.columns import find_roles
from gridwright.engine.words.reading.context import (
    MAX_COLUMNS,
    MOST,
    ROWS_PER_TICK,
    SAMPLE_ROWS,
    Context,
    Row,
    quote,
)
from gridwright.engine.words.reading.decoding import is_garbled
from gridwright.engine.words.reading.doubts import Neighbours, doubt_text, doubt_word, is_sentence
from gridwright.engine.words.reading.header import find_top
from gridwright.engine.words.reading.splitting import Dialect
from gridwright.engine.words.writing import CSV_HEADER, unguarded

_ROWS_PER_BATCH = 64
"""Enough to spread the cost of a call; few enough that one odd row slows few others."""
_NOWHERE = sys.maxsize
"""The place of a column that the table lacks: beyond the end of every row."""

_TAG = re.compile(r'\s*"((?:[^"]|"")*+)"\s*(?:[,;|]|\Z)|([^,;|]+)')


def split_tags(cell: str) -> list[str]:
    """Tags stand between commas, semicolons or bars, in quotes if they hold one."""
    return [quoted.replace('""', '"') or plain for quoted, plain in _TAG.findall(cell)]


def read_table(
    rows: Iterable[Row], dialect: Dialect | None, context: Context, collector: Collector
) -> None:
    """`dialect` is how text was split; a workbook's cells need none."""
    rows = iter(rows)
    if dialect and dialect.format == "lines" and dialect.separator:
        rows = _cell_by_cell(rows, dialect.separator, context)
    sample = list(islice(rows, SAMPLE_ROWS))
    header, top_size = find_top(sample, context)
    sample = sample[top_size:]
    roles = find_roles(header, sample, context)
    context.detected.update(header_line=header[0] if header else None, columns=",".join(roles))
    names = header[1] if header else None
    layout = _Layout(roles, names, sample, dialect, context)
    if not layout.is_own_export and context.options.encoding is None:
        _refuse_garbled(sample)
    rows = chain(sample, rows)
    while batch := list(islice(rows, _ROWS_PER_BATCH)):
        if not layout.add_bare(batch, collector):
            layout.add_each(batch, collector)


def read_words(words: Iterable[tuple[int, str]], context: Context, collector: Collector) -> None:
    """For a format that has one word to a line, and says where it starts."""
    context.imply(header=False, skip=0)
    read_table(((line, [word]) for line, word in words), Dialect("lines"), context, collector)


def _cell_by_cell(rows: Iterator[Row], separator: str, context: Context) -> Iterator[Row]:
    word = re.compile(f"[^{re.escape(separator)}]+")
    for line, cells in rows:
        # The last cell of a row with too many holds all the rest of its line.
        rest = (found[0] for cell in cells[MAX_COLUMNS:] for found in word.finditer(cell))
        for count, cell in enumerate(chain(cells[:MAX_COLUMNS], rest), start=1):
            if count % ROWS_PER_TICK == 0:
                context.check_time()
            if cell.strip():
                yield line, [cell]


def _refuse_garbled(sample: list[Row]) -> None:
    for line, cells in sample:
        for cell in filter(is_garbled, cells):
            meant = cell.encode("cp1252").decode()
            raise GridwrightError(
                "unknown_encoding",
                f"Line {line}: {quote(cell)} looks like {quote(meant)}, once opened in the wrong "
                "encoding and saved again. Use the original file, or give `encoding=utf-8` to "
                "take this one as it is.",
                line=line,
                parameter="encoding",
            )


class _Layout:
    """Where a row holds each part of its entry."""

    def __init__(
        self,
        roles: list[str],
        names: list[str] | None,
        sample: list[Row],
        dialect: Dialect | None,
        context: Context,
    ) -> None:
        options = context.options
        self._separator = (dialect and dialect.separator) or " | "
        self.is_own_export = tuple(names or ()) == CSV_HEADER
        self._width = len(roles)
        self._word = roles.index("word")
        self._display = roles.index("display") if "display" in roles else _NOWHERE
        self._score = roles.index("score") if "score" in roles else _NOWHERE
        self._clues = [place for place, role in enumerate(roles) if role == "clue"]
        self._first_clue = min(self._clues, default=_NOWHERE)
        self._tags = [place for place, role in enumerate(roles) if role == "tags"]
        self._format = dialect.format if dialect else None
        self._names = names
        self._trusts_words = context.trusts_words()
        self._beside = [*self._clues, self._score]
        words = [word for _, cells in sample for word in self._cells_at(cells, [self._word])]
        fuller = sum(any(self._cells_at(cells, self._beside)) for _, cells in sample)
        self._neighbours = Neighbours(
            have_more_cells=fuller >= max(MOST * (len(sample) - 1), 2),
            are_sentences=sum(map(is_sentence, words)) >= len(words) / 2,
            are_split=self._width > 1,
        )
        guard = options.formula_guard
        self._is_guarded = self.is_own_export if guard is None else guard
        self._context = context

    def add_bare(self, rows: list[Row], collector: Collector) -> bool:
        """The quick way with rows of only a word, or of only a word and its score."""
        widths = {len(cells) for _, cells in rows}
        if self._word != 0 or not (widths == {1} or (widths == {2} and self._score == 1)):
            return False
        scores = [cells[1] for _, cells in rows] if widths == {2} else None
        return collector.add_bare([cells[0] for _, cells in rows], scores)

    def add_each(self, rows: list[Row], collector: Collector) -> None:
        for line, cells in rows:
            if cells == self._names and len(cells) > 1:
                self._context.note(f"Line {line} repeats the header, and was skipped.")
                continue
            try:
                self._add(cells, collector)
            except InvalidInput as error:
                collector.reject(line, self._separator.join(cells), error.message)

    def _add(self, cells: list[str], collector: Collector) -> None:
        count = len(cells)
        if count > self._width:
            cells = self._without_surplus(cells)
        word = cells[self._word] if self._word < count else ""
        is_exported = self.is_own_export and count == self._width
        if not (word.isalpha() or self._trusts_words or is_exported):
            # Only in text can a lone cell be a row that failed to split.
            is_lone = count == 1 and (self._format is not None or self._width == 1)
            is_lone &= self._width > 1 or self._names is None
            others = [] if is_lone else ["", *self._cells_at(cells, self._beside)]
            doubt_word(word, others, self._neighbours, self._context)
        collector.add(
            unguarded(word) if self._is_guarded else word,
            cells[self._display] if self._display < count else "",
            cells[self._score] if self._score < count else "",
            self._clues_of(cells) if self._first_clue < count else (),
            self._tags_of(cells) if self._tags else (),
        )

    def _clues_of(self, cells: list[str]) -> list[str]:
        clues = self._texts(cells, self._clues)
        if not self.is_own_export:
            for clue in clues:
                doubt_text(clue, self._context)
        return clues

    def _tags_of(self, cells: list[str]) -> list[str]:
        return [tag for text in self._texts(cells, self._tags) for tag in split_tags(text)]

    def _texts(self, cells: list[str], places: list[int]) -> list[str]:
        texts = self._cells_at(cells, places)
        return list(map(unguarded, texts)) if self._is_guarded else texts

    @staticmethod
    def _cells_at(cells: list[str], places: list[int]) -> list[str]:
        return [cells[place] for place in places if place < len(cells)]

    def _without_surplus(self, cells: list[str]) -> list[str]:
        surplus = cells[self._width :]
        while surplus and not surplus[-1].strip():
            surplus.pop()
        if not surplus:
            return cells
        if self._format is None:
            self._context.note(f"Cells beyond column {self._width} were ignored (`columns`).")
            return cells
        last = self._width - 1
        # Prose has a space after its commas, which tells it from a column too many.
        is_prose = self._format == "dict" or all(cell.startswith(" ") for cell in surplus)
        if last in self._clues and is_prose:
            return [*cells[:last], self._separator.join([cells[last], *surplus])]
        raise InvalidInput(
            "extra_cells",
            f"The row has {self._width + len(surplus)} cells where the table has {self._width}. "
            f"Put quotes round a cell that holds {self._separator!r}, or give `columns`.",
        )
