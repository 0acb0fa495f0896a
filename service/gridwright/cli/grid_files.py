"""The grid of a `fill`: rows of text as Ingrid and Orca write them, or a crossword file."""

import itertools
import re
from typing import NamedTuple

from gridwright.cli.client import Client, Json, given
from gridwright.cli.reporting import say
from gridwright.engine.errors import InvalidInput

_ORCA_SIZE = re.compile(r"([0-9]{1,4})\s+([0-9]{1,4})")


class Region(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    def holds(self, row: int, col: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= col <= self.right


def rows_of(content: bytes) -> list[str] | None:
    """None for a .puz, .ipuz, .jpz or .xd. The cells are for the service to judge."""
    from gridwright.engine.crossword.files.reading import looks_like_crossword
    from gridwright.engine.decoding import text_with_notes

    if looks_like_crossword(content):
        return None
    text, _ = text_with_notes(content)
    if "\0" in text:
        message = "The grid file is neither rows of text nor a .puz, .ipuz, .jpz or .xd crossword."
        raise InvalidInput("unknown_format", message)
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    # Only Orca's files have comments, above their size. Elsewhere `#` starts a row with a block.
    first, *rows = list(itertools.dropwhile(lambda line: line.startswith("#"), lines)) or [""]
    if size := _ORCA_SIZE.fullmatch(first):
        _check_size(rows, int(size[1]), int(size[2]))
        return rows
    return lines


def store_crossword(api: Client, content: bytes, language: str | None = None) -> Json:
    params = given({"language": language})
    puzzle = api.call("POST", "/puzzles", quiet=True, content=content, params=params)
    for note in puzzle["origin"]["notes"]:
        if not note.startswith("The file has no clue"):
            say(note)
    return puzzle


def refill_fields(api: Client, content: bytes, region: Region | None, language: str | None) -> Json:
    """Stores the file's crossword, so that the fill keeps its title, circles and clues."""
    puzzle = store_crossword(api, content, language)
    cells = {
        (row, col): letters
        for row, line in enumerate(puzzle["solution"])
        for col, letters in enumerate(line)
    }
    if region and not (region[:2] in cells and region[2:] in cells):
        size = f"{puzzle['height']} rows and {puzzle['width']} columns"
        raise InvalidInput("invalid_request", f"--region lies outside the puzzle's {size}.")
    to_fill = [
        at for at, letters in cells.items() if letters == "*" or (region and region.holds(*at))
    ]
    if not to_fill and region is None:
        say("The file has no empty cell, so all of it is filled anew. --region names a part.")
        say(f"Its words and clues are kept: gridwright export {puzzle['id']} -o FILE")
        to_fill = list(cells)
    return {"puzzle": puzzle["id"], "region": to_fill}


def _check_size(rows: list[str], height: int, width: int) -> None:
    from gridwright.engine.crossword.grid import split_cells

    widths = {len(split_cells(row)) for row in rows}
    # Rows of different lengths get the service's message, which names the row.
    if len(rows) != height or (len(widths) == 1 and widths != {width}):
        raise InvalidInput(
            "invalid_grid_file",
            f"The file's size line says {height} rows of {width} cells, but {len(rows)} rows of "
            f"{max(widths, default=0)} follow. Correct one of them.",
        )
