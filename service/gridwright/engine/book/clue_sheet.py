"""A book's clues as a spreadsheet, and the corrections in one that comes back."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from gridwright.engine.book.proofing import ClueCorrection, Clued, Correction, clued_entries
from gridwright.engine.errors import GridwrightError, InvalidInput
from gridwright.engine.puzzle import Puzzle
from gridwright.engine.words.alphabet import alphabet_for
from gridwright.engine.words.entry import tidy_clue
from gridwright.engine.words.reading.context import Context, Row, quote
from gridwright.engine.words.reading.decoding import is_garbled
from gridwright.engine.words.reading.options import ReadLimits, ReadOptions
from gridwright.engine.words.reading.unpacking import unpack
from gridwright.engine.words.writing import guarded, unguarded

COLUMNS = ("puzzle", "number", "direction", "answer", "clue")
HEADER_SEARCH_ROWS = 20
ROWS_NAMED, ROWS_LISTED = 5, 100
REPLACED_SHARE = 0.8  # Of a puzzle's rows, with answers that it does not have.

# What Excel makes of some cells when it opens a file.
_TRUTHS = {"wahr": "true", "falsch": "false", "doğru": "true", "yanliş": "false"}
_DATE_OR_ERROR = re.compile(r"\d\d?-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d|#NAME\?|#VALUE!|#REF!")
_FURTHER_ROW = re.compile(r"\n\d+\W+\d+\W+(across|down)\W")
_BEST_FIT = str.maketrans("ıłøđ‘’“”„–—", 'ilod\'\'"""--')


def write_clues(puzzles: Iterable[Puzzle]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for number, puzzle in enumerate(puzzles, 1):
        for each in clued_entries(puzzle):
            writer.writerow(
                (number, each.number, each.direction, guarded(each.answer), guarded(each.clue))
            )
    # Without the byte-order mark, Excel reads the file in the Windows code page.
    return text.getvalue().encode("utf-8-sig")


def read_corrections(
    data: bytes, puzzles: Sequence[Puzzle], language: str, limits: ReadLimits
) -> dict[int, Correction]:
    """The clues that differ, by their puzzle's number. Refuses the file if any row is wrong."""
    context = Context(alphabet_for(language), ReadOptions(), limits)
    try:
        source = unpack(data, context)
    except GridwrightError as error:
        raise InvalidInput(error.code, error.message, **error.details) from None
    entries = {
        (number, entry.number, entry.direction): entry
        for number, puzzle in enumerate(puzzles, 1)
        for entry in clued_entries(puzzle)
    }
    encoding = context.detected["encoding"] or "utf-8"
    clues: dict[tuple[int, int, str], tuple[int, str]] = {}
    problems = []
    rows: Counter[str] = Counter()
    strays: Counter[str] = Counter()
    answers = {(str(key[0]), entry.answer) for key, entry in entries.items()}
    for line, cells in _records(source):
        rows[cells["puzzle"]] += 1
        strays[cells["puzzle"]] += (cells["puzzle"], cells["answer"]) not in answers
        try:
            key = _key_of(cells, entries, len(puzzles))
            clue = _clue_of(cells, entries[key], encoding, limits)
            if (earlier := clues.setdefault(key, (line, clue)))[1] != clue:
                raise _wrong(f"row {earlier[0]} has another clue for the same entry.")
        except InvalidInput as error:
            problems.append({"row": line, "message": error.message})
    if problems:
        named = " ".join(f"Row {each['row']}: {each['message']}" for each in problems[:ROWS_NAMED])
        more = f" {len(problems) - ROWS_NAMED:,} more rows are wrong." * (
            len(problems) > ROWS_NAMED
        )
        replaced = [
            number
            for number in map(str, range(1, len(puzzles) + 1))
            if strays[number] >= max(ROWS_NAMED, REPLACED_SHARE * rows[number])
        ]
        message = f"{_other_puzzles(replaced)}{named}{more} Nothing was changed."
        raise InvalidInput(
            "unmatched_rows", message, rows=problems[:ROWS_LISTED], count=len(problems)
        )
    corrections: dict[int, Correction] = {}
    for key, (_, clue) in clues.items():
        if clue != entries[key].clue:
            fields = {"number": key[1], "direction": key[2], "clue": clue}
            corrections.setdefault(key[0], Correction()).clues.append(
                ClueCorrection.model_validate(fields)
            )
    return corrections


def _other_puzzles(numbers: Sequence[str]) -> str:
    if len(numbers) > ROWS_NAMED:
        return "These seem to be the clues of another book. "
    return "".join(
        f"Puzzle {number} is not the one in this sheet. If it was replaced, delete its rows. "
        for number in numbers
    )


def _records(source: str | list[Row]) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header, which also tells how the cells are separated."""
    tables = (
        [_split(source, sign) for sign in ",;\t|"] if isinstance(source, str) else [iter(source)]
    )
    for rows in tables:
        for _, header in islice(rows, HEADER_SEARCH_ROWS):
            names = [cell.strip().casefold() for cell in header]
            if any(names.count(name) != 1 for name in COLUMNS):
                continue
            while not names[-1]:
                names.pop()
            for line, cells in rows:
                cells = [cell.strip() for cell in cells]
                if any(cells) and [cell.casefold() for cell in cells[: len(names)]] != names:
                    spilt = "".join(cells[len(names) :]) if isinstance(source, str) else ""
                    yield (
                        line,
                        dict.fromkeys(COLUMNS, "")
                        | dict(zip(names, cells, strict=False))
                        | {"": spilt},
                    )
            return
    message = f"No row near the top names the columns {', '.join(COLUMNS)}, each once."
    raise InvalidInput("missing_columns", message)


def _split(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        yield from enumerate(reader, 1)
    except csv.Error:
        message = f"Line {reader.line_num}: a cell never ends. Look for a missing quotation mark."
        raise InvalidInput("unreadable_file", message) from None


def _key_of(
    cells: dict[str, str], entries: dict[tuple[int, int, str], Clued], count: int
) -> tuple[int, int, str]:
    numbers = [re.fullmatch(r"([0-9]{1,6})([.,]0*)?", cells[name]) for name in ("puzzle", "number")]
    direction = {"a": "across", "d": "down"}.get(word := cells["direction"].casefold(), word)
    if not numbers[0] or not 1 <= int(numbers[0][1]) <= count:
        raise _wrong(f"the book has puzzles 1 to {count}, not {quote(cells['puzzle'])}.")
    key = int(numbers[0][1]), int(numbers[1][1]) if numbers[1] else 0, direction
    if key not in entries:
        entry = quote(f"{cells['number']} {cells['direction']}")
        raise _wrong(f"puzzle {key[0]} has no clue {entry}.")
    return key


def _clue_of(cells: dict[str, str], entry: Clued, encoding: str, limits: ReadLimits) -> str:
    """The entry's own clue where the cell differs only by what a spreadsheet does to it."""
    answer, clue = (unguarded(cells[name]) for name in ("answer", "clue"))
    if not _is_same("".join(answer.split()).casefold(), entry.answer.casefold(), encoding):
        raise _wrong(f"that entry's answer is {entry.answer}, not {quote(answer)}.")
    if cells[""]:
        raise _wrong("it has more cells than the header. Put its clue in quotation marks.")
    if _is_same(clue, entry.clue, encoding):
        return entry.clue
    if not (clue := tidy_clue(clue, limits.max_clue_length)):
        raise _wrong(f"the clue to {entry.answer} is empty.")
    if is_garbled(clue) or _DATE_OR_ERROR.fullmatch(clue):
        raise _wrong(f"the spreadsheet has turned its clue into {quote(clue)}. Type it again.")
    if _FURTHER_ROW.search(cells["clue"]):
        raise _wrong("its clue has swallowed the next rows. Look for a missing quotation mark.")
    return clue


def _is_same(cell: str, text: str, encoding: str) -> bool:
    if cell == text:
        return True
    cell, text = (" ".join(unicodedata.normalize("NFC", each).split()) for each in (cell, text))
    if text.casefold() in ("true", "false"):
        return _TRUTHS.get(cell.casefold(), cell.casefold()) == text.casefold()
    return len(cell) == len(text) and all(
        got == meant or (not meant.encode(encoding, "ignore") and got in ("?", _plain(meant)))
        for got, meant in zip(cell, text, strict=True)
    )


def _plain(character: str) -> str:
    """What Windows saves in its place, where a code page lacks it."""
    return unicodedata.normalize("NFD", character)[0].translate(_BEST_FIT)


def _wrong(complaint: str) -> InvalidInput:
    return InvalidInput("unmatched_rows", complaint)
