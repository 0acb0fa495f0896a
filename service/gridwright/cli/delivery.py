"""Where puzzles and books go: into files, into the terminal, or out as JSON."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from gridwright.cli.client import Client, Json, route
from gridwright.cli.files import check_output, format_of, write_whole
from gridwright.cli.flags import AsJson, flag
from gridwright.cli.reporting import say, show, show_json
from gridwright.cli.summaries import summarise
from gridwright.engine.errors import GridwrightError, InvalidInput

Outputs = Annotated[
    list[Path] | None,
    flag(
        "A file to write, in the format of its extension. Repeat for more.",
        "-o",
        "--output",
        metavar="FILE",
    ),
]
Cover = Annotated[Path | None, flag("A PDF to write a book's cover to.", metavar="FILE")]


@dataclass
class PuzzleDelivery:
    output: Outputs = None
    solution: Annotated[Path | None, flag("A further file, for the solution.", metavar="FILE")] = (
        None
    )
    view: Annotated[str | None, flag("puzzle or solution; plain (maze); replay (forage).")] = None
    paper: Annotated[Literal["a4", "letter"] | None, flag("For a PDF.")] = None
    puz_version: Annotated[
        Literal["1.3", "2.0"] | None, flag("For a .puz. 1.3 suits older apps.")
    ] = None
    name_line: Annotated[
        bool | None, flag("Head a word puzzle's PDF with lines for a name and date.", "--name-line")
    ] = None
    grey_blocks: Annotated[
        bool | None, flag("Grey blocks in a picture or PDF, which save ink.", "--grey-blocks")
    ] = None
    as_json: AsJson = False

    def run(self, api: Client, request: Json) -> None:
        self.check(api, type_made_by(api, request["kind"]))
        self.deliver_job(api, api.run(request))

    def check(self, api: Client, type: str, streamed: str | None = None) -> None:
        """Before the work, since the service would object only once that is done."""
        offered = api.catalogue["types"][type]
        if self.view not in (None, *offered["views"]):
            message = f"--view: a {type} has the views {', '.join(offered['views'])}."
            raise InvalidInput("unknown_view", message)
        files = self._files()
        for path, view in files:
            check_output(path, ("svg", "json") if view == "replay" else offered["formats"])
        _refuse_same_file([path for path, _ in files])
        formats = {streamed, *(format_of(path) for path, _ in files)}
        for name, value, format in (
            ("--paper", self.paper, "pdf"),
            ("--name-line", self.name_line, "pdf"),
            ("--puz-version", self.puz_version, "puz"),
        ):
            if value and format not in formats:
                message = f"{name} is for a .{format} file. Name one with -o."
                raise InvalidInput("invalid_combination", message)
        if self.name_line and not offered["name_line"]:
            raise InvalidInput("invalid_combination", f"--name-line is not for a {type}.")
        if self.view == "replay" and not (self.output or streamed):
            raise InvalidInput("invalid_combination", "A replay moves. Name an .svg with -o.")

    def deliver_job(self, api: Client, job: Json, strategy: str | None = None) -> None:
        if not self.as_json:
            summarise(job)
        request = job["request"]
        # A grid that lacks clues cannot be solved, so it is its fill that is of interest.
        lacks_clues = job["kind"] == "crossword" and job["result"]["missing_clues"]
        self.deliver(
            api,
            job["result"]["puzzles"],
            job=job,
            strategy=strategy,
            is_series=request.get("count", request.get("keep", 1)) > 1,
            text_view="solution" if lacks_clues or job["kind"] in ("fill", "enumerate") else None,
        )

    def deliver(
        self,
        api: Client,
        ids: list[str],
        *,
        job: Json | None = None,
        strategy: str | None = None,
        is_series: bool = False,
        text_view: str | None = None,
    ) -> None:
        written = []
        for number, puzzle_id in enumerate(ids, 1):
            for path, view in self._files():
                if is_series:
                    path = path.with_stem(f"{path.stem}-{number:0{len(str(len(ids)))}}")
                view = view or (text_view if format_of(path) == "txt" else None)
                content = self.exported(api, puzzle_id, format_of(path), view, strategy)
                written.append(save(path, content, self.as_json))
            if not self.output and not self.as_json:
                show("\n" * (number > 1) + _drawn(api, puzzle_id, self.view or text_view))
        if self.as_json:
            puzzles = [api.get(route("puzzles", puzzle_id)) for puzzle_id in ids]
            show_json({"job": job, "puzzles": puzzles, "files": written})

    def exported(
        self, api: Client, puzzle_id: str, format: str, view: str | None, strategy: str | None
    ) -> bytes:
        try:
            return api.download(
                route("puzzles", f"{puzzle_id}.{format}"),
                view=view,
                strategy=strategy if view == "replay" else None,
                paper=self.paper if format == "pdf" else None,
                name_line=self.name_line if format == "pdf" else None,
                grey_blocks=self.grey_blocks if format in ("pdf", "svg", "png") else None,
                puz_version=self.puz_version if format == "puz" else None,
            )
        except GridwrightError as error:
            error.message += f" The puzzle is kept, for `gridwright export {puzzle_id}`."
            raise

    def _files(self) -> list[tuple[Path, str | None]]:
        files = [(path, self.view) for path in self.output or ()]
        return [*files, (self.solution, "solution")] if self.solution else files


@dataclass
class BookDelivery:
    output: Annotated[
        list[Path] | None,
        flag(
            "A .pdf for the pages, or a .zip for everything. Repeat for both.",
            "-o",
            "--output",
            metavar="FILE",
        ),
    ] = None
    cover: Cover = None
    as_json: AsJson = False

    def check(self) -> None:
        for path in self.output or ():
            check_output(path, ("pdf", "zip"))
        if self.cover:
            check_output(self.cover, ("pdf",))
            _refuse_same_file([self.cover, *(self.output or ())])

    def deliver_job(self, api: Client, job: Json) -> None:
        if not self.as_json:
            summarise(job)
        self.deliver(api, job["result"]["book"], job)

    def deliver(self, api: Client, book_id: str, job: Json | None = None) -> None:
        files = {path: route("books", f"{book_id}.{format_of(path)}") for path in self.output or ()}
        if self.cover:
            files[self.cover] = route("books", book_id, "cover.pdf")
        written = [save(path, api.download(source), self.as_json) for path, source in files.items()]
        if self.as_json:
            show_json({"job": job, "book": api.get(route("books", book_id)), "files": written})
        elif not files:
            say(f"The book is stored. Write it with `gridwright export {book_id} -o book.pdf`.")


def type_made_by(api: Client, kind: str) -> str:
    kinds = api.catalogue["kinds"]
    if kind not in kinds:
        raise InvalidInput("unknown_kind", f"KIND is one of {', '.join(kinds)}, not {kind!r}.")
    return str(kinds[kind]["makes"])


def save(path: Path, content: bytes, quietly: bool = False) -> str:
    write_whole(path, content)
    if not quietly:
        say(f"Wrote {path}.")
    return str(path)


def _drawn(api: Client, puzzle_id: str, view: str | None) -> str:
    try:
        return api.download(route("puzzles", f"{puzzle_id}.txt"), view=view).decode().rstrip("\n")
    except InvalidInput as error:
        if error.code != "unsupported_format":
            raise
    from gridwright.cli.dots import in_dots

    picture = api.download(route("puzzles", f"{puzzle_id}.png"), view=view)
    say("It has no text form, so it is drawn in dots. -o puzzle.pdf gives a sharp picture.")
    return in_dots(picture, shutil.get_terminal_size().columns)


def _refuse_same_file(paths: list[Path]) -> None:
    for place, path in enumerate(paths):
        if path.resolve() in (earlier.resolve() for earlier in paths[:place]):
            raise InvalidInput("invalid_combination", f"{path} is named twice. Give each its own.")
