"""A book as one zip: its interior, its cover, each puzzle's files, and a manifest."""

import hashlib
import io
import json
from collections.abc import Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gridwright.engine.book.binding import BookSection, BoundBook
from gridwright.engine.catalogue import puzzle_types, type_of
from gridwright.engine.drawing.svg import to_svg
from gridwright.engine.errors import InvalidInput
from gridwright.engine.export import export_with_notes
from gridwright.engine.puzzle import Puzzle
from gridwright.engine.watch import Watch

__all__ = ["book_archive"]

MANIFEST_VERSION = 1


class Archive:
    """An edition as it was bound, whatever has become of its puzzles in the library since."""

    def __init__(self, content: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(content))
        self._manifest = json.loads(self._zip.read("manifest.json"))
        self.listed: list[dict[str, Any]] = self._manifest["puzzles"]

    def pages(self) -> tuple[bytes, list[str | None]]:
        return self._zip.read("interior.pdf"), self._manifest.get("page_fingerprints", [])

    def puzzle(self, number: int) -> Puzzle:
        model: type[Puzzle] = puzzle_types()[self.listed[number - 1]["type"]].model
        return model.model_validate_json(self._document(number))

    def puzzles(self) -> list[Puzzle]:
        return [self.puzzle(each["number"]) for each in self.listed]

    def files_of(self, number: int, puzzle: Puzzle) -> tuple[dict[str, bytes], list[str]] | None:
        """None unless this puzzle is the one with that number."""
        if number > len(self.listed) or self._document(number) != puzzle.model_dump_json().encode():
            return None
        listed = self.listed[number - 1]
        return {name: self._zip.read(name) for name in listed["files"]}, listed["notes"]

    def _document(self, number: int) -> bytes:
        return self._zip.read(f"{_stem(number)}.json")


def book_archive(
    bound: BoundBook,
    sections: Sequence[BookSection],
    puzzle_ids: Sequence[str],
    origin: dict[str, Any],
    watch: Watch | None = None,
    *,
    earlier: Archive | None = None,
) -> bytes:
    """`puzzle_ids` is in the order of the book. The same arguments give the same bytes.

    The files of a puzzle that is the same in the `earlier` edition are taken from there.
    """
    watch = watch or Watch()
    puzzles = [(n, puzzle) for n, section in enumerate(sections) for puzzle in section.puzzles]
    output, digests, listed = io.BytesIO(), {}, []
    with ZipFile(output, "w") as archive:

        def store(name: str, content: bytes) -> None:
            entry = ZipInfo(name)  # Dated 1980, not now.
            entry.create_system, entry.external_attr = 3, 0o644 << 16  # As on Unix, anywhere.
            archive.writestr(entry, content, ZIP_DEFLATED)
            digests[name] = hashlib.sha256(content).hexdigest()

        store("interior.pdf", bound.interior)
        store("cover.pdf", bound.cover)
        rows = zip(puzzles, puzzle_ids, bound.places, strict=True)
        for number, ((section, puzzle), puzzle_id, (page, solution_page)) in enumerate(rows, 1):
            watch.out_of_time()
            kept = earlier.files_of(number, puzzle) if earlier else None
            files, notes = kept or _files_of(puzzle, _stem(number))
            for name, content in files.items():
                store(name, content)
            listed.append(
                {"number": number, "id": puzzle_id, "type": puzzle.type, "section": section}
                | {"page": page, "solution_page": solution_page}
                | {"files": list(files), "notes": notes}
            )
        manifest = {
            "version": MANIFEST_VERSION,
            "pages": bound.pages,
            "preflight": bound.preflight.model_dump(mode="json"),
            "sections": [{"title": each.title, "count": len(each.puzzles)} for each in sections],
            "puzzles": listed,
            "page_fingerprints": bound.fingerprints,
            "origin": origin,
            "sha256": digests,
        }
        store("manifest.json", json.dumps(manifest, indent=1).encode())
    return output.getvalue()


def _stem(number: int) -> str:
    return f"puzzles/{number:04}"


def _files_of(puzzle: Puzzle, stem: str) -> tuple[dict[str, bytes], list[str]]:
    """By name, and notes on what a format could not hold or had to refuse."""
    files, notes = {f"{stem}.json": puzzle.model_dump_json().encode()}, []
    for view, name in (("puzzle", f"{stem}.svg"), ("solution", f"{stem}-solution.svg")):
        files[name] = to_svg(type_of(puzzle).picture(puzzle, view), title=puzzle.title)
    # A playable page is no use in a layout, and would be larger than all the rest.
    own_formats = [format for format in type_of(puzzle).files if format != "html"]
    for format in ("txt", *own_formats) if own_formats else ():
        try:
            export = export_with_notes(puzzle, format)
        except InvalidInput as refusal:
            notes.append(f"No .{format}: {refusal.message}")
            continue
        files[f"{stem}.{format}"] = export.content
        notes += [f".{format}: {note}" for note in export.notes]
    return files, notes
