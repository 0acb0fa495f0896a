"""The commands that make crosswords."""

from typing import Annotated

import typer

from gridwright.cli.client import Client, Json, connect, given
from gridwright.cli.declaring import client_command
from gridwright.cli.delivery import PuzzleDelivery
from gridwright.cli.files import read_input
from gridwright.cli.flags import (
    Effort,
    Filling,
    Generating,
    Reading,
    Spelling,
    Subject,
    WordChoice,
    Wordlists,
    argument,
    flag,
    numbers,
)
from gridwright.cli.grid_files import Region, refill_fields, rows_of
from gridwright.cli.reporting import say
from gridwright.cli.word_files import list_name, list_names
from gridwright.engine.errors import GridwrightError, InvalidInput

commands = typer.Typer()

FILL_SECONDS = 60
"""For a `fill` that counts, in place of a count's hour."""


@commands.command()
@client_command
def fill(
    grid: Annotated[
        str,
        argument(
            "GRID", "Rows of '.', '#' and letters, or a .puz, .ipuz, .jpz or .xd. - is stdin."
        ),
    ],
    *,
    wordlists: Wordlists = None,
    choice: WordChoice,
    filling: Filling,
    region: Annotated[
        str | None,
        flag("Cells of a puzzle file to fill anew, from 0.", metavar="TOP,LEFT,BOTTOM,RIGHT"),
    ] = None,
    extra_blocks: Annotated[
        int | None, flag("The most blocks to add where they help. A symmetric pair is 2.")
    ] = None,
    strategy: Annotated[str | None, flag("fast (default), or plain for teaching.")] = None,
    spelling: Spelling,
    generating: Generating,
    delivery: PuzzleDelivery,
) -> None:
    """Fill a grid with words."""
    box = numbers(region, "--region", "0,0,3,3", 4)
    fields = filling.fields() | given({"strategy": strategy, "extra_blocks": extra_blocks})
    content = read_input(grid)
    rows = rows_of(content)
    if rows is not None and box:
        message = (
            "--region is for a .puz, .ipuz, .jpz or .xd. In rows of text, clear cells with '.'."
        )
        raise InvalidInput("invalid_combination", message)
    if rows is not None and any("*" in row for row in rows):
        fields = _as_count(fields)
    request = {"kind": "fill"} | fields | choice.fields() | generating.fields()
    with connect() as api:
        delivery.check(api, "crossword")
        request |= _lists(api, wordlists, spelling)
        if rows is None:
            request |= refill_fields(api, content, Region(*box) if box else None, spelling.language)
        job = api.run(request | given({"grid": rows}))
        if job["result"].get("count") == 0:
            raise _no_fill(job)
        delivery.deliver_job(api, job)


@commands.command("enumerate")
@client_command
def count_fills(
    grid: Annotated[str, argument("GRID", "Rows of text, as for fill. '*' is left open.")],
    *,
    wordlists: Wordlists = None,
    choice: WordChoice,
    keep: Annotated[int | None, flag("How many of the best fills to keep. Default: 1.")] = None,
    spelling: Spelling,
    generating: Generating,
    delivery: PuzzleDelivery,
) -> None:
    """Count every fill of a grid."""
    if (rows := rows_of(read_input(grid))) is None:
        raise InvalidInput("unknown_format", "enumerate takes rows of text, not a puzzle file.")
    request = given({"kind": "enumerate", "grid": rows, "keep": keep})
    request |= choice.fields() | generating.fields()
    with connect() as api:
        delivery.check(api, "crossword")
        delivery.deliver_job(api, api.run(request | _lists(api, wordlists, spelling)))


@commands.command()
@client_command
def crossword(
    *,
    size: Annotated[str | None, flag("15 (default), or width by height: 13x17.")] = None,
    style: Annotated[
        str | None, flag("american, british, indonesian or turkish. Default: the language's.")
    ] = None,
    theme: Annotated[
        list[str] | None, flag("A word to build it round. Repeat for more.", metavar="WORD[=CLUE]")
    ] = None,
    auto_theme: Annotated[
        bool | None, flag("Take a built-in theme and its title.", "--auto-theme")
    ] = None,
    symmetry: Annotated[str | None, flag("rotational (default), mirror or none.")] = None,
    word_count: Annotated[int | None, flag("How many entries to aim for.")] = None,
    block_share: Annotated[float | None, flag("The share of blocks to aim for, as 0.16.")] = None,
    wordlists: Wordlists = None,
    favour_first_list: Annotated[bool | None, flag("Use as much of it as possible.")] = None,
    choice: WordChoice,
    filling: Filling,
    spelling: Spelling,
    generating: Generating,
    delivery: PuzzleDelivery,
) -> None:
    """Design, fill and clue a crossword."""
    sides = numbers(size, "--size", "15 or 13x17", 1, 2)
    design = {
        "kind": "crossword",
        "size": sides[0] if sides and len(sides) == 1 else sides,
        "style": style,
        "theme": [_theme_word(typed) for typed in theme or ()],
        "auto_theme": auto_theme,
        "symmetry": symmetry,
        "word_count": word_count,
        "block_share": block_share,
        "favour_first_list": favour_first_list,
    }
    request = given(design) | choice.fields() | filling.fields() | generating.fields()
    with connect() as api:
        delivery.check(api, "crossword")
        delivery.deliver_job(api, api.run(request | _lists(api, wordlists, spelling)))


@commands.command()
@client_command
def freeform(
    words: Annotated[
        str | None,
        argument("WORDS", "A word file, a stored list, or - for stdin. Default: built in."),
    ] = None,
    *,
    max_width: Annotated[int | None, flag("In cells.")] = None,
    max_height: Annotated[int | None, flag("In cells.")] = None,
    pick: Annotated[int | None, flag("How many words to draw. Default: all.")] = None,
    tags: Annotated[
        list[str] | None, flag("Draw only words with it.", "--tag", metavar="TAG")
    ] = None,
    exclude: Annotated[
        list[str] | None, flag("Not to draw. Repeat for more.", metavar="WORD")
    ] = None,
    word_bank: Annotated[bool | None, flag("List the words beside it.", "--word-bank")] = None,
    hidden_word: Annotated[str | None, flag("A solution word, read from marked cells.")] = None,
    reveal: Annotated[float | None, flag("Cells to give away, or below 1 their share.")] = None,
    reveal_letters: Annotated[str | None, flag("Letters to give away, such as AEIOU.")] = None,
    effort: Effort = None,
    subject: Subject,
    choice: WordChoice,
    spelling: Spelling,
    reading: Reading,
    generating: Generating,
    delivery: PuzzleDelivery,
) -> None:
    """Lay out your own words as a loose crossword."""
    layout = {
        "kind": "freeform",
        "max_width": max_width,
        "max_height": max_height,
        "pick": pick,
        "tags": tags,
        "exclude": exclude,
        "word_bank": word_bank,
        "hidden_word": hidden_word,
        "reveal": reveal,
        "reveal_letters": reveal_letters,
        "effort": effort,
    }
    request = given(layout) | subject.fields() | choice.fields() | generating.fields()
    with connect() as api:
        delivery.check(api, "crossword")
        request |= {"language": "en"} if words is None else {}
        request |= spelling.fields()
        if words is not None:
            # Where every word is wanted, a rejected line matters on every run.
            formats = spelling.fields(), reading.fields()
            request["wordlists"] = [list_name(api, words, *formats, always_report=not pick)]
        delivery.deliver_job(api, api.run(request))


def _lists(api: Client, sources: list[str] | None, spelling: Spelling) -> Json:
    if sources:
        return {"wordlists": list_names(api, sources, spelling.fields())}
    if spelling.fields().keys() - {"language"}:
        message = "A built-in list has its own alphabet. Give your words with --wordlist FILE."
        raise InvalidInput("invalid_combination", message)
    return {} if spelling.language in (None, "en") else spelling.fields()


def _theme_word(typed: str) -> Json:
    word, _, clue = typed.partition("=")
    return {"word": word, "clue": clue or None}


def _as_count(fields: Json) -> Json:
    """Only the `enumerate` kind can leave a cell open."""
    for name in sorted(fields.keys() - {"count"}):
        message = f"--{name.replace('_', '-')} cannot be used on a grid with '*' cells."
        raise InvalidInput("invalid_combination", message)
    say("The grid has '*' cells, so its fills are counted and the best is kept.")
    return {"kind": "enumerate", "keep": fields.get("count", 1), "time_limit": FILL_SECONDS}


def _no_fill(job: Json) -> GridwrightError:
    if job["result"]["complete"]:
        return GridwrightError("unfillable", "The grid has no fill in these lists.", job=job["id"])
    message = "The time ran out before a fill was found. Raise --time-limit."
    return GridwrightError("timeout", message, job=job["id"])
