"""What a finished job's result tells a person, on standard error."""

from collections.abc import Iterator
from itertools import chain, repeat

from gridwright.cli.client import Json
from gridwright.cli.reporting import say


def summarise(job: Json) -> None:
    for sentence in sentences_about(job):
        say(sentence)


def sentences_about(job: Json) -> Iterator[str]:
    request, result = job["request"], job["result"]
    if job["kind"] == "import":
        counts = ("added", "updated", "unchanged", "removed", "repeated", "rejected")
        told = [f"{result[name]:,} {name}" for name in counts if result[name] or name == "added"]
        yield f"Words: {', '.join(told)}." + " Nothing was stored." * result["dry_run"]
        return
    if "count" in result:
        yield f"Fills: {'' if result['complete'] else 'at least '}{result['count']:,}."
    if "book" in result:
        yield f"Book {result['book']}, seed {request['seed']}: {result['pages']:,} pages."
        yield from _changes(result.get("edition", 1), result.get("changes", []))
        yield from _preflight(result["preflight"])
        if "model_written" in result:
            yield result["model_written"]["notice"]
    puzzles = result.get("puzzles", [])
    # Without `fills`, a result describes only its first puzzle.
    described: Iterator[Json] = chain(result.get("fills", [result]), repeat({}))
    for puzzle_id, figures in zip(puzzles, described, strict=False):
        facts = ", ".join(_facts(figures))
        seed = f", seed {request['seed']}" if figures else ""
        yield f"Puzzle {puzzle_id}{seed}" + (f": {facts}." if facts else ".")
        if job["kind"] in ("fill", "crossword") and figures.get("weakest"):
            yield f"Weakest: {', '.join(map(_scored_entry, figures['weakest']))}."
    if blocks := result.get("added_blocks"):
        places = "; ".join(f"row {row + 1}, column {col + 1}" for row, col in blocks)
        yield f"Blocks added: {places}."
    if result.get("proved_best"):
        which = "The first fill" if len(puzzles) > 1 else "This fill"
        yield f"{which} is proved best: by its worst word and then its mean, no other beats it."
    yield from _shortfalls(request, result)


def _scored_entry(entry: Json) -> str:
    return f"{entry['number']}{entry['direction'][0].upper()} {entry['answer']} {entry['score']}"


def _facts(figures: Json) -> Iterator[str]:
    if "placed" in figures:
        yield f"{figures['placed']} words, {figures['crossings']} crossings"
    if figures.get("mean_score") is not None:
        yield f"mean score {figures['mean_score']:g}, least {figures['least_score']}"
    if figures.get("missing_clues"):
        yield f"{figures['missing_clues']} without a clue"
    if "difficulty" in figures:
        yield f"difficulty {figures['difficulty']}"
    if "dead_ends" in figures.get("measures", ()):
        yield f"{figures['measures']['dead_ends']:,} dead ends"
    if figures.get("par") is not None:
        yield f"par {figures['par']}"
    for run in figures.get("runs", ()):
        yield f"{run['strategy']} scores {run['score']}"
    if figures.get("winnable") is False:
        yield "it cannot be won"


def _changes(edition: int, changes: list[Json], most: int = 20) -> Iterator[str]:
    if edition > 1:
        count = sum(change["kind"] != "branch" for change in changes)
        yield f"Edition {edition}. Changes: {count or 'none'}."
        yield from (change["message"] for change in changes[:most])


def _preflight(preflight: Json) -> Iterator[str]:
    if preflight["passed"]:
        yield "It passes the printer's preflight."
    for rule in preflight["rules"]:
        if not rule["met"]:
            yield f"Preflight, {rule['rule']}: {rule['measured']} (required: {rule['required']})."


def _shortfalls(request: Json, result: Json) -> Iterator[str]:
    for word in result.get("unplaced", ()):
        place = f" of puzzle {word['puzzle_number']}" if "puzzle_number" in word else ""
        yield f"Left out{place}: {word['message']}"
    if (made := len(result.get("puzzles", ()))) and made < request.get("count", 1):
        yield f"Only {made} of the {request['count']} were found."
    if result.get("targets_met") is False:
        yield "The lists could not fill a grid with that word count or share of blocks."
    yield from result.get("warnings", ())
    if result.get("relaxed"):
        yield result["relaxed"]["message"]
    if result.get("time_limit_reached") or result.get("complete") is False:
        yield "The time limit cut the search short."
