"""The last stage of a book: settle the clues and the order, set the pages, and store it all."""

from dataclasses import replace

from sqlalchemy.orm import Session

from gridwright.engine.book.archive import book_archive
from gridwright.engine.book.binding import BookSection, bind_book, language_warnings
from gridwright.engine.book.declaration import model_written
from gridwright.engine.book.fitting import PageSpace
from gridwright.engine.book.proofing import (
    clued_entries,
    corrected,
    count_built_in_clues,
    with_repeats_checked,
)
from gridwright.engine.catalogue import type_of
from gridwright.engine.errors import GridwrightError
from gridwright.engine.history import History
from gridwright.engine.puzzle import Puzzle
from gridwright.jobs.kinds.book import BookRequest
from gridwright.store.amendments import Amendment, save_amended
from gridwright.store.books import save_book
from gridwright.store.jobs import origin_of
from gridwright.store.models import BookPuzzleRow, BookRow, Json, new_id
from gridwright.store.puzzles import edited_among, find_puzzle, new_puzzle_row
from gridwright.store.series import extend_series
from gridwright.store.uploads import load_upload
from gridwright_workers.books.editions import EarlierEdition
from gridwright_workers.books.manuscript import Manuscript
from gridwright_workers.context import Context, Outcome

MISSING_CLUES_LISTED = 1_000


def bind(
    request: BookRequest, manuscript: Manuscript, history: History, context: Context
) -> Outcome:
    ids = dict(sorted(manuscript.accepted.items()))
    puzzles = {n: context.load_puzzle(id_) for n, id_ in ids.items()}
    is_settled = manuscript.settled >= puzzles.keys()
    reclued = {} if is_settled else _rotate_clues(request, puzzles, manuscript, context)
    revision = request.revises
    earlier = EarlierEdition.load(revision, context) if revision else None
    copies = _correct(request, puzzles, ids)
    by_section = _printed_order(request, puzzles)
    order = [number for numbers in by_section for number in numbers]
    _require_clues([(ids[number], puzzles[number]) for number in order])
    places, printed_puzzles = request.places(), [puzzles[number] for number in order]
    sections = [
        BookSection(
            section.title,
            [puzzles[n] for n in numbers],
            section.per_page,
            [section.level_at(places[n].index_in_section) for n in numbers],
        )
        for section, numbers in zip(request.sections, by_section, strict=True)
    ]
    watch, picture = context.start_watch(), _cover_picture(request, earlier, context)
    bound = bind_book(
        request,
        sections,
        title=request.title,
        author=request.author,
        watch=watch,
        cover_picture=picture,
        earlier=earlier.archive.pages() if earlier else (b"", ()),
    )
    pages = [page for page, _ in bound.places]
    bound = replace(bound, preflight=with_repeats_checked(bound.preflight, printed_puzzles, pages))
    changes = earlier.changes(request, printed_puzzles, picture) if earlier else ()
    origin = origin_of(context.job)
    book = BookRow(
        id=new_id(),
        owner=context.job.owner,
        title=request.title,
        author=request.author,
        pages=bound.pages,
        preflight=bound.preflight.model_dump(mode="json"),
        origin=origin,
        interior=bound.interior,
        cover=bound.cover,
        archive=book_archive(
            bound,
            sections,
            [ids[number] for number in order],
            origin,
            watch,
            earlier=earlier.archive if earlier else None,
        ),
        cover_picture=picture,
        edition=1,
        changes=[change.model_dump() for change in changes],
        built_in_clues=count_built_in_clues(printed_puzzles),
    )
    contents = [
        BookPuzzleRow(number=printed, puzzle_id=ids[n], place=n)
        for printed, n in enumerate(order, start=1)
    ]

    usages = [type_of(puzzles[n]).usage(puzzles[n]) for n in order] if request.series else []

    def commit(session: Session) -> Json:
        save_amended(session, context.job.owner, reclued, context.job.id)
        for copy_id, (original, puzzle) in copies.items():
            source = find_puzzle(session, book.owner, original, with_origin=False)
            row = new_puzzle_row(
                book.owner, puzzle, source.own_origin | {"corrected_from": original}
            )
            row.id, row.request_id = copy_id, source.request_id
            session.add(row)
        if revision and earlier:
            earlier.continue_with(book, session, only_latest=revision.only_latest)
        session.flush()
        save_book(session, book, contents)
        if request.series:
            extend_series(session, context.job.owner, request.series, usages)
        return {"book": book.id, "edition": book.edition, "changes": book.changes}

    warnings = [
        f"Puzzle {printed}: {warning}"
        for printed, n in enumerate(order, start=1)
        for warning in manuscript.warnings.get(n, ())
    ]
    result = {
        "pages": book.pages,
        "preflight": book.preflight,
        "model_written": model_written(book.built_in_clues, request.printer).model_dump(),
        "warnings": language_warnings(request, printed_puzzles) + warnings,
        "relaxed": history.breaches(),
        "unplaced": [
            {"puzzle_number": printed, **word}
            for printed, n in enumerate(order, start=1)
            for word in manuscript.unplaced.get(n, ())
        ],
        "time_limit_reached": manuscript.time_limit_reached,
        "stats": {"seconds": round(context.seconds_of_family() or watch.elapsed, 3)},
    }
    return Outcome(result, commit=commit)


def _correct(
    request: BookRequest, puzzles: dict[int, Puzzle], ids: dict[int, str]
) -> dict[str, tuple[str, Puzzle]]:
    """Puts corrected copies in their places. Returns each, by its id, after its original's id."""
    copies = {}
    corrections = request.revises.corrections if request.revises else {}
    for place in corrections.keys() & puzzles.keys():
        copy = corrected(puzzles[place], corrections[place])
        if copy.model_dump_json() != puzzles[place].model_dump_json():
            copies[copy_id := new_id()] = ids[place], copy
            ids[place], puzzles[place] = copy_id, copy
    return copies


def _cover_picture(
    request: BookRequest, earlier: EarlierEdition | None, context: Context
) -> bytes | None:
    if request.revises and request.revises.cover_upload:
        with context.database.read() as session:
            return load_upload(session, context.job.owner, request.revises.cover_upload)
    is_kept = request.revises and request.revises.keeps_cover_picture
    return earlier.cover_picture if earlier and is_kept else None


def _rotate_clues(
    request: BookRequest, puzzles: dict[int, Puzzle], manuscript: Manuscript, context: Context
) -> dict[str, Amendment]:
    """Returns the puzzles that may have changed, by id. An edited one only gains missing clues."""
    with context.database.read() as session:
        edited = edited_among(session, manuscript.accepted.values())
    own = {type_of(each).usage(each).content for each in puzzles.values() if request.series}
    history, places, reclued = context.series_history(without=own), request.places(), {}
    for number in sorted(puzzles, key=lambda number: number not in manuscript.settled):
        section, _, index = places[number]
        asked = None if number in manuscript.settled else section.request_at(index)
        if asked and asked.maker.reclue and asked.list_names():
            used = None if manuscript.accepted[number] in edited else history
            puzzle = asked.maker.reclue(puzzles[number], asked, context.for_maker(asked, used))
            # It was accepted as fitting with the clues that it had.
            space = PageSpace(request, manuscript.pages, section.per_page)
            if puzzle != puzzles[number] and (
                not space.is_too_small_for(puzzle) or _missing_clues(puzzles[number])
            ):
                reclued[manuscript.accepted[number]] = Amendment(puzzles[number], puzzle)
                puzzles[number] = puzzle
        history.add(type_of(puzzles[number]).usage(puzzles[number]))
    return reclued


def _missing_clues(puzzle: Puzzle) -> list[Json]:
    if (entries := getattr(puzzle, "entries", ())) and len(clued_entries(puzzle)) == len(entries):
        return []  # A whole review takes far longer.
    findings = type_of(puzzle).review(puzzle)
    return [
        entry.model_dump(exclude_none=True)
        for each in findings
        if each.code == "missing_clue"
        for entry in each.entries
    ]


def _printed_order(request: BookRequest, puzzles: dict[int, Puzzle]) -> list[list[int]]:
    """The places of each section. Those that climb go by their measured difficulty, if any."""
    by_section: list[list[int]] = [[] for _ in request.sections]
    places = request.places()
    for number in request.revises.order if request.revises else range(len(places)):
        by_section[places[number].section_number].append(number)
    if request.revises:  # Every puzzle keeps its number.
        return by_section
    measured = {n: measure(p) for n, p in puzzles.items() if (measure := type_of(p).difficulty)}
    for section, numbers in zip(request.sections, by_section, strict=True):
        if section.climb and all(number in measured for number in numbers):
            first, last = section.climb.difficulty or section.climb.size or (0, 0)
            numbers.sort(key=measured.__getitem__, reverse=last < first)
    return by_section


def _require_clues(puzzles: list[tuple[str, Puzzle]]) -> None:
    missing = [
        {"puzzle": puzzle_id, "puzzle_number": printed} | entry
        for printed, (puzzle_id, puzzle) in enumerate(puzzles, start=1)
        for entry in _missing_clues(puzzle)
    ]
    if missing:
        answers = ", ".join(list(dict.fromkeys(str(each["answer"]) for each in missing))[:10])
        raise GridwrightError(
            "missing_clues",
            f"{len(missing):,} entries have no clue, among them {answers}. Add clues to the word "
            "lists or the puzzles and retry, or ask with `require_clues`.",
            count=len(missing),
            entries=missing[:MISSING_CLUES_LISTED],
        )
