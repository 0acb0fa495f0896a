"""The cells of an xlsx workbook, as the text that they show."""

import io
import re
from collections.abc import Iterator
from datetime import datetime, time
from itertools import compress, count
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from gridwright.engine.words.reading.context import ROWS_PER_TICK, Context
from gridwright.engine.words.reading.sheets import Package, Sheet

_MAX_ROWS = 1_048_576
"""As in Excel. openpyxl counts through every empty row."""
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_FORMULA = re.compile(rb"<(?:\w{1,20}:)?f[ >]")
_PERCENT = re.compile(r'(?:"[^"]*"|\\.|[^"%\\])*+%')


def read_xlsx(data: bytes, context: Context) -> list[Sheet]:
    package, data = Package(context), _transitional(data)
    results = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
    # A program that writes a clue such as =1+1 stores a formula and no result, and openpyxl gives
    # only one of the two at a time.
    archive = ZipFile(io.BytesIO(data))
    if any(_FORMULA.search(archive.read(name)) for name in set(archive.namelist())):
        formulas = load_workbook(io.BytesIO(data), read_only=True).worksheets
    else:
        formulas = [None] * len(results)
    return [_read_sheet(*pair, package, context) for pair in zip(results, formulas, strict=True)]


def _transitional(data: bytes) -> bytes:
    """Excel's "Strict Open XML" has other namespaces, which openpyxl does not know."""
    archive, copy = ZipFile(io.BytesIO(data)), io.BytesIO()
    if not _STRICT.search(archive.read("_rels/.rels")):
        return data
    with ZipFile(copy, "w") as parts:
        for name in set(archive.namelist()):
            parts.writestr(name, _STRICT.sub(_TRANSITIONAL, archive.read(name)))
    return copy.getvalue()


def _read_sheet(results: Any, formulas: Any, package: Package, context: Context) -> Sheet:
    sheet = Sheet(results.title, is_hidden=results.sheet_state != "visible")
    typed_rows = _rows(formulas) if formulas else None
    for number, row in enumerate(_rows(results), 1):
        typed = next(typed_rows) if typed_rows else row
        if row or number % ROWS_PER_TICK == 0:
            context.check_time()
        if number > max(_MAX_ROWS, context.limits.max_entries):
            raise ValueError("a row is out of place")
        cells: list[str] = []
        for column in compress(count(), (cell.value is not None for cell in typed)):
            package.put(cells, column, _shown(row[column], typed[column].value))
        package.add_row(sheet, number, cells)
    return sheet


def _rows(sheet: Any) -> Iterator[Any]:
    # The stated size is often wrong, and every row would be filled out to it.
    sheet.reset_dimensions()
    yield from sheet.rows


def _shown(cell: Any, typed: object) -> str:
    match cell.value:
        case None:
            return typed if isinstance(typed, str) and cell.data_type != "str" else ""
        case bool(truth):
            return str(truth).upper()
        case int(number) | float(number):
            is_percent = _PERCENT.match(cell.number_format)
            return f"{number * 100:.15g}%" if is_percent else f"{number:.15g}"
        case datetime() as moment:
            return moment.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case time() as moment:
            return moment.isoformat("seconds").removesuffix(":00")
    return str(unescape(str(cell.value)))
