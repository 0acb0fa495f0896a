"""The commands that make books."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from gridwright.cli.client import Json, connect, given, repeatable, route
from gridwright.cli.declaring import client_command
from gridwright.cli.delivery import BookDelivery, save
from gridwright.cli.files import check_output, read_input
from gridwright.cli.flags import AsJson, Generating, Series, argument, flag
from gridwright.cli.recipes import read_recipe, store_word_files
from gridwright.cli.reporting import show_json, show_table
from gridwright.engine.errors import InvalidInput

commands = typer.Typer()


@commands.command()
@client_command
def book(
    recipe: Annotated[str, argument("RECIPE", "A TOML file of the book's fields. - is stdin.")],
    *,
    trim: Annotated[str | None, flag("The page's size, such as 6x9 or A4.")] = None,
    large_print: Annotated[bool | None, flag("Clues of 16 pt or more.")] = None,
    printer: Annotated[str | None, flag("kdp (default) or lulu.")] = None,
    cover_style: Annotated[
        str | None, flag("classic, large_print, children, festive or modern.")
    ] = None,
    interior_style: Annotated[str | None, flag("standard (default), classic or children.")] = None,
    series: Series = None,
    generating: Generating,
    delivery: BookDelivery,
) -> None:
    """Make a book of puzzles, ready to print.

    A flag overrides the recipe.
    """
    delivery.check()
    styles = {"printer": printer, "cover_style": cover_style, "interior_style": interior_style}
    request = read_recipe(recipe) | given({"trim": trim, "large_print": large_print} | styles)
    request |= given({"series": series}) | generating.fields()
    with connect() as api:
        store_word_files(api, request, Path(recipe).parent)
        delivery.deliver_job(api, api.run(request))


@commands.command()
@client_command
def books(
    *,
    all_editions: Annotated[bool, flag("List the earlier editions too.", "--all-editions")] = False,
    as_json: AsJson = False,
) -> None:
    """List your books, with the id of each one's latest edition."""
    with connect() as api:
        page = api.collect("/books", all_editions=all_editions)
    if as_json:
        show_json(page)
        return
    columns = ("id", "volume", "edition", "pages", "title")
    rows = [[str(book.get(name) or "") for name in columns] for book in page["items"]]
    show_table([name.upper() for name in columns], rows)


@commands.command()
@client_command
def rebind(
    book_id: Annotated[str, argument("ID", "The id of a book's latest edition.")],
    *,
    replace: Annotated[
        list[str] | None,
        flag(
            "A puzzle to make anew, or to swap for a stored one. Repeat for more.",
            metavar="NUMBER[=ID]",
        ),
    ] = None,
    title: Annotated[
        list[str] | None, flag("A puzzle's new title. Repeat for more.", metavar="NUMBER=TEXT")
    ] = None,
    clue: Annotated[
        list[str] | None, flag("A new clue, as 3:14A=TEXT. Repeat for more.", metavar="PLACE=TEXT")
    ] = None,
    design: Annotated[
        list[str] | None, flag("A design field to change. Repeat for more.", metavar="FIELD=VALUE")
    ] = None,
    drop_cover_picture: Annotated[
        bool, flag("Go back to the drawn cover.", "--drop-cover-picture")
    ] = False,
    only_latest: Annotated[
        bool, flag("Refuse if the book has a later edition than this one.", "--only-latest")
    ] = False,
    delivery: BookDelivery,
) -> None:
    """Bind a book's next edition, with puzzles corrected or replaced."""
    delivery.check()
    rebinding = {
        "replace": [_replacement(typed) for typed in replace or ()],
        "correct": _corrections(title or [], clue or []),
        "design": {
            field: value or None
            for field, value in (
                _parts(r"(\w+)", typed, "--design", "trim=6x9") for typed in design or ()
            )
        },
        "drop_cover_picture": drop_cover_picture,
        "only_latest": only_latest,
    }
    with connect() as api:
        delivery.deliver_job(api, api.run_from(route("books", book_id, "rebind"), json=rebinding))


@commands.command()
@client_command
def clues(
    book_id: Annotated[str, argument("ID", "A book's id.")],
    file: Annotated[Path, argument("FILE", "The .csv to write.")],
) -> None:
    """Write all of a book's clues to a spreadsheet, for `gridwright proof`."""
    check_output(file, ("csv",))
    with connect() as api:
        save(file, api.download(route("books", book_id, "clues.csv")))


@commands.command()
@client_command
def proof(
    book_id: Annotated[str, argument("ID", "The id of a book's latest edition.")],
    file: Annotated[str, argument("FILE", "Its corrected clues, as CSV, xlsx or ods.")],
    *,
    delivery: BookDelivery,
) -> None:
    """Bind a book's next edition with the clues of a spreadsheet."""
    _bind_with(route("books", book_id, "clues"), file, delivery)


@commands.command()
@client_command
def cover(
    book_id: Annotated[str, argument("ID", "The id of a book's latest edition.")],
    file: Annotated[str, argument("PICTURE", "A PNG or JPEG of the front or the whole cover.")],
    *,
    delivery: BookDelivery,
) -> None:
    """Bind a book's next edition with your own cover picture."""
    _bind_with(route("books", book_id, "cover"), file, delivery)


def _bind_with(path: str, file: str, delivery: BookDelivery) -> None:
    delivery.check()
    options = {"content": read_input(file), "params": {"only_latest": True}}
    headers = repeatable() | {"Content-Type": "application/octet-stream"}
    with connect() as api:
        delivery.deliver_job(api, api.run_from(path, headers=headers, **options))


def _corrections(titles: list[str], clues: list[str]) -> list[Json]:
    by_number: dict[int, Json] = defaultdict(lambda: {"clues": []})
    for typed in titles:
        number, text = _parts(r"(\d{1,6})", typed, "--title", "3=Fresh Start")
        by_number[int(number)]["title"] = text
    for typed in clues:
        number, entry, way, text = _parts(
            r"(\d{1,6}):(\d{1,6})([AaDd])", typed, "--clue", "3:14A=Pet"
        )
        direction = "across" if way in "Aa" else "down"
        by_number[int(number)]["clues"].append(
            {"number": int(entry), "direction": direction, "clue": text}
        )
    return [{"number": number} | fields for number, fields in by_number.items()]


def _parts(key: str, typed: str, name: str, example: str) -> tuple[str, ...]:
    if found := re.fullmatch(f"{key}=(.*)", typed, re.DOTALL):
        return found.groups()
    raise InvalidInput("invalid_request", f"{name}: {typed!r} is not of the form {example!r}.")


def _replacement(typed: str) -> Json:
    number, _, puzzle_id = typed.partition("=")
    if not number.isdecimal():
        message = f"--replace: {typed!r} is not of the form 12 or 12=ID."
        raise InvalidInput("invalid_request", message)
    return {"number": int(number), "puzzle": puzzle_id or None}
