"""Looking before storing: how a file of words reads, and what a maze would be."""

import itertools
from typing import Any

from apiflask import APIBlueprint
from pydantic import BaseModel, Field

from gridwright.api.capacity import in_turn
from gridwright.api.common import service
from gridwright.api.spelling import Spelling
from gridwright.api.uploads import FILE_BODY, uploaded_file
from gridwright.engine.errors import GridwrightError, InvalidInput
from gridwright.engine.export import export_puzzle
from gridwright.engine.maze.generate import make_maze
from gridwright.engine.maze.measures import Measures
from gridwright.engine.maze.options import MazeOptions
from gridwright.engine.options import Line
from gridwright.engine.watch import Cancelled, Watch
from gridwright.engine.words.reading import Reading, ReadLimits, ReadOptions, read_word_list
from gridwright.jobs.results import ReadWord, RejectedLine

blueprint = APIBlueprint("previews", __name__, tag="Previews")

SMALL_FILE_BYTES = 1_000_000
READING_SECONDS = 60
CARVING_SECONDS = 10
MOST_MAZE_CELLS = 10_000


class WordsQuery(Spelling, ReadOptions):
    limit: int = Field(100, ge=1, le=1_000, description="How many entries to give.")


class WordsPreview(BaseModel):
    size: int = Field(description="How many entries the file holds.")
    sample: list[ReadWord] = Field(description="The first `limit` of them.")
    rejected: int
    repeated: int
    problems: list[RejectedLine]
    detected: dict[str, Any]


class MazePreviewRequest(MazeOptions):
    seed: int = Field(ge=0, lt=2**53, description="A job with this seed makes the same maze.")
    title: Line | None = None
    author: Line | None = None


class MazePreview(BaseModel):
    cells: int
    measures: Measures
    pictures: dict[str, str] = Field(description="An SVG document for each view.")


@blueprint.post("/previews/words")
@blueprint.input(WordsQuery, location="query", arg_name="query")
@blueprint.output(WordsPreview)
@blueprint.doc(extensions={"requestBody": FILE_BODY})
def preview_words(query: WordsQuery) -> Any:
    """Read a file of words as an import would, without a list or a job"""
    reading = _read_in_turn(query)
    first = itertools.islice(reading.entries.values(), query.limit)
    return {
        "size": len(reading.entries),
        "sample": [entry._asdict() for entry in first],
        "rejected": reading.rejected,
        "repeated": reading.repeated,
        "problems": [problem._asdict() for problem in reading.problems],
        "detected": reading.detected,
    }


@blueprint.post("/previews/maze")
@blueprint.input(MazePreviewRequest, arg_name="wanted")
@blueprint.output(MazePreview)
def preview_maze(wanted: MazePreviewRequest) -> MazePreview:
    """Draw a maze as its job would, and store nothing"""
    most = min(MOST_MAZE_CELLS, service().settings.max_maze_cells)
    try:
        maze = make_maze(wanted, wanted.seed, Watch(CARVING_SECONDS), max_cells=most)
    except InvalidInput as error:
        if error.code != "limit_exceeded":
            raise
        message = f"A preview has at most {most:,} cells. A larger maze needs a job."
        raise InvalidInput("too_large_for_preview", message) from None
    maze = maze.model_copy(update={"title": wanted.title, "author": wanted.author})
    pictures = {view: export_puzzle(maze, "svg", view).decode() for view in maze.views}
    return MazePreview(cells=maze.cells, measures=maze.measures, pictures=pictures)


def _read_in_turn(query: WordsQuery) -> Reading:
    """A small file may unpack to a large one, and then waits for its turn like any other."""
    largest = service().settings.max_upload_bytes
    with uploaded_file("max_upload_bytes", "Split the file.") as content:
        try:
            return _read(content, query, min(SMALL_FILE_BYTES, largest))
        except GridwrightError as error:
            if error.details.get("limit") != "max_upload_bytes":
                raise
        with in_turn(is_large=True):
            return _read(content, query, largest)


def _read(content: bytes, query: WordsQuery, max_bytes: int) -> Reading:
    settings = service().settings
    alphabet = query.own_alphabet()
    options = ReadOptions(**query.model_dump(include=set(ReadOptions.model_fields)))
    limits = ReadLimits(max_bytes, settings.max_entries, settings.max_clue_length)
    watch = Watch(is_cancelled=Watch(READING_SECONDS).out_of_time)
    try:
        is_unnamed = query.model_fields_set.isdisjoint(Spelling.model_fields)
        return read_word_list(content, alphabet, options, limits, watch, adopt_alphabet=is_unnamed)
    except Cancelled:
        message = f"The file was not read in {READING_SECONDS} s. Import it with `dry_run`."
        raise InvalidInput("too_large_for_preview", message) from None
