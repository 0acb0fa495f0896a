"""The flags that several commands share. Each is named for a field of the API, and has no default
or range of its own: what is not given is not sent, and the service judges what is."""

import json
import re
from dataclasses import asdict, dataclass
from typing import Annotated, Any

import typer

from gridwright.cli.client import Json, given
from gridwright.engine.errors import InvalidInput


def flag(help: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False)


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, help=help, show_default=False)


AsJson = Annotated[bool, flag("Print one JSON object, for scripts.", "--json")]
Effort = Annotated[str | None, flag("How long to improve: first, good (default) or best.")]
Count = Annotated[int | None, flag("How many to make. Their files are numbered.")]
Series = Annotated[
    str | None, flag("Repeat nothing of earlier puzzles of this name.", metavar="NAME")
]
Difficulty = Annotated[int | None, flag("From 1 to 5.")]
Wordlists = Annotated[
    list[str] | None,
    flag(
        "A word file, or a stored list. Repeat for layers: the earlier wins. Default: built in.",
        "--wordlist",
        metavar="FILE|NAME",
    ),
]


class Fields:
    def fields(self: Any) -> Json:
        return given(asdict(self))


@dataclass
class Generating(Fields):
    seed: Annotated[int | None, flag("The same seed gives the same result.")] = None
    time_limit: Annotated[float | None, flag("When to give up.", metavar="SECONDS")] = None
    title: Annotated[str | None, flag("Printed above it.")] = None
    author: Annotated[str | None, flag("Printed under the title.")] = None
    field: Annotated[
        list[str] | None,
        flag("Any other field of the API, as JSON. Repeat for more.", metavar="NAME=VALUE"),
    ] = None

    def fields(self) -> Json:
        fields = super().fields()
        further = assignments(fields.pop("field", ()), "--field", "circles=[[0,0]]")
        return fields | further


@dataclass
class Spelling(Fields):
    language: Annotated[
        str | None, flag("Of word files, or of the built-in list: de, id, tr. Default: en.")
    ] = None
    alphabet: Annotated[str | None, flag("Letters of your own, in place of the language's.")] = None
    keep_accents: Annotated[
        bool | None, flag("Keep Ä, Ö, Ü and the like as letters.", "--keep-accents")
    ] = None


@dataclass
class Reading(Fields):
    """Each overrides one guess about a word file."""

    format: Annotated[
        str | None, flag("Of the word file, such as lines, dict, pairs, csv, json or anki.")
    ] = None
    encoding: Annotated[str | None, flag("Such as utf-16-le or windows-1254.")] = None
    separator: Annotated[str | None, flag("One character, or tab, dash or space.")] = None
    header: Annotated[bool | None, flag("Whether a row names the columns.")] = None
    skip: Annotated[int | None, flag("Lines above the header or the first entry.")] = None
    columns: Annotated[str | None, flag("What each holds, such as word,-,clue.")] = None
    sheet: Annotated[str | None, flag("A workbook's sheet, by name or number.")] = None
    quotes: Annotated[bool | None, flag("Whether double quotes enclose a cell.")] = None
    comments: Annotated[bool | None, flag("Whether '# ' and '//' start a comment.")] = None
    formula_guard: Annotated[bool | None, flag("Whether to drop the ' before =1+1.")] = None


@dataclass
class WordChoice(Fields):
    min_score: Annotated[int | None, flag("The least score of a word. Default: 1.")] = None
    require_clues: Annotated[
        bool | None, flag("Use only words that have a clue.", "--require-clues")
    ] = None
    clue_difficulty: Annotated[str | None, flag("easy, medium, hard or mixed (default).")] = None


@dataclass
class Subject(Fields):
    topic: Annotated[str | None, flag("Such as christmas. `gridwright topics` lists them.")] = None
    audience: Annotated[str | None, flag("children, for ages 7 to 10.")] = None


@dataclass
class Filling(Subject):
    series: Series = None
    effort: Effort = None
    count: Count = None
    parallel: Annotated[int | None, flag("How many searches run side by side. Default: 1.")] = None
    exclude: Annotated[list[str] | None, flag("Not to use. Repeat for more.", metavar="WORD")] = (
        None
    )
    include: Annotated[list[str] | None, flag("Must appear. Likewise.", metavar="WORD")] = None
    max_shared_substring: Annotated[
        int | None, flag("The most letters in a row that two entries may share.")
    ] = None
    allow_inflections: Annotated[bool | None, flag("Whether EAT and EATS may both appear.")] = None


def numbers(text: str | None, name: str, example: str, *counts: int) -> list[int] | None:
    """Whole numbers, as in `3,4` or `15x21`, and one of `counts` of them."""
    if text is None:
        return None
    parts = re.split(r"\s*[,xX×]\s*", text.strip())
    if len(parts) not in counts or not all(re.fullmatch("[0-9]{1,9}", part) for part in parts):
        raise InvalidInput("invalid_request", f"{name}: {text!r} is not of the form {example}.")
    return [int(part) for part in parts]


def assignments(texts: list[str], name: str, example: str) -> Json:
    """`NAME=VALUE` pairs. A value that is not JSON is text."""
    fields = {}
    for text in texts:
        key, sign, value = text.partition("=")
        if not sign:
            raise InvalidInput("invalid_request", f"{name}: {text!r} is not of the form {example}.")
        try:
            fields[key.strip()] = json.loads(value)
        except (ValueError, RecursionError):
            fields[key.strip()] = value
    return fields
