"""Recognising a workbook, and choosing the sheet that holds the words."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from gridwright.engine.errors import GridwrightError
from gridwright.engine.words.reading.context import ROWS_PER_TICK, Context, Row, quote
from gridwright.engine.words.reading.names import HEADER_SEARCH_ROWS, names_columns
from gridwright.engine.words.reading.ods import CONTENT_PART, read_ods
from gridwright.engine.words.reading.sheets import Sheet

_WORKBOOK_PART = re.compile(r"(xl[/\\])?workbook\d*\.xml", re.IGNORECASE)
_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_SHEETS_NAMED = 20


def workbook_format(archive: ZipFile) -> str | None:
    names = archive.namelist()
    if any(map(_WORKBOOK_PART.fullmatch, names)):
        return "xlsx"
    if CONTENT_PART in names and "mimetype" in names:
        with archive.open("mimetype") as stream:
            return "ods" if stream.read(len(_ODS_TYPE)) == _ODS_TYPE else None
    return None


def read_workbook(data: bytes, archive: ZipFile, format: str, context: Context) -> list[Row]:
    """The filled rows of the chosen sheet."""
    from gridwright.engine.words.reading.xlsx import read_xlsx  # openpyxl is slow to load.

    # No part unpacks beyond its stated size.
    size = sum(part.file_size for part in archive.infolist())
    context.limits.check_bytes(size, "Unpacked, the workbook")
    sheets = read_xlsx(data, context) if format == "xlsx" else read_ods(archive, context)
    wanted = context.options.sheet
    sheet = _likeliest(sheets, context) if wanted is None else _named(sheets, wanted)
    if not sheet.rows:
        raise GridwrightError("empty_file", f"The sheet {quote(sheet.name)} is empty.")
    context.detected["sheet"] = sheet.name
    return sheet.rows


def sheet_rows(rows: list[Row], context: Context) -> Iterator[Row]:
    skip = context.options.skip or 0
    for count, row in enumerate(rows):
        if count % ROWS_PER_TICK == 0:
            context.tick(count, len(rows))
        if row[0] > skip:
            yield row
    context.tick(len(rows), len(rows))


def _named(sheets: list[Sheet], wanted: str) -> Sheet:
    by_number = {str(number): sheet for number, sheet in enumerate(sheets, start=1)}
    by_name = {sheet.name.strip().casefold(): sheet for sheet in sheets}
    if sheet := (by_number | by_name).get(wanted.strip().casefold()):
        return sheet
    raise _sheet_error("unknown_sheet", f"The workbook has no sheet {quote(wanted)}.", sheets)


def _likeliest(sheets: list[Sheet], context: Context) -> Sheet:
    filled = [sheet for sheet in sheets if sheet.rows]
    if not filled:
        raise GridwrightError("empty_file", "The workbook is empty. Check that it was saved.")
    shown = [sheet for sheet in filled if not sheet.is_hidden] or filled
    likely = [sheet for sheet in shown if _has_header(sheet)] or shown
    if len(likely) > 1:
        raise _sheet_error("ambiguous_file", "Several sheets may hold the words.", likely)
    for sheet in filled:
        if sheet is not likely[0]:
            context.note(f"The sheet {quote(sheet.name)} was not read (`sheet`).")
    return likely[0]


def _has_header(sheet: Sheet) -> bool:
    return any(names_columns(cells) for _, cells in sheet.rows[:HEADER_SEARCH_ROWS])


def _sheet_error(code: str, cause: str, sheets: list[Sheet]) -> GridwrightError:
    names = [sheet.name for sheet in sheets[:_SHEETS_NAMED]]
    return GridwrightError(
        code,
        f"{cause} Give `sheet` as one of {', '.join(map(quote, names))}.",
        parameter="sheet",
        sheets=names,
    )
