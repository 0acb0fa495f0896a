"""An arrowword as jpz: clue cells with their clues, and an arrow in each entry's first cell."""

from xml.etree.ElementTree import Element, SubElement

from gridwright.engine.arrowword.clue_cells import CELL
from gridwright.engine.arrowword.grid import ArrowGrid
from gridwright.engine.arrowword.picture import CLUE_SHADE
from gridwright.engine.crossword.files.jpz import write_jpz
from gridwright.engine.puzzle_type import Export

_SIDES = {(0, -1): "left", (0, 1): "right", (-1, 0): "top", (1, 0): "bottom"}
_TYPE_IN_PIXELS = 12


def write_arrowword(arrowword: ArrowGrid) -> Export:
    """It keeps the numbers and lists too, since most apps read no clue from a cell."""
    content, notes = write_jpz(arrowword.as_crossword(), lambda body: _add_arrows(body, arrowword))
    note = "Apps that draw no clues in cells show them as numbered lists."
    return Export(content, [*notes, note])


def _add_arrows(body: Element, arrowword: ArrowGrid) -> None:
    cells = {(int(c.attrib["y"]) - 1, int(c.attrib["x"]) - 1): c for c in body.iter("cell")}
    words = {
        (clue.get("number"), direction): clue.attrib["word"]
        for direction, clues in zip(("across", "down"), body.iter("clues"), strict=True)
        for clue in clues.iter("clue")
    }
    for look in body.iter("grid-look"):
        look.set("cell-size-in-pixels", str(round(CELL * _TYPE_IN_PIXELS)))
        SubElement(look, "arrows")
    for (row, col), entries in arrowword.by_clue_cell().items():
        holder = cells[row, col]
        holder.attrib |= {"type": "clue", "background-color": f"#{bytes(CLUE_SHADE).hex().upper()}"}
        for place, entry in enumerate(entries):
            word = words[entry.label(), entry.direction]
            SubElement(holder, "clue", word=word).text = entry.clue or ""
            side = _SIDES[row - entry.row, col - entry.col]
            to = "right" if entry.direction == "across" else "bottom"
            arrow = SubElement(cells[entry.row, entry.col], "arrow", {"from": side, "to": to})
            if row == entry.row and len(entries) > 1:
                arrow.set("from-fraction", str(0.25 + place / 2))
