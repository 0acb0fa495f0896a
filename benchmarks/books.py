"""Whole books through a warm embedded service: their time, their memory, and how both scale.

python -m benchmarks.books [--crosswords 100] [--mazes 200]
"""

import argparse
import io
import zipfile
from collections import Counter

from pypdfium2 import PdfDocument

from benchmarks.report import exit_with_verdict, show
from benchmarks.servers import embedded, timed
from tests.processes import megabytes

CROSSWORD = {"kind": "crossword", "size": 15, "require_clues": True}
MAZE = {"kind": "maze"}
MEMORY = 1_000  # Megabytes.
ABOUT_TEN = 12
AS_TYPED = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "…": "..."})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crosswords", type=int, default=100)
    parser.add_argument("--mazes", type=int, default=200)
    arguments = parser.parse_args()
    crosswords, mazes = arguments.crosswords, arguments.mazes

    # A service for each kind, so that each has its own peak of memory.
    with embedded() as (api, pid):
        make_book(api, CROSSWORD, 1)  # Loads the word list.
        few = make_book(api, CROSSWORD, crosswords // 10)
        many = make_book(api, CROSSWORD, crosswords)
        show(f"{crosswords // 10} clued 15×15 crosswords", few, "s")
        show(f"{crosswords} clued 15×15 crosswords", many, "s", under=15)
        show("  peak memory of server and workers", megabytes(pid), "MB", under=MEMORY)
        show("  time for ten times the crosswords", many / few, "×", under=ABOUT_TEN)
        show("  its next edition, from the spreadsheet", next_edition(api), "s", under=5)
    with embedded() as (api, pid):
        make_book(api, MAZE, 1)
        show(f"{mazes} mazes", make_book(api, MAZE, mazes), "s", under=20)
        show("  peak memory of server and workers", megabytes(pid), "MB", under=MEMORY)
        few, many = make_book(api, MAZE, mazes // 2), make_book(api, MAZE, 5 * mazes)
        show(f"{mazes // 2} mazes", few, "s")
        show(f"{5 * mazes:,} mazes", many, "s")
        show("  peak memory of server and workers", megabytes(pid), "MB", under=MEMORY)
        show("  time for ten times the mazes", many / few, "×", under=ABOUT_TEN)
    exit_with_verdict()


def make_book(api, puzzle, count):
    """The seconds from the request to the stored book, which is then checked."""
    sections = [{"count": count, "puzzle": puzzle}]
    seconds, job = timed(api.run, kind="book", seed=count, title="Puzzles", sections=sections)
    path = f"/v1/books/{job['result']['book']}"
    book = api.json(path)
    puzzles = [api.json(f"/v1/puzzles/{each}") for each in book["puzzles"]]
    assert len({str(each.get("passages") or each["solution"]) for each in puzzles}) == count
    # The smallest and the largest book are outside a printer's range of pages.
    unmet = {rule["rule"] for rule in book["preflight"]["rules"] if not rule["met"]}
    assert unmet <= {"least_pages", "most_pages"}, unmet
    check_pages(api.get(f"{path}.pdf").content, puzzles)
    names = zipfile.ZipFile(io.BytesIO(api.get(f"{path}.zip").content)).namelist()
    assert sum(name.endswith("-solution.svg") for name in names) == count
    if puzzle is CROSSWORD:
        report_repeats(puzzles, job["result"]["relaxed"])
    return seconds


def next_edition(api):
    """The seconds to correct one clue of the newest book."""
    path = f"/v1/books/{api.json('/v1/books')['items'][0]['id']}"
    header, first, *rest = api.get(f"{path}/clues.csv").content.splitlines()
    sheet = b"\n".join([header, b",".join([*first.split(b",")[:4], b"Corrected"]), *rest])
    seconds, job = timed(lambda: api.finished(api.post(f"{path}/clues", content=sheet).json()))
    assert [change["after"] for change in job["result"]["changes"]] == ["Corrected"]
    return seconds


def check_pages(interior, puzzles):
    """With another PDF reader than preflight's: each puzzle is there, with all of its clues."""
    pages = (page.get_textpage().get_text_range() for page in PdfDocument(interior))
    pages = ["".join(text.split()).translate(AS_TYPED) for text in pages]
    for number, puzzle in enumerate(puzzles, 1):
        [page] = [text for text in pages if f"Puzzle{number}Solutiononpage" in text]
        for entry in puzzle.get("entries", ()):
            # This reader takes a hyphen at the end of a line for a word's division.
            clue = "".join(entry["clue"].split()).translate(AS_TYPED)
            assert "-" in clue or clue in page, (number, clue)


def report_repeats(crosswords, relaxed):
    uses = Counter(entry["answer"] for each in crosswords for entry in each["entries"])
    most = max(2, len(crosswords) // 5)
    over = [word for word, count in uses.items() if count > (1 if len(word) >= 7 else most)]
    assert relaxed or not over, over
    if over:
        show(f"  answers over the repeat rules among {len(crosswords)}, as reported", len(over))


if __name__ == "__main__":
    main()
