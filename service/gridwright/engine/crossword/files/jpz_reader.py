"""Reads Crossword Compiler's XML (crossword.info/xml/rectangular-puzzle), zipped or not."""

import io
import re
import zlib
from html import escape, unescape
from itertools import product
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from gridwright.engine.crossword.files.contents import (
    BLOCK,
    OPEN,
    Clue,
    FileContents,
    Limits,
    invalid,
    literal,
    slots_along,
    unsupported,
)
from gridwright.engine.crossword.files.exported import some
from gridwright.engine.crossword.grid import Position, Slot

MOST_UNZIPPED_BYTES = 10_000_000

_NAMED_ENTITY = re.compile(r"&[A-Za-z]\w{1,30};")
_INDENT = re.compile(r"\n[ \t]\s*")
_LABELS = {"title": "title", "creator": "author", "copyright": "copyright"}
_SIDES = {"T": "top-bar", "R": "right-bar", "B": "bottom-bar", "L": "left-bar"}
_TRUE = ("true", "1")


def unzipped(data: bytes) -> bytes:
    """The one file in a zip archive. Anything that is no archive stays as it is."""
    if not data.startswith(b"PK\x03\x04"):
        return data
    try:
        archive = ZipFile(io.BytesIO(data))
        [part] = (p for p in archive.infolist() if not re.search("/$|^__MACOSX/", p.filename))
        # Other methods unpack a whole block at once, however large it turns out to be.
        if part.file_size <= MOST_UNZIPPED_BYTES and part.compress_type in (
            ZIP_STORED,
            ZIP_DEFLATED,
        ):
            with archive.open(part) as stream:
                return stream.read(MOST_UNZIPPED_BYTES)
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error):
        pass
    raise invalid("The zip file is damaged, too large or not of one file. Send the puzzle itself.")


def looks_like_jpz(text: str) -> bool:
    return text.lstrip().startswith("<") and "rectangular-puzzle" in text


def read_jpz(text: str, limits: Limits) -> FileContents:
    root = _parse(text)
    body = root.find(".//{*}crossword")
    if body is None or (grid := body.find("{*}grid")) is None:
        raise unsupported("no crossword grid")
    contents = _cells(grid, limits)
    try:
        _read_clues(body, contents, limits)
        contents.labels = {name: _label(root, tag, contents) for tag, name in _LABELS.items()}
        notes = (_label(root, tag, contents) for tag in ("instructions", "description"))
        contents.labels["notes"] = "\n".join(dict.fromkeys(notes))
    except RecursionError:
        raise invalid("The jpz is nested too deeply.") from None
    return contents


def _parse(text: str) -> Element:
    # Programs write HTML's entities, which XML does not know.
    text = _NAMED_ENTITY.sub(lambda entity: escape(unescape(entity[0])), text.lstrip())
    try:
        root: Element = fromstring(text)
    except ParseError as error:
        raise invalid(f"The jpz is not XML ({error}).", line=error.position[0]) from None
    except (DefusedXmlException, UnicodeError):
        raise invalid("The jpz declares entities of its own. Save it again.") from None
    return root


def _numbers(element: Element, name: str, most: int) -> range:
    """An attribute such as `3` or `1-5`, counted from 0."""
    text = element.get(name, "")
    if found := re.fullmatch(r"\s*(\d{1,6})(?:-(\d{1,6}))?\s*", text):
        first, last = int(found[1]) - 1, int(found[2] or found[1]) - 1
        if 0 <= min(first, last) <= max(first, last) < most:
            step = 1 if last >= first else -1
            return range(first, last + step, step)
    raise invalid(f"In the jpz, {name}={text[:20]!r} is not a number from 1 to {most:,}.")


def _positions(element: Element, contents: FileContents) -> list[Position]:
    height, width = len(contents.rows), len(contents.rows[0])
    return list(product(_numbers(element, "y", height), _numbers(element, "x", width)))


def _cells(grid: Element, limits: Limits) -> FileContents:
    width, height = (_numbers(grid, name, 10**6)[0] + 1 for name in ("width", "height"))
    limits.check_size(width, height)
    contents = FileContents([[None] * width for _ in range(height)])
    ignored, marks, seen = set(), {}, set()
    for cell in grid.iterfind("{*}cell"):
        for row, col in _positions(cell, contents):
            if (row, col) in seen:
                raise invalid(f"The jpz has row {row + 1}, column {col + 1} twice. Remove one.")
            seen.add((row, col))
            _read_cell(cell, (row, col), contents)
            if mark := cell.get("top-right-number"):
                marks[mark] = row, col
        ignored |= {child.tag.rpartition("}")[2][:30] for child in cell}
    places = [str(place + 1) for place in range(len(marks))]
    if marks and not (
        marks.keys() == set(places) and contents.hide_word([marks[p] for p in places])
    ):
        ignored.add("top-right-number")
    if "clue" in ignored:
        contents.remark("Cells that hold clues are read as blocks, and their clues are numbered.")
        ignored -= {"clue", "arrow"}
    if ignored:
        contents.remark(f"These parts of cells are left out: {some(sorted(ignored))}.")
    return contents


def _read_cell(cell: Element, at: Position, contents: FileContents) -> None:
    kind, letters = cell.get("type"), cell.get("solution", "").strip()
    if kind == "block" or (kind == "clue" and not letters):
        contents.rows[at[0]][at[1]] = BLOCK
    elif kind != "void":
        contents.rows[at[0]][at[1]] = literal(letters) or OPEN
    contents.add_bars(at, "".join(side for side, name in _SIDES.items() if cell.get(name) in _TRUE))
    contents.circles += [at] * bool(cell.get("background-shape"))
    contents.revealed += [at] * (bool(kind == "clue" and letters) or cell.get("hint") in _TRUE)
    contents.shade(at, cell.get("background-color", ""))


def _read_clues(body: Element, contents: FileContents, limits: Limits) -> None:
    grid = contents.grid(limits)
    words = {word.get("id"): word for word in body.iterfind("{*}word")}
    clues = body.findall("{*}clues/{*}clue") or body.findall("{*}grid/{*}cell/{*}clue")
    if len(clues) > limits.max_grid_side**2:
        raise invalid("The jpz has more clues than a grid has slots.")
    parts: dict[str | None, list[Slot]] = {}
    # A link stands where an answer runs on, and names the word of the whole answer.
    for clue in sorted(clues, key=lambda clue: bool(clue.get("is-link"))):
        number = clue.get("number", "")[:20]
        if (word := words.pop(clue.get("word"), None)) is None:
            if not clue.get("is-link"):
                raise invalid(f"The clue {number!r} of the jpz has no word of its own.")
            for slot in parts.get(clue.get("word"), ()):
                if (
                    str(slot.number) == number
                    and (slot.number, slot.direction) not in contents.clues
                ):
                    contents.add_clue(slot.number, slot.direction, Clue(_text(clue, contents)))
                    break
            continue
        cells: list[Position] = []
        for part in (each for each in (word, *word) if each.get("x")):
            cells += _positions(part, contents)
            if len(cells) > grid.width * grid.height * 2:
                raise invalid(f"The word of the clue {number!r} is longer than the grid.")
        text = Clue(_text(clue, contents), clue.get("format", ""))
        contents.enumerations |= bool(text.enumeration)
        contents.add_clue_along(cells, number, text, grid)
        parts[clue.get("word")] = sorted(slots_along(cells, grid)[1:], key=lambda s: s.direction)


def _label(root: Element, tag: str, contents: FileContents) -> str:
    """Some files keep these among the applet's settings."""
    for parent in ("metadata", "rectangular-puzzle", "applet-settings"):
        found = root.find(f".//{{*}}{parent}/{{*}}{tag}")
        if found is not None and (text := _text(found, contents)):
            return text
    return ""


def _text(element: Element, contents: FileContents) -> str:
    return contents.plain(
        _INDENT.sub(" ", _html(element)) if len(element) else _html(element)
    ).strip()


def _html(element: Element) -> str:
    html = escape(element.text or "")
    for child in element:
        name = child.tag.rpartition("}")[2]
        # A span only holds plain text beside styled text, and any other element is some style.
        name = name if name in ("br", "sub", "sup", "p") else "" if name == "span" else "i"
        inside = _html(child)
        html += "<br>" if name == "br" else f"<{name}>{inside}</{name}>" if name else inside
        html += escape(child.tail or "")
    return html
