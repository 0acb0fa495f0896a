"""Crossword Compiler's XML (crossword.info/xml/rectangular-puzzle), which apps open as .jpz."""

from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement, tostring

from gridwright.engine.crossword.files.exported import cells_of, helps_in_words, slots_of, some
from gridwright.engine.crossword.grid import Slot
from gridwright.engine.crossword.print.picture import HIDDEN_WORD_SHADE, needs_enumeration
from gridwright.engine.crossword.puzzle import Crossword
from gridwright.engine.crossword.text import marked_helps_lines
from gridwright.engine.drawing.fonts import one_line
from gridwright.engine.puzzle_type import Export
from gridwright.engine.words.alphabet import LANGUAGES

_NAMESPACES = "http://crossword.info/xml"


def write_jpz(crossword: Crossword, amend: Callable[[Element], None] = lambda body: None) -> Export:
    """`amend` may add to the `crossword` element."""
    root = Element("crossword-compiler-applet", xmlns=f"{_NAMESPACES}/crossword-compiler-applet")
    puzzle = SubElement(root, "rectangular-puzzle", xmlns=f"{_NAMESPACES}/rectangular-puzzle")
    letters = {letter for entry in crossword.entries for letter in entry.answer}
    if not all("A" <= letter <= "Z" for letter in letters):
        puzzle.set("alphabet", _alphabet(crossword, letters))
    _add_metadata(puzzle, crossword)
    body = SubElement(puzzle, "crossword")
    _add_grid(body, crossword)
    _add_clues(body, crossword)
    amend(body)
    notes = helps_in_words(crossword, hidden_word=False)
    if broken := [str(slot) for slot, e in slots_of(crossword) if e and "\n" in (e.clue or "")]:
        notes.append(f"Apps may show the line breaks in {some(broken)} as spaces.")
    return Export(tostring(root, "UTF-8", xml_declaration=True) + b"\n", notes)


def _alphabet(crossword: Crossword, used: set[str]) -> str:
    """What a solver may type. The letters in use alone would be a hint."""
    known = LANGUAGES.get(crossword.language)
    return "".join(dict.fromkeys((known.letters if known else "") + "".join(sorted(used))))


def _add_metadata(puzzle: Element, crossword: Crossword) -> None:
    metadata = SubElement(puzzle, "metadata")
    labels = {"title": crossword.title, "creator": crossword.author}
    for name, text in (labels | {"copyright": crossword.copyright}).items():
        SubElement(metadata, name).text = one_line(text or "")
    description = [crossword.notes or "", *marked_helps_lines(crossword)]
    SubElement(metadata, "description").text = "\n".join(filter(None, description))


def _add_grid(body: Element, crossword: Crossword) -> None:
    grid = SubElement(body, "grid", width=str(crossword.width), height=str(crossword.height))
    SubElement(grid, "grid-look", {"numbering-scheme": "normal"})
    cells = {}
    for (row, col), letters in cells_of(crossword).items():
        cells[row, col] = cell = SubElement(grid, "cell", x=str(col + 1), y=str(row + 1))
        if letters is None or letters == "#":
            cell.set("type", "block" if letters else "void")
        elif letters != "*":
            cell.set("solution", letters)
    for slot in crossword.grid().slots:
        cells[slot.cells[0]].set("number", str(slot.number))
    for position in crossword.circles:
        cells[position].set("background-shape", "circle")
    for position in crossword.revealed:
        cell = cells[position]
        cell.attrib |= {"solve-state": cell.get("solution", ""), "hint": "true"}
    shade = f"#{bytes(HIDDEN_WORD_SHADE).hex().upper()}"
    for position in crossword.shaded:
        cells[position].set("background-color", shade)
    for bar in crossword.bars:
        cells[bar.cells[1]].set({"right": "left-bar", "bottom": "top-bar"}[bar.side], "true")
    for place, position in enumerate(crossword.hidden_word.cells if crossword.hidden_word else []):
        cells[position].attrib |= {"background-color": shade, "top-right-number": str(place + 1)}


def _add_clues(body: Element, crossword: Crossword) -> None:
    slots = list(enumerate(slots_of(crossword), 1))
    by_key = {(slot.number, slot.direction): slot for _, (slot, _) in slots}
    # A link has no word of its own, but names that of the whole answer.
    links = {(e.number, e.direction) for e in crossword.entries if not e.enumeration}
    word_of = {
        key: word
        for word, (_, entry) in slots
        for part in (entry.continued if entry else ())
        if (key := (part.number, part.direction)) in links
    }
    for word, (slot, entry) in slots:
        if (slot.number, slot.direction) in word_of:
            continue
        element = SubElement(body, "word", id=str(word), x=_span(slot, 1), y=_span(slot, 0))
        for part in entry.continued if entry else ():
            further = by_key[part.number, part.direction]
            SubElement(element, "cells", x=_span(further, 1), y=_span(further, 0))
    shows_enumerations = crossword.shows_enumerations()
    # Apps know a list's direction by these English titles, whatever the puzzle's language.
    for title in ("Across", "Down"):
        clues = SubElement(body, "clues", ordering="normal")
        SubElement(SubElement(clues, "title"), "b").text = title
        for word, (slot, entry) in slots:
            if slot.direction == title.lower():
                clue = SubElement(
                    clues,
                    "clue",
                    word=str(word_of.get((slot.number, slot.direction), word)),
                    number=entry.label() if entry else str(slot.number),
                )
                clue.text = (entry and entry.clue) or ""
                if entry and not entry.enumeration:
                    clue.set("is-link", "1")
                if entry and shows_enumerations and needs_enumeration(entry):
                    clue.set("format", entry.enumeration)


def _span(slot: Slot, axis: int) -> str:
    first, last = slot.cells[0][axis] + 1, slot.cells[-1][axis] + 1
    return str(first) if first == last else f"{first}-{last}"
