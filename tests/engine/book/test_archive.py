import hashlib
import io
import json
from zipfile import ZipFile

from gridwright.engine.book.archive import book_archive
from gridwright.engine.book.binding import BookSection, bind_book
from gridwright.engine.book.design import BookDesign
from gridwright.engine.crossword.puzzle import Crossword
from tests.engine.book.samples import crossword, maze


def test_the_zip_holds_everything_that_its_manifest_lists():
    turkish = crossword()
    turkish.solution[1][1] = "Ş"
    sections = [BookSection("Words", [crossword(), turkish]), BookSection(None, [maze()])]
    book = bind_book(BookDesign(), sections)
    content = book_archive(book, sections, ["a", "b", "c"], {"job": "j"})
    archive = ZipFile(io.BytesIO(content))
    manifest = json.loads(archive.read("manifest.json"))

    assert (archive.read("interior.pdf"), archive.read("cover.pdf")) == (book.interior, book.cover)
    names = set(archive.namelist()) - {"manifest.json"}
    assert manifest["sha256"] == {n: hashlib.sha256(archive.read(n)).hexdigest() for n in names}
    assert manifest["origin"] == {"job": "j"}
    first, second, third = manifest["puzzles"]
    extensions = {name.rpartition(".")[2] for name in first["files"]}
    assert extensions == {"json", "svg", "txt", "ipuz", "puz", "jpz", "xd"}
    assert Crossword.model_validate_json(archive.read("puzzles/0001.json")) == crossword()
    assert "puzzles/0002.puz" not in names
    assert any(note.startswith("No .puz") for note in second["notes"])
    assert (third["id"], third["section"], third["page"]) == ("c", 1, book.places[2][0])
    assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
    assert book_archive(book, sections, ["a", "b", "c"], {"job": "j"}) == content
